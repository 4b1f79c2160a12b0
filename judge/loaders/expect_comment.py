"""The comment by which a solution says how it must fail: `judge: expect TLE score 30`."""

import re
from typing import NamedTuple

from judge.model.errors import InputError, suggestion
from judge.model.program import Program
from judge.model.verdict import FAILURES, RUN_FAILURES, Expectation, Verdict

FIRST_LINES = 10
_EXPECTABLE = {verdict.value for verdict in FAILURES - {Verdict.JE, Verdict.DIFF} | {Verdict.AC}}
_ANY_RUN = RUN_FAILURES | {Verdict.AC, Verdict.WA}
# Two words at the start of a comment, and the list that follows them up to any remark.
_COMMENT = (
    r"""(?:^|[#*;%{]|//|--|"{3}|'{3})\s*(?P<first>\w+)(?P<colon>\s*:\s*|\s+)(?P<second>\w+)"""
    r"(?P<list>:?(?:(?i:score\s*[:=]?\s*\d[\d.]*(?:-\d[\d.]*)?)|(?<=\d)\.(?=\d)|[\w\s,|]|/(?!/))*)"
)
_NUMBER = r"(\d+(?:\.\d+)?)"
_SCORE = rf"(?i)\bscore\s*[:=]?\s*{_NUMBER}(?:(?:-|\.\.|\s+to\s+){_NUMBER})?"


class _Stated(NamedTuple):
    verdicts: frozenset[Verdict] = frozenset()
    score: tuple[float, float] | None = None


def read_expectation(program: Program) -> Expectation:
    """Reads a solution's `judge: expect` comment. Raises InputError for a near miss."""
    lines = program.source.decode("utf-8-sig", "replace").splitlines()
    verdicts: set[Verdict] = set()
    score = None
    for number, line in enumerate(lines, 1):
        folded = line.casefold()
        if "judge" not in folded and "expect" not in folded:
            continue
        try:
            found = _stated_in(line, early=number <= FIRST_LINES)
        except ValueError as error:
            raise InputError(f"{program.path}:{number}: {error}") from None
        verdicts |= found.verdicts
        score = found.score or score
    if not verdicts:
        return Expectation(_ANY_RUN, score=score) if score else Expectation()
    # With AC among them, it may fail in those ways but need not.
    required = frozenset() if Verdict.AC in verdicts else frozenset(verdicts)
    return Expectation(frozenset({Verdict.AC, *verdicts}), required, score=score)


def _stated_in(line: str, *, early: bool) -> _Stated:
    for comment in re.finditer(_COMMENT, line):
        first, second = comment["first"].casefold(), comment["second"].casefold()
        listed = re.sub(_SCORE, "", comment["list"], count=1)
        words = [word for word in re.findall(r"\w+", listed.upper()) if word != "OR"]
        if (first, comment["colon"].strip(), second) == ("judge", ":", "expect"):
            if not early:
                raise ValueError(
                    f"`judge: expect` counts in the first {FIRST_LINES} lines; move it"
                )
            score = _score(comment["list"])
            return _Stated(_named(words) if words or not score else frozenset(), score)
        if early and _is_attempt(first, second, words):
            raise ValueError("this comment is not understood; write it as `judge: expect WA`")
    return _Stated()


def _score(text: str) -> tuple[float, float] | None:
    if not (found := re.search(_SCORE, text)):
        return None
    low, high = float(found[1]), float(found[2] or found[1])
    if low > high:
        raise ValueError(f"{found[0]!r} is no range; put the lower score first")
    return low, high


def _named(words: list[str]) -> frozenset[Verdict]:
    if not words:
        raise ValueError("`judge: expect` names no verdict; add one, as in `judge: expect WA`")
    for word in words:
        if word.isdigit() or word == "SCORE":
            raise ValueError("write an expected score as in `judge: expect WA score 30`")
        if word not in _EXPECTABLE:
            raise ValueError(
                f"`judge: expect` cannot expect {word!r} (put any remark in parentheses); "
                + suggestion(word, _EXPECTABLE)
            )
    return frozenset(map(Verdict, words))


def _is_attempt(first: str, second: str, words: list[str]) -> bool:
    """Tests for a mistyped comment, such as `jugde: expect WA` or `judge: WA`."""
    from difflib import get_close_matches

    if first == "judge" and second.upper() in _EXPECTABLE - {Verdict.AC} and not words:
        return True
    near = get_close_matches(first, ["judge"], cutoff=0.75) and get_close_matches(
        second, ["expect"], cutoff=0.65
    )
    return bool(near and words and (words[0] in _EXPECTABLE or second == "expect"))
