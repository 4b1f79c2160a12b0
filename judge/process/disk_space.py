"""Recognises a full disk, which is the judge's failure and never a program's."""

import errno
import math
import os

from judge.model.errors import JudgeError

# What programs print when a write fails for lack of space.
SIGNS = (b"No space left on device", b"Disk quota exceeded", b"Quota exceeded", b"ENOSPC")
_LEAST_FREE_BYTES = 32 << 10  # a file system refuses writes a few blocks short of its end


def is_full(folder: str) -> bool:
    return free_bytes(folder) < _LEAST_FREE_BYTES


def free_bytes(folder: str) -> float:
    """Returns the room for a new file in the folder, which is none if no inode is left."""
    try:
        disk = os.statvfs(folder)
    except OSError:
        return math.inf  # the judge is ending, and has removed the folder
    # A total of 0 means that the file system sets no limit.
    if disk.f_files and not disk.f_favail:
        return 0
    if not disk.f_blocks:
        return math.inf
    return (disk.f_bfree if os.geteuid() == 0 else disk.f_bavail) * disk.f_frsize


def full_disk_error(folder: str, variable: str) -> JudgeError:
    """Makes the error for a full disk, whose folder the environment variable chooses."""
    return JudgeError(
        f"{folder}: no space left on this disk; free some, or set {variable} to a folder on another"
    )


def raise_if_full(error: OSError, zygote_folder: str) -> None:
    """Raises JudgeError if a write below the zygote's temporary folder failed for lack of space."""
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise full_disk_error(os.path.dirname(zygote_folder), "TMPDIR") from error
