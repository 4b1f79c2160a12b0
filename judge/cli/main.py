"""The `judge` command: finds the subcommand, and turns its end into an exit status."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from judge.cli.status import Status
from judge.model.errors import InputError, JudgeError, suggestion
from judge.version import VERSION

# Each is a module of this package with `configure(parser)` and `execute(arguments)`. Only the one
# that is asked for is imported.
COMMANDS = {
    "run": ("run", "judge solutions on cases, and print the verdict table"),
    "stress": ("stress", "hunt for a failing input, shrink it and save it"),
    "shrink": ("shrink", "shrink an input that already fails"),
    "scale": ("scale", "measure how running time grows, and predict it at full size"),
    "try": ("try_input", "run one solution on one input, and print its output"),
    "show": ("show", "show one case: its input, every output and a picture"),
    "audit": ("audit", "check that the cases and the time limit are good"),
    "init": ("init", "make a workspace with two example problems"),
    "new": ("new", "make a problem"),
    "add": ("add", "add a solution variant to a problem"),
    "list": ("listing", "list problems, solutions, cases and generators"),
    "listen": ("listen", "receive problems from the Competitive Companion browser extension"),
    "doctor": ("doctor", "test each toolchain, and list the protections in force"),
    "completion": ("completion", "print the script that completes names in your shell"),
}
_RUN_PROGRAMS = ("run", "stress", "shrink", "scale", "try", "show", "audit")


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, as every other kind of bad input is."""

    def error(self, message: str) -> NoReturn:
        unknown = message.removeprefix("unrecognized arguments: ").split()[0].partition("=")[0]
        if message.startswith("unrecognized") and unknown.startswith("-"):
            raise InputError(f"{unknown}: no such option; {suggestion(unknown, self._flags())}")
        raise InputError(f"{message}; see `{self.prog} --help`")

    def _flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]


def main(words: Sequence[str] | None = None) -> int:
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


def command_parser(
    name: str, parser: argparse.ArgumentParser | None = None
) -> argparse.ArgumentParser:
    """The parser of one command: a new one, or `parser` filled in."""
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
    arguments = command_parser(name).parse_intermixed_args(words, given)
    status: int = arguments.execute(arguments)
    return status


def _formatter(prog: str) -> argparse.HelpFormatter:
    # With a width given, argparse does not import shutil for each option that is added.
    return argparse.RawDescriptionHelpFormatter(prog, max_help_position=28, width=80)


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
