"""Writes reports: each whole or not at all, and never over anything but an earlier report."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from judge.languages.table import load_languages
from judge.model.errors import InputError

STDOUT = "-"

_HEAD_BYTES = 1 << 16
# How the reports of every command and release begin: JSON, JUnit XML, the page, the
# CSV of grades and a submitter's cards.
_REPORT_STARTS = (
    rb'\{\s*"schema": ?1,(?=.*?"seconds":)(?=.*?"problems?":)',
    rb'<\?xml [^>]*>\s*<testsuites name="judge" ',
    rb'\s*<!doctype html>.{,200}"Content-Security-Policy".{,600}<title>judge: ',
    rb"\xef\xbb\xbfname,verdict,passed,cases,score\b",
    rb"judge grade: [^\n]+\n",
)
_REPORT_SUFFIXES = (".json", ".xml", ".html", ".htm", ".csv")
_PROBLEM_SUFFIXES = (".in", ".ans", ".toml", ".yaml", ".h", ".hh", ".hpp", ".hxx", ".inc")
# In a name, or in its folder's: 1.out, output2.txt, expected/7, and Polygon's 01 and 01.a.
_CASE_WORD = (
    r"(?<![a-z])(in|inputs?|out|outputs?|ans|answers?|expected|exp|sol|res)(?![a-z])|/\d+(\.a)?$"
)


def require_writable(flag: str, path: str) -> None:
    """Raises InputError if a report cannot be written here, or would overwrite other data."""
    if path == STDOUT:
        return
    if refusal := _refusal(path):
        raise InputError(f"{flag} {path}: {refusal}")


def place(path: str) -> str:
    """Returns a report's canonical path, so that two paths to the same file compare equal."""
    return path if path == STDOUT else os.path.realpath(path)


def is_stream(path: str) -> bool:
    """Tests whether the path is stdout, stderr, a device or a pipe, which cannot be replaced."""
    if path == STDOUT:
        return True
    try:
        mode = os.stat(path).st_mode
    except OSError:
        return False
    return stat.S_ISCHR(mode) or stat.S_ISFIFO(mode) or _standard_stream(path) is not None


def holds_report(path: str) -> bool:
    """Tests whether the path leads to a file that holds one of the judge's reports."""
    if is_stream(path) or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            head = file.read(_HEAD_BYTES)
    except OSError:
        return False
    return any(re.match(start, head, re.DOTALL) for start in _REPORT_STARTS)


def write(path: str, parts: Iterable[str]) -> None:
    """Writes a report. Raises InputError if the path has come to hold something else."""
    require_writable("the report", path)
    try:
        if stream := _standard_stream(path):
            stream.flush()
            stream.buffer.writelines(part.encode("utf-8", "backslashreplace") for part in parts)
            stream.flush()
        elif is_stream(path):
            with suppress(BrokenPipeError), _open(path, "w") as file:
                file.writelines(parts)
        else:
            _replace(os.path.realpath(path), parts)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from error


def _replace(target: str, parts: Iterable[str]) -> None:
    temporary = f"{os.path.dirname(target)}/.judge-{os.urandom(8).hex()}.tmp"
    try:
        with _open(temporary, "x") as file:
            file.writelines(parts)
        with suppress(FileNotFoundError):
            os.chmod(temporary, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError) and holds_report(target):
            os.unlink(target)  # on a full disk, no report is better than one that is out of date
        raise


def _open(path: str, mode: str) -> TextIO:
    return io.TextIOWrapper(open(path, f"{mode}b"), "utf-8", "backslashreplace")


def _standard_stream(path: str) -> TextIO | None:
    """Returns stdout or stderr if the path names that stream's file, as /dev/stdout does."""
    if path == STDOUT:
        return sys.stdout
    with suppress(OSError):
        for stream in (sys.stdout, sys.stderr):
            if os.path.samestat(os.stat(path), os.fstat(stream.fileno())):
                return stream
    return None


def _refusal(path: str) -> str:
    """Returns why no report may be written at the path; "" if one may."""
    target = os.path.realpath(path)
    names = (os.path.abspath(path), target)
    overwritten = "would be overwritten by the report; name a new file"
    if os.path.isdir(path):
        return "is a folder; name a file"
    if any(map(_is_named_as_problem_file, names)):
        if os.path.exists(path):
            return overwritten
        return "would be taken for a case, a source file or settings; choose another name"
    if is_stream(path):
        return ""
    for folder in (os.path.dirname(path) or ".", os.path.dirname(target)):
        if not os.path.isdir(folder):
            return f"there is no folder {folder}; make it first"
    if os.path.lexists(target):
        is_empty = os.path.isfile(target) and not os.path.getsize(target)
        if is_empty and any(map(_may_be_case, names)):
            return f"may be a case or an answer, and {overwritten}"
        if not (is_empty or holds_report(target)):
            return f"is not an earlier report, and {overwritten}"
        if not os.access(target, os.W_OK):
            return "is read-only; name a new file"
    if not os.access(os.path.dirname(target), os.W_OK | os.X_OK):
        return "its folder is read-only; name a file in another"
    return ""


def _is_named_as_problem_file(path: str) -> bool:
    stem, suffix = os.path.splitext(path)
    suffix = suffix.lower()
    if suffix in _REPORT_SUFFIXES:
        return False
    if suffix == ".out":
        return os.path.lexists(f"{stem}.in")
    if suffix in _PROBLEM_SUFFIXES:
        return True
    return load_languages().for_path(Path(path)) is not None


def _may_be_case(path: str) -> bool:
    """Tests whether a file could be an input or an answer under some naming scheme."""
    folder_and_name = "/".join(path.lower().split("/")[-2:])
    if folder_and_name.endswith(_REPORT_SUFFIXES):
        return False
    return re.search(_CASE_WORD, folder_and_name) is not None
