"""Measures and empties a folder that a program may have filled with anything."""

from __future__ import annotations

import os

_LEAST_ENTRY_BYTES = 4096  # so that a flood of empty files counts too


def exceeds(folder: str, room: int) -> bool:
    """Tests whether the folder's content takes more than `room` bytes."""
    pending = [folder]
    while pending and room >= 0:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    room -= _size(entry)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # the program has just removed it
        except OSError:
            return True  # unreadable or too deep: what cannot be measured is not allowed
    return room < 0


def _size(entry: os.DirEntry[str]) -> int:
    try:
        status = entry.stat(follow_symlinks=False)
    except FileNotFoundError:
        return 0
    return max(status.st_size, status.st_blocks * 512, _LEAST_ENTRY_BYTES)


def empty(folder: str) -> None:
    """Deletes a folder's content, at any depth and even if it was made unreadable."""
    lifted = 0
    while names := os.listdir(folder):
        for name in names:
            path = f"{folder}/{name}"
            if os.path.islink(path) or not os.path.isdir(path):
                os.unlink(path)
                continue
            os.chmod(path, 0o700)
            for inner in os.listdir(path):
                while os.path.lexists(target := f"{folder}/{lifted}"):
                    lifted += 1
                if not os.path.islink(source := f"{path}/{inner}"):
                    os.chmod(source, 0o700)
                os.rename(source, target)
            os.rmdir(path)
