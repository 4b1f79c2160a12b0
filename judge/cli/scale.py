"""`judge scale`: measure how running time grows, and predict it at full size."""

import argparse

from judge.api.scale import DEFAULT_SECONDS, scale
from judge.cli import analysis, console, options
from judge.cli.help import examples
from judge.cli.status import Status
from judge.report.scale import render_scale, scale_document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge scale pair_sum",
        "judge scale maze_escape --by k -s bfs",
        "judge scale a.cpp --gen gen.py --to 200000",
    )
    add = parser.add_argument
    options.add_solutions(parser)
    add(
        "--by",
        metavar="NAME",
        help="the variable to grow, or several as n,m, or a generator's `size` "
        "(default: those that the input's length follows)",
    )
    add("-g", "--generator", metavar="GLOB", help="grow the `size` of this generator")
    add("--to", type=size, metavar="N", help="predict at this size (default: the largest allowed)")
    analysis.add_options(parser, DEFAULT_SECONDS)


def size(word: str) -> int:
    """Takes 2e5 too. argparse quotes this function's name when it refuses a word."""
    return int(word) if word.isdecimal() else int(max(min(float(word), 1e101), 0))


def execute(arguments: argparse.Namespace) -> int:
    console.require_writable("--json", arguments.json)
    with console.progress_bar() as progress:
        report = scale(
            *arguments.targets,
            by=[name.strip() for name in arguments.by.split(",")] if arguments.by else (),
            generator=arguments.generator,
            largest=arguments.to,
            progress=progress,
            **analysis.keywords(arguments),
        )
    analysis.present(report, report.notes, render_scale, scale_document, arguments.json)
    # A prediction is not a verdict, so it never fails the command.
    return Status.OK if any(c.points or c.breaks for c in report.curves) else Status.ERROR
