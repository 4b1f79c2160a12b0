// Calls a pasted JavaScript function: JSON arguments on stdin, one JSON result on descriptor 3.
// The build appends a call of `run`.
const fs = require("fs");
const RESULT_DESCRIPTOR = 3;
const MOST_NODES = 4e6;

globalThis.ListNode = function ListNode(val = 0, next = null) {
  Object.assign(this, { val, next });
};
globalThis.TreeNode = function TreeNode(val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
};

function load({ source, name, isMethod }) {
  // The text runs as a function's body, where `export` has no meaning.
  const text = fs.readFileSync(source, "utf8").replace(/^#!.*|^export (default )?/gm, "");
  const target = isMethod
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
  const body = `${text}\n;return [${target}, ListNode, TreeNode];`;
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

async function run(plan) {
  const { types, returns } = plan;
  const lines = fs.readFileSync(0, "utf8").split("\n").filter(Boolean);
  const [target, List, Tree] = load(plan);
  const values = lines.map((line, at) => convert(parse(line, types[at]), types[at], List, Tree));
  const result = await target(...values);
  const [judged, type] = returns === "void" ? [values[0], types[0]] : [result, returns];
  const empty = /ListNode|TreeNode/.test(type) ? "[]" : "null";
  fs.writeFileSync(RESULT_DESCRIPTOR, `${encode(judged, empty)}\n`);
  process.exit(); // a timer that the code left running has no bearing on its result
}

