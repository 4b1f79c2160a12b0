"""Decides from a checker's verdicts on some bad outputs whether it can be trusted."""

import re
from collections.abc import Callable, Sequence

from judge.model.verdict import Verdict

JUNK = b"junk ?! -7q\n"

# A case's answer, and a function that gives the checker's verdict on an output for that case.
Probe = tuple[bytes, Callable[[bytes], Verdict]]


def checker_flaw(probes: Sequence[Probe]) -> str | None:
    """Describes the bad outputs that the checker accepts on every case. None if there are none."""
    flaws = []
    for answer, verdict_on in probes:
        if not (flaw := _flaw_on_case(answer, verdict_on)):
            return None
        flaws.append(flaw)
    return flaws[0] if flaws else None


def _flaw_on_case(answer: bytes, verdict_on: Callable[[bytes], Verdict]) -> str | None:
    on_empty = verdict_on(b"")
    if on_empty is Verdict.WA:
        return None
    on_junk = verdict_on(JUNK)
    if on_empty is on_junk is Verdict.AC:
        return "both junk and an empty output"
    # `zip(output, answer)` compares only as much as both have.
    if on_empty is Verdict.AC and verdict_on(answer.rstrip() + b"\n" + JUNK) is Verdict.AC:
        return "both an empty output and the answer with junk after it"
    if on_junk is Verdict.WA:
        return None
    # A checker that only prints its verdict seems strict, as it crashes on what it cannot parse.
    altered = [re.sub(rb"-?(\d[\d.]*)", prefix + rb"\1", answer) for prefix in (b"97", b"-97")]
    if answer not in altered and all(verdict_on(each) is Verdict.AC for each in altered):
        return "outputs in which every number is wrong"
    return None
