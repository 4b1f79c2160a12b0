"""A run as JUnit XML: a suite for each solution of each problem, a test for each case."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from judge.model.result import ProblemReport, RunReport, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.report import summary
from judge.report.card import render_card
from judge.report.text import one_line, printable

_MOST_CARDS = 10  # for one solution, besides its smallest failure; the rest have their message


class Test(NamedTuple):
    name: str
    seconds: float = 0.0
    element: str = ""  # failure, error, skipped or system-out; "" for a plain pass
    kind: str = ""
    message: str = ""
    card: str = ""


def run_document(report: RunReport) -> Iterator[str]:
    """Yields the XML. It holds a failure or an error exactly when the run is not ok."""
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<testsuites name="judge" time="{report.seconds:.3f}">\n'
    for problem in report.problems:
        for solution in problem.solutions:
            yield from _suite(f"{problem.name}.{solution.name}", list(_tests(problem, solution)))
        for name in problem.problem.skipped_solutions:
            skipped = Test("(not judged)", element="skipped", message="it cannot be judged")
            yield from _suite(f"{problem.name}.{name}", [skipped])
        errors = [
            Test(f"(error {number})", element="error", kind="JE", message=error)
            for number, error in enumerate(problem.errors, 1)
        ]
        if problem.interrupted:
            message = "the run was interrupted"
            errors.append(Test("(interrupted)", 0, "error", "interrupted", message))
        if errors:
            yield from _suite(problem.name, errors)
    if left_out := summary.left_out(report):
        filtered = Test("(filtered out)", element="skipped", message=", ".join(left_out))
        yield from _suite("(filters)", [filtered])
    yield "</testsuites>\n"


def _tests(report: ProblemReport, solution: SolutionReport) -> Iterator[Test]:
    blamed = 0
    for index, (case, result) in enumerate(zip(report.cases, solution.results, strict=True)):
        verdict = result.verdict
        message = f"{verdict}: {result.message}" if result.message else verdict.value
        test = Test(case.name, summary.seconds(report, result), "", verdict.value, message)
        if index == solution.culprit or summary.is_unexpected(solution, case, result):
            blamed += 1
            test = test._replace(element="error" if verdict is Verdict.JE else "failure")
            if blamed <= _MOST_CARDS or index == solution.culprit:
                command = summary.rerun_words(report, solution, case.name)
                card = render_card(
                    solution.name, case, result, command=command, width=100, colour=False
                )
                test = test._replace(card=card)
        elif verdict in FAILURES:
            test = test._replace(element="system-out", message=f"as expected, {message}")
        elif verdict is not Verdict.AC:
            state = "not checked" if verdict is Verdict.RAN else "not run"
            test = test._replace(element="skipped", message=f"{state}, {message}")
        yield test
    if not solution.ok and not blamed:
        yield Test("(expectation)", element="failure", kind="unmet", message=solution.unmet)


def _suite(name: str, tests: list[Test]) -> Iterator[str]:
    counts = Counter(test.element for test in tests)
    suite = _quoted(name)
    yield (
        f'  <testsuite name={suite} tests="{len(tests)}" failures="{counts["failure"]}" '
        f'errors="{counts["error"]}" skipped="{counts["skipped"]}" '
        f'time="{sum(test.seconds for test in tests):.3f}">\n'
    )
    for test in tests:
        start = (
            f'    <testcase classname={suite} name={_quoted(test.name)} time="{test.seconds:.3f}"'
        )
        yield f"{start}>{_outcome(test)}</testcase>\n" if test.element else f"{start}/>\n"
    yield "  </testsuite>\n"


def _outcome(test: Test) -> str:
    if test.element == "skipped":
        return f"<skipped message={_quoted(test.message)}/>"
    attributes = f" type={_quoted(test.kind)} message={_quoted(test.message)}"
    body = escape(printable(test.card or test.message), quote=False)
    opening = test.element + ("" if test.element == "system-out" else attributes)
    return f"<{opening}>{body}</{test.element}>"


def _quoted(text: str) -> str:
    # XML 1.0 forbids most control characters even as references, so they are spelled out.
    return f'"{escape(one_line(text))}"'
