"""Lists a package's files, leaving out those that the format ignores."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.loaders.folder_listing import MAX_DEPTH
from judge.loaders.reader import Reader

_VALID_NAME = re.compile(r"\w[\w.-]*(\.c\+\+)?", re.ASCII)


def is_ignored(name: str) -> bool:
    return not _VALID_NAME.fullmatch(name) or name == "__pycache__"


def invalid_names(folder: Path) -> list[Path]:
    """Lists what is ignored for a character in its name, and so perhaps not on purpose."""
    names = os.listdir(folder) if folder.is_dir() else []
    visible = (name for name in names if not name.startswith((".", "-")))
    return [folder / name for name in sorted(visible) if not _VALID_NAME.fullmatch(name)]


def entries(folder: Path) -> list[Path]:
    names = os.listdir(folder) if folder.is_dir() else []
    return [folder / name for name in sorted(names) if not is_ignored(name)]


def files_below(reader: Reader, folder: Path, depth: int = 0) -> Iterator[Path]:
    if depth > MAX_DEPTH:
        raise reader.error(folder, f"is over {MAX_DEPTH} folders deep; remove any link that loops")
    for path in entries(folder):
        if path.is_dir():
            yield from files_below(reader, path, depth + 1)
        else:
            yield path


def refuse_escaping_links(reader: Reader, package: Path, parts: Iterable[str]) -> None:
    """Raises InputError if a link in these parts leads outside the package."""
    inside = os.path.realpath(package) + "/"
    waiting = [str(package / part) for part in parts]
    seen = set()
    while waiting:
        path = waiting.pop()
        target = os.path.realpath(path)
        if not f"{target}/".startswith(inside):
            raise reader.error(path, "is a link that leads outside the package; copy the file in")
        if target not in seen and os.path.isdir(target):
            seen.add(target)
            with os.scandir(path) as listing:
                waiting += [
                    entry.path
                    for entry in listing
                    if (entry.is_symlink() or entry.is_dir()) and not is_ignored(entry.name)
                ]
