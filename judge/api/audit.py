"""`judge.audit`: are the cases and the time limit good?"""

import os
from collections.abc import Iterable
from pathlib import Path

from judge.api.run import patterns
from judge.api.scale import bounded
from judge.api.session import NO_OVERRIDES, PathLike, open_session
from judge.api.stress import with_given_constraints
from judge.engine.audit.run import audit_problem
from judge.engine.progress import SILENT, Progress
from judge.formats.overrides import Overrides
from judge.formats.saving import save_case
from judge.model.audit import AuditReport, Offer
from judge.model.errors import InputError
from judge.process.zygote import Zygote

DEFAULT_SECONDS = 20.0


def audit(
    *targets: PathLike,
    solutions: str | Iterable[str] = (),
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    save: bool = False,
    jobs: int | None = None,
    debug: bool = False,
    overrides: Overrides = NO_OVERRIDES,
    cwd: PathLike | None = None,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
) -> AuditReport:
    """As `judge audit TARGETS...`. `solutions` are globs for those to mutate.

    Raises JudgeError on bad input.
    """
    seconds = bounded(seconds)
    with open_session(
        targets, cwd=cwd, overrides=overrides, jobs=jobs, debug=debug, zygote=zygote
    ) as session:
        problem = with_given_constraints(session.problem)
        if save and problem.case_folder is None:
            raise InputError(f"--save: {problem.name} is read-only; --json holds the offered cases")
        report = audit_problem(session.pool, problem, patterns(solutions), seed, seconds, progress)
        report = report._replace(notes=(*session.notes, *report.notes))
    if not (save and problem.case_folder):
        return report
    offers = []
    for case, _ in report.offers:
        answer = case.answer and case.answer.read()
        path = save_case(Path(problem.case_folder), case.name, case.input.read(), answer)
        offers.append(Offer(case, os.path.relpath(path, cwd or ".")))
    return report._replace(offers=tuple(offers))
