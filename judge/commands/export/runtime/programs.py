"""Finds and runs the problem's own tools, which lie in the validator's folder."""

import json
import os
import subprocess
from collections.abc import Sequence
from typing import IO, Any

from judge.model.execution import Execution

SETTINGS_FILE = "tools.json"
FOLDER = "{folder}"  # stands for the validator's folder in a command
ACCEPT, REJECT = 42, 43


def read_settings(folder: str) -> Any:
    with open(os.path.join(folder, SETTINGS_FILE), encoding="utf-8") as file:
        return json.load(file)


def command_of(tool: dict[str, Any], folder: str) -> list[str]:
    """Returns a program's command, or for a Python function the path of its file."""
    return [word.replace(FOLDER, folder) for word in tool["command"]]


def run(
    command: Sequence[str], stdin: IO[bytes] | None, stdout: int | None = subprocess.PIPE
) -> tuple[Execution, bytes]:
    """Runs a tool, and returns how it ended and what it printed. The contest sets its limits."""
    done = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE)
    return Execution(done.returncode, 0, 0, 0, stderr=done.stderr, ended_at=1), done.stdout or b""
