"""What `judge scale` and `judge audit` share."""

import argparse
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from judge.cli import console, options

Report = TypeVar("Report")


def add_options(parser: argparse.ArgumentParser, seconds: float) -> None:
    add = parser.add_argument
    add("targets", nargs="+", metavar="TARGET", help="a problem, a package or files")
    add(
        "--gen",
        dest="generators",
        action="append",
        metavar="FILE",
        help="a generator or constraints.py, for loose files",
    )
    add(
        "--time",
        type=float,
        default=seconds,
        metavar="S",
        help=f"take about this long at most (default: {seconds:g})",
    )
    add("--seed", type=int, default=0, metavar="N", help="for generated inputs (default: 0)")
    add(
        "--json",
        nargs="?",
        const="-",
        metavar="FILE",
        help="write JSON; with no FILE, or `-`, print it in place of the report",
    )
    options.add_overrides(parser)


def keywords(arguments: argparse.Namespace) -> dict[str, Any]:
    return {
        "solutions": arguments.solutions,
        "seconds": arguments.time,
        "seed": arguments.seed,
        "debug": arguments.debug,
        "overrides": options.overrides_from(arguments),
        "zygote": arguments.zygote,
    }


def present(
    report: Report,
    notes: Iterable[str],
    render: Callable[..., str],
    document: Callable[[Report], Iterable[str]],
    json_path: str | None,
) -> None:
    for note in notes:
        console.note(f"note: {note}")
    if json_path != "-":
        print(render(report, width=console.width(), colour=console.colour()))
    if json_path:
        console.write_document(json_path, document(report))
