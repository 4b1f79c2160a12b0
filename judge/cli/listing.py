"""`judge list`: what the judge finds, without running any of it."""

import argparse
from pathlib import Path

from judge.cli import console
from judge.cli.help import examples
from judge.languages.table import load_languages
from judge.loaders.targets import load_targets
from judge.model.broken_problem import BrokenProblem
from judge.model.status import Status
from judge.report.listing import render_problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge list", "judge list pair_sum")
    parser.add_argument(
        "targets", nargs="*", metavar="TARGET", help="problems, a package or files (default: all)"
    )


def execute(arguments: argparse.Namespace) -> int:
    problems = load_targets(arguments.targets or ["all"], Path(), load_languages(), keep_going=True)
    print("\n\n".join(render_problem(problem, console.width()) for problem in problems))
    is_broken = any(isinstance(problem, BrokenProblem) for problem in problems)
    return Status.ERROR if is_broken else Status.OK
