"""Draws integers, arrays and strings from hints, within a variable's bounds and alphabet."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial
from random import Random

from judge.inputs.choices import clamp, simplest
from judge.inputs.constraints.arrays import Array, Pattern
from judge.inputs.constraints.notation import Notation
from judge.inputs.constraints.strings import shortened
from judge.inputs.constraints.textures import edited, log_uniform
from judge.inputs.hints import Hints

_NEIGHBOURS = (0, 0, 0, 1, -1)
_MOST_EMBEDDED = 200  # words in one string


class HintPool:
    """Draws integers, arrays and strings from the hints. A draw returns None if no hint fits."""

    def __init__(self, hints: Hints) -> None:
        self._integers = sorted({*hints.integers, *(-each for each in hints.integers)})
        self._words = sorted(set(filter(None, hints.words)))
        self._lengths = sorted({*self._integers, *map(len, self._words)})
        self._spelled = lru_cache(maxsize=64)(partial(_spell, self._words))
        self._spelled_keywords = lru_cache(maxsize=64)(partial(_spell, hints.keywords))

    def few_words(self, rng: Random, letters: Notation) -> list[list[int]]:
        """Draws a vocabulary for one input, which is mostly of keywords if there are any."""
        keywords, words = self._spelled_keywords(letters), self._spelled(letters)
        if keywords and rng.random() < 0.7:
            words = keywords
        return rng.sample(words, min(rng.randint(2, 4), len(words)))

    def integer(self, rng: Random, low: int, high: int) -> int | None:
        """Draws a hint, or a neighbour of one."""
        return _one_of(self._integers, rng, low, high)

    def length(self, rng: Random, low: int, high: int) -> int | None:
        """Like `integer`, with the lengths of the words as further hints."""
        return _one_of(self._lengths, rng, low, high)

    def array(self, rng: Random, array: Array) -> list[int] | None:
        """Draws an array that holds hints, or whose sum reaches one."""
        length, low, high = array[:3]
        if rng.random() < 0.4:
            total = self.integer(rng, length * low, length * high)
            return None if total is None else _summing_to(rng, array, total)
        drawn = (self.integer(rng, low, high) for _ in range(log_uniform(rng, 8)))
        values = [value for value in drawn if value is not None]
        if not values:
            return None
        if rng.random() < 0.5:
            return rng.choices(values, k=length)
        codes = _background(rng, array)
        for value in values:
            codes[rng.randrange(length)] = value
        return codes

    def word(self, rng: Random, notation: Notation) -> int | None:
        """Draws the code of a word that matches a pattern."""
        words = self._spelled(notation)
        return rng.choice(words)[0] if words else None

    def string(self, rng: Random, letters: Notation, least: int, most: int) -> list[int] | None:
        """Draws a word, one with a few edits, or a string with several words in it."""
        words = self._spelled(letters)
        fitting = [word for word in words if least <= len(word) <= most]
        roll = rng.random()
        if fitting and roll < 0.6:
            word = rng.choice(fitting)
            if roll < 0.3:
                return word.copy()
            near = edited(rng, word, 0, letters.last, resize=True)
            if least <= len(near) <= most:
                return near
            return edited(rng, word, 0, letters.last, resize=False)
        short = [word for word in words if len(word) <= most]
        return _joined(rng, short, letters, least, most) if short else None


def _spell(words: Sequence[str], notation: Notation) -> list[list[int]]:
    """Encodes each word that the notation can express, changing its case if need be."""
    spelled = []
    for word in words:
        for form in (word, word.lower(), word.upper()):
            with suppress(ValueError, KeyError):
                spelled.append(notation.from_words(form if notation.joined else [form]))
                break
    return spelled


def _one_of(ordered: list[int], rng: Random, low: int, high: int) -> int | None:
    start, end = bisect_left(ordered, low - 1), bisect_right(ordered, high + 1)
    if start == end:
        return None
    return clamp(ordered[rng.randrange(start, end)] + rng.choice(_NEIGHBOURS), low, high)


def _background(rng: Random, array: Array) -> list[int]:
    centre, distance = simplest(array.low, array.high), log_uniform(rng, array.high - array.low)
    near = Array(*array[:3]).within(centre - distance + 1, centre + distance)
    return near.draw(rng, Pattern.RANDOM)


def _summing_to(rng: Random, array: Array, total: int) -> list[int]:
    length, low, high = array[:3]
    weights = Array(length, max(low, 1), max(high, 1)).draw(rng, Pattern.RANDOM)
    shares = shortened([weight * (abs(total) + 1) for weight in weights], 0, abs(total))
    codes = [clamp(share if total > 0 else -share, low, high) for share in shares]
    missing = total - sum(codes)
    for index, code in enumerate(codes):
        if not missing:
            break
        codes[index] = clamp(code + missing, low, high)
        missing -= codes[index] - code
    return codes


def _joined(
    rng: Random, words: list[list[int]], letters: Notation, least: int, most: int
) -> list[int]:
    """Joins some words, with or without other characters between them."""
    words = rng.choices(words, k=rng.randint(1, 4))
    wanted, widest_gap = rng.randint(1, 5), rng.choice((0, 0, 1, 3))
    space = letters.from_words(" ") if letters.has_space and rng.random() < 0.7 else []
    if rng.random() < 0.5:
        wanted = max(wanted, min(least // len(words[0]), _MOST_EMBEDDED))
    codes: list[int] = []
    for _ in range(wanted):
        word = rng.choice(words)
        if rng.random() < 0.2:
            word = edited(rng, word, 0, letters.last, resize=True)
        gap = Array(rng.randint(0, widest_gap), 0, letters.last).draw(rng, Pattern.RANDOM)
        piece = (space if codes else []) + gap + word
        if len(codes) + len(piece) <= most:
            codes += piece
    codes = codes or words[0]
    filler = _background(rng, Array(max(least - len(codes), 0), 0, letters.last))
    cut = rng.choice((0, len(filler), rng.randint(0, len(filler))))
    return filler[:cut] + codes + filler[cut:]
