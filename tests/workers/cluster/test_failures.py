"""A cluster that is broken, or breaks, costs time or gives a message; never a verdict."""

import shutil
import socket
import sys

import pytest

from judge.model.errors import InputError, JudgeError
from judge.process.zygote import PACKAGE_FOLDER
from judge.workers.cluster.pool import ClusterPool

# The cases are generated and the reference answers them, so content starts out on one worker.
SLOW_WORKSPACE = {
    "cases/copy/problem.toml": 'reference = "a"\n[generate]\nwords = 8\n',
    "generators/copy/words.py": "def generate(rng):\n    return f'{rng.random()} ' * 99\n",
    "solutions/copy/a.py": "print(input())\n",
    **{
        f"solutions/copy/{name}.py": f"import time\ntime.sleep(0.1)\nprint({text})\n"
        for name, text in {"b": "input()", "c": "input()[:]", "wrong": "0"}.items()
    },
}
SLEEPER = {
    "cases/nap/problem.toml": "time_limit = 30\n",
    "cases/nap/1.in": "\n",
    "cases/nap/1.ans": "\n",
    "solutions/nap/a.py": "import time\ntime.sleep(40)\n",
}


@pytest.fixture(scope="module")
def scheduler(loopback, tmp_path_factory):
    with loopback.Cluster(tmp_path_factory.mktemp("scheduler")) as started:
        yield started


@pytest.fixture
def empty(scheduler):
    """A cluster to which a test adds its own workers."""
    yield scheduler
    for name in scheduler.processes.keys() - {"scheduler"}:
        scheduler.kill(name)


def refusal(address, tmp_path, timeout_s=0.3):
    with pytest.raises(JudgeError) as raised:
        ClusterPool(address, str(tmp_path), timeout_s=timeout_s).close()
    assert "\n" not in str(raised.value)
    return str(raised.value)


def sleeping(cluster, name):
    """Whether a solution there is in the middle of a case."""
    before = cluster.programs(name)
    return any(program in before for program in cluster.programs(name))


def test_without_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert ".[cluster]" in refusal("tcp://127.0.0.1:1", tmp_path)


@pytest.mark.parametrize("address", ["", "127.0.0.1", "http://127.0.0.1:1", "127.0.0.1:99999"])
def test_a_malformed_address(loopback, tmp_path, address):
    with pytest.raises(InputError, match="tcp://HOST:PORT"):
        ClusterPool(address, str(tmp_path))


@pytest.mark.parametrize("listens", [False, True])
def test_no_scheduler_at_the_address(loopback, tmp_path, listens):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listens:
            silent.listen()
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        assert f"cannot reach a scheduler at {address}" in refusal(address, tmp_path)


def test_no_workers(empty, tmp_path):
    assert "has no workers; start one with `dask worker" in refusal(empty.address, tmp_path, 1)


def test_another_version_on_a_worker(empty, tmp_path):
    shutil.copytree(PACKAGE_FOLDER, tmp_path / "judge")
    (tmp_path / "judge/version.py").write_text('VERSION = "0.0.0.1"\n')
    empty.add_workers("old", env={"PYTHONPATH": str(tmp_path)})
    assert "has judge 0.0.0.1 (code" in refusal(empty.address, tmp_path, 4)


def test_no_judge_on_a_worker(empty, write):
    root = write({"judge/__init__.py": ""})
    empty.add_workers("bare", env={"PYTHONPATH": str(root)})
    assert "has no judge" in refusal(empty.address, root, 4)


def test_a_lost_worker_changes_no_verdict(empty, loopback, write, start_judge):
    """Its replacement joins in mid-run, holds none of the content, and lacks a protection."""
    write(SLOW_WORKSPACE)
    empty.add_workers("doomed")
    client = start_judge("run", "all", "--cluster", empty.address)
    loopback.wait_until(lambda: len(list(empty.folder.glob("doomed/tmp/judge-*/kept-*"))) == 8)
    loopback.wait_until(lambda: sleeping(empty, "doomed"))
    empty.kill("doomed")
    empty.add_workers("heir", threads=2, env={"JUDGE_SWITCH_OFF": "seccomp"})
    status, document, notes = client.finish()
    solutions = {each["name"]: each["cases"] for each in document["problems"][0]["solutions"]}
    assert {name: [case["verdict"] for case in cases] for name, cases in solutions.items()} == {
        **dict.fromkeys(["a.py", "b.py", "c.py"], ["AC"] * 8),
        "wrong.py": ["WA"] * 8,
    }
    assert status == 1
    assert solutions["wrong.py"][-1]["worker"] == "heir"
    assert "heir, this system lacks some protections" in notes


def test_losing_every_worker(empty, loopback, write, start_judge):
    write(SLEEPER)
    empty.add_workers("last")
    client = start_judge("run", "all", "--cluster", empty.address)
    loopback.wait_until(lambda: sleeping(empty, "last"))
    empty.processes["last"].terminate()  # in good order, which ends its programs first
    status, document, message = client.finish()
    assert (status, document, message.count("\n")) == (2, None, 1)
    assert "has lost all its workers" in message


def test_losing_the_scheduler(loopback, write, start_judge):
    with loopback.Cluster(write(SLEEPER) / "cluster") as cluster:
        cluster.add_workers("orphan")
        client = start_judge("run", "all", "--cluster", cluster.address)
        loopback.wait_until(lambda: sleeping(cluster, "orphan"))
        programs = cluster.programs("orphan")
        cluster.kill("scheduler")
        status, document, message = client.finish()
        assert (status, document, message.count("\n")) == (2, None, 1)
        assert "has stopped" in message
        loopback.wait_until(lambda: not any(each.is_running() for each in programs), 20)


def test_work_that_was_meant_for_the_only_worker_passes_to_the_next(
    empty, loopback, write, start_judge
):
    """A large case is sent on request, after which its unit prefers the worker that has it."""
    napper = "import time\ntime.sleep(0.7)\n"
    write(SLEEPER | {"cases/nap/1.in": "word\n" * 200_000, "solutions/nap/a.py": napper})
    empty.add_workers("first")
    client = start_judge("run", "all", "--cluster", empty.address)
    loopback.wait_until(lambda: "use_store" in empty.log("first") and sleeping(empty, "first"))
    empty.kill("first")
    empty.add_workers("next")
    status, document, _ = client.finish()
    (case,) = document["problems"][0]["solutions"][0]["cases"]
    assert (status, case["verdict"], case["worker"]) == (0, "AC", "next")
