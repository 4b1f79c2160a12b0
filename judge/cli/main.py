"""The `judge` command: runs the subcommand, and turns its result or error into an exit status."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

from judge.cli import standard_streams
from judge.cli.subcommands import COMMANDS, Parser, command_parser
from judge.model.errors import InputError, JudgeError, suggestion
from judge.model.failure import OWN_FAULT, describe_failure
from judge.model.status import Status
from judge.version import VERSION

_RUN_PROGRAMS = ("run", "grade", "stress", "shrink", "scale", "try", "show", "audit", "export")


def main(words: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    words = sys.argv[1:] if words is None else words
    if sys.platform == "win32":
        print("judge: Windows is not supported; run it inside WSL (wsl --install)", file=sys.stderr)
        return Status.ERROR
    standard_streams.tolerate_closing()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(50_000)  # the judge makes many objects and few cycles
    arguments = argparse.Namespace()
    try:
        status = _dispatch(words, arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _fail(arguments, "interrupted", Status.INTERRUPTED)
    except (JudgeError, OSError) as error:
        return _fail(arguments, describe_failure(error), Status.ERROR)
    except Exception:
        import traceback

        traceback.print_exc()
        return _fail(arguments, OWN_FAULT, Status.ERROR)
    gc.freeze()  # spares the interpreter a last collection as it exits
    return status


def _fail(arguments: argparse.Namespace, message: str, status: Status) -> Status:
    """Says why the command stopped, on stderr and in each document that was asked for."""
    with suppress(KeyboardInterrupt):
        from judge.cli import console, output

        # A command line that was not understood may have put any word after --json.
        output.write_failure(
            arguments,
            message,
            interrupted=status is Status.INTERRUPTED,
            only_replace="understood" not in arguments,
        )
        console.print_error(f"judge: {message}")
    return status


def _dispatch(words: Sequence[str], arguments: argparse.Namespace) -> int:
    if "_ARGCOMPLETE" in os.environ:
        from judge.cli.completion import complete

        complete()
    if words and words[0] == "--version":
        print(f"judge {VERSION}")
        return Status.OK
    if not words or words[0] in ("-h", "--help", "help"):
        print(_overview(), file=sys.stdout if words else sys.stderr)
        return Status.OK if words else Status.ERROR
    name = words[0]
    if name not in COMMANDS:
        raise InputError(f"{name}: no such command; {suggestion(name, COMMANDS)}")
    if name not in _RUN_PROGRAMS:
        return _execute(name, words[1:], arguments)
    from judge.process.zygote import Zygote

    # Started first, so that it gets ready while the rest of the judge is being imported.
    try:
        arguments.zygote = Zygote()
    except JudgeError:
        _parse(name, words[1:], arguments)  # to learn which documents must tell of it
        raise
    with arguments.zygote:
        return _execute(name, words[1:], arguments)


def _execute(name: str, words: Sequence[str], arguments: argparse.Namespace) -> int:
    _parse(name, words, arguments)
    status: int = arguments.execute(arguments)
    return status


def _parse(name: str, words: Sequence[str], arguments: argparse.Namespace) -> None:
    """Fills in `arguments`. Raises InputError for a mistake, with the report flags filled in."""
    parser = command_parser(name)
    try:
        _, unknown = parser.parse_known_intermixed_args(words, arguments)
    except InputError:
        _parse_report_flags(words, arguments)
        raise
    if unknown and unknown[0].startswith("-"):
        flag = unknown[0].partition("=")[0]
        known = [option for action in parser._actions for option in action.option_strings]
        raise InputError(f"{flag}: no such option; {suggestion(flag, known)}")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    arguments.understood = True


def _parse_report_flags(words: Sequence[str], arguments: argparse.Namespace) -> None:
    """Reads the flags that name documents, which may come after the word that was refused."""
    from judge.cli.run_documents import RUN_DOCUMENTS

    parser = Parser(add_help=False, allow_abbrev=False)
    for flag in RUN_DOCUMENTS:
        parser.add_argument(f"--{flag}", nargs="?")
    parser.parse_known_args(words, arguments)


def _overview() -> str:
    commands = "".join(f"\n  {name:<11} {summary}" for name, (_, summary) in COMMANDS.items())
    return (
        "usage: judge COMMAND ...\n\n"
        "A local judge for competitive programming: many solutions, many cases, one table.\n\n"
        f"commands:{commands}\n\n"
        "examples:\n  judge init && judge run all\n  judge run a.py b.cpp\n\n"
        "`judge COMMAND --help` says more, and `judge --version` gives the version."
    )
