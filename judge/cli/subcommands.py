"""The list of subcommands, and the argument parser of each."""

import argparse
from importlib import import_module
from typing import NoReturn

from judge.model.errors import InputError

# Each is a module of this package with `configure(parser)` and `execute(arguments)`. Only the one
# that is asked for is imported.
COMMANDS = {
    "run": ("run", "judge solutions on cases, and print the verdict table"),
    "grade": ("grade", "judge a class's submissions, and give each submitter a row"),
    "stress": ("stress", "search for a failing input, shrink it and save it"),
    "shrink": ("shrink", "shrink an input that already fails"),
    "infer": ("infer", "draft a constraints.py from the cases and the statement"),
    "scale": ("scale", "measure how running time grows, and predict it at full size"),
    "try": ("try_input", "run one solution on one input, and print its output"),
    "show": ("show", "show one case: its input, every output and a picture"),
    "audit": ("audit", "check that the cases, the checker and the time limit are good"),
    "export": ("export", "write a problem as a Kattis package, for DOMjudge or problemtools"),
    "init": ("init", "make a workspace with two example problems"),
    "new": ("new", "make a problem"),
    "add": ("add", "add a solution variant to a problem"),
    "paste": ("paste", "save the examples of a problem's copied text as cases"),
    "list": ("listing", "list problems, solutions, cases and generators"),
    "listen": ("listen", "receive problems from the Competitive Companion browser extension"),
    "doctor": ("doctor", "test each toolchain, and list the protections in force"),
    "completion": ("completion", "print the script that completes names in your shell"),
}


class Parser(argparse.ArgumentParser):
    """An argument parser that raises a one-line InputError for a usage error.

    Usage errors are then reported like every other kind of bad input.
    """

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")


def command_parser(
    name: str, parser: argparse.ArgumentParser | None = None
) -> argparse.ArgumentParser:
    """Returns the parser of one subcommand: a new one, or `parser` filled in."""
    module_name, summary = COMMANDS[name]
    module = import_module(f"judge.cli.{module_name}")
    parser = parser or Parser(
        prog=f"judge {name}",
        description=f"{summary[0].upper()}{summary[1:]}.",
        formatter_class=_formatter,
        allow_abbrev=False,
    )
    module.configure(parser)
    parser.set_defaults(execute=module.execute)
    return parser


def _formatter(prog: str) -> argparse.HelpFormatter:
    # With a width given, argparse does not import shutil for each option that is added.
    return argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=80)
