"""Lays out any table, with tabulate."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from judge.report.text import Style, abridge, columns, one_line, paint, wrap

_NARROWEST = 8  # no column is squeezed below this


class Cell(NamedTuple):
    text: str
    style: Style | None = None


def render_table(
    headers: Sequence[str],
    rows: Sequence[Sequence[str | Cell]],
    *,
    width: int = 100,
    colour: bool = False,
    right: Collection[int] = (),
) -> str:
    """Renders a table of any text, escaped, wrapping the widest columns until it fits.

    `right` holds the indexes of the columns to align right. There is no last newline.
    """
    cells = [[Cell(c) if isinstance(c, str) else c for c in row] for row in (headers, *rows)]
    cells = [[Cell(one_line(cell.text), cell.style) for cell in row] for row in cells]
    rooms = column_widths(cells)
    while total_width(rooms) > width and max(rooms) > _NARROWEST:
        rooms[rooms.index(max(rooms))] -= 1
    wrapped = [
        [Cell(folded(cell.text, room), cell.style) for cell, room in zip(row, rooms, strict=True)]
        for row in cells
    ]
    return lay_out(wrapped, colour=colour, right=right)


def lay_out(
    rows: Sequence[Sequence[Cell]], *, colour: bool, right: Collection[int], tight: bool = False
) -> str:
    """Aligns printable cells, which may have several lines. The first row is the header."""
    from tabulate import simple_separated_format, tabulate

    # tabulate pads a header, and splits a cell's lines, only in ways that waste room. So it gets
    # the header, the rule under it and each line of a cell as ordinary rows.
    header, *body = rows
    rule = [Cell("-" * width) for width in column_widths(rows)]
    lines = [line for row in (header, rule, *body) for line in _lines_of(row, colour)]
    table = tabulate(
        lines,
        tablefmt=simple_separated_format(" " if tight else "  "),
        disable_numparse=True,
        colalign=["right" if index in right else "left" for index in range(len(header))],
    )
    return "\n".join(line.rstrip() for line in table.split("\n"))


def _lines_of(row: Sequence[Cell], colour: bool) -> Iterator[tuple[str, ...]]:
    cells = (paint(cell.text, cell.style, colour).split("\n") for cell in row)
    return zip_longest(*cells, fillvalue="")


def column_widths(rows: Sequence[Sequence[Cell]]) -> list[int]:
    return [
        max(columns(line) for text in {cell.text for cell in column} for line in text.split("\n"))
        for column in zip(*rows, strict=True)
    ]


def total_width(widths: Sequence[int], *, tight: bool = False) -> int:
    return sum(widths) + (len(widths) - 1) * (1 if tight else 2)


def folded(text: str, room: int) -> str:
    return "\n".join(line.strip() for line in wrap(text, room, after=" /_-"))


def distinct_labels(names: Sequence[str], room: int) -> list[str]:
    """Shortens names to `room` columns, or wraps them if shortening would confuse two."""
    short = [abridge(name, room) for name in names]
    return short if len(set(short)) == len(set(names)) else [folded(n, room) for n in names]
