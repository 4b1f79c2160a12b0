"""Reads the answers that LeetCode writes in a notation of its own, which is not JSON."""

import re
from typing import Any

from judge.checking.compare.literals import read_result

INNER_QUAD_NODE = b"[0,_]"
_COUNT_AND_PREFIX = (
    r"(?s)(?:Return )?(\d+),\s*(?:\w+\s*=\s*|and the first [\w ]+ should be:\s*)?(\[.*\])\.?"
)


class CountAndPrefix(dict[str, Any]):
    """A result that counts the elements of a changed list. Its keys are "count" and "prefix"."""


def count_and_prefix(text: str) -> CountAndPrefix | None:
    """Parses an answer such as `2, nums = [1,2,_]`. Returns None for any other text."""
    if not (found := re.fullmatch(_COUNT_AND_PREFIX, text)):
        return None
    listed = found[2][:-1].rstrip("_, \t\n") + "]"
    elements = read_result(listed.encode(errors="surrogateescape"))
    if not isinstance(elements, list):
        return None
    count = int(found[1][:18])
    return CountAndPrefix(count=count, prefix=elements[:count])


def comparable_answer(answer: bytes, output: bytes) -> bytes:
    """Leaves the values of a quad tree's inner nodes out of an answer, if the output has none."""
    if not output.startswith(b"[" + INNER_QUAD_NODE):
        return answer
    return re.sub(rb"\[0,[01]\]", INNER_QUAD_NODE, b"".join(answer.split()))


def site_value(text: str) -> object:
    """Returns the value of an answer that is no JSON: by default, its own text."""
    if re.fullmatch(r"\[[-\d\s,#]*\]", text):  # the levels of a tree, each ended by `#`
        return "".join(text.split()) if "#" in text else text
    return count_and_prefix(text) or text
