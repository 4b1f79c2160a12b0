"""Lists the files in a folder or a zip of submissions. It unpacks none, and follows no link."""

import io
import os
import re
import stat
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from itertools import takewhile
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from judge.loaders import archives
from judge.loaders.folder_listing import MAX_DEPTH
from judge.model.errors import InputError
from judge.model.execution import MIB

_MOST_NESTED_ZIPS = 3
_MOST_ZIPPED_MIB = 256  # of one submitter's zips, which are read into memory
_ZIP_ERRORS: tuple[type[Exception], ...] = (
    *archives.damage_errors(),
    OSError,
    ValueError,
    NotImplementedError,
)
# What systems, editors and package managers leave in a folder.
_CLUTTER = re.compile(
    r"(?s)\.(?!\.$|\./|[^_].*_assignsubmission_).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini"
    r"|node_modules|site-packages|venv|CMakeFiles"
)


class Unreadable(InputError):
    """What one submitter sent cannot be read. The fault is in the submission."""


class Entry(NamedTuple):
    """A file, or with no `read` a folder or a link."""

    parts: tuple[str, ...]
    size: int = 0
    read: Callable[[], bytes] | None = None
    is_link: bool = False
    fault: str = ""  # why a zip's entry is refused

    @property
    def path(self) -> str:
        return "/".join(map(archives.readable_name, self.parts))


def in_folder(folder: str, skipped: Container[str], parts: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Yields all that is below a folder, but for the paths in `skipped`."""
    with os.scandir(folder) as listing:
        found = sorted(listing, key=lambda each: each.name)
    for each in found:
        if _CLUTTER.fullmatch(each.name) or each.path in skipped:
            continue
        own = (*parts, each.name)
        if each.is_symlink():
            yield Entry(own, is_link=True)
        elif each.is_file():
            yield Entry(own, each.stat().st_size, partial(_read_file, each.path))
        elif each.is_dir() and len(own) > MAX_DEPTH:
            yield Entry(own, fault=f"is over {MAX_DEPTH} folders deep; flatten it")
        elif each.is_dir() and not os.access(each.path, os.R_OK | os.X_OK):
            yield Entry(own, fault="may not be read; change its permissions")
        else:
            yield Entry(own)
            if each.is_dir():
                yield from in_folder(each.path, skipped, own)


def _read_file(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def in_zip(archive: ZipFile) -> Iterator[Entry]:
    """Yields a zip's entries, with their names as `in_folder` would give them if unpacked."""
    seen = set()
    for info in archive.infolist():
        name = archives.entry_name(info)
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if name.startswith("/") or parts[:1] == ("..",):
            parts = (name,)  # it is in nobody's folder
        kept = tuple(takewhile(lambda part: not _CLUTTER.fullmatch(part), parts))
        if not kept:
            continue
        if kept != parts:
            yield Entry(kept)  # someone who sent only clutter still gets a row
        elif fault := archives.entry_fault(info):
            yield Entry(parts, fault=fault)
        elif name.endswith("/"):
            yield Entry(parts)
        elif stat.S_ISLNK(info.external_attr >> 16):
            yield Entry(parts, is_link=True)
        elif parts in seen:
            yield Entry(parts, fault="is there twice; keep one")
        else:
            seen.add(parts)
            yield Entry(parts, info.file_size, partial(_read_member, archive, info))


def _read_member(archive: ZipFile, info: ZipInfo) -> bytes:
    try:
        with archive.open(info) as member:
            return member.read(info.file_size)  # with no size, it would inflate a false one whole
    except _ZIP_ERRORS as error:
        name = archives.readable_name(archives.entry_name(info))
        raise Unreadable(f"{name} cannot be unpacked ({str(error) or 'it ends early'})") from None


def with_zips_opened(entries: Iterable[Entry]) -> list[Entry]:
    """Returns one submitter's entries, with each zip replaced by a folder of its content.

    Raises Unreadable if a zip is damaged or unsafe, or all together pass the archive limits.
    """
    opened: list[Entry] = []
    waiting = [(entry, 0) for entry in entries]
    zipped_bytes = 0
    members: list[ZipInfo] = []
    for entry, depth in waiting:
        if entry.fault:
            raise Unreadable(f"{entry.path} {entry.fault}")
        if not (entry.read and entry.path.lower().endswith(".zip")):
            opened.append(entry)
            continue
        zipped_bytes += entry.size
        if zipped_bytes > _MOST_ZIPPED_MIB * MIB:
            raise Unreadable(f"{entry.path} is over {_MOST_ZIPPED_MIB} MiB; unpack it yourself")
        if depth == _MOST_NESTED_ZIPS:
            raise Unreadable(f"{entry.path} is inside {depth} other zips; unpack it yourself")
        archive = _opened_zip(entry.path, entry.read())
        members += archive.infolist()
        if excess := archives.excess(members):
            raise Unreadable(f"{entry.path} {excess}")
        waiting += [
            (inner._replace(parts=(*entry.parts, *inner.parts)), depth + 1)
            for inner in in_zip(archive)
        ]
    return opened


def _opened_zip(name: str, data: bytes) -> ZipFile:
    try:
        archive = ZipFile(io.BytesIO(data))
    except _ZIP_ERRORS as error:
        raise Unreadable(f"{name} is not a sound zip ({error})") from None
    # zipfile puts no bound on what one piece in any other method inflates to.
    if any(info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for info in archive.infolist()):
        raise Unreadable(f"{name} is compressed in an unusual way; unpack it yourself")
    return archive
