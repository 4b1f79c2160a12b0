"""`judge new`: a problem that runs at once, to be edited into the real one."""

import argparse
from pathlib import Path

from judge.cli.help import examples
from judge.commands.scaffold.create import new_problem
from judge.languages.table import load_languages
from judge.loaders.reader import Reader
from judge.model.status import Status
from judge.report.text import one_line, shell_command


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge new max_sum",
        "judge new two_sum --function twoSum",
        "judge new guess --interactive",
    )
    parser.add_argument("name", metavar="PROBLEM", help="its name, and that of its folders")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--function", metavar="NAME", help="solutions define this function")
    add("--interactive", action="store_true", help="solutions talk to an interactor")


def execute(arguments: argparse.Namespace) -> int:
    reader = Reader(Path.cwd(), load_languages())
    files = new_problem(
        reader, arguments.name, function=arguments.function, interactive=arguments.interactive
    )
    name = files[-1].parent.name
    print(one_line(f"Made {name}, with a small example to replace:"))
    for path in files:
        print(one_line(f"  {reader.shown(path)}"))
    print(f"Next: {shell_command(['judge', 'run', name])}")
    print(f"      {shell_command(['judge', 'add', name, 'fast.py'])}")
    return Status.OK
