"""Refuses whatever is not an `input.data` file, naming the line and the cause.

It works on bytes, so that white space and digits mean what they mean to a C++ program, and a line
at a time, so that nothing is set aside for what a header merely promises.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice

LONGEST_SIDE = 1_000
MOST_CELLS = 10_000_000
MOST_ITEMS = 999
USUAL_CELLS = frozenset([b"#", b"*", *(b"%d" % items for items in range(MOST_ITEMS + 1))])
SETTINGS = {b"start": "start COLUMN ROW", b"seed": "seed N", b"turns": "turns N"}

Line = tuple[int, list[bytes]]  # its number and its words


def validate(text: str) -> None:
    data = text.removeprefix("\ufeff").encode(errors="replace")
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines = (line for line in enumerate(map(bytes.split, BytesIO(data)), start=1) if line[1])
    header = next(lines, (1, []))
    width, height, count = check_header(header)
    walls = check_grids(lines, header[0], width, height, count)
    given: dict[bytes, int] = {}
    for number, words in lines:
        if words[0] not in SETTINGS:
            raise fault(number, unexpected(words, height * count))
        if given.setdefault(words[0], number) != number:
            raise fault(number, f"{shown(words[0])} is also on line {given[words[0]]}; keep one")
        check_setting((number, words), walls)


def check_header(line: Line) -> tuple[int, int, int]:
    number, words = line
    if len(words) != 3:
        found = shown(*words) if words else "an empty file"
        raise fault(number, f"the header needs three numbers, 'width height count', not {found}")
    width = whole_number(number, "the header's width", words[0], 1, LONGEST_SIDE)
    height = whole_number(number, "the header's height", words[1], 1, LONGEST_SIDE)
    most = MOST_CELLS // (width * height)
    why = f"a maze has at most {MOST_CELLS:,} cells"
    count = whole_number(number, f"{why}, so the header's count of grids", words[2], 1, most)
    return width, height, count


def check_grids(
    lines: Iterator[Line], number: int, width: int, height: int, count: int
) -> list[list[bool]]:
    """Returns where the first grid has walls. `number` is the header's line."""
    walls: list[list[bool]] = []
    rows = 0
    for number, words in islice(lines, height * count):
        if len(words) != width or not USUAL_CELLS.issuperset(words):
            if words[0] in SETTINGS:
                break
            check_row((number, words), width)
        rows += 1
        if rows <= height:
            walls.append([word == b"#" for word in words])
            if rows == height and all(map(all, walls)):
                raise fault(number, "the first grid is walls only; open a cell for him to start on")
    if rows < height * count:
        raise fault(
            number,
            f"too few rows: the header promises {height * count:,} ({count:,} grids of "
            f"{height:,}), but they end after {rows:,}; add rows or correct the header",
        )
    return walls


def check_row(line: Line, width: int) -> None:
    number, words = line
    for word in words:
        if word not in USUAL_CELLS and not is_number(word, 0, MOST_ITEMS):
            raise fault(
                number,
                f"unknown cell {shown(word)}; write #, * or a number from 0 to {MOST_ITEMS}, "
                "with spaces between",
            )
    if len(words) != width:
        kind = "short" if len(words) < width else "long"
        raise fault(number, f"a {kind} row: the width is {width}, but it has {len(words)} cells")


def check_setting(line: Line, walls: list[list[bool]]) -> None:
    number, (name, *values) = line
    if len(values) != SETTINGS[name].count(" "):
        raise fault(number, f"expected {SETTINGS[name]!r}, not {shown(name, *values)}")
    if name == b"seed":
        whole_number(number, "the seed", values[0], 0, 2**64 - 1)
    elif name == b"turns":
        whole_number(number, "turns", values[0], 0, 10**9)
    else:
        outside = "the start is outside the first grid: its"
        column = whole_number(number, f"{outside} column", values[0], 0, len(walls[0]) - 1)
        row = whole_number(number, f"{outside} row", values[1], 0, len(walls) - 1)
        if walls[row][column]:
            raise fault(number, f"the start, column {column} row {row}, is on a wall; move it")


def unexpected(words: list[bytes], rows: int) -> str:
    if words[0] in USUAL_CELLS:
        return f"more rows than the {rows:,} that the header promises; a file holds one maze"
    return f"unknown line {shown(*words)}; only start, seed and turns may follow, in lower case"


def is_number(word: bytes, least: int, most: int) -> bool:
    return word.isdigit() and len(word) <= 100 and least <= int(word) <= most


def whole_number(number: int, name: str, word: bytes, least: int, most: int) -> int:
    if not is_number(word, least, most):
        raise fault(number, f"{name} must be a number from {least} to {most:,}, not {shown(word)}")
    return int(word)


def shown(*words: bytes) -> str:
    """Short, and with anything unprintable escaped."""
    text = b" ".join(words)
    return repr(text[:30].decode(errors="replace") + ("..." if len(text) > 30 else ""))


def fault(number: int, cause: str) -> ValueError:
    return ValueError(f"line {number}: {cause}")
