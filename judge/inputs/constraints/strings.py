"""Lists of strings, which may have to be distinct or to keep to a total length."""

from collections.abc import Iterator
from itertools import accumulate, pairwise, product
from random import Random
from typing import NamedTuple

from judge.inputs.choices import Rejected
from judge.inputs.constraints.arrays import Array, Fault
from judge.inputs.constraints.notation import Letters


class Strings(NamedTuple):
    lengths: Array
    letters: Letters
    distinct: bool
    total: int | None  # the most characters in all
    sentinel: str | None  # which no string may be
    inline: bool  # all on the current line

    def cut(self, codes: list[int], lengths: list[int]) -> list[str]:
        text = self.letters.text(codes)
        return [text[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]

    def fault(self, strings: list[str]) -> Fault | None:
        """Finds the first string that breaks a rule about the list as a whole."""
        if self.distinct and len(set(strings)) < len(strings):
            first: dict[str, int] = {}
            index = next(at for at, each in enumerate(strings) if first.setdefault(each, at) != at)
            return index, "is there twice, but they must be distinct"
        if self.total is not None and sum(map(len, strings)) > self.total:
            sums = enumerate(accumulate(map(len, strings)))
            index = next(at for at, so_far in sums if so_far > self.total)
            return index, f"takes the total length above its maximum, {self.total}"
        if self.sentinel and self.sentinel in strings:
            return strings.index(self.sentinel), "would end the list"
        return None

    def repair(self, strings: list[str]) -> list[str]:
        """Changes the strings that are repeated, or are the sentinel, as little as it can."""
        if not self.fault(strings):
            return strings
        rng, spare = Random(0), self._every_string()
        taken = {self.sentinel} if self.sentinel else set()
        repaired = []
        for string in strings:
            for changed in (1, 2, 4, 8, 16):
                if string not in taken:
                    break
                ending = rng.choices(self.letters.characters, k=min(changed, len(string)))
                string = string[:-changed] + "".join(ending)
            while string in taken:
                string = next(spare)
            if self.distinct:
                taken.add(string)
            repaired.append(string)
        return repaired

    def _every_string(self) -> Iterator[str]:
        for length in range(self.lengths.low, self.lengths.high + 1):
            yield from map("".join, product(self.letters.characters, repeat=length))
        raise Rejected("there are enough distinct strings of these lengths")


def shortened(lengths: list[int], least: int, total: int) -> list[int]:
    """Scales lengths down until their sum is at most `total`, keeping each at least `least`."""
    floor = least * len(lengths)
    wanted, room = sum(lengths) - floor, max(total - floor, 0)
    if wanted <= room:
        return lengths
    sums = accumulate((length - least for length in lengths), initial=0)
    ends = [so_far * room // wanted for so_far in sums]
    return [least + end - start for start, end in pairwise(ends)]
