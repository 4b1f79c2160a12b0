"""Writes the C++ file that includes a pasted function and calls it."""

import os
import re
from pathlib import Path

from judge.languages.built import compile_error, driver_source
from judge.languages.job import Job
from judge.languages.python_source import text_of
from judge.languages.signatures import Signature, code_of, overloads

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


def write_callers(job: Job) -> list[str]:
    """Writes the callers to try in turn: one with LeetCode's headers, then one without.

    The second is for a source whose globals, such as `y1` or `count`, clash with those headers.
    """
    program = job.program
    if not (found := overloads(program)):
        raise compile_error(program, f"cannot find the definition of `{program.function}`")
    own = code_of(text_of(program.source))
    code = "\n".join(
        code_of(text_of(data))
        for name, data in program.files
        if name == program.entry or os.path.basename(name) in text_of(program.source)
    )
    nodes = [
        definition
        for name, definition in _NODES.items()
        if name in own and not re.search(rf"\b(struct|class)\s+{name}\b[^;*&()]*\{{", code)
    ]
    owner, forms = found[0].owner, _forms(found)
    target = f"(new Solution())->{program.function}" if owner else f"::{program.function}"
    call = f"{target}(judge_values...)"
    macros = sorted(set(re.findall(r"#\s*define\s+([A-Za-z]\w*)", code)))
    if len(forms) == 1:  # the compiler knows its types better than their spelling tells
        declared, names = [], [f"decltype(judge_driver::form_of(&{owner}::{program.function}))"]
    else:
        # Here the user's macros still hold, and the base class brings its own type names.
        aliases = (f"    using form{at} = void (*)({types});" for at, types in enumerate(forms))
        declared = [f"struct judge_forms {': Solution' * bool(owner)} {{", *aliases, "};"]
        names = [f"judge_forms::form{at}" for at in range(len(forms))]
    lines = [
        *nodes,
        "#define main judge_unused_main",
        f'#include "{_includable(job)}"',
        "#undef main",
        *declared,
        *(f"#undef {macro}" for macro in macros),
        '#include "_judge_driver.hpp"',
        "int main() {",
        f"    judge_driver::run([](auto &...judge_values) -> decltype({call}) {{ return {call}; }}",
        *(f"        , ({name}) nullptr" for name in names),
        "    );",
        "}\n",
    ]
    preludes = {"_judge_main.cpp": ["#include <bits/stdc++.h>", "using namespace std;"]}
    if re.search(r"#\s*include", own):
        preludes["_judge_bare.cpp"] = []
    (job.folder / "_judge_driver.hpp").write_bytes(driver_source("driver.hpp"))
    for file, prelude in preludes.items():
        (job.folder / file).write_bytes(os.fsencode("\n".join(prelude + lines)))
    return [str(job.folder / file) for file in preludes]


def _forms(found: list[Signature]) -> list[str]:
    """Lists the parameter types of each overload, with and without those that have defaults."""
    return [
        ", ".join(str(parameter.type) for parameter in each.parameters[:count])
        for each in found
        for count in range(len(each.parameters) + 1)
        if all(parameter.optional for parameter in each.parameters[count:])
    ]


def _includable(job: Job) -> str:
    """Returns a name by which the source can be included: `#include` cannot escape a quote."""
    if '"' not in job.source and "\n" not in job.source:
        return job.source
    alias = Path(job.source).with_name("_judge_source.cpp")
    alias.write_bytes(Path(job.source).read_bytes())
    return str(alias)
