"""Spoils a right output in the ways that a checker should notice."""

import json
import re
from collections.abc import Iterable
from enum import Enum

from judge.checking.verdicts.checker_probes import JUNK

_NUMBER = re.compile(rb"(?<![\w.])-?(\d+(?:\.\d+)?)(?![\w.])")
_OPPOSITES = {b"yes": b"no", b"possible": b"impossible", b"true": b"false"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_DECISION = re.compile(rb"(?i)\b(%s)\b" % b"|".join(_OPPOSITES))
_NO_SOLUTION = re.compile(rb"(?im)^(no|-1|impossible|none|no solution)[ \r]*$")
_MOST_TESTS = 10**5


class Damage(Enum):
    """Each value finishes the sentence "the checker accepts ..."."""

    EMPTY = "an empty output"
    JUNK = "junk"
    CUT = "the answer without its last value"
    DOUBLED = "the answer twice over"
    FIRST_ALTERED = "the answer with junk for its first value"
    LAST_ALTERED = "the answer with junk for its last value"
    HUGE_NUMBERS = "the answer with every number made huge"
    NEGATIVE_NUMBERS = "the answer with every number made huge and negative"
    FIRST_NEAR = "the answer with its first number a little off"
    LAST_NEAR = "the answer with its last number a little off"
    OPPOSITE = "the answer with yes and no swapped"
    NO_SOLUTION = "a false claim that there is no solution"
    ANOTHER_ANSWER = "another case's answer"


def bad_outputs(right: bytes, *, is_json: bool) -> dict[Damage, bytes]:
    """Returns each kind of bad output that can be made from this one."""
    outputs = _bad_values(right) if is_json else _bad_texts(right)
    if numbers := list(_NUMBER.finditer(right)):
        outputs[Damage.LAST_NEAR] = _a_little_off(numbers[-1])
        if len(numbers) > 1:
            outputs[Damage.FIRST_NEAR] = _a_little_off(numbers[0])
        outputs[Damage.HUGE_NUMBERS] = _NUMBER.sub(rb"979797\1", right)
        outputs[Damage.NEGATIVE_NUMBERS] = _NUMBER.sub(rb"-979797\1", right)
    if _DECISION.search(right):
        outputs[Damage.OPPOSITE] = _DECISION.sub(_opposite, right)
    return outputs


def no_solution_claim(answers: Iterable[bytes], given: bytes) -> bytes | None:
    """Returns an output that says of the input `given` what some answers do: that it has none."""
    word = None
    for answer in answers:
        if _NO_SOLUTION.fullmatch(answer.strip()):
            return answer
        word = word or _NO_SOLUTION.search(answer)
    # It is only a line of the answers, so the input may start with a number of tests.
    tests = re.match(rb"(\d{1,6})\r?\n", given)
    if word and tests and int(tests[1]) <= _MOST_TESTS:
        return (word[1] + b"\n") * int(tests[1])
    return None


def _a_little_off(number: re.Match[bytes]) -> bytes:
    """Changes one digit, so that the number is likely to stay in its range.

    In a fraction that is the first digit, as the last is within any tolerance.
    """
    text = number.string
    at = number.start(1) if b"." in number[1] else number.end() - 1
    digit = int(text[at : at + 1])
    return b"%s%d%s" % (text[:at], digit - 1 if digit > 1 else digit + 1, text[at + 1 :])


def _opposite(word: re.Match[bytes]) -> bytes:
    opposite = _OPPOSITES[word[0].lower()]
    if word[0].isupper():
        return opposite.upper()
    return opposite.title() if word[0].istitle() else opposite


def _bad_texts(right: bytes) -> dict[Damage, bytes]:
    right = right.rstrip() + b"\n"
    outputs = {Damage.EMPTY: b"", Damage.JUNK: JUNK, Damage.DOUBLED: right * 2}
    first, *rest = right.split()
    if rest:
        start = right[: -len(rest[-1]) - 1]
        outputs[Damage.CUT] = start.rstrip() + b"\n"
        outputs[Damage.FIRST_ALTERED] = right.replace(first, b"?!", 1)
        outputs[Damage.LAST_ALTERED] = start + b"?!\n"
    return outputs


def _bad_values(right: bytes) -> dict[Damage, bytes]:
    """Keeps to the type of a function's result, as a driver prints nothing else."""
    try:
        value = json.loads(right)
    except (ValueError, RecursionError):
        return {}
    if not (isinstance(value, list | str) and value):
        return {}
    values = {Damage.EMPTY: value[:0], Damage.CUT: value[:-1], Damage.DOUBLED: value * 2}
    return {damage: json.dumps(each).encode() for damage, each in values.items()}
