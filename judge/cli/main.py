"""The `judge` command: finds the subcommand, and turns its end into an exit status."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence

from judge.cli.subcommands import COMMANDS, command_parser
from judge.model.errors import InputError, JudgeError, suggestion
from judge.model.status import Status
from judge.version import VERSION

_RUN_PROGRAMS = ("run", "stress", "shrink", "scale", "try", "show", "audit")


def main(words: Sequence[str] | None = None) -> int:
    """Runs the command line, and returns its exit status."""
    words = sys.argv[1:] if words is None else words
    if sys.platform == "win32":
        print("judge: Windows is not supported; run it inside WSL (wsl --install)", file=sys.stderr)
        return Status.ERROR
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    gc.set_threshold(50_000)  # the judge makes many objects and few cycles
    try:
        status = _dispatch(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("judge: interrupted", file=sys.stderr)
        return Status.INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the reader has gone, as `head` does
        return Status.ERROR
    except (JudgeError, OSError) as error:
        from judge.report.text import printable

        print(f"judge: {printable(_cause(error))}", file=sys.stderr)
        return Status.ERROR
    except Exception:
        import traceback

        traceback.print_exc()
        print("judge: JE: this is a fault in the judge, not in a solution", file=sys.stderr)
        return Status.ERROR
    gc.freeze()  # spares the interpreter a last collection as it exits
    return status


def _dispatch(words: Sequence[str]) -> int:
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
        return _execute(name, words[1:], argparse.Namespace())
    from judge.process.zygote import Zygote

    # Started first, so that it gets ready while the rest of the judge is being imported.
    with Zygote() as zygote:
        return _execute(name, words[1:], argparse.Namespace(zygote=zygote))


def _execute(name: str, words: Sequence[str], given: argparse.Namespace) -> int:
    parser = command_parser(name)
    arguments, unknown = parser.parse_known_intermixed_args(words, given)
    if unknown and unknown[0].startswith("-"):
        flag = unknown[0].partition("=")[0]
        known = [option for action in parser._actions for option in action.option_strings]
        raise InputError(f"{flag}: no such option; {suggestion(flag, known)}")
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    status: int = arguments.execute(arguments)
    return status


def _overview() -> str:
    commands = "".join(f"\n  {name:<11} {summary}" for name, (_, summary) in COMMANDS.items())
    return (
        "usage: judge COMMAND ...\n\n"
        "A local judge for competitive programming: many solutions, many cases, one table.\n\n"
        f"commands:{commands}\n\n"
        "examples:\n  judge init && judge run all\n  judge run a.py b.cpp\n\n"
        "`judge COMMAND --help` says more, and `judge --version` gives the version."
    )


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{os.fsdecode(error.filename)}: {error.strerror}"
    return str(error)
