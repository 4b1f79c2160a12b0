"""`judge try`: runs one solution on one input, and checks nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.commands.options import SessionOptions
from judge.commands.session import open_session
from judge.commands.try_live import RunLive, Terminal
from judge.engine.judge_case import Submission
from judge.engine.prepare_problem import prepare_problem
from judge.engine.progress import SILENT
from judge.engine.schedule import Assignment, judge_all
from judge.engine.solutions import prepare_solutions
from judge.engine.validation import require_valid
from judge.loaders.filters import matching_solutions, require_matches
from judge.loaders.save_case import save_case
from judge.model.errors import InputError
from judge.model.notes import some_of
from judge.model.problem import Case, Problem
from judge.model.try_input import TryReport
from judge.process.zygote import Zygote
from judge.workers.line_endings import clean_bytes
from judge.workers.pool import Pool, perform_all


class TryOptions(NamedTuple):
    session: SessionOptions
    solution: str | None = None  # a pattern; by default the reference
    save_as: str | None = None  # the name of a new case


@contextmanager
def try_input(
    options: TryOptions,
    read_case: Callable[[], Case],
    zygote: Zygote | None = None,
    terminal: Terminal | None = None,
) -> Iterator[TryReport]:
    """Runs the solution. A large output in the report lasts until the block is left.

    `read_case` is called once the problem has loaded, so nobody types an input in vain. Given a
    `terminal`, a program that only uses stdin and stdout runs live on it instead.
    """
    with open_session(options.session._replace(needs_cases=False), zygote) as session:
        problem = session.problem
        if options.save_as is not None and problem.case_folder is None:
            raise InputError(f"--save: {problem.name} is read-only, so no case can be added to it")
        name = _solution_name(problem, options.solution)
        judging = problem.judging
        needs_whole_input = (
            judging.function or judging.interactor or judging.input_file or judging.output_file
        )
        if terminal and not needs_whole_input and options.save_as is None:
            yield _run(session.pool, problem, name, terminal)._replace(notes=session.notes)
            return
        case = read_case()
        report = _run(session.pool, problem, name, case)._replace(notes=session.notes)
        if options.save_as is not None and problem.case_folder:
            report = _saved(report, Path(problem.case_folder), options.save_as, case)
        yield report


def _solution_name(problem: Problem, pattern: str | None) -> str:
    offered = matching_solutions(problem)
    if pattern is not None:
        require_matches("-s", [pattern], (solution.name for solution in offered))
        candidates = matching_solutions(problem, [pattern])
        ambiguity = f"-s {pattern}: matches several"
    else:
        candidates = (
            [solution for solution in offered if solution.name == problem.reference]
            or [solution for solution in offered if solution.must_not_fail]
            or offered
        )
        ambiguity = f"{problem.name}: has no reference"
    if not candidates:
        raise InputError(f"{problem.name}: has no solution to run; add one with `judge add`")
    if len(candidates) > 1:
        names = some_of((solution.name for solution in candidates), 8)
        raise InputError(f"{ambiguity}; name one solution with -s: {names}")
    return candidates[0].name


def _run(pool: Pool, problem: Problem, name: str, case: Case | Terminal) -> TryReport:
    # An interactor is the other half of the program, so it stays.
    problem = problem._replace(judging=problem.judging.without_checkers())
    problem = prepare_problem(pool, problem, SILENT)
    prepared = prepare_solutions(pool, problem, [name])
    if isinstance(case, Case):
        require_valid(pool, problem, [case])
    prepared.require_toolchains()
    if name in prepared.unbuilt:
        return TryReport(name, prepared.unbuilt[name])
    if isinstance(case, Terminal):
        live = RunLive(prepared.chosen[0].program, problem.judging.limits, case)
        [result] = perform_all(pool, [live])
        return TryReport(name, result)
    submission = Submission(problem.judging, prepared.chosen[0].program, keep_output=True)
    [[result]] = judge_all(pool, [Assignment(submission, [case])])
    return TryReport(name, result)


def _saved(report: TryReport, folder: Path, name: str, case: Case) -> TryReport:
    """Saves the input with no answer file, since nothing has checked the output."""
    try:
        path = save_case(folder, name, clean_bytes(case.input.read()), None)
    except InputError as error:
        return report._replace(errors=(str(error),))
    return report._replace(saved_as=os.path.relpath(path))
