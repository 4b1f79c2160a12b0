"""Rewrites what a compiler or a program printed, so that it speaks of the user's own files."""

import os
import re

from judge.languages.built import SOURCES, Built, staged_entry
from judge.model.program import Program

_DRIVER_FRAMES = {
    "python": rb'(?m)^  File "[^"\n]*/_judge_\w+\.py", line .*\n(?:    .*\n)*',
    "java": rb"(?m)^\tat (?:JudgeDriver|java\.base/(?:jdk\.internal|java\.lang)\.reflect\.).*\n",
    "javascript": rb"(?m)^ +at .*(?:/_judge_\w+\.c?js|node:internal/|node:vm).*\n",
    "cpp": rb"(?m)^(?:In file included from|  +from| +#\d+ 0x\w+ in) .*/_judge_\w+\.[ch]pp.*\n",
}


def as_shown(stderr: bytes, program: Program, built: Built) -> bytes:
    """With the user's paths for the cache's, and without the frames of a function's driver."""
    if not stderr:
        return stderr
    if frames := _DRIVER_FRAMES.get(program.language.family):
        stderr = re.sub(frames, b"", stderr)
    return with_user_paths(stderr, program, built.folder)


def with_user_paths(text: bytes, program: Program, entry_folder: str) -> bytes:
    staged = f"{entry_folder}/{SOURCES}/"
    for ours, theirs in (
        (staged + staged_entry(program), program.path),
        (staged, os.path.join(program.folder, "")),
        (f"{entry_folder}/", ""),
    ):
        text = text.replace(os.fsencode(ours), os.fsencode(theirs))
    return text
