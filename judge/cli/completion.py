"""`judge completion`: the script for a shell, and the answers that the script asks for."""

import argparse
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from judge.cli.help import examples
from judge.cli.subcommands import COMMANDS, command_parser
from judge.model.errors import JudgeError
from judge.model.problem import PROGRAM_PROTOCOLS, CompareMode, Problem
from judge.model.status import Status

Completer = Callable[[str, argparse.Namespace], list[str]]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        'eval "$(judge completion bash)"    # in ~/.bashrc',
        'eval "$(judge completion zsh)"     # in ~/.zshrc, after compinit',
        "judge completion fish | source     # in ~/.config/fish/config.fish",
    )
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell that you use")


def execute(arguments: argparse.Namespace) -> int:
    from argcomplete.shell_integration import shellcode

    print(shellcode(["judge"], use_defaults=False, shell=arguments.shell))
    return Status.OK


def complete() -> None:
    """Prints the completions that the shell asked for, and exits. No user's program is run."""
    import argcomplete

    parser = argparse.ArgumentParser(prog="judge")
    parser.add_argument("--version", action="store_true")
    commands = parser.add_subparsers()
    typed = os.environ.get("COMP_LINE", "").split()
    for name, (_, summary) in COMMANDS.items():
        own = commands.add_parser(name, help=summary)
        if name in typed:  # only that command's module is imported
            for action in command_parser(name, own)._actions:
                if action.choices is None and action.nargs != 0:
                    action.completer = _for_argcomplete(_completer(name, action))  # type: ignore[attr-defined]
    argcomplete.autocomplete(parser, always_complete_options=False)


def _completer(command: str, action: argparse.Action) -> Completer:
    if command in ("new", "add") and action.dest == "name":
        return _nothing
    by_destination: dict[str, Completer] = {
        "problem": _problems if command == "add" else _problems_or_paths,
        "target": _problems_or_paths,
        "submissions": _paths,
        "targets": _problems_or_paths if command not in ("run", "list") else _targets,
        "solution": _solutions,
        "solutions": _solutions,
        "original": _solutions,
        "reference": _solutions,
        "case": _cases,
        "cases": _cases,
        "compare": lambda *_: list(CompareMode),
        "protocol": lambda *_: list(PROGRAM_PROTOCOLS),
    }
    if "-g" in action.option_strings:
        return _generators
    takes_path = any(word in str(action.metavar) for word in ("FILE", "DIR"))
    return by_destination.get(action.dest, _paths if takes_path else _nothing)


def _for_argcomplete(completer: Completer) -> Callable[..., list[str]]:
    def call(prefix: str, parsed_args: argparse.Namespace, **_: Any) -> list[str]:
        with suppress(JudgeError, OSError):  # a broken problem must not spoil the command line
            return [name for name in completer(prefix, parsed_args) if name.isprintable()]
        return []

    return call


def _nothing(prefix: str, given: argparse.Namespace) -> list[str]:
    return []


def _paths(prefix: str, given: argparse.Namespace) -> list[str]:
    folder, start = os.path.split(prefix)
    with os.scandir(os.path.expanduser(folder) or ".") as entries:
        shown = (e for e in entries if start.startswith(".") or not e.name.startswith("."))
        return [os.path.join(folder, f"{e.name}/" if e.is_dir() else e.name) for e in shown]


def _problems(prefix: str, given: argparse.Namespace) -> list[str]:
    from judge.loaders.workspace import enclosing_workspace, problem_names

    root = enclosing_workspace(Path.cwd())
    return [name for name in (problem_names(root) if root else ()) if name.startswith(prefix)]


def _problems_or_paths(prefix: str, given: argparse.Namespace) -> list[str]:
    return _problems(prefix, given) or _paths(prefix, given)


def _targets(prefix: str, given: argparse.Namespace) -> list[str]:
    everything = ["all"] if "all".startswith(prefix) and _problems("", given) else []
    return [*everything, *_problems(prefix, given)] or _paths(prefix, given)


def _named_problems(given: argparse.Namespace) -> tuple[Problem, ...]:
    from judge.languages.table import load_languages
    from judge.loaders.overrides import Overrides
    from judge.loaders.targets import load_targets

    named = (getattr(given, dest, None) for dest in ("problem", "target", "targets"))
    words = next(filter(None, named), "all")
    overrides = Overrides(cases_dir=getattr(given, "cases_dir", None))
    words = [words] if isinstance(words, str) else words
    return load_targets(words, Path(), load_languages(), overrides)


def _solutions(prefix: str, given: argparse.Namespace) -> list[str]:
    return [each.name for problem in _named_problems(given) for each in problem.solutions]


def _generators(prefix: str, given: argparse.Namespace) -> list[str]:
    return [each.name for problem in _named_problems(given) for each in problem.generators]


def _cases(prefix: str, given: argparse.Namespace) -> list[str]:
    """Completes case names one level at a time, as with files: groups first, then their cases."""
    return list(dict.fromkeys(_next_level(prefix, given)))


def _next_level(prefix: str, given: argparse.Namespace) -> Iterator[str]:
    from judge.engine.cases import case_names

    for problem in _named_problems(given):
        for name in case_names(problem):
            if name.startswith(prefix):
                part, slash, _ = name[len(prefix) :].partition("/")
                yield prefix + part + slash
