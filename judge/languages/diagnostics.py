"""Rewrites what a compiler or a program printed, so that it speaks of the user's own files."""

import os
import re
from pathlib import Path

from judge.languages.built import SOURCES, Built, staged_entry
from judge.model.program import Program

_DRIVER_FRAMES = {
    "python": rb'(?m)^  File "[^"\n]*/_judge_\w+\.py", line .*\n(?:    .*\n)*',
    "java": rb"(?m)^\tat (?:JudgeDriver|java\.base/(?:jdk\.internal|java\.lang)\.reflect\.).*\n",
    "javascript": rb"(?m)^ +at .*(?:/_judge_\w+\.c?js|node:internal/|node:vm).*\n",
    "go": rb"(?m)^(?:main\.|reflect\.)\S*\(.*\n\t.*(?:/judge_driver\.go|/src/reflect/).*\n",
    "c": rb"(?m)^In file included from .*/_judge_\w+\.c.*\n",
    "cpp": rb"(?m)^(?:In file included from|  +from) .*/_judge_\w+\.[ch]pp.*\n",
}
_DRIVER_FRAMES |= {"kotlin": _DRIVER_FRAMES["java"], "typescript": _DRIVER_FRAMES["javascript"]}
# Up to the line number; then without the file; then the outermost class. The JDK's have a slash.
_JAVA_FRAME = rb"((\tat (?:[^\s./(]+\.)*([^\s./($]+)[^\s./(]*\.[^\s./(]+)\([^\s:]+\.java:)"
# How an old compiler complains of what the sites' compilers accept, and the version that it needs.
_NEWER_FEATURES = (
    (rb"expected identifier before \S{1,3}this\b", "a `this` parameter needs GCC 14"),
    (
        rb"cannot range over .*\((?:untyped int constant|\w+ of type u?int\d*)",
        "`range` over an integer needs Go 1.22",
    ),
    (rb"package (?:slices|maps|cmp) is not in GOROOT|undefined: clear\b", "this needs Go 1.21"),
)


def with_needed_version(errors: bytes) -> bytes:
    """Starts a compiler's errors with their cause, if that is the compiler's age."""
    for sign, need in _NEWER_FEATURES:
        if re.search(sign, errors):
            return f"The installed compiler is too old: {need} or later.\n".encode() + errors
    return errors


def as_shown(stderr: bytes, program: Program, built: Built) -> bytes:
    """Cleans up a program's stderr for its author: their own paths, and no driver frames."""
    if not stderr:
        return stderr
    if program.language.family in ("c", "cpp"):
        stderr = _without_sanitizer_noise(stderr, built)
    if program.language.family == "java":
        stderr = _with_java_files(stderr, program)
    if program.language.family == "typescript" and program.function:  # a program's are mapped
        from judge.languages.source_maps import with_source_lines

        stderr = with_source_lines(stderr, f"{built.folder}/program.cjs")
    from judge.languages.crash_reports import with_cause_in_view

    own_files = [os.fsencode(os.path.join(program.folder, name)) for name, _ in program.files]
    stderr = with_user_paths(stderr, program, built.folder)
    return with_cause_in_view(stderr, program.language.family, own_files)


def _without_sanitizer_noise(stderr: bytes, built: Built) -> bytes:
    """Drops the parts of a sanitizer's report that would hide its cause."""
    if not (start := re.search(rb"ERROR: \w+Sanitizer|: runtime error: ", stderr)):
        return stderr
    own_sources = os.fsencode(f"{built.folder}/{SOURCES}/")
    report = re.split(rb"\nShadow bytes around|\n==\d+==ABORTING", stderr[start.start() :])[0]
    kept = (
        line
        for line in report.split(b"\n")
        if line and (own_sources in line or not re.match(rb" +#\d+ 0x|HINT: | +\(longjmp", line))
    )
    return stderr[: start.start()] + b"\n".join(kept) + b"\n"


def _with_java_files(stderr: bytes, program: Program) -> bytes:
    """Replaces the names of the copies that javac compiled with the user's file names."""
    from judge.languages.python_source import text_of
    from judge.languages.signatures import code_of

    if not (frames := set(re.findall(_JAVA_FRAME, stderr))):
        return stderr
    files = [(program.entry, program.source), *program.files]
    codes = {name: code_of(text_of(data)) for name, data in files if name.endswith(".java")}
    for frame, method, owner in frames:
        declaration = rf"\b(?:class|interface|enum|record)\s+{re.escape(text_of(owner))}\b"
        if name := next((name for name in codes if re.search(declaration, codes[name])), None):
            path = os.fsencode(os.path.join(program.folder, name))
            stderr = stderr.replace(frame, b"%s(%s:" % (method, path))
    return stderr


def with_absolute_paths(text: bytes, entry_folder: Path) -> bytes:
    """Restores the paths into a cache entry that a compiler wrote relative to its own folder."""
    ending = re.escape(os.fsencode("/".join(entry_folder.parts[-3:])))
    return re.sub(rb"\.\./.*?" + ending, lambda _: bytes(entry_folder), text)


def with_user_paths(text: bytes, program: Program, entry_folder: str) -> bytes:
    """Replaces the cache's paths with the user's, and drops the frames of a function's driver."""
    if frames := _DRIVER_FRAMES.get(program.language.family):
        text = re.sub(frames, b"", text)
    staged = f"{entry_folder}/{SOURCES}/"
    grader = [(staged + program.grader[0], program.grader[1])] if program.grader else []
    for ours, theirs in (
        *grader,
        (staged + staged_entry(program), program.path),
        (staged, os.path.join(program.folder, "")),
        (f"{entry_folder}/", ""),
    ):
        text = text.replace(os.fsencode(ours), os.fsencode(theirs))
    return text
