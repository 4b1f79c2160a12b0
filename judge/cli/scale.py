"""`judge scale`: measure how running time grows, and predict it at full size."""

import argparse

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.commands.scale.command import scale
from judge.commands.scale.options import DEFAULT_SECONDS, ScaleOptions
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
    options.add_analysis_options(parser, DEFAULT_SECONDS)


def size(word: str) -> int:
    """Parses a size such as 200000 or 2e5. argparse shows this function's name in its errors."""
    return int(word) if word.isdecimal() else int(max(min(float(word), 1e101), 0))


def execute(arguments: argparse.Namespace) -> int:
    documents = output.requested_documents(arguments, json=scale_document)
    chosen = ScaleOptions(
        options.session_options(arguments, *arguments.targets),
        solutions=tuple(arguments.solutions),
        by=tuple(name.strip() for name in arguments.by.split(",")) if arguments.by else (),
        generator=arguments.generator,
        largest=arguments.to,
        seconds=arguments.time,
        seed=arguments.seed,
    )
    with console.progress_bar() as progress:
        report = scale(chosen, progress, arguments.zygote)
    return output.present(report, render_scale, documents)
