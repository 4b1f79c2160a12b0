"""What the page says before its script runs: the headline, what needs a look, and the tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple
from urllib.parse import urlencode

from judge.model.grade import Grade, GradeReport, NoVerdict
from judge.model.notes import some_of
from judge.model.result import ProblemReport, RunReport, SolutionReport
from judge.model.status import Status
from judge.model.verdict import FAILURES, Verdict
from judge.report import grade_text, summary
from judge.report.text import clip, counted, one_line

_DETAIL_ROOM = 160
_CASES_NAMED = 3
_STATES = (
    ("accepted", "accepted"),
    ("failing as expected", "expected"),
    ("not fully checked", "quiet"),
    ("not as expected", "unexpected"),
)


class Link(NamedTuple):
    text: str
    address: str = ""  # of a card; "" for plain text


class Finding(NamedTuple):
    """A line at the top of the page."""

    badge: str
    style: str  # "accepted", "expected", "unexpected" or "quiet", as everywhere on the page
    title: Link
    detail: str = ""
    people: tuple[Link, ...] = ()


class Row(NamedTuple):
    """A line of a problem's table."""

    name: str
    verdict: str
    style: str
    passed: int | None
    score: float | None
    solution: SolutionReport | None = None
    notes: tuple[str, ...] = ()
    slowest: Link | None = None
    seconds: float = 0.0
    is_wall: bool = False
    failure: Link | None = None
    language: str = ""  # of a submitter's program


class Overview(NamedTuple):
    is_class: bool
    status: Status
    headline: str
    outcome: str
    shares: Sequence[tuple[str, str, int]]  # label, style and count
    findings: Sequence[Finding]
    rows: Sequence[Sequence[Row]]  # for each problem
    scores: str = ""  # a class's median and mean
    subject: str = ""  # the name of a class's folder or zip


def of_run(report: RunReport) -> Overview:
    states = Counter(map(_state, report.solutions))
    total, unexpected = len(report.solutions), sum(not each.ok for each in report.solutions)
    if report.interrupted:
        headline = "INTERRUPTED: the results are incomplete"
    elif report.status is Status.ERROR:
        headline = "ERROR: not everything could be judged"
    elif unexpected:
        verb = "is" if unexpected == 1 else "are"
        headline = f"{unexpected:,} of {counted(total, 'solution')} {verb} not as expected"
    else:
        headline = "Every solution is as expected" if report.all_checked else "Nothing unexpected"
    findings = [each for problem in report.problems for each in _run_findings(report, problem)]
    rows = [[_row(problem, each) for each in problem.solutions] for problem in report.problems]
    shares = [(*state, states[state]) for state in _STATES if states[state]]
    outcome = summary.outcome(report)
    return Overview(False, report.status, headline, outcome, shares, findings, rows)


def _state(solution: SolutionReport) -> tuple[str, str]:
    accepted, expected, unchecked, unexpected = _STATES
    if not solution.ok:
        return unexpected
    if solution.verdict in FAILURES:
        return expected
    return accepted if solution.passed == len(solution.results) else unchecked


def _run_findings(run: RunReport, report: ProblemReport) -> Iterator[Finding]:
    where = f"{one_line(report.name)}: " if len(run.problems) > 1 else ""
    for error in report.errors:
        yield Finding("error", "unexpected", Link(one_line(report.name)), _short(error))
    for solution in report.solutions:
        name = where + one_line(solution.name)
        if solution.culprit is not None:
            result = solution.results[solution.culprit]
            link = _link(report, solution, solution.culprit)
            title = name if result.verdict is Verdict.CE else f"{name} on {link.text}"
            detail = _short(result.message)
            yield Finding(result.verdict, "unexpected", link._replace(text=title), detail)
        elif not solution.ok:
            yield Finding(solution.verdict, "unexpected", Link(name), _short(solution.unmet))


def of_class(report: GradeReport) -> Overview:
    states = Counter(map(grade_text.state, report.grades))
    styles = {"passed": "accepted", "failed": "unexpected", NoVerdict.NOT_GRADED: "expected"}
    shares = [
        (state, styles.get(state, "quiet"), states[state])
        for state in grade_text.STATES
        if states[state]
    ]
    total = counted(len(report.grades), "submitter")
    headline = f"{states['passed']:,} of {total} passed every case"
    if ungraded := states[NoVerdict.NOT_GRADED]:
        headline += f"; {ungraded:,} not graded"
    rows = [_class_row(report.problem, grade) for grade in report.grades]
    findings = list(_class_findings(report))
    outcome = grade_text.outcome(report)
    return Overview(
        True,
        report.status,
        headline,
        outcome,
        shares,
        findings,
        [rows],
        _scores(report),
        report.name,
    )


def _scores(report: GradeReport) -> str:
    scores = [grade.score for grade in report.grades if grade.score is not None]
    if len(scores) < 2:
        return ""
    middle, average = (summary.score_text(round(each(scores), 2)) for each in (median, fmean))
    return f"median score {middle}, mean {average}"


def _class_findings(report: GradeReport) -> Iterator[Finding]:
    for error in report.errors:
        yield Finding("error", "expected", Link(_short(error)))
    for group in grade_text.failure_groups(report):
        yield _group_finding(report, group)
    if unrun := [grade for grade in report.grades if grade.is_graded and not grade.solution]:
        people = tuple(Link(f"{one_line(each.name)} ({each.verdict})") for each in unrun)
        title = Link(f"{counted(len(people), 'submitter')} sent nothing that could be run")
        yield Finding("none", "quiet", title, people=people)


def _group_finding(report: GradeReport, group: Sequence[Grade]) -> Finding:
    """Describes those who fail the same cases, by one who has their commonest verdict."""
    verdict = Counter(grade.verdict for grade in group).most_common(1)[0][0]
    typical = next(grade for grade in group if grade.verdict is verdict)
    assert typical.solution and typical.solution.culprit is not None
    links = {grade.name: _class_row(report.problem, grade).failure for grade in group}
    people = tuple(Link(one_line(name), link.address) for name, link in links.items() if link)
    failed = [one_line(report.cases[at]) for at in grade_text.failed_cases(typical)]
    detail = _short(typical.solution.results[typical.solution.culprit].message)
    if verdict is Verdict.CE:
        what, detail = "had a compile error", ""
    elif len(failed) == len(report.cases):
        what = "failed every case"
    else:
        what = f"failed {'cases' if failed[1:] else 'case'} {some_of(failed, _CASES_NAMED)}"
    card = _link(report.problem, typical.solution, typical.solution.culprit)
    title = card._replace(text=f"{counted(len(group), 'submitter')} {what}")
    return Finding(verdict, "unexpected", title, detail, people)


def _class_row(report: ProblemReport, grade: Grade) -> Row:
    row = Row(one_line(grade.name), grade.verdict, "quiet", grade.passed, grade.score)
    if grade.solution:
        row = _row(report, grade.solution)
        language = grade.solution.solution.program.language.name
        row = row._replace(passed=grade.passed, score=grade.score, language=language)
    if not grade.is_graded:
        row = row._replace(verdict=grade.verdict, style="expected")
    return row._replace(notes=tuple(map(_short, grade.notes)))


def _row(report: ProblemReport, solution: SolutionReport) -> Row:
    verdict, (_, style) = summary.verdict_text(solution), _state(solution)
    row = Row(one_line(solution.name), verdict, style, solution.passed, solution.score, solution)
    if (at := summary.slowest_case(report, solution)) is not None:
        result = solution.results[at]
        row = row._replace(
            slowest=_link(report, solution, at),
            seconds=summary.seconds(report, result),
            is_wall=summary.hit_wall_cap(report, result),
        )
    at = solution.culprit
    if at is None:
        failed = (at for at, each in enumerate(solution.results) if each.verdict in FAILURES)
        at = min(failed, key=lambda at: report.cases[at].input.size, default=None)
    if at is None:
        return row
    link = _link(report, solution, at)
    if solution.verdict is Verdict.CE:
        link = link._replace(text="compiler output")
    return row._replace(failure=link)


def _link(report: ProblemReport, solution: SolutionReport, at: int) -> Link:
    """Returns a link to a card. It goes by names, so it outlasts a new run."""
    names = {"problem": report.name, "solution": solution.name, "case": report.cases[at].name}
    shown = {key: one_line(name) for key, name in names.items()}
    return Link(summary.case_label(shown["case"]), f"#{urlencode(shown)}")


def _short(text: str) -> str:
    return clip(one_line(text.partition("\n")[0]), _DETAIL_ROOM)
