"""Finds the integers and words in source files and inputs."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

from judge.inputs.hints import Hints

_Item = TypeVar("_Item")

_MOST_HINTS = 200  # of each kind
_STRING = re.compile(r""""((?:[^"\\\n]|\\.){1,200})"|'((?:[^'\\\n]|\\.){1,200})'""")
_NUMBER = re.compile(r"(?<![\w.])(\d[\d_]{0,24})(?:(?:e|(?<=10) ?\*\* ?)(\d\d?))?(?![\d.])")
_SHIFT = re.compile(r"\b1[lLuU]* ?<< ?(\d\d?)\b")
_NOT_DATA = re.compile(r"[%{\\]|^__main__$|\.h$")


def collect_hints(sources: Sequence[bytes], inputs: Sequence[bytes]) -> Hints:
    """Returns hints from every file in turn, so that one long file does not crowd out the rest."""
    programs = [source.decode(errors="replace") for source in sources]
    texts = [data.decode(errors="replace") for data in inputs]
    literals, words = list(map(_string_literals, programs)), list(map(_words_of_input, texts))
    in_inputs = set(chain.from_iterable(words))
    return Hints(
        _first_of_each(map(_integer_literals, programs)),
        _first_of_each([*literals, *words]),
        _first_of_each([word for word in each if word in in_inputs] for each in literals),
    )


def _integer_literals(source: str) -> list[int]:
    numbers = [1 << int(bits) for bits in _SHIFT.findall(source)]
    for match in _NUMBER.finditer(source):
        number = int(match[1].replace("_", ""))
        if match[2]:
            number = (1 if "*" in match[0] else number) * 10 ** int(match[2])
        numbers.append(number)
    return [number for number in numbers if number > 2]  # smaller ones are tried anyway


def _string_literals(source: str) -> list[str]:
    literals = (double or single for double, single in _STRING.findall(source))
    return [text for text in literals if text.strip() and not _NOT_DATA.search(text)]


def _words_of_input(text: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines()]
    words = [*lines, *re.findall(r'[^\s",\[\]]+', text)]
    return [word for word in words if word.strip("0123456789-. ")]


def _first_of_each(lists: Iterable[list[_Item]]) -> tuple[_Item, ...]:
    in_turn = chain.from_iterable(zip_longest(*map(dict.fromkeys, lists)))
    return tuple(islice((each for each in dict.fromkeys(in_turn) if each is not None), _MOST_HINTS))
