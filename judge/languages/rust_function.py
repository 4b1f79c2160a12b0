"""Completes a pasted Rust function: `Solution`, the nodes, and a `main` that calls it."""

import re
from pathlib import Path

from judge.languages.built import compile_error, driver_source
from judge.languages.job import Job
from judge.languages.python_source import text_of
from judge.languages.signatures import Signature, class_methods, signature, uncommented
from judge.model.program import Program
from judge.model.shape import plain_name

_NODES = {
    "ListNode": """#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
impl ListNode { pub fn new(val: i32) -> Self { ListNode { val, next: None } } }""",
    "TreeNode": """#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode { pub val: i32, pub left: JudgeLink, pub right: JudgeLink }
type JudgeLink = Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>;
impl TreeNode { pub fn new(val: i32) -> Self { TreeNode { val, left: None, right: None } } }""",
}
_NODE_MACROS = {"ListNode": "judge_list_node!();", "TreeNode": "judge_tree_node!();"}
_SCALAR = r"[iu](?:\d+|size)|f32|f64|bool|char|String"
_NODE = r"Option<(?:Box<ListNode>|Rc<RefCell<TreeNode>>|i32)>"
_CASE_TYPE = rf"(?:Vec<)*(?:{_SCALAR}|{_NODE}|\(\))>*"


def add_caller(job: Job) -> None:
    """Appends to the staged source, so that private functions can be called and lines stay."""
    program = job.program
    text, code = text_of(program.source), uncommented(program)
    if own_main := re.search(r"\bfn\s+main\b", code):
        text = f"{text[: own_main.end()]}_unused{text[own_main.end() :]}"
    lines = [text, "mod _judge_driver;", "#[allow(unused_imports)] use _judge_driver::supplied::*;"]
    if not _declares(code, "Solution") and "Solution" in code:
        lines.append("pub struct Solution;")
    lines += [_NODES[name] for name in _NODES if name in code and not _declares(code, name)]
    steps = _class_steps(program) if program.shape.is_class else _function_steps(program)
    if program.shape.node_type == "TreeNode":
        steps.append('"#nodes" => _judge_driver::read_table(&mut judge_script),')
        steps.append('"#dump" => _judge_driver::write_table(&mut judge_script),')
    lines += [
        "#[allow(warnings)] fn main() {",
        "let mut judge_script = _judge_driver::Script::from_stdin();",
        "let mut judge_object = None;" if program.shape.is_class else "",
        "while let Some(judge_step) = judge_script.next_step() { match judge_step.as_str() {",
        *steps,
        '_ => _judge_driver::fail(format!("cannot perform `{}`", judge_script.words.join(" "))),',
        "} } }\n",
    ]
    source = Path(job.source)
    source.write_bytes("\n".join(lines).encode())
    # A node that is only a helper may have other fields than the site's.
    called = str(class_methods(program, program.function or "") or signature(program))
    macros = "".join(macro for name, macro in _NODE_MACROS.items() if name in called)
    source.with_name("_judge_driver.rs").write_bytes(driver_source("driver.rs") + macros.encode())


def _function_steps(program: Program) -> list[str]:
    if not (found := signature(program)):
        raise compile_error(program, f"cannot find the definition of `{program.function}`")
    owner = f"{found.owner}::" if found.owner else ""
    first = "&judge_0" if _is_borrowed(found) else "&()"
    result = first if found.returns == "()" else "&judge_result"
    return [
        '"#function" | "#prefix" => {',
        _call(f"{owner}{program.function}", found),
        f"judge_script.reply({result});",
        f'if judge_step == "#prefix" {{ judge_script.reply({first}); }} }}',
    ]


def _class_steps(program: Program) -> list[str]:
    name = program.function or ""
    methods = {key: each[0] for key, each in class_methods(program, name).items()}
    if "new" not in methods:
        raise compile_error(program, f"`{name}` has no `fn new`")
    made = _call(f"{name}::new", methods.pop("new"))
    steps = [f'"#new" => {{ {made} judge_object = Some(judge_result); judge_script.reply(&()); }}']
    code = uncommented(program)
    for method, found in methods.items():
        types = [found.returns, *(each.type for each in found.parameters)]
        takes_self = re.search(rf"\bfn\s+{method}\s*\(\s*&\s*(?:mut\s+)?self\b", code)
        if takes_self and all(re.fullmatch(_CASE_TYPE, _owned(kind)) for kind in types):
            call = _call(f"{name}::{method}", found, "judge_object.as_mut().unwrap()")
            reply = "judge_script.reply(&judge_result.to_owned());"
            steps.append(f'"{plain_name(method)}" => {{ {call} {reply} }}')
    return steps


def _call(path: str, found: Signature, *receiver: str) -> str:
    """Writes the statements that read the arguments, and leave the result in `judge_result`."""
    statements = [f"judge_script.expect_arguments({len(found.parameters)});"]
    arguments = list(receiver)
    for place, parameter in enumerate(found.parameters):
        kind = _owned(parameter.type)
        statements.append(f'let mut judge_{place}: {kind} = judge_script.argument("{kind}");')
        borrow = "&mut " if (parameter.type or "").startswith("&") else ""
        arguments.append(f"{borrow}judge_{place}")
    call = f"{path}({', '.join(arguments)})"
    return f"{' '.join(statements)} let judge_result = {call};"


def _owned(kind: str | None) -> str:
    """Returns the type of a variable that can be passed as `kind`: `Vec<T>` for `&mut [T]`."""
    kind = "".join(re.sub(r"^&\s*(?:mut\b)?", "", kind or "").split())
    return re.sub(r"^\[(.*)\]$", r"Vec<\1>", "String" if kind == "str" else kind)


def _is_borrowed(found: Signature) -> bool:
    return bool(found.parameters) and (found.parameters[0].type or "").startswith("&")


def _declares(code: str, name: str) -> bool:
    return bool(re.search(rf"\b(?:struct|enum|type)\s+{name}\b|\buse\b[^;]*\b{name}\b", code))
