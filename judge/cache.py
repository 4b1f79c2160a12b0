"""The user's cache folder: entries that are keyed by content, made once and never changed.

An entry is checked against its manifest on each use, and is made again if it has been damaged.
"""

import errno
import fcntl
import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import blake2b, file_digest, sha256
from pathlib import Path

from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.program import Program

_READY = "ready"
_LOCK = "lock"
_MANIFEST = "manifest"
_SECOND_NS = 10**9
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
    shape = repr((program.language, program.entry, program.function, program.units, program.start))
    return digest(shape, *(part for file in program.files for part in file))


def find(kind: str, key: str) -> Path | None:
    """Returns the folder of an entry, or None if the entry is missing, incomplete or damaged."""
    return _completed(cache_folder() / kind / key)


def entry(
    kind: str,
    key: str,
    fill: Callable[[Path], None],
    *,
    is_current: Callable[[Path], bool] = lambda folder: True,
) -> Path:
    """Returns the folder of an entry, calling `fill` on an empty one if there is no sound one.

    The folder is never moved, so its files may hold its path. One thread of one process fills it
    while the others wait. If `fill` raises, or the process is killed, there is no entry.
    `is_current` can reject a sound entry, for a reason that could not be part of its key.
    """
    slot = cache_folder() / kind / key
    if (folder := _completed(slot)) and is_current(folder):
        with suppress(OSError):  # the cache may be read-only
            os.utime(slot)
        return folder
    try:
        slot.mkdir(parents=True, exist_ok=True)
        os.utime(slot)
        _remove_unused(slot.parent)
        with open(slot / _LOCK, "wb") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if (folder := _completed(slot)) and is_current(folder):
                return folder
            _clear(slot, keep=folder)  # another judge may be running the outdated one
            return _fill_and_publish(slot, fill, outdated=folder)
    except OSError as error:
        fix = "set JUDGE_CACHE_DIR to a folder that you can write to"
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            fix = "free some space, or set JUDGE_CACHE_DIR to a folder on another disk"
        raise JudgeError(
            f"{error.filename or slot}: cannot fill the cache: {error.strerror or error}; {fix}"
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
    """Returns the slot's folder, if it still holds all that its manifest lists."""
    try:
        name = os.readlink(slot / _READY)
        *records, last = os.fsdecode((slot / _MANIFEST).read_bytes()).split("\0")
        folder = slot / name
        if last == name and folder.is_dir() and all(_is_intact(folder, each) for each in records):
            return folder
    except (OSError, ValueError):
        pass
    return None


def _manifest_records(folder: Path) -> Iterator[str]:
    """Yields the kind, size, time of writing and relative path of all that is in the folder."""
    start = len(str(folder)) + 1
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            status = os.lstat(path := f"{parent}/{name}")
            yield f"{_kind(status)} {status.st_size} {status.st_mtime_ns} {path[start:]}"


def _is_intact(folder: Path, record: str) -> bool:
    kind, size, written, path = record.split(" ", 3)
    status = os.lstat(f"{folder}/{path}")
    if _kind(status) != int(kind):
        return False
    if not stat.S_ISREG(status.st_mode):
        return True
    # A cache that was restored from an archive has only the whole seconds.
    times = (int(written), int(written) // _SECOND_NS * _SECOND_NS)
    return status.st_size == int(size) and status.st_mtime_ns in times


def _kind(status: os.stat_result) -> int:
    """Returns the part of a file's mode that gives its type, and whether it can be run."""
    return stat.S_IFMT(status.st_mode) | status.st_mode & stat.S_IXUSR


def _fill_and_publish(slot: Path, fill: Callable[[Path], None], outdated: Path | None) -> Path:
    # A new name for each attempt: the compiler of a killed judge may still write to the old one.
    folder = slot / os.urandom(4).hex()
    folder.mkdir()
    try:
        fill(folder)
        # The folder's name comes last, so a manifest that was cut short is not believed.
        manifest = "\0".join([*_manifest_records(folder), folder.name])
        (slot / _MANIFEST).write_bytes(os.fsencode(manifest))
        os.symlink(folder.name, slot / _READY)
    except BaseException:
        _clear(slot, keep=outdated)
        raise
    return folder


def _clear(slot: Path, keep: Path | None = None) -> None:
    for leftover in slot.iterdir():
        if leftover.name == _LOCK or leftover == keep:
            continue
        if leftover.is_symlink() or not leftover.is_dir():
            leftover.unlink()
        else:
            import shutil

            shutil.rmtree(leftover, ignore_errors=True)
