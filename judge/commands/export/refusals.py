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
    for subtask in problem.scoring.children if problem.scoring else ():
        if subtask.children or subtask.aggregation not in (Aggregation.MIN, Aggregation.PASS_FAIL):
            yield f"only subtasks that pay for their worst case are exported, unlike {subtask.name}"
