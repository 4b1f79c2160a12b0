"""Removes the `Input:` and `Output:` labels that an example keeps when it is pasted into a file."""

import re

from judge.model.blob import Blob
from judge.model.problem import Case

_LARGEST = 1 << 20  # bytes; nobody pastes more
_START = r"(?i)\ufeff?\s*(?:(?:example|示例) ?\d* ?[:：]\s*)?"
_INPUT = _START + r"(?:input|输入)(?: ?[:：]|[ \t]*(?=[\r\n]))"
_OUTPUT = r"(?:output|输出)(?: ?[:：]|[ \t]*(?=[\r\n]))"
_EXPLANATION = r"(?ims)^[ \t]*(?:explanation|解释)\b.*"


def without_labels(case: Case) -> Case:
    """Returns a function's case without labels. Its input file may hold the whole example."""
    answer = case.answer
    if answer and (text := _after(_START + _OUTPUT, answer)) is not None:
        answer = _blob(re.sub(_EXPLANATION, "", text), answer)
    if (text := _after(_INPUT, case.input)) is None:
        return case if answer is case.answer else case._replace(answer=answer)
    given, *rest = re.split(rf"(?im)^[ \t]*{_OUTPUT}", text, maxsplit=1)
    if rest and answer is None:
        answer = _blob(re.sub(_EXPLANATION, "", rest[0]), case.input)
    return case._replace(input=_blob(given, case.input), answer=answer)


def _after(label: str, blob: Blob) -> str | None:
    if blob.size > _LARGEST or not re.match(label, blob.read(64).decode(errors="replace")):
        return None
    return re.sub(label, "", blob.read().decode(errors="surrogateescape"), count=1)


def _blob(text: str, saved: Blob) -> Blob:
    data = text.strip().encode(errors="surrogateescape") + b"\n"
    return saved._replace(size=len(data), data=data)
