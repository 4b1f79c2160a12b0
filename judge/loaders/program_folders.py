"""Lists the programs in solutions/<problem>/ or generators/<problem>/."""

import os
import re
from pathlib import Path

from judge.languages.table import how_to_add
from judge.loaders.near_names import HEADERS, OTHER_SOURCES, UNRELATED_ENDINGS, meant, without_txt
from judge.loaders.problem_toml import SETTINGS_FILE
from judge.loaders.reader import Reader, children

_BUILD_FOLDERS = ("node_modules", "target", "build", "out", "venv")
# A binary, an IDE's project file, or a list of dependencies for `make`.
_BUILD_PRODUCT = rb"\x7fELF|\xcf\xfa\xed\xfe|<\?xml|[\w./-]+: +[\w./-]+\.(c|cc|cpp|rs)\b"
_SOURCE_LINE = rb"(?m)^(#include *<|import (sys|java\.)|def \w+\(.*:|print\(|public class )"


def source_files(reader: Reader, folder: Path, *, all_wanted: bool = True) -> list[Path]:
    """Lists the programs in a folder, and refuses a file that was meant to be one.

    `all_wanted` is False when the user named the solutions, so that one which merely cannot be
    run is no obstacle.
    """
    reader.refuse_dangling(folder)
    found = []
    for path in children(folder):
        reader.refuse_dangling(path)
        if path.is_dir():
            if all_wanted and path.name not in _BUILD_FOLDERS:
                _check_subfolder(reader, path)
        elif reader.table.for_path(path):
            found.append(path)
        elif re.match(_BUILD_PRODUCT, reader.head(path)):
            continue
        elif name := intended_source_name(reader, path.name):
            raise reader.error(path, f"is not run under this name; did you mean {name!r}?")
        elif without_txt(path.name).casefold() == SETTINGS_FILE or path.suffix == ".ans":
            raise reader.error(path, f"is not read here; move it to cases/{folder.name}/")
        elif all_wanted and path.suffix.casefold() in OTHER_SOURCES and path.suffix != ".sh":
            raise reader.error(
                path, f"is in no known language; {how_to_add()}, or start its name with _"
            )
        elif all_wanted and _is_source_without_extension(reader, path):
            raise reader.error(
                path, "is not run; give it its language's extension, or start its name with _"
            )
        elif all_wanted and path.suffix.casefold() not in HEADERS:
            reader.note(path, "skipped, as it is not a program")
    return found


def intended_source_name(reader: Reader, name: str) -> str | None:
    """Returns the source file's name that this one is a slip of: `a.py` for `a.py.txt`."""
    if reader.table.for_path(shorter := without_txt(name)):
        return shorter
    if name.casefold().endswith((*UNRELATED_ENDINGS, *OTHER_SOURCES)):
        return None
    stem, extension = os.path.splitext(name)
    known = [each for row in reader.table.rows for each in row.extensions if len(each) > 2]
    if len(extension) > 1:
        nearest = meant(extension, known)
        return stem + nearest if nearest else None
    for each in (".py", ".cpp", ".java"):
        # `fast_cpp` is a usual name for a compiled program.
        if name.endswith(each[1:]) and not name.endswith(("copy", "_cpp", "-cpp")):
            return name.removesuffix(each[1:]) + each
    return None


def _is_source_without_extension(reader: Reader, path: Path) -> bool:
    """Tests whether a file named as `fast` or `fast.txt` holds code, and is not a note about it."""
    if path.suffix.casefold() not in ("", ".txt") or re.search("(?i)note|readme|todo", path.stem):
        return False
    head = reader.head(path)
    return b"\0" not in head and re.search(_SOURCE_LINE, head) is not None


def _check_subfolder(reader: Reader, folder: Path) -> None:
    if any(reader.table.for_path(path) for path in children(folder)):
        advice = "is not run, as each program is one file; move them up, or start its name with _"
        reader.misnamed.append((folder, advice))
    else:
        reader.note(folder, "skipped, as it holds no program")
