"""A whole run as text for a terminal: tables, cards, notes and a summary."""

from collections.abc import Iterable, Iterator

from judge.model.notes import some_of
from judge.model.result import ProblemReport, RunReport
from judge.report import summary
from judge.report.card import render_failure
from judge.report.text import Style, counted, labelled, paint, paragraph
from judge.report.verdict_table import render_verdicts

MOST_CARDS = 20  # for one problem; more would push its table out of a terminal's scrollback


def render_run(report: RunReport, *, width: int = 100, colour: bool = False) -> str:
    """Renders a whole run for the terminal, with no last newline."""
    blocks = [
        block for problem in report.problems for block in _problem_blocks(problem, width, colour)
    ]
    outcome = "\n".join(paragraph(summary.outcome(report), width))
    blocks.append(paint(outcome, _outcome_style(report), colour))
    return "\n\n".join(filter(None, blocks))


def _outcome_style(report: RunReport) -> Style:
    if not report.ok:
        return Style.BAD
    has_gaps = any(summary.as_expected(each) != "yes" for each in report.solutions)
    return Style.WARNING if has_gaps else Style.GOOD


def render_remarks(
    label: str, remarks: Iterable[str], style: Style, *, width: int, colour: bool
) -> str:
    """Renders notes or errors, each escaped and wrapped after the label."""
    indent = len(label) + 2
    margin = paint(f"{label}:", style, colour)
    return "\n".join(
        line
        for remark in remarks
        for line in labelled(margin, paragraph(remark, width - indent), indent)
    )


def cards(report: ProblemReport, *, width: int, colour: bool) -> Iterator[str]:
    failures = summary.failures(report)
    for failure in failures[:MOST_CARDS]:
        yield render_failure(report, failure, width=width, colour=colour)
    if rest := [s.name for failure in failures[MOST_CARDS:] for s in failure.solutions]:
        more = f"{counted(len(rest), 'more solution')} failed: {some_of(rest)}."
        yield "\n".join(paragraph(f"{more} Add -s NAME to see the card of one.", width))


def _problem_blocks(report: ProblemReport, width: int, colour: bool) -> Iterator[str]:
    yield render_verdicts(report, width=width, colour=colour)
    yield from cards(report, width=width, colour=colour)
    remarks = (
        render_remarks(label, texts, style, width=width, colour=colour)
        for label, texts, style in (
            ("unexpected", summary.unmet_expectations(report), Style.BAD),
            ("note", report.notes, Style.WARNING),
            ("error", report.errors, Style.BAD),
        )
    )
    yield "\n".join(filter(None, remarks))
