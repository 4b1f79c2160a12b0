"""`judge add`: a new solution variant, ready to be filled in."""

import argparse
from pathlib import Path

from judge.cli.help import examples
from judge.commands.scaffold.create import add_variant
from judge.languages.table import load_languages
from judge.loaders.reader import Reader
from judge.model.status import Status
from judge.report.text import one_line, shell_command


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge add max_sum fast.py",
        "judge add max_sum fast.cpp",
        "judge add max_sum faster.py --from fast.py",
    )
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem of this workspace")
    add("name", metavar="NAME.EXT", help="the new file; its extension gives the language")
    add("--from", dest="original", metavar="NAME", help="start from a copy of this solution")


def execute(arguments: argparse.Namespace) -> int:
    reader = Reader(Path.cwd(), load_languages())
    path = add_variant(reader, arguments.problem, arguments.name, copy_of=arguments.original)
    print(one_line(f"Made {reader.shown(path)}"))
    print(f"Next: fill it in, with {shell_command(['judge', 'run', arguments.problem, '--watch'])}")
    return Status.OK
