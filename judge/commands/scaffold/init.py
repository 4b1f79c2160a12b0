"""Copies the bundled problems into a folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.loaders.save_case import write_new
from judge.model.errors import InputError

_FOLDERS = ("cases", "generators", "solutions")


class Copied(NamedTuple):
    written: int
    kept: int  # files that were there already


def init_workspace(root: Path) -> Copied:
    """Writes each bundled file under `root`, unless a file of that name is there."""
    files = list(_bundled_files())
    for folder in sorted({above for _, relative in files for above in (root / relative).parents}):
        if os.path.lexists(folder) and not folder.is_dir():
            raise InputError(f"{folder}: is not a folder; move it away, or choose another place")
    written = 0
    for source, relative in files:
        (root / relative).parent.mkdir(parents=True, exist_ok=True)
        if write_new(root / relative, source.read_bytes()):
            written += 1
    return Copied(written, len(files) - written)


def _bundled_files() -> Iterator[tuple[Path, Path]]:
    package = Path(__file__).parents[2]
    # A wheel carries the problems inside the package; in a checkout they lie beside it.
    home = package / "bundled" if (package / "bundled").is_dir() else package.parent
    for folder in _FOLDERS:
        for path in sorted((home / folder).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path, path.relative_to(home)
