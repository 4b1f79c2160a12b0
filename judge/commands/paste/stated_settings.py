"""Reads the limits and the rules of comparison that a problem's text states."""

import re
from collections.abc import Iterator
from contextlib import suppress

from judge.checking.compare.literals import TooDeep, read_result
from judge.commands.paste.examples import Examples
from judge.loaders import problem_toml
from judge.model.problem import CompareMode

_TIME = (
    r"(?:time limit(?: per test)?|実行時間制限|ограничение по времени на тест)\W*"
    r"(\d+(?:\.\d+)?) ?(ms|millis|s|сек)|시간 제한\s+메모리 제한[^\d]{0,80}(\d+(?:\.\d+)?) ?초"
)
_MEMORY = (
    r"(?:memory limit(?: per test)?|メモリ制限|ограничение по памяти на тест)\W*(\d+) ?[mм]"
    r"|메모리 제한[^\d]{0,80}[\d.]+ ?초[^\n\d]{0,40}(\d+) ?MB"
)
_ABOUT_ERROR = (
    r"(?:absolute|relative) (?:\w+ )?(?:error|precision)|오차|誤差|误差|погрешност"
    r"|(?:accepted|correct)\b.{0,100}(?:absolute|relative) difference"
    r"|(?:answers?|values?|results?) .{0,60}within .{0,30}(?:actual|correct|true|exact|accepted)"
)
_SMALL_NUMBER = r"(?:10\s*(?:\^|\*\*)?\s*[{(]?\s*|1e)[-−–]\s*(\d\d?)|\b(0\.0+1)\b"
_ANY_CASE = (
    r"(?:print|output|answer)\b.{0,80}\bin (?:any|either|arbitrary) (?:letter )?(?:case|register)"
    r"(?!,)|(?:judge|checker|output|answer) is (?:case.insensitive|not case.sensitive)"
    r"|в любом регистре|(?:출력|정답|채점).{0,30}대소문자.{0,6}구[분별]하지 않"
)
_ANY_ORDER = (
    r"\b(?:return|returned|print|printed|output)\b.{0,300}\b(?:in|with) any order"
    r"(?! (?:that|such|as long))"
    r"|order of (?:the |your )?(?:output|answer|result)s?\b.{0,60}(?:does not|doesn't) matter"
    r"|(?:answer|result)s? (?:can|may) be in any order|(?:任意|任何) ?顺序 ?返回"
    r"|(?:아무|임의의) 순서.{0,12}출력|출력.{0,12}순서는 상관 ?없"
)
# What the inner lists are, when their own order is free too.
_SETS = (
    r"\b(?:subsets|combinations|triplets|quadruplets|anagrams|group together"
    r"|duplicate files|critical connections|indices of the edges|integers in the lists)\b"
)
_MANY_ANSWERS = (
    r"\b(?:return|print|output) any\b(?! order)|any (?:of them|one) (?:will be|is) accepted"
    r"|\bin any order (?:that|such|as long)|\breturns? a random\b"
    r"|아무거나 출력|どれを出力しても"
)
_INTERACTIVE = r"this is an interactive (?:problem|task)|インタラクティブな問題|인터랙티브 문제"


def stated_settings(text: str, examples: Examples) -> dict[str, object]:
    """Returns the keys of problem.toml that the text gives a value for."""
    settings: dict[str, object] = dict(_limits(text))
    if examples.function:
        settings["function"] = examples.function
    sentences = _sentences(text)
    if mode := _order(sentences, examples):
        settings["compare"] = mode.value
    if not examples.of_function and _saying(_ANY_CASE, sentences):
        settings["ignore_case"] = True
    for sentence in _saying(_ABOUT_ERROR, sentences):
        if small := re.search(_SMALL_NUMBER, sentence):
            tolerance = float(small[2] or f"1e-{small[1]}")
            if tolerance < 1:
                settings.setdefault("float_tolerance", tolerance)
    return settings


def allows_many_answers(text: str) -> bool:
    return bool(_saying(_MANY_ANSWERS, _sentences(text)))


def is_interactive(text: str) -> bool:
    return re.search(_INTERACTIVE, text, re.IGNORECASE) is not None


def _limits(text: str) -> Iterator[tuple[str, float]]:
    if time := re.search(_TIME, text, re.IGNORECASE):
        seconds = float(time[1] or time[3]) / (1000 if (time[2] or "").startswith("m") else 1)
        if 0 < seconds <= problem_toml.MAX_TIME_S:
            yield "time_limit", seconds
    if memory := re.search(_MEMORY, text, re.IGNORECASE):
        mebibytes = int((memory[1] or memory[2])[:9])
        if 0 < mebibytes <= problem_toml.MAX_MEMORY_MIB:
            yield "memory_limit", mebibytes


def _sentences(text: str) -> list[str]:
    # A copied formula can stand on lines of its own, in the middle of its sentence.
    joined = re.sub(r"\s*\n\s*(?=[-−\d]|of\b)", " ", re.sub(r"[*`]", "", text))
    return [" ".join(part[:1000].split()) for part in re.split(r"\.\s|。|\n", joined)]


def _saying(pattern: str, sentences: list[str]) -> list[str]:
    search = re.compile(pattern, re.IGNORECASE).search
    return [sentence for sentence in sentences if search(sentence)]


def _order(sentences: list[str], examples: Examples) -> CompareMode | None:
    """Chooses the strictest comparison that allows the orders that the text allows."""
    if not _saying(_ANY_ORDER, sentences):
        return None
    if not examples.of_function:
        return _order_of_lines(examples)
    if any(
        example.input.startswith("[") and "null" in example.answer for example in examples.found
    ):
        return None  # a list of calls, whose results keep their order
    if not any("[" in example.answer for example in examples.found):
        return None  # the order is that of something else
    inner = [_inner_lists(example.answer) for example in examples.found]
    # If two inner lists differ only in order, as permutations do, then that order counts.
    order_counts = any(
        len({tuple(sorted(each)) for each in lists}) < len(set(lists)) for lists in inner
    )
    asks = _saying(r"\breturn|^(?:given|find)\b|group together", sentences)
    if any(inner) and not order_counts and _saying(_SETS, asks):
        return CompareMode.UNORDERED_DEEP
    return CompareMode.UNORDERED


def _order_of_lines(examples: Examples) -> CompareMode:
    """Tells a list that is spread over lines of one width from lists that each fill a line."""
    widths: set[int] = set()
    has_rows = False
    for example in examples.found:
        lines = [line.split() for line in example.answer.split("\n")]
        if len(lines) > 1 and len(lines[0]) == 1:  # a count, or "Yes"
            del lines[0]
        widths.update(map(len, lines))
        has_rows |= len(lines) > 1
    is_table = has_rows and len(widths - {0, 1}) <= 1
    return CompareMode.UNORDERED if is_table else CompareMode.UNORDERED_DEEP


def _inner_lists(answer: str) -> list[tuple[str, ...]]:
    with suppress(TooDeep):
        if isinstance(value := read_result(answer.encode()), list):
            return [tuple(map(repr, item)) for item in value if isinstance(item, list)]
    return []
