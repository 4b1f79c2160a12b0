"""Times the judge beside its peers, and each feature at two sizes.

    .venv/bin/python tests/benchmarks/run.py [NAME...] [--runs N]

Needs GNU time, g++, a JDK and Node. Run it on an otherwise idle machine.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path

from growth import FEATURES
from peers import JOBS, Peers
from races import RACES
from tabulate import tabulate
from timing import JUDGE, Job, medians

from judge.cache import cache_folder

OTHERS = ("oj", "problemtools", "bapctools", "bare")


def race_row(label, jobs, runs, times_the_work=1):
    jobs = {name: job for name, job in jobs.items() if job}
    seconds = {n: t.seconds for n, t in zip(jobs, medians(jobs.values(), runs), strict=True)}
    ours = seconds.pop("judge")
    cells = {
        name: f"{theirs:.2f} s, {theirs * times_the_work / ours:.3g}×"
        for name, theirs in seconds.items()
    }
    return [label, f"{ours:.3f} s", *(cells.get(name, "") for name in OTHERS)]


def feature_row(name, folder, rng, runs):
    unit, usual, make = FEATURES[name]
    sizes = (usual, 10 * usual) if usual else (0,)
    for size in sizes:
        (folder / str(size)).mkdir()
    timings = medians([make(folder / str(size), rng, size) for size in sizes], runs)
    cells = [f"{timing.seconds:.2f} s, {timing.memory_mib:.0f} MiB" for timing in timings]
    return [name, f"{usual:,} {unit}" if usual else "", *cells]


def package_row(package, peers, runs, limit):
    """With no limit, each side derives one. verifyproblem also exits 1 for mere flaws of form."""
    ours, theirs = (["--time-limit", limit], ["-t", limit]) if limit else ([], [])
    jobs = {
        "judge": Job([JUDGE, "run", package, "-j", JOBS, *ours], package, statuses=(0, 1)),
        "problemtools": peers.problemtools(package, *theirs)._replace(statuses=(0, 1)),
    }
    return race_row(package.name, jobs, runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", help=", ".join([*RACES, *FEATURES]))
    parser.add_argument("--runs", type=int, default=3, help="timed runs, after one to warm up")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9))
    parser.add_argument("--peers", default=cache_folder() / "peers", help="their environment")
    parser.add_argument("--package", type=Path, nargs="+", default=[], help="time these instead")
    parser.add_argument("--time-limit", help="for both sides, on those packages")
    options = parser.parse_args()
    if unknown := set(options.names) - {*RACES, *FEATURES}:
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    rng = random.Random(options.seed)
    print(f"seed {options.seed}; medians of {options.runs}; {os.cpu_count()} cores, {JOBS} jobs")
    races, features = [], []
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["JUDGE_CACHE_DIR"] = f"{scratch}/judge-cache"
        peers = Peers(options.peers, Path(scratch))
        for package in options.package:
            races.append(package_row(package.resolve(), peers, options.runs, options.time_limit))
            print(*races[-1], sep=" | ", flush=True)
        for name in options.names or ([] if options.package else [*RACES, *FEATURES]):
            with tempfile.TemporaryDirectory(dir=scratch) as folder:
                if name in RACES:
                    label, make, times_the_work = RACES[name]
                    jobs = make(Path(folder), rng, peers)
                    races.append(row := race_row(label, jobs, options.runs, times_the_work))
                else:
                    features.append(row := feature_row(name, Path(folder), rng, options.runs))
            print(*row, sep=" | ", flush=True)
    for rows, headers in (
        (races, ["Work", "judge", *OTHERS]),
        (features, ["Feature", "Usual size", "At that size", "At ten times it"]),
    ):
        if rows:
            print("", tabulate(rows, headers, "github", disable_numparse=True), sep="\n")


if __name__ == "__main__":
    main()
