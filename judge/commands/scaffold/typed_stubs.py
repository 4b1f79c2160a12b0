"""The first text of a new function in Go, TypeScript, Kotlin and Rust."""

from collections.abc import Callable

from judge.commands.scaffold.infer_signature import Base, Kind, Signature

# Each base type in Go, TypeScript, Kotlin and Rust.
_SPELLINGS = {
    Base.INT: ("int", "number", "Int", "i32"),
    Base.LONG: ("int64", "number", "Long", "i64"),
    Base.FLOAT: ("float64", "number", "Double", "f64"),
    Base.BOOL: ("bool", "boolean", "Boolean", "bool"),
    Base.CHAR: ("byte", "string", "Char", "char"),
    Base.STRING: ("string", "string", "String", "String"),
    Base.LIST_NODE: ("*ListNode", "ListNode", "ListNode?", "Option<Box<ListNode>>"),
    Base.TREE_NODE: ("*TreeNode", "TreeNode", "TreeNode?", "Option<Rc<RefCell<TreeNode>>>"),
    Base.VOID: ("", "void", "Unit", "()"),
    Base.UNKNOWN: ("int64", "any", "Long", "i64"),
}
_RESERVED = (
    "as box case chan class const default delete do enum export fn fun func function go impl in "
    "interface is let loop map match mod move mut new null object package range ref select self "
    "super switch this throw type use val var void when where"
)
_IN_PLACE = "// What is judged is the first argument, changed in place."


def _parameters(signature: Signature) -> list[tuple[str, Kind]]:
    reserved = _RESERVED.split()
    return [(f"{name}_" if name in reserved else name, kind) for name, kind in signature.parameters]


def _body(signature: Signature, statement: str) -> str:
    return _IN_PLACE if signature.result.base is Base.VOID else statement


def _go(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        return "[]" * kind.depth + _SPELLINGS[kind.base][0]

    listed = ", ".join(f"{name} {spelled(kind)}" for name, kind in _parameters(signature))
    result = spelled(signature.result)
    body = _body(signature, f"var answer {result}\n\treturn answer")
    head = f"func {signature.function}({listed}) {result}".rstrip()
    return f"package main\n\n{head} {{\n\t{body}\n}}\n"


def _typescript(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        return _SPELLINGS[kind.base][1] + "[]" * kind.depth

    listed = ", ".join(f"{name}: {spelled(kind)}" for name, kind in _parameters(signature))
    result = spelled(signature.result)
    values = {"number": "0", "any": "0", "boolean": "false", "string": '""'}
    body = _body(signature, f"return {'[]' if '[' in result else values.get(result, 'null')};")
    return f"function {signature.function}({listed}): {result} {{\n    {body}\n}}\n"


def _kotlin(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        base, depth = _SPELLINGS[kind.base][2], kind.depth
        if depth and base != "String" and not base.endswith("?"):
            base, depth = f"{base}Array", depth - 1
        return "Array<" * depth + base + ">" * depth

    listed = ", ".join(f"{name}: {spelled(kind)}" for name, kind in _parameters(signature))
    result = spelled(signature.result)
    values = {"Int": "0", "Long": "0", "Double": "0.0", "Boolean": "false", "String": '""'}
    value = (values | {"Char": "' '"}).get(result, "null")
    if signature.result.depth:
        value = "arrayOf()" if "<" in result else f"{result}(0)"
    body = _body(signature, f"return {value}")
    head = f"fun {signature.function}({listed}): {result}"
    return f"class Solution {{\n    {head} {{\n        {body}\n    }}\n}}\n"


def _rust(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        return "Vec<" * kind.depth + _SPELLINGS[kind.base][3] + ">" * kind.depth

    is_void = signature.result.base is Base.VOID
    listed = ", ".join(
        f"{name}: {'&mut ' if is_void and place == 0 else ''}{spelled(kind)}"
        for place, (name, kind) in enumerate(_parameters(signature))
    )
    result = "" if is_void else f" -> {spelled(signature.result)}"
    body = _body(signature, "Default::default()")
    head = f"pub fn {signature.function}({listed}){result}"
    return f"impl Solution {{\n    {head} {{\n        {body}\n    }}\n}}\n"


WRITERS: dict[str, Callable[[Signature], str]] = {
    "go": _go,
    "typescript": _typescript,
    "kotlin": _kotlin,
    "rust": _rust,
}
