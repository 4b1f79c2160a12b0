"""Works out what the words of a column may be: an alphabet, a few options, or a pattern."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase, ascii_uppercase, digits

_CLASSES = {"a-z": ascii_lowercase, "A-Z": ascii_uppercase, "0-9": digits}
_CLASS_WORDS = {
    "a-z": r"lower.?case|small (?:english |latin )?letters|a\W{1,5}z\b|소문자|gemener|små bok",
    "A-Z": r"upper.?case|capital (?:english |latin )?letters|(?-i:A\W{1,5}Z\b)|대문자|versaler",
    "0-9": r"\bdigits?\b(?! after)|\b0\W{1,5}9\b|숫자|siffr",
}
_SPAN = r'(?:between|from|mellan|från) "(\w)" (?:and|to|och|till) "(\w)"'
_BINARY = r"binary|zero(?:e?s)? (?:and|or) one|ones? (?:and|or) zero|ettor och nollor"
_RUN = re.compile(r"[0-9]+|[A-Za-z]+|[^A-Za-z0-9]+")


def quoted_in(text: str) -> list[str]:
    """Returns the words that a text puts in quotes."""
    found = re.findall(r""""([^"\s]+| )"|(?<!\w)'([^'\s]+| )'|«(\S+?)»""", text)
    return list(dict.fromkeys("".join(each) for each in found))


def classes_in(text: str) -> list[str]:
    """Returns the ranges of characters that a text describes in words."""
    return [each for each, words in _CLASS_WORDS.items() if re.search(words, text, re.I)]


def alphabet_of(words: Iterable[str], text: str, *, widen: bool) -> tuple[str, bool]:
    """Returns an alphabet that holds all of the words, and whether the statement gives it."""
    seen = set("".join(words))
    quoted = {each for each in quoted_in(text) if len(each) == 1}
    if re.search(_BINARY, text) and seen <= {"0", "1"}:
        return "01", True
    for first, last in re.findall(_SPAN, text):
        if seen <= (span := set(map(chr, range(ord(first), ord(last) + 1)))):
            return spelled(span), True
    described = [each for each in classes_in(text) if seen & set(_CLASSES[each])]
    if not described and seen <= quoted:
        return spelled(seen | quoted - {" "}), True
    is_stated = seen <= quoted.union(*(_CLASSES[each] for each in described))
    for each, members in _CLASSES.items():
        own = seen & set(members)
        is_initials = each != "a-z" and len(own) <= 5 and seen <= set(members) | set(".#*?")
        is_likely = len(own) > (3 if each == "a-z" else 4) and not is_initials
        if each in described or (widen and is_likely):
            seen |= set(members)
    return spelled(seen), is_stated


def spelled(characters: Iterable[str]) -> str:
    """Writes an alphabet with ranges, and with the character that means "empty" first."""
    left, ranges = set(characters), ""
    for each, members in _CLASSES.items():
        if left.issuperset(members):
            left, ranges = left - set(members), ranges + each
    return ranges + "".join(sorted(left, key=lambda each: (each != ".", each == "-", each)))


def options_of(words: Sequence[str], text: str) -> list[str] | None:
    """Returns the options, if the words seem to come from a short list."""
    distinct = sorted(set(words))
    quoted = quoted_in(text)
    if set(distinct) <= set(quoted):
        is_long = max(map(len, distinct)) > 1
        alike = [each for each in quoted if (len(each) > 1) == is_long and each not in " ,"]
        alike = [each for each in alike if not (is_long and re.search("[$<]", each))]
        return sorted({*distinct, *alike})
    if all(len(each) == 1 for each in distinct):
        return distinct
    # Words of several parts, such as C#4, follow rules that random characters would break.
    if sum(len(_RUN.findall(each)) > 1 for each in distinct) > len(distinct) / 2:
        is_short = len(distinct) <= 30 and min(map(len, distinct)) <= 5
        if is_short and not pattern_of(words):
            return distinct
    return distinct if len(distinct) <= 8 and len(words) >= 2 * max(len(distinct), 2) else None


def pattern_of(words: Sequence[str]) -> str | None:
    """Returns a regular expression, if all the words have the same parts, as `12:30` has."""
    split = [_RUN.findall(word) for word in set(words)]
    shapes = {tuple((run[0].isalpha(), run[0].isdigit()) for run in runs) for runs in split}
    if len(shapes) > 1 or not 2 <= len(split[0]) <= 9:
        return None
    parts = [_part(runs) for runs in zip(*split, strict=True)]
    return "".join(parts) if sum(max(map(len, r)) for r in zip(*split, strict=True)) < 60 else None


def _part(runs: Sequence[str]) -> str:
    shortest, longest = min(map(len, runs)), max(map(len, runs))
    if len(set(runs)) == 1 and not runs[0].isalnum():
        return re.sub(r"([][.^$*+?{}()|\\])", r"\\\1", runs[0])
    if runs[0].isdigit() and shortest == longest == 2:
        # The parts of a date or a time keep to the range that they were seen in.
        return _two_digits(min(runs), max(runs))
    if runs[0].isdigit() and shortest == longest:
        places = zip(*runs, strict=True)
        return "".join(_digit(min(each), max(each)) for each in places)
    if runs[0].isdigit() and not any(run[0] == "0" for run in runs):
        return f"[1-9][0-9]{{{shortest - 1},{longest - 1}}}"
    alphabet, _ = alphabet_of(runs, "", widen=True)
    listed = "[" + re.sub(r"([][\\^])", r"\\\1", alphabet) + "]"
    if shortest < longest:  # short words are the ones that meet again
        shortest = 1
    return listed if longest == 1 else f"{listed}{{{shortest},{longest}}}"


def _digit(low: str, high: str) -> str:
    return low if low == high else f"[{low}-{high}]"


def _two_digits(low: str, high: str) -> str:
    if low[0] == high[0]:
        return low[0] + _digit(low[1], high[1])
    parts = [low[0] + _digit(low[1], "9"), high[0] + _digit("0", high[1])]
    if int(high[0]) - int(low[0]) > 1:
        parts.insert(1, _digit(str(int(low[0]) + 1), str(int(high[0]) - 1)) + "[0-9]")
    return f"({'|'.join(parts)})"
