"""The comment by which a solution says how it must fail: `judge: expect TLE`."""

import re

from judge.model.errors import InputError, suggestion
from judge.model.program import Program
from judge.model.verdict import FAILURES, Expectation, Verdict

FIRST_LINES = 10
_EXPECTABLE = {verdict.value for verdict in FAILURES - {Verdict.JE, Verdict.DIFF} | {Verdict.AC}}
# Two words at the start of a comment, and the list that follows them up to any remark.
_COMMENT = (
    r"""(?:^|[#*;%{]|//|--|"{3}|'{3})\s*(?P<first>\w+)(?P<colon>\s*:\s*|\s+)(?P<second>\w+)"""
    r"(?P<list>:?(?:[\w\s,|]|/(?!/))*)"
)


def read_expectation(program: Program) -> Expectation:
    """Reads a solution's `judge: expect` comment. Raises InputError for a near miss."""
    lines = program.source.decode("utf-8-sig", "replace").splitlines()
    verdicts: set[Verdict] = set()
    for number, line in enumerate(lines, 1):
        folded = line.casefold()
        if "judge" not in folded and "expect" not in folded:
            continue
        try:
            found = _verdicts_in(line, early=number <= FIRST_LINES)
        except ValueError as error:
            raise InputError(f"{program.path}:{number}: {error}") from None
        verdicts |= found
    if not verdicts:
        return Expectation()
    # With AC among them, it may fail in those ways but need not.
    required = frozenset() if Verdict.AC in verdicts else frozenset(verdicts)
    return Expectation(frozenset({Verdict.AC, *verdicts}), required)


def _verdicts_in(line: str, *, early: bool) -> set[Verdict]:
    for comment in re.finditer(_COMMENT, line):
        first, second = comment["first"].casefold(), comment["second"].casefold()
        words = [word for word in re.findall(r"\w+", comment["list"].upper()) if word != "OR"]
        if (first, comment["colon"].strip(), second) == ("judge", ":", "expect"):
            if not early:
                raise ValueError(
                    f"`judge: expect` counts in the first {FIRST_LINES} lines; move it"
                )
            return _named(words)
        if early and _is_attempt(first, second, words):
            raise ValueError("this comment is not understood; write it as `judge: expect WA`")
    return set()


def _named(words: list[str]) -> set[Verdict]:
    if not words:
        raise ValueError("`judge: expect` names no verdict; add one, as in `judge: expect WA`")
    for word in words:
        if word not in _EXPECTABLE:
            raise ValueError(
                f"`judge: expect` cannot expect {word!r} (put any remark in parentheses); "
                + suggestion(word, _EXPECTABLE)
            )
    return set(map(Verdict, words))


def _is_attempt(first: str, second: str, words: list[str]) -> bool:
    """Tests for a mistyped comment, such as `jugde: expect WA` or `judge: WA`."""
    from difflib import get_close_matches

    if first == "judge" and second.upper() in _EXPECTABLE - {Verdict.AC} and not words:
        return True
    near = get_close_matches(first, ["judge"], cutoff=0.75) and get_close_matches(
        second, ["expect"], cutoff=0.65
    )
    return bool(near and words and (words[0] in _EXPECTABLE or second == "expect"))
