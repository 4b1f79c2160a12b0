"""What an audit found, for the terminal and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence

from judge.model.audit import (
    AuditReport,
    CaughtSolution,
    Finding,
    Mutant,
    MutantStatus,
    SuggestedCase,
    TimeLimitMargin,
    Timing,
    Topic,
)
from judge.model.blob import Blob
from judge.report.json_writer import json_document
from judge.report.table_layout import Cell, render_table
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
    """Renders an audit for the terminal, without its notes, errors or a last newline."""

    def prose(words: str, style: Style | None = None) -> str:
        return paint("\n".join(paragraph(words, width)), style, colour)

    def table(headers: Sequence[str], rows: Sequence[Sequence[str | Cell]]) -> str:
        return render_table(headers, rows, width=width, colour=colour) if rows else ""

    parts = [
        prose(f"{report.problem.name}: audit of {counted(report.cases, 'case')}", Style.BOLD),
        table(["wrong solution", "caught by", "cases"], list(map(_caught_row, report.caught))),
    ]
    if report.margin:
        parts.append(prose(_margin_text(report.margin, report.problem.judging.limits.time_s)))
    for solution in dict.fromkeys(mutant.solution for mutant in report.mutants):
        own = [mutant for mutant in report.mutants if mutant.solution == solution]
        statuses = Counter(mutant.status for mutant in own)
        tally = ", ".join(
            f"{statuses[status]} {status}" for status in MutantStatus if statuses[status]
        )
        alive = [
            mutant
            for mutant in own
            if mutant.status not in (MutantStatus.KILLED, MutantStatus.TIMED_OUT)
        ]
        alive.sort(key=lambda mutant: not mutant.case)
        rows: list[list[str | Cell]] = [
            [str(m.line), m.before, m.after, Cell(m.case, Style.BAD) if m.case else m.status.value]
            for m in alive[:_MOST_SURVIVORS]
        ]
        if len(alive) > len(rows):
            tally += f" (--json lists all; here are {len(rows)})"
        parts.append(prose(f"{counted(len(own), 'mutant')} of {solution}: {tally}"))
        parts.append(table(["line", "original", "survivor", "killed by"], rows))
    suggested = [
        [each.case.name, *map(_start, (each.case.input, each.case.answer))]
        for each in report.suggested_cases
    ]
    parts.append(table(["offered case", "input", "answer"], suggested))
    parts.append("\n".join(_findings(report.findings, width, colour)))
    style = Style.WARNING if report.unchecked else Style.GOOD
    parts.append(prose(_summary(report), style if report.ok else Style.BAD))
    return "\n\n".join(filter(None, parts))


def _caught_row(caught: CaughtSolution) -> list[str]:
    count = counted(len(caught.cases), "case") + (" or more" if caught.skipped else "")
    more = ", ..." if len(caught.cases) > _MOST_CASES else ""
    return [caught.solution, count, ", ".join(caught.cases[:_MOST_CASES]) + more]


def _margin_text(margin: TimeLimitMargin, limit_s: float) -> str:
    def timing(each: Timing) -> str:
        seconds = f"over {each.cpu_s:g}" if each.stopped else f"{each.cpu_s:.3f}"
        return f"{seconds} s ({each.solution} on {each.case})"

    slow = margin.fastest_too_slow
    return (
        f"slowest accepted: {timing(margin.slowest_accepted)}\n"
        f"present limit:    {limit_s:g} s\n"
        f"fastest too slow: {timing(slow) if slow else 'no solution times out as expected'}\n"
        f"suggested {margin.arithmetic}"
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
            if topic is Topic.UNCHECKED:
                label, message = paint("gap", Style.WARNING, colour), f"not checked: {message}"
            yield from labelled(label, paragraph(message, width - _FINDING_INDENT), _FINDING_INDENT)


def _summary(report: AuditReport) -> str:
    if report.errors:
        return "Stopped by an error."
    must_fix = sum(finding.must_fix for finding in report.findings)
    words = f"FAILED: {counted(must_fix, 'thing')} to fix" if must_fix else "Nothing to fix"
    if report.unchecked and not must_fix:
        words = f"No fault found, but {counted(len(report.unchecked), 'thing')} not checked"
    words += f", in {report.seconds:.1f} s."
    if report.suggested_cases and (path := report.suggested_cases[0].saved_as):
        saved = counted(len(report.suggested_cases), "case")
        return f"{words} Saved {saved} in {path.rpartition('/')[0]}."
    return f"{words} Keep the offered cases with --save." if report.suggested_cases else words


def audit_document(report: AuditReport) -> Iterator[str]:
    document = {
        "ok": report.ok,
        "problem": report.problem.name,
        "cases": report.cases,
        "seconds": report.seconds,
        "findings": (_finding(f) for f in report.findings if f.topic is not Topic.UNCHECKED),
        "unchecked": report.unchecked,
        "catches": map(_caught, report.caught),
        "time_limit": report.problem.judging.limits.time_s,
        "room": report.margin and _margin(report.margin),
        "mutants": map(_mutant, report.mutants),
        "offered": map(_suggested_case, report.suggested_cases),
        "notes": report.notes,
        "errors": report.errors,
    }
    return json_document(document)


def _suggested_case(suggested: SuggestedCase) -> dict[str, object]:
    case = suggested.case
    return {
        "name": case.name,
        "input": decoded(case.input.read()),
        "answer": case.answer and decoded(case.answer.read()),
        "saved_as": suggested.saved_as,
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {"topic": finding.topic, "message": finding.message, "must_fix": finding.must_fix}


def _caught(caught: CaughtSolution) -> dict[str, object]:
    return {"solution": caught.solution, "cases": caught.cases, "skipped": caught.skipped}


def _margin(margin: TimeLimitMargin) -> dict[str, object]:
    return {
        "slowest_accepted": _timing(margin.slowest_accepted),
        "fastest_too_slow": margin.fastest_too_slow and _timing(margin.fastest_too_slow),
        "suggested_s": margin.suggested_s,
        "arithmetic": margin.arithmetic,
    }


def _timing(timing: Timing) -> dict[str, object]:
    return {
        "solution": timing.solution,
        "case": timing.case,
        "cpu_s": timing.cpu_s,
        "stopped": timing.stopped,
    }


def _mutant(mutant: Mutant) -> dict[str, object]:
    return {
        "solution": mutant.solution,
        "line": mutant.line,
        "before": mutant.before,
        "after": mutant.after,
        "fate": mutant.status,
        "case": mutant.case,
    }
