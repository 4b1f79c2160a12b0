"""The failure card: all that is needed to understand one result, and to repeat it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.model.blob import Blob
from judge.model.notes import some_of
from judge.model.problem import Case
from judge.model.result import Evidence, ProblemReport, Result
from judge.model.verdict import FAILURES, Verdict
from judge.report import summary
from judge.report.excerpts import blob_lines, excerpt_lines, in_quotes, log_lines
from judge.report.text import (
    ELLIPSIS,
    Style,
    clip,
    columns,
    counted,
    labelled,
    one_line,
    paint,
    paragraph,
    printable,
    shell_command,
    verdict_style,
)

MARGIN = 12  # the labels' columns
_DIALOGUE_ROWS = 12
_PICTURE_ROWS = 60
_MESSAGE_ROWS = 8
_MEASURED = frozenset({Verdict.TLE, Verdict.MLE})
# How the message about a function's result says that the whole of it is a string.
_EXPECTED_STRING = r'(?:differs from .*: )?expected "'
_ACTUAL_STRING = r'(?:differs from .*: )?expected .*, got "'


class Section(NamedTuple):
    """A labelled part of a card. Its lines are printable."""

    label: str
    lines: Sequence[str]
    pointer: int | None = None  # the index of the line that marks a difference


def render_card(
    solution_name: str,
    case: Case,
    result: Result,
    *,
    command: Sequence[str],
    width: int,
    colour: bool,
    extra: Sequence[Section] = (),
) -> str:
    """Renders one result's card, with no last newline. Only the command may exceed `width`."""
    name = summary.case_label(case.name)
    where = "" if result.verdict is Verdict.CE or not name else f" on {name}"
    heading = paragraph(one_line(f"{result.verdict}: {solution_name}{where}"), width)
    rule = " " + "-" * (width - columns(heading[-1]) - 1)
    lines = [
        paint("\n".join(heading), verdict_style(result.verdict), colour)
        + paint(rule.rstrip(), Style.DIM, colour)
    ]
    room = section_room(width)
    sections = [*cause_sections(result, room), *extra]
    if result.verdict is not Verdict.CE:
        sections += case_sections(case, room)
    sections += evidence_sections(result, room)
    if command:
        sections.append(Section("rerun", [shell_command(command)]))
    return "\n".join([*lines, render_sections(sections, colour=colour)])


def render_failure(
    report: ProblemReport, failure: summary.Failure, *, width: int, colour: bool
) -> str:
    """Renders the card of a solution that is not ok, with its count of failed cases."""
    first, *others = failure.solutions
    room = section_room(width)
    extra = []
    if others:
        names = some_of(one_line(other.name) for other in others)
        extra.append(Section("also for", paragraph(names, room)))
    elif failure.result.verdict is not Verdict.CE and len(first.results) > 1:
        failed = sum(result.verdict in FAILURES for result in first.results)
        tally = f"{failed:,} of {counted(len(first.results), 'case')}"
        if first.expected != (Verdict.AC,):
            tally += f"; it is expected to get {' or '.join(first.expected)}"
        extra.append(Section("failed", paragraph(tally, room)))
    elif first.ok:
        extra.append(Section("note", ["this failure is expected"]))
    command = summary.rerun_words(report, first, failure.case.name)
    return render_card(
        first.name,
        failure.case,
        failure.result,
        command=command,
        width=width,
        colour=colour,
        extra=extra,
    )


def section_room(width: int) -> int:
    return max(width - MARGIN, 20)


def render_sections(sections: Sequence[Section], *, colour: bool) -> str:
    lines = []
    for label, content, pointer in sections:
        painted = (
            paint(line, Style.BAD, colour and index == pointer)
            for index, line in enumerate(content)
        )
        lines += labelled(paint(f"  {label}", Style.DIM, colour), painted, MARGIN)
    return "\n".join(line.rstrip() for line in lines)


def cause_sections(result: Result, room: int) -> Iterator[Section]:
    if result.message.strip():
        message = paragraph(result.message[: 2 * _MESSAGE_ROWS * room], room)
        yield Section("why", _first(message, _MESSAGE_ROWS))
    if result.evidence and result.evidence.hint:
        yield Section("hint", paragraph(one_line(result.evidence.hint), room))
    if result.verdict in _MEASURED:
        used = f"{result.cpu_s:.3f} s CPU, {result.wall_s:.3f} s wall, {result.memory_mib:.1f} MiB"
        yield Section("used", paragraph(used, room))
    if result.worker:
        yield Section("worker", paragraph(result.worker, room))


def case_sections(case: Case, room: int) -> Iterator[Section]:
    if case.origin:
        yield Section("from", paragraph(one_line(case.origin), room))
    yield Section("input", blob_lines(case.input, room))


def evidence_sections(result: Result, room: int) -> Iterator[Section]:
    evidence = result.evidence or Evidence()
    if test := evidence.test:
        yield Section(
            "test", [f"{test.number:,} of {test.of:,}:", *blob_lines(Blob.of(test.text), room)]
        )
    for label, excerpt, says_string in (
        ("expected", evidence.expected, _EXPECTED_STRING),
        ("actual", evidence.actual, _ACTUAL_STRING),
    ):
        if excerpt is not None:
            if re.match(says_string, result.message):
                excerpt = in_quotes(excerpt)
            yield Section(label, *excerpt_lines(excerpt, room))
    if evidence.transcript:
        turns = [
            clip(f"{'solution  ' if ours else 'interactor'} > {_turn(line, room)}", room)
            for ours, line in evidence.transcript[-_DIALOGUE_ROWS:]
        ]
        earlier = [ELLIPSIS] if len(turns) < len(evidence.transcript) else []
        yield Section("dialogue", earlier + turns)
    if evidence.stderr.strip():
        if result.verdict is Verdict.CE:  # the first error is the one to fix
            yield Section("compiler", log_lines(evidence.stderr, room, rows=20, from_start=True))
        else:
            yield Section("stderr", log_lines(evidence.stderr, room))
    if evidence.picture and evidence.picture.text.strip():
        yield picture_section(evidence.picture.text, room)


def picture_section(text: str, room: int) -> Section:
    rows = text.strip("\n").split("\n", _PICTURE_ROWS)
    lines = [clip(printable(row[: 4 * room]).expandtabs(), room) for row in rows[:_PICTURE_ROWS]]
    if len(rows) > _PICTURE_ROWS:
        lines.append(ELLIPSIS)
    return Section("picture", lines)


def _turn(line: bytes, room: int) -> str:
    return one_line(line[: 4 * room].removesuffix(b"\n"))


def _first(lines: list[str], rows: int) -> list[str]:
    return lines if len(lines) <= rows else [*lines[:rows], ELLIPSIS]
