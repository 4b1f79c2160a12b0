"""Draws a path on its grid, and marks where an output leaves the answer."""

import json
import re
from html import escape
from itertools import pairwise, takewhile
from typing import NamedTuple

Cell = tuple[int, int]  # row and column, from 1

MOVES = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}
ARROWS = {"d": "v", "l": "<", "r": ">", "u": "^"}
PAPER, INK, RULE = "#fff", "#1f2328", "#d0d7de"
BLUE, PALE_BLUE, RED = "#0b5cad", "#b6d7f7", "#c62828"


class Path(NamedTuple):
    """An output or an answer, followed for as long as it is a path on the grid."""

    letters: str
    cells: list[Cell]  # the start, then one for each letter followed
    caption: str


class Scene(NamedTuple):
    rows: int
    columns: int
    start: Cell
    exit: Cell
    paths: list[Path]  # the output's and the answer's, or just one if they do not differ
    fork: Cell | None  # the last cell that two paths share
    captions: list[str]


def draw_text(text: str, output: str | None, answer: str | None) -> str:
    scene = _scene(text, output, answer)
    marks: dict[Cell, str] = {}
    if scene.fork:
        marks |= dict.fromkeys(scene.paths[1].cells, "o")
    for path in scene.paths[:1]:
        marks |= zip(path.cells[:-1], map(ARROWS.__getitem__, path.letters), strict=False)
        marks[path.cells[-1]] = "@"
    marks |= {scene.start: "S", scene.exit: "E"}
    legend = ["S start, E exit, v<>^ last move from a cell, @ where the path stops"]
    if scene.fork:
        marks[scene.fork] = "X"
        legend.append("X where the output goes wrong, o on the answer only")
    gap = " " if scene.columns <= 34 else ""  # stay within 80 columns
    grid = [
        gap.join(marks.get((row, column), ".") for column in range(1, scene.columns + 1))
        for row in range(1, scene.rows + 1)
    ]
    return "\n".join([*scene.captions, "", *grid, "", *legend])


def draw_svg(text: str, output: str | None, answer: str | None) -> str:
    scene = _scene(text, output, answer)
    side = min(56, 600 // max(scene.rows, scene.columns))
    lines = list(scene.captions)
    if scene.fork:
        lines.append("thin line: output; wide band: answer; dashed ring: where they part")
    left, top = 24, 32 + 18 * len(lines)
    width = 2 * left + max(scene.columns * side, 8 * max(map(len, lines)))
    height = top + scene.rows * side + 24

    def centre(cell: Cell) -> tuple[float, float]:
        return left + (cell[1] - 0.5) * side, top + (cell[0] - 0.5) * side

    def stroke(path: Path, colour: str, thickness: float) -> str:
        edges = sorted({(min(edge), max(edge)) for edge in pairwise(path.cells)})
        route = "".join("M{:g} {:g}L{:g} {:g}".format(*centre(a), *centre(b)) for a, b in edges)
        return _line(route, colour, thickness)

    def circle(cell: Cell, radius: float, style: str) -> str:
        x, y = centre(cell)
        return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {style}/>'

    rules = [f"M{left} {top + n * side}h{scene.columns * side}" for n in range(scene.rows + 1)]
    rules += [f"M{left + n * side} {top}v{scene.rows * side}" for n in range(scene.columns + 1)]
    # Its own background makes it read the same on a light page and a dark one.
    parts = [f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>']
    parts += [
        f'<text x="{left}" y="{28 + 18 * number}" fill="{INK}">{escape(line)}</text>'
        for number, line in enumerate(lines)
    ]
    parts.append(_line("".join(rules), RULE, 1))
    if scene.fork:
        parts.append(stroke(scene.paths[1], PALE_BLUE, side * 0.7))
    for path in scene.paths[:1]:
        colour = RED if scene.fork else BLUE
        parts.append(stroke(path, colour, max(2, side * 0.1)))
        parts.append(circle(path.cells[-1], max(4, side * 0.15), f'fill="{colour}"'))
    radius = max(8, side * 0.25)
    for letter, cell in (("S", scene.start), ("E", scene.exit)):
        x, y = centre(cell)
        parts.append(circle(cell, radius, f'fill="{INK}"'))
        parts.append(
            f'<text x="{x:g}" y="{y + 4.5:g}" text-anchor="middle" fill="{PAPER}">{letter}</text>'
        )
    if scene.fork:
        ring = f'fill="none" stroke="{RED}" stroke-width="3" stroke-dasharray="5 3"'
        parts.append(circle(scene.fork, radius + 7, ring))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="13" role="img">'
        f"<title>{escape(lines[0])}</title>{''.join(parts)}</svg>"
    )


def _line(route: str, colour: str, thickness: float) -> str:
    return (
        f'<path d="{route}" fill="none" stroke="{colour}" stroke-width="{thickness:g}" '
        'stroke-linecap="round"/>'
    )


def _scene(text: str, output: str | None, answer: str | None) -> Scene:
    n, m, x, y, r, c, k = (int(float(word)) for word in text.replace(",", " ").split())
    captions = [f"{n} rows, {m} columns: from ({x}, {y}) to ({r}, {c}) in {k} moves"]
    paths = []
    for label, result in (("output", output), ("answer", answer)):
        if result is not None:
            paths.append(_follow(result, (x, y), n, m, k))
            captions.append(f"{label}: {paths[-1].caption}")
    fork = None
    if len(paths) == 2 and paths[0].letters != paths[1].letters:
        side_by_side = zip(paths[0].cells[1:], paths[1].cells[1:], strict=False)
        shared = len(list(takewhile(lambda cells: cells[0] == cells[1], side_by_side)))
        fork = paths[1].cells[shared]
        captions.append(f"they part at move {shared + 1}, in row {fork[0]}, column {fork[1]}")
    return Scene(n, m, (x, y), (r, c), paths if fork else paths[:1], fork, captions)


def _follow(result: str, start: Cell, rows: int, columns: int, k: int) -> Path:
    """`result` is JSON text, and may be anything at all."""
    cells = [start]
    try:
        letters = json.loads(result)
    except (ValueError, RecursionError):
        letters = None
    if not isinstance(letters, str):
        return Path("", cells, "not a string")
    if letters == "impossible":
        return Path(letters, cells, letters)
    fault = ""
    for number, letter in enumerate(letters[: k + 1], start=1):
        if letter not in MOVES:
            fault = f"move {number} is {letter!a}"
            break
        row, column = cells[-1][0] + MOVES[letter][0], cells[-1][1] + MOVES[letter][1]
        if not (1 <= row <= rows and 1 <= column <= columns):
            fault = f"move {number} leaves the grid"
            break
        cells.append((row, column))
    if not fault and len(letters) != k:
        fault = f"{len(letters)} moves, not {k}"
    runs = _as_runs(letters[: len(cells) - 1]) or "no moves"
    return Path(letters, cells, f"{runs} ({fault})" if fault else runs)


def _as_runs(letters: str) -> str:
    """A short path as it is, and a long one like "d*49 rl*1200 r*49"."""
    if len(letters) <= 40:
        return letters
    runs = [
        f"{match[1]}*{len(match[0]) // len(match[1])}" if match[1] else match[0]
        for match in re.finditer(r"(..??)\1+|.", letters)
    ]
    return " ".join(runs[:6]) + (" ..." if len(runs) > 6 else "")
