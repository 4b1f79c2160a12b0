"""Finds hand-written cases, and pairs each input with its answer by their names."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from judge.loaders.folder_listing import Lister
from judge.loaders.reader import Reader, is_helper, natural_key
from judge.model.blob import Blob
from judge.model.problem import Case

_INPUT_WORDS = ("in", "input", "inputs")
_ANSWER_WORDS = ("ans", "out", "answer", "answers", "output", "outputs", "expected")
_IS_INPUT_BY_EXTENSION = {"in": True, "ans": False, "out": False}
_UNREAD_ANSWERS = (".answer", ".output", ".expected", ".exp", ".sol", ".res", ".result", ".ok")


class _Role(NamedTuple):
    is_input: bool
    key: str  # an input and its answer share it
    name: str


class CaseFinder:
    """Gathers the cases of one problem, from one folder or several."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._lister = Lister(reader, is_helper)

    def under(self, folder: Path, group: str = "") -> list[Case]:
        """Finds the cases in a folder and all its subfolders, each of which is a group."""
        files, subfolders = self._lister.list(folder, len(group.split("/")) if group else 0)
        self._note_unread_answers(folder, files)
        roles = _roles(files)
        if split := _split_folders(subfolders):
            by_folder = [
                (f"{subfolder}/{file}", _role_in_split_folder(file, is_input))
                for subfolder, is_input in zip(split, (True, False), strict=True)
                for file in self._lister.list(folder / subfolder, 0).files
            ]
            # Folders named `in` and `out` that each hold whole cases are ordinary groups.
            if len({role.key for _, role in by_folder}) < len(by_folder):
                roles = chain(roles, by_folder)
                subfolders = [name for name in subfolders if name not in split]
        cases = self._pair(folder, group, roles, strict=True)
        for name in subfolders:
            cases += self.under(folder / name, f"{group}/{name}" if group else name)
        return cases

    def beside(self, folder: Path, ignored: Collection[str | None]) -> list[Case]:
        """Finds the cases among a user's other files, where a stray `.out` is no mistake."""
        files = [name for name in self._lister.list(folder, 0).files if name not in ignored]
        # `a.out` beside `a.in` is as often the compiler's output as the answer.
        kept = [
            name for name in files if not (name.endswith(".out") and _is_compiled(folder / name))
        ]
        self._note_unread_answers(folder, kept)
        return self._pair(folder, "", _roles(kept), strict=False)

    def _note_unread_answers(self, folder: Path, files: list[str]) -> None:
        """Notes an answer whose extension is not read, so its case would go unchecked."""
        for name in sorted(name for name in files if name.casefold().endswith(_UNREAD_ANSWERS)):
            if (folder / name).with_suffix(".in").exists():
                self._reader.note(folder / name, "is not read; an answer's name ends in .ans")
                return

    def _pair(
        self, folder: Path, group: str, roles: Iterable[tuple[str, _Role]], *, strict: bool
    ) -> list[Case]:
        inputs, answers = self._by_key(folder, roles)
        self._lister.count_cases(folder, len(inputs))
        for key in sorted(key for key in answers if key not in inputs):
            stray = folder / answers[key]
            if strict:
                raise self._reader.error(
                    stray, "is an answer with no input; add it, or delete this"
                )
            self._reader.note(stray, "skipped, as no input goes with it")
        path = f"{folder}/"
        origin = f"{self._reader.shown(folder)}/".removeprefix("./")
        cases = []
        while inputs:  # taken apart as the cases are made, which then reuse the memory
            key, (name, file) = inputs.popitem()
            answer = self._blob(path + answers.pop(key)) if key in answers else None
            name = f"{group}/{name}" if group else name
            cases.append(Case(name, group, self._blob(path + file), answer, origin + file))
        return cases

    def _by_key(
        self, folder: Path, roles: Iterable[tuple[str, _Role]]
    ) -> tuple[dict[str, tuple[str, str]], dict[str, str]]:
        """Returns the name and file of each input, and the file of each answer, by their shared
        key.
        """
        inputs: dict[str, tuple[str, str]] = {}
        answers: dict[str, str] = {}
        for file, role in roles:
            if role.is_input:
                if (other := inputs.setdefault(role.key, (role.name, file))[1]) != file:
                    raise self._reader.error(folder / file, f"{other} is the same case; rename one")
            elif (other := answers.setdefault(role.key, file)) != file and not _same_text(
                self._blob(f"{folder}/{file}"), self._blob(f"{folder}/{other}")
            ):
                first, second = sorted((file, other))
                raise self._reader.error(
                    folder / first, f"differs from {second}, another answer; delete the wrong one"
                )
        return inputs, answers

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


def _roles(files: list[str]) -> Iterator[tuple[str, _Role]]:
    """Yields each file that is an input or an answer, emptying `files` to save memory."""
    # Polygon writes `01` and `01.a`. A bare number alone is more likely a compiled program.
    numbered = {file[:-2] for file in files if file.endswith(".a") and file[:-2].isdigit()}
    while files:
        file = files.pop()
        if (number := file.removesuffix(".a")) in numbered:
            yield file, _Role(number == file, number, number)
        elif role := _role(file):
            yield file, role


def _role(file: str) -> _Role | None:
    stem, _, extension = file.rpartition(".")
    extension = extension.casefold()
    if stem and extension in _IS_INPUT_BY_EXTENSION:
        return _Role(_IS_INPUT_BY_EXTENSION[extension], stem, stem)
    if extension != "txt":
        return None
    if role := _role(stem):  # Notepad adds .txt to `1.in`
        return role
    for pattern in (r"(?P<word>[a-zA-Z]+)(?P<rest>|[-_. ]?\d.*)", r"(?P<rest>.+)[-_](?P<word>\w+)"):
        parts = re.fullmatch(pattern, stem)
        if parts and (word := parts["word"].casefold()) in _INPUT_WORDS + _ANSWER_WORDS:
            return _Role(word in _INPUT_WORDS, "/" + parts["rest"].lstrip("-_. "), stem)
    return None


def _split_folders(names: list[str]) -> tuple[str, str] | None:
    """Finds a pair of folders such as `in/` and `out/`, as AtCoder and HackerRank use."""
    inputs = [name for name in names if name.casefold() in _INPUT_WORDS]
    answers = [name for name in names if name.casefold() in _ANSWER_WORDS]
    return (inputs[0], answers[0]) if len(inputs) == len(answers) == 1 else None


def _role_in_split_folder(file: str, is_input: bool) -> _Role:
    stem = file.removesuffix(".txt")
    return _role(file) or _Role(is_input, stem, stem)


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
