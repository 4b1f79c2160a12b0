"""What is left when the judge is ended, and how it copes with a restricted machine."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
CASE = {"1.in": "1\n", "1.ans": "1\n"}


def named(name):
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            status = path.read_text()
        except OSError:
            continue
        if f"({name})" in status and f"({name}) Z" not in status:
            found.append(path.parent.name)
    return found


def eventually(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@linux_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_solution_outlives_the_judge(write, number):
    name = f"left{os.getpid()}-{number}"
    source = (
        f"import ctypes, os, time\nctypes.CDLL(None).prctl(15, b'{name}')\n"
        "if os.fork() == 0: os.setsid()\ntime.sleep(15)\n"
    )
    folder = write({**CASE, "a.py": source, "temporary/.keep": ""})
    with subprocess.Popen(
        [sys.executable, "-m", "judge", "run", "a.py", "--time-limit", "20"],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder / "temporary")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert eventually(lambda: len(named(name)) == 2, 12)
        process.send_signal(number)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == (-number if number == signal.SIGKILL else 130)
    assert eventually(lambda: not named(name), 1)
    assert eventually(lambda: os.listdir(folder / "temporary") == [".keep"], 2)


def test_a_small_hard_stack_limit_is_clamped_and_said_once(write):
    folder = write({**CASE, "a.py": "print(1)", "b.py": "print(1)"})
    command = 'ulimit -s 16384; exec "$0" -m judge run a.py b.py'
    done = subprocess.run(["sh", "-c", command, sys.executable], cwd=folder, capture_output=True)
    assert done.returncode == 0
    assert done.stderr.count(b"the stack is 16 MiB") == 1


def test_the_portable_path_judges_and_says_once_what_is_missing(write, judge):
    write({**CASE, "a.py": "print(1)", "b.py": "# judge: expect WA\nprint(2)"})
    done = judge("run", "a.py", "b.py", env={"JUDGE_SWITCH_OFF": "linux"})
    assert done.returncode == 0
    assert done.stderr.count("lacks some protections (files, file attributes, network") == 1


def test_signals_that_the_judges_parent_ignores_do_not_reach_a_solution(write):
    source = "import signal as s; print(int(s.getsignal(s.SIGHUP) == s.SIG_DFL))"
    folder = write({**CASE, "a.py": source})
    command = "trap '' HUP CHLD; exec \"$0\" -m judge run a.py"
    done = subprocess.run(["sh", "-c", command, sys.executable], cwd=folder, capture_output=True)
    assert done.returncode == 0
