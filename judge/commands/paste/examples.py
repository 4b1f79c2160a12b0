"""Finds the examples in a problem's text, in each of the layouts that the sites use."""

import re
from typing import NamedTuple

from judge.checking.compare.literals import STRING, read_arguments
from judge.commands.paste.example_table import table_examples
from judge.commands.paste.headed_samples import Example, headed_samples


class Examples(NamedTuple):
    found: tuple[Example, ...]
    of_function: bool  # inputs are arguments, and answers are values
    function: str | None = None  # its name, if the site always uses one


_AFTER_VALUE = re.compile(
    r"[-*#> ]{0,4}(?:expla\w+|example|constraints?|notes?|follow.?up|解释|示例|提示|说明)\b", re.I
)
_INPUT_LABEL = re.compile(r"(?im)^[ \t]*(?:input|输入)(?: ?\d+(?=:))?(?: ?[:：]|[ \t]*$| (?=\[))")
_OUTPUT_LABEL = re.compile(
    r"(?im)(?:^[ \t]*|(?<=[\]\d\"]) +)(?:output|输出)(?: ?[:：]|[ \t]*$| (?=\[))"
)


def find_examples(text: str) -> Examples:
    """Returns the examples of the first layout that has any."""
    if found := table_examples(text):
        return Examples(found, of_function=True, function="solution")
    if found := _labelled_values(re.sub(r"(?m)^```\w*$", "", text)):
        return Examples(found, of_function=True)
    return Examples(headed_samples(text), of_function=False)


def is_about_tables(text: str) -> bool:
    """Tests for one of LeetCode's problems in SQL or pandas, whose columns have stated types."""
    return re.search(r"(?im)^[ \t]*\| *column name *\| *type *\|", text) is not None


def _is_arguments(text: str) -> bool:
    try:
        return bool(read_arguments(text.encode()))
    except ValueError:
        return False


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
    for line in text.strip().removeprefix("Output:").strip().split("\n"):
        if _AFTER_VALUE.match(line.strip()):
            break
        lines.append(line.rstrip())
        bare = re.sub(STRING, "", line)
        depth += bare.count("[") - bare.count("]")
        if depth <= 0:
            break
    return _unwrapped(re.sub(r'\s+Explanation:[^"]*$', "", "\n".join(lines)))
