"""Validates the input on stdin. Its arguments are its own folder, and the name of a rule set."""

import re
import sys
from tempfile import TemporaryFile
from typing import Any

from judge.commands.export.runtime.programs import ACCEPT, REJECT, command_of, read_settings, run
from judge.engine.hosts.tools import ToolHost

_CONTROL_CHARACTER = re.compile(rb"[\x00-\x08\x0e-\x1f]")


def main(folder: str, rule_set: str = "") -> int:
    settings = read_settings(folder)
    data = sys.stdin.buffer.read()
    tools = settings["rule_sets"][rule_set]
    if not tools and _CONTROL_CHARACTER.search(data):
        print("the input is not text", file=sys.stderr)
        return REJECT
    for tool in tools:
        if reason := _refusal(tool, folder, data, settings["blank_lines"]):
            print(reason, file=sys.stderr)
            return REJECT
    return ACCEPT


def _refusal(tool: dict[str, Any], folder: str, data: bytes, blank_lines: bool) -> str | None:
    command = command_of(tool, folder)
    if tool["protocol"] == "constraints":
        return ToolHost(command[0]).check_strictly(data, blank_lines)
    if tool["protocol"] == "function":
        return ToolHost(command[0]).validate(data, is_function=False)
    with TemporaryFile() as stdin:
        stdin.write(data)
        stdin.seek(0)
        execution, printed = run(command, stdin)
    if execution.status == 0:
        return None
    return (execution.stderr or printed).decode(errors="replace") or f"exit {execution.status}"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
