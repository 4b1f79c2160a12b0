"""A run as GitHub-flavoured Markdown, for pasting into a pull request."""

import re
from collections.abc import Iterable, Iterator

from judge.model.result import ProblemReport, RunReport
from judge.report import summary, verdict_table
from judge.report.run_text import cards
from judge.report.text import one_line

_MOST_GROUPS = 12


def run_document(report: RunReport) -> Iterator[str]:
    for problem in report.problems:
        yield from (f"{block}\n\n" for block in _problem_blocks(problem) if block)
    if report.notes:
        yield _remarks("Note", report.notes) + "\n\n"
    yield f"**{summary.outcome(report)}**\n"


def code(text: str) -> str:
    """Puts text in a code span, where Markdown reads no markup, link, mention or emoji."""
    fence = _fence(text, 1)
    padding = " " if "`" in text or text != text.strip() else ""
    return f"{fence}{padding}{one_line(text) or ' '}{padding}{fence}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _problem_blocks(report: ProblemReport) -> Iterator[str]:
    yield f"### {code(summary.title(report))}"
    yield "; ".join([summary.conditions(report), *verdict_table.legend(report)])
    if report.cases or report.solutions:
        yield _table(report)
    for card in cards(report, width=100, colour=False):
        fence = _fence(card, 3)
        yield f"{fence}text\n{card}\n{fence}"
    yield _remarks("Unexpected", summary.unmet_expectations(report))
    yield _remarks("Note", report.notes)
    yield _remarks("Error", report.errors)


def _table(report: ProblemReport) -> str:
    groups = verdict_table.at_most(report, verdict_table.tally_groups(report), _MOST_GROUPS)
    header, *rows = (
        [cell.text.replace("\n", " ") for cell in row]
        for row in verdict_table.verdict_rows(report, groups, verdict_table.Layout())
    )
    header[1 : len(groups) + 1] = [f"{code(group.label)} ({group.size})" for group in groups]
    for row, solution in zip(rows, report.solutions, strict=True):
        row[0] = code(solution.name) + (" \\*" if solution.name == report.problem.reference else "")
    words = len(groups) + 3
    rule = ["---"] * words + ["--:"] * (len(header) - words)
    return "\n".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
        for row in (header, rule, *rows)
    )


def _remarks(label: str, remarks: Iterable[str]) -> str:
    return "\n".join(f"- {label}: {code(remark)}" for remark in remarks)
