"""Words that match a regular expression of bounded length, such as `[A-G]#?[0-8]`.

A word's code is its number among all that match, so words are drawn and shrunk like integers.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from random import Random
from string import ascii_letters, digits, punctuation
from typing import Any, NoReturn, Protocol

from judge.inputs.constraints.misuse import Misuse
from judge.inputs.constraints.notation import Notation

_LONGEST = 100
_CLASSES = {"d": digits, "w": ascii_letters + digits + "_"}
_VISIBLE = ascii_letters + digits + punctuation
_REPEAT = re.compile(r"\?|\{(\d+)(?:,(\d+))?\}")


class _Part(Protocol):
    count: int  # of the words that it matches
    longest: int

    def word(self, code: int) -> str: ...

    def matches(self, text: str, start: int) -> dict[int, int]:
        """Returns the code of each match that begins at `start`, by where it ends."""

    def draw(self, rng: Random) -> int:
        """Draws a code, with every length and alternative as likely as any other."""


class _Character:
    longest = 1

    def __init__(self, characters: str) -> None:
        self._characters = "".join(dict.fromkeys(characters))
        self.count = len(self._characters)

    def word(self, code: int) -> str:
        return self._characters[code]

    def matches(self, text: str, start: int) -> dict[int, int]:
        code = self._characters.find(text[start]) if start < len(text) else -1
        return {} if code < 0 else {start + 1: code}

    def draw(self, rng: Random) -> int:
        if rng.random() < 0.25:
            return rng.choice((0, self.count - 1))
        return rng.randrange(self.count)


class _Sequence:
    def __init__(self, parts: list[_Part]) -> None:
        self._parts = parts
        self.count = prod(part.count for part in parts)
        self.longest = sum(part.longest for part in parts)

    def word(self, code: int) -> str:
        pieces = []
        for part in reversed(self._parts):
            code, own = divmod(code, part.count)
            pieces.append(part.word(own))
        return "".join(reversed(pieces))

    def matches(self, text: str, start: int) -> dict[int, int]:
        reached = {start: 0}
        for part in self._parts:
            reached = {
                end: code * part.count + own
                for position, code in reached.items()
                for end, own in part.matches(text, position).items()
            }
        return reached

    def draw(self, rng: Random) -> int:
        code = 0
        for part in self._parts:
            code = code * part.count + part.draw(rng)
        return code


class _Alternatives:
    def __init__(self, parts: Sequence[_Part]) -> None:
        self._parts: list[tuple[int, _Part]] = []  # each with its first code
        self.count = 0
        for part in parts:
            self._parts.append((self.count, part))
            self.count += part.count
        self.longest = max(part.longest for part in parts)

    def word(self, code: int) -> str:
        first, part = next(each for each in reversed(self._parts) if each[0] <= code)
        return part.word(code - first)

    def matches(self, text: str, start: int) -> dict[int, int]:
        return {
            end: first + own
            for first, part in reversed(self._parts)
            for end, own in part.matches(text, start).items()
        }

    def draw(self, rng: Random) -> int:
        first, part = rng.choice(self._parts)
        return first + part.draw(rng)


class _Parser:
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._at = 0

    def whole(self) -> _Part:
        part = self._alternatives()
        if self._at < len(self._pattern):
            self._refuse("has a ) too many")
        if part.longest > _LONGEST:
            self._refuse(f"allows over {_LONGEST} characters, which needs i.string")
        if part.matches("", 0):
            self._refuse("matches nothing at all, and a word cannot be empty")
        return part

    def _refuse(self, why: str) -> NoReturn:
        raise Misuse(f"the pattern {self._pattern!r} {why}")

    def _skip(self, text: str) -> bool:
        found = self._pattern.startswith(text, self._at)
        self._at += len(text) * found
        return found

    def _next(self) -> str:
        if self._at == len(self._pattern):
            self._refuse("ends too soon")
        self._at += 1
        character = self._pattern[self._at - 1]
        if character.isspace():
            self._refuse("has a space, so declare each of its words separately")
        return character

    def _alternatives(self) -> _Part:
        parts = [self._sequence()]
        while self._skip("|"):
            parts.append(self._sequence())
        return _Alternatives(parts) if len(parts) > 1 else parts[0]

    def _sequence(self) -> _Part:
        parts = []
        while self._pattern[self._at : self._at + 1] not in ("", "|", ")"):
            parts.append(self._repeated(self._atom()))
        return parts[0] if len(parts) == 1 else _Sequence(parts)

    def _repeated(self, part: _Part) -> _Part:
        repeat = _REPEAT.match(self._pattern, self._at)
        if not repeat:
            return part
        self._at = repeat.end()
        least, most = int(repeat[1] or 0), int(repeat[2] or repeat[1] or 1)
        if least > most:
            self._refuse(f"has reversed bounds in {repeat[0]}")
        if most * max(part.longest, 1) > _LONGEST:
            self._refuse(f"allows over {_LONGEST} characters, which needs i.string")
        return _Alternatives([_Sequence([part] * times) for times in range(least, most + 1)])

    def _atom(self) -> _Part:
        character = self._next()
        if character == "(":
            self._skip("?:")
            part = self._alternatives()
            if not self._skip(")"):
                self._refuse("lacks a )")
            return part
        if character == "[":
            return self._character_class()
        if character in "*+?{":
            self._refuse(f"needs a count such as {{1,9}} for its {character}, or else a \\ before")
        if character in "^$":
            self._refuse(f"needs no {character}, as it always matches the whole word")
        if character == ".":
            return _Character(_VISIBLE)
        return _Character(self._escaped() if character == "\\" else character)

    def _escaped(self) -> str:
        character = self._next()
        if character.isalnum() and character not in _CLASSES:
            self._refuse(f"has \\{character}, so list those characters in [...] instead")
        return _CLASSES.get(character, character)

    def _character_class(self) -> _Part:
        negated, listed = self._skip("^"), ""
        while not (listed and self._skip("]")):
            first = self._next()
            if first == "\\":
                first = self._escaped()
            is_range = len(first) == 1 and not self._pattern.startswith("-]", self._at)
            if is_range and self._skip("-"):
                last = self._next()
                if last < first:
                    self._refuse(f"has the reversed range {first}-{last}")
                first = "".join(map(chr, range(ord(first), ord(last) + 1)))
            listed += first
        if negated:
            listed = "".join(each for each in _VISIBLE if each not in listed)
        return _Character(listed)


class Words(Notation):
    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._root = _Parser(pattern).whole()
        self._word = lru_cache(maxsize=4096)(self._root.word)
        self._code = lru_cache(maxsize=4096)(self._parse)
        self.last = self._root.count - 1

    @property
    def expected(self) -> str:
        return f"of the form {self._pattern}"

    def draw(self, rng: Random) -> int:
        return self._root.draw(rng)

    def values(self, codes: list[int]) -> Any:
        return list(map(self._word, codes))

    def words(self, codes: list[int]) -> list[str]:
        return list(map(self._word, codes))

    def text(self, codes: list[int]) -> str:
        return " ".join(map(self._word, codes))

    def from_words(self, words: Sequence[str]) -> list[int]:
        return list(map(self._code, words))

    def from_values(self, values: Sequence[Any]) -> list[int]:
        if not set(map(type, values)) <= {str}:
            raise ValueError
        return self.from_words(values)

    def _parse(self, word: str) -> int:
        return self._root.matches(word, 0)[len(word)]


_compiled = lru_cache(maxsize=64)(Words)


def words_matching(name: str, pattern: object) -> Words:
    if not isinstance(pattern, str):
        raise Misuse(f"the pattern of {name!r} must be text such as '[A-G]#?', not {pattern!r:.40}")
    return _compiled(pattern)
