// Calls a pasted JavaScript function: JSON arguments on stdin, one JSON result on descriptor 3.
// Or it performs a script, as docs/drivers.md describes. The build appends a call of `run`.
const fs = require("fs");
const RESULT_DESCRIPTOR = 3;
const MOST_NODES = 4e6;

globalThis.ListNode = function ListNode(val = 0, next = null) {
  Object.assign(this, { val, next });
};
globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
};

function supplyNode(fields) {
  globalThis.Node = globalThis._Node = function Node(...values) {
    const blank = (field) => (field === "val" ? 0 : /children|neighbors/.test(field) ? [] : null);
    fields.forEach((field, at) => (this[field] = values[at] ?? blank(field)));
  };
}

function load({ source, name, isMethod, nodeType, freeMethods }) {
  // The text runs as a function's body, where `export` has no meaning.
  const text = fs.readFileSync(source, "utf8").replace(/^#!.*|^export (default )?/gm, "");
  const target = freeMethods
    ? `function () { return { ${freeMethods} }; }`
    : isMethod
    ? `(...values) => (Solution.${name} ? Solution : new Solution()).${name}(...values)`
    : `typeof ${name} === "function" ? ${name} : module.exports.${name}`;
  const module = { exports: {} };
  const scope = {
    module,
    exports: module.exports,
    require: require("module").createRequire(source),
    __filename: source,
    __dirname: require("path").dirname(source),
  };
  const body = `${text}\n;return [${target}, ListNode, TreeNode, ${nodeType || null}];`;
  const compiled = require("vm").compileFunction(body, Object.keys(scope), { filename: source });
  return compiled(...Object.values(scope));
}

function parse(line, type) {
  if (!/bigint/i.test(type)) return JSON.parse(line);
  const exact = (_, value) => (typeof value === "string" ? BigInt(value) : value);
  return JSON.parse(line.replace(/-?\d+/g, '"$&"'), exact);
}

function convert(value, type, List, Tree) {
  if (value === null || !/ListNode|TreeNode/.test(type)) return value;
  if (!Array.isArray(value)) throw new TypeError(`the function takes ${type}, but the case has ${value}`);
  if (type.endsWith("[]")) return value.map((item) => convert(item, type.slice(0, -2), List, Tree));
  const isTree = type.includes("TreeNode");
  const nodes = value.map((item) => (item === null ? null : new (isTree ? Tree : List)(item)));
  let taken = 1;
  for (const node of nodes.filter(Boolean)) {
    for (const link of isTree ? ["left", "right"] : ["next"]) node[link] = nodes[taken++] ?? null;
  }
  return nodes[0] ?? null;
}

function nodeValues(first) {
  const order = [first];
  for (const node of order) {
    if (order.length > MOST_NODES) throw new Error("the returned list or tree has a cycle");
    if (node) order.push(...("left" in first ? [node.left, node.right] : [node.next]));
  }
  while (!order.at(-1)) order.pop();
  return order.map((node) => (node ? node.val : null));
}

// JSON.stringify refuses a BigInt, and would pass NaN off as null.
function encode(value, empty) {
  if (value === null || value === undefined) return empty;
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (typeof value !== "object") return JSON.stringify(value);
  if ("val" in value && ("next" in value || "left" in value)) return encode(nodeValues(value), "null");
  if (Symbol.iterator in value) return `[${Array.from(value, (item) => encode(item, empty))}]`;
  const members = Object.entries(value);
  return `{${members.map(([key, item]) => `${JSON.stringify(key)}:${encode(item, empty)}`)}}`;
}

// The nodes of a script, each known by its number.
class Table {
  constructor(Type, fields, rows) {
    this.fields = fields;
    this.nodes = rows.map(() => new Type(0));
    this.numbers = new Map(this.nodes.map((node, number) => [node, number]));
    rows.forEach((row, number) => {
      fields.forEach((field, at) => {
        this.nodes[number][field] = /^(val|isLeaf)$/.test(field) ? row[at] : this.node(row[at]);
      });
    });
  }

  node(number) {
    return Array.isArray(number) ? number.map((each) => this.node(each)) : (this.nodes[number] ?? null);
  }

  numbered(value) {
    if (value === null || typeof value !== "object") return value;
    if (!("val" in value)) return Array.from(value, (each) => this.numbered(each));
    if (!this.numbers.has(value)) this.numbers.set(value, this.nodes.push(value) - 1);
    return this.numbers.get(value);
  }

  rows() {
    const rows = [];
    for (const node of this.nodes) rows.push(this.fields.map((field) => this.numbered(node[field])));
    return rows;
  }
}

function cpuMicroseconds() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

async function run(plan) {
  const started = process.cpuUsage && cpuMicroseconds(); // under screening there is no such clock
  let lines = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
  const isTimed = lines[0] === "#timed";
  if (isTimed) lines.shift();
  let readingTime = isTimed ? cpuMicroseconds() - started : 0;
  const reading = (action) => {
    if (!isTimed) return action();
    const start = cpuMicroseconds();
    action();
    readingTime += cpuMicroseconds() - start;
  };
  if (!lines[0]?.startsWith("#")) lines = [`#function ${lines.length}`, ...lines];
  if (lines[0].startsWith("#nodes Node ")) supplyNode(lines[0].split(" ").slice(3));
  const [target, List, Tree, TableNode] = load(plan);
  const replies = [];
  let object, table;

  const read = (line, type = "") => {
    const value = parse(line === "$" ? replies.at(-1) : line, type);
    if (table) return /Node/.test(type) ? table.node(value) : value;
    return convert(value, type, List, Tree);
  };
  const reply = (value, type = "") => {
    if (/^(List|Tree)Node$/.test(type) && Array.isArray(value) && typeof value[0] === "number") {
      throw new TypeError(`the function is declared to return a ${type}, but returned an array of values`);
    }
    const empty = !table && /ListNode|TreeNode/.test(type) ? "[]" : "null";
    replies.push(encode(table ? table.numbered(value) : value, empty));
  };

  try {
    for (let at = 0; at < lines.length; ) {
      const [step, ...words] = lines[at++].split(" ");
      const count = Number(step === "#nodes" ? words[1] : (words.at(-1) ?? 0));
      const given = lines.slice(at, (at += count));
      lines.fill("", at - count - 1, at); // the text is to take none of the solution's memory
      if (step === "#nodes") {
        reading(() => (table = new Table(TableNode, words.slice(2), given.map((row) => JSON.parse(row)))));
        continue;
      }
      if (step === "#dump") {
        replies.push(encode(table.rows(), "null"));
        table = null;
        continue;
      }
      const method = step === "#call" && Object.hasOwn(plan.methods, words[0]) && plan.methods[words[0]];
      const { types = [], returns = "" } = step === "#call" ? method || {} : plan;
      let values;
      reading(() => (values = given.splice(0).map((line, place) => read(line, types[place]))));
      if (step === "#new") {
        object = new target(...values);
        reply(null);
      } else if (step === "#call") {
        const result = object[words[0]](...values);
        reply(returns === "void" ? null : result, returns);
      } else {
        const result = await target(...values);
        if (returns === "void") reply(values[0], types[0]);
        else if (plan.readsNumerals && /^-?\d+$/.test(result) && typeof result === "string") reply(BigInt(result));
        else reply(result, returns);
        if (step === "#prefix") reply(values[0]);
      }
    }
  } finally {
    if (isTimed) replies.push(`#read ${readingTime}`);
    // The replies so far show which step failed.
    fs.writeFileSync(RESULT_DESCRIPTOR, replies.map((line) => `${line}\n`).join(""));
  }
  process.exit(); // a timer that the code left running has no bearing on its result
}

