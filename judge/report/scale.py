"""What scale measured, for the terminal and as JSON."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from itertools import cycle
from string import ascii_letters

from judge.model.scale import Curve, Fit, ScaleReport
from judge.report.json_writer import json_document
from judge.report.table_layout import Cell, render_table
from judge.report.text import Style, one_line, paint, paragraph

_ROWS, _MARGIN, _WIDEST_PLOT = 14, 9, 90
_UNITS = (("years", 365 * 86400), ("days", 86400), ("h", 3600), ("min", 60))


def render_scale(report: ScaleReport, *, width: int, colour: bool) -> str:
    limits, by = report.problem.judging.limits, one_line(report.by)
    title = f"{report.problem.name}: growth by {by} {report.source}".rstrip()
    at = f"{by} = {_size(report.largest)}" if report.largest else "4 × `up to`"
    key = f"time and memory at {at}; ~ is a prediction; "
    key += f"limits {limits.time_s:g} s, {limits.memory_mib:g} MiB"
    marked = list(zip(cycle(ascii_letters), report.curves))
    table = render_table(
        ["", "solution", "growth", "slope", "up to", "time", "MiB", "fits"],
        [[mark, *_row(curve)] for mark, curve in marked],
        width=width,
        colour=colour,
        right=range(3, 7),
    )
    remarks = [f"{c.solution}: {remark}" for c in report.curves for remark in _remarks(c)]
    if not report.largest:
        remarks.append("A generator's size has no bound: give the largest with --to N.")
    parts = [
        paint("\n".join(paragraph(title, width)), Style.BOLD, colour)
        + "\n"
        + paint("\n".join(paragraph(key, width)), Style.DIM, colour),
        _plot(report, marked, min(width, _WIDEST_PLOT)),
        table,
        "\n".join(line for remark in remarks for line in paragraph(remark, width)),
    ]
    return "\n\n".join(filter(None, parts))


def _row(curve: Curve) -> list[str | Cell]:
    if curve.breaks:
        fits = Cell(f"no: {curve.breaks}", Style.BAD)
    else:
        fits = Cell("yes", Style.GOOD) if curve.fits else Cell("?")
    if not curve.points:
        return [curve.solution, *"-" * 5, fits]
    time, predicted = curve.time, curve.predicted
    figures = ["?", "?"]
    if predicted:
        about = "" if predicted in curve.points else "~"
        memory = f"{predicted.memory_mib:,.0f}" if predicted.memory_mib < 1e6 else "1e6+"
        at_least = "+" if about and not curve.memory.classes else ""
        figures = [about + _duration(predicted.cpu_s), f"{about}{memory}{at_least}"]
    growth = " or ".join(time.classes) or ("?" if curve.note else "too small")
    slope = "-" if time.exponent is None else f"{time.exponent:.2f}"
    return [curve.solution, growth, slope, _size(curve.points[-1].size), *figures, fits]


def _remarks(curve: Curve) -> Iterator[str]:
    time = curve.time
    if curve.note:
        yield curve.note
    elif time.exponent is None:
        yield "its growth is too small to measure at these sizes"
    if curve.other_extreme:
        yield curve.other_extreme
    if time.is_loose:
        yield "no class fits well, so take the growth and any prediction as rough"
    elif time.exponent is not None and len(time.classes) > 1:
        yield f"the data cannot tell {' from '.join(time.classes)}"


def _plot(report: ScaleReport, marked: list[tuple[str, Curve]], width: int) -> str:
    """Draws time against size on logarithmic axes, where a power of n is a straight line."""
    points = [point for _, curve in marked for point in curve.points]
    if len({point.size for point in points}) < 2:
        return ""
    limit = report.problem.judging.limits.time_s
    least = min(point.size for point in points)
    most = max(report.largest or 0, *(point.size for point in points))
    low = max(min(limit / 10, *(point.cpu_s for point in points)), 1e-4)
    high = max(4 * limit, *(point.cpu_s for point in points))
    columns = width - _MARGIN - 2

    def row_of(seconds: float) -> int:
        return round(math.log(max(seconds, low) / low, high / low) * (_ROWS - 1))

    grid = [["-" if row == row_of(limit) else " "] * columns for row in range(_ROWS)]
    for turn, (mark, curve) in enumerate(marked):
        for column in range(columns if curve.points else 0):
            size = least * (most / least) ** (column / (columns - 1))
            is_measured = size <= curve.points[-1].size * (1 + 1e-9)
            if not (is_measured or curve.predicted):
                break
            row = row_of(_between(curve, size) if is_measured else curve.time.at(size))
            # Curves that overlap take turns.
            if row < _ROWS and (grid[row][column] in " -." or column % (turn + 1) == 0):
                grid[row][column] = mark if is_measured else "."
    labels = {row: _duration(low * (high / low) ** (row / (_ROWS - 1))) for row in (0, 3, 6, 9)}
    labels |= {_ROWS - 1: _duration(high), row_of(limit): "limit"}
    lines = [f"{labels.get(row, ''):>{_MARGIN}} |{''.join(grid[row])}" for row in range(_ROWS)]
    left, right = _size(least), _size(most)
    axis = f"{one_line(report.by)[:12]} (log scales)".center(columns - len(left) - len(right))
    foot = [f"{'':{_MARGIN}} +{'-' * columns}", f"{'':{_MARGIN}}  {left}{axis}{right}"]
    return "\n".join(line.rstrip() for line in (*reversed(lines), *foot))


def _between(curve: Curve, size: float) -> float:
    points = curve.points
    place = min(bisect_left(points, size, key=lambda point: point.size), len(points) - 1)
    if not place:
        return points[0].cpu_s
    before, after = points[place - 1 : place + 1]
    share = math.log(size / before.size, after.size / before.size)
    return float(before.cpu_s ** (1 - share) * after.cpu_s**share)


def _size(size: int) -> str:
    return f"{size:,}" if size < 10**7 else f"{size:.2g}".replace("e+0", "e").replace("e+", "e")


def _duration(seconds: float) -> str:
    for unit, length in _UNITS:
        if seconds > 2 * length:
            return f"{seconds / length:.0f} {unit}" if seconds < 1000 * length else "ages"
    if seconds >= 0.9995:
        return f"{seconds:.3g} s"
    decimals = 1 if seconds < 0.01 else 0
    return f"{seconds * 1000:.{decimals}f} ms"


def scale_document(report: ScaleReport) -> Iterator[str]:
    limits = report.problem.judging.limits
    document = {
        "ok": not report.errors,
        "problem": report.problem.name,
        "by": report.by,
        "largest": report.largest,
        "time_limit": limits.time_s,
        "memory_limit": limits.memory_mib,
        "seconds": report.seconds,
        "solutions": map(_curve, report.curves),
        "notes": report.notes,
        "errors": report.errors,
    }
    return json_document(document)


def _curve(curve: Curve) -> dict[str, object]:
    predicted = curve.predicted
    return {
        "name": curve.solution,
        "growth": _best(curve.time),
        "undecided": curve.time.classes[1:],
        "exponent": curve.time.exponent,
        "memory_growth": _best(curve.memory),
        "predicted_at": predicted and predicted.size,
        "predicted_s": predicted and predicted.cpu_s,
        "predicted_mib": predicted and predicted.memory_mib,
        "fits": curve.fits,
        "breaks": curve.breaks,
        "points": [
            {"size": each.size, "cpu_s": each.cpu_s, "memory_mib": each.memory_mib}
            for each in curve.points
        ],
        "remarks": list(_remarks(curve)),
    }


def _best(fit: Fit) -> str | None:
    return fit.classes[0] if fit.classes else None
