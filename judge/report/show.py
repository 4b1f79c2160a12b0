"""One case as text for a terminal: its input, its answer, and what each solution made of it."""

from collections.abc import Iterator

from judge.engine.inspection import Camp, Inspection
from judge.model.result import Evidence, Result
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
from judge.report.summary import NOT_RUN
from judge.report.terminal import render_remarks
from judge.report.text import Style, abridge, columns, one_line, paint, paragraph, verdict_style

_ROWS = 30  # of an input or an output
_MEASURES_WIDTH = 26


def render_case(inspection: Inspection, *, width: int, colour: bool) -> str:
    """Has no last newline."""
    report, room = inspection.report, section_room(width)
    expected = {solution.name for solution in report.solutions if solution.ok}
    title = f"{report.name}: {inspection.case.name}"
    blocks = [_block(title, Style.BOLD, list(_case_sections(inspection, room)), width, colour)]
    for camp in inspection.camps:
        names = [name for name, _ in camp.members]
        verdicts = "/".join(dict.fromkeys(result.verdict for _, result in camp.members))
        who = f"{len(names)} solutions agree" if len(names) > 1 else names[0]
        as_expected = expected.issuperset(names)
        remark = ", as expected" if as_expected and camp.first.verdict in FAILURES else ""
        style = verdict_style(camp.first.verdict, expected=as_expected)
        sections = list(_camp_sections(camp, room))
        blocks.append(_block(f"{verdicts}: {who}{remark}", style, sections, width, colour))
    remarks = (*inspection.notes, *report.errors)
    blocks.append(render_remarks("note", remarks, Style.WARNING, width=width, colour=colour))
    return "\n\n".join(filter(None, blocks))


def _block(title: str, style: Style, sections: list[Section], width: int, colour: bool) -> str:
    heading = abridge(one_line(title), width)
    rule = f" {'-' * (width - columns(heading) - 1)}".rstrip()
    body = render_sections(sections, colour=colour)
    return f"{paint(heading, style, colour)}{paint(rule, Style.DIM, colour)}\n{body}".rstrip()


def _case_sections(inspection: Inspection, room: int) -> Iterator[Section]:
    case = inspection.case
    yield Section("from", paragraph(one_line(case.origin), room))
    yield Section("input", blob_lines(case.input, room, rows=_ROWS))
    if case.answer:
        source = paragraph(one_line(f"(from {inspection.answer_source})"), room)
        yield Section("answer", [*blob_lines(case.answer, room, rows=_ROWS), *source])
    if inspection.picture.strip():
        yield picture_section(inspection.picture, room)


def _camp_sections(camp: Camp, room: int) -> Iterator[Section]:
    first, evidence = camp.first, camp.first.evidence or Evidence()
    if first.verdict not in NOT_RUN:
        yield Section("runs" if len(camp.members) > 1 else "run", list(_member_lines(camp, room)))
    yield from (section for section in cause_sections(first, room) if section.label != "used")
    if first.output and (first.output.size or first.verdict not in FAILURES - {Verdict.WA}):
        lines = blob_lines(first.output, room, rows=_ROWS)
        yield Section("output", lines)
        # An output of a few words needs no pointer to where it goes wrong.
        if evidence.actual and evidence.actual.mark is not None and first.output.size > 12:
            yield from _evidence(first, Evidence(evidence.expected, evidence.actual), room)
    yield from _evidence(first, Evidence(dialogue=evidence.dialogue), room)
    for name, result in camp.members:
        stderr = (result.evidence or Evidence()).stderr
        for section in _evidence(result, Evidence(stderr=stderr), room):
            whose = paragraph(one_line(f"({name})"), room) if len(camp.members) > 1 else []
            yield Section(section.label, [*whose, *section.lines])
    if camp.picture.strip():
        yield picture_section(camp.picture, room)


def _evidence(result: Result, part: Evidence, room: int) -> Iterator[Section]:
    return evidence_sections(result._replace(evidence=part), room)


def _member_lines(camp: Camp, room: int) -> Iterator[str]:
    names = [abridge(one_line(name), max(room - _MEASURES_WIDTH, 12)) for name, _ in camp.members]
    widest = max(map(columns, names))
    for name, (_, result) in zip(names, camp.members, strict=True):
        measures = f"{result.verdict:<4} {result.cpu_s:6.3f} s {result.memory_mib:4.0f} MiB"
        yield f"{name}{' ' * (widest - columns(name))}  {measures}"
