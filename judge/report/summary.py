"""The facts and phrases that every kind of report shares."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.model.problem import Case
from judge.model.result import ProblemReport, Result, RunReport, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.report.text import counted, one_line

NOT_RUN = frozenset({Verdict.CE, Verdict.SKIP})


class Failure(NamedTuple):
    """The case to show for a solution that is not ok, or for all that share one judge error."""

    solutions: tuple[SolutionReport, ...]
    case: Case
    result: Result


def title(report: ProblemReport) -> str:
    named = report.problem.title not in ("", report.name)
    return one_line(f"{report.name}: {report.problem.title}" if named else report.name)


def conditions(report: ProblemReport) -> str:
    if not (report.cases or report.solutions):
        return "interrupted before any result" if report.interrupted else "not judged"
    limits = report.problem.judging.limits
    return (
        f"{counted(len(report.cases), 'case')}, "
        f"limits {limits.time_s:g} s and {limits.memory_mib:g} MiB"
        f"{'; interrupted' if report.interrupted else ''}"
    )


def group_label(group: str) -> str:
    return one_line(group) or "cases"


def peaks(solution: SolutionReport) -> tuple[float, float] | None:
    """Returns a solution's slowest CPU time and its peak memory, or None if it never ran."""
    ran = [result for result in solution.results if result.verdict not in NOT_RUN]
    if not ran:
        return None
    return max(result.cpu_s for result in ran), max(result.memory_mib for result in ran)


def hit_wall_cap(report: ProblemReport, result: Result) -> bool:
    """Tests whether a run was stopped by the clock, so that its CPU time says nothing."""
    limit_s = report.problem.judging.limits.time_s
    return result.verdict is Verdict.TLE and result.cpu_s <= limit_s < result.wall_s


def seconds(report: ProblemReport, result: Result) -> float:
    """Returns the time to show for a run: CPU time, or wall time if that is what stopped it."""
    return result.wall_s if hit_wall_cap(report, result) else result.cpu_s


def slowest_case(report: ProblemReport, solution: SolutionReport) -> int | None:
    """Returns the index of the case on which a solution took longest; None if it never ran."""
    results = solution.results
    ran = (at for at, result in enumerate(results) if result.verdict not in NOT_RUN)
    return max(ran, key=lambda at: seconds(report, results[at]), default=None)


def score_text(score: float | None) -> str:
    return "-" if score is None else f"{round(score, 6):.10g}"


def verdict_text(solution: SolutionReport) -> str:
    """Returns a solution's verdict, with its share of the cases if AC holds for only some."""
    if solution.partly_checked:
        return f"{solution.verdict} {solution.checked}/{len(solution.results)}"
    return solution.verdict.value


def as_expected(solution: SolutionReport) -> str:
    if not solution.ok:
        return "NO"
    if solution.partly_checked:
        return "partly"
    return "-" if solution.verdict in (Verdict.RAN, Verdict.SKIP) else "yes"


def is_unexpected(solution: SolutionReport, case: Case, result: Result) -> bool:
    """Tests whether a result is one of the failures that keep the solution from being ok."""
    if solution.ok or result.verdict not in FAILURES:
        return False
    return result.verdict is Verdict.JE or any(
        result.verdict not in rule.permitted and (rule.cases is None or case.name in rule.cases)
        for rule in solution.solution.expectations
    )


def failures(report: ProblemReport) -> list[Failure]:
    """Chooses the case to show for each solution that is not ok. Equal judge errors share one."""
    found: dict[object, Failure] = {}
    for position, solution in enumerate(report.solutions):
        if (at := report.card_case(solution)) is None:
            continue
        result = solution.results[at]
        key = result.message if result.verdict is Verdict.JE else position
        first = found.get(key) or Failure((), report.cases[at], result)
        found[key] = first._replace(solutions=(*first.solutions, solution))
    return list(found.values())


def unmet_expectations(report: ProblemReport) -> list[str]:
    """Returns a line for each solution that is not ok, if no single case is the cause."""
    return [
        f"{one_line(solution.name)}: {solution.unmet or 'not as expected'}"
        for solution in report.solutions
        if not solution.ok and solution.culprit is None
    ]


def case_label(name: str) -> str:
    """Returns a case's name for a sentence, in which a bare number would read as a count."""
    return f"case {name}" if name.isdigit() else name


def rerun_words(report: ProblemReport, solution: SolutionReport, case: str) -> tuple[str, ...]:
    """Returns the command that repeats one solution on one case, or on all if it keeps state."""
    words = solution.rerun or (*run_words(report), *option("-s", solution.name))
    return words if solution.keeps_state else (*words, *option("-c", case))


def run_words(report: ProblemReport) -> tuple[str, ...]:
    return report.rerun or ("judge", "run", *(report.problem.target or (report.name,)))


def option(flag: str, value: str) -> tuple[str, ...]:
    # On its own, a value that starts with a dash would be read as another option.
    return (f"{flag}={value}",) if value.startswith("-") else (flag, value)


def outcome(report: RunReport) -> str:
    """Sums up the whole run in one line: how it ended, and what was not checked."""
    solutions = report.solutions
    cases = sum(len(problem.cases) for problem in report.problems)
    states = {
        "as expected": sum(as_expected(solution) == "yes" for solution in solutions),
        "not as expected": sum(not solution.ok for solution in solutions),
        "partly checked": sum(s.ok and s.partly_checked for s in solutions),
        "not checked": sum(s.ok and s.verdict is Verdict.RAN for s in solutions),
        "skipped": sum(s.ok and s.verdict is Verdict.SKIP for s in solutions),
    }
    states["skipped"] += report.skipped_solutions
    counts = [f"{count:,} {state}" for state, count in states.items() if count]
    if report.errors:
        counts.append(counted(len(report.errors), "error"))
    total = len(solutions) + report.skipped_solutions
    extent = (
        f"{report.status.name}: {counted(total, 'solution')} on {counted(cases, 'case')} "
        f"in {report.seconds:.2f} s"
    )
    gaps = [*unjudged_runs(solutions), *left_out(report)]
    return "; ".join(filter(None, (extent, ", ".join(counts), ", ".join(gaps))))


def unjudged_runs(solutions: Sequence[SolutionReport]) -> list[str]:
    """Returns phrases that count the results that are RAN and SKIP, if there are any."""
    counts = {
        "not checked": sum(solution.unchecked for solution in solutions),
        "skipped": sum(solution.skipped for solution in solutions),
    }
    return [f"{counted(count, 'run')} {state}" for state, count in counts.items() if count]


def left_out(report: RunReport, noun: str = "solution") -> list[str]:
    """Returns phrases that count what the filters left out, if they left out anything."""
    counts = {noun: report.solutions_left_out, "case": report.cases_left_out}
    return [f"{counted(count, what)} filtered out" for what, count in counts.items() if count]
