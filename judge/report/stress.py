"""What stress found, for the terminal and as JSON."""

import json
from collections.abc import Iterator

from judge.model.stress import Failure, Slowest, StressReport
from judge.model.verdict import Verdict
from judge.report.as_json import SCHEMA, number, text
from judge.report.card import Section, render_card, section_room
from judge.report.grid import render_table
from judge.report.text import (
    Style,
    byte_size,
    clip,
    counted,
    decoded,
    one_line,
    paint,
    paragraph,
    shell_command,
)


def render_stress(report: StressReport, *, width: int, colour: bool) -> str:
    """The cards, and then a summary. Has no last newline, and leaves out notes and errors."""
    parts = [_card(failure, width, colour) for failure in report.failures]
    if report.slowest:
        headers = ["solution", "time (s)", "MiB", "slowest input"]
        rows = [_slowest_row(each, width) for each in report.slowest]
        parts.append(render_table(headers, rows, width=width, right=(1, 2)))
    style = Style.GOOD if report.ok else Style.BAD if report.failures else Style.WARNING
    lines = [paint("\n".join(paragraph(_summary(report), width)), style, colour)]
    if report.rerun and (report.cases_run or report.errors):
        lines.append(paint("repeat with: ", Style.DIM, colour) + shell_command(report.rerun))
    return "\n\n".join([*parts, "\n".join(lines)])


def _slowest_row(slowest: Slowest, width: int) -> list[str]:
    name, case, result = slowest
    seconds = f"{'over ' * (result.verdict is Verdict.TLE)}{result.cpu_s:.3f}"
    start = clip(one_line(case.input.read(width).strip()), width // 2)
    return [name, seconds, f"{result.memory_mib:.1f}", start]


def _card(failure: Failure, width: int, colour: bool) -> str:
    room, size = section_room(width), failure.case.input.size
    extra = []
    if size < failure.found_bytes and not failure.note.startswith("not shrunk"):
        change = f"from {byte_size(failure.found_bytes)} to {byte_size(size)}"
        extra.append(Section("shrunk", [change]))
    if failure.note:
        extra.append(Section("note", paragraph(failure.note, room)))
    if failure.saved_as:
        extra.append(Section("saved as", [one_line(failure.saved_as)]))
    return render_card(
        failure.solution,
        failure.case,
        failure.result,
        command=failure.rerun,
        width=width,
        colour=colour,
        extra=extra,
    )


def _summary(report: StressReport) -> str:
    cases = counted(report.cases_run, "case")
    pace = f"in {report.search_seconds:.1f} s ({report.rate:,.0f} a second)"
    tested = one_line(f"{', '.join(report.solutions)} against {report.against}")
    if report.failures:
        names = one_line(", ".join(failure.solution for failure in report.failures))
        if report.failures[0].result.verdict is Verdict.CE:
            return f"FAILED: {names} did not compile."
        searched = f" after {cases}" if report.search_seconds else ""
        return f"FAILED: {names}{searched}, in {report.seconds:.2f} s."
    if report.errors:
        return f"Stopped by an error after {cases}."
    if report.interrupted:
        return f"Interrupted, with no failure in {cases} {pace}: {tested}."
    if report.complete:
        return f"No failure on all {counted(report.cases_run, 'input')}, {pace}: {tested}."
    if report.complete is False:
        return (
            f"No failure on the {counted(report.cases_run, 'smallest input')}, {pace}: {tested}. "
            "That is not all of them: cap variables with --max NAME=N, or allow more --time."
        )
    return f"No failure in {cases} {pace}: {tested}."


def stress_document(report: StressReport) -> Iterator[str]:
    document = {
        "schema": SCHEMA,
        "ok": report.ok,
        "problem": text(report.problem.name),
        "solutions": list(map(text, report.solutions)),
        "against": text(report.against),
        "seed": report.seed,
        "cases_run": report.cases_run,
        "seconds": number(report.seconds),
        "search_seconds": number(report.search_seconds),
        "complete": report.complete,
        "interrupted": report.interrupted,
        "failures": list(map(_failure, report.failures)),
        "slowest": list(map(_slowest, report.slowest)),
        "notes": list(map(text, report.notes)),
        "errors": list(map(text, report.errors)),
    }
    yield json.dumps(document, indent=1) + "\n"


def _slowest(slowest: Slowest) -> dict[str, object]:
    name, case, result = slowest
    return {
        "solution": text(name),
        "cpu_s": number(result.cpu_s),
        "memory_mib": number(result.memory_mib),
        "input": text(decoded(case.input.read())),
        "origin": text(case.origin),
    }


def _failure(failure: Failure) -> dict[str, object]:
    case = failure.case
    return {
        "solution": text(failure.solution),
        "verdict": failure.result.verdict,
        "message": text(failure.result.message),
        "input": text(decoded(case.input.read())),
        "answer": case.answer and text(decoded(case.answer.read())),
        "origin": text(case.origin),
        "found_bytes": failure.found_bytes,
        "note": text(failure.note),
        "saved_as": failure.saved_as and text(failure.saved_as),
        "rerun": list(map(text, failure.rerun)),
    }
