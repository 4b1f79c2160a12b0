"""How near `stress --slowest` gets to known worst cases, and what `audit` finds in maze_escape.

python -m tests.benchmarks.analysis_search [slowest|audit]
"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from judge.api.audit import audit
from judge.api.run import run
from judge.api.stress import stress
from judge.loaders.overrides import Overrides

ROOT = Path(__file__).parents[2]
GENEROUS = Overrides(time_limit=30, memory_limit=2048)
SORTING = """def constraints(i):
    n = i.int("n", 1, 2000)
    i.newline()
    i.ints("a", n, 1, 10**9)
"""
INSERTION_SORT = """input()
a = list(map(int, input().split()))
for k, x in enumerate(a):
    while k and a[k - 1] > x:
        a[k] = a[k - 1]
        k -= 1
    a[k] = x
print(*a)
"""


def copy_maze(folder, *ignored):
    for part in ("cases", "solutions", "generators"):
        ignore = shutil.ignore_patterns(*ignored)
        shutil.copytree(ROOT / part / "maze_escape", folder / part / "maze_escape", ignore=ignore)


def compare(folder, problem, solution, worst, overrides):
    started = time.monotonic()
    report = stress(
        problem, solutions=solution, slowest=True, save=False, cwd=folder, overrides=overrides
    )
    took, found = time.monotonic() - started, report.slowest[0].case.input.read()
    times = {}
    for name, data in (("found", found), ("worst", worst.encode())) * (5 if problem == "p" else 1):
        (folder / f"cases/{problem}/known.in").write_bytes(data)
        (folder / f"cases/{problem}/known.ans").write_text("0")
        judged = run(problem, solutions=solution, cases="known", cwd=folder, overrides=GENEROUS)
        seconds = judged.problems[0].solutions[0].results[0].cpu_s
        times[name] = min(seconds, times.get(name, seconds))
    for path in folder.glob(f"cases/{problem}/known.*"):
        path.unlink()
    print(
        f"{solution}, limit {report.problem.judging.limits.time_s:g} s: {found[:30]} in {took:.1f} "
        f"s; it takes {times['found'] / times['worst']:.0%} of the worst, {times['worst']:.2f} s"
    )


def slowest(folder):
    copy_maze(folder, "sample", "edge", "largest.py", "tight.py", "problem.toml")
    (folder / "cases/maze_escape/problem.toml").write_text('function = "solution"\n')
    dfs = (folder / "solutions/maze_escape/dfs.py").read_text()
    (folder / "solutions/maze_escape/no_parity.py").write_text(dfs.replace(" or spare % 2", ""))
    for overrides in (Overrides(time_limit=0.5), GENEROUS):
        compare(folder, "maze_escape", "no_parity.py", "50 50 1 1 50 50 2499\n", overrides)
    for path, text in (
        ("cases/p/constraints.py", SORTING),
        ("solutions/p/sort.py", INSERTION_SORT),
    ):
        (folder / path).parent.mkdir()
        (folder / path).write_text(text)
    numbers = " ".join(map(str, range(2000, 0, -1)))
    compare(folder, "p", "sort.py", f"2000\n{numbers}\n", Overrides())


def audits(folder):
    def show(label, report):
        fates = dict(Counter(mutant.status.value for mutant in report.mutants))
        print(
            f"{label}: {report.seconds:.1f} s, {fates}, {len(report.suggested_cases)} cases offered"
        )

    for solution in ((), "bfs.py", "dfs.py"):
        show(f"bundled {solution or ''}", audit("maze_escape", solutions=solution, cwd=ROOT))
    copy_maze(folder, "edge")
    (folder / "cases/maze_escape/problem.toml").write_text(
        'function = "solution"\nreference = "closed_form"\ntime_limit = 0.5\n'
        "[generate]\nlargest = 0\ntight = 0\nrandom = 0\nboundary = 0\n"
    )
    show("three samples", audit("maze_escape", cwd=folder, save=True))
    show("with the offered cases", audit("maze_escape", cwd=folder))


if __name__ == "__main__":
    for name, part in (("slowest", slowest), ("audit", audits)):
        if name in (sys.argv[1:] or [name]):
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
