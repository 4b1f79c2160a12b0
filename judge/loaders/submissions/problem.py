"""Loads the teacher's problem, and makes sure that no part of it comes from the submissions."""

import os
from pathlib import Path

from judge.loaders.archives import unpacked
from judge.loaders.loose_files import load_files
from judge.loaders.overrides import Overrides
from judge.loaders.reader import Reader
from judge.loaders.targets import load_one
from judge.model.errors import InputError
from judge.model.problem import Problem


def teachers_problem(
    reader: Reader, submissions: Path, word: str | None, overrides: Overrides
) -> Problem:
    """Loads the problem that `word` names, or else that of `--cases-dir` or the current folder."""
    if submissions.is_file() and reader.table.for_path(submissions):
        raise reader.error(
            submissions, "is one source file; name the folder or zip that holds everyone's"
        )
    for typed in filter(None, (word, overrides.reference)):
        if (path := reader.locate(typed)).is_file() and _is_within(path, submissions):
            raise reader.error(path, "is among the submissions; copy it beside the cases instead")
    if word or not overrides.cases_dir:
        if not word and _is_within(reader.cwd, submissions):
            raise InputError("name a problem, or give --cases-dir")
        problem = load_one(reader, word, overrides)
    else:
        problem = _problem_of_cases(reader, submissions, overrides)
    own = own_paths(reader, word, overrides)
    case_folders = {os.path.dirname(case.input.path) for case in problem.cases if case.input.path}
    for folder in map(Path, sorted(case_folders)):
        inner = (path for path in own if _is_within(path, submissions) and path != submissions)
        if _is_within(folder, submissions) and not any(_is_within(folder, path) for path in inner):
            raise reader.error(
                folder, "is among the submissions, so it cannot hold cases; keep the two apart"
            )
    # `judge grade solutions/p p`: there they are submissions, whatever else they may be.
    solutions = tuple(
        each._replace(is_graded=_is_within(reader.locate(each.program.path), submissions))
        for each in problem.solutions
    )
    private = (*problem.private, os.path.realpath(submissions))
    # A package's own submissions are not graded, so it does not matter which of them cannot run.
    notes = tuple(note for note in problem.notes if "submissions: skipped, as " not in note)
    return problem._replace(
        solutions=solutions, private=private, notes=notes, named=(), skipped_solutions=()
    )


def own_paths(reader: Reader, word: str | None, overrides: Overrides) -> list[Path]:
    """Returns the files and folders that the teacher named, which are nobody's submission."""
    typed = (word, overrides.cases_dir, overrides.checker, overrides.interactor)
    return [reader.locate(each) for each in (*typed, *(overrides.grader or ())) if each]


def _problem_of_cases(reader: Reader, submissions: Path, overrides: Overrides) -> Problem:
    """Loads `--cases-dir`, with the settings and tools that are in it or beside it."""
    assert overrides.cases_dir
    cases = reader.locate(overrides.cases_dir)
    if _is_within(submissions, cases) and submissions.is_dir():
        raise reader.error(cases, "holds the submissions too; give a folder of cases alone")
    home = reader.cwd
    if cases.parent != home or _is_within(home, submissions):
        home = unpacked(reader, cases) if cases.is_file() else cases
    reference = reader.locate(overrides.reference or "")
    files = [reference] if reference.is_file() else []
    return load_files(reader, files, overrides, home=home)._replace(name=cases.stem)


def _is_within(path: Path, folder: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
