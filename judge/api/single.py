"""One solution on one input, with nothing checked: `judge try`."""

from typing import NamedTuple

from judge.api.session import Session
from judge.engine.building import build_all
from judge.engine.cases import require_valid
from judge.engine.pool import perform_all
from judge.engine.selection import Selection, require_matches
from judge.engine.trial import Trial
from judge.engine.units import JudgeCases
from judge.model.errors import InputError
from judge.model.problem import Case, Problem, Solution
from judge.model.result import Result
from judge.model.verdict import Verdict


class Tried(NamedTuple):
    solution: Solution
    result: Result  # a large output lasts as long as the session


def try_input(session: Session, case: Case, name: str | None) -> Tried:
    """Raises InputError if the input is invalid."""
    problem, pool = session.problem, session.pool
    solution = _chosen(problem, name)
    # An interactor is the other half of the program, so it stays.
    judging = problem.judging._replace(checkers=())
    unbuilt = build_all(pool, problem._replace(judging=judging), [solution]).get(solution.name)
    require_valid(pool, problem, [case])
    if unbuilt and unbuilt.verdict is Verdict.SKIP:
        raise InputError(f"{solution.program.path} cannot run: {unbuilt.message}")
    if unbuilt:
        return Tried(solution, unbuilt)
    unit = JudgeCases(Trial(judging, solution.program, keep_output=True), (case,))
    return Tried(solution, perform_all(pool, [unit])[0].results[0])


def _chosen(problem: Problem, name: str | None) -> Solution:
    offered = Selection().shown(problem)
    if name is not None:
        require_matches("-s", [name], (solution.name for solution in offered))
        candidates = Selection((name,)).shown(problem)
    else:
        candidates = (
            [solution for solution in offered if solution.name == problem.reference]
            or [solution for solution in offered if solution.must_not_fail]
            or offered
        )
    if not candidates:
        raise InputError(f"{problem.name}: has no solution to run; add one with `judge add`")
    if len(candidates) > 1:
        cause = f"-s {name}: matches several" if name else f"{problem.name}: has no reference"
        names = ", ".join(solution.name for solution in candidates[:8])
        raise InputError(f"{cause}; name one solution with -s: {names}")
    return candidates[0]
