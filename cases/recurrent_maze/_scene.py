"""Chooses what of a maze and its walk to draw, so that a picture is small whatever the input."""

from typing import NamedTuple

MOST_GRIDS, MOST_ROWS, MOST_COLUMNS = 6, 16, 12
SUMMARY_LINES = 6


class Cell(NamedTuple):
    before: str  # as in the input
    after: str  # as the walk left it
    visited: bool
    is_start: bool
    differs: bool  # between the output and the answer


class Panel(NamedTuple):
    title: str
    rows: list[list[Cell]]


class Scene(NamedTuple):
    captions: list[str]
    panels: list[Panel]


class Report(NamedTuple):
    """An output or an answer. Rows are split only when they are drawn."""

    summary: list[str]
    rows: list[str]


class Maze:
    """A valid input. Rows are numbered straight through all the grids."""

    def __init__(self, text: str) -> None:
        header, *lines = _lines(text.removeprefix("\ufeff"))
        self.width, self.height, self.count = map(int, header.split())
        self.rows = lines[: self.height * self.count]
        settings = {name: values for name, *values in map(str.split, lines[len(self.rows) :])}
        if "start" in settings:
            column, row = map(int, settings["start"])
        else:
            row = next(number for number, line in enumerate(self.rows) if line.strip("# \t\v\f"))
            column = [cell == "#" for cell in self.rows[row].split()].index(False)
        self.start = row, column

    def read(self, text: str | None) -> Report | None:
        """None unless the text has the lines of a report on this maze."""
        lines = _lines(text or "")
        rows = lines[SUMMARY_LINES + 1 :]
        return Report(lines[:SUMMARY_LINES], rows) if len(rows) == len(self.rows) else None

    def outcome(self, report: Report | None, row: int) -> list[tuple[str, str]]:
        """Each cell's final value and visited flag; "?" throughout a malformed row."""
        if report is None:
            return [(cell, "0") for cell in self.rows[row].split()]
        words = report.rows[row].split()
        if len(words) != 2 * self.width:
            return [("?", "?")] * self.width
        return list(zip(words[: self.width], words[self.width :], strict=True))


def compose(text: str, output: str | None, answer: str | None) -> Scene:
    maze = Maze(text)
    got, expected = maze.read(output), maze.read(answer)
    captions = [f"width {maze.width}, height {maze.height}, grids {maze.count}"]
    for label, given, report in (("output", output, got), ("answer", answer, expected)):
        if report:
            captions += _summary(label, report)
        elif given is not None:
            captions.append(f"{label}: not a report on this maze, so it is not drawn")
    drawn, other = (got, expected or got) if got else (expected, expected)

    difference = _first_difference(maze, drawn, other)
    grids = list(range(min(maze.count, MOST_GRIDS)))
    if difference and (grid := difference[0] // maze.height) not in grids:
        grids[-1] = grid
    if len(grids) < maze.count:
        captions.append(f"{len(grids)} of the {maze.count} grids are drawn")
    return Scene(captions, [_panel(maze, grid, drawn, other, difference) for grid in grids])


def _panel(
    maze: Maze,
    grid: int,
    drawn: Report | None,
    other: Report | None,
    difference: tuple[int, int] | None,
) -> Panel:
    """A large grid is cut down to the part around the first difference, the start or a visit."""
    all_rows = range(grid * maze.height, (grid + 1) * maze.height)
    focus = next(
        (place for place in (difference, maze.start) if place and place[0] in all_rows), None
    ) or _first_visit(maze, drawn, all_rows)
    rows = _window(all_rows, focus[0], MOST_ROWS)
    columns = _window(range(maze.width), focus[1], MOST_COLUMNS)
    title = f"grid {grid + 1}"
    if len(columns) < maze.width:
        title += f", columns {columns[0]}-{columns[-1]}"
    if len(rows) < maze.height:
        title += f", rows {rows[0] % maze.height}-{rows[-1] % maze.height}"

    def cells(row: int) -> list[Cell]:
        before = maze.rows[row].split()
        ours, theirs = maze.outcome(drawn, row), maze.outcome(other, row)
        return [
            Cell(
                before=_cell_text(before[column]),
                after=_cell_text(ours[column][0]),
                visited=ours[column][1] == "1",
                is_start=(row, column) == maze.start,
                differs=ours[column] != theirs[column],
            )
            for column in columns
        ]

    return Panel(title, [cells(row) for row in rows])


def _first_difference(maze: Maze, a: Report | None, b: Report | None) -> tuple[int, int] | None:
    if a and b:
        for row, (ours, theirs) in enumerate(zip(a.rows, b.rows, strict=True)):
            if ours != theirs:
                pairs = zip(maze.outcome(a, row), maze.outcome(b, row), strict=True)
                for column, (our_cell, their_cell) in enumerate(pairs):
                    if our_cell != their_cell:
                        return row, column
    return None


def _first_visit(maze: Maze, report: Report | None, rows: range) -> tuple[int, int]:
    for row in rows if report else ():
        flags = [flag for _, flag in maze.outcome(report, row)]
        if "1" in flags:
            return row, flags.index("1")
    return rows[0], 0


def _window(whole: range, centre: int, length: int) -> range:
    first = max(whole.start, min(centre - length // 2, whole.stop - length))
    return range(first, min(first + length, whole.stop))


def _summary(label: str, report: Report) -> list[str]:
    result, *figures = (ascii(line.strip()[:30])[1:-1] for line in report.summary)
    return [f"{label}: {result.removeprefix('result ')[:70]}", "  " + ", ".join(figures)[:76]]


def _cell_text(word: str) -> str:
    if word in ("#", "*"):
        return word
    number = word.lstrip("0") or "0"
    return number if number.isascii() and number.isdigit() and len(number) <= 3 else "?"


def _lines(text: str) -> list[str]:
    return list(filter(str.strip, text.replace("\r", "\n").split("\n")))
