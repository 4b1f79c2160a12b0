"""Refuses the parts of a package that would be passed over because of a slip in their names."""

import os
from collections.abc import Collection, Iterable
from pathlib import Path

from judge.loaders.case_names import role_of
from judge.loaders.near_names import UNRELATED_ENDINGS, meant, without_compression, without_txt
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
    """Raises InputError for an input such as `2.IN` or `2.in.txt`, unless `2.in` is there.

    The same goes for a whole case under another naming scheme, as `input2.txt` with `output2.txt`.
    """
    inputs, answer_keys = {}, set()
    for file in files:
        if file.endswith((".in", ".ans", *UNRELATED_ENDINGS)):
            continue
        unpacked = without_compression(file)
        if unpacked != file and unpacked.endswith(".in") and unpacked not in files:
            raise reader.error(folder / file, "is a compressed case; unpack it")
        stem, extension = os.path.splitext(without_txt(file))
        if len(extension) > 1 and meant(extension, (".in", ".input")) and f"{stem}.in" not in files:
            raise reader.error(folder / file, f"is not read as a case; did you mean '{stem}.in'?")
        if (role := role_of(file)) and role.is_sure:
            if role.is_input:
                inputs[role.key] = file
            else:
                answer_keys.add(role.key)
    for key in sorted(answer_keys.intersection(inputs)):
        if f"{key.lstrip('/')}.in" not in files:
            raise reader.error(
                folder / inputs[key], "is not read as a case; name it X.in, and its answer X.ans"
            )
