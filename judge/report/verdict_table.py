"""The verdict table: a row a solution, a column a group of cases."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.model.result import ProblemReport, SolutionReport
from judge.model.verdict import FAILURES, Verdict, strongest
from judge.report import summary
from judge.report.table_layout import (
    Cell,
    column_widths,
    distinct_labels,
    folded,
    lay_out,
    total_width,
)
from judge.report.text import (
    Style,
    clip,
    columns,
    counted,
    one_line,
    paint,
    paragraph,
    tail,
    verdict_style,
)

_MOST_GROUPS = 40  # more columns than this are unreadable, however wide the terminal


class Group(NamedTuple):
    """One column: a group of cases, or several that were merged to save room."""

    label: str
    size: int
    tallies: tuple[Counter[Verdict], ...]  # one for each solution


class Layout(NamedTuple):
    name_room: int = 60
    group_room: int = 30
    terse: bool = False  # shorter headers
    tight: bool = False  # one space between columns
    counts: bool = True  # "WA x3" rather than "WA"


# Roomiest first. If none fits, groups are merged under the last.
_LAYOUTS = (
    Layout(),
    Layout(44, 12),
    Layout(36, 10, terse=True),
    Layout(30, 10, terse=True, tight=True),
    Layout(24, 8, terse=True, tight=True),
    Layout(20, 7, terse=True, tight=True, counts=False),
)


def render_verdicts(report: ProblemReport, *, width: int, colour: bool) -> str:
    """Renders the title, the table and its legend, within `width` if that is 50 or more."""
    if not (report.cases or report.solutions):
        return _heading(report, [], width, colour)
    every_group = tally_groups(report)
    for groups, layout in _attempts(report, every_group, width):
        rows = verdict_rows(report, groups, layout)
        if total_width(column_widths(rows), tight=layout.tight) <= width:
            break
    numbers = range(len(groups) + 3, len(rows[0]))
    key = legend(report)
    if 1 < len(groups) < len(every_group):
        key.append(f"{groups[-1].label}: the other groups, together")
    table = lay_out(rows, colour=colour, right=numbers, tight=layout.tight)
    return f"{_heading(report, key, width, colour)}\n\n{table}"


def _heading(report: ProblemReport, key: Sequence[str], width: int, colour: bool) -> str:
    title = "\n".join(paragraph(summary.title(report), width))
    subtitle = "\n".join(paragraph("; ".join([summary.conditions(report), *key]), width))
    return f"{paint(title, Style.BOLD, colour)}\n{paint(subtitle, Style.DIM, colour)}"


def legend(report: ProblemReport) -> list[str]:
    """Names the Python interpreters that were used, and explains the table's marks."""
    languages = (each.solution.program.language for each in report.solutions)
    key = list(dict.fromkeys(each.interpreter for each in languages if each.interpreter))
    if any(solution.name == report.problem.reference for solution in report.solutions):
        key.append("* is the reference")
    if partly := next((each for each in report.solutions if each.partly_checked), None):
        checked = counted(partly.checked, "case")
        key.append(f"{summary.verdict_text(partly)} is AC on only {checked}")
    return key


def tally_groups(report: ProblemReport) -> list[Group]:
    names = [case.group for case in report.cases]
    groups = {
        name: Group(summary.group_label(name), size, tuple(Counter() for _ in report.solutions))
        for name, size in Counter(names).items()
    }
    for row, solution in enumerate(report.solutions):
        verdicts = (result.verdict for result in solution.results)
        for (name, verdict), count in Counter(zip(names, verdicts, strict=True)).items():
            groups[name].tallies[row][verdict] = count
    return list(groups.values())


def at_most(report: ProblemReport, groups: Sequence[Group], limit: int) -> Sequence[Group]:
    """Merges the groups with the fewest failures into one, so that `limit` columns are left."""
    if len(groups) <= limit:
        return groups

    def priority(index: int) -> tuple[int, int, int]:
        worst = [_shown_verdict(tally) for tally in groups[index].tallies]
        failed = [s for s, v in zip(report.solutions, worst, strict=True) if v in FAILURES]
        return sum(not s.ok for s in failed), len(failed), sum(v is not Verdict.AC for v in worst)

    ranked = sorted(range(len(groups)), key=priority, reverse=True)
    rest = [groups[index] for index in ranked[limit - 1 :]]
    tallies = tuple(
        sum(row, Counter[Verdict]()) for row in zip(*(g.tallies for g in rest), strict=True)
    )
    merged = Group(f"{len(rest)} more" if limit > 1 else "all", sum(g.size for g in rest), tallies)
    return [*(groups[index] for index in sorted(ranked[: limit - 1])), merged]


def verdict_rows(
    report: ProblemReport, groups: Sequence[Group], layout: Layout
) -> list[list[Cell]]:
    """Returns the header, and then a row for each solution."""
    scored = any(solution.score is not None for solution in report.solutions)
    header = [
        "solution",
        *_group_headers(groups, layout.group_room),
        "verdict",
        "ok" if layout.terse else "expected",
        *(["score"] if scored else []),
        "time\n(s)",
        "mem\n(MiB)" if layout.terse else "memory\n(MiB)",
    ]
    rows = [[Cell(text) for text in header]]
    names = [
        one_line(solution.name) + (" *" if solution.name == report.problem.reference else "")
        for solution in report.solutions
    ]
    for row, label in enumerate(distinct_labels(names, layout.name_room)):
        solution = report.solutions[row]
        rows.append(
            [
                Cell(label),
                *(_group_cell(solution, group.tallies[row], layout) for group in groups),
                _verdict_cell(solution),
                Cell(summary.as_expected(solution), None if solution.ok else Style.BAD),
                *([Cell(summary.score_text(solution.score))] if scored else []),
                *map(Cell, _figures(report, solution)),
            ]
        )
    return rows


def _figures(report: ProblemReport, solution: SolutionReport) -> tuple[str, str]:
    """Returns the cells for a solution's slowest time and its peak memory."""
    peaks, at = summary.peaks(solution), summary.slowest_case(report, solution)
    if peaks is None or at is None:
        return "-", "-"
    slowest = solution.results[at]
    if summary.hit_wall_cap(report, slowest):
        return f"{slowest.wall_s:.1f} wall", f"{peaks[1]:.1f}"
    return f"{slowest.cpu_s:.3f}", f"{peaks[1]:.1f}"


def _attempts(
    report: ProblemReport, groups: Sequence[Group], width: int
) -> Iterator[tuple[Sequence[Group], Layout]]:
    """Yields ways to draw the table, each narrower than the one before."""
    most = max(1, min(_MOST_GROUPS, (width - 33) // 4))
    if len(groups) <= most:
        yield from ((groups, layout) for layout in _LAYOUTS)
    tightest = _LAYOUTS[-1]
    for limit in range(min(most, len(groups)), 0, -1):
        yield at_most(report, groups, limit), tightest
    for name_room in (16, 12, 8):
        yield at_most(report, groups, 1), tightest._replace(name_room=name_room)


def _group_headers(groups: Sequence[Group], room: int) -> list[str]:
    """Returns each group's header: its name on up to three lines, over its number of cases."""
    whole = [_folded_between_words(group.label, room) for group in groups]
    short = [
        text if text.count("\n") < 3 else f"{clip(group.label, room)}\n{tail(group.label, room)}"
        for group, text in zip(groups, whole, strict=True)
    ]
    labels = short if len(set(short)) == len(set(whole)) else whole
    return [f"{label}\n({group.size})" for label, group in zip(labels, groups, strict=True)]


def _folded_between_words(name: str, room: int) -> str:
    """Wraps a name, letting a word run a little over rather than splitting it."""
    longest = max(map(columns, re.split("(?<=[ /_-])", name)))
    return folded(name, longest if room < longest <= room + 3 else room)


def _shown_verdict(tally: Counter[Verdict]) -> Verdict:
    """Returns the verdict for a group's cell: its strongest, and AC only if all cases got it."""
    return strongest(tally.keys() - {Verdict.AC} or tally.keys())


def _verdict_cell(solution: SolutionReport) -> Cell:
    style = verdict_style(solution.verdict, expected=solution.ok)
    return Cell(summary.verdict_text(solution), Style.WARNING if solution.partly_checked else style)


def _group_cell(solution: SolutionReport, tally: Counter[Verdict], layout: Layout) -> Cell:
    verdict = _shown_verdict(tally)
    count = f" x{tally[verdict]}" if layout.counts and len(tally) > 1 else ""
    return Cell(f"{verdict}{count}", verdict_style(verdict, expected=solution.ok))
