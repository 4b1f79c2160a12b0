"""Finds the examples in a problem's text, in each of the layouts that the sites use."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from judge.checking.compare.literals import STRING, read_arguments


class Example(NamedTuple):
    input: str
    answer: str
    left_out: str = ""  # the line after the answer, if only its wording marked it as explanation


class Examples(NamedTuple):
    found: tuple[Example, ...]
    of_function: bool  # inputs are arguments, and answers are values
    function: str | None = None  # its name, if the site always uses one


_COPY = r"(?:\s*(?:copy|복사|コピー|скопировать))*"
_NUMBER = r"\s*#?\s*\d{0,3}"
_SAMPLE = r"(?:(?:sample|example) |예제 )?"
_INPUT = rf"{_SAMPLE}(?:input|입력|入力例|входные данные|输入){_NUMBER}\s*[:：]?{_COPY}"
_OUTPUT = rf"{_SAMPLE}(?:output|출력|出力例|выходные данные|输出){_NUMBER}\s*[:：]?{_COPY}"
_EXAMPLES = rf"(?:examples?|samples?|примеры?|입출력 예시?|示例){_NUMBER}\s*[:：]?"
_SECTION = (
    r"(?:notes?|hints?|explanation|constraints|scoring|source|примечание|힌트|노트|출처|제한"
    r"|알고리즘 분류|비슷한 문제|채점 및 기타 정보|시간 제한|메모리 제한|입출력 예 설명.*"
    r"|問題文|配点.*|score ?:.*|problem statement|codeforces \(c\).*)\s*[:：]?"
)
_AFTER_VALUE = re.compile(
    r"\W{0,4}(?:expla\w+|example|constraints?|notes?|follow.?up|解释|示例|提示|说明)\b", re.I
)
_INPUT_LABEL = re.compile(r"(?im)^[ \t]*(?:input|输入)(?: ?\d+(?=:))?(?: ?[:：]|[ \t]*$| (?=\[))")
_OUTPUT_LABEL = re.compile(
    r"(?im)(?:^[ \t]*|(?<=[\]\d\"]) +)(?:output|输出)(?: ?[:：]|[ \t]*$| (?=\[))"
)


def find_examples(text: str) -> Examples:
    """Returns the examples of the first layout that has any."""
    if found := _table_rows(text):
        return Examples(found, of_function=True, function="solution")
    if found := _labelled_values(text):
        return Examples(found, of_function=True)
    return Examples(_headed_blocks(text), of_function=False)


def _is_heading(pattern: str, line: str) -> bool:
    title = re.sub(r"^#{1,6} ", "", line.strip())
    return len(title) < 100 and re.fullmatch(pattern, title, re.IGNORECASE) is not None


def _is_arguments(text: str) -> bool:
    try:
        return bool(read_arguments(text.encode()))
    except ValueError:
        return False


def _table_rows(text: str) -> tuple[Example, ...]:
    """Reads Programmers' table: a column for each argument, and the result last."""
    lines = [line for line in text.split("\n") if line.strip(" \t|:-")]
    for number, heading in enumerate(lines[:-2]):
        if not _is_heading(r"(?:입출력 예.?|예제 입출력|예시|examples?)\s*:?", heading):
            continue
        names = _cells(lines[number + 1])
        if len(names) < 2 or not all(re.fullmatch(r"\w[\w ()]*", name) for name in names):
            continue
        rows = []
        for cells in map(_cells, lines[number + 2 :]):
            if len(cells) != len(names):
                break
            *arguments, answer = (cell if _is_arguments(cell) else _quoted(cell) for cell in cells)
            rows.append(Example("\n".join(arguments), answer))
        if rows:
            return tuple(rows)
    return ()


def _cells(line: str) -> list[str]:
    line = line.strip()
    if line.startswith("|"):
        cells = re.findall(r'((?:"[^"]*"|[^|])+)\|', line)
    else:
        cells = line.split("\t") if "\t" in line else re.findall(r'(?:"[^"]*"|\S| (?! ))+', line)
    return [cell.strip().strip("`") for cell in cells]


def _quoted(cell: str) -> str:
    """Repairs a cell whose strings have curly quotes, or none."""
    straight = re.sub("[“”]", '"', cell)
    if '"' in straight:
        return straight
    return re.sub(r"[^\[\], ][^\[\],]*", r'"\g<0>"', cell) if cell[:1] == "[" else f'"{cell}"'


def _labelled_values(text: str) -> tuple[Example, ...]:
    """Reads LeetCode's `Input: nums = [1,2]` and `Output: 3`, and its lists of calls."""
    examples = []
    for part in _INPUT_LABEL.split(text)[1:]:
        if label := _OUTPUT_LABEL.search(part):
            arguments = _unwrapped(part[: label.start()])
            if answer := _first_value(part[label.end() :]):
                examples.append(Example(arguments, answer))
    # Programs' samples can have the same labels, and so can the description of their format.
    is_function = any(
        re.match(r"[^\W\d]\w*\s*=|[\[\"]", example.input) and _is_arguments(example.input)
        for example in examples
    )
    is_function |= bool(re.search(r"(?m)^Example 1:\s+Input: *\S", text))
    has_samples = re.search(r"(?i)time limit per test|sample input|예제 입력|入力例", text)
    return tuple(examples) if is_function and not has_samples else ()


def _unwrapped(value: str) -> str:
    value = value.strip()
    return value[1:-1] if len(value) > 2 and value[0] == value[-1] == "`" else value


def _first_value(text: str) -> str:
    """Returns the first line, with those that follow while a bracket is open."""
    lines = []
    depth = 0
    for line in text.strip().split("\n"):
        if _AFTER_VALUE.match(line.strip()):
            break
        lines.append(line.rstrip())
        bare = re.sub(STRING, "", line)
        depth += bare.count("[") - bare.count("]")
        if depth <= 0:
            break
    return _unwrapped(re.sub(r'\s+Explanation:[^"]*$', "", "\n".join(lines)))


def _headed_blocks(text: str) -> tuple[Example, ...]:
    """Reads samples that stand under headings, as at Codeforces, AtCoder and BOJ."""
    blocks: list[tuple[str, list[str]]] = []
    in_examples = False
    for line in text.split("\n"):
        side = (
            _INPUT if _is_heading(_INPUT, line) else _OUTPUT if _is_heading(_OUTPUT, line) else ""
        )
        # A bare "Input" above the examples heads the description of the format.
        if side and (in_examples or re.search(r"(?i)\d|sample|example|copy|例", line)):
            blocks.append((side, []))
        elif _is_heading(_EXAMPLES, line):
            in_examples = True
            blocks.append(("", []))
        elif blocks and blocks[-1][0] is _OUTPUT and _ends_answer(line, blocks[-1][1]):
            blocks.append(("", []))
        elif blocks and (any(blocks[-1][1]) or not _is_heading(_COPY, line)):
            blocks[-1][1].append(line)
    # AtCoder explains a sample right under its output, with no heading between.
    explains = re.search(r"Sample Output \d|出力例", text) is not None
    read_answer: Callable[[list[str]], tuple[str, str]] = _unexplained if explains else _whole
    return tuple(
        Example(_whole(given)[0], *read_answer(wanted))
        for (first, given), (second, wanted) in pairwise(blocks)
        if first is _INPUT and second is _OUTPUT
    )


def _ends_answer(line: str, answer: list[str]) -> bool:
    """Tests for a section's heading. As an answer's first line, such a word is the answer."""
    is_first = all(_is_heading(_COPY, each) for each in answer)
    return _is_heading(_SECTION, line) and not (is_first and line.isascii())


def _whole(lines: list[str]) -> tuple[str, str]:
    return "\n".join(lines).strip("\n").rstrip(), ""


def _unexplained(lines: list[str]) -> tuple[str, str]:
    """Splits an output from the sentences under it. Returns it, and the first of those."""
    lines = _whole(lines)[0].split("\n")
    for number, line in enumerate(lines[1:], 1):
        if _is_sentence(line) and not _is_sentence(lines[0]):
            paragraph = "\n".join(lines[:number]).rstrip()
            return paragraph, line.strip()
        if not line.strip() and _is_sentence(" ".join(lines[number : number + 3])):
            return "\n".join(lines[:number]), ""
    return "\n".join(lines), ""


def _is_sentence(line: str) -> bool:
    if re.search("[\u3041-\u30ff。、≤≥×→]|\\\\[a-z(]", line):
        return True
    words = re.findall(r"(?<!\S)[A-Za-z][a-z]+(?=[,.:]?(?:\s|$))", line)
    if re.search(r"[\w)][.:,]\s*$", line) and (words or "=" in line) and re.search("[ =]", line):
        return True
    common = re.search(r"(?i)\b(?:the|is|are|of|we|if|for|there|you|when|in|can|and)\b", line)
    return len(words) >= 2 and common is not None and line.lstrip()[:1].isupper()
