"""Unpacks a zip into the cache, refusing any that would leave its folder or fill the disk."""

import stat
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


def unpacked(reader: Reader, path: Path) -> Path:
    """Unpacks a zip, and returns its folder, or the single folder that wraps all of its content."""
    import hashlib
    import lzma
    import zipfile
    import zlib

    if not path.is_file():
        raise reader.error(path, "is neither a folder nor a zip; name one of those")
    try:
        with zipfile.ZipFile(path) as archive:
            members = _checked_members(reader, path, archive)
            with path.open("rb") as file:
                key = hashlib.file_digest(file, "sha256").hexdigest()
            top = cache.entry(
                "archives", key, lambda to: _extract(reader, path, archive, members, to)
            )
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeError) as error:
        cause = str(error) or "it ends early"
        raise reader.error(
            path, f"is not a sound zip ({cause}); download or make it again"
        ) from None
    except NotImplementedError as error:
        raise reader.error(path, f"cannot be unpacked ({error}); unpack it yourself") from None
    reader.archives[str(top)] = reader.shown(path)
    while len(inside := children(top)) == 1 and inside[0].is_dir() and not inside[0].is_symlink():
        top = inside[0]
    return top


def _checked_members(reader: Reader, path: Path, archive: "ZipFile") -> dict[str, "ZipInfo"]:
    """Returns the archive's files and links by relative path. Refuses unsafe entries."""
    entries = archive.infolist()
    # zipfile never yields more than an entry's stated size, so the statement can be trusted.
    if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        raise reader.error(
            path, f"would unpack to over {MAX_UNPACKED_BYTES >> 30} GiB; unpack it yourself"
        )
    if len(entries) > MAX_ENTRIES:
        raise reader.error(path, f"has over {MAX_ENTRIES:,} entries; make a smaller one")
    members: dict[str, ZipInfo] = {}
    for entry in entries:
        name = entry.filename.replace("\\", "/")  # as some Windows tools write them
        parts = [part for part in name.split("/") if part not in ("", ".")]
        error = ""
        if name.startswith("/") or ".." in parts or name[1:3] == ":/":
            error = "leads outside the archive; remove it"
        elif entry.flag_bits & 1:
            error = "is encrypted; unpack the archive yourself"
        elif len(parts) > MAX_DEPTH:
            error = f"is over {MAX_DEPTH} folders deep; flatten it"
        elif not parts or name.endswith("/"):
            continue
        elif members.setdefault("/".join(parts), entry) is not entry:
            error = "is there twice; keep one"
        if error:
            raise reader.error(path, f"the entry {entry.filename!r} {error}")
    return members


def _extract(
    reader: Reader, path: Path, archive: "ZipFile", members: dict[str, "ZipInfo"], to: Path
) -> None:
    import os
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
