"""One case as text for a terminal: its input, its answer, and what each solution made of it."""

from collections.abc import Iterator

from judge.model.notes import Note
from judge.model.result import Evidence, Result
from judge.model.show import CaseReport, OutputGroup
from judge.model.verdict import FAILURES, Verdict
from judge.report.card import (
    Section,
    cause_sections,
    evidence_sections,
    picture_section,
    render_sections,
    section_room,
)
from judge.report.excerpts import blob_lines
from judge.report.run_text import render_remarks
from judge.report.summary import NOT_RUN, unjudged_runs
from judge.report.text import Style, abridge, columns, one_line, paint, paragraph, verdict_style

_ROWS = 30  # of an input or an output
_MEASURES_WIDTH = 26


def render_case(report: CaseReport, *, width: int, colour: bool) -> str:
    """Renders one case and each group of outputs for the terminal, with no last newline."""
    run, room = report.run, section_room(width)
    expected = {solution.name for solution in run.solutions if solution.ok}
    title = f"{run.name}: {report.case.name}"
    blocks = [_block(title, Style.BOLD, list(_case_sections(report, room)), width, colour)]
    for group in report.groups:
        names = [name for name, _ in group.members]
        verdicts = "/".join(dict.fromkeys(result.verdict for _, result in group.members))
        who = f"{len(names)} solutions agree" if len(names) > 1 else names[0]
        as_expected = expected.issuperset(names)
        remark = ", as expected" if as_expected and group.first.verdict in FAILURES else ""
        style = verdict_style(group.first.verdict, expected=as_expected)
        sections = list(_group_sections(group, room))
        blocks.append(_block(f"{verdicts}: {who}{remark}", style, sections, width, colour))
    notes, errors = run.notes, run.errors
    if report.only_ran:
        notes, errors = (*notes, *map(Note, errors)), ()
    blocks.append(render_remarks("note", notes, Style.WARNING, width=width, colour=colour))
    blocks.append(render_remarks("error", errors, Style.BAD, width=width, colour=colour))
    blocks.append(paint(", ".join(unjudged_runs(run.solutions)), Style.WARNING, colour))
    return "\n\n".join(filter(None, blocks))


def _block(title: str, style: Style, sections: list[Section], width: int, colour: bool) -> str:
    heading = abridge(one_line(title), width)
    rule = f" {'-' * (width - columns(heading) - 1)}".rstrip()
    body = render_sections(sections, colour=colour)
    return f"{paint(heading, style, colour)}{paint(rule, Style.DIM, colour)}\n{body}".rstrip()


def _case_sections(report: CaseReport, room: int) -> Iterator[Section]:
    case = report.case
    yield Section("from", paragraph(one_line(case.origin), room))
    yield Section("input", blob_lines(case.input, room, rows=_ROWS))
    if case.answer:
        source = paragraph(one_line(f"(from {report.answer_source})"), room)
        yield Section("answer", [*blob_lines(case.answer, room, rows=_ROWS), *source])
    if report.picture.strip():
        yield picture_section(report.picture, room)


def _group_sections(group: OutputGroup, room: int) -> Iterator[Section]:
    first, evidence = group.first, group.first.evidence or Evidence()
    if first.verdict not in NOT_RUN:
        yield Section("runs" if len(group.members) > 1 else "run", list(_member_lines(group, room)))
    yield from (section for section in cause_sections(first, room) if section.label != "used")
    if first.output and (first.output.size or first.verdict not in FAILURES - {Verdict.WA}):
        lines = blob_lines(first.output, room, rows=_ROWS)
        yield Section("output", lines)
        # An output of a few words needs no pointer to where it goes wrong.
        if evidence.actual and evidence.actual.mark is not None and first.output.size > 12:
            yield from _evidence(first, Evidence(evidence.expected, evidence.actual), room)
    yield from _evidence(first, Evidence(transcript=evidence.transcript), room)
    for name, result in group.members:
        stderr = (result.evidence or Evidence()).stderr
        for section in _evidence(result, Evidence(stderr=stderr), room):
            whose = paragraph(one_line(f"({name})"), room) if len(group.members) > 1 else []
            yield Section(section.label, [*whose, *section.lines])
    if group.picture.strip():
        yield picture_section(group.picture, room)


def _evidence(result: Result, part: Evidence, room: int) -> Iterator[Section]:
    return evidence_sections(result._replace(evidence=part), room)


def _member_lines(group: OutputGroup, room: int) -> Iterator[str]:
    names = [abridge(one_line(name), max(room - _MEASURES_WIDTH, 12)) for name, _ in group.members]
    widest = max(map(columns, names))
    for name, (_, result) in zip(names, group.members, strict=True):
        measures = f"{result.verdict:<4} {result.cpu_s:6.3f} s {result.memory_mib:4.0f} MiB"
        yield f"{name}{' ' * (widest - columns(name))}  {measures}"
