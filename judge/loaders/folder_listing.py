"""Lists folders of cases within stated limits. It reads names and sizes, never content."""

import os
import stat
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from judge.loaders.reader import Reader

MAX_CASES = 200_000
MAX_DEPTH = 16
MAX_FILE_BYTES = 4 << 30
MAX_ENTRIES = 5 * MAX_CASES


class Listing(NamedTuple):
    files: list[str]
    folders: list[str]


class Lister:
    """Lists the folders of one problem, and counts what it has seen against the limits."""

    def __init__(self, reader: Reader, is_ignored: Callable[[str], bool]) -> None:
        self._reader = reader
        self._is_ignored = is_ignored
        self._entries = 0
        self._cases = 0

    def list(self, folder: Path, depth: int, *, strict: bool = True) -> Listing:
        """Lists one folder. If `strict`, a link to nothing is an error, whatever its name."""
        if depth > MAX_DEPTH:
            raise self._reader.error(
                folder, f"is over {MAX_DEPTH} folders deep; flatten it, or remove a link that loops"
            )
        listing = Listing([], [])
        with os.scandir(folder) as entries:
            for entry in entries:
                self._entries += 1
                if self._entries > MAX_ENTRIES:
                    raise self._reader.error(
                        folder, f"over {MAX_ENTRIES:,} files to search for cases; move some away"
                    )
                if not self._is_ignored(entry.name):
                    if strict and entry.is_symlink():
                        self._reader.refuse_dangling(folder / entry.name)
                    (listing.folders if entry.is_dir() else listing.files).append(entry.name)
        return listing

    def count_cases(self, folder: Path, count: int) -> None:
        self._cases += count
        if self._cases > MAX_CASES:
            raise self._reader.error(
                folder, f"a problem may have at most {MAX_CASES:,} cases; move some away"
            )

    def size(self, path: str) -> int:
        try:
            status = os.stat(path)
        except FileNotFoundError:
            raise self._reader.error(path, "is a link to nothing; mend or remove it") from None
        if not stat.S_ISREG(status.st_mode):
            raise self._reader.error(path, "is not a regular file; replace it with one")
        if status.st_size > MAX_FILE_BYTES:
            raise self._reader.error(path, f"is over {MAX_FILE_BYTES >> 30} GiB; use a smaller one")
        return status.st_size
