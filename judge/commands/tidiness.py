"""Finds stray white space and oddly written numbers, which contests' validators refuse."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.engine.hosts.tools import ToolHost
from judge.engine.tool_calls import timeout_for, tool_error
from judge.model.limits import Limits
from judge.model.problem import Case, Problem
from judge.model.program import Program
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_SAMPLE_NAME = re.compile(r"(?i)(sample|example)(s|data|tests)?(?![a-z])")
# Each is searched for in the input with a newline before it.
_NEVER_MEANT = {
    "a carriage return": re.compile(rb"\r"),
    "no newline at the end": re.compile(rb"\Z(?<!\n)"),
}
_SOMETIMES_MEANT = {
    "a blank line": re.compile(rb"\n\n"),
    "a tab": re.compile(rb"\t"),
    "a space at the end of the line": re.compile(rb" \n"),
    "a space at the start of the line": re.compile(rb"\n "),
    "two spaces in a row": re.compile(rb"  "),
    "a number with a plus sign": re.compile(rb"\+(?<=\s\+)\d+\s"),
    "a number with a leading zero": re.compile(rb"0(?:(?<=\s0)|(?<=\s-0))\d+\s"),
    "the number -0": re.compile(rb"-0(?<=\s-0)\s"),
}


def samples_of(cases: Sequence[Case]) -> list[Case]:
    return [case for case in cases if _SAMPLE_NAME.match(case.name)]


def has_blank_lines(cases: Sequence[Case]) -> bool:
    """Tests whether blank lines are part of the format, as a sample has one between values."""
    return any(re.search(rb"\S\s*\n\r?\n\s*\S", case.input.read()) for case in samples_of(cases))


def untidy_cases(pool: Pool, problem: Problem, cases: Sequence[Case]) -> list[tuple[Case, str]]:
    """Returns the untidy ones among some valid cases, each with the line and the first flaw.

    constraints.py says exactly which words are numbers. Without one, whatever a sample has is
    taken to be part of the format.
    """
    if problem.judging.function:
        return []
    if problem.constraints:
        limits, blank_lines = problem.judging.tool_limits, has_blank_lines(cases)
        reads = [_ReadStrictly(problem.constraints, limits, blank_lines, case) for case in cases]
        flaws = perform_all(pool, reads)
    else:
        samples = [b"\n" + case.input.read() for case in samples_of(cases)]
        unusual = [
            flaw
            for flaw, pattern in _SOMETIMES_MEANT.items()
            if not any(map(pattern.search, samples))
        ]
        flaws = perform_all(pool, [_Search((*_NEVER_MEANT, *unusual), case) for case in cases])
    return [(case, flaw) for case, flaw in zip(cases, flaws, strict=True) if flaw]


class _ReadStrictly(NamedTuple):
    constraints: Program
    limits: Limits
    blank_lines: bool
    case: Case

    def perform(self, worker: Worker) -> str | None:
        data = worker.clean(self.case.input)
        timeout_s = timeout_for(self.limits, data)
        with worker.service(self.constraints, self.limits, ToolHost) as service:
            passed = service.copy_in(data)
            reply = service.call(timeout_s, ToolHost.check_strictly, passed, self.blank_lines)
        if reply.failure:
            what = f"failed on {self.case.origin}: {reply.failure}"
            raise tool_error(worker, self.constraints, what, reply.stderr)
        flaw: str | None = reply.value
        return flaw


class _Search(NamedTuple):
    flaws: tuple[str, ...]
    case: Case

    def perform(self, worker: Worker) -> str | None:
        text = b"\n" + worker.clean(self.case.input).read()
        patterns = _NEVER_MEANT | _SOMETIMES_MEANT
        for flaw in self.flaws:
            if found := patterns[flaw].search(text):
                line = text.count(b"\n", 0, found.start() + 1)
                return f"line {line}: {flaw}"
        return None
