"""From measured runs to verdicts: limits, the tools' protocols, and dialogues."""

import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.verdicts.limits import Judgement, failure, is_near_miss
from judge.checking.verdicts.protocols import (
    interactive_judgement,
    tool_judgement,
    validator_judgement,
)
from judge.model.execution import MIB, Execution, Stop
from judge.model.limits import Limits
from judge.model.problem import Protocol
from judge.model.verdict import Verdict, strongest

LIMITS = Limits(time_s=1, memory_mib=100, output_mib=1)
TESTLIB, KATTIS = Protocol.TESTLIB, Protocol.KATTIS
KILLED = -signal.SIGKILL


def ran(status=0, **facts):
    return Execution(status, 0.01, 0.02, 5)._replace(**facts)


def really_ran(*command):
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=60)
    return ran(done.returncode, stderr=done.stderr)


def python(source):
    return really_ran(sys.executable, "-I", "-S", "-c", source)


@pytest.mark.parametrize(
    ("execution", "verdict", "words"),
    [
        (ran(cpu_s=1.01), "TLE", "time limit of 1 s"),
        (ran(KILLED, stopped=Stop.WALL), "TLE", "wall cap of 3 s"),
        (ran(memory_mib=101), "MLE", "100 MiB"),
        (ran(KILLED, stopped=Stop.MEMORY), "MLE", "100 MiB"),
        (ran(1, stderr=b"Traceback\nMemoryError\n"), "MLE", "MemoryError"),
        (ran(1, stderr=b"java.lang.OutOfMemoryError: Java heap space\n\tat X"), "MLE", "java"),
        (ran(-6, stderr=b"FATAL: JavaScript heap out of memory\n 1: 0x"), "MLE", "heap"),
        (ran(-6, stderr=b"  what():  std::bad_alloc\n"), "MLE", "bad_alloc"),
        (ran(-6, stderr=b"memory allocation of 70368744177664 bytes failed\n"), "MLE", "memory"),
        (ran(1, stderr=b"MemoryError\n\nKeyError: 1\n"), "RE", "exit code 1"),
        (ran(1, output_bytes=MIB + 1), "OLE", "output limit of 1 MiB"),
        (ran(KILLED, stopped=Stop.SCRATCH), "OLE", "scratch space limit of 256 MiB"),
        (ran(KILLED, stopped=Stop.PROCESSES), "RE", "64 processes"),
        (ran(-signal.SIGABRT), "RE", "SIGABRT"),
        (ran(KILLED), "RE", "SIGKILL"),
        (ran(-40), "RE", "signal 40"),
    ],
)
def test_failure(execution, verdict, words):
    judgement = failure(execution, LIMITS)
    assert judgement.verdict == verdict and words in judgement.message


def test_a_clean_run_at_its_limits_has_not_failed():
    execution = ran(cpu_s=1, memory_mib=100, output_bytes=MIB, stderr=b"std::bad_alloc")
    assert failure(execution, LIMITS) is None


@given(st.sets(st.sampled_from(["TLE", "MLE", "OLE", "RE"]), min_size=1))
def test_the_strongest_failure_wins(faults):
    execution = ran(
        int("RE" in faults),
        cpu_s=2 * ("TLE" in faults),
        memory_mib=200 * ("MLE" in faults),
        output_bytes=2 * MIB * ("OLE" in faults),
    )
    assert failure(execution, LIMITS).verdict is strongest(map(Verdict, faults))


@pytest.mark.parametrize(
    ("execution", "again"),
    [
        (ran(cpu_s=0.9), False),
        (ran(cpu_s=1.1), True),
        (ran(cpu_s=1.2), False),
        (ran(KILLED, cpu_s=1.19, stopped=Stop.CPU), False),
        (ran(KILLED, cpu_s=0.5, stopped=Stop.WALL), True),
        (ran(KILLED, cpu_s=1.5, stopped=Stop.WALL), False),
    ],
)
def test_only_a_near_miss_is_run_again(execution, again):
    assert is_near_miss(execution, LIMITS) is again


@pytest.mark.parametrize(
    ("status", "stderr", "judgement"),
    [
        (0, b"ok 3 tokens\n", ("AC", "3 tokens", None, False)),
        (1, b"wrong answer 1st differs\n", ("WA", "1st differs", None, False)),
        (2, b"wrong output format Extra\n", ("WA", "wrong output format Extra", None, False)),
        (3, b"FAIL bad answer\n", ("JE", "reported its own failure: bad answer", None, False)),
        (7, b"points 2.5 fair\n", ("AC", "points 2.5 fair", 2.5, False)),
        (7, b"points 0\n", ("WA", "points 0", 0, False)),
        (3, b"partially correct (3)\n", ("WA", "partially correct (3)", 0.03, True)),
        (0, b"partially correct (0)\n", ("WA", "partially correct (0)", 0, True)),
    ],
)
def test_testlib(status, stderr, judgement):
    assert tool_judgement(TESTLIB, ran(status, stderr=stderr), LIMITS, {}) == judgement


@pytest.mark.parametrize(
    ("status", "feedback", "judgement"),
    [
        (42, {}, ("AC", "", None, False)),
        (43, {"judgemessage.txt": b"no\n", "teammessage.txt": b"x"}, ("WA", "no", None, False)),
        (43, {"teammessage.txt": b"\xff", "score.txt": b"9"}, ("WA", "\\xff", None, False)),
        (42, {"score.txt": b"12.5\n"}, ("AC", "", 12.5, False)),
        (42, {"score_multiplier.txt": b"0.5"}, ("AC", "", 0.5, True)),
    ],
)
def test_kattis(status, feedback, judgement):
    assert tool_judgement(KATTIS, ran(status), LIMITS, feedback) == judgement


@pytest.mark.parametrize(
    ("protocol", "execution", "feedback", "words"),
    [
        (KATTIS, ran(0), {}, "42 accepts"),
        (KATTIS, ran(42), {"nextpass.in": b""}, "multi-pass"),
        (KATTIS, ran(42), {"score.txt": b"nan"}, "a number"),
        (KATTIS, ran(42), {"score_multiplier.txt": b"2"}, "0 to 1"),
        (KATTIS, ran(42), {"score.txt": b"1", "score_multiplier.txt": b"1"}, "both"),
        (TESTLIB, ran(42), {}, 'protocol = "kattis"'),
        (TESTLIB, ran(7), {}, "points"),
        (TESTLIB, ran(101), {}, "exit code 101"),
        (TESTLIB, ran(-signal.SIGSEGV), {}, "SIGSEGV"),
        (TESTLIB, ran(KILLED, stopped=Stop.WALL), {}, "wall cap"),
    ],
)
def test_a_broken_checker_is_the_judges_error(protocol, execution, feedback, words):
    judgement = tool_judgement(protocol, execution, LIMITS, feedback)
    assert judgement.verdict == "JE" and words in judgement.message


@pytest.mark.parametrize(
    ("source", "as_checker", "as_validator", "words"),
    [
        ("import sys; sys.exit('too big')", "WA", "WA", "too big"),
        ("assert False, 'too big'", "WA", "JE", "too big"),
        ("raise ValueError('too big\\nby far')", "JE", "WA", "too big"),
        ("import json; json.loads('')", "JE", "WA", "Expecting value"),
        ("{}['n']", "JE", "JE", "KeyError: 'n'"),
        ("def f(:", "JE", "JE", "SyntaxError"),
        ("def f(): f()\nf()", "JE", "JE", "RecursionError"),
        ("try: int('x')\nexcept ValueError: oops", "JE", "JE", "NameError"),
        ("raise ExceptionGroup('all', [KeyError()])", "JE", "JE", "ExceptionGroup"),
    ],
)
def test_a_python_tool_rejects_only_with_its_own_exception(source, as_checker, as_validator, words):
    execution = python(source)
    checked = tool_judgement(TESTLIB, execution, LIMITS, {})
    validated = validator_judgement(execution, LIMITS, b"")
    assert (checked.verdict, validated.verdict) == (as_checker, as_validator)
    assert words in checked.message and words in validated.message


@pytest.mark.needs("node")
@pytest.mark.parametrize("source", ["null.x", "throw 3"])
def test_a_javascript_crash_is_not_a_wrong_answer(source):
    assert tool_judgement(TESTLIB, really_ran("node", "-e", source), LIMITS, {}).verdict == "JE"


@pytest.mark.needs("java", "javac")
def test_a_java_crash_is_not_a_wrong_answer(write):
    source = "class C { public static void main(String[] a) { a[0].length(); } }"
    execution = really_ran("java", write({"C.java": source}) / "C.java")
    assert "ArrayIndexOutOfBounds" in tool_judgement(TESTLIB, execution, LIMITS, {}).message


@pytest.mark.parametrize(
    ("execution", "stdout", "judgement"),
    [
        (ran(0), b"", Judgement("AC")),
        (ran(3, stderr=b"FAIL n is 0\n"), b"", Judgement("WA", "n is 0")),
        (ran(1), b"n is 0\n", Judgement("WA", "n is 0")),
        (
            ran(-6, stderr=b"Assertion `n' failed"),
            b"",
            Judgement("WA", "Assertion `n' failed"),
        ),
        (ran(KILLED), b"", Judgement("JE", "killed by SIGKILL")),
    ],
)
def test_validators(execution, stdout, judgement):
    assert validator_judgement(execution, LIMITS, stdout) == judgement


def transcript(solution, interactor, first):
    solution = solution._replace(ended_at=1 if first == "solution" else 2)
    interactor = interactor._replace(ended_at=1.5)
    judgement = tool_judgement(KATTIS, interactor, Limits(time_s=10), {})
    return interactive_judgement(solution, LIMITS, interactor, judgement)


WAITED = ran(KILLED, wall_s=3, stopped=Stop.WALL)
LOOPED = ran(KILLED, cpu_s=1.2, wall_s=1.2, stopped=Stop.CPU)


@pytest.mark.parametrize(
    ("solution", "interactor", "first", "verdict", "hinted"),
    [
        (ran(), ran(42), "solution", "AC", False),
        (ran(), ran(43), "solution", "WA", False),
        (ran(1), ran(43), "interactor", "WA", False),
        (LOOPED, ran(43), "interactor", "WA", False),
        (ran(1), ran(43), "solution", "RE", False),
        (ran(1), ran(42), "interactor", "RE", False),
        (LOOPED, ran(42), "interactor", "TLE", False),
        (WAITED, ran(42), "interactor", "TLE", False),
        (ran(), ran(-signal.SIGPIPE), "solution", "WA", False),
        (WAITED, ran(43), "solution", "TLE", True),
        (WAITED, ran(1), "solution", "TLE", True),
        (LOOPED, ran(1), "solution", "TLE", False),
        (WAITED, WAITED, "solution", "TLE", True),
        (WAITED, WAITED, "interactor", "TLE", True),
        (ran(1, wall_s=3), WAITED, "interactor", "TLE", True),
        (ran(), WAITED, "solution", "JE", False),
        (WAITED, WAITED._replace(cpu_s=3), "solution", "JE", False),
        (WAITED, LOOPED, "solution", "JE", False),
        (ran(1), ran(-signal.SIGSEGV), "interactor", "JE", False),
        (WAITED, ran(0), "interactor", "JE", False),
        (ran(), ran(0), "solution", "JE", False),
    ],
)
def test_dialogues(solution, interactor, first, verdict, hinted):
    judgement = transcript(solution, interactor, first)
    assert (judgement.verdict, "flush" in judgement.message) == (verdict, hinted)


@pytest.mark.parametrize("source", ["input()", "import sys; int(sys.stdin.readline())"])
def test_a_python_interactor_that_meets_end_of_file_is_not_to_blame(source):
    interactor = python(source)
    assert transcript(ran(), interactor, "solution").verdict == "WA"
    assert transcript(ran(1), interactor, "solution").verdict == "RE"
    assert transcript(ran(1), interactor, "interactor").verdict == "JE"


@pytest.mark.parametrize(("info", "score"), [("gold", None), ("2.5", 2.5)])
def test_testlibs_points_info_is_accepted(info, score):
    execution = ran(7)._replace(stderr=f"points points_info={info} well done".encode())
    judgement = tool_judgement(TESTLIB, execution, LIMITS, {})
    assert (judgement.verdict, judgement.score) == ("AC", score)
