"""What an audit found, for the terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from judge.model.audit import AuditReport, Catch, Fate, Finding, Offer, Room, Timing
from judge.model.blob import Blob
from judge.report.as_json import SCHEMA, number, text
from judge.report.grid import Cell, render_table
from judge.report.text import (
    Style,
    clip,
    counted,
    decoded,
    labelled,
    one_line,
    paint,
    paragraph,
)

_MOST_OF_A_TOPIC, _MOST_CASES, _MOST_SURVIVORS = 8, 4, 30
_FINDING_INDENT = 8


def render_audit(report: AuditReport, *, width: int, colour: bool) -> str:
    """Has no last newline, and leaves out notes and errors."""

    def prose(words: str, style: Style | None = None) -> str:
        return paint("\n".join(paragraph(words, width)), style, colour)

    def table(headers: Sequence[str], rows: Sequence[Sequence[str | Cell]]) -> str:
        return render_table(headers, rows, width=width, colour=colour) if rows else ""

    parts = [
        prose(f"{report.problem.name}: audit of {counted(report.cases, 'case')}", Style.BOLD),
        table(["wrong solution", "caught by", "cases"], list(map(_catch, report.catches))),
    ]
    if report.room:
        parts.append(prose(_room(report.room, report.problem.judging.limits.time_s)))
    for solution in dict.fromkeys(mutant.solution for mutant in report.mutants):
        own = [mutant for mutant in report.mutants if mutant.solution == solution]
        fates = Counter(mutant.fate for mutant in own)
        tally = ", ".join(f"{fates[fate]} {fate}" for fate in Fate if fates[fate])
        alive = [mutant for mutant in own if mutant.fate not in (Fate.KILLED, Fate.TIMED_OUT)]
        alive.sort(key=lambda mutant: not mutant.case)
        rows: list[list[str | Cell]] = [
            [str(m.line), m.before, m.after, Cell(m.case, Style.BAD) if m.case else m.fate.value]
            for m in alive[:_MOST_SURVIVORS]
        ]
        if len(alive) > len(rows):
            tally += f" (--json lists all; here are {len(rows)})"
        parts.append(prose(f"{counted(len(own), 'mutant')} of {solution}: {tally}"))
        parts.append(table(["line", "original", "survivor", "killed by"], rows))
    offered = [
        [each.case.name, *map(_start, (each.case.input, each.case.answer))]
        for each in report.offers
    ]
    parts.append(table(["offered case", "input", "answer"], offered))
    parts.append("\n".join(_findings(report.findings, width, colour)))
    parts.append(prose(_summary(report), Style.GOOD if report.ok else Style.BAD))
    return "\n\n".join(filter(None, parts))


def _catch(catch: Catch) -> list[str]:
    count = counted(len(catch.cases), "case") + (" or more" if catch.skipped else "")
    more = ", ..." if len(catch.cases) > _MOST_CASES else ""
    return [catch.solution, count, ", ".join(catch.cases[:_MOST_CASES]) + more]


def _room(room: Room, limit_s: float) -> str:
    def timing(each: Timing) -> str:
        seconds = f"over {each.cpu_s:g}" if each.stopped else f"{each.cpu_s:.3f}"
        return f"{seconds} s ({each.solution} on {each.case})"

    slow = room.fastest_too_slow
    return (
        f"slowest accepted: {timing(room.slowest_accepted)}\n"
        f"present limit:    {limit_s:g} s\n"
        f"fastest too slow: {timing(slow) if slow else 'no solution times out as expected'}\n"
        f"suggested {room.arithmetic}"
    )


def _start(data: Blob | None) -> str:
    return clip(one_line(data.read(200).strip()), 30) if data else ""


def _findings(findings: Sequence[Finding], width: int, colour: bool) -> Iterator[str]:
    totals, seen = Counter(each.topic for each in findings), Counter[str]()
    for topic, message, must_fix in sorted(findings, key=lambda each: each.must_fix):
        seen[topic] += 1
        if seen[topic] == _MOST_OF_A_TOPIC < totals[topic]:
            message = f"and {totals[topic] - seen[topic] + 1:,} more like that; --json lists all"
        if seen[topic] <= _MOST_OF_A_TOPIC:
            label = paint(*(("FIX", Style.BAD) if must_fix else ("advice", Style.WARNING)), colour)
            yield from labelled(label, paragraph(message, width - _FINDING_INDENT), _FINDING_INDENT)


def _summary(report: AuditReport) -> str:
    if report.errors:
        return "Stopped by an error."
    must_fix = sum(finding.must_fix for finding in report.findings)
    words = f"FAILED: {counted(must_fix, 'thing')} to fix" if must_fix else "Nothing to fix"
    words += f", in {report.seconds:.1f} s."
    if report.offers and (path := report.offers[0].saved_as):
        return f"{words} Saved {counted(len(report.offers), 'case')} in {path.rpartition('/')[0]}."
    return f"{words} Keep the offered cases with --save." if report.offers else words


def audit_document(report: AuditReport) -> Iterator[str]:
    document = {
        "schema": SCHEMA,
        "ok": report.ok,
        "problem": report.problem.name,
        "cases": report.cases,
        "seconds": report.seconds,
        "findings": report.findings,
        "catches": report.catches,
        "time_limit": report.problem.judging.limits.time_s,
        "room": report.room,
        "mutants": report.mutants,
        "offered": list(map(_offer, report.offers)),
        "notes": report.notes,
        "errors": report.errors,
    }
    yield json.dumps(_plain(document), indent=1) + "\n"


def _offer(offer: Offer) -> dict[str, object]:
    case = offer.case
    return {
        "name": case.name,
        "input": decoded(case.input.read()),
        "answer": case.answer and decoded(case.answer.read()),
        "saved_as": offer.saved_as,
    }


def _plain(value: Any) -> object:
    """Named tuples become objects, and text and numbers become what strict JSON can hold."""
    value = value._asdict() if hasattr(value, "_asdict") else value
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    if isinstance(value, float):
        return number(value)
    return text(value) if isinstance(value, str) else value
