"""Spoils a right output in the ways that a checker should notice."""

import json
import re
from enum import Enum

from judge.checking.verdicts.checker_probes import JUNK

_NUMBER = re.compile(rb"(?<![\w.])-?(\d+(?:\.\d+)?)(?![\w.])")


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


def bad_outputs(right: bytes, *, is_json: bool) -> dict[Damage, bytes]:
    """Returns each kind of bad output that can be made from this one."""
    outputs = _bad_values(right) if is_json else _bad_texts(right)
    if _NUMBER.search(right):
        outputs[Damage.HUGE_NUMBERS] = _NUMBER.sub(rb"979797\1", right)
        outputs[Damage.NEGATIVE_NUMBERS] = _NUMBER.sub(rb"-979797\1", right)
    return outputs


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
