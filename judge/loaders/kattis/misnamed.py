"""Refuses the parts of a package that would be passed over because of a slip in their names."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from judge.loaders.near_names import UNRELATED_ENDINGS, meant, without_txt
from judge.loaders.reader import Reader


def refuse_near_names(
    reader: Reader, folder: Path, names: Iterable[str], known: Collection[str]
) -> None:
    """Raises InputError for a name that is a slip of a known one which the folder lacks."""
    for name in names:
        if name in known or name.endswith(UNRELATED_ENDINGS):
            continue
        intended = meant(name.removesuffix(".txt"), known)
        if intended and not os.path.lexists(folder / intended):
            raise reader.error(folder / name, f"is not read; did you mean {intended!r}?")


def refuse_misnamed_inputs(reader: Reader, folder: Path, files: Collection[str]) -> None:
    """Raises InputError for an input such as `2.IN` or `2.in.txt`, unless `2.in` is there."""
    for file in files:
        if file.endswith((".in", ".ans", *UNRELATED_ENDINGS)):
            continue
        stem, extension = os.path.splitext(without_txt(file))
        if len(extension) > 1 and meant(extension, (".in", ".input")) and f"{stem}.in" not in files:
            raise reader.error(folder / file, f"is not read as a case; did you mean '{stem}.in'?")
