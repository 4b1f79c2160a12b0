"""Reads what the statement of a program says about its input."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.inputs.infer.comparisons import MOST_FACTS, NAME, Fact, chains_in
from judge.inputs.infer.expressions import Expr, name
from judge.inputs.infer.limits import loosest_of
from judge.inputs.infer.markup import plain_text
from judge.inputs.infer.prose_bounds import (
    PROSE_RANGE,
    Mention,
    as_quote,
    prose_ranges,
    take_totals,
)

INDEXES = frozenset("ij")
_HEADINGS = {
    "input": r"(?:the )?input(?: format| specification| data)?|indata|입력|入力",
    "constraints": r"constraints?|limits|restrictions|제한 ?(?:사항|조건)?|制約",
    "scoring": r"scoring|subtasks?|poängsättning|grading|points",
    "other": r"(?:the )?output(?: format| specification| data)?|utdata|출력|出力"
    r"|notes?|(?:sample|example|explanation|förklaring|입출력).{0,25}"
    r"|follow.?up|solutions?",
}
_LONGEST_DESCRIPTION = 8000  # characters about the input
_SYMBOL = r"[A-Za-z]\w*"
_LINES = r"lines?|rows?|rader\w*|test ?cases|queries|descriptions|edges|줄"
_ITEMS = (
    r"integers|numbers|characters|letters|words|values|digits|strings|heltal|tal|tecken|bokstäver"
)
_NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SWEDISH_NUMERALS = ("ett", "två", "tre", "fyra", "fem", "sex", "sju", "åtta", "nio")
_LISTED_INTEGERS = r"(?:integers|heltal) (?:\$?\w(?:_\w)?\$?(?:,| and| och)+ )*\$?"
_GUARANTEE = r"(?i)guarante|garante|you (?:may|can) assume"
_BOUND_OR_TYPE = r"[<>]|!=|[Ii]nteger|string|letter|整数|文字列"
_HAS_BOUND = r"<|!=|\btotal\b| \.$"  # the last two are left where a bound on a sum was
_PROMISE = r"guarante|assume|garante|\banta\b|will (?:always|never)|\bno two\b|none of"


class Statement(NamedTuple):
    text: str = ""  # the sections about the input, in plain notation
    mentions: tuple[Mention, ...] = ()  # in order
    facts: tuple[Fact, ...] = ()
    totals: tuple[tuple[Expr, int, str], ...] = ()  # what is summed, its bound, and the words
    line_counts: frozenset[str] = frozenset()  # the names that count lines
    item_counts: frozenset[str] = frozenset()  # and those that count the items of a line
    promises: tuple[str, ...] = ()  # sentences that promise something in words
    whole: str = ""

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.I))

    def decimals_of(self, variable: str) -> int:
        """Returns how many decimals a variable may have, or 0 if it is not called a real."""
        called = (
            r"(?:real|floating.point|decimal|flyttal|reell)\w*(?:(?!integer|heltal)[^.]){0,60}?"
        )
        if not re.search(rf"{called}(?<![\w']){re.escape(variable)}(?:_\w+)?\b", self.text):
            return 0
        if re.search(rf"{_LISTED_INTEGERS}{re.escape(variable)}(?:_\w+)?\b", self.text):
            return 0
        match = re.search(r"(\w+)\$? (?:decimal|digits? after)", self.text)
        if match and match[1] in _NUMERALS:
            return _NUMERALS.index(match[1]) + 1
        return min(int(match[1]), 15) if match and match[1].isdecimal() else 2

    @property
    def widths(self) -> set[int]:
        """The numbers of words that it says lines have, as in "three integers"."""
        return self._numbers_of(_ITEMS)

    @property
    def word_lengths(self) -> set[int]:
        """The lengths that it says words have, as in "three letters"."""
        return self._numbers_of("characters|letters|tecken|bokstäver")

    def _numbers_of(self, things: str) -> set[int]:
        found = re.findall(rf"\b(\w+)\$?(?= (?:[\w-]+ ){{0,2}}?(?:{things}))", self.text.lower())
        spellings = zip(_NUMERALS, _SWEDISH_NUMERALS, "123456789", strict=True)
        return {int(each[2]) for each in spellings if set(each) & set(found)}

    def sentences(self, pattern: str) -> str:
        """Returns the sentences about the input that match a pattern."""
        return " ".join(self.each_sentence(pattern))

    def each_sentence(self, pattern: str = "") -> list[str]:
        return [each for each in _sentences(self.text) if re.search(pattern, each, re.I)]

    @property
    def has_tests(self) -> bool:
        return self.says(r"number of (?:test|input data|data ?set|scenario|case)|\w\$? test ?cases")


def sections(text: str) -> dict[str, str]:
    """Splits plain text by its headings. What precedes the first is the "legend"."""
    found, current = {"legend": ""}, "legend"
    for line in text.split("\n"):
        title = line.strip(" :*=#-").lower()
        kind = next((k for k, pattern in _HEADINGS.items() if re.fullmatch(pattern, title)), None)
        if kind:
            # A second "Input" heads an example.
            current = "other" if found.get(kind, "").strip() else kind
        else:
            found[current] = f"{found.get(current, '')}{line}\n"
    return found


def read_statement(statement: str) -> Statement:
    whole = plain_text(statement)
    parts = {kind: _unwrapped(part) for kind, part in sections(whole).items()}
    legend = parts["legend"]
    text = f"{parts.get('input', '')}\n\n{parts.get('constraints', '')}"
    if "input" not in parts and "constraints" not in parts:
        text, legend = legend, ""
    text = "\n\n".join(
        [text, *(each for each in _sentences(legend) if re.search(_GUARANTEE, each))]
    )
    last_rows = re.findall(r"(?m)^[ $]*\.\.\.[ $]*\n[\s$]{0,9}[A-Za-z]+_([A-Za-z])", text)
    text, spanned = _with_arrays_named(text[:_LONGEST_DESCRIPTION])
    totals, text = take_totals(_with_reused_names_numbered(text))
    facts = [fact for fact in _facts_in(text) if fact.sign != "=="]
    stated = {each for fact in facts for each in fact.names}
    keys = _keys(text, stated)
    ranges = list(prose_ranges(text))
    facts += [fact for _, _, own in ranges for fact in own]
    placed = [*_named(text, stated, keys), *((at, mention) for at, mention, _ in ranges if mention)]
    mentions: dict[str, Mention] = {}
    for _, mention in sorted(placed):
        mentions.setdefault(mention.name, mention)

    renamed = {written: name(key) for written, key in keys.items()}
    facts = [fact.replaced(renamed) for fact in facts]
    facts += _inherited(facts, mentions)
    unbounded = mentions.keys() - {each for fact in facts for each in fact.names}
    for fact in _facts_in(legend[-_LONGEST_DESCRIPTION:])[:MOST_FACTS]:
        fact = fact.replaced(renamed)
        if fact.sign[0] == "<" and len(fact.names) == 1 and fact.names <= unbounded:
            facts.append(fact)
    scoring = [
        fact.replaced(renamed)
        for fact in _facts_in(parts.get("scoring", "")[:_LONGEST_DESCRIPTION])
    ]
    facts = list(dict.fromkeys(facts))
    facts, beyond = facts[:MOST_FACTS], facts[MOST_FACTS:]
    facts += loosest_of(scoring[:MOST_FACTS], facts, set(list(mentions)[:MOST_FACTS]))
    promises = [each for each in _sentences(text) if _is_promise(each)]
    promises += filter(_is_unread, parts.get("constraints", "")[:_LONGEST_DESCRIPTION].split("\n"))
    promises += [fact.text for fact in beyond]
    return Statement(
        text,
        tuple(mentions.values()),
        tuple(facts),
        tuple((summed.replaced(renamed), most, words) for summed, most, words in totals),
        frozenset(keys.get(each, each) for each in (*_counting(text, _LINES), *last_rows)),
        frozenset(keys.get(each, each) for each in (*_counting(text, _ITEMS), *spanned)),
        tuple(map(as_quote, promises)),
        _unwrapped(whole),
    )


def _unwrapped(text: str) -> str:
    """Joins the lines of a sentence, so that a phrase is found wherever an editor broke it."""
    ends_in_word = r"(?<=[a-zåäö]{2}) ?\n ?(?=\$|[\d^]+ [a-zåäö]{2})"
    return re.sub(rf"{ends_in_word}|(?<=\S) ?\n ?(?=[a-zåäö]{{2,20}}[ ,.])", " ", text)


def _facts_in(text: str) -> list[Fact]:
    by_paragraph = (chains_in(each) for each in re.split(r"\n\s*\n|\n(?= *-?\d[\d^* ]*<)", text))
    facts = (fact for chains in by_paragraph for chain in chains for fact in chain.facts)
    return list(dict.fromkeys(facts))


def _with_arrays_named(text: str) -> tuple[str, list[str]]:
    """Rewrites `a_1, ..., a_n` and a pasted `ai` as `a_i`. Also returns each such `n`."""
    spanned = []

    def collapse(match: re.Match[str]) -> str:
        spanned.append(match[2])
        return f"{match[1]}_i"

    gap = r"[\s,$]*"
    if "_" not in text:
        text = re.sub(r"\b([a-zA-Z])(?:i|j|ij|i,j)\b(?=\s*[<>,)|!]|\s+(?:and|\())", r"\1_i", text)
        for letter in set(re.findall(r"\b([a-zA-Z])_i\b", text)):
            text = re.sub(rf"\b{letter}(?:i|j|ij)\b", f"{letter}_i", text)
    span = rf"\b([A-Za-z]+?)_?i?[01](?:{gap}\1_?i?\d)*{gap}\.\.\.{gap}\1_?i?([A-Za-z])\w*"
    text = re.sub(span, collapse, text)
    rising = r"\b([A-Za-z]+?)_?[01] *(<=?) *(?:\1_?\d *<=? *)*\.\.\. *<=? *\1_?\w+"
    if signs := [sign for _, sign in re.findall(rising, text)]:
        text = re.sub(rising, r"\1_i", text) + "\n\nsorted" + " distinct" * ("<" in signs)
    stepping = r"\b([A-Za-z]+)_(?:im1 *(<=?) *\1_i|i *(<=?) *\1_i1)\b"
    if signs := [one or other for _, one, other in re.findall(stepping, text)]:
        text = re.sub(stepping, r"\1_i", text) + "\n\nsorted" + " distinct" * ("<" in signs)
    for base, last in re.findall(r"\b([A-Za-z]+)_([A-Znmq])(?:m1)?\b", text):
        if re.search(rf"\b{base}_1\b", text):
            text = re.sub(rf"\b{base}_(?:\d+|{last}(?:m1)?)\b", f"{base}_i", text)
    return text, spanned


def _with_reused_names_numbered(text: str) -> str:
    """Renames `x` to `x2` from where a later line of the input uses that name again."""
    symbol = r"\$?[A-Za-z]\$?"
    lists = re.finditer(
        rf"(?:integers|numbers|heltal),? ((?:{symbol}(?:,| and| och)+ ){{1,9}}{symbol})(?![\w'])",
        text,
    )
    listed = [(each.start(), set(re.findall(r"\b[A-Za-z]\b", each[1]))) for each in lists][:9]
    for at, (start, names) in reversed(list(enumerate(listed))):
        for own in names - INDEXES:
            if times := sum(own in earlier for _, earlier in listed[:at]):
                used = rf"(?<![\w'\"]){own}\b(?! (?!and|och)[a-z]{{2}})"
                text = text[:start] + re.sub(used, f"{own}{times + 1}", text[start:])
    return text


def _keys(text: str, stated: set[str]) -> dict[str, str]:
    """Maps each spelling of an array's element, such as `a_i` or `a[j]`, to one name."""
    keys = {}
    for written in set(re.findall(NAME, text)):
        if match := re.fullmatch(r"([A-Za-z]+)(?:_[ijk]{1,2}(?:m?1)?|(?:\[\w\])+)", written):
            is_scalar_too = match[1] in stated and written in stated
            keys[written] = match[1] + "_i" * is_scalar_too
    return keys


def _named(text: str, stated: set[str], keys: dict[str, str]) -> Iterator[tuple[int, Mention]]:
    has_math = text.count("$") > 1
    for match in re.finditer(rf'"[^"\s]*"|(?<![\w\']){NAME}', text):
        written, start = match[0], match.start()
        is_symbol = bool(re.fullmatch(r"[A-Za-z](?:_\w+|\d)?", written)) or written in keys
        if has_math:
            is_named = text.count("$", 0, start) % 2 == 1 and (is_symbol or written in stated)
            is_named &= not text.startswith("(", match.end())
            is_named |= written in keys
        else:
            is_article = re.match(r"[aAI] (?!and\b)[a-z]{2}|[a-z]\.[a-z]\.", text[start:])
            is_named = (is_symbol or written in stated) and not is_article
        before = text[max(start - 40, 0) : start]
        is_input = re.search(f"{_LISTED_INTEGERS}$", before)
        if is_named and (written not in INDEXES or is_input):
            is_cell = bool(re.search(r"_[ijk]{2}$|\]\[", written))
            yield start, Mention(keys.get(written, written), written in keys, is_cell=is_cell)


def _inherited(facts: list[Fact], mentions: dict[str, Mention]) -> list[Fact]:
    """Applies the bounds of `x_i` to `x_1` and `x_2`."""
    bounded = {each for fact in facts for each in fact.names}
    inherited = []
    for each in mentions:
        base = each.rstrip("_0123456789")
        if base != each and each not in bounded and base in mentions:
            suffix = each.removeprefix(base)  # `x_i < m_i` gives `x_1 < m_1`
            alike = {own: name(own + suffix) for own in mentions if own + suffix in mentions}
            inherited += [fact.replaced(alike) for fact in facts if base in fact.names]
    return inherited


def _counting(text: str, things: str) -> list[str]:
    pattern = rf"\b({_SYMBOL})(?: ?[-+] ?1)?\$?\s+(?:[\w-]+\s+){{0,2}}?(?:{things})\b"
    found = re.findall(rf"(?=(?<![\w<=]){pattern})", text)
    if things == _ITEMS:
        found += re.findall(rf"(?:length|längd|size) \$?({_SYMBOL})", text)
    return [each for each in found if each != "a"]


def _is_promise(sentence: str) -> bool:
    return bool(re.search(_PROMISE, sentence, re.I)) and not re.search(_HAS_BOUND, sentence)


def _is_unread(constraint: str) -> bool:
    """Tests whether a line in a list of constraints has words, but no bound and no type."""
    is_read = re.search(_BOUND_OR_TYPE, constraint) or PROSE_RANGE.search(constraint)
    return not is_read and len(constraint.split()) > 2


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!\.\.\.)(?<!i\.e\.)(?<!e\.g\.)\)?\s+|\n\n", text)
