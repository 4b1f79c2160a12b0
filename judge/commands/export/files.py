"""The files of a package before they are written, and names that the format allows."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.program import Program
from judge.workers.line_endings import clean_bytes

_ALLOWED_NAME = re.compile(r"\w[\w.-]*", re.ASCII)


class Link(NamedTuple):
    target: str  # from the top of the package


Files = dict[str, bytes | Blob | Link]  # by path from the top of the package


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Link):
            path.symlink_to(os.path.relpath(folder / content.target, path.parent))
        elif isinstance(content, Blob):
            data = content.read()
            path.write_bytes(clean_bytes(data) if content.hand_written else data)
        else:
            path.write_bytes(content)
            if path.name in ("build", "run"):
                path.chmod(0o755)


def as_yaml(values: Mapping[str, object]) -> bytes:
    import yaml

    return yaml.safe_dump(dict(values), sort_keys=False, allow_unicode=True).encode()


def allowed_name(name: str) -> str:
    """Replaces the characters that the format's file names may not have."""
    return re.sub(r"[^\w.-]|^[.-]", "_", name, flags=re.ASCII)[:100] or "_"


def names_in_order(names: Iterable[str]) -> list[str]:
    """Returns distinct allowed names that sort as given. They are numbered only if need be."""
    allowed = [allowed_name(name).replace(".", "_") for name in names]
    # A case's place depends on its whole file name in some tools, and on its stem in others.
    by_file = [f"{name}.in".lower() for name in allowed]
    if allowed == sorted(allowed) and by_file == sorted(set(by_file)):
        return allowed
    width = len(str(len(allowed)))
    if all(name.isdigit() for name in allowed):
        padded = [name.zfill(max(map(len, allowed))) for name in allowed]
        if padded == sorted(set(padded)):
            return padded
    return [f"{number:0{width}}-{name}" for number, name in enumerate(allowed, 1)]


def needed_files(program: Program) -> dict[str, bytes]:
    """Returns a program's files, less the helpers that lie beside it and that it never names.

    Raises InputError for a name that the format does not allow.
    """
    contents = dict(program.files)
    needed = [program.entry, *program.units]
    for name in needed:  # which grows
        words = set(re.findall(rb"[\w-]+", contents[name]))
        needed += [other for other in contents if other not in needed and _is_named(other, words)]
    for name in needed[1:]:
        if not all(map(_ALLOWED_NAME.fullmatch, name.split("/"))):
            raise InputError(f"{program.path}: a package cannot hold the name {name!r}; rename it")
    return {name: contents[name] for name in needed}


def _is_named(path: str, words: set[bytes]) -> bool:
    parts: Sequence[str] = path.split("/")
    return any(os.fsencode(part.lstrip(".").partition(".")[0]) in words for part in parts)
