"""What the page's script draws: every verdict and figure, and as many cards as fit."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from judge.model.result import MOST_PICTURES, PAGE_BYTES, ProblemReport, Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.report import summary
from judge.report.card import Section, case_sections, cause_sections, evidence_sections
from judge.report.text import head, one_line, shell_command

_ROOM = 88
_PROSE_ROOM = 300  # the browser wraps it
_CARD_OVERHEAD = 100  # bytes charged for a card's own entry, so that equal cards are not free
_LETTERS = {verdict: chr(ord("a") + index) for index, verdict in enumerate(Verdict)}


def problem_data(report: ProblemReport, budget: int) -> dict[str, Any]:
    """Builds the page's data for one problem, in about `budget` bytes.

    The cards get what the matrix leaves, but each solution's smallest failure always has one.
    """
    limit_s = report.problem.judging.limits.time_s
    matrix = {
        "name": one_line(report.name),
        "limit": limit_s * 1000,
        "limitText": f"{limit_s:g} s",
        "run": shell_command(summary.run_words(report)),
        "cases": [one_line(case.name) for case in report.cases],
        # The rerun command's words for a case, where they are not simply "-c NAME".
        "options": {
            index: words
            for index, case in enumerate(report.cases)
            if (words := shell_command(summary.option("-c", case.name))) != f"-c {case.name}"
        },
        "solutions": [_solution_data(report, solution) for solution in report.solutions],
    }
    store = _CardStore(report, budget - _size(matrix))
    for row, solution in enumerate(report.solutions):
        if solution.culprit is not None:
            store.add_card(row, 0 if solution.verdict is Verdict.CE else solution.culprit)
    for row, column in _by_priority(report):
        if store.room <= 0:
            break
        store.add_card(row, column)
    for column in range(len(report.cases)):
        if store.room <= 0:
            break
        store.add_input(column)
    return {**matrix, "parts": store.parts, "inputs": store.inputs, "cards": store.cards}


def _solution_data(report: ProblemReport, solution: SolutionReport) -> dict[str, Any]:
    results = solution.results
    return {
        "name": one_line(solution.name),
        "option": shell_command(summary.option("-s", solution.name)),
        "rerun": shell_command(solution.rerun),
        "keepsState": solution.keeps_state,
        "expected": " or ".join(solution.expected),
        # One letter a case, in the order of `Verdict`; a capital if it was not expected.
        "verdicts": "".join(
            _LETTERS[result.verdict].upper()
            if summary.is_unexpected(solution, case, result)
            else _LETTERS[result.verdict]
            for case, result in zip(report.cases, results, strict=True)
        ),
        "ms": [round(summary.seconds(report, result) * 1000) for result in results],
        "wall": [at for at, result in enumerate(results) if summary.hit_wall_cap(report, result)],
        "mib": [round(result.memory_mib) for result in results],
        "skips": list(_skip_reasons(report, solution)),
    }


def _skip_reasons(report: ProblemReport, solution: SolutionReport) -> Iterator[tuple[int, str]]:
    """Yields why cases were skipped, each reason with the first index from which it holds."""
    group_ends: dict[str, str] = {}
    last, otherwise = "", "the run was interrupted" if report.interrupted else "the checker hung"
    for at, (case, result) in enumerate(zip(report.cases, solution.results, strict=True)):
        if result.verdict is Verdict.SKIP:
            reason = result.message or group_ends.get(case.group, otherwise)
            if reason != last:
                yield at, one_line(last := reason)
        elif result.verdict is Verdict.JE:
            otherwise = f"the judge failed on {case.name}"
        elif result.verdict in case.rules.ends_group - solution.solution.continues_after:
            reason = f"{result.verdict} on {case.name} ended its group; --all-cases goes on"
            group_ends.setdefault(case.group, reason)


def _by_priority(report: ProblemReport) -> Iterator[tuple[int, int]]:
    """Yields the cells that have something to show: failures first, one solution after another."""

    def worth_showing(row: int, failed: bool) -> Iterator[tuple[int, int]]:
        for column, result in enumerate(report.solutions[row].results):
            if result.verdict is Verdict.SKIP or (result.verdict is Verdict.CE and column):
                continue  # a compile error has one card, for all its cases
            if (result.verdict in FAILURES) == failed and (result.evidence or result.message):
                yield row, column

    for failed in (True, False):
        turns = zip_longest(*(worth_showing(row, failed) for row in range(len(report.solutions))))
        yield from filter(None, chain.from_iterable(turns))


class _CardStore:
    """The page's cards, stored as indexes into `parts` so that what they share is stored once."""

    def __init__(self, report: ProblemReport, room: int) -> None:
        self.room = room
        self.parts: list[tuple[object, ...]] = []
        self.inputs: dict[int, list[int]] = {}
        self.cards: dict[str, tuple[list[int], list[int]]] = {}  # before and after the input
        self._report = report
        self._indexes: dict[Section, int] = {}

    def add_input(self, column: int) -> None:
        if column not in self.inputs:
            self.inputs[column] = self._stored(case_sections(self._report.cases[column], _ROOM))

    def add_card(self, row: int, column: int) -> None:
        result = self._report.solutions[row].results[column]
        self.add_input(column)
        evidence = list(evidence_sections(result, _ROOM))
        picture = result.evidence and result.evidence.picture
        if picture and picture.svg and len(address := _image_address(picture.svg)) < self.room:
            evidence = [section for section in evidence if section.label != "picture"]
            evidence.append(Section("svg", [address]))
        elif reason := self._why_no_picture(result):
            evidence.append(Section("no picture", [f"{reason}; the command draws it"]))
        cause = self._stored(cause_sections(result, _PROSE_ROOM))
        self.cards[f"{row},{column}"] = cause, self._stored(evidence)

    def _why_no_picture(self, result: Result) -> str:
        """Returns why a failure lacks the picture that one would expect; "" if it lacks none."""
        picture = result.evidence and result.evidence.picture
        is_drawable = self._report.problem.visualizer and result.verdict in FAILURES - {Verdict.CE}
        if picture and picture.svg and not picture.text.strip():
            return f"it does not fit in the page's {PAGE_BYTES / 1e6:g} MB"
        if picture or not is_drawable:
            return ""
        return (
            f"pictures stop at {PAGE_BYTES / 1e6:g} MB, at {MOST_PICTURES:,} failures, "
            "or where the visualizer fails"
        )

    def _stored(self, sections: Iterable[Section]) -> list[int]:
        self.room -= _CARD_OVERHEAD // 2
        indexes = []
        for section in sections:
            part = section._replace(lines=tuple(section.lines))
            if part not in self._indexes:
                self._indexes[part] = len(self.parts)
                self.parts.append((*part, _lead(part)))
                self.room -= _size(self.parts[-1])
            indexes.append(self._indexes[part])
        return indexes


def _lead(section: Section) -> str:
    """Returns the part of the marked line that comes before its first difference."""
    if section.pointer is None:
        return ""
    marked, caret = section.lines[section.pointer - 1 : section.pointer + 1]
    return head(marked, max(0, caret.find("^")))


def _image_address(svg: str) -> str:
    """Makes a data URL for an SVG. Shown as an image, it can run no script and load nothing."""
    if not re.search(r"xmlns\s*=", svg):
        svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return "data:image/svg+xml;base64," + b64encode(svg.encode("utf-8", "replace")).decode()


def as_script(data: object) -> str:
    """Writes JSON that is safe inside a script element."""
    return htmlsafe_json_dumps(data, ensure_ascii=False, separators=(",", ":"))


def _size(data: object) -> int:
    return len(as_script(data).encode())
