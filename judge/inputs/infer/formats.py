"""The grammar of input formats, and how a case is matched against one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

_LONGEST_INTEGER = 2000  # digits; `int` refuses much more


class Sample(NamedTuple):
    """The lines of one input that are not blank, as words."""

    origin: str
    lines: list[list[str]]
    numbers: list[int]  # of each line in its file
    is_cut: bool  # only the start of the input was read, so the last line is incomplete

    @staticmethod
    def of(origin: str, data: bytes, *, is_cut: bool = False) -> "Sample":
        text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
        split = [line.split() for line in text.split("\n")]
        if is_cut:
            split[-1] = split[-1][:-1] or split[-1]
        numbers = [number for number, words in enumerate(split, 1) if words]
        return Sample(origin, [words for words in split if words], numbers, is_cut)


class Field(NamedTuple):
    """One place in a format: a single word, or an array."""

    line: int  # counts the lines of the format
    position: int
    tag: str = ""  # the first word of the tagged lines that have it


Scope = Mapping[Field, int]  # the integers read so far


class Count(NamedTuple):
    """`times` times the product of some fields, plus `plus`."""

    fields: tuple[Field, ...] = ()
    times: int = 1
    plus: int = 0

    def value(self, scope: Scope) -> int:
        """Returns the count, or -1 if one of its fields is no integer."""
        product = self.times
        for field in self.fields:
            if field not in scope:
                return -1
            product *= scope[field]
        return product + self.plus


UNSTATED = Count(times=-1)  # an array takes the rest of its line, and rows the rest of the input


class Line(NamedTuple):
    """Some single words, then perhaps an array and more single words."""

    number: int
    before: int
    array: Count | None = None
    after: int = 0
    is_text: bool = False  # the array is prose, to be read as one string

    @property
    def fields(self) -> list[Field]:
        count = self.before + (self.array is not None) + self.after
        return [Field(self.number, position) for position in range(count)]


class Tagged(NamedTuple):
    """A line whose first word decides how many follow."""

    number: int


class Repeat(NamedTuple):
    rounds: Count
    body: tuple["Block", ...]
    until: str = ""  # the line that ends an unstated number of rounds


Block = Line | Tagged | Repeat
Format = tuple[Block, ...]


class Seen(NamedTuple):
    """One occurrence of a field."""

    words: list[str]
    scope: Scope  # at the end of its line
    run: int  # the same for all rounds of one pass through the innermost Repeat
    round: int


class Mismatch(Exception):
    """The line at `args[0]` does not fit."""


class CutReached(Exception):
    """Raised when matching stops early, at the end of a truncated sample or the round limit.

    Everything up to that point fits the format.
    """


def integer(word: str) -> int | None:
    digits = word.removeprefix("-")
    if digits.isdigit() and digits.isascii() and len(digits) <= _LONGEST_INTEGER:
        return int(word)
    return None


def blocks_in(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yields every block, nested ones included, in the order of the input."""
    for block in blocks:
        yield block
        if isinstance(block, Repeat):
            yield from blocks_in(block.body)


class Matcher:
    """Matches blocks against samples. With `record`, it keeps every word by its field.

    It looks at the first `most` rounds of a loop and words of an array, and trusts the rest.
    """

    def __init__(self, most: int, *, record: bool = False) -> None:
        self._most = most
        self.steps = 0
        self.seen: dict[Field, list[Seen]] = {}
        self._record = record
        self._run = self._runs = self._round = 0

    def whole(self, blocks: Format, sample: Sample) -> None:
        """Raises Mismatch unless the format explains all of the sample."""
        self._run = self._runs = self._runs + 1
        self._round = 0
        try:
            at, _ = self.blocks(blocks, sample, 0, {})
        except CutReached:
            return
        if at < len(sample.lines):
            raise Mismatch(at)

    def blocks(
        self, blocks: Sequence[Block], sample: Sample, at: int, scope: Scope
    ) -> tuple[int, Scope]:
        """Returns the index of the next line, and the integers that are then in scope."""
        for block in blocks:
            self.steps += 1
            if isinstance(block, Repeat):
                at = self._repeat(block, sample, at, scope)
            elif isinstance(block, Tagged):
                at = self._tagged(block, sample, at, scope)
            else:
                at, scope = self._line(block, sample, at, scope)
        return at, scope

    def _repeat(self, block: Repeat, sample: Sample, at: int, scope: Scope) -> int:
        lines, end = sample.lines, block.until.split()
        is_counted, rounds = block.rounds != UNSTATED, block.rounds.value(scope)
        if is_counted and (rounds < 0 or (rounds > len(lines) - at and not sample.is_cut)):
            raise Mismatch(at)
        outer = self._run, self._round
        run = self._runs = self._runs + 1
        done = 0
        while done < rounds if is_counted else at < len(lines) and lines[at] != end:
            if done == self._most:
                # It goes on from the last round, which shows whether the count is off by one.
                skipped = (rounds - done if is_counted else len(lines) - bool(end) - at) - 1
                if len(block.body) > 1 or (sample.is_cut and at + skipped >= len(lines)):
                    raise CutReached
                at, done = at + max(skipped, 0), done + max(skipped, 0)
            self._run, self._round, start = run, done, at
            at, _ = self.blocks(block.body, sample, at, scope)
            if at == start:
                raise Mismatch(at)
            done += 1
        self._run, self._round = outer
        if end:
            _words_at(sample, at)
            return at + 1
        return at

    def _line(self, line: Line, sample: Sample, at: int, scope: Scope) -> tuple[int, Scope]:
        if line.array and not (line.before or line.after) and line.array.value(scope) == 0:
            if self._record:
                self._add(Field(line.number, 0), [], scope)
            return at, scope  # an empty array leaves a blank line
        words = _words_at(sample, at)
        is_cut = sample.is_cut and at == len(sample.lines) - 1
        scope = with_integers(scope, line.number, words[: line.before])
        length = len(words) - line.before - line.after
        wanted = line.array.value(scope) if line.array else 0
        if line.array == UNSTATED:
            wanted = max(length, 0)
        if wanted < 0 or length > wanted or (length < wanted and not is_cut):
            raise Mismatch(at)
        if is_cut and (length <= 0 or not line.array):
            raise CutReached
        if self._record:
            end = line.before + length
            parts = [[word] for word in words[: line.before]]
            if line.array:
                parts += [words[line.before : end][: self._most], *([word] for word in words[end:])]
            for position, part in enumerate(parts):
                self._add(Field(line.number, position), part, scope)
        if is_cut:
            raise CutReached
        return at + 1, scope

    def _tagged(self, line: Tagged, sample: Sample, at: int, scope: Scope) -> int:
        tag, *words = _words_at(sample, at)
        if sample.is_cut and at == len(sample.lines) - 1:
            raise CutReached
        if self._record:
            self._add(Field(line.number, 0), [tag], scope)
            scope = with_integers(scope, line.number, words, tag)
            for position, word in enumerate(words):
                self._add(Field(line.number, position, tag), [word], scope)
        return at + 1

    def _add(self, field: Field, words: list[str], scope: Scope) -> None:
        self.seen.setdefault(field, []).append(Seen(words, scope, self._run, self._round))


def _words_at(sample: Sample, at: int) -> list[str]:
    if at < len(sample.lines):
        return sample.lines[at]
    raise CutReached if sample.is_cut else Mismatch(at)


def with_integers(scope: Scope, line: int, words: Sequence[str], tag: str = "") -> Scope:
    wider = dict(scope)
    for position, word in enumerate(words):
        if (value := integer(word)) is not None:
            wider[Field(line, position, tag)] = value
    return wider
