"""Pairs the inputs of one folder with their answers, and refuses a case file that is left over."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from judge.loaders.case_names import Role, corrected, relaxed, role_of, series
from judge.loaders.near_names import UNRELATED_ENDINGS, meant, without_compression, without_txt
from judge.loaders.reader import Reader

_NO_INPUT = "is an answer with no input; add it, or delete this"
# Where answers have one of these endings, `.out` is what the solution writes.
_RIVALS_OF_OUT = (".ok", ".exp", ".sol", ".cor", ".a")
_NUMBERED_TEXT = r"(?i)(test|case|test_?case|sample|example)[-_ ]?\d+\.txt"


class Pairing:
    """The case files of one folder, by the key that an input shares with its answer.

    `strict` is for a folder that is only for cases. Among a user's other files, a name must also
    fit the cases that are there before it stops the run.
    """

    def __init__(
        self, reader: Reader, folder: Path, same_text: Callable[[str, str], bool], *, strict: bool
    ) -> None:
        self._reader = reader
        self._folder = folder
        self._same_text = same_text
        self._strict = strict
        self.inputs: dict[str, tuple[str, str]] = {}  # the case's name, and the file
        self.answers: dict[str, str] = {}

    def pair(self, roles: Iterable[tuple[str, Role | None]]) -> None:
        """Fills `inputs` and `answers`. Raises InputError if a case file would be passed over."""
        unsure, others = [], []
        for file, role in roles:
            if role is None:
                others.append(file)
            elif role.is_sure:
                self._add(file, role)
            else:
                unsure.append((file, role))
        self._add_unsure(sorted(unsure))
        self._pair_by_relaxed_keys()
        if others:
            self._refuse_misnamed(sorted(others))
        self._refuse_stray_answers()

    def _add(self, file: str, role: Role) -> None:
        if role.is_input:
            if (other := self.inputs.setdefault(role.key, (role.name, file))[1]) != file:
                raise self._reader.error(
                    self._folder / file, f"{other} is the same case; rename one"
                )
            return
        other = self.answers.setdefault(role.key, file)
        if other != file and not self._same_text(file, other):
            first, second = sorted((file, other))
            raise self._reader.error(
                self._folder / first, f"differs from {second}, another answer; delete the wrong one"
            )

    def _add_unsure(self, unsure: list[tuple[str, Role]]) -> None:
        """Adds each file such as `2.sol` or `a.in.1` that has a partner, or is one of a series."""
        if not unsure:
            return
        for file, role in unsure:
            if file.endswith(_RIVALS_OF_OUT) and self.answers.get(role.key, "").endswith(".out"):
                self._add(file, role)  # refuses the two if they differ
        # `1.res` beside `1.ans` is more likely some program's output than a second answer.
        unsure = [
            (file, role)
            for file, role in unsure
            if role.key not in (self.inputs if role.is_input else self.answers)
        ]
        inputs = {*self.inputs, *(role.key for _, role in unsure if role.is_input)}
        answers = {*self.answers, *(role.key for _, role in unsure if not role.is_input)}
        paired = set(map(relaxed, inputs - answers)) & set(map(relaxed, answers - inputs))
        known = {series(key) for key in inputs & answers}
        for file, role in unsure:
            has_partner = role.key in (answers if role.is_input else inputs)
            is_numbered = "#" in series(role.key)
            in_series = is_numbered and (self._strict or series(role.key) in known)
            if has_partner or in_series or relaxed(role.key) in paired:
                self._add(file, role)

    def _pair_by_relaxed_keys(self) -> None:
        """Pairs `02.out` with `2.in`, where that is the only way to pair either."""
        strays = _by_relaxed_key(key for key in self.answers if key not in self.inputs)
        if not strays:
            return
        unanswered = _by_relaxed_key(key for key in self.inputs if key not in self.answers)
        for shared, keys in strays.items():
            if len(keys) == len(unanswered.get(shared, ())) == 1:
                self.answers[unanswered[shared][0]] = self.answers.pop(keys[0])

    def _refuse_misnamed(self, files: list[str]) -> None:
        known = {series(key) for key in (*self.inputs, *self.answers)}
        for file in files:
            if self._reader.table.for_path(without_txt(file)):
                continue
            self._refuse_compressed(file)
            stem, extension = os.path.splitext(without_txt(file))
            for name, role in corrected(file):
                own, partners = (
                    (self.inputs, self.answers) if role.is_input else (self.answers, self.inputs)
                )
                fits = role.key in partners or series(role.key) in known - {role.key}
                only_extension_differs = role.is_sure and role.key == stem
                if role.key not in own and (fits or (self._strict and only_extension_differs)):
                    raise self._reader.error(
                        self._folder / file, f"is not read as a case; did you mean {name!r}?"
                    )
            if file.casefold().endswith(UNRELATED_ENDINGS) or not (extension or self._strict):
                continue
            is_half = (stem in self.inputs) != (stem in self.answers)
            is_numbered = stem.isdigit() or re.fullmatch(_NUMBERED_TEXT, file)
            is_new = self._strict and is_numbered and stem not in self.inputs
            if is_new or (is_half and (self._strict or "#" in series(stem))):
                raise self._reader.error(
                    self._folder / file,
                    f"is not read as a case; name it {stem}.in or {stem}.ans, or start it with _",
                )

    def _refuse_compressed(self, file: str) -> None:
        """Refuses `2.in.gz`, unless it has been unpacked."""
        role = role_of(without_compression(file))
        if (
            role
            and role.is_sure
            and role.key not in (self.inputs if role.is_input else self.answers)
        ):
            raise self._reader.error(self._folder / file, "is a compressed case; unpack it")

    def _refuse_stray_answers(self) -> None:
        strays = sorted(key for key in self.answers if key not in self.inputs)
        if not strays:
            return
        known = {series(key) for key in self.inputs}
        unanswered = [key.casefold() for key in self.inputs if key not in self.answers]
        for key in strays:
            file = self.answers.pop(key)
            # A program's own output is often saved as `mine.out` or `output.txt`, never as `.ans`.
            may_be_output = "out" in file.casefold() and "expected" not in file.casefold()
            fits = series(key) in known or meant(key, unanswered)
            if self._strict or fits or not (may_be_output or file.endswith(".txt")):
                raise self._reader.error(self._folder / file, _NO_INPUT)
            self._reader.note(self._folder / file, "skipped, as no input goes with it")


def _by_relaxed_key(keys: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key in keys:
        found.setdefault(relaxed(key), []).append(key)
    return found
