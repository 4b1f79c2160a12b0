"""Links a solution with a grader: the jury's main program, which calls the solution's functions.

Compiled languages build the two together. A grader that imports or includes the solution by a
fixed name finds, under that name, a file that only loads the solution.
"""

import os
import re
import sys
from typing import NamedTuple

from judge.languages import python_source
from judge.languages.built import staged_name
from judge.model.errors import InputError
from judge.model.program import Program

# By family: how a grader names another source file, and the endings that it may leave out.
_SCRIPT_IMPORT = r"""\b(?:require\s*\(|from)\s*["'`]\./([^"'`\n]+)["'`]"""
_NAMING = {
    "c": (r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+\.c)"', ""),
    "cpp": (r'(?m)^[ \t]*#[ \t]*include[ \t]*"([^"\n]+\.(?:cpp|cc|cxx))"', ""),
    "javascript": (_SCRIPT_IMPORT, ".js"),
    "typescript": (_SCRIPT_IMPORT, ".ts"),
    "rust": (r"(?m)^\s*(?:pub\s+)?mod\s+(\w+)\s*;", ".rs"),
}
_LOADERS = {
    "c": '#include "{}"\n',
    "cpp": '#include "{}"\n',
    "javascript": 'module.exports = require("./{}");\n',
    "typescript": 'export * from "./{}";\n',
    "rust": '#[path = "{}"]\nmod judged;\npub use self::judged::*;\n',
    "python": (
        "__file__ = __import__('os').path.dirname(__file__) + '/' + {!a}\n"
        "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))\n"
    ),
}
_BUILT_TOGETHER = ("c", "cpp", "go", "kotlin")  # the toolchain finds `main` by itself


class Linked(NamedTuple):
    grader: str  # where the grader's main file was put
    start: str  # the file where a run starts, or "" if it need not be named
    code: list[str]  # the files to compile


def link(grader: Program, contents: dict[str, bytes], main: str, code: list[str]) -> Linked:
    """Adds the grader's files to a solution's `contents`, as if it lay beside `main`.

    All paths are absolute. Raises InputError if it is unclear how the grader reaches the solution.
    """
    home, own_name = os.path.split(main)
    family = grader.language.family

    def placed(name: str) -> str:
        relative = os.path.relpath(name, os.path.dirname(grader.entry) or ".")
        path = os.path.normpath(os.path.join(home, relative))
        return f"{home}/grader_{own_name}" if path == main and name == grader.entry else path

    imported = _name_of_solution(grader, own_name, contents[main])
    contents.update((placed(name), data) for name, data in grader.files if placed(name) != main)
    start, units = placed(grader.entry), [placed(name) for name in grader.units]
    if imported is None:
        return Linked(start, "" if family in _BUILT_TOGETHER else start, [*code, start, *units])
    if (alias := os.path.normpath(f"{home}/{imported}")) != main:
        loader = _LOADERS[family]
        if family == "javascript" and b"require" not in grader.source:
            loader = _LOADERS["typescript"]
        relative = os.path.relpath(staged_name(main, family), os.path.dirname(alias))
        contents[alias] = loader.format(relative).encode(errors="surrogateescape")
    return Linked(start, start, [path for path in (*code, *units) if path != alias])


def _name_of_solution(grader: Program, own_name: str, solution: bytes) -> str | None:
    """Returns the file name under which the grader loads the solution, if it has to name it."""
    family = grader.language.family
    text = python_source.text_of(grader.source)
    if family == "python":
        modules = (each.module for each in python_source.imports(grader.source))
        names = [
            f"{module}.py"
            for module in modules
            if module.isidentifier() and module not in sys.stdlib_module_names
        ]
    elif family in _NAMING:
        pattern, ending = _NAMING[family]
        names = [
            name if os.path.splitext(name)[1] else name + ending
            for name in re.findall(pattern, text)
        ]
    else:
        return None
    names = [name for name in dict.fromkeys(names) if not name.startswith(("_", "../"))]
    if not names and family in _BUILT_TOGETHER:
        return None
    if len(names) > 1:
        names = [name for name in names if name == own_name] or [
            name for name in names if _offers(solution, text, name)
        ]
    if len(names) != 1:
        raise InputError(
            f"{grader.path}: it is unclear under which name it imports the solution, {own_name}; "
            "import that by one name, and start the names of the grader's own helpers with _"
        )
    return names[0]


def _offers(solution: bytes, grader_text: str, file: str) -> bool:
    """Tests whether the solution defines something that the grader takes from this file."""
    stem = re.escape(os.path.splitext(os.path.basename(file))[0])
    used = re.findall(rf"\b{stem}(?:\.|::)(\w+)", grader_text)
    for line in re.findall(rf"(?m)^.*\b(?:from|require|use)\W+{stem}\b.*", grader_text):
        used += re.findall(r"\w+", line)
    defined = re.findall(rb"\b(?:def|class|function|fn|struct)\s+(\w+)", solution)
    return any(name.encode() in defined for name in used)
