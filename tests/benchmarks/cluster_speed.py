"""A loopback cluster against the local pool on the same cores, and the scheduler's cost of a unit.

python -m tests.benchmarks.cluster_speed [--solutions 500] [--cases 200] [--units 1000]
"""

import argparse
import json
import tempfile
from pathlib import Path

import psutil

from judge.engine.judge_case import Submission
from judge.engine.schedule import JudgeCases
from judge.languages.table import load_languages
from judge.loaders.targets import load_targets
from judge.workers.cluster.pool import ClusterPool
from judge.workers.local import usable_cores
from judge.workers.pool import perform_all
from tests.benchmarks.timing import JUDGE, Job, once, write
from tests.workers.cluster.loopback import Cluster


def course(solutions, cases):
    """Every tenth solution is wrong on half of the cases. An input has about 1 KB."""
    files = {}
    for number in range(cases):
        values = range(10_000 + number, 10_170 + number)
        files[f"cases/sum/{number}.in"] = " ".join(map(str, values)) + "\n"
        files[f"cases/sum/{number}.ans"] = f"{sum(values)}\n"
    for number in range(solutions):
        slip = " + values[0] % 2" if number % 10 == 9 else ""
        files[f"solutions/sum/s{number}.py"] = (
            f"# {number}\nvalues = list(map(int, input().split()))\nprint(sum(values){slip})\n"
        )
    return files


def timed_run(workspace, name, *flags):
    """With an empty cache, as the workers' caches are."""
    report, cache = workspace.parent / f"{name}.json", workspace.parent / f"{name}-cache"
    words = [JUDGE, "run", "all", "--json", report, *flags]
    timing = once(Job(words, workspace, {"JUDGE_CACHE_DIR": str(cache)}, statuses=(0, 1)))
    print(f"{name}: {timing.seconds:.1f} s, client {timing.memory_mib:.0f} MiB")
    solutions = json.loads(report.read_text())["problems"][0]["solutions"]
    return timing, [[case["verdict"] for case in each["cases"]] for each in solutions]


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def unit_cost(cluster, workspace, units):
    """Whole units are sent, though each hands back after its first case."""
    (problem,) = load_targets(["all"], workspace, load_languages())
    task = JudgeCases(Submission(problem.judging, problem.solutions[0].program), problem.cases, 0)
    sides = {
        "scheduler": psutil.Process(cluster.processes["scheduler"].pid),
        "client": psutil.Process(),
    }
    with tempfile.TemporaryDirectory() as folder, ClusterPool(cluster.address, folder) as pool:
        perform_all(pool, [task] * 20)
        before = {name: cpu_seconds(process) for name, process in sides.items()}
        perform_all(pool, [task] * units)
        for name, process in sides.items():
            cost = (cpu_seconds(process) - before[name]) / units
            print(
                f"{name}: {1000 * cost:.1f} ms of CPU a unit of {len(problem.cases)} cases; "
                f"estimate: saturated by {pool.task_seconds / cost:.0f} worker threads "
                f"on units of {pool.task_seconds:g} s"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for flag, default in (("--solutions", 500), ("--cases", 200), ("--units", 1000)):
        parser.add_argument(flag, type=int, default=default)
    sizes = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        workspace = write(Path(folder, "workspace"), course(sizes.solutions, sizes.cases))
        print(f"{sizes.solutions} solutions by {sizes.cases} cases, on {usable_cores()} cores")
        local, expected = timed_run(workspace, "local")
        with Cluster(Path(folder, "cluster"), hidden=[workspace]) as cluster:
            cluster.add_workers(*(f"worker-{number}" for number in range(usable_cores())))
            remote, verdicts = timed_run(workspace, "cluster", "--cluster", cluster.address)
            assert verdicts == expected
            print(f"the same verdicts, in {remote.seconds / local.seconds:.2f} times the time")
            unit_cost(cluster, workspace, sizes.units)


if __name__ == "__main__":
    main()
