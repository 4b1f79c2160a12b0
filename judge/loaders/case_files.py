"""Finds hand-written cases, and pairs each input with its answer by their names."""

import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path

from judge.loaders.case_names import ANSWER_WORDS, INPUT_WORDS, Role, role_of
from judge.loaders.case_pairing import Pairing
from judge.loaders.folder_listing import Lister
from judge.loaders.reader import Reader, is_helper, natural_key
from judge.model.blob import Blob
from judge.model.problem import Case


class CaseFinder:
    """Gathers the cases of one problem, from one folder or several."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lister = Lister(reader, is_helper)
        self.folders: dict[str, Path] = {}  # of each group that `under` has searched

    def under(self, folder: Path, group: str = "") -> list[Case]:
        """Finds the cases in a folder and all its subfolders, each of which is a group."""
        files, subfolders = self._lister.list(folder, len(group.split("/")) if group else 0)
        self.folders[group] = folder
        split, by_folder = self._split(folder, subfolders)
        cases = self._pair(folder, group, chain(_roles(folder, files), by_folder), strict=True)
        for name in subfolders:
            if name not in split:
                cases += self.under(folder / name, f"{group}/{name}" if group else name)
        return cases

    def beside(self, folder: Path, ignored: Collection[str | None]) -> list[Case]:
        """Finds the cases among a user's other files, where a stray `.out` is no mistake."""
        files, subfolders = self._lister.list(folder, 0, strict=False)
        # `a.out` beside `a.in` is as often the compiler's output as the answer.
        kept = [
            name
            for name in files
            if name not in ignored
            and not (name.endswith(("out", "output")) and _is_compiled(folder / name))
        ]
        _, by_folder = self._split(folder, subfolders)
        return self._pair(folder, "", chain(_roles(folder, kept), by_folder), strict=False)

    def _split(
        self, folder: Path, subfolders: list[str]
    ) -> tuple[tuple[str, ...], list[tuple[str, Role]]]:
        """Finds folders such as `in/` and `out/`, as AtCoder uses. Returns them and their files."""
        inputs = [name for name in subfolders if name.casefold() in (*INPUT_WORDS, "ins")]
        answers = [name for name in subfolders if name.casefold() in (*ANSWER_WORDS, "outs")]
        # Beside `expected/`, an `out/` holds what some solution printed.
        printed = [name for name in answers if name.casefold().startswith("out")]
        printed = printed if len(printed) < len(answers) else []
        answers = [name for name in answers if name not in printed]
        if not len(inputs) == len(answers) == 1:
            return (), []
        by_folder = [
            (f"{subfolder}/{file}", _role_in_split_folder(file, is_input))
            for subfolder, is_input in ((inputs[0], True), (answers[0], False))
            for file in self._lister.list(folder / subfolder, 0).files
        ]
        # Folders named `in` and `out` that each hold whole cases are ordinary groups.
        if len({role.key for _, role in by_folder}) < len(by_folder):
            return (inputs[0], answers[0], *printed), by_folder
        return (), []

    def _pair(
        self, folder: Path, group: str, roles: Iterable[tuple[str, Role | None]], *, strict: bool
    ) -> list[Case]:
        def same_text(first: str, second: str) -> bool:
            return _same_text(self._blob(f"{folder}/{first}"), self._blob(f"{folder}/{second}"))

        pairing = Pairing(self._reader, folder, same_text, strict=strict)
        pairing.pair(roles)
        inputs, answers = pairing.inputs, pairing.answers
        self._lister.count_cases(folder, len(inputs))
        path = f"{folder}/"
        origin = f"{self._reader.shown(folder)}/".removeprefix("./")
        cases = []
        while inputs:  # taken apart as the cases are made, which then reuse the memory
            key, (name, file) = inputs.popitem()
            answer = self._blob(path + answers.pop(key)) if key in answers else None
            name = f"{group}/{name}" if group else name
            cases.append(Case(name, group, self._blob(path + file), answer, origin + file))
        return cases

    def _blob(self, path: str) -> Blob:
        size = self._lister.size(path)
        if size % 2 == 0 and _first_bytes(path, 2) in (BOM_UTF16_LE, BOM_UTF16_BE):
            raise self._reader.error(path, "is saved as UTF-16; save it as UTF-8")
        return Blob(size, None, path, hand_written=True)


def in_order(cases: list[Case]) -> tuple[Case, ...]:
    """Sorts cases: samples first, then group by group, with numbers in numeric order."""
    group_keys = {
        group: [(not _is_sample(part), natural_key(part)) for part in group.split("/")]
        for group in {case.group for case in cases}
    }
    rank = {group: i for i, group in enumerate(sorted(group_keys, key=group_keys.__getitem__))}

    def key(case: Case) -> str:
        name = case.name.rpartition("/")[2]
        return f"{rank[case.group]:6}{not _is_sample(name):d}{natural_key(name)}"

    return tuple(sorted(cases, key=key))


def _is_sample(name: str) -> bool:
    return name[:6].casefold() == "sample"


def _roles(folder: Path, files: list[str]) -> Iterator[tuple[str, Role | None]]:
    """Yields each file with its role, emptying `files` to save memory."""
    # Polygon writes `01` and `01.a`. Elsewhere a bare number is more likely a compiled program.
    is_polygon = any(file.endswith(".a") and file[:-2].isdigit() for file in files)
    while files:
        file = files.pop()
        if is_polygon and file.isdigit() and not _is_compiled(folder / file):
            yield file, Role(True, file, file, is_sure=False)
        else:
            yield file, role_of(file)


def _role_in_split_folder(file: str, is_input: bool) -> Role:
    stem = file.removesuffix(".txt")
    role = role_of(file)
    if role and (role.is_sure or role.is_input == is_input):
        return role._replace(is_sure=True)
    return Role(is_input, stem, stem)


def _is_compiled(path: Path) -> bool:
    if not ((path.name == "a.out" or os.access(path, os.X_OK)) and path.is_file()):
        return False
    return _first_bytes(path, 4) in (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # Linux, macOS


def _first_bytes(path: Path | str, count: int) -> bytes:
    descriptor = os.open(path, os.O_RDONLY)  # half the cost of `open`, which counts for each case
    try:
        return os.read(descriptor, count)
    finally:
        os.close(descriptor)


def _same_text(first: Blob, second: Blob) -> bool:
    if max(first.size, second.size) > 1 << 20:
        from filecmp import cmp

        return cmp(first.path, second.path, shallow=False)
    one, other = (
        blob.read().decode("utf-8-sig", "surrogateescape").rstrip().splitlines()
        for blob in (first, second)
    )
    return one == other
