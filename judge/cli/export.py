"""`judge export`: write a problem as a Kattis package."""

import argparse

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.commands.export.command import ExportOptions, export
from judge.report.export import render_export


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge export pair_sum out/pairsum")
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem, or a Polygon package")
    add("folder", metavar="DIR", help="the folder to make; it must be new or empty")
    options.add_solutions(parser)
    add("--seed", type=int, default=0, metavar="N", help="for generated cases (default: 0)")
    options.add_jobs(parser)
    parser.set_defaults(debug=False)


def execute(arguments: argparse.Namespace) -> int:
    session = options.session_options(arguments, arguments.problem)
    chosen = ExportOptions(session, arguments.folder, tuple(arguments.solutions), arguments.seed)
    with console.progress_bar() as progress:
        report = export(chosen, progress, arguments.zygote)
    return output.present(report, render_export)
