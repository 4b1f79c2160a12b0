"""What macOS and WSL2 do differently, imposed on this system."""

import os
import socket
import subprocess
import sys

import pytest

from judge.engine.hosts.tools import ToolHost
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.limits import Limits
from judge.process import service
from judge.process.sandbox import Sandbox

CASE = {"1.in": "200000\n", "1.ans": "200000\n"}
DEEP = {
    "deep.py": "import functools, signal, sys, threading\n"
    "sys.setrecursionlimit(10**6)\n"
    "assert threading.current_thread() is threading.main_thread()\n"
    "signal.signal(signal.SIGUSR1, print)\n"
    "@functools.lru_cache(None)\n"
    "def depth(n):\n    return n and 1 + depth(n - 1)\n"
    "print(depth(int(input())))\n",
    "deep.cpp": "#include <cstdio>\n"
    "int depth(int n) { volatile char frame[400]; frame[0] = 1;"
    " return n ? depth(n - 1) + frame[0] : 0; }\n"
    'int main() { int n; scanf("%d", &n); printf("%d\\n", depth(n)); }\n',
}
DEEP["deep.c"] = DEEP["deep.cpp"].replace("cstdio", "stdio.h")


def judge_under(limit, folder, *words):
    command = f'ulimit {limit}; exec "$0" -m judge "$@"'
    return subprocess.run(
        ["sh", "-c", command, sys.executable, *words], cwd=folder, capture_output=True, text=True
    )


@pytest.fixture
def with_landlock(zygote):
    if not zygote.features["landlock"]:
        pytest.skip("needs Landlock")


@pytest.mark.needs("gcc", "g++")
@pytest.mark.parametrize("name", DEEP)
def test_deep_recursion_works_where_the_stack_is_fixed_at_16_mib(write, name):
    source = DEEP[name]
    if sys.version_info[:2] in ((3, 12), (3, 13)):  # which limit recursion through C by themselves
        source = source.replace("@functools.lru_cache(None)", "")
    folder = write({**CASE, name: source})
    done = judge_under("-s 16384", folder, "run", name, "--memory-limit", "512")
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_recursion_limit_is_the_same_with_a_stack_of_its_own(write):
    source = "def depth():\n    try:\n        return 1 + depth()\n"
    source += "    except RecursionError:\n        return 0\nprint(depth())\n"
    folder = write({"1.in": "1\n", "a.py": source})
    plain = subprocess.run([sys.executable, "a.py"], cwd=folder, capture_output=True, check=True)
    write({"1.ans": plain.stdout})
    assert judge_under("-s 16384", folder, "run", "a.py").returncode == 0


def test_a_huge_limit_on_descriptors_does_not_stop_a_launcher():
    code = (
        "import os, socket\n"
        "from judge.process.inside import zygote\n"
        "os.sysconf = lambda name: 2**63 - 1\n"
        "ours, theirs = socket.socketpair()\n"
        "zygote._fork_launcher({'folder': '/no/such'}, theirs.fileno(), ours.fileno(), set())\n"
        "theirs.close()\n"
        "print(zygote.wire.receive(ours)[0])\n"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.startswith("FileNotFoundError"), done.stderr


def test_granted_paths_stay_open_in_the_launcher_but_not_in_the_program(
    with_landlock, script, zygote
):
    command = script("import os; print(os.getppid(), len(os.listdir('/proc/self/fd')))")
    with Sandbox(zygote, command, Limits()) as sandbox:
        launcher, descriptors = map(int, sandbox.run(Blob.of(b""))[1].read().split())
        folder = f"/proc/{launcher}/fd"
        held = {os.readlink(f"{folder}/{name}") for name in os.listdir(folder)}
        assert {sandbox.folder, os.path.realpath(command.readable[0])} <= held
    assert descriptors == 4  # its three streams, and the listing


def test_a_rule_that_has_no_effect_is_an_error_that_names_the_path(with_landlock, tmp_path):
    code = (
        "import sys\n"
        "from judge.process.inside import landlock, linux\n"
        "landlock._allow = lambda *_: None\n"
        "linux.give_up_privileges()\n"
        "try:\n    landlock.restrict(landlock.version(), [sys.argv[1]], [])\n"
        "except OSError as error:\n    print(error)\n"
    )
    done = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True)
    assert f"Landlock does not work on the file system of {tmp_path}" in done.stdout


def test_a_socket_stays_open_until_the_resident_process_has_it(zygote, monkeypatch):
    events = []

    class Watched(socket.socket):
        def recv(self, *arguments):
            events.append("acknowledged")
            return super().recv(*arguments)

        def close(self):
            events.append("closed")
            super().close()

    plain_pair = socket.socketpair

    def pair():
        return [Watched(fileno=each.detach()) for each in plain_pair()]

    monkeypatch.setattr(service, "socket", type("module", (), {"socketpair": pair}))
    resident = service.Service(zygote, ToolHost, (), readable=(), limits=Limits())
    resident.call(5, ToolHost.check)
    resident.close()
    assert events[:2] == ["acknowledged", "closed"]


def test_programs_start_when_the_judges_group_is_outside_its_namespace(run, script, monkeypatch):
    monkeypatch.setattr(os, "getpgrp", lambda: 0)
    execution, output = run(script("print(1)"))
    assert (execution.status, output) == (0, b"1\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the refusal comes from seccomp")
def test_a_fork_that_cannot_start_is_the_judges_failure(run, script, monkeypatch):
    # With 0 among the protected ids, the filter refuses the fork a process group of its own.
    monkeypatch.setattr(os, "getpid", lambda: 0)
    with pytest.raises(JudgeError, match=r"could not start .*PermissionError"):
        run(script("print(1)"))
