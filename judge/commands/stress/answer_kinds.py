"""Sorts cases into kinds by their answers, such as "impossible", zero, or three digits."""

import re
from typing import NamedTuple
from zlib import crc32

MOST_IN_A_GROUP = 32  # kinds; the first in the plan are kept, however it is cut into batches

_GROUPS = 16
_KIND_BYTES = 12
_ONE_DIGIT = bytes.maketrans(b"0123456789", b"1" * 10)
_NUMBER = re.compile(rb"[\d.]+")
_FIRST_WORDS = {b"0": 0, b"1": 1, b"2": 2, b"3": 3, b"4": 3}


class CaseKind(NamedTuple):
    """What makes a case unlike others. "No" for the least input is unlike "no" for a long one."""

    answer: bytes  # its start, with all digits alike
    first_word: int  # which usually counts the items: 0, 1, 2, a few, or anything else
    length: int  # of the input, in powers of 4

    @property
    def group(self) -> int:
        """One of a few numbers, which kinds share if their answers are roughly alike."""
        return crc32(rough_kind(self.answer)) % _GROUPS


def case_kind(data: bytes, answer: bytes) -> CaseKind:
    first_word = _FIRST_WORDS.get(data[:2].rstrip(), 4)
    return CaseKind(_with_digits_alike(answer), first_word, len(data).bit_length() // 2)


def rough_kind(answer: bytes) -> bytes:
    """Returns an answer's first word. Numbers differ only as zero, positive or negative."""
    return _NUMBER.sub(b"1", _with_digits_alike(b"".join(answer[:_KIND_BYTES].split()[:1])))


def _with_digits_alike(answer: bytes) -> bytes:
    start = answer[:_KIND_BYTES].rstrip()
    return start.translate(_ONE_DIGIT) if start.strip(b"0.") else b"zero"
