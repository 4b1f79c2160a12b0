"""A run as JSON."""

from collections.abc import Iterator

from judge.model.problem import Case
from judge.model.result import ProblemReport, Result, RunReport, SolutionReport
from judge.model.verdict import Verdict
from judge.report import summary
from judge.report.json_writer import json_document
from judge.report.text import decoded


def run_document(report: RunReport) -> Iterator[str]:
    return json_document(
        {
            "ok": report.ok,
            "seed": report.seed,
            "seconds": report.seconds,
            "interrupted": report.interrupted,
            "all_checked": report.all_checked,
            "unchecked": report.unchecked,
            "skipped": report.skipped,
            "left_out": {"solutions": report.solutions_left_out, "cases": report.cases_left_out},
            "notes": report.notes,
            "errors": report.errors,
            "problems": map(_problem, report.problems),
        }
    )


def _problem(report: ProblemReport) -> dict[str, object]:
    problem = report.problem
    limits = problem.judging.limits
    return {
        "name": problem.name,
        "title": problem.title,
        "ok": report.ok,
        "interrupted": report.interrupted,
        "reference": problem.reference,
        "limits": {
            "time_s": limits.time_s,
            "memory_mib": limits.memory_mib,
            "output_mib": limits.output_mib,
        },
        "notes": report.notes,
        "errors": report.errors,
        "skipped_solutions": problem.skipped_solutions,
        "solutions": (solution_fields(report, solution) for solution in report.solutions),
    }


def solution_fields(report: ProblemReport, solution: SolutionReport) -> dict[str, object]:
    cpu_s, memory_mib = summary.peaks(solution) or (None, None)
    compiler_output = solution.results[0].stderr if solution.verdict is Verdict.CE else b""
    return {
        "name": solution.name,
        "language": solution.solution.program.language.name,
        "interpreter": solution.solution.program.language.interpreter or None,
        "expected": solution.expected,
        "verdict": solution.verdict,
        "ok": solution.ok,
        "partly_checked": solution.partly_checked,
        "checked": solution.checked,
        "unchecked": solution.unchecked,
        "skipped": solution.skipped,
        "unmet": solution.unmet,
        "culprit": None if solution.culprit is None else report.cases[solution.culprit].name,
        "score": solution.score,
        "cpu_s": cpu_s,
        "memory_mib": memory_mib,
        "compiler_output": decoded(compiler_output),
        "cases": map(_case, report.cases, solution.results),
    }


def _case(case: Case, result: Result) -> dict[str, object]:
    return {
        "name": case.name,
        "group": case.group,
        "verdict": result.verdict,
        "cpu_s": result.cpu_s,
        "wall_s": result.wall_s,
        "memory_mib": result.memory_mib,
        "message": result.message,
        "stderr": "" if result.verdict is Verdict.CE else decoded(result.stderr),
        "score": result.score,
        "worker": result.worker,
    }
