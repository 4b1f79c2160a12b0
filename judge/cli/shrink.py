"""`judge shrink`: shrink an input that already fails."""

import argparse

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.cli.input_file import read_case
from judge.cli.stress import add_outcome_options
from judge.commands.stress.command import shrink
from judge.commands.stress.options import SHRINK_SECONDS, ShrinkOptions
from judge.languages.table import load_languages
from judge.model.errors import InputError
from judge.report.stress import render_stress, stress_document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge shrink pair_sum big.in -s fast.cpp", "judge shrink fast.cpp brute.py big.in"
    )
    add = parser.add_argument
    add("targets", nargs="+", metavar="TARGET", help="a problem, or files with the reference last")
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
    documents = output.requested_documents(arguments, json=stress_document)
    session = options.session_options(arguments, *arguments.targets)
    chosen = ShrinkOptions(session, tuple(arguments.solutions), arguments.time, arguments.save)
    if load_languages().for_path(arguments.file):
        raise InputError(f"{arguments.file}: is a source file; name the failing input after it")
    case = read_case(arguments.file)
    with console.progress_bar() as progress:
        report = shrink(chosen, case, progress, arguments.zygote)
    return output.present(report, render_stress, documents)
