"""`judge init`: a new workspace, with the bundled problems in it."""

import argparse
import shlex
from pathlib import Path

from judge.cli.help import examples
from judge.commands.scaffold.init import init_workspace
from judge.model.status import Status
from judge.report.text import counted, one_line


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge init", "judge init practice")
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: here")


def execute(arguments: argparse.Namespace) -> int:
    root = Path(arguments.folder)
    written, kept = init_workspace(root)
    left = f", and left {kept} that already existed as they were" if kept else ""
    print(one_line(f"Wrote {counted(written, 'file')} in {root.resolve()}{left}."))
    enter = "" if root == Path() else f"cd {shlex.quote(str(root))} && "
    print(one_line(f"Next: {enter}judge run all"))
    return Status.OK
