"""Tells which cases are whose, in a folder that holds the solutions of several problems.

A problem there is known by its owner: the name of a source file without its extension, in lower
case. So `A.py` and `a.cpp` are two solutions of one problem.
"""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.loaders.build_problem import FOUND_GROUP
from judge.loaders.case_files import CaseFinder
from judge.loaders.case_names import role_of
from judge.loaders.editor_cases import COMPETITEST_SUFFIX, competitest_cases, cph_cases, cph_sources
from judge.loaders.problem_toml import Settings
from judge.loaders.reader import Reader, is_helper
from judge.model.problem import Case

_CASE_FOLDERS = ("test", "tests", "sample", "samples")
_OWN_SUFFIX = ".cases"
_WORD = r"(?:in|inp|input|sample|test|case|example|txt|dat)"
# What follows the owner in an input's name: `1.in`, `_input0.txt`, `.in.2`, `-sample-1.in`.
_AFTER_OWNER = rf"(?:[-_. ]*{_WORD})*(?:[-_. ]*\d+[a-z]?)?(?:[-_. ]*{_WORD})*"
# Such a file names an attempt or a tool, so that `2.in` is not `2.py`'s own case.
_NEVER_OWNS = rf"\d\d?|{_WORD}|gen\w*|brute\w*|naive|slow|fast|wrong|check\w*|valid\w*"
_LETTER = r"[a-z]\d?"


def own_folder(solution: Path) -> Path:
    """Returns the folder for one file's cases and settings: `A.cases` for `A.py`."""
    return solution.with_suffix(_OWN_SUFFIX)


class Owners(NamedTuple):
    """The source files of one folder that have cases of their own."""

    homes: dict[str, Path]  # each owner's own folder, which may not exist yet
    by_name: tuple[str, ...] = ()  # those whose cases are told apart by name, shortest first

    def of_solution(self, path: Path) -> str | None:
        """Finds a file's owner: itself, or `a` for `A_brute.py` and `A2.py`."""
        stem = path.stem.casefold()
        for owner in sorted(self.homes, key=len, reverse=True):
            follows = r"[-_. ].*" if owner[-1].isdigit() else r"[-_. \d].*"
            if re.fullmatch(rf"{re.escape(owner)}(?:{follows})?", stem):
                return owner
        return None

    def cases_for(self, owner: str | None, cases: list[Case]) -> list[Case]:
        """Leaves out the cases that are named after another problem."""
        if not self.by_name:
            return cases
        names = self.by_name
        if all(re.fullmatch(_LETTER, name) for name in names):
            names += tuple("abcdefgh")  # problems that have cases, but no solution yet
        return [case for case in cases if _owner_of_case(case, names) in (owner, None)]


class OwnCases(NamedTuple):
    """The cases of one problem, and what else belongs to it alone."""

    cases: list[Case]
    home: Path | None = None  # its own folder, where new cases are saved
    group_folders: Mapping[str, Path] = {}
    limits: Settings = Settings()


def with_own_cases(reader: Reader, files: Sequence[Path], around: list[Case]) -> OwnCases:
    """Returns the cases of the problem that these files solve.

    They are the cases in `around` that belong to no other problem, plus those that an editor
    keeps and those in the problem's own folder.
    """
    by_folder = {folder: find_owners(reader, folder) for folder in {path.parent for path in files}}
    path = next((path for path in files if by_folder[path.parent].of_solution(path)), files[0])
    owners = by_folder[path.parent]
    owner = owners.of_solution(path)
    cases = owners.cases_for(owner, around)
    if owner is None:
        return OwnCases(cases)
    editor = cph_cases(reader, path, owner)
    cases = cases + competitest_cases(reader, path.parent, owner)
    has_files = any(case.group != FOUND_GROUP for case in cases)
    own = OwnCases(cases + editor.cases, limits=Settings() if has_files else editor.limits)
    home = owners.homes[owner]
    if not home.is_dir():
        return own._replace(home=home if len(owners.homes) > 1 else None)
    finder = CaseFinder(reader)
    inside = finder.under(home)
    # Both places may have a `sample/1`.
    taken = {case.name for case in inside}
    outside = [
        case._replace(name=case.origin) if case.name in taken else case for case in own.cases
    ]
    return OwnCases(inside + outside, home, finder.folders, own.limits)


def find_owners(reader: Reader, folder: Path) -> Owners:
    """Finds a folder's owners. Names of cases count only if they tell two problems apart."""
    names = _visible(folder)
    sources = {
        Path(name).stem.casefold(): own_folder(folder / name)
        for name in sorted(names)
        if not name.endswith((".in", ".ans", ".out", ".txt")) and reader.table.for_path(name)
    }
    folders = {
        name.removesuffix(_OWN_SUFFIX).casefold(): folder / name
        for name in names
        if name.endswith(_OWN_SUFFIX) and (folder / name).is_dir()
    }
    stems = sorted((stem for stem in sources if not re.fullmatch(_NEVER_OWNS, stem)), key=len)
    named = _named_in(folder, names, stems) if len({*stems, *folders}) > 1 else set()
    if len({*named, *folders}) < 2:
        named = set()
    tables = [name for name in names if name.endswith(COMPETITEST_SUFFIX)]
    in_editor = {Path(name).stem.casefold() for name in (*cph_sources(folder), *tables)}
    homes = {stem: home for stem, home in sources.items() if stem in named or stem in in_editor}
    return Owners(homes | folders, tuple(sorted(named, key=len)))


def split_by_problem(reader: Reader, files: Sequence[Path]) -> list[tuple[bool, list[Path]]]:
    """Groups the files of one folder by problem, and tells whether each has cases of its own."""
    if len(files) == 1 or len({path.parent for path in files}) > 1:
        return [(False, list(files))]
    owners = find_owners(reader, files[0].parent)
    owner_of = {path: owners.of_solution(path) for path in files}
    named = set(filter(None, owner_of.values()))
    groups: dict[str | None, list[Path]] = {}
    for path, owner in owner_of.items():
        is_letter = re.fullmatch(_LETTER, path.stem, re.IGNORECASE)
        if not owner and named and is_letter and (len(owners.homes) > 1 or path.stem.isupper()):
            owner = path.stem.casefold()  # a problem of the contest that has no cases yet
        elif not owner and len(named) == 1:
            (owner,) = named
        groups.setdefault(owner, []).append(path)
    return [(owner in named, paths) for owner, paths in groups.items()]


def _visible(folder: Path) -> list[str]:
    return [name for name in os.listdir(folder) if not is_helper(name)] if folder.is_dir() else []


def _named_in(folder: Path, names: list[str], stems: Sequence[str]) -> set[str]:
    """Returns the stems that an input is named after, or a subfolder of `tests/` and the like."""
    inner = [
        (folder / name, entry)
        for name in names
        if name.casefold() in _CASE_FOLDERS
        for entry in _visible(folder / name)
    ]
    found = {
        entry.casefold()
        for parent, entry in inner
        if entry.casefold() in stems and (parent / entry).is_dir()
    }
    starts = tuple(stems)
    for name in (*names, *(entry for _, entry in inner)):
        if name.casefold().startswith(starts) and (role := role_of(name)) and role.is_input:
            found.update(filter(None, [_owner_of_input(name, stems)]))
    return found


def _owner_of_case(case: Case, owners: Sequence[str]) -> str | None:
    for subfolder in case.group.casefold().split("/")[1:2]:
        if subfolder in owners:
            return subfolder
    return _owner_of_input(os.path.basename(case.origin), owners)


def _owner_of_input(file: str, owners: Iterable[str]) -> str | None:
    name = file.casefold()
    for owner in filter(name.startswith, owners):
        rest = name[len(owner) :]
        splits_a_number = owner[-1].isdigit() and rest[:1].isdigit()
        if not splits_a_number and re.fullmatch(_AFTER_OWNER, rest):
            return owner
    return None
