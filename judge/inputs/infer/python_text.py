"""Writes the pieces of a draft as Python: names, literals, calls and commented lines."""

import json
import keyword
import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

_RESERVED = frozenset({"i", "row", "min", "max", "abs", "len", "sum", "all", "set", "zip", "range"})
_KEYWORDS = frozenset({"distinct", "sorted", "until"})  # of `i.rows`, whose columns are keywords


class Code(NamedTuple):
    """One line of the function."""

    text: str
    target: str = ""  # the name to give its value, if a later line uses that
    guesses: tuple[str, ...] = ()
    depth: int = 0


def identifier(wanted: Sequence[str], taken: Collection[str]) -> str:
    """Returns the first of some names that is free, or else the first with a number."""
    names = [re.sub(r"\W|^(?=\d)", "_", each, flags=re.A) for each in wanted]
    numbered = (f"{names[0]}{suffix}" for suffix in count(2))
    return next(
        each
        for each in chain(names, numbered)
        if each not in taken and each not in _RESERVED | _KEYWORDS and not keyword.iskeyword(each)
    )


def literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def call(method: str, label: str, *arguments: str, **keywords: object) -> str:
    """Writes a call of `i`. A keyword whose value is false is left out."""
    named = (f"{key}={value}" for key, value in keywords.items() if value)
    return f"i.{method}({', '.join([literal(label), *arguments, *named])})"


def indented(lines: Iterable[Code]) -> list[Code]:
    return [each._replace(depth=each.depth + 1) for each in lines]


def witness(label: str, body: Sequence[Code], value: str, *, checked: bool = False) -> list[Code]:
    """Writes a witness that runs `body`, and gives the variable `label` a value."""
    build = identifier([f"build_{label}"], ())
    returned = Code(f"return {{{literal(label)}: {value}}}")
    called = Code(f"i.witness({build}{', checked=True' * checked})")
    return [Code(f"def {build}(i):"), *indented([*body, returned]), called]


def function_text(lines: Sequence[Code], todos: Iterable[str]) -> str:
    written = ["def constraints(i):"]
    for at, line in enumerate(lines):
        later = "\n".join(re.sub(r'"(?:\\.|[^"\\])*"', "", each.text) for each in lines[at + 1 :])
        is_used = line.target and re.search(rf"(?<![\w.]){line.target}\b(?!=[^=])", later)
        text = f"{line.target} = {line.text}" if is_used else line.text
        if guesses := ", ".join(dict.fromkeys(filter(None, line.guesses))):
            text += f"  # guessed: {guesses}"
        written.append("    " * (line.depth + 1) + text)
    written += [f"    # TODO: {one_line(each)}" for each in dict.fromkeys(todos)]
    return "\n".join(written) + "\n"


def one_line(text: str) -> str:
    """Makes text safe for a comment."""
    return "".join(filter(str.isprintable, " ".join(text.split())))[:300]
