"""Makes the package's validators: folders with the problem's tools, and `runtime/` to run them."""

import json
import os
import re
import shlex
from collections.abc import Sequence

from judge.commands.export.carried_modules import zipped_with_imports
from judge.commands.export.data import Folder
from judge.commands.export.files import Files, allowed_name, needed_files
from judge.commands.export.runtime.programs import FOLDER, SETTINGS_FILE
from judge.languages.java import main_class
from judge.model.errors import InputError
from judge.model.problem import CompareMode, Judging, Problem, Protocol, Tool
from judge.model.program import Program
from judge.model.result import ProblemReport

INPUT_VALIDATOR, OUTPUT_VALIDATOR = "input_validators/validate", "output_validators/check"
_ARCHIVE = "judge.zip"
_BUILD = f"""#!/bin/sh
set -e
cd "$(dirname "$0")"
python3 -m zipfile -e {_ARCHIVE} .
python3 -m compileall -q judge
"""
_RUN = """#!/bin/sh
# Needs Python 3.11 or later.
here=$(cd "$(dirname "$0")" && pwd)
PYTHONPATH="$here:$here/{archive}" exec python3 -P -m {module} "$here" "$@"
"""
_COMPILERS = {
    "c": "gcc -std=gnu17 -O2 -pthread -DONLINE_JUDGE -I. -o {binary} {sources} -lm",
    "cpp": "g++ -std=gnu++20 -O2 -pthread -DONLINE_JUDGE -I. -o {binary} {sources}",
    "rust": "rustc --edition=2021 -O --crate-name=main -o {binary} {source}",
    "go": "go build -o {binary} {sources}",
    "java": "mkdir -p {binary} && javac -encoding UTF-8 -d {binary} {sources}",
}
_INTERPRETERS = {"python": "python3", "javascript": "node"}
_GIVES_POINTS = {Protocol.TESTLIB: rb"\bquitp|\b_pc\b|points ", Protocol.KATTIS: rb"score\w*\.txt"}


class _ValidatorFolder:
    """Collects the tools of one validator, and the commands that build them."""

    def __init__(self, path: str, module: str) -> None:
        self._path = path
        self._module = f"judge.commands.export.runtime.{module}"
        self._files = dict.fromkeys(("build", "run", SETTINGS_FILE, _ARCHIVE), b"")
        self._steps: list[str] = []
        self._commands: dict[Program, list[str]] = {}

    def add(
        self, program: Program, protocol: str, arguments: Sequence[str] = ()
    ) -> dict[str, object]:
        """Adds a tool, and returns its entry for the settings."""
        if program not in self._commands:
            self._commands[program] = self._add_program(program)
        command = self._commands[program]
        if protocol in ("constraints", Protocol.FUNCTION):
            command = command[-1:]
        return {"protocol": str(protocol), "command": [*command, *arguments]}

    def _add_program(self, program: Program) -> list[str]:
        family, files = program.language.family, needed_files(program)
        home, _, main = program.entry.rpartition("/")
        if family == "java":  # javac wants a file to be named after its public class
            main = f"{main_class(program).rpartition('.')[2]}.java"
        files[entry := os.path.join(home, allowed_name(main))] = files.pop(program.entry)
        # DOMjudge flattens a validator's folder, so a subfolder is only for names that clash.
        shared = os.path.join(os.path.commonpath([os.path.dirname(name) for name in files]), "")
        number = len(self._commands) + 1
        taken = (
            self._files.get(name.removeprefix(shared), data) != data for name, data in files.items()
        )
        place = f"tool{number}/" if any(taken) else ""
        paths = {name: place + name.removeprefix(shared) for name in files}
        self._files |= {paths[name]: data for name, data in files.items()}
        if family in _INTERPRETERS:
            return [_INTERPRETERS[family], f"{FOLDER}/{paths[entry]}"]
        if family not in _COMPILERS:
            raise InputError(
                f"{program.path}: a package cannot build a tool in {program.language.name}; "
                f"write it in one of {', '.join(sorted([*_COMPILERS, *_INTERPRETERS]))}"
            )
        binary = f"tool{number}.bin"
        sources = [paths[name] for name in (entry, *program.units)]
        values = {"source": shlex.quote(sources[0]), "sources": shlex.join(sources)}
        self._steps.append(_COMPILERS[family].format(binary=binary, **values) + "\n")
        if family == "java":
            return ["java", "-XX:+UseSerialGC", "-cp", f"{FOLDER}/{binary}", main_class(program)]
        return [f"{FOLDER}/{binary}"]

    def files(self, **settings: object) -> Files:
        own = {
            "build": (_BUILD + "".join(self._steps)).encode(),
            "run": _RUN.format(archive=_ARCHIVE, module=self._module).encode(),
            SETTINGS_FILE: f"{json.dumps(settings, indent=2)}\n".encode(),
            _ARCHIVE: zipped_with_imports(self._module),
        }
        return {f"{self._path}/{name}": data for name, data in (self._files | own).items()}


def input_validator(
    problem: Problem, folders: Sequence[Folder], *, blank_lines: bool
) -> tuple[Files, dict[str, str]]:
    """Returns the validator's files, and its flag for each folder that has rules of its own."""
    validator = _ValidatorFolder(INPUT_VALIDATOR, "input_validator")
    group_rules = dict(problem.group_rules)

    def rules_of(group: str | None, case_name: str = "") -> list[dict[str, object]]:
        own = group_rules.get(group or "")
        constraints = (problem.constraints, *(own.constraints if own else ()))
        tools = (*problem.validators, *(own.validators if own else ()))
        return [
            *(validator.add(program, "constraints") for program in constraints if program),
            *(validator.add(*tool) for tool in tools),
            *(
                validator.add(*each.tool, each.arguments_for(case_name, group or ""))
                for each in problem.package_validators
                if each.tool
            ),
        ]

    rule_sets, flags = {"": rules_of(None)}, {}
    for folder in folders:
        each_case = [rules_of(case.group, case.name) for case in folder.cases]
        rules = [rule for rule in each_case[0] if all(rule in own for own in each_case)]
        if rules != rule_sets[""]:
            flags[folder.path] = folder.path.replace("/", "-")
            rule_sets[flags[folder.path]] = rules
    return validator.files(blank_lines=blank_lines, rule_sets=rule_sets), flags


def default_validator_flags(judging: Judging) -> list[str] | None:
    """Returns the flags under which the format's own validator judges alike, if there are any."""
    mode, absolute, relative, ignore_case, same_spacing = judging.comparison
    if (
        judging.checkers
        or judging.interactor
        or mode not in (CompareMode.TOKENS, CompareMode.EXACT)
    ):
        return None
    flags = [] if ignore_case else ["case_sensitive"]
    if same_spacing or mode is CompareMode.EXACT:
        flags.append("space_change_sensitive")
    for kind, tolerance in (("absolute", absolute), ("relative", relative)):
        if tolerance is not None:
            flags += [f"float_{kind}_tolerance", repr(tolerance)]
    return flags


def output_validator(judging: Judging) -> Files:
    """Returns the files of the validator that calls the interactor and the checker, or compares."""
    validator = _ValidatorFolder(OUTPUT_VALIDATOR, "output_validator")
    return validator.files(
        interactor=judging.interactor and validator.add(*judging.interactor),
        checker=validator.add(*judging.checkers[0]) if judging.checkers else None,
        comparison=judging.comparison._asdict(),
    )


def checker_gives_points(run: ProblemReport) -> bool:
    """Tests whether a scored problem's checker or interactor may give part of a case's points."""

    def may_give_points(tool: Tool | None) -> bool:
        if tool is None or tool.protocol is Protocol.FUNCTION:
            return False
        pattern = _GIVES_POINTS.get(tool.protocol)
        return pattern is None or bool(re.search(pattern, tool.program.source))

    judging = run.problem.judging
    has_given = any(result.score is not None for each in run.solutions for result in each.results)
    may_give = any(map(may_give_points, (*judging.checkers, judging.interactor)))
    return bool(run.problem.scoring) and (has_given or may_give)
