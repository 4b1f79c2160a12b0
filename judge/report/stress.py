"""What stress found, for the terminal and as JSON."""

from collections.abc import Iterator

from judge.model.stress import Coverage, Failure, Slowest, StressReport
from judge.model.verdict import Verdict
from judge.report.card import Section, render_card, section_room
from judge.report.json_writer import json_document
from judge.report.table_layout import render_table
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

_GUESSED = "The input's format and ranges were guessed, so legal inputs may lie outside them."


def render_stress(report: StressReport, *, width: int, colour: bool) -> str:
    """Renders the cards and a summary, without notes, errors or a last newline."""
    parts = [_card(failure, width, colour) for failure in report.failures]
    if report.slowest:
        headers = ["solution", "time (s)", "MiB", "slowest input"]
        rows = [_slowest_row(each, width) for each in report.slowest]
        parts.append(render_table(headers, rows, width=width, right=(1, 2)))
    style = Style.GOOD if report.ok else Style.BAD if report.failures else Style.WARNING
    lines = [paint("\n".join(paragraph(_summary(report), width)), style, colour)]
    if report.coverage.distinct and not report.failures:
        lines += paragraph(_coverage(report.coverage), width)
    if report.is_guess and report.ok:
        lines += paragraph(_GUESSED, width)
    if report.rerun and (report.cases_run or report.errors):
        lines.append(paint("repeat with: ", Style.DIM, colour) + shell_command(report.rerun))
    return "\n\n".join([*parts, "\n".join(lines)])


def _slowest_row(slowest: Slowest, width: int) -> list[str]:
    name, case, result = slowest
    seconds = f"{result.cpu_s:.3f}"
    if result.verdict is Verdict.TLE:
        seconds = f"over {seconds}"
    start = clip(one_line(case.input.read(width).strip()), width // 2)
    return [name, seconds, f"{result.memory_mib:.1f}", start]


def _card(failure: Failure, width: int, colour: bool) -> str:
    room, size = section_room(width), failure.case.input.size
    extra = []
    if failure.was_shrunk:
        change = f"from {byte_size(failure.found_bytes)} to {byte_size(size)}"
        extra.append(Section("shrunk", [change]))
    if failure.note:
        extra.append(Section("note", paragraph(failure.note, room)))
    if failure.is_guess:
        extra.append(Section("guessed", paragraph(_question(failure), room)))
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


def _question(failure: Failure) -> str:
    if failure.is_validated:
        return "this input's format and ranges were guessed, and the validator accepts it"
    question = "this input's format and ranges were guessed. Is it legal?"
    if failure.saved_as:
        return question
    return f"{question} If so, repeat with --save; if not, correct the draft of `judge infer`."


def _summary(report: StressReport) -> str:
    cases = counted(report.cases_run, "case")
    pace = f"in {report.search_seconds:.1f} s ({report.rate:,.0f} a second)"
    tested = one_line(f"{', '.join(report.solutions)} against {report.against or 'nothing'}")
    if report.failures:
        names = one_line(", ".join(failure.solution for failure in report.failures))
        if report.failures[0].result.verdict is Verdict.CE:
            return f"FAILED: {names} did not compile."
        searched = f" after {cases}" if report.search_seconds else ""
        if report.failures[0].is_guess:
            searched = f" on a guessed input,{searched}"
        return f"FAILED: {names}{searched}, in {report.seconds:.2f} s."
    if report.errors and not report.against and report.coverage.only_run:
        tried = "No crash, trap or broken limit"
        if report.coverage.split_into_tests:
            tried = "No crash, trap, broken limit or state kept between tests"
        return f"UNCHECKED: {one_line(', '.join(report.solutions))}. {tried} in {cases} {pace}."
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


def _coverage(coverage: Coverage) -> str:
    distinct = counted(coverage.distinct, "distinct input")
    parts = [distinct if coverage.distinct_is_exact else f"Over {distinct}"]
    if coverage.compared:
        parts.append(f"largest compared: {byte_size(coverage.largest_compared)}")
    if coverage.only_run:
        only_run = counted(coverage.only_run, "case")
        parts.append(f"largest only run: {byte_size(coverage.largest_only_run)} ({only_run})")
    if coverage.dropped:
        parts.append(f"dropped as not legal: {coverage.dropped:,}")
    return "; ".join(parts) + "."


def stress_document(report: StressReport) -> Iterator[str]:
    document = {
        "ok": report.ok,
        "problem": report.problem.name,
        "solutions": report.solutions,
        "against": report.against,
        "seed": report.seed,
        "cases_run": report.cases_run,
        "coverage": report.coverage._asdict(),
        "seconds": report.seconds,
        "search_seconds": report.search_seconds,
        "guessed": report.is_guess,
        "complete": report.complete,
        "interrupted": report.interrupted,
        "failures": list(map(_failure, report.failures)),
        "slowest": list(map(_slowest, report.slowest)),
        "notes": report.notes,
        "errors": report.errors,
    }
    return json_document(document)


def _slowest(slowest: Slowest) -> dict[str, object]:
    name, case, result = slowest
    return {
        "solution": name,
        "cpu_s": result.cpu_s,
        "memory_mib": result.memory_mib,
        "input": decoded(case.input.read()),
        "origin": case.origin,
    }


def _failure(failure: Failure) -> dict[str, object]:
    case = failure.case
    return {
        "solution": failure.solution,
        "verdict": failure.result.verdict,
        "message": failure.result.message,
        "input": decoded(case.input.read()),
        "answer": case.answer and decoded(case.answer.read()),
        "origin": case.origin,
        "found_bytes": failure.found_bytes,
        "note": failure.note,
        "guessed": failure.is_guess,
        "saved_as": failure.saved_as,
        "rerun": failure.rerun,
    }
