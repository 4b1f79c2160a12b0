"""Lays out any table, with tabulate."""

import builtins
from collections.abc import Callable, Collection, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any, NamedTuple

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
    """A table of any text: it is escaped, and the widest columns are wrapped until it fits.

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
    """Printable cells, which may have several lines, as a table. The first row is the header."""
    header, *body = ([paint(cell.text, cell.style, colour) for cell in row] for row in rows)
    alignments = ["right" if index in right else "left" for index in range(len(header))]
    table = load_tabulate()(
        body,
        header,
        "tight" if tight else "simple",
        disable_numparse=True,
        colalign=alignments if body else None,
    )
    return "\n".join(line.rstrip() for line in table.split("\n"))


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
    """Printable names in `room` columns: abridged, or folded where that would confuse two."""
    short = [abridge(name, room) for name in names]
    return short if len(set(short)) == len(set(names)) else [folded(n, room) for n in names]


class _Deferred:
    """Stands in for a module, and imports it only if asked for more than it was given."""

    def __init__(self, module: str, **given: object) -> None:
        self.__dict__.update(given, _module=module)

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self._module), name)


@cache
def load_tabulate() -> Callable[..., str]:
    """A private copy of tabulate, without the imports that take most of its start-up time.

    tabulate imports importlib.metadata to learn its own version, dataclasses to recognise rows
    that we never pass, and wcwidth even for ASCII. This copy has its own `__import__`, which hands
    it stand-ins for the three. `sys.modules` and the real builtins are not touched, so other
    threads, and other users of any of these modules, see nothing of it.
    """
    stand_ins = {
        "importlib.metadata": _Deferred(
            "importlib.metadata", version=lambda _: "", PackageNotFoundError=ImportError
        ),
        "version": _Deferred("tabulate.version", version=""),  # `from .version import version`
        "dataclasses": _Deferred("dataclasses", is_dataclass=lambda _: False),
        "wcwidth": _Deferred("wcwidth", wcswidth=columns),
    }

    def lean_import(name: str, scope: Any, local: Any, wanted: Any, level: int = 0) -> object:
        # A plain `import a.b` must give the package `a`, for which there is no stand-in.
        if name in stand_ins and (wanted or "." not in name):
            return stand_ins[name]
        return __import__(name, scope, local, wanted, level)

    spec = find_spec("tabulate")
    if spec is None or spec.loader is None:
        raise ModuleNotFoundError("No module named 'tabulate'", name="tabulate")
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = {**vars(builtins), "__import__": lean_import}
    spec.loader.exec_module(module)
    return _made_compact(module)


def _made_compact(module: Any) -> Callable[..., str]:
    """Adds the format "tight", which is "simple" with one space between columns, not two."""
    module.MIN_PADDING = 0  # or else each column is two wider than its header
    row = module.DataRow("", " ", "")
    module._table_formats["tight"] = module._table_formats["simple"]._replace(
        linebelowheader=module.Line("", "-", " ", ""), headerrow=row, datarow=row
    )
    module.multiline_formats["tight"] = "tight"
    tabulate: Callable[..., str] = module.tabulate
    return tabulate
