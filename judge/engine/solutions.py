"""Chooses the solutions that a command works on, and builds them."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from judge.engine.oracle import Oracle, choose_oracle, trusted_solutions
from judge.languages.build import Built, CompileFailure, MissingToolchain
from judge.loaders.filters import matching_solutions, require_matches
from judge.model.errors import InputError, ToolError
from judge.model.notes import Note
from judge.model.problem import Problem, Solution
from judge.model.program import Program
from judge.model.result import Evidence, Result
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker, cannot_run


class PreparedSolutions(NamedTuple):
    chosen: tuple[Solution, ...]  # those that cannot run included
    unbuilt: Mapping[str, Result]  # by name: CE, or SKIP for want of a toolchain
    oracle: Oracle
    asked_for: bool  # the user named them, so skipping one is an error

    @property
    def runnable(self) -> list[Solution]:
        return [solution for solution in self.chosen if solution.name not in self.unbuilt]

    def with_verdict(self, verdict: Verdict) -> dict[str, Result]:
        """Returns the results of the chosen solutions whose build ended in CE, or in SKIP."""
        names = {solution.name for solution in self.chosen}
        unbuilt = self.unbuilt.items()
        return {name: each for name, each in unbuilt if name in names and each.verdict is verdict}

    @property
    def notes(self) -> list[Note]:
        """A note for each solution that was skipped as unbuilt, unless it is reported already."""
        reported = {*self.with_verdict(Verdict.CE), *(each.name for each in self.oracle.programs)}
        skipped = (item for item in self.unbuilt.items() if item[0] not in reported)
        return [Note(f"{name} was skipped: {result.message}") for name, result in skipped]

    @property
    def errors(self) -> list[str]:
        """An error for each solution that the user asked for, and that has no toolchain."""
        missing = self.with_verdict(Verdict.SKIP) if self.asked_for else {}
        return [
            f"{name} was asked for, but cannot run: {each.message}"
            for name, each in missing.items()
        ]

    def require_toolchains(self) -> None:
        if self.errors:
            raise InputError(self.errors[0])

    def require_something_to_time(self, problem: Problem) -> None:
        """Raises InputError if no solution was chosen, or none of them has a toolchain."""
        if not self.chosen:
            raise InputError(f"{problem.name}: has no solution to time; add one with `judge add`")
        self._replace(asked_for=self.asked_for or not self.runnable).require_toolchains()


def prepare_solutions(
    pool: Pool,
    problem: Problem,
    patterns: Sequence[str] = (),
    *,
    include_wrong: bool = True,
    needs_answers: bool = False,
) -> PreparedSolutions:
    """Chooses solutions by `-s` patterns, and builds them along with the problem's tools.

    With no patterns and no named files, `include_wrong` says whether to choose the solutions that
    are expected to fail. With `needs_answers`, the oracle's programs are built too.
    """
    require_matches("-s", patterns, (solution.name for solution in matching_solutions(problem)))
    asked_for = bool(patterns or problem.named)
    chosen = matching_solutions(problem, patterns)
    if not (asked_for or include_wrong):
        chosen = [solution for solution in chosen if solution.must_not_fail]
    trusted = trusted_solutions(problem) if needs_answers else []
    unbuilt = build_solutions(pool, problem, [*trusted, *chosen])
    oracle = choose_oracle(problem, unbuilt) if needs_answers else Oracle()
    return PreparedSolutions(tuple(chosen), unbuilt, oracle, asked_for)


def build_solutions(
    pool: Pool, problem: Problem, solutions: Iterable[Solution]
) -> dict[str, Result]:
    """Builds side by side, and returns the result of each solution that cannot run.

    Raises JudgeError if a checker, interactor or validator cannot run.
    """
    tools = [tool.program for tool in problem.tools]
    programs = list({solution.name: solution.program for solution in solutions}.values())
    failures = perform_all(pool, map(Build, [*tools, *programs]))
    for tool, failure in zip(tools, failures, strict=False):
        if failure:
            raise cannot_run(tool, failure)

    own_failures = failures[len(tools) :]
    _refuse_broken_graders(programs, own_failures)
    unbuilt = {}
    for program, failure in zip(programs, own_failures, strict=True):
        if isinstance(failure, CompileFailure):
            evidence = Evidence(stderr=failure.output)
            result = Result(Verdict.CE, message="does not compile", evidence=evidence)
            unbuilt[program.name] = result
        elif failure:
            unbuilt[program.name] = Result(Verdict.SKIP, message=failure.reason)
    return unbuilt


def _refuse_broken_graders(
    programs: Sequence[Program], failures: Sequence[CompileFailure | MissingToolchain | None]
) -> None:
    """Raises ToolError if every build with some C or C++ grader stopped in the grader's own code.

    In other languages, and in a grader that includes the solution, an error there may be either's.
    """
    outputs: dict[str, list[bytes]] = {}
    for program, failure in zip(programs, failures, strict=True):
        if program.grader and not program.start and program.language.family in ("c", "cpp"):
            output = failure.output if isinstance(failure, CompileFailure) else b""
            outputs.setdefault(program.grader[1], []).append(output)
    for path, own in outputs.items():
        error = rb"(?m)^%s:\d+:\d+: (fatal )?error" % re.escape(os.fsencode(path))
        if all(re.search(error, output) for output in own):
            raise ToolError(
                f"{path}: this grader does not compile", own[0].decode(errors="replace")
            )


class Build(NamedTuple):
    program: Program

    def perform(self, worker: Worker) -> CompileFailure | MissingToolchain | None:
        outcome = worker.build(self.program)
        return None if isinstance(outcome, Built) else outcome
