"""Writes the C++ file that includes a pasted function and calls it."""

import os
import re
from pathlib import Path

from judge.languages.built import compile_error, driver_source
from judge.languages.job import Job
from judge.languages.node_classes import cpp_node
from judge.languages.python_source import text_of
from judge.languages.signatures import Signature, class_methods, code_of, enclosing_types, overloads
from judge.model.program import Program
from judge.model.shape import NODE_FIELDS

_NODES = {
    "ListNode": """struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};""",
    "TreeNode": """struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int value = 0, TreeNode *first = nullptr, TreeNode *second = nullptr)
        : val(value), left(first), right(second) {}
};""",
}
_DEFINITION = r"\b(struct|class)\s+{}\b[^;*&()]*\{{"
# A method whose types have any other word is a helper, which no case could call.
_TYPE_WORDS = (
    "void bool char short int long signed unsigned float double const std string string_view "
    "vector pair size_t int32_t int64_t uint32_t uint64_t ListNode TreeNode explicit"
)
# libc++'s containers bring in <math.h>, which takes these common names for Bessel functions.
_BESSEL_NAMES = ("y0", "y1", "yn", "j0", "j1", "jn")
_BARE_PRELUDE = [
    "#if __has_include(<__config>)",
    *(f"#define {name} judge_unused_{name}" for name in _BESSEL_NAMES),
    "#include <math.h>",
    *(f"#undef {name}" for name in _BESSEL_NAMES),
    "#endif",
]


def write_callers(job: Job) -> list[str]:
    """Writes the callers to try in turn: one with LeetCode's headers, then one without.

    The second is for a source whose globals, such as `y1` or `count`, clash with those headers.
    """
    program = job.program
    own = code_of(text_of(program.source))
    code = "\n".join(
        code_of(text_of(data))
        for name, data in program.files
        if name == program.entry or os.path.basename(name) in text_of(program.source)
    )
    nodes = [
        definition
        for name, definition in _NODES.items()
        if name in own and not re.search(_DEFINITION.format(name), code)
    ]
    shape = program.shape
    if shape.node_type == "Node" and not re.search(_DEFINITION.format("Node"), code):
        nodes.append("#include <vector>\n" + cpp_node(shape.node_kind))
    declared, body = _class_calls(program, own) if shape.is_class else _function_call(program)
    macros = sorted(set(re.findall(r"#\s*define\s+([A-Za-z]\w*)", code)))
    fields = NODE_FIELDS[shape.node_kind] if shape.node_type else ("val",)
    lines = [
        *nodes,
        "#define main judge_unused_main",
        f'#include "{includable(job)}"',
        "#undef main",
        *declared,
        f"using judge_node = {_node_type(program, own)};",
        *(f"#undef {macro}" for macro in macros),
        f"#define JUDGE_FIELDS(node) {', '.join(f'node->{field}' for field in fields)}",
        '#include "_judge_driver.hpp"',
        "int main() {",
        "    judge_driver::run([](judge_driver::Step &judge_step) {",
        *(f"        {line}" for line in body),
        "    });",
        "}\n",
    ]
    preludes = {"_judge_main.cpp": ["#include <bits/stdc++.h>", "using namespace std;"]}
    if re.search(r"#\s*include", own):
        preludes["_judge_bare.cpp"] = _BARE_PRELUDE
    (job.folder / "_judge_driver.hpp").write_bytes(driver_source("driver.hpp"))
    for file, prelude in preludes.items():
        (job.folder / file).write_bytes(os.fsencode("\n".join(prelude + lines)))
    return [str(job.folder / file) for file in preludes]


def _node_type(program: Program, code: str) -> str:
    """Names the type of a script's nodes, which `Solution` may define for itself."""
    name = program.shape.node_type
    if not name:
        return "struct judge_no_node { int val; }"
    found = re.search(_DEFINITION.format(name), code)
    return "::".join([*(enclosing_types(code, found.start()) if found else ()), name])


def _function_call(program: Program) -> tuple[list[str], list[str]]:
    """Returns the declarations that the call needs, and the code that performs a step."""
    if not (found := overloads(program)):
        raise compile_error(program, f"cannot find the definition of `{program.function}`")
    owner, forms = found[0].owner, _forms(found)
    target = f"(new Solution())->{program.function}" if owner else f"::{program.function}"
    if len(forms) == 1:  # the compiler knows its types better than their spelling tells
        form = f"decltype(judge_driver::form_of(&{owner}::{program.function}))"
        return [], [_attempt(f"{target}(judge_values...)", [form])]
    declared, names = _declare_forms("judge_forms", forms, owner)
    return declared, [_attempt(f"{target}(judge_values...)", names)]


def _class_calls(program: Program, code: str) -> tuple[list[str], list[str]]:
    """Does the same as `_function_call` for the constructor and methods of a design problem."""
    name = program.function or ""
    start = re.search(_DEFINITION.format(name), code)
    aliases = re.findall(
        r"(?:#\s*define|\busing)\s+(\w+)|\btypedef\b[^;]*?(\w+)\s*;",
        code[: start and start.start()],
    )
    known = {*_TYPE_WORDS.split(), program.shape.node_type, *map("".join, aliases)}

    def is_callable(each: Signature) -> bool:
        types = " ".join([each.returns or "", *(str(one.type) for one in each.parameters)])
        has_raw_pointer = re.search(r"(?<!Node)(?<!Node )[*\[]", types)
        return each.is_public and known >= set(re.findall(r"\w+", types)) and not has_raw_pointer

    methods = class_methods(program, name)
    methods.setdefault(name, [Signature((), None)])
    declared = [f"static {name} *judge_object;"]
    body = []
    for method, signatures in methods.items():
        if not (forms := _forms(list(filter(is_callable, signatures)))):
            continue
        lines, names = _declare_forms(f"judge_forms_{method}", forms, "")
        declared += lines
        if method == name:
            test, call = 'kind == "#new"', f"void(judge_object = new {name}(judge_values...))"
        else:
            test = f'kind == "#call" && judge_step.name == "{method}"'
            call = f"judge_object->{method}(judge_values...)"
        body.append(f"if (judge_step.{test}) {_attempt(call, names)}")
    return declared, [*body, "return false;"]


def _declare_forms(holder: str, forms: list[str], base: str) -> tuple[list[str], list[str]]:
    """Returns the lines that declare a type for each list of parameters, and those types."""
    # There the user's macros still hold, and the base class brings its own type names.
    aliases = (f"    using form{at} = void (*)({types});" for at, types in enumerate(forms))
    declared = [f"struct {holder} {f': {base}' * bool(base)} {{", *aliases, "};"]
    return declared, [f"{holder}::form{at}" for at in range(len(forms))]


def _attempt(call: str, forms: list[str]) -> str:
    """Returns the statement that makes a call in whichever form fits the step."""
    caller = f"[](auto &...judge_values) -> decltype({call}) {{ return {call}; }}"
    listed = ", ".join(f"({form}) nullptr" for form in forms)
    return f"return judge_driver::try_forms(judge_step, {caller}, {listed});"


def _forms(found: list[Signature]) -> list[str]:
    """Lists the parameter types of each overload, with and without those that have defaults."""
    return [
        ", ".join(str(parameter.type) for parameter in each.parameters[:count])
        for each in found
        for count in range(len(each.parameters) + 1)
        if all(parameter.optional for parameter in each.parameters[count:])
    ]


def includable(job: Job) -> str:
    """Returns a name by which the source can be included: `#include` cannot escape a quote."""
    if '"' not in job.source and "\n" not in job.source:
        return job.source
    alias = Path(job.source).with_name("_judge_source.cpp")
    alias.write_bytes(Path(job.source).read_bytes())
    return str(alias)
