"""Turns the results of a run into a grade for each submitter."""

from collections.abc import Sequence

from judge.model.grade import Grade, NoVerdict, Submitter
from judge.model.notes import some_of
from judge.model.problem import Case
from judge.model.result import ProblemReport, SolutionReport
from judge.model.verdict import Verdict

_UNDECIDED = (Verdict.JE, Verdict.SKIP, Verdict.RAN)


def grade_of(submitter: Submitter, report: ProblemReport, *, filtered: bool) -> Grade:
    """Returns a submitter's row. `filtered` says that cases were left out, so there is no score."""
    blank = Grade(
        submitter.name, submitter.origin, NoVerdict.NOT_GRADED, None, None, None, submitter.notes
    )
    if not submitter.programs:
        if submitter.no_verdict is NoVerdict.NOT_GRADED:
            return blank
        return blank._replace(verdict=submitter.no_verdict, passed=0, score=None if filtered else 0)
    names = {program.name for program in submitter.programs}
    tried = [solution for solution in report.solutions if solution.name in names]
    if not tried:
        return blank._replace(notes=(*blank.notes, "the run ended first"))

    best = max(tried, key=_merit)
    notes = submitter.notes
    if len(tried) > 1:
        paths = some_of(each.solution.program.path for each in tried)
        notes += (f"{best.solution.program.path} did best of {paths}",)
    program = best.solution.program._replace(name=submitter.name)
    best = best._replace(solution=best.solution._replace(program=program))
    if reason := _why_undecided(best, report.cases):
        return blank._replace(solution=best._replace(score=None), notes=(*notes, reason))
    passed, score = best.passed, best.score
    if report.problem.scoring is None and not filtered:
        score = round(100 * passed / len(report.cases), 2)
    return Grade(submitter.name, submitter.origin, best.verdict, passed, score, best, notes)


def _merit(solution: SolutionReport) -> tuple[bool, bool, float, int, bool]:
    """Ranks one submitter's programs. One that could not be judged might have been the best."""
    is_undecided = any(result.verdict in _UNDECIDED for result in solution.results)
    is_flawless = solution.passed == len(solution.results)
    compiles = solution.verdict is not Verdict.CE
    return is_flawless, is_undecided, solution.score or 0, solution.passed, compiles


def _why_undecided(solution: SolutionReport, cases: Sequence[Case]) -> str:
    """Returns why some case has no verdict that is the solution's own; "" if all have one."""
    for verdict in _UNDECIDED:
        for case, result in zip(cases, solution.results, strict=True):
            if result.verdict is verdict is Verdict.RAN:
                return f"{case.name} has no answer; add one, or name a reference"
            if result.verdict is verdict:
                return result.message or "the run ended first"
    return ""


def errors_of(grades: Sequence[Grade]) -> list[str]:
    """Returns an error for each reason that kept submitters from being graded."""
    names: dict[str, list[str]] = {}
    for grade in grades:
        if not grade.is_graded:
            names.setdefault(grade.notes[-1], []).append(grade.name)
    return [f"{some_of(each, 3)} could not be graded: {why}" for why, each in names.items()]
