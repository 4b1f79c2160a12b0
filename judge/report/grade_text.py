"""A class's grades as text: a row for each submitter, and a card for each way of failing."""

from collections import Counter
from collections.abc import Sequence

from judge.model.grade import Grade, GradeReport, NoVerdict
from judge.model.notes import some_of
from judge.model.verdict import FAILURES, Verdict
from judge.report import summary
from judge.report.card import Section, render_card, section_room
from judge.report.run_text import render_remarks
from judge.report.table_layout import Cell, render_table
from judge.report.text import Style, counted, one_line, paint, paragraph, verdict_style

STATES = ("passed", "failed", *NoVerdict)
_CASES_NAMED = 12
_MOST_CARDS = 50  # in one submitter's file
_FILE_WIDTH = 100


def render_grades(report: GradeReport, *, width: int = 100, colour: bool = False) -> str:
    """Renders the table, a card for each group of submitters and the last line."""
    heading = paint(summary.title(report.problem), Style.BOLD, colour)
    if report.problem.cases:
        heading += "\n" + paint(summary.conditions(report.problem), Style.DIM, colour)
    blocks = [
        heading,
        _table(report, width, colour),
        *(_group_card(report, group, width, colour) for group in failure_groups(report)),
        render_remarks("error", report.errors, Style.BAD, width=width, colour=colour),
        paint(
            "\n".join(paragraph(outcome(report), width)),
            Style.GOOD if report.ok else Style.BAD,
            colour,
        ),
    ]
    return "\n\n".join(filter(None, blocks))


def outcome(report: GradeReport) -> str:
    """Sums up the class in one line."""
    states = Counter(map(state, report.grades))
    counts = [f"{states[s]:,} {s}" for s in STATES if states[s]]
    extent = (
        f"{report.status.name}: {counted(len(report.grades), 'submitter')} "
        f"on {counted(len(report.cases), 'case')} in {report.run.seconds:.2f} s"
    )
    left_out = ", ".join(summary.left_out(report.run, "submitter"))
    return "; ".join(filter(None, (extent, ", ".join(counts), left_out)))


def state(grade: Grade) -> str:
    """Returns the one of `STATES` under which a submitter is counted."""
    if isinstance(grade.verdict, NoVerdict):
        return grade.verdict
    return "passed" if grade.verdict is Verdict.AC else "failed"


def failure_groups(report: GradeReport) -> list[list[Grade]]:
    """Groups the submitters who fail the same cases, the largest group first."""
    groups: dict[object, list[Grade]] = {}
    for grade in report.grades:
        if grade.verdict in FAILURES:
            key = grade.verdict is Verdict.CE, tuple(failed_cases(grade))
            groups.setdefault(key, []).append(grade)
    return sorted(groups.values(), key=len, reverse=True)


def failed_cases(grade: Grade) -> list[int]:
    results = grade.solution.results if grade.solution else ()
    return [at for at, result in enumerate(results) if result.verdict in FAILURES - {Verdict.JE}]


def _table(report: GradeReport, width: int, colour: bool) -> str:
    rows: list[list[str | Cell]] = []
    for grade in report.grades:
        style = Style.WARNING
        if isinstance(grade.verdict, Verdict):
            style = verdict_style(grade.verdict)
        passed = "-" if grade.passed is None else f"{grade.passed} of {len(report.cases)}"
        note = "; ".join(note.partition("\n")[0] for note in grade.notes)
        score = summary.score_text(grade.score)
        rows.append([grade.name, Cell(grade.verdict, style), passed, score, note])
    headers = ["submitter", "verdict", "passed", "score", "note"]
    if not any(grade.notes for grade in report.grades):
        headers, rows = headers[:-1], [row[:-1] for row in rows]
    return render_table(headers, rows, width=width, colour=colour, right=(2, 3))


def _group_card(report: GradeReport, group: Sequence[Grade], width: int, colour: bool) -> str:
    """Renders the smallest failure of a group's first submitter, with who else fails the same."""
    first, room = group[0], section_room(width)
    assert first.solution and first.solution.culprit is not None
    case = report.problem.cases[first.solution.culprit]
    who = f"{counted(len(group), 'submitter')}: {', '.join(one_line(g.name) for g in group)}"
    extra = [Section("group", paragraph(who, room))]
    if first.verdict is not Verdict.CE:
        failed = [one_line(report.cases[at]) for at in failed_cases(first)]
        tally = f"{len(failed):,} of {counted(len(report.cases), 'case')}"
        if len(failed) < len(report.cases):
            tally += f": {some_of(failed, _CASES_NAMED)}"
        extra.append(Section("failed", paragraph(tally, room)))
    return render_card(
        first.name,
        case,
        first.solution.results[first.solution.culprit],
        command=summary.rerun_words(report.problem, first.solution, case.name),
        width=width,
        colour=colour,
        extra=extra,
    )


def submitter_cards(report: GradeReport, grade: Grade) -> str:
    """Renders one submitter's result and cards. It names nobody else, and has no command."""
    result = str(grade.verdict)
    if grade.passed is not None:
        result += f", passed {grade.passed:,} of {counted(len(report.cases), 'case')}"
    if grade.score is not None:
        result += f", score {summary.score_text(grade.score)}"
    lines = [f"judge grade: {summary.title(report.problem)}", f"{one_line(grade.name)}: {result}"]
    blocks = ["\n".join([*lines, *(f"note: {one_line(note)}" for note in grade.notes)])]
    if grade.solution:
        failed = failed_cases(grade)[: 1 if grade.verdict is Verdict.CE else None]
        for at in failed[:_MOST_CARDS]:
            case, own = report.problem.cases[at]._replace(origin=""), grade.solution.results[at]
            blocks.append(
                render_card(grade.name, case, own, command=(), width=_FILE_WIDTH, colour=False)
            )
        if len(failed) > _MOST_CARDS:
            blocks.append(f"{counted(len(failed) - _MOST_CARDS, 'more case')} failed.")
    return "\n\n".join(blocks) + "\n"
