"""The user's cache folder: entries that are keyed by content, made once and never changed."""

import fcntl
import os
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import blake2b, file_digest, sha256
from pathlib import Path

from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.program import Program

_READY = "ready"
_LOCK = "lock"
_LAST_CLEANUP = "swept"
_DAY_S = 86_400
_KEPT_UNUSED_S = 30 * _DAY_S


def cache_folder() -> Path:
    if chosen := os.environ.get("JUDGE_CACHE_DIR"):
        return Path(os.path.realpath(os.path.expanduser(chosen)))
    from platformdirs import user_cache_dir

    return Path(os.path.realpath(user_cache_dir("judge")))


def digest(*parts: bytes | str) -> str:
    """Hashes these parts into a key. Moving a boundary between two parts changes the key."""
    state = blake2b(digest_size=16)
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        state.update(b"%d:" % len(data))
        state.update(data)
    return state.hexdigest()


def blob_digest(blob: Blob) -> str:
    """Returns a key for the content of a blob, without holding a large one in memory."""
    if blob.data is not None:
        return sha256(blob.data).hexdigest()[:32]
    with open(blob.path, "rb") as file:
        return file_digest(file, sha256).hexdigest()[:32]


def program_digest(program: Program) -> str:
    """Returns a key for all that decides what a program does, but not for its location."""
    shape = repr((program.language, program.entry, program.function, program.units))
    return digest(shape, *(part for file in program.files for part in file))


def find(kind: str, key: str) -> Path | None:
    """Returns the folder of an entry, or None if the entry is missing or incomplete."""
    return _completed(cache_folder() / kind / key)


def entry(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """Returns the folder of an entry, calling `fill` on an empty one if it does not exist yet.

    The folder is never moved, so its files may hold its path. One thread of one process fills it
    while the others wait. If `fill` raises, or the process is killed, there is no entry.
    """
    slot = cache_folder() / kind / key
    if folder := _completed(slot):
        with suppress(OSError):  # the cache may be read-only
            os.utime(slot)
        return folder
    try:
        slot.mkdir(parents=True, exist_ok=True)
        os.utime(slot)
        _remove_unused(slot.parent)
        with open(slot / _LOCK, "wb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            return _completed(slot) or _fill_and_publish(slot, fill)
    except OSError as error:
        raise JudgeError(
            f"{error.filename or slot}: cannot fill the cache: {error.strerror or error}; "
            "set JUDGE_CACHE_DIR to a folder that you can write to"
        ) from error


def _remove_unused(kind_folder: Path) -> None:
    """At most once a day, removes the entries that nothing has asked for in a month."""
    mark, now = kind_folder / _LAST_CLEANUP, time.time()
    if mark.exists() and now - mark.stat().st_mtime < _DAY_S:
        return
    mark.touch()
    for slot in kind_folder.iterdir():
        # The lock file shows that the folder is ours, wherever JUDGE_CACHE_DIR points.
        with suppress(OSError), open(slot / _LOCK, "rb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if len(slot.name) == len(digest()) and now - slot.stat().st_mtime > _KEPT_UNUSED_S:
                (slot / _READY).unlink(missing_ok=True)
                _clear(slot)
                (slot / _LOCK).unlink()
                slot.rmdir()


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
