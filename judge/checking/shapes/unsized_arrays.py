"""Gives a length to the array that a C function returns, which has none of its own."""

from judge.checking.compare.literals import read_result, write


def cut_to_answer(output: bytes, answer: bytes) -> bytes:
    """Keeps as many elements as the answer has, as Programmers does. The rest is spare room."""
    try:
        return write(_cut(read_result(output), read_result(answer))) + b"\n"
    except ValueError:
        return output


def _cut(value: object, answer: object) -> object:
    if isinstance(value, list) and isinstance(answer, list):
        return [_cut(item, wanted) for item, wanted in zip(value, answer, strict=False)]
    return value
