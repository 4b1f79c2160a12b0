"""`judge paste`: a problem's text, as copied from its page, becomes cases and settings."""

import argparse
import sys
from pathlib import Path

from judge.cli.help import examples
from judge.commands.paste.command import MAX_TEXT_BYTES, destination, paste
from judge.languages.table import load_languages
from judge.loaders.reader import Reader
from judge.model.status import Status
from judge.report.text import counted, one_line, shell_command


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge paste two_sum.py",
        "judge paste A.cpp problem.txt",
        "pbpaste | judge paste max_sum",
    )
    add = parser.add_argument
    add("target", metavar="TARGET", help="a solution's file, a folder, or a problem, old or new")
    add("file", nargs="?", default="-", metavar="FILE", help="the text (default: stdin)")


def execute(arguments: argparse.Namespace) -> int:
    reader = Reader(Path.cwd(), load_languages())
    # First, so that a bad target is refused before the user pastes.
    folder, solutions = destination(reader, arguments.target)
    source = "stdin" if arguments.file == "-" else arguments.file
    report = paste(reader, arguments.target, _read(reader, arguments.file), source)
    if report.cases:
        print(one_line(f"Saved {counted(len(report.cases), 'case')}: {', '.join(report.cases)}"))
    if report.known_cases:
        print(f"Already there: {counted(report.known_cases, 'case')}")
    if report.settings:
        print(one_line(f"Set in {report.settings_file}: {', '.join(report.settings)}"))
    print(one_line(f"Kept the text as {report.statement}"))
    for note in report.notes:
        print(one_line(f"note: {note}"), file=sys.stderr)
    is_plain_folder = folder == reader.locate(arguments.target) and not solutions
    target = str(Path(arguments.target, "SOLUTION")) if is_plain_folder else arguments.target
    print(f"Next: {shell_command(['judge', 'run', target])}")
    return Status.OK


def _read(reader: Reader, typed: str) -> bytes:
    if typed == "-":
        if sys.stdin.isatty():
            print("Paste the problem, then press Enter and Ctrl-D.", file=sys.stderr)
        return sys.stdin.buffer.read(MAX_TEXT_BYTES + 1)
    path = reader.locate(typed)
    try:
        with (path if path.is_fifo() else reader.named_file(typed)).open("rb") as file:
            return file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise reader.error(path, f"cannot be read: {error.strerror}") from None
