"""Reads the bounds that a statement gives in words: ranges, and bounds on sums."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.inputs.infer.comparisons import Fact, expression_at
from judge.inputs.infer.expressions import Expr, evaluate, name, number

_VALUE = r"\$?(-?\d[\d.]*(?: ?[*^] ?\d+)*(?<!\.)|[A-Za-z](?: ?[-+] ?1)?\b(?! [a-z]{2})|\w(?=\$))\$?"
_AT_MOST = (
    r"at most|up to|högst"
    r"|(?:not?|n't|never|inte|aldrig|(?:[Nn]o(?:ne)?|[Ii]ng(?:en|et|a)) [^.$]{0,60}?)"
    r"(?: have| be)? (?:more|longer|greater|larger|bigger|mer|fler|större|längre) (?:than|än)"
    r"|som mest|maximalt|upp till|less than or equal to|bounded by"
    r"|(?:not|n't|never) exceed(?:s|ing)?|maximal \w+ length is"
)
PROSE_RANGE = re.compile(
    rf"(?:between|from|mellan|range) {_VALUE} (?:and|to|through|och) {_VALUE}"
    rf"|(?:(?:at least|minst) {_VALUE}(?: \w+)? (?:and|och) )?(?:{_AT_MOST}) {_VALUE}"
)
_LETTERS = r"(?:\s+[\w-]+){0,3}\s+(?:characters|letters|digits|tecken|bokstäver)"
_SEVERAL = r"(?i)\b(?:all|both|each|none of|alla|båda|ingen av|integers|numbers|strings|heltalen)\b"
# What precedes the range in "S and T are strings of length between 1 and 9".
_SUBJECT = re.compile(
    r"(?:^|[.(\n]|length of|Each of)\s*((?:\$?[A-Za-z](?:_\w)?\$?(?:,| and| och)* )+)"
    r"(?:is|are|will be|är) (?:an? |ett |en )?(?:[\w-]+ )?(?:integers? |heltal |strings? )?"
    r"(?:(?:of|with) (?:a )?length )?$"
)


class Mention(NamedTuple):
    """A variable that the description of the input names, or a range that it gives in words."""

    name: str  # made up, and starting with "?", for a range in words
    is_indexed: bool = False
    is_length: bool = False  # a range in words that is about the length of a string
    is_shared: bool = False  # a range in words that is about several variables
    is_cell: bool = False  # it has two indexes


def prose_ranges(text: str) -> Iterator[tuple[int, Mention | None, list[Fact]]]:
    """Finds ranges in words. One whose sentence names no variable comes with a Mention."""
    for match in PROSE_RANGE.finditer(text):
        before, after = text[: match.start()][-60:], text[match.end() :][:30]
        before = before.rpartition(". ")[2]
        if re.match(r"\s*(?:digits after|decimal|different|distinct|lines|times)", after):
            continue
        low = expression_at(match[1] or match[3] or "")
        high = expression_at(match[2] or match[4])
        if not high or (match[1] and low and low.names):
            continue
        if not low and "absolute" in before + after:
            low = Expr("neg", (high,))
        elif not low and (sign := re.search("non-?negative|positive|non-?empty", before)):
            low = number(int("negative" not in sign[0]))
        is_length = bool(
            re.search(r"length|long", before[-30:] + match[0]) or re.match(_LETTERS, after)
        )
        is_shared = bool(re.search(_SEVERAL, before + match[0]))
        mention = Mention(f"?{match.start()}", False, is_length, is_shared)
        subject = _SUBJECT.search(text, max(match.start() - 80, 0), match.start())
        named = re.findall(r"\b[A-Za-z](?:_\w)?\b", subject[1]) if subject else []
        bounded = [Expr("abs", (name(each),)) if is_length else name(each) for each in named]
        words, facts = as_quote(match[0]), []
        for own in bounded or [name(mention.name)]:
            facts += [Fact(own, "<=", high, words), *([Fact(low, "<=", own, words)] if low else [])]
        yield match.start(), None if named else mention, facts


def take_totals(text: str) -> tuple[list[tuple[Expr, int, str]], str]:
    """Finds the bounds on sums, and returns the text without them."""
    totals = []
    # "Let S be the sum of k. Then S <= 100" becomes "the sum of k <= 100".
    naming = r"\$([A-Z])(?:\$[\w ]+?| ?= *)(?:sum of|summan av)(?: all| alla)? +\$?(\w+)"
    for total, summed in re.findall(naming, text):
        text = re.sub(rf"(?:\d+ <= )?\b{total} ?(?=<= ?\d)", f". sum of {summed} ", text)
    text = re.sub(naming, "total", text)
    pattern = (
        r"(?:sum|total|summan av)(?: of| alla)?(?: the| all)*"
        r"(?: values(?: of)?| lengths?(?: of)?)?(?: the| all)*"
        rf"(?: strings?)? +([^.]{{1,90}}?)(?:{_AT_MOST}|<=) *\$?(\d[\d^* ]*\d)"
    )
    for match in re.finditer(pattern, text, re.I):
        bound = expression_at(match[2])
        most = evaluate(bound) if bound else None
        summed = re.split(r" (?:over|across|in|for|does|is|will|among)\b", match[1])[0]
        for part in re.split(r",| and (?:the sum of )?", summed.replace("$", "")):
            if most and (expr := expression_at(part)):
                totals.append((expr, int(most), as_quote(match[0])))
    return totals, re.sub(pattern, "total", text, flags=re.I)


def as_quote(text: str) -> str:
    return " ".join(text.replace("$", "").split())
