"""What the exit of a package's input validator means."""

import re

from judge.checking.verdicts.limits import Judgement, broken_limit
from judge.checking.verdicts.protocols import validator_judgement
from judge.checking.verdicts.uncaught_exceptions import exception_name, uncaught_exception
from judge.model.execution import Execution
from judge.model.limits import Limits
from judge.model.problem import Protocol
from judge.model.verdict import Verdict

_KATTIS_VALID = 42
# No input causes these. They come from Python 2, or from a library that is not installed.
_WRONG_INTERPRETER = ("NameError", "ImportError", "ModuleNotFoundError", "SyntaxError")
_NO_SUCH_COMMAND = (126, 127)  # from a `run` script's shell
_SOURCE_LINE = re.compile(r'File ".*", line (\d+).*\n {4}(\S.*)')


def package_validator_judgement(
    protocol: Protocol, execution: Execution, limits: Limits, stdout: bytes
) -> Judgement:
    """Returns AC for a valid input, WA for an invalid one, and JE if the validator cannot tell.

    Packages' validators refuse an input by any means, such as a failed assertion or a crash.
    """
    if broken := broken_limit(execution, limits):
        return Judgement(Verdict.JE, broken.message)
    if execution.status == (_KATTIS_VALID if protocol is Protocol.KATTIS else 0):
        return Judgement(Verdict.AC)
    if execution.status == 0:
        return Judgement(Verdict.WA, f"exit code 0, where {_KATTIS_VALID} accepts")
    if exception := uncaught_exception(execution):
        if exception_name(exception) in _WRONG_INTERPRETER:
            return Judgement(Verdict.JE, f"it crashed with {exception[:200]}")
        # A bare `assert` has no message, so its line is all that explains it.
        frames = _SOURCE_LINE.findall(execution.stderr.decode(errors="replace"))
        where = " at line {}: {}".format(*frames[-1]) if frames else ""
        return Judgement(Verdict.WA, f"{exception[:200]}{where[:200]}")
    verdict = Verdict.JE if execution.status in _NO_SUCH_COMMAND else Verdict.WA
    return Judgement(verdict, validator_judgement(execution, limits, stdout).message)
