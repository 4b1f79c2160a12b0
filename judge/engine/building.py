"""Builds a problem's programs, side by side."""

from collections.abc import Iterable, Sequence

from judge.engine.pool import Pool, perform_all
from judge.engine.units import Build
from judge.engine.worker import cannot_run
from judge.languages.build import CompileFailure, MissingToolchain
from judge.model.problem import Problem, Solution
from judge.model.program import Program
from judge.model.result import Evidence, Result
from judge.model.verdict import Verdict


def build_all(pool: Pool, problem: Problem, solutions: Sequence[Solution]) -> dict[str, Result]:
    """By name, the result of each solution that cannot run: CE, or SKIP with no toolchain.

    Raises JudgeError if a checker, interactor or validator cannot run.
    """
    judging = problem.judging
    tools = [t.program for t in (*judging.checkers, judging.interactor, *problem.validators) if t]
    programs = [*tools, *(solution.program for solution in solutions)]
    outcomes = perform_all(pool, map(Build, programs))
    for program, outcome in zip(tools, outcomes, strict=False):
        if outcome:
            raise cannot_run(program, outcome)
    return dict(_unbuilt(zip(programs[len(tools) :], outcomes[len(tools) :], strict=True)))


def _unbuilt(
    outcomes: Iterable[tuple[Program, CompileFailure | MissingToolchain | None]],
) -> Iterable[tuple[str, Result]]:
    for program, outcome in outcomes:
        if isinstance(outcome, CompileFailure):
            evidence = Evidence(stderr=outcome.output)
            yield program.name, Result(Verdict.CE, message="does not compile", evidence=evidence)
        elif outcome:
            yield program.name, Result(Verdict.SKIP, message=outcome.reason)
