"""Declares an argument that is a string, or a list or a table of strings."""

import re

from judge.inputs.constraints.notation import letters
from judge.inputs.infer import relations
from judge.inputs.infer.expressions import evaluate, name
from judge.inputs.infer.function_places import Argument, Places
from judge.inputs.infer.function_statement import Property, summed
from judge.inputs.infer.python_text import Code, call, literal
from judge.inputs.infer.words import alphabet_of, spelled

_RANGES = ("a-z", "A-Z", "0-9")
_LONGEST_WORD = 20  # in a table


def declare_strings(
    argument: Argument, target: str, depth: int, words: list[str], places: Places
) -> Code:
    """Declares an argument whose strings, `words` in the examples, are `depth` lists deep."""
    own = argument.name
    string = own + "[_]" * depth
    columns = [f"{own}[_][{at}]" for at in range(3)] * (depth == 2)
    listed = places.take("values", string, f"{string}[_]", own, f"{own}[_]", *columns)
    is_chars = depth > 0 and set(map(len, words)) == {1}
    is_chars &= bool(re.search("(?i)char", argument.type)) or (
        evaluate(places.limit(f"{string}.length", True) or name("?")) in (1, None)
    )
    options = [each for each in listed.values if each not in _RANGES] if listed else []
    if any(len(each) > 1 for each in options) and depth < 2:
        count = [places.bounds(f"{own}.length").length] if depth else []
        return Code(call("words" if depth else "choice", own, *count, literal(options)))
    alphabet, guess = _alphabet(listed, words, places)
    if depth == 0 and re.search("(?i)^char", argument.type):
        return Code(call("string", own, "1", literal(alphabet)), "", (guess,))
    length = places.bounds(f"{own}.length")
    if is_chars:
        places.bounds(f"{string}.length")
    if depth == is_chars:
        code = Code(call("string", own, length.length, literal(alphabet), chars=is_chars))
    elif depth - is_chars == 1:
        code = _list(argument, target, length.length, alphabet, places, is_chars=is_chars)
    else:
        code = _rows(own, length.length, alphabet, places)
    places.know(f"{own}.length", f"len({target})")
    return code._replace(guesses=(length.guess, guess, *code.guesses))


def _alphabet(listed: Property | None, words: list[str], places: Places) -> tuple[str, str]:
    """Returns the alphabet, and "alphabet" if that is a guess."""
    if not listed:
        return alphabet_of(words, "", widen=places.may_widen)[0] or "a-z", "alphabet"
    ranges = "".join(each for each in listed.values if each in _RANGES)
    singles = {each for value in listed.values if value not in _RANGES for each in value}
    unlisted = set("".join(words)) - set(letters(ranges + spelled(singles)).characters)
    return ranges + spelled(singles | unlisted), "alphabet" * bool(unlisted)


def _list(
    argument: Argument, target: str, count: str, alphabet: str, places: Places, *, is_chars: bool
) -> Code:
    own = argument.name
    size = f"{own}[_].length"
    length = places.bounds(size)
    is_even = all(len(set(map(len, each))) <= 1 for each in argument.values)
    is_shared = any(each.sign == "==" and size in each.names for each in places.stated)
    is_shared |= bool(places.take("same length", own, f"{own}[_]", size))
    is_distinct = not is_chars and relations.are_distinct(argument.values)
    is_distinct = is_distinct and bool(places.take("distinct", own, f"{own}[_]"))
    sizes = count, length.length, literal(alphabet)
    if not (is_chars or (is_even and is_shared and not is_distinct)):
        text = call("strings", own, *sizes, distinct=is_distinct, total=_total(size, places))
        return Code(text, "", (length.guess,))
    once, cells = "", ["".join(map("".join, grid)) for grid in argument.values]
    for stated in [each for each in places.unused_properties if each.kind == "once"]:
        if stated.values and all(grid.count(c) == 1 for grid in cells for c in stated.values):
            once += "".join(stated.values)
            places.unused_properties.remove(stated)
    places.know(size, f"len({target}[0])")
    text = call("grid", own, *sizes, once=once and literal(once), chars=is_chars)
    return Code(text, "", (length.guess,))


def _total(place: str, places: Places) -> str:
    for fact in places.unused:
        if summed(fact.left) == place and fact.sign == "<=" and not fact.right.names:
            places.use(fact)
            return places.source(fact.right)
    return ""


def _rows(own: str, count: str, alphabet: str, places: Places) -> Code:
    places.bounds(f"{own}[_].length")
    listed = re.sub(r"([][\\^])", r"\\\1", alphabet.replace(" ", ""))
    columns = {}
    for at in range(min(places.seen(f"{own}[_].length"), default=1) or 1):
        place = f"{own}[_][{at}].length"
        low, high = (places.limit(place, up, [f"{own}[_][_].length"]) for up in (False, True))
        longest = (high and evaluate(high)) or max(places.seen(place), default=1)
        shortest = (low and evaluate(low)) or 1
        columns[f"s{at + 1}"] = literal(
            f"[{listed}]{{{shortest},{max(min(longest, _LONGEST_WORD), shortest)}}}"
        )
    is_distinct = bool(places.take("distinct", own, f"{own}[_]"))
    return Code(call("rows", own, count, **columns, distinct=is_distinct), "", ("words",))
