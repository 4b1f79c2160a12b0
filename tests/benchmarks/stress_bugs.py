"""Planted bugs: how soon stress finds each, and whether it hands back the smallest input.

python -m tests.benchmarks.stress_bugs [SEED] [NAME...]
"""

import contextlib
import io
import sys
import tempfile
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from judge.api.stress import stress
from judge.inputs.constraints.generate import Constraints

ENUMERATED = 40_000


class Shape(NamedTuple):
    constraints: str
    right: str


class Bug(NamedTuple):
    shape: str
    right: str  # a piece of the right solution
    wrong: str  # what replaces it
    verdict: str = "WA"
    smallest: str | None = None  # given only where it is too large for enumeration to tell


SHAPES = {
    # How many multiples of k lie in [a, b]?
    "scalars": Shape(
        """
def constraints(i):
    a = i.int("a", 0, 10**18)
    i.int("b", a, 10**18)
    i.int("k", 1, 10**9)
""",
        """
a, b, k = map(int, input().split())
print(b // k - (a - 1) // k)
""",
    ),
    # The greatest sum of a stretch, and how many different values there are.
    "array": Shape(
        """
def constraints(i):
    n = i.int("n", 1, 200_000)
    i.newline()
    i.ints("a", n, -10**9, 10**9)
""",
        """
n = int(input())
a = list(map(int, input().split()))
best = here = a[0]
for x in a[1:]:
    here = x if here < 0 else here + x
    if here > best:
        best = here
print(best, len(set(a)))
""",
    ),
    # The longest run of one letter, and how often "aba" occurs.
    "string": Shape(
        """
def constraints(i):
    i.string("s", (1, 100_000), "a-z")
""",
        """
s = input()
longest = run = 1
for j in range(1, len(s)):
    run = run + 1 if s[j] == s[j - 1] else 1
    longest = max(longest, run)
print(longest, sum(s.startswith("aba", j) for j in range(len(s))))
""",
    ),
    # The diameter, and the number of leaves.
    "tree": Shape(
        """
def constraints(i):
    i.tree("edges", i.int("n", 1, 20_000))
""",
        """
n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)
def farthest(start):
    depth, order = {start: 0}, [start]
    for u in order:
        for v in near[u]:
            if v not in depth:
                depth[v] = depth[u] + 1
                order.append(v)
    return order[-1], depth[order[-1]]
print(farthest(farthest(1)[0])[1], sum(len(each) == 1 for each in near))
""",
    ),
    # For each test, the number of equal pairs and the greatest value.
    "tests": Shape(
        """
def constraints(i):
    total = 0
    for _ in range(i.int("t", 1, 10_000)):
        i.newline()
        n = i.int("n", 1, 200_000)
        i.newline()
        i.ints("a", n, 1, 10**9)
        total += n
    i.require(total <= 200_000)
""",
        """
seen = {}
for _ in range(int(input())):
    n = int(input())
    a = list(map(int, input().split()))
    seen.clear()
    pairs = 0
    for x in a:
        pairs += seen.get(x, 0)
        seen[x] = seen.get(x, 0) + 1
    print(pairs, max(a))
""",
    ),
}

BUGS = {
    "first_multiple": Bug("scalars", "(a - 1) // k", "a // k"),
    "rounds_to_zero": Bug("scalars", "(a - 1) // k", "max(a - 1, 0) // k"),
    "divides_by_zero": Bug("scalars", "print(", "1 // (b - a - 3)\nprint(", "RE"),
    "at_the_bound": Bug(
        "scalars", "b // k", "b // min(k, 10**9 - 1)", smallest="0 999999999 1000000000\n"
    ),
    "never_ends": Bug("scalars", "print(", "while k == 3 and b > a + 1:\n    pass\nprint(", "TLE"),
    "empty_stretch": Bug("array", "best = here = a[0]", "here = a[0]\nbest = max(here, 0)"),
    "restarts_early": Bug("array", "x if here < 0", "x if here < 0 or x < 0"),
    "skips_the_last": Bug("array", "in a[1:]", "in a[1:-1]"),
    "overflows": Bug(
        "array",
        "print(best,",
        "print(min(best, 2**31 - 1),",
        smallest="3\n147483648 1000000000 1000000000\n",
    ),
    "only_at_full_size": Bug(
        "array",
        "best = here = ",
        "bytes(200_000)[n]\nbest = here = ",
        "RE",
        smallest="200000\n" + " ".join("0" * 200_000) + "\n",
    ),
    "no_overlaps": Bug(
        "string", 'sum(s.startswith("aba", j) for j in range(len(s)))', 's.count("aba")'
    ),
    "never_restarts": Bug("string", "else 1", "else run"),
    "wraps_round": Bug("string", "range(1, len(s))", "range(len(s))"),
    "short_table": Bug(
        "string", "longest = run = 1", "bytes(25)[ord(max(s)) - 97]\nlongest = run = 1", "RE"
    ),
    "one_search": Bug("tree", "farthest(farthest(1)[0])", "farthest(1)"),
    "root_is_no_leaf": Bug("tree", "for each in near)", "for each in near[2:])"),
    "three_children": Bug("tree", "for v in near[u]:", "for v in near[u][:3]:"),
    "one_way_edges": Bug("tree", "    near[v].append(u)\n", ""),
    "not_cleared": Bug("tests", "    seen.clear()\n", ""),
    "counts_once": Bug("tests", "seen.get(x, 0) + 1", "1"),
    "stale_maximum": Bug(
        "tests",
        "print(pairs, max(a))",
        "top = max(a + [top] * (n > 2)) if _ else max(a)\n    print(pairs, top)",
    ),
    "many_tests": Bug(
        "tests",
        "range(int(input()))",
        "range(min(int(input()), 100))",
        smallest="101\n" + "1\n1\n" * 101,
    ),
}


def wrong_source(bug):
    right = SHAPES[bug.shape].right
    assert right.count(bug.right) == 1
    return right.replace(bug.right, bug.wrong)


def workspace(bug):
    """The files, by path."""
    shape, seconds = SHAPES[bug.shape], 0.3 if bug.verdict == "TLE" else 2
    return {
        "cases/p/problem.toml": f'reference = "right"\ntime_limit = {seconds}\n',
        "cases/p/constraints.py": shape.constraints,
        "solutions/p/right.py": shape.right,
        "solutions/p/wrong.py": wrong_source(bug),
    }


def constraints_of(bug):
    namespace = {}
    exec(SHAPES[bug.shape].constraints, namespace)
    return Constraints(namespace, function=False)


def size(example):
    values = example.choices.values
    return len(values), sum(map(abs, values))


def output(code, data):
    lines = iter(data.decode().splitlines())
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(code, {"input": lambda: next(lines)})
        except Exception:
            return None
    return printed.getvalue()


def is_smallest(bug, data, enumerated=ENUMERATED):
    """By running both solutions here on the first inputs in order of size."""
    constraints = constraints_of(bug)
    found = size(constraints.read(data))
    if bug.smallest:
        return found <= size(constraints.read(bug.smallest.encode()))
    stoppable = wrong_source(bug).replace("    pass", "    raise TimeoutError")
    right, wrong = (compile(text, "", "exec") for text in (SHAPES[bug.shape].right, stoppable))
    return all(
        output(right, example.data) == output(wrong, example.data)
        for example in islice(constraints.every_input(), enumerated)
        if example and size(example) < found
    )


def main(seed="1", *names):
    misses = 0
    print(f"{'bug':<18}{'verdict':<8}{'cases':>7}{'found s':>9}{'shrunk s':>9}  smallest  input")
    for name in names or BUGS:
        bug = BUGS[name]
        with tempfile.TemporaryDirectory() as folder:
            for path, text in workspace(bug).items():
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_text(text)
            report = stress("p", cwd=folder, seed=int(seed), save=False)
        if not report.failures:
            print(f"{name:<18}not found", *report.errors)
            misses += 1
            continue
        [failure] = report.failures
        data, shrinking = failure.case.input.read(), report.seconds - report.search_seconds
        smallest = is_smallest(bug, data)
        in_time = max(report.search_seconds, shrinking) <= 2
        misses += not (smallest and in_time and failure.result.verdict == bug.verdict)
        print(
            f"{name:<18}{failure.result.verdict:<8}{report.cases_run:>7}"
            f"{report.search_seconds:>9.2f}{shrinking:>9.2f}  {smallest!s:<8}  "
            f"{data[:36].decode()!r}"
        )
    print(f"{misses} of {len(names or BUGS)} missed a target")
    return misses > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
