import json

import judge as api

WORKSPACE = {
    "cases/top/problem.toml": 'reference = "good"\n',
    "cases/top/constraints.py": (
        "def constraints(i):\n"
        "    n = i.int('n', 1, 1000)\n"
        "    i.newline()\n"
        "    i.ints('a', n, 0, 10**6)\n"
    ),
    "solutions/top/good.py": "input()\nprint(max(map(int, input().split())))\n",
    "solutions/top/bug.py": "input()\nprint(max(map(int, input().split()[:6])))\n",
}


def test_the_same_seed_gives_the_same_failure(cluster, write):
    root = write(WORKSPACE)
    local, remote = (
        api.stress("top", seed=7, count=50_000, save=False, cwd=root, cluster=address)
        for address in (None, cluster.address)
    )
    (here,), (there,) = local.failures, remote.failures
    assert (there.solution, there.result.verdict) == ("bug.py", "WA")
    assert there.case.input.read() == here.case.input.read()
    assert remote.cases_run == local.cases_run
    assert there.result.worker in ("one", "two")


def test_the_command_counts_every_case_once(cluster, write, judge):
    write(WORKSPACE | {"solutions/top/bug.py": WORKSPACE["solutions/top/good.py"]})
    ran = judge("stress", "top", "-n", 600, "--cluster", cluster.address, "--json", "-")
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout)["cases_run"] == 600
