"""Names what a problem has that a Kattis package cannot hold."""

import os
from collections.abc import Iterator

from judge.loaders.kattis.metadata import METADATA_FILE
from judge.model.errors import InputError
from judge.model.problem import Problem, Protocol
from judge.model.scoring import Aggregation


def require_exportable(problem: Problem) -> None:
    """Raises InputError for the first thing that the package would lose."""
    if reason := next(_obstacles(problem), None):
        raise InputError(f"{problem.name}: {reason}")


def _obstacles(problem: Problem) -> Iterator[str]:
    judging = problem.judging
    is_package = problem.case_folder is None
    if is_package and any(os.path.isfile(f"{each}/{METADATA_FILE}") for each in problem.private):
        yield "it is a Kattis package already; copy it instead"
    if judging.function:
        yield (
            f"a package cannot hold a function problem (function = {judging.function!r}); "
            "make the solutions read stdin"
        )
    for key in ("input_file", "output_file"):
        if getattr(judging, key):
            yield f"a package cannot hold {key}; make the solutions use stdin and stdout"
    if judging.interactor and judging.interactor.protocol is Protocol.CMS:
        yield "a package cannot hold a CMS interactor; use testlib's protocol or Kattis's"
    for validator in problem.package_validators:
        if validator.tool is None:
            yield f"{validator.path} cannot be exported, as {validator.why_not}"
    if judging.passes > 1:
        yield "a multi-pass problem cannot be exported, as the legacy format has none"
    for program in (each.program for each in problem.solutions if each.program.grader):
        yield f"a grader cannot be exported, and {program.name} is linked with one"
    if any(case.rules.checker_arguments for case in problem.cases):
        yield "a checker that is told each test's group cannot be exported"
    for subtask in problem.scoring.children if problem.scoring else ():
        if subtask.aggregation is Aggregation.SUM and subtask.maximum:
            points = {case.rules.points for case in problem.cases if case.group == subtask.name}
            if len(points) > 1 or subtask.requires:
                yield (
                    f"group {subtask.name!r} pays for each test, so a package cannot give it "
                    "unequal points or dependencies; make it a complete group"
                )
