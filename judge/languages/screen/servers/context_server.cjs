// The screening server for Node: docs/screening.md has the protocol.
// Its arguments are the output's descriptor, the script to run, and the solution's source.
// Each case has a new context, and its own `process`, `console` and `require`.
"use strict";
const { EventEmitter } = require("events");
const fs = require("fs");
const { createRequire, isBuiltin } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");

const [FINISHED, CRASHED] = [0, 1];
const LONGEST_OUTPUT = 1 << 20;
const SHARED_MODULES = /^(assert|buffer|events|fs|os|path|perf_hooks|readline|stream|string_decoder|util)(\/|$)/;
const PROCESS_MEMBERS = "arch cpuUsage cwd hrtime memoryUsage nextTick pid platform uptime version versions";
// A context's globals are slow to look up, so these are bound once.
const BOUND = "Array,BigInt,Float64Array,Infinity,Int32Array,Map,Math,NaN,Number,Object,Set,String,parseInt,undefined";
const IMPORT = /^[ \t]*import\s*([\w$*{},\s]+?)\s*from\s*(["'][^"']+["'])/gm;
const EXIT = Symbol("exit");

const [output, script] = [Number(process.argv[2]), process.argv[3]];
const input = fs.openSync("/dev/fd/0", "r+");
const requests = fs.openSync("requests", "r");
const replies = fs.openSync("replies", "a");
const done = fs.openSync("done", "w");
const standardGlobals = new Set(vm.runInNewContext("Object.getOwnPropertyNames(globalThis)"));
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !standardGlobals.has(name));

function remembered(make) {
  const made = new Map();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key);
}

// Compiles a function once, to be made in any context.
const compiled = remembered((source) => new vm.Script(`((${BOUND}) => ${source})(${BOUND})`));
const textOf = remembered((file) => fs.readFileSync(file, "utf8").replace(/^#!.*/, ""));
const resolverOf = remembered((file) => remembered(createRequire(file).resolve));
const globalsIn = remembered((file) => nodeGlobals.filter((name) => textOf(file).includes(name)));

const moduleOf = remembered((file) => {
  const text = textOf(file);
  const plain = text.replace(IMPORT, (_, names, from) => {
    const parts = names.match(/\{[^}]*\}|[\w$]+(?=\s*(,|$))/g);
    return parts.map((part) => `const ${part.replace(/\sas\s/g, ":")} = $import(${from});`).join("");
  });
  const isModule = file.endsWith(".mjs") || plain !== text;
  const source = isModule
    ? `async function (_, $import) { "use strict"; ${plain}\n}`
    : `function (exports, require, module, __filename, __dirname) { ${text}\n}`;
  return { isModule, code: compiled(source) };
});

// The objects that all cases share, each with a copy of its properties.
const watched = new Map();
let isIsolated = true;

function watch(object) {
  if (!object || watched.has(object)) return object;
  watched.set(object, Object.getOwnPropertyDescriptors(object));
  if (typeof object === "function") watch(object.prototype);
  return object;
}

function isUnchanged([object, before]) {
  const now = Object.getOwnPropertyDescriptors(object);
  const names = Reflect.ownKeys(now);
  // Node itself fills in lazy properties, and hidden ones.
  const isSame = (name) => before[name]?.get || Object.is(now[name].value, before[name]?.value);
  return names.length === Reflect.ownKeys(before).length && names.every(isSame);
}

const sharedModule = remembered((name) => {
  const module = watch(require(name));
  for (const { value } of Object.values(watched.get(module))) {
    if (typeof value === "function" && /^[A-Z]/.test(value.name)) watch(value);
  }
  return module;
});
[Object, Array, Function, Buffer, Uint8Array, EventEmitter, Readable, Writable, process.hrtime].forEach(watch);
// These settings lie behind getters. The first steers how `console.log` writes an array.
watch(util.inspect.defaultOptions);
const { defaultMaxListeners } = EventEmitter;

class Case {
  constructor(data) {
    fs.writeSync(input, data, 0, data.length, 0);
    fs.ftruncateSync(input, data.length);
    fs.ftruncateSync(output, 0);
    // Node cannot seek, so descriptor 0 is opened anew.
    fs.closeSync(0);
    fs.openSync(`/dev/fd/${input}`, "r");
    this.reply = null;
    this.isAwaiting = false;
    this.cancels = [];
    this.modules = new Map();
    this.process = this.makeProcess();
    this.globals = { process: this.process, console: this.makeConsole(), ...this.makeTimers() };
    this.context = vm.createContext(this.globals);
    this.globals.global = compiled("globalThis").runInContext(this.context);
  }

  makeProcess() {
    const own = new EventEmitter();
    for (const name of PROCESS_MEMBERS.split(" ")) own[name] = process[name];
    const lazy = (name, make) => {
      let value;
      const set = (given) => (value = given);
      Object.defineProperty(own, name, { get: () => (value ??= make()), set });
    };
    lazy("env", () => ({ ...process.env }));
    lazy("stdin", () => this.makeStdin());
    lazy("stdout", () => this.makeWritable(1));
    lazy("stderr", () => this.makeWritable(2));
    lazy("mainModule", () => this.modules.get(script));
    const exit = (code) => {
      this.exit(code);
      throw EXIT;
    };
    const openStdin = () => own.stdin.resume();
    return Object.assign(own, { argv: [process.argv[0], script], execArgv: [], exit, openStdin });
  }

  makeStdin() {
    const readChunk = () => {
      const chunk = Buffer.allocUnsafe(Math.max(fs.fstatSync(0).size, 1));
      const size = fs.readSync(0, chunk);
      stream.push(size ? chunk.subarray(0, size) : null);
    };
    const stream = new Readable({ highWaterMark: 1 << 16, read: () => setImmediate(readChunk) });
    this.cancels.push(() => stream.destroy());
    return Object.assign(stream, { fd: 0 });
  }

  makeWritable(fd) {
    const write = (chunk, _, next) => {
      this.write(fd, chunk);
      next();
    };
    return Object.assign(new Writable({ write }), { fd });
  }

  write(fd, data) {
    if (fd === output) fs.writeSync(fd, data);
  }

  makeConsole() {
    const log = (...values) => void this.process.stdout.write(`${util.format(...values)}\n`);
    const ignore = () => {};
    const own = { log, info: log, debug: log, error: ignore, warn: ignore, assert: ignore };
    // A whole console is slow to make, and few solutions need one.
    let whole;
    const get = (_, name) => (whole ??= new console.Console(this.process.stdout, this.process.stderr))[name];
    return Object.setPrototypeOf(own, new Proxy({}, { get }));
  }

  makeTimers() {
    const tracked = (set, clear) => (...values) => {
      const timer = set(...values);
      if (this.reply) clear(timer);
      else this.cancels.push(() => clear(timer));
      return timer;
    };
    return {
      setTimeout: tracked(setTimeout, clearTimeout),
      setInterval: tracked(setInterval, clearInterval),
      setImmediate: tracked(setImmediate, clearImmediate),
    };
  }

  load(file) {
    if (this.modules.has(file)) return this.modules.get(file).exports;
    if (file.endsWith(".json")) return compiled("JSON.parse").runInContext(this.context)(textOf(file));
    const module = { exports: {}, filename: file, id: file === script ? "." : file };
    this.modules.set(file, module);
    this.supplyGlobals(file);
    const { isModule, code } = moduleOf(file);
    const body = code.runInContext(this.context);
    const result = body.call(isModule ? undefined : module.exports, module.exports, this.requireFrom(file), module, file, path.dirname(file));
    if (isModule) {
      this.isAwaiting = true;
      result.then(() => (this.isAwaiting = false));
    }
    return module.exports;
  }

  supplyGlobals(file) {
    for (const name of globalsIn(file)) this.globals[name] ??= watch(globalThis[name]);
  }

  requireFrom(file) {
    const own = (name) => (isBuiltin(name) ? this.builtin(name.replace("node:", "")) : this.load(resolverOf(file)(name)));
    return Object.assign(own, { main: this.modules.get(script) });
  }

  builtin(name) {
    if (name === "process" || name === "console") return this.globals[name];
    if (SHARED_MODULES.test(name)) return sharedModule(name);
    // A function's driver loads the solution with these two.
    if (output === 3 && name === "module") return { createRequire: (file) => this.requireFrom(file) };
    if (output === 3 && name === "vm") {
      this.supplyGlobals(process.argv[4]);
      const compileFunction = (body, names) => compiled(`function (${names}) { ${body}\n}`).runInContext(this.context);
      return { compileFunction };
    }
    isIsolated = false;
    throw EXIT;
  }

  exit(code) {
    if (this.reply || this.isExiting) return;
    this.isExiting = true;
    this.process.exitCode = code ?? this.process.exitCode;
    this.process.emit("exit", this.process.exitCode ?? 0);
    this.end(Number(this.process.exitCode ?? 0) % 256 ? CRASHED : FINISHED);
  }

  fail(error) {
    if (this.reply) return;
    if (error === EXIT || !this.process.emit("uncaughtException", error)) this.end(CRASHED);
  }

  // Records how the case ended and what it has written, unless it has ended already.
  end(ending) {
    if (this.reply) return;
    const size = ending === FINISHED ? Math.min(fs.fstatSync(output).size, LONGEST_OUTPUT) : 0;
    this.reply = Buffer.allocUnsafe(5 + size);
    this.reply.writeUInt32LE(size, this.reply.writeUInt8(ending));
    fs.readSync(output, this.reply, 5, size, 0);
    for (const cancel of this.cancels) cancel();
  }
}

function readRequest(size) {
  const data = Buffer.allocUnsafe(size);
  for (let at = 0; at < size; ) at += fs.readSync(requests, data, at, size - at) || process.exit();
  return data;
}

function* inputs() {
  for (;;) {
    isIsolated &&= EventEmitter.defaultMaxListeners === defaultMaxListeners;
    fs.writeSync(done, isIsolated && [...watched].every(isUnchanged) ? "." : "!");
    const header = readRequest(12);
    const batch = readRequest(header.readUInt32LE(0));
    const deadline = performance.now() + header.readUInt32LE(8);
    let end = 0;
    do {
      const start = end + 4;
      end = start + batch.readUInt32LE(end);
      yield batch.subarray(start, end);
    } while (end < batch.length && performance.now() < deadline);
  }
}

const pending = inputs();
let current;

function startCase() {
  current = new Case(pending.next().value);
  current.load(script);
}

function guarded(step) {
  try {
    step();
  } catch {
    current.end(CRASHED);
  }
}

// The event loop is empty, which is when a fresh process would exit.
function finishCase() {
  if (!current.reply && !current.wasWarned && current.process.listenerCount("beforeExit")) {
    current.wasWarned = true;
    return setImmediate(() => current.process.emit("beforeExit", 0));
  }
  guarded(() => current.exit(current.isAwaiting ? 13 : undefined));
  fs.writeSync(replies, current.reply);
  setImmediate(startCase);
}

moduleOf(script); // a script that cannot be compiled here ends the server before it is ready
process.on("uncaughtException", (error) => (current ? guarded(() => current.fail(error)) : process.exit(1)));
process.on("beforeExit", finishCase);
setImmediate(startCase);
