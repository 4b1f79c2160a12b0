"""Recognises a program that died of an uncaught exception.

Python, Java and Node.js all exit with 1 then, which is also how a tool says "wrong answer".
"""

import re

from judge.model.execution import Execution

# After the frames, which are indented, the first line that is not names the exception. A syntax
# error has a frame too, though no "Traceback" heading.
_PYTHON = r'(?m)^  File ".*", line \d+.*\n(?:[ \t].*\n)*([A-Za-z_][\w.<>]*(?::.*)?)$'
_PYTHON_GROUP = r"(?m)^  \| (\w*ExceptionGroup: .*)$"
_JAVA = r'Exception in thread "[^"\n]*" (.+)'
_NODE = r"(?m)^(\w*Error\b.*)$"


def uncaught_exception(execution: Execution) -> str | None:
    """Finds the line of the exception that ended a program, such as "KeyError: 3"."""
    if execution.status != 1:
        return None
    stderr = execution.stderr.decode(errors="replace").rstrip()
    if stderr.startswith(("wrong answer ", "wrong output format ")):
        return None  # testlib's own rejection, which may quote anything
    patterns = [_PYTHON, _PYTHON_GROUP, _JAVA]
    if stderr.rpartition("\n")[2].startswith("Node.js v"):
        patterns += [_NODE, r"Node\.js v.*"]
    for pattern in patterns:
        if found := re.findall(pattern, stderr):
            return str(found[-1])  # of chained exceptions, the last is the one that escaped
    return None


def exception_name(line: str) -> str:
    """Returns the class name, without its module, in a line from `uncaught_exception`."""
    return line.partition(":")[0].rpartition(".")[2]
