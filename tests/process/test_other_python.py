"""Forks of another interpreter are confined and measured as its plain starts are."""

import os
import shutil
import sys

import pytest

from judge.model.blob import Blob
from judge.model.execution import Stop
from judge.model.limits import Limits
from judge.process.sandbox import Sandbox

needs_pypy = pytest.mark.needs("pypy3")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
IS_FORK = "import sys; print(sys._getframe().f_back.f_code.co_name == 'run')"


@pytest.fixture
def pypy(script):
    def save(source):
        command = script(source, interpreter=shutil.which("pypy3"))
        installation = os.path.dirname(os.path.dirname(os.path.realpath(command.interpreter)))
        return command._replace(readable=(*command.readable, installation))

    return save


@needs_pypy
@linux_only
@pytest.mark.parametrize("length", [0, 10**7])
def test_memory_agrees_with_a_plain_start(run, pypy, length):
    warm = pypy(f"print(sum([1] * {length}))")
    plain = warm._replace(argv=(warm.interpreter, *warm.argv), warm=False, interpreter="")
    assert run(warm)[0].memory_mib == pytest.approx(run(plain)[0].memory_mib, abs=6)


@needs_pypy
@linux_only
def test_limits_hold(run, pypy):
    spin = "import time\nwhile time.process_time() < 3: pass"
    assert run(pypy(spin), time_s=0.1)[0].stopped is Stop.CPU
    hold = "import time; a = [1] * 10**7; time.sleep(3)"
    assert run(pypy(hold), memory_mib=100)[0].stopped is Stop.MEMORY


@needs_pypy
@pytest.mark.parametrize("attempt", ["open('HERE/answer')", "import socket; socket.socket()"])
def test_it_is_confined(run, pypy, write, zygote, attempt):
    if not (zygote.features["landlock"] and zygote.features["seccomp"]):
        pytest.skip("this system confines neither files nor sockets")
    execution, _ = run(pypy(attempt.replace("HERE", str(write({"answer": "1"})))))
    assert b"PermissionError" in execution.stderr


@needs_pypy
@pytest.mark.parametrize("portable", [False, True])
def test_each_run_starts_afresh(zygote, portable_zygote, pypy, portable):
    source = "import math, sys; print(hasattr(math, 'x'), input(), *sys.argv[1:]); math.x = 1"
    command = pypy(source)._replace(preload=("math",))
    with Sandbox(portable_zygote if portable else zygote, command, Limits()) as sandbox:
        for word in "abc":
            output = sandbox.run(Blob.of(word.encode()), [word])[1]
            assert output.read().decode() == f"False {word} {word}\n"


@pytest.mark.parametrize(
    ("body", "forks"),
    [
        ('exec PYTHON "$@"', True),
        ('PYTHON "$@"; exit $?', False),  # the launcher would be a child of the protected process
        ('case $1 in */guest.py) exit 1;; esac; exec PYTHON "$@"', False),
    ],
)
def test_an_interpreter_that_cannot_be_forked_is_started_plainly(run, script, write, body, forks):
    wrapper = write({"python": f"#!/bin/sh\n{body.replace('PYTHON', sys.executable)}"}) / "python"
    wrapper.chmod(0o755)
    command = script("import sys; print(bool(sys._getframe().f_back))", interpreter=str(wrapper))
    command = command._replace(readable=(*command.readable, str(wrapper)))
    assert run(command)[1].decode() == f"{forks}\n"


@needs_pypy
def test_solutions_in_pypy_run_in_forks(write, judged):
    write({"a.pypy": IS_FORK, "1.in": "\n", "1.out": "True\n"})
    assert judged("a.pypy")["a.pypy"]["verdict"] == "AC"


@needs_pypy
def test_functions_in_pypy_run_in_forks(run_problem, verdicts):
    source = (
        "import traceback\n"
        "def f(x): return any(each.name == '_start' for each in traceback.extract_stack())"
    )
    cases = {"problem.toml": 'function = "f"', "1.in": "1\n", "1.out": "true\n"}
    assert verdicts(run_problem(cases, {"a.pypy": source})) == {"a.pypy": "AC"}


@needs_pypy
def test_a_dialogue_goes_through_pipes(run_problem, verdicts):
    interactor = "import sys\nfor n in range(3):\n print(n, flush=True)\n assert input() == str(n)"
    cases = {"interactor.py": interactor, "1.in": "1\n"}
    echo = "for _ in range(3): print(input(), flush=True)"
    assert verdicts(run_problem(cases, {"a.pypy": echo})) == {"a.pypy": "AC"}
