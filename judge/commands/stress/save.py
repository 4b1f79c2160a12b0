"""Saves failing inputs among the problem's cases."""

import os
from pathlib import Path

from judge.commands.options import SessionOptions
from judge.loaders.build_problem import FOUND_GROUP
from judge.loaders.save_case import name_by_content, save_case
from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.problem import Problem
from judge.model.stress import Failure, StressReport
from judge.model.verdict import Verdict


def with_saved_failures(
    report: StressReport,
    options: SessionOptions,
    last_file_is_reference: bool = False,
    *,
    guesses: bool = False,
) -> StressReport:
    """Saves each failure's input. One that cannot be saved is still reported, with a note.

    A guessed input is saved only if a validator accepted it, or `guesses` asks for it.
    """
    # A run finds any other answer for itself, so correcting a wrong reference corrects the case.
    save_answer = last_file_is_reference or options.overrides.reference is not None
    failures, notes = [], list(report.notes)
    for failure in report.failures:
        is_wanted = guesses or failure.is_validated or not failure.is_guess
        if is_wanted and failure.result.verdict is not Verdict.CE:
            try:
                failure = _saved(report.problem, failure, options, save_answer)
            except InputError as error:
                notes.append(Note(str(error)))
        failures.append(failure)
    return report._replace(failures=tuple(failures), notes=tuple(dict.fromkeys(notes)))


def _saved(problem: Problem, failure: Failure, options: SessionOptions, answer: bool) -> Failure:
    if problem.case_folder is None:
        raise InputError(f"{problem.name} is read-only, so the failing input was not saved")
    case = failure.case
    data = case.input.read()
    answer_data = case.answer.read() if answer and case.answer else None
    folder = Path(problem.case_folder)
    path = save_case(folder, name_by_content(FOUND_GROUP, data), data, answer_data)
    name = f"{FOUND_GROUP}/{path.stem}"
    overrides = options.overrides._replace(generators=(), cases_dir=None)
    flags = options._replace(overrides=overrides).rerun_flags()
    return failure._replace(
        case=case._replace(name=name, group=FOUND_GROUP),
        saved_as=os.path.relpath(path, options.cwd),
        rerun=("judge", "run", *problem.target, *flags, "-s", failure.solution, "-c", name),
    )
