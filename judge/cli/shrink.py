"""`judge shrink`: shrink an input that already fails."""

import argparse

from judge.api.stress import shrink
from judge.cli import console, options
from judge.cli.help import examples
from judge.cli.stress import add_outcome_options, present
from judge.cli.try_input import read_case
from judge.engine.stress.run import SHRINK_SECONDS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge shrink pair_sum big.in -s fast.cpp")
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem that has a constraints.py")
    add("file", metavar="FILE", help="the failing input; `-` is stdin")
    options.add_solutions(parser)
    add(
        "--time",
        type=float,
        default=SHRINK_SECONDS,
        metavar="S",
        help=f"stop after this long (default: {SHRINK_SECONDS:g})",
    )
    add_outcome_options(parser)
    options.add_overrides(parser)


def execute(arguments: argparse.Namespace) -> int:
    console.require_writable("--json", arguments.json)
    case = read_case(arguments.file)
    with console.progress_bar() as progress:
        report = shrink(
            arguments.problem,
            case,
            solutions=arguments.solutions,
            seconds=arguments.time,
            save=arguments.save,
            debug=arguments.debug,
            overrides=options.overrides_from(arguments),
            progress=progress,
            zygote=arguments.zygote,
        )
    return present(report, arguments.json)
