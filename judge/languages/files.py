"""Reads a program's files from the user's disk, and decides which of them it may be given.

A program can read all that it is given, so an include or a link must never bring in an answer or
a private file.
"""

import os
import re
import stat
import time
from collections.abc import Iterator
from functools import lru_cache

from judge.model.errors import InputError
from judge.model.execution import MIB

MAX_PROGRAM_MIB = 64
MAX_PROGRAM_FILES = 5000

_CODE_EXTENSIONS = frozenset(
    (".py", ".py3", ".pypy", ".js", ".mjs", ".cjs", ".rs", ".java", ".c", ".cc", ".cpp", ".cxx")
) | {".c++", ".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp", ".def"}
_CODE_EXTENSIONS |= {".go", ".kt", ".ts", ".mts", ".cts"}
_ANSWER_EXTENSIONS = (".ans", ".out", ".interaction")
_SECRET_NAMES = r"\.env|[._]netrc|.*(rc|history|credentials?|pass|token|secrets?|key|pem)$"
_NEVER_HELPERS = ("__pycache__", "__MACOSX", "node_modules")
_DATA_FILE_STRING = (
    rb"""(?i)["'`](?:\.?/)?([^"'`\0\n]{1,200}"""
    rb"""\.(?:txt|csv|tsv|json|dat|data|bin|dic|dict|lst|list|npy|npz|pkl|pickle))["'`]"""
)
# Hidden folders, and the words of what may hold cases, answers or secrets.
_NOT_DATA = (
    r"(?i)(?:^|/)\.|(?<![a-z])(?:in|inp|input|stdin|out|output|ans|answer|expected|correct|result"
    r"|report|case|test|testcase|sample|example|statement|problem|credential|password|secret|token)"
    r"s?(?![a-z])|예제|입력|출력"
)
_REPLACES_STDIN = (
    rb"(?im)freopen|setIn|cin\.rdbuf|stream\s+cin\b|dup2|stdin\s*=(?!=)|exists|is_?file"
    rb"|(?:=|:|\belse)\s*(?:sys\.stdin(?:\.buffer)?|stdin|cin|System\.in|os\.Stdin)\s*(?:[;)]|$)"
    rb"|\b(?:except|catch|else)\b.*\n?.*(?:stdin|System\.in|\bcin\b|input\(|Sync\(0)"
)
_NEARBY_LINES = 4


def has_code_extension(name: str) -> bool:
    return os.path.splitext(name)[1].lower() in _CODE_EXTENSIONS


def is_code(path: str) -> bool:
    """Tests whether a path is a source file, a header or a script, once links are followed."""
    if not os.path.isfile(path):
        return False
    if extension := os.path.splitext(os.path.realpath(path))[1]:
        return extension.lower() in _CODE_EXTENSIONS or extension == ".sh"
    try:
        with open(path, "rb") as file:  # such as the header `atcoder/all`
            return file.read(16).startswith((b"#!", b"#include", b"#ifndef", b"#pragma"))
    except OSError:
        return False


def helpers_in(folder: str) -> Iterator[str]:
    """Yields the helper files in `folder`: those named `_*`, and those in folders named `_*`."""
    for name in _helper_names(folder, _stamp(os.stat(folder))):
        for path in files_under(os.path.join(folder, name)):
            if not path.lower().endswith(_ANSWER_EXTENSIONS) and name != "_netrc":
                yield path


def named_dot_files(folder: str, source: bytes) -> Iterator[str]:
    """Yields the dot-files in `folder` whose names appear in a string in `source`."""
    for found in re.findall(rb"""["'/](\.\w[\w.-]*)["']""", source):
        name = os.fsdecode(found)
        path = os.path.join(folder, name)
        if (
            os.path.isfile(path)
            and not name.lower().endswith((*_ANSWER_EXTENSIONS, ".in"))
            and not re.match(_SECRET_NAMES, name.lower())
            and os.path.realpath(folder) != os.path.realpath(os.path.expanduser("~"))
        ):
            yield from files_under(path)


def named_data_files(folder: str, source: bytes) -> Iterator[str]:
    """Yields the data files in or below `folder` that `source` names in a string, to read them."""
    if os.path.realpath(folder) == os.path.realpath(os.path.expanduser("~")):
        return
    for found in re.finditer(_DATA_FILE_STRING, source):
        name = os.fsdecode(found[1])
        path = os.path.join(folder, name)
        if not os.path.isfile(path) or os.path.getsize(path) > MAX_PROGRAM_MIB * MIB // 2:
            continue
        is_inside = os.path.realpath(path) == os.path.join(os.path.realpath(folder), name)
        if is_inside and not re.search(_NOT_DATA, name) and not _is_stream(source, found):
            yield path


def _is_stream(source: bytes, name: re.Match[bytes]) -> bool:
    """Tests whether a named file is written, or takes the place of stdin where it exists."""
    before = source[: name.start()].split(b"\n")[-_NEARBY_LINES:]
    after = source[name.end() :].split(b"\n")[:_NEARBY_LINES]
    is_written = re.match(rb"""\s*,\s*["'][wa]""", after[0])
    return bool(is_written or re.search(_REPLACES_STDIN, b"\n".join([*before, *after])))


def files_under(path: str, *, links: tuple[str, ...] = ()) -> Iterator[str]:
    """Yields a file, or a folder's files that are not hidden. Follows links only to code."""
    if os.path.islink(path):
        if (target := os.path.realpath(path)) in links:
            return
        links = (*links, target)
    if os.path.isdir(path):
        for name in _names(path):
            if not name.startswith(".") and name not in _NEVER_HELPERS:
                yield from files_under(os.path.join(path, name), links=links)
    elif is_code(path) if links else os.path.isfile(path):
        yield path


def read(path: str) -> bytes:
    """Reads a source file. Raises InputError if it is unreadable or too large."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{path}: this is not a regular file; give a source file")
        if status.st_size > MAX_PROGRAM_MIB * MIB:
            raise too_large(path)
        return _content(path, _stamp(status))
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}") from None


def too_large(path: str) -> InputError:
    return InputError(
        f"{path}: with this file the program passes the limit of {MAX_PROGRAM_MIB} MiB or "
        f"{MAX_PROGRAM_FILES} files, `_*` helpers included; move what it does not need elsewhere"
    )


def _stamp(status: os.stat_result) -> object:
    """Returns a value that stays equal only while the file cannot have changed.

    Solutions share their folder and their helpers, which are so listed and read once. A file's
    clock is coarse, so one that changed within the present tick is never taken as settled.
    """
    tick_s = 0.02 if status.st_ctime_ns % 10**9 else 2
    if time.time() - status.st_ctime < tick_s:
        return object()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=16)
def _helper_names(folder: str, stamp: object) -> tuple[str, ...]:
    return tuple(n for n in _names(folder) if n.startswith("_") and n not in _NEVER_HELPERS)


@lru_cache(maxsize=MAX_PROGRAM_FILES)
def _content(path: str, stamp: object) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _names(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError as error:
        raise InputError(f"{folder}: cannot list it: {error.strerror}") from None
