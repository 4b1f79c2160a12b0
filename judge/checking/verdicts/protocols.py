"""What the exit of a checker, validator or interactor means, in the terms of its protocol."""

import math
import re
import signal
from collections.abc import Iterable, Mapping

from judge.checking.verdicts.limits import Judgement, broken_limit, ending, failure
from judge.checking.verdicts.uncaught_exceptions import exception_name, uncaught_exception
from judge.model.blob import Blob
from judge.model.execution import Execution, Stop
from judge.model.limits import Limits
from judge.model.problem import Protocol
from judge.model.verdict import Verdict

LONGEST_MESSAGE = 4000  # bytes; every result keeps its message
NEXT_PASS_FILE = "nextpass.in"
OWN_FAILURE = "reported its own failure"

KATTIS_ACCEPTED, KATTIS_REJECTED = 42, 43
_TESTLIB_FAILED, _TESTLIB_POINTS = 3, 7
_TESTLIB_REJECTED = (1, 2, 4, 8)  # wrong answer, and three kinds of malformed output
_TESTLIB_CODES = (0, _TESTLIB_FAILED, _TESTLIB_POINTS, *_TESTLIB_REJECTED)
_POINTS_INFO = "points_info="  # how `quitpi` starts its report
_VALUE_ERRORS = ("ValueError", "UnicodeError", "UnicodeDecodeError", "JSONDecodeError")
_SHOWN_OUTPUT_BYTES = 80
_HOW_TO_REJECT = {
    Protocol.FUNCTION: "return False",
    Protocol.TESTLIB: "exit with 1",
    Protocol.KATTIS: "exit with 43",
    Protocol.CMS: "print 0",
}
_FLUSHING_HINT = "both sides were waiting: flush the output after every line"


def tool_judgement(
    protocol: Protocol,
    execution: Execution,
    limits: Limits,
    feedback: Mapping[str, bytes],
    stdout: bytes = b"",
) -> Judgement:
    """Reads the verdict of a checker or interactor. `feedback` holds Kattis's files by name."""
    if broken := broken_limit(execution, limits):
        return Judgement(Verdict.JE, broken.message)
    if execution.status < 0:
        return Judgement(Verdict.JE, ending(execution.status))
    if exception := uncaught_exception(execution):
        if protocol is Protocol.TESTLIB and exception_name(exception) == "AssertionError":
            return Judgement(Verdict.WA, _reason(exception))
        return Judgement(Verdict.JE, f"crashed with {exception[:LONGEST_MESSAGE]}")
    if protocol is Protocol.KATTIS:
        return _kattis_judgement(execution, feedback)
    if protocol is Protocol.CMS:
        return _cms_judgement(execution, stdout)
    return _testlib_judgement(execution)


def without_quoted_crash(execution: Execution, output: bytes) -> Execution:
    """Drops the checker's stderr if the crash in it only quotes the solution's output."""
    quoted = uncaught_exception(execution._replace(stderr=output))
    if quoted and quoted == uncaught_exception(execution):
        return execution._replace(stderr=b"")
    return execution


def rejecting_advice(protocol: Protocol, output: Blob) -> str:
    """Returns the end of the message for a checker that raised an exception on this output."""
    shown = output.read(_SHOWN_OUTPUT_BYTES).decode(errors="replace").rstrip()
    if output.size > _SHOWN_OUTPUT_BYTES:
        shown += "..."
    how = _HOW_TO_REJECT[protocol]
    return f", on the output {shown!r}; to reject such an output, catch the error and {how}"


def with_sought_messages(judgement: Judgement, sought: Iterable[str], whole: bytes) -> Judgement:
    """Adds to a message those of the sought texts that were lost when it was cut from `whole`."""
    lost = [text for text in sought if text not in judgement.message and text.encode() in whole]
    return judgement._replace(message=" ... ".join([judgement.message, *lost]))


def validator_judgement(execution: Execution, limits: Limits, stdout: bytes) -> Judgement:
    """Returns AC for a valid input, WA for an invalid one, and JE if the validator broke."""
    if broken := broken_limit(execution, limits):
        return Judgement(Verdict.JE, broken.message)
    if execution.status == 0:
        return Judgement(Verdict.AC)
    if exception := uncaught_exception(execution):
        name = exception_name(exception)
        if name in _VALUE_ERRORS:
            return Judgement(Verdict.WA, _reason(exception))
        hint = "; raise ValueError to refuse an input" if name == "AssertionError" else ""
        return Judgement(Verdict.JE, f"crashed with {exception[:LONGEST_MESSAGE]}{hint}")
    failed_assert = execution.status == -signal.SIGABRT and b"Assertion" in execution.stderr
    if execution.status < 0 and not failed_assert:
        return Judgement(Verdict.JE, ending(execution.status))
    said = _text(execution.stderr).removeprefix("FAIL ") or _text(stdout)
    return Judgement(Verdict.WA, said or ending(execution.status))


def interactive_judgement(
    solution: Execution, limits: Limits, interactor: Execution, interactor_judgement: Judgement
) -> Judgement:
    """Combines the ends of the solution and the interactor into one verdict.

    When one side ends, the other often fails for that reason alone, so the order matters.
    """
    failed = failure(solution, limits)
    interactor_ended_first = interactor.ended_at < solution.ended_at
    if interactor_judgement.verdict is Verdict.JE:
        return _blame_solution(solution, limits, interactor) or interactor_judgement
    if interactor_judgement.verdict is Verdict.WA and interactor_ended_first:
        return interactor_judgement
    if failed is None:
        return interactor_judgement
    return failed if interactor_ended_first else _with_flushing_hint(failed, solution)


def _blame_solution(solution: Execution, limits: Limits, interactor: Execution) -> Judgement | None:
    """Returns the solution's verdict, if it is what made the interactor fail."""
    failed = failure(solution, limits)
    if interactor.stopped is Stop.WALL and _mostly_waited(interactor):
        if failed and failed.verdict is Verdict.TLE:
            return _with_flushing_hint(failed, solution)
        if interactor.ended_at <= solution.ended_at:
            # Both reached the cap, and the solution saw end of file before it could be stopped.
            timed_out = broken_limit(solution._replace(stopped=Stop.WALL), limits)
            return timed_out and _with_flushing_hint(timed_out, solution)
    if interactor.stopped or interactor.ended_at < solution.ended_at:
        return None
    if failed and solution.stopped:
        return _with_flushing_hint(failed, solution)
    if _died_of_hang_up(interactor):
        return failed or Judgement(Verdict.WA, "the solution ended before the dialogue did")
    return None


def _died_of_hang_up(interactor: Execution) -> bool:
    exception = uncaught_exception(interactor) or ""
    return (
        interactor.status == -signal.SIGPIPE
        or exception_name(exception) in ("EOFError", "BrokenPipeError")
        or (exception_name(exception) == "ValueError" and exception.endswith(": ''"))
    )


def _mostly_waited(execution: Execution) -> bool:
    return execution.cpu_s < execution.wall_s / 2


def _with_flushing_hint(failed: Judgement, solution: Execution) -> Judgement:
    if (
        failed.verdict is Verdict.TLE
        and solution.stopped is not Stop.CPU
        and _mostly_waited(solution)
    ):
        return failed._replace(message=f"{failed.message}; {_FLUSHING_HINT}")
    return failed


def _testlib_judgement(execution: Execution) -> Judgement:
    status, said = execution.status, _text(execution.stderr)
    stderr = execution.stderr.decode(errors="replace")
    if (percent := _partial_percent(status, stderr)) is not None:
        verdict = Verdict.AC if percent >= 100 else Verdict.WA
        return Judgement(verdict, said, min(percent, 100) / 100, score_is_fraction=True)
    if status == 0:
        return Judgement(Verdict.AC, said.removeprefix("ok "))
    if status in _TESTLIB_REJECTED:
        return Judgement(Verdict.WA, said.removeprefix("wrong answer ") or "rejected")
    if status == _TESTLIB_FAILED:
        return Judgement(Verdict.JE, _joined(OWN_FAILURE, said.removeprefix("FAIL ")))
    if status == _TESTLIB_POINTS:
        # The report comes first, or else after a log. A log may quote the solution's output.
        given = re.findall(r"\Apoints (\S+)", stderr) or re.findall(r"(?m)^points (\S+)", stderr)
        points = _finite_number(given[-1].removeprefix(_POINTS_INFO)) if given else None
        if points is None and given and given[-1].startswith(_POINTS_INFO):
            return Judgement(Verdict.AC, said)  # its points are a label, not a number
        if points is None:
            return Judgement(Verdict.JE, _joined("exit code 7 without 'points <number>'", said))
        return Judgement(Verdict.AC if points > 0 else Verdict.WA, said, points)
    if status in (KATTIS_ACCEPTED, KATTIS_REJECTED):
        return Judgement(
            Verdict.JE, f'exit code {status} is not testlib\'s; set protocol = "kattis"'
        )
    return Judgement(Verdict.JE, _joined(f"exit code {status}, which is not testlib's", said))


def _partial_percent(status: int, stderr: str) -> int | None:
    """Reads testlib's `partially correct (N)`, whose exit code is N, or 50 + N under -DTESTSYS.

    The text alone is not enough, since a checker may quote what the solution printed.
    """
    for found in re.finditer(r"(?m)^partially correct \((\d{1,3})\)", stderr):
        percent = int(found[1])
        if status in _TESTLIB_CODES:
            if found.start() == 0 and status in (0, percent):
                return percent
        elif status in (percent, percent + 50):
            return percent
    return None


def _kattis_judgement(execution: Execution, feedback: Mapping[str, bytes]) -> Judgement:
    said = (
        _text(feedback.get("judgemessage.txt", b""))
        or _text(feedback.get("teammessage.txt", b""))
        or _text(execution.stderr)
    )
    if execution.status not in (KATTIS_ACCEPTED, KATTIS_REJECTED):
        expected = f"exit code {execution.status}, where 42 accepts and 43 rejects"
        return Judgement(Verdict.JE, _joined(expected, said))
    if NEXT_PASS_FILE in feedback:
        cause = "no further pass is allowed; set type: multi-pass, and limits.validation_passes"
        if execution.status == KATTIS_REJECTED:
            cause = _joined("exited with 43, and only 42 asks for another pass", said)
        return Judgement(Verdict.JE, f"wrote {NEXT_PASS_FILE}, but {cause}")
    if execution.status == KATTIS_REJECTED:
        # Validators in the legacy format often write a score as they reject; it does not count.
        return Judgement(Verdict.WA, said or "rejected")
    written = [name for name in ("score.txt", "score_multiplier.txt") if name in feedback]
    if not written:
        return Judgement(Verdict.AC, said)
    if len(written) > 1:
        return Judgement(Verdict.JE, "wrote both score.txt and score_multiplier.txt")
    is_fraction = written == ["score_multiplier.txt"]
    score = _finite_number(_text(feedback[written[0]]))
    if score is None or (is_fraction and not 0 <= score <= 1):
        wanted = "a number from 0 to 1" if is_fraction else "a number"
        return Judgement(Verdict.JE, f"{written[0]} does not hold {wanted}")
    return Judgement(Verdict.AC, said, score, is_fraction)


def _cms_judgement(execution: Execution, stdout: bytes) -> Judgement:
    said = _text(execution.stderr).removeprefix("translate:")
    if execution.status != 0:
        return Judgement(Verdict.JE, _joined(f"exit code {execution.status}, not 0", said))
    first_line = _text(stdout).partition("\n")[0].strip()
    share = _finite_number(first_line)
    if share is None or not 0 <= share <= 1:
        return Judgement(Verdict.JE, f"printed {first_line[:40]!r}, not an outcome from 0 to 1")
    if share == 1:
        return Judgement(Verdict.AC, said)
    return Judgement(Verdict.WA, said or "rejected", share or None, score_is_fraction=bool(share))


def _finite_number(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _text(data: bytes) -> str:
    data = data.strip()
    if len(data) > LONGEST_MESSAGE:
        data = data[: LONGEST_MESSAGE // 2] + b" ... " + data[-LONGEST_MESSAGE // 2 :]
    return data.decode(errors="backslashreplace")


def _reason(exception: str) -> str:
    return (exception.partition(":")[2].strip() or exception)[:LONGEST_MESSAGE]


def _joined(cause: str, said: str) -> str:
    return f"{cause}: {said}" if said else cause
