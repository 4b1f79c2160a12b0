"""Unpacks a zip into the cache, refusing any that would leave its folder or fill the disk."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from judge import cache
from judge.loaders.folder_listing import MAX_DEPTH, MAX_ENTRIES
from judge.loaders.reader import Reader, children

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

ARCHIVE_SUFFIXES = (".zip", ".kpp")
MAX_UNPACKED_BYTES = 2 << 30
_MAX_LINK_BYTES = 4096
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800  # among an entry's flags
_COMMON_HANGUL = rb"[\xb0-\xc8][\xa1-\xfe]"  # in code page 949; in 437 these bytes draw boxes


def unpacked(reader: Reader, path: Path) -> Path:
    """Unpacks a zip, and returns its folder, or the single folder that wraps all of its content."""
    import hashlib

    with opened(reader, path) as archive:
        members = _checked_members(reader, path, archive)
        with path.open("rb") as file:
            key = hashlib.file_digest(file, "sha256").hexdigest()
        top = cache.entry("archives", key, lambda to: _extract(reader, path, archive, members, to))
    reader.archives[str(top)] = reader.shown(path)
    while len(inside := children(top)) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
        top = inside[0]
    return top


@contextmanager
def opened(reader: Reader, path: Path) -> Iterator["ZipFile"]:
    """Opens a zip. Raises InputError if it is too large, or turns out to be damaged."""
    import zipfile

    if not path.is_file():
        raise reader.error(path, "is neither a folder nor a zip; name one of those")
    try:
        with zipfile.ZipFile(path) as archive:
            if error := excess(archive.infolist()):
                raise reader.error(path, error)
            yield archive
    except damage_errors() as error:
        cause = str(error) or "it ends early"
        raise reader.error(
            path, f"is not a sound zip ({cause}); download or make it again"
        ) from None
    except NotImplementedError as error:
        raise reader.error(path, f"cannot be unpacked ({error}); unpack it yourself") from None


def damage_errors() -> tuple[type[Exception], ...]:
    """Returns the exceptions that reading a damaged zip raises."""
    import lzma
    import zipfile
    import zlib

    return zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeError


def excess(entries: Sequence["ZipInfo"]) -> str:
    """Returns the limit that these entries pass together, and the fix; "" if they pass none."""
    # zipfile never yields more than an entry's stated size, so the statement can be trusted.
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        return f"would unpack to over {MAX_UNPACKED_BYTES >> 30} GiB; unpack it yourself"
    if len(entries) > MAX_ENTRIES:
        return f"has over {MAX_ENTRIES:,} entries; make a smaller one"
    return ""


def entry_fault(entry: "ZipInfo") -> str:
    """Returns why an entry is refused, and the fix; "" if it is safe."""
    name, parts = _slashed(entry), _parts(entry)
    if name.startswith("/") or ".." in parts or name[1:3] == ":/":
        return "leads outside the archive; remove it"
    if entry.flag_bits & _ENCRYPTED:
        return "is encrypted; unpack the archive yourself"
    if len(parts) > MAX_DEPTH:
        return f"is over {MAX_DEPTH} folders deep; flatten it"
    return ""


def entry_name(entry: "ZipInfo") -> str:
    """Returns an entry's name as a listing of the unpacked files would, for `readable_name`."""
    if not entry.flag_bits & _NAMED_IN_UTF8:
        with suppress(UnicodeError):  # zipfile took its bytes for code page 437
            return _slashed(entry).encode("cp437").decode("utf-8", "surrogateescape")
    return _slashed(entry)


def readable_name(name: str) -> str:
    """Decodes a name that Windows wrote in its own code page, and joins what macOS decomposed."""
    if name.isascii():
        return name
    data = name.encode("utf-8", "surrogateescape")
    try:
        name = data.decode()
    except UnicodeError:
        name = data.decode("cp437")
        if re.search(_COMMON_HANGUL, data):
            with suppress(UnicodeError):
                name = data.decode("cp949")
    return unicodedata.normalize("NFC", name)


def _slashed(entry: "ZipInfo") -> str:
    return entry.filename.replace("\\", "/")  # as some Windows tools write them


def _parts(entry: "ZipInfo") -> list[str]:
    return [part for part in _slashed(entry).split("/") if part not in ("", ".")]


def _checked_members(reader: Reader, path: Path, archive: "ZipFile") -> dict[str, "ZipInfo"]:
    """Returns the archive's files and links by relative path. Refuses unsafe entries."""
    members: dict[str, ZipInfo] = {}
    for entry in archive.infolist():
        error, name = entry_fault(entry), "/".join(_parts(entry))
        is_file = name and not _slashed(entry).endswith("/")
        if not error and is_file and members.setdefault(name, entry) is not entry:
            error = "is there twice; keep one"
        if error:
            raise reader.error(path, f"the entry {entry.filename!r} {error}")
    return members


def _extract(
    reader: Reader, path: Path, archive: "ZipFile", members: dict[str, "ZipInfo"], to: Path
) -> None:
    import shutil

    links = {
        name: entry for name, entry in members.items() if stat.S_ISLNK(entry.external_attr >> 16)
    }
    name = ""
    try:
        # Every folder is made before any link, so that nothing is ever written through one.
        for name in members:
            (to / name).parent.mkdir(parents=True, exist_ok=True)
        for name, entry in members.items():
            with archive.open(entry) as source:
                if name in links:
                    os.symlink(source.read(_MAX_LINK_BYTES), os.fsencode(to / name))
                    continue
                with (to / name).open("xb") as target:
                    shutil.copyfileobj(source, target)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise reader.error(path, f"the entry {name!r} cannot be unpacked: {cause}") from None
    for name in links:
        if not Path(os.path.realpath(to / name)).is_relative_to(to.resolve()):
            raise reader.error(path, f"the link {name!r} leads outside the archive; remove it")
