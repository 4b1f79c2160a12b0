"""A healthy cluster gives what this machine gives."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import judge as api
from judge import JudgeError, Verdict

ADD = "print(sum(map(int, open(0).read().split())))\n"
WORKSPACE = {
    "cases/add/problem.toml": 'time_limit = 0.3\nreference = "good"\n[generate]\nlong = 3\n',
    "cases/add/sample/1.in": b"\xef\xbb\xbf1 2\r\n",
    "cases/add/sample/1.ans": "3\n",
    "cases/add/sample/2.in": "7 " * 3000,
    "cases/add/validator.py": "def validate(text):\n    [int(word) for word in text.split()]\n",
    "generators/add/long.py": "def generate(rng):\n    return '1 ' * rng.randint(400, 900)\n",
    "solutions/add/good.py": ADD,
    "solutions/add/wrong.py": "print(3)\n",
    "solutions/add/crash.py": "1 / 0\n",
    "solutions/add/broken.py": "def (\n",
    "solutions/add/slow.py": "import sys\nif sys.stdin.read(1) == '7':\n    sum(range(10**9))\n",
    "cases/echo/big.in": "line\n" * 1_100_000,
    "solutions/echo/a.py": "print(open(0).read())\n",
    "solutions/echo/b.py": "print(open(0).read().strip())\n",
    "cases/twice/problem.toml": 'function = "twice"\n',
    "cases/twice/checker.py": "def check(text, output, answer):\n    return int(output) == 8\n",
    "cases/twice/1.in": "4\n",
    "solutions/twice/good.py": "def twice(n):\n    return 2 * n\n",
    "solutions/twice/bad.py": "def twice(n):\n    return n\n",
}
ONE_CASE = {"cases/add/1.in": "1 2\n", "cases/add/1.ans": "3\n"}
SHELLS = {
    "config/settings.toml": (
        '[languages.rare]\nextensions = ["rare"]\nrun = "rare-shell {source}"\n'
        '[languages.absent]\nextensions = ["absent"]\nrun = "absent-shell {source}"\n'
    )
}


def results(report):
    return {
        (problem.name, solution.name, case.name): result
        for problem in report.problems
        for solution in problem.solutions
        for case, result in zip(problem.cases, solution.results, strict=True)
    }


def verdicts(report):
    return {place: result.verdict for place, result in results(report).items()}


def test_verdicts_and_cases_equal_the_local_ones(cluster, write):
    root = write(WORKSPACE)
    local, remote = api.run(cwd=root), api.run(cwd=root, cluster=cluster.address)
    assert verdicts(remote) == verdicts(local)
    assert {"AC", "WA", "RE", "CE", "TLE"} <= set(verdicts(remote).values())
    ran = [r for r in results(remote).values() if r.verdict not in (Verdict.CE, Verdict.SKIP)]
    assert {result.worker for result in ran} == {"one", "two"}
    # A report reads these after the pool has closed.
    inputs = [[case.input.read() for case in each.problems[0].cases] for each in (local, remote)]
    assert inputs[0] == inputs[1]
    assert remote.notes == local.notes == () or "on the workers one, two" in remote.notes[0]


def test_two_clients_share_a_cluster(cluster, write):
    root = write(
        {
            f"{name}/{path}": text
            for name in ("3", "4")
            for path, text in {
                **ONE_CASE,
                "solutions/add/a.py": f"import time\ntime.sleep({name} - 3)\nprint({name})\n",
            }.items()
        }
    )
    with ThreadPoolExecutor() as threads:
        reports = threads.map(lambda name: api.run(cwd=root / name, cluster=cluster.address), "34")
    assert [list(verdicts(report).values()) for report in reports] == [["AC"], ["WA"]]


def test_a_solution_cannot_read_what_a_worker_stores(cluster, write, zygote):
    if not zygote.features["landlock"]:
        pytest.skip("this system cannot hide files")
    lister = f"""
import glob, os
stores = os.path.dirname(os.getcwd()), {str(cluster.folder)!r}
print("hidden" if not any(glob.glob(store + "/*") for store in stores) else "listed")
try:
    open(stores[0] + "/" + input()).close()
except OSError as error:
    print(type(error).__name__)
"""
    from judge.model.blob import Blob
    from judge.workers.cluster.store import Store

    answer = "hidden PermissionError" + " " * 1000 + "\n"
    root = write({"cases/peek/1.ans": answer, "solutions/peek/a.py": lister})
    key, _ = Store(str(root)).add(Blob.of(answer.encode()))
    write({"cases/peek/1.in": key})
    assert list(verdicts(api.run(cwd=root, cluster=cluster.address)).values()) == ["AC"]


def test_work_goes_to_the_workers_that_have_its_toolchain(cluster, write, monkeypatch):
    solutions = {f"solutions/add/{n}.rare": f"echo 3 # {n}\n" for n in range(6)}
    root = write({**ONE_CASE, **SHELLS, **solutions})
    monkeypatch.setenv("JUDGE_CONFIG_DIR", str(root / "config"))
    report = api.run(cwd=root, cluster=cluster.address)
    assert {(r.verdict, r.worker) for r in results(report).values()} == {("AC", "one")}
    assert "on the worker two, rare-shell is not installed" in report.notes[-1]


def test_a_toolchain_that_no_worker_has_is_an_error(cluster, write, monkeypatch):
    root = write({**ONE_CASE, **SHELLS, "solutions/add/a.absent": "x", "solutions/add/b.py": ADD})
    monkeypatch.setenv("JUDGE_CONFIG_DIR", str(root / "config"))
    with pytest.raises(JudgeError, match=r"a\.absent cannot run .* one, two, absent-shell is not"):
        api.run(cwd=root, cluster=cluster.address)


def test_a_broken_generator_is_reported_with_its_worker(cluster, write):
    broken = "def generate(rng):\n    raise KeyError('oops')\n"
    root = write({**ONE_CASE, "solutions/add/a.py": ADD, "generators/add/g.py": broken})
    with pytest.raises(JudgeError, match=r"(?s)g\.py failed .*\(on (one|two)\).*oops"):
        api.run(cwd=root, cluster=cluster.address)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_client(cluster, loopback, write, start_judge, sent):
    write({**ONE_CASE, "solutions/add/a.py": "import time\ntime.sleep(40)\n"})
    loopback.wait_until(lambda: not cluster.descendants("one") + cluster.descendants("two"))
    client = start_judge("run", "all", "--time-limit", "30", "--cluster", cluster.address)
    loopback.wait_until(lambda: cluster.programs("one") + cluster.programs("two"))
    client.send_signal(sent)
    ending = (130, False, "judge: interrupted\n") if sent == signal.SIGINT else (-sent, None, "")
    status, document, message = client.finish()
    assert (status, document and document["ok"], message) == ending
    loopback.wait_until(lambda: not cluster.descendants("one") + cluster.descendants("two"), 20)
    assert not list(cluster.folder.glob("*/tmp/judge-*"))


def test_local_use_never_imports_dask(write):
    root = write({**ONE_CASE, "solutions/add/a.py": ADD})
    script = "import judge, json, sys; assert judge.run().ok; print(json.dumps(list(sys.modules)))"
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=root))
    assert not {"dask", "distributed", "judge.engine.cluster"}.intersection(modules)
