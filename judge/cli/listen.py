"""`judge listen`: saves the problems that the Competitive Companion browser extension sends."""

import argparse
from pathlib import Path

from judge.cli import console, output
from judge.cli.help import examples
from judge.commands.listen.companion import SavedProblem
from judge.commands.listen.server import USUAL_PORTS, open_listener
from judge.loaders.workspace import enclosing_workspace
from judge.model.notes import Note
from judge.model.status import Status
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
        console.print_error(
            f"Listening on localhost:{listener.port}; problems are saved in {root}."
        )
        console.print_error("Click Competitive Companion on a problem or a contest. Ctrl-C stops.")
        listener.serve_forever()
    return Status.OK


def _announce(outcome: SavedProblem | str) -> None:
    if isinstance(outcome, str):
        console.print_error(f"refused a request: {outcome}")
        return
    problem, name = outcome.problem, outcome.name
    if not outcome.is_new:
        print(one_line(f"{name}: already here, and left as it is"), flush=True)
        return
    samples = counted(len(problem.samples), "sample")
    print(one_line(f"{name}: saved with {samples}. Next: judge add {name} main.py"), flush=True)
    output.print_notes(Note(f"{name}: {note}") for note in problem.notes)
