"""`judge listen`: problems straight from the browser."""

import argparse
from pathlib import Path

from judge.cli import console
from judge.cli.help import examples
from judge.cli.status import Status
from judge.formats.companion import Saved
from judge.formats.listener import USUAL_PORTS, open_listener
from judge.formats.workspace import enclosing_workspace
from judge.report.text import counted, one_line


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge listen", "judge listen --port 12345")
    parser.add_argument(
        "--port",
        type=int,
        metavar="N",
        help=f"default: {USUAL_PORTS[0]}, or the next free one that the extension posts to",
    )


def execute(arguments: argparse.Namespace) -> int:
    root = enclosing_workspace(Path.cwd()) or Path.cwd()
    with open_listener(root, arguments.port, _announce) as listener:
        console.note(f"Listening on localhost:{listener.port}; problems are saved in {root}.")
        console.note("Click Competitive Companion on a problem or a contest. Ctrl-C stops.")
        listener.serve_forever()
    return Status.OK


def _announce(outcome: Saved | str) -> None:
    if isinstance(outcome, str):
        console.note(f"refused a request: {outcome}")
        return
    task, name = outcome.task, outcome.name
    if not outcome.is_new:
        print(one_line(f"{name}: already here, and left as it is"), flush=True)
        return
    samples = counted(len(task.samples), "sample")
    print(one_line(f"{name}: saved with {samples}. Next: judge add {name} main.py"), flush=True)
    for note in task.notes:
        console.note(f"note: {name}: {note}")
