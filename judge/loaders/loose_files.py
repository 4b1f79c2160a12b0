"""Solution files anywhere on disk, with their cases beside them and no configuration."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.loaders.build_problem import (
    FOUND_GROUP,
    Layout,
    build_problem,
    cases_in,
    tools_named_by_flags,
    with_named,
)
from judge.loaders.case_files import CaseFinder
from judge.loaders.case_names import ANSWER_WORDS, INPUT_WORDS, role_of
from judge.loaders.editor_cases import leetgo_cases
from judge.loaders.folder_sources import generators_in
from judge.loaders.near_names import meant
from judge.loaders.overrides import Overrides
from judge.loaders.own_cases import OwnCases, with_own_cases
from judge.loaders.problem_toml import SETTINGS_FILE, Settings, read_settings
from judge.loaders.reader import Reader, children
from judge.loaders.role_files import (
    CHECKER,
    CONSTRAINTS,
    INTERACTOR,
    VALIDATOR,
    RoleFiles,
    find_role_files,
    merged,
    single,
)
from judge.model.errors import InputError
from judge.model.problem import Case, Problem

_CASE_FOLDERS = ("test", "tests", "sample", "samples", FOUND_GROUP)
# These names have other uses too, so such a folder is searched only if it holds a whole case.
_LIKELY_CASE_FOLDERS = (
    *("cases", "testcase", "testcases", "testdata", "testfiles", "data", "secret", "hidden"),
    *("example", "examples", "sampledata", "sampletests"),
)
_CASE_ENDINGS = (".in", ".ans", ".out", ".txt")


class _Found(NamedTuple):
    home: Path  # new cases are saved under it
    cases: list[Case]
    group_folders: dict[str, Path]


def load_files(
    reader: Reader,
    files: Sequence[Path],
    overrides: Overrides,
    *,
    needs_cases: bool = True,
    home: Path | None = None,
) -> Problem:
    """Makes a Problem from solution files and the cases beside them.

    With `home`, that folder takes the place of theirs and of the current one.
    """
    in_use = {*files, *tools_named_by_flags(reader, overrides)}
    folders = list(dict.fromkeys(path.parent for path in files))
    shared = [home] if home else _shared_folders(reader, folders, overrides)
    folders = [home] if home else folders
    roles = merged(
        *(find_role_files(reader, each, strict=False, ignored=in_use) for each in shared)
    )
    if overrides.cases_dir:
        found = _Found(folders[0], *cases_in(reader, overrides.cases_dir))
        top = found.group_folders[""]
    else:
        found = _find_cases(reader, folders, single(reader, roles, SETTINGS_FILE), overrides)
        top = found.home
    own = OwnCases(found.cases)
    if files and not overrides.cases_dir:
        own = with_own_cases(reader, files, found.cases)
    found = _Found(own.home or found.home, own.cases, {**found.group_folders, **own.group_folders})
    own_roles = find_role_files(reader, own.home, strict=True, ignored=in_use) if own.home else {}
    if top not in shared:
        strict = bool(overrides.cases_dir)
        roles = merged(roles, find_role_files(reader, top, strict=strict, ignored=in_use))
    own_folders = [folder for folder in folders if folder not in (*shared, top)]
    roles = _with_unanimous(reader, roles, own_folders, in_use)
    own_settings = own_roles.pop(SETTINGS_FILE, [])
    roles |= own_roles
    for role in reader.replaced_roles:
        roles.pop(role, None)
    for role in (CHECKER, INTERACTOR, VALIDATOR, CONSTRAINTS):
        for path in roles.get(role, []):
            reader.note(path, f"is used as the {role}")

    settings_file = single(reader, roles, SETTINGS_FILE)
    settings = read_settings(reader, settings_file, overrides, own.limits)
    for path in own_settings:
        base = read_settings(reader, settings_file, Overrides(), own.limits)
        settings = read_settings(reader, path, overrides, base)
    generators, constraints = [], None
    if not overrides.generators:
        generators = generators_in(reader, (found.home, *shared, top), in_use)
        constraints = roles[CONSTRAINTS].pop(0) if roles.get(CONSTRAINTS) else None
    for path in generators:
        reader.note(path, "is used as a generator" + " by `judge stress`" * bool(found.cases))
    if needs_cases and not (found.cases or overrides.generators or generators or constraints):
        raise reader.error(
            files[0],
            "no cases are beside it, or in test/ or tests/; "
            "save 1.in and 1.out there, or give --cases-dir",
        )
    distinct = len({path.name for path in files}) == len(files)
    solutions = {path.name if distinct else reader.shown(path): path for path in files}
    named = dict(solutions)
    if settings.reference and not overrides.reference:
        for path in children((settings_file or files[0]).parent, skipping=_CASE_ENDINGS):
            is_wanted = settings.reference in (path.name, path.stem)
            if is_wanted and path not in files and reader.table.for_path(path):
                solutions.setdefault(path.name, path)
    layout = Layout(
        (own.home.stem if own.home else found.home.name) or "files",
        found.home,
        solutions,
        found.cases,
        checker=single(reader, roles, CHECKER),
        interactor=single(reader, roles, INTERACTOR),
        validators=roles.get(VALIDATOR, []),
        generators=generators,
        constraints=constraints,
        testlib_folders=(found.home, top, reader.cwd),
        group_folders=found.group_folders,
        case_rules={CONSTRAINTS: roles.get(CONSTRAINTS, [])},
        other_folders=(*shared, top, top.parent) if overrides.cases_dir else (*shared, top),
    )
    problem = with_named(reader, build_problem(reader, layout, settings, overrides), named)
    if found.cases and not overrides.generators and not settings.generate:
        # They lie there for `judge stress`. A run of the stored cases stays just that.
        idle = tuple(generator._replace(cases=0) for generator in problem.generators)
        return problem._replace(generators=idle)
    return problem


def has_cases(reader: Reader, folder: Path) -> bool:
    """Tests whether the files in a folder would find cases beside them."""
    return bool(_around(Reader(reader.cwd, reader.table), folder, Settings()).cases)


def _shared_folders(reader: Reader, folders: list[Path], overrides: Overrides) -> list[Path]:
    """Returns the folders whose settings and checker are the problem's, not one solution's."""
    common = Path(os.path.commonpath(folders))
    is_inside = common.is_relative_to(reader.cwd)
    shared = [common] if is_inside or common in folders else []
    holds_cases = overrides.cases_dir and reader.locate(overrides.cases_dir).parent == reader.cwd
    if is_inside and (holds_cases or common not in folders):
        shared.append(reader.cwd)
    return list(dict.fromkeys(shared))


def _with_unanimous(
    reader: Reader, roles: RoleFiles, own_folders: list[Path], in_use: Collection[Path]
) -> RoleFiles:
    """Adds the role files, such as a checker, that each of several solutions' folders has.

    Raises InputError for one that is beside only some solutions, since it cannot hold for all. A
    role that is already filled keeps its file.
    """
    each = [find_role_files(reader, folder, strict=False, ignored=in_use) for folder in own_folders]
    roles = dict(roles)
    for role, paths in merged(*each).items():
        if role in roles or role in reader.replaced_roles:
            for path in paths:
                reader.note(path, "is not used, as it belongs to only one of the solutions")
        elif len(each) > 1 and all(role in found for found in each):
            roles[role] = paths[:1] if single(reader, {role: paths}, role) else []
        else:
            raise reader.error(
                paths[0],
                "is beside only some of the solutions, so it cannot hold for all; "
                "move it beside the cases, or remove it",
            )
    return roles


def _find_cases(
    reader: Reader, folders: list[Path], settings_file: Path | None, overrides: Overrides
) -> _Found:
    """Finds the one folder of the files that has cases, or else uses the current folder."""

    def around(folder: Path) -> _Found:
        own = folder / SETTINGS_FILE
        path = settings_file or (own if own.is_file() else None)
        return _around(reader, folder, read_settings(reader, path, overrides))

    found = [each for each in map(around, folders) if each.cases]
    if len(found) > 1:
        first, second = (reader.shown(each.home) for each in found[:2])
        raise InputError(f"{first} and {second} both have cases; choose with --cases-dir")
    if found:
        return found[0]
    if reader.cwd not in folders and (here := around(reader.cwd)).cases:
        return here
    return _Found(folders[0], [], {})


def _around(reader: Reader, folder: Path, settings: Settings) -> _Found:
    finder = CaseFinder(reader)
    cases = leetgo_cases(reader, folder)
    for path in children(folder, skipping=_CASE_ENDINGS):
        if path.name.casefold() in _CASE_FOLDERS:
            reader.refuse_dangling(path)
            cases += finder.under(path, path.name) if path.is_dir() else []
        elif re.sub("[-_ ]", "", path.name.casefold()) in _LIKELY_CASE_FOLDERS:
            cases += finder.under(path, path.name) if _holds_a_case(path) else []
        elif (name := meant(path.name, _CASE_FOLDERS)) and _holds_a_case(path):
            raise reader.error(path, f"is not searched for cases; did you mean {name!r}?")
    # A run by hand leaves the solution's own files behind, and its output is not an answer.
    cases += finder.beside(folder, ignored=(settings.input_file, settings.output_file))
    return _Found(folder, cases or finder.beside(folder, ignored=()), finder.folders)


def _holds_a_case(folder: Path) -> bool:
    """Tests whether an input lies in the folder together with its answer, or `in/` with `out/`."""
    names = {path.name.casefold() for path in children(folder)}
    if not (names.isdisjoint(INPUT_WORDS) or names.isdisjoint(ANSWER_WORDS)):
        return True
    roles = list(filter(None, map(role_of, names)))
    inputs = {role.key for role in roles if role.is_input}
    return any(role.key in inputs for role in roles if not role.is_input)
