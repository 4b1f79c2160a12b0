"""The user's cache folder: entries that are keyed by content, made once and never changed."""

import fcntl
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from judge.model.errors import JudgeError
from judge.model.program import Program

_READY = "ready"
_LOCK = "lock"


def cache_folder() -> Path:
    if chosen := os.environ.get("JUDGE_CACHE_DIR"):
        return Path(os.path.realpath(os.path.expanduser(chosen)))
    from platformdirs import user_cache_dir

    return Path(os.path.realpath(user_cache_dir("judge")))


def digest(*parts: bytes | str) -> str:
    """A key for these parts in this order. Moving a boundary between two parts changes it."""
    state = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()[:32]


def program_digest(program: Program) -> str:
    """Covers all that decides what a program does, and not where the user keeps it."""
    shape = repr((program.language, program.entry, program.function, program.units))
    return digest(shape, *(part for file in program.files for part in file))


def find(kind: str, key: str) -> Path | None:
    """The entry's folder, if it is complete."""
    return _completed(cache_folder() / kind / key)


def entry(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """The entry's folder, which `fill` is first given empty if nobody has completed it yet.

    The folder is never moved, so its files may hold its path. One thread of one process fills it
    while the others wait. If `fill` raises, or the process is killed, there is no entry.
    """
    slot = cache_folder() / kind / key
    if folder := _completed(slot):
        return folder
    try:
        slot.mkdir(parents=True, exist_ok=True)
        with open(slot / _LOCK, "wb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return _completed(slot) or _fill_and_publish(slot, fill)
    except OSError as error:
        raise JudgeError(
            f"{error.filename or slot}: cannot fill the cache: {error.strerror or error}; "
            "set JUDGE_CACHE_DIR to a folder that you can write to"
        ) from error


def _completed(slot: Path) -> Path | None:
    try:
        folder = slot / os.readlink(slot / _READY)
    except OSError:
        return None
    return folder if folder.is_dir() else None


def _fill_and_publish(slot: Path, fill: Callable[[Path], None]) -> Path:
    _clear(slot)
    # A new name for each attempt: the compiler of a killed judge may still write to the old one.
    folder = slot / os.urandom(4).hex()
    folder.mkdir()
    try:
        fill(folder)
    except BaseException:
        _clear(slot)
        raise
    os.symlink(folder.name, slot / _READY)
    return folder


def _clear(slot: Path) -> None:
    for leftover in slot.iterdir():
        if leftover.name == _READY and leftover.is_symlink():
            leftover.unlink()
        elif leftover.name != _LOCK:
            import shutil

            shutil.rmtree(leftover, ignore_errors=True)
