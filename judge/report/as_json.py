"""A run as JSON, in pieces, so that a large one is never in memory as a whole."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping

from judge.model.problem import Case
from judge.model.result import ProblemReport, Result, RunReport, SolutionReport
from judge.report import summary
from judge.report.text import printable

SCHEMA = 1


def run_document(report: RunReport) -> Iterator[str]:
    """ASCII, with one line for each case of each solution."""
    fields = {
        "schema": SCHEMA,
        "ok": report.ok,
        "seed": report.seed,
        "seconds": number(report.seconds),
        "notes": [text(note) for note in report.notes],
    }
    yield from _object(fields, "problems", map(_problem, report.problems))
    yield "\n"


def number(value: float | None) -> float | None:
    """JSON has no infinity and no NaN."""
    return round(value, 6) if value is not None and math.isfinite(value) else None


def text(value: str) -> str:
    """Spells out bytes that are not UTF-8: strict parsers refuse a lone surrogate."""
    if value.isascii():
        return value
    return "".join(printable(c) if "\ud800" <= c <= "\udfff" else c for c in value)


def _object(
    fields: Mapping[str, object], key: str, items: Iterable[Iterable[str]]
) -> Iterator[str]:
    """An object with these fields and, last, a list whose items come in pieces."""
    yield f'{json.dumps(fields)[:-1]}, "{key}": ['
    for index, item in enumerate(items):
        yield ",\n" if index else "\n"
        yield from item
    yield "]}"


def _problem(report: ProblemReport) -> Iterator[str]:
    problem = report.problem
    limits = problem.judging.limits
    fields = {
        "name": text(problem.name),
        "title": text(problem.title),
        "ok": report.ok,
        "reference": problem.reference and text(problem.reference),
        "limits": {
            "time_s": number(limits.time_s),
            "memory_mib": number(limits.memory_mib),
            "output_mib": number(limits.output_mib),
        },
        "notes": [text(note) for note in report.notes],
        "errors": [text(error) for error in report.errors],
    }
    return _object(fields, "solutions", (_solution(report, s) for s in report.solutions))


def _solution(report: ProblemReport, solution: SolutionReport) -> Iterator[str]:
    cpu_s, memory_mib = summary.peaks(solution) or (None, None)
    fields = {
        "name": text(solution.name),
        "language": solution.solution.program.language.name,
        "expected": solution.expected,
        "verdict": solution.verdict,
        "ok": solution.ok,
        "unmet": text(solution.unmet),
        "culprit": None if solution.culprit is None else text(report.cases[solution.culprit].name),
        "score": number(solution.score),
        "cpu_s": number(cpu_s),
        "memory_mib": number(memory_mib),
    }
    return _object(fields, "cases", map(_case, report.cases, solution.results))


def _case(case: Case, result: Result) -> tuple[str]:
    fields = {
        "name": text(case.name),
        "group": text(case.group),
        "verdict": result.verdict,
        "cpu_s": number(result.cpu_s),
        "wall_s": number(result.wall_s),
        "memory_mib": number(result.memory_mib),
        "message": text(result.message),
        "score": number(result.score),
        "worker": text(result.worker),
    }
    return (json.dumps(fields),)
