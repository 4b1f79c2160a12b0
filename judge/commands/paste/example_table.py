"""Reads Programmers' table of examples."""

import re
from collections.abc import Sequence
from itertools import takewhile

from judge.checking.compare.literals import read_arguments
from judge.commands.paste.headed_samples import Example, is_heading

_HEADING = r"\[?(?:입출력 예.?|예제 입출력|예시|examples?)\]?\s*:?"
# The columns that number the examples or explain them.
_NUMBERING = r"(?i)no\.?|#|번호|예제|예시"
_REMARKS = r"설명|비고"
_THOUSANDS = r"-?[1-9]\d{0,2}(?:,\d{3})+"


def table_examples(text: str) -> tuple[Example, ...]:
    """Reads the first table with a column for each argument, and the result last."""
    lines = [line for line in text.split("\n") if line.strip(" \t|:-")]
    for number, heading in enumerate(lines[:-2]):
        if is_heading(_HEADING, heading) and (rows := _rows(lines[number + 1 :])):
            columns = map(_values, zip(*rows, strict=True))
            return tuple(
                Example("\n".join(arguments), answer)
                for *arguments, answer in zip(*columns, strict=True)
            )
    return ()


def _rows(lines: list[str]) -> list[list[str]]:
    """Returns the arguments and the result of each example, if these lines start with a table."""
    names = _cells(lines[0])
    if len(names) < 2 or not all(re.fullmatch(r"[\w#][\w ().]*", name) for name in names):
        return []
    rows = list(takewhile(lambda cells: len(cells) == len(names), map(_cells, lines[1:])))
    if names == ["매개변수", "값"]:
        return _transposed(rows, names)
    first = int(len(names) > 2 and re.fullmatch(_NUMBERING, names[0]) is not None)
    end = len(names) - (len(names) - first > 2 and re.fullmatch(_REMARKS, names[-1]) is not None)
    return [cells[first:end] for cells in rows]


def _transposed(rows: list[list[str]], names: list[str]) -> list[list[str]]:
    """Reads a series of tables that each hold one example, with a row for each value."""
    examples: list[list[str]] = [[]]
    for cells in rows:
        if cells == names:
            examples.append([])
        else:
            examples[-1].append(cells[1])
    is_even = len(set(map(len, examples))) == 1 and len(examples[0]) > 1
    return examples if is_even else []


def _cells(line: str) -> list[str]:
    line = line.strip()
    if line.startswith("|"):
        cells = re.findall(r'((?:"[^"]*"|[^|])+)\|', line)
    else:
        cells = line.split("\t") if "\t" in line else re.findall(r'(?:"[^"]*"|\S| (?! ))+', line)
    return [cell.strip().strip("`") for cell in cells]


def _values(column: Sequence[str]) -> list[str]:
    """Writes a column's cells as values. If one is a string without quotes, then all are."""
    cells = [cell.replace(",", "") if re.fullmatch(_THOUSANDS, cell) else cell for cell in column]
    cells = [cell if _is_value(cell) else re.sub("[“”]", '"', cell) for cell in cells]
    if all(_is_value(cell) or '"' in cell for cell in cells):
        return cells
    return [
        cell if '"' in cell or cell[:1] == "'" else _quoted(given)
        for cell, given in zip(cells, column, strict=True)
    ]


def _is_value(text: str) -> bool:
    try:
        return len(read_arguments(text.encode())) == 1
    except ValueError:
        return False


def _quoted(cell: str) -> str:
    return re.sub(r"[^\[\], ][^\[\],]*", r'"\g<0>"', cell) if cell[:1] == "[" else f'"{cell}"'
