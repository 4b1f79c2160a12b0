"""Saves new cases. Nothing that is already there is ever changed."""

import os
from itertools import count
from pathlib import Path

from judge.cache import digest
from judge.model.errors import InputError


def name_by_content(group: str, data: bytes) -> str:
    """Names a new case after its input, so that finding it twice saves it once."""
    return f"{group}/{digest(data)[:6]}"


def save_case(folder: Path, name: str, input: bytes, answer: bytes | None) -> Path:
    """Writes `name`.in and `name`.ans, and returns the input's path. `name` may have a group.

    If the name is taken by another input, a number is added to it. If it is taken by this very
    input, that file is returned.
    """
    name = name.removesuffix(".in")
    parts = name.split("/")
    if not name.isprintable() or any(not part or part.startswith((".", "_")) for part in parts):
        raise InputError(
            f"{name!r} cannot name a case; use a name such as edge/empty, "
            "with no part that starts with . or _"
        )
    try:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        for attempt in count(1):
            stem = str(folder / (name if attempt == 1 else f"{name}-{attempt}"))
            if _write_unless_taken(stem, input, answer):
                break
    except OSError as error:
        raise InputError(f"{folder / name}.in: cannot be saved: {error.strerror}") from None
    return Path(f"{stem}.in")


def _write_unless_taken(stem: str, input: bytes, answer: bytes | None) -> bool:
    path = Path(f"{stem}.in")
    answers = [Path(stem + end) for end in (".ans", ".out") if os.path.lexists(stem + end)]
    if os.path.lexists(path):
        if not _holds(path, input):
            return False
        if answer is not None and not all(_holds(other, answer) for other in answers):
            return False
    elif answers or not write_new(path, input):
        return False
    if answer is not None and not answers:
        write_new(Path(f"{stem}.ans"), answer)
    return True


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def write_new(path: Path, data: bytes) -> bool:
    """Writes all of the data or none of it. False if the file is already there."""
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(data)
    except BaseException:
        path.unlink()
        raise
    return True
