"""Solution files anywhere on disk, with their cases beside them and no configuration."""

from collections.abc import Sequence
from pathlib import Path

from judge.loaders.build_problem import FOUND_GROUP, Layout, build_problem, cases_in
from judge.loaders.case_files import CaseFinder
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import SETTINGS_FILE, Settings, read_settings
from judge.loaders.reader import Reader, children
from judge.model.errors import InputError
from judge.model.problem import Case, Problem

_CASE_FOLDERS = ("test", "tests", "sample", "samples", FOUND_GROUP)


def load_files(reader: Reader, files: Sequence[Path], overrides: Overrides) -> Problem:
    """Makes a Problem from solution files and the cases beside them."""
    home = files[0].parent
    settings_file = home / SETTINGS_FILE
    settings = read_settings(reader, settings_file if settings_file.exists() else None, overrides)
    if overrides.cases_dir:
        cases = cases_in(reader, overrides.cases_dir)
    else:
        home, cases = _find_cases(reader, files, settings)
    if not cases and not overrides.generators:
        raise reader.error(
            files[0],
            "no cases are beside it, or in test/ or tests/; "
            "save 1.in and 1.out there, or give --cases-dir",
        )
    distinct = len({path.name for path in files}) == len(files)
    solutions = {path.name if distinct else reader.shown(path): path for path in files}
    named = tuple(solutions)
    wanted = None if overrides.reference else settings.reference
    for path in children(settings_file.parent, skipping=(".in", ".ans", ".out", ".txt")):
        if path in files or not reader.table.for_path(path):
            continue
        if wanted in (path.name, path.stem):
            solutions.setdefault(path.name, path)
        elif path.stem.casefold() in ("checker", "interactor"):
            role = path.stem.casefold()
            if not getattr(overrides, role):
                reader.note(path, f"is not used unless --{role} names it")
    layout = Layout(
        home.name or "files", home, solutions, cases, testlib_folders=(home, reader.cwd)
    )
    return build_problem(reader, layout, settings, overrides)._replace(named=named)


def _find_cases(
    reader: Reader, files: Sequence[Path], settings: Settings
) -> tuple[Path, list[Case]]:
    """Finds the one folder of the files that has cases, or else uses the current folder."""
    folders = dict.fromkeys(path.parent for path in files)
    found = [(folder, cases) for folder in folders if (cases := _around(reader, folder, settings))]
    if len(found) > 1:
        first, second = (reader.shown(folder) for folder, _ in found[:2])
        raise InputError(f"{first} and {second} both have cases; choose with --cases-dir")
    if found:
        return found[0]
    if reader.cwd not in folders and (cases := _around(reader, reader.cwd, settings)):
        return reader.cwd, cases
    return files[0].parent, []


def _around(reader: Reader, folder: Path, settings: Settings) -> list[Case]:
    finder = CaseFinder(reader)
    cases = []
    for path in children(folder, skipping=(".in", ".ans", ".out", ".txt")):
        if path.name.casefold() in _CASE_FOLDERS and path.is_dir():
            cases += finder.under(path, path.name)
    # A run by hand leaves the solution's own files behind, and its output is not an answer.
    cases += finder.beside(folder, ignored=(settings.input_file, settings.output_file))
    return cases or finder.beside(folder, ignored=())
