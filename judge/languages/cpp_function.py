"""Writes the C++ file that includes a pasted function and calls it."""

import os
import re
from pathlib import Path

from judge.languages.built import driver_source, refusal
from judge.languages.job import Job
from judge.languages.python_source import text_of
from judge.languages.signatures import code_of, signature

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
    """Files to try in turn: with LeetCode's headers, then with only the source's own includes.

    The second is for a source whose globals, such as `y1` or `count`, clash with those headers.
    """
    program = job.program
    if not (found := signature(program)):
        raise refusal(program, f"cannot find the definition of `{program.function}`")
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
    name = f"{found.owner}::{program.function}"
    types = ", ".join(str(parameter.type) for parameter in found.parameters)
    shape = f"void (*)({types})" if found.overloaded else f"decltype(&{name})"
    target = f"(new Solution())->{program.function}" if found.owner else name
    macros = sorted(set(re.findall(r"#\s*define\s+([A-Za-z]\w*)", code)))
    lines = [
        *nodes,
        "#define main judge_unused_main",
        f'#include "{_includable(job)}"',
        "#undef main",
        f"using judge_signature = {shape};",
        *(f"#undef {macro}" for macro in macros),
        '#include "_judge_driver.hpp"',
        "int main() {",
        "    judge_driver::run(judge_signature(), [](auto &...judge_values) -> decltype(auto) {",
        f"        return {target}(judge_values...);",
        "    });",
        "}\n",
    ]
    preludes = {"_judge_main.cpp": ["#include <bits/stdc++.h>", "using namespace std;"]}
    if re.search(r"#\s*include", own):
        preludes["_judge_bare.cpp"] = []
    (job.folder / "_judge_driver.hpp").write_bytes(driver_source("driver.hpp"))
    for file, prelude in preludes.items():
        (job.folder / file).write_bytes(os.fsencode("\n".join(prelude + lines)))
    return [str(job.folder / file) for file in preludes]


def _includable(job: Job) -> str:
    """An `#include` has no way to escape a quotation mark in a file's name."""
    if '"' not in job.source and "\n" not in job.source:
        return job.source
    alias = Path(job.source).with_name("_judge_source.cpp")
    alias.write_bytes(Path(job.source).read_bytes())
    return str(alias)
