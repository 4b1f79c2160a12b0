"""Lists the programs in solutions/<problem>/ or generators/<problem>/."""

import os
import re
from pathlib import Path

from judge.languages.references import referred_to
from judge.languages.table import how_to_add
from judge.loaders.near_names import HEADERS, OTHER_SOURCES, UNRELATED_ENDINGS, meant, without_txt
from judge.loaders.problem_toml import SETTINGS_FILE
from judge.loaders.reader import Reader, children
from judge.model.notes import some_of

_SCRIPTS = ("build", "run")
_STARTS_ANYWHERE = ("python", "javascript", "typescript", "")  # families without a `main`
_BUILD_FOLDERS = ("node_modules", "target", "build", "out", "venv")
# A binary, an IDE's project file, or a list of dependencies for `make`.
_BUILD_PRODUCT = rb"\x7fELF|\xcf\xfa\xed\xfe|<\?xml|[\w./-]+: +[\w./-]+\.(c|cc|cpp|rs)\b"
_SOURCE_LINE = rb"(?m)^(#include *<|import (sys|java\.)|def \w+\(.*:|print\(|public class )"


def source_files(
    reader: Reader, folder: Path, *, all_wanted: bool = True, with_folders: bool = False
) -> list[Path]:
    """Lists the programs in a folder, and refuses a file that was meant to be one.

    `all_wanted` is False when the user named the solutions, so that one which merely cannot be
    run is no obstacle. `with_folders` lists each subfolder of sources too.
    """
    reader.refuse_dangling(folder)
    found = []
    for path in children(folder):
        reader.refuse_dangling(path)
        if path.is_dir():
            if path.name in _BUILD_FOLDERS:
                continue
            if not holds_a_program(reader, path):
                if all_wanted:
                    reader.note(path, "skipped, as it holds no program")
            elif with_folders and (all_wanted or len(_starting_files(reader, path)) == 1):
                found.append(path)
            elif all_wanted:
                advice = "is not run, as each program here is one file; move them up"
                reader.misnamed.append((path, f"{advice}, or start its name with _"))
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


def holds_a_program(reader: Reader, folder: Path) -> bool:
    """Tests whether a folder has a source file or a `build` or `run` script directly in it."""
    paths = [*children(folder), folder / "__main__.py"]
    return any(
        (reader.table.for_path(path) or path.name in _SCRIPTS) and path.is_file() for path in paths
    )


def require_one_program(reader: Reader, folder: Path) -> None:
    """Raises InputError for a folder of separate programs, of which only one would be run."""
    if len(starts := _starting_files(reader, folder)) > 1:
        raise reader.error(
            folder,
            f"a folder is one solution, but each of {some_of(path.name for path in starts)} could "
            "start it; name its main file main.*, judge them as files, or start its name with _",
        )


def _starting_files(reader: Reader, folder: Path) -> list[Path]:
    """Lists the files of a folder at which its program could start."""
    from judge.languages.signatures import has_main

    paths = [path for path in (*children(folder), folder / "__main__.py") if path.is_file()]
    families = {path: row.family for path in paths if (row := reader.table.for_path(path))}
    mains = [path for path in families if path.stem.casefold() in ("main", "__main__")]
    if named := [path for path in paths if path.name in _SCRIPTS][:1] or mains:
        return named
    imported = {
        other
        for path, family in families.items()
        for other in referred_to(family, str(path), reader.head(path), str(folder))
        if other != str(path)
    }
    return [
        path
        for path, family in families.items()
        if str(path) not in imported
        and (family in _STARTS_ANYWHERE or has_main(family, reader.head(path)))
    ]
