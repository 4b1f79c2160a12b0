"""Reads the list of constraints of a function, as LeetCode and Programmers write it.

Every place in an argument has one name: `a`, `a.length`, `a[_]`, `a[_].length`, `a[_][0]`.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from judge.inputs.infer.comparisons import MOST_FACTS, NAME, Fact, chains_in
from judge.inputs.infer.expressions import Expr, name
from judge.inputs.infer.function_phrases import (
    ALPHABET_WORDS,
    FILLER,
    NODES,
    PERMISSIONS,
    PROPERTIES,
    REWRITES,
)
from judge.inputs.infer.markup import plain_text
from judge.inputs.infer.statement import sections
from judge.inputs.infer.words import classes_in, quoted_in

_LONGEST_LINE, _LONGEST_LIST = 600, 8000  # characters


class Property(NamedTuple):
    kind: str  # a key of PROPERTIES, or "values"
    places: tuple[str, ...]  # none where the constraint names no argument
    text: str
    values: tuple[str, ...] = ()  # for "values": literals, and ranges such as "a-z"


class FunctionRules(NamedTuple):
    facts: tuple[Fact, ...] = ()
    properties: tuple[Property, ...] = ()
    column_names: tuple[tuple[str, str], ...] = ()  # such as ("edges[_][0]", "u")
    unread: tuple[str, ...] = ()
    text: str = ""


def read_function_rules(statement: str, parameters: Sequence[str]) -> FunctionRules:
    text = plain_text(statement).replace("$", "")
    parts = sections(text)
    columns = _column_names(text, parameters)
    facts: list[Fact] = []
    properties: list[Property] = []
    unread = []
    for written in _constraints(parts.get("constraints", ""), parameters):
        line = _with_names_corrected(rewritten(written), parameters)
        if (
            not line
            or re.fullmatch(PERMISSIONS, line)
            or re.fullmatch(r"\w+(?:\[\w\])? ==? \[[\w, ]+\]", line)
        ):
            continue
        if len(facts) > MOST_FACTS:
            unread.append(written)
            continue
        chains = list(chains_in(line))
        rest = line
        for chain in reversed(chains):
            rest = rest[: chain.start] + rest[chain.end :]
        if chains and re.fullmatch(r"(?:[ ,.]|and|for (?:all|each|every) \w+(?: \w)?)*", rest):
            for fact in (fact for chain in chains for fact in chain.facts):
                places = {each: name(_place(each, columns)) for each in fact.names}
                facts.append(fact.replaced(places)._replace(text=written))
        elif found := _properties(line, [*parameters, NODES], columns, facts):
            properties += [each._replace(text=written) for each in found]
        else:
            unread.append(written)
    named = tuple((place, own.partition("_")[0]) for own, place in columns.items() if "_" in own)
    return FunctionRules(tuple(facts), tuple(properties), named, tuple(unread), text)


def _constraints(text: str, parameters: Sequence[str]) -> Iterator[str]:
    """Yields each constraint. A line that says two things of one argument counts as two."""
    for line in dict.fromkeys(text[:_LONGEST_LIST].split("\n")):
        line = line[:_LONGEST_LINE].strip().rstrip(".").strip()
        if re.match(r"(?i)follow.?up|note: this question", line):
            break
        both = re.fullmatch(rf"((?:[Tt]he )?({NAME}) .*) and ((?:does|has|is|contains) .*)", line)
        if both and re.split(r"\W", both[2])[0] in parameters:
            yield from (both[1], f"{both[2]} {both[3]}")
        else:
            yield line


def rewritten(constraint: str) -> str:
    for pattern, replacement in REWRITES:
        constraint = re.sub(pattern, replacement, constraint)
    return constraint


def _with_names_corrected(line: str, parameters: Sequence[str]) -> str:
    """Replaces the name of a list that is no argument by a near one, or by the only one."""

    def corrected(match: re.Match[str]) -> str:
        near = get_close_matches(match[0], parameters, 1, 0 if len(parameters) == 1 else 0.85)
        return near[0] if near else match[0]

    return re.sub(rf"(?<![\w.])(?!{NODES})[A-Za-z]{{3,}}(?=\[[a-z0]\]|\.length)", corrected, line)


def names_in_examples(statement: str) -> list[str]:
    """Returns the names that the first example gives its arguments: `Input: nums = [2], k = 1`."""
    match = re.search(r"(?s)Input:(.*?)Output", plain_text(statement))
    bare = re.sub(r'"[^"]*"', "", match[1]) if match else ""
    return re.findall(r"([A-Za-z]\w*) ?=", bare, re.A)


def _column_names(text: str, parameters: Sequence[str]) -> dict[str, str]:
    """Reads `edges[i] = [u_i, v_i]`. Returns the place that each spelling of a name stands for."""
    columns: dict[str, str] = {}
    found = re.findall(r"\b(\w+)\[[a-z]\] ==? [\[(]([\w, ]+)[\])]", text)
    for array in set(parameters) - {array for array, _ in found}:
        if match := re.search(
            rf"\b{re.escape(array)}\b[^\n]{{0,80}}?\[(\w+_i(?:, \w+_i)+)\]", text
        ):
            found += [(array, match[1])] * all(match[1] != listed for _, listed in found)
    for array, listed in re.findall(r"\b(\w+) ==? \[([A-Za-z]\w*(?:, [A-Za-z]\w*)+)\]", text):
        if array in parameters and set(listed.split(", ")).isdisjoint(parameters):
            columns |= {own: f"{array}[{at}]" for at, own in enumerate(listed.split(", "))}
    for array, listed in found:
        for at, own in enumerate(re.split(", *", listed.strip()) if array in parameters else ()):
            base = re.sub(r"_[ijk]$", "", own) if "_" in own else re.sub(r"(?<=.)[ij]$", "", own)
            for spelling in (
                own,
                base * (len(base) > 1) or own,
                *(f"{base}{joint}{i}" for i in "ijk" for joint in ("_", "")),
            ):
                if spelling not in parameters:
                    columns[spelling] = f"{array}[_][{at}]"
    return columns


def _place(written: str, columns: dict[str, str]) -> str:
    base, dot, attribute = written.partition(".")
    place = re.sub(r"\[[a-z]\]", "[_]", columns.get(base, base))
    place = re.sub(r"^(\w+)\[0\]$", r"\1[_]", place) if attribute == "length" else place
    return f"{place}[_]" if attribute == "val" else place + dot + attribute


def _properties(
    line: str, parameters: Sequence[str], columns: dict[str, str], facts: Sequence[Fact]
) -> list[Property]:
    """Parses a constraint written in prose into the properties that it states.

    A line may state two, with "distinct". Returns [] if the line is not understood.
    """
    if whole := _property(line, parameters, columns, facts):
        return [whole]
    if "distinct" in line and (
        own := _property(line.replace("distinct", ""), parameters, columns, facts)
    ):
        return [own, own._replace(kind="distinct")]
    return []


def _property(
    line: str, parameters: Sequence[str], columns: dict[str, str], facts: Sequence[Fact]
) -> Property | None:
    aliases = {each for fact in facts if fact.sign == "==" for each in fact.names}
    places = []

    def replace(match: re.Match[str]) -> str:
        place = _place(match[0], columns)
        is_article = match[0] == "a" and match.start() > 0 and " and" not in line[match.end() :][:4]
        if is_article or not (re.split(r"\W", place)[0] in parameters or place in aliases):
            return match[0]
        places.append(place)
        return "@"

    quoted = quoted_in(line)
    bare = re.sub(r""""[^"]*"|(?<!\w)'[^']*'""", " ", line)
    bare = re.sub(rf"(?<![\w-]){NAME}", replace, bare).lower()
    core = " ".join(re.sub(rf"{FILLER}|\band\b(?= @)|\bboth\b|[,()\[\]]", " ", bare).split())
    for kind, pattern in PROPERTIES.items():
        if re.fullmatch(pattern, core):
            own = places[:1] if kind == "permutation" else places
            return Property(kind, tuple(own), line, tuple(quoted))
    words = re.findall(r"[a-z]+(?:-case)?|@", re.sub(r"\b[a-z]-[a-z]\b", "", bare))
    is_of_all = bool(re.match("(?:(?:All|Each)(?: the)? )?(?:string|word)", line))
    lists_values = (
        (places or is_of_all)
        and set(words) <= set(ALPHABET_WORDS.split())
        and not re.search(r"[<>=]", bare)
    )
    if lists_values and (values := _values(line, bare, quoted)):
        return Property("values", tuple(places), line, values)
    return None


def _values(line: str, bare: str, quoted: list[str]) -> tuple[str, ...]:
    """Reads the characters or the values that a constraint allows."""
    if "printable" in bare or "ascii" in bare:
        return tuple(map(chr, range(32, 127)))
    values = [*classes_in(bare), *quoted]
    if not quoted and re.search(r"special|round|curly|operator|period|slash|dash", bare):
        return ()
    if span := re.search(r"""['"]?\b(\w)['"]? (?:to|-) ['"]?(\w)\b""", line):
        own = {"a-z": str.islower, "A-Z": str.isupper, "0-9": str.isdigit}
        values = [each for each in values if not (each in own and own[each](span[1]))]
        values += map(chr, range(ord(span[1]), ord(span[2]) + 1))
    elif not values:
        is_list = "^" not in bare and (bare.isascii() or re.search("중 하나|또는|로만", bare))
        values = re.findall(r"-?\d+", bare) if is_list else []
    elif quoted and "0-9" in values and all(map(str.isdigit, quoted)):
        values.remove("0-9")
    if ("english" in bare and not {"a-z", "A-Z"} & set(values) and not span) or re.search(
        r"lower and upper|upper and lower", bare
    ):
        values += ["a-z", "A-Z"]
    values += [" "] * ("space" in bare) + ["0", "1"] * ("binary" in bare)
    if "consist" in bare or "contain" in bare or "character" in bare:
        values = [c for each in values for c in ([each] if each in ("a-z", "A-Z", "0-9") else each)]
    return tuple(dict.fromkeys(values))


def summed(expr: Expr) -> str:
    """Returns the place in `sum(place)`, or "" for another expression."""
    return expr.args[0].text if expr.op == "sum" else ""
