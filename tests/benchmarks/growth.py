"""Each feature at a usual size and at ten times it. A feature gives its job for a size."""

import shutil
import subprocess
import sys

from races import ADD, CAT, sums
from timing import JUDGE, Job, write

ARRAY = "def constraints(i):\n    n = i.int('n', 1, {})\n    i.newline()\n    i.ints('a', n, 0, 10**9)\n"  # noqa: E501
TOTAL = "input()\nprint(sum(map(int, input().split())))\n"


def workspace(folder, rng, cases, solutions=2, wrong=0):
    files = {f"solutions/p/s{n}.py": f"{ADD['python3'][1]}# {n}\n" for n in range(solutions)}
    files |= {f"solutions/p/w{n}.py": f"print({n})\n" for n in range(wrong)}
    for number, (given, answer) in enumerate(sums(rng, cases)):
        files |= {f"cases/p/{number}.in": given, f"cases/p/{number}.ans": answer}
    return write(folder, files)


def arrays(folder, rng, size, settings=""):
    numbers = " ".join(str(rng.randrange(10**9)) for _ in range(size))
    files = {
        "cases/p/constraints.py": ARRAY.format(size),
        "cases/p/problem.toml": f'reference = "a"\n{settings}',
        "solutions/p/a.py": TOTAL,
        "solutions/p/b.py": TOTAL + "\n",
        "input.txt": f"{size}\n{numbers}\n",
    }
    return write(folder, files)


def cold(job):
    cache = job.cwd / "cache"
    return job._replace(
        environment={"JUDGE_CACHE_DIR": str(cache)},
        before=lambda: shutil.rmtree(cache, ignore_errors=True),
    )


def on_cases(*words):
    return lambda folder, rng, size: Job([JUDGE, *words], workspace(folder, rng, size))


def on_arrays(*words, settings="", statuses=(0,)):
    def job(folder, rng, size):
        return Job([JUDGE, *words], arrays(folder, rng, size, settings), statuses=statuses)

    return job


def init(folder, rng, size):
    def clear():
        shutil.rmtree(folder / "new", ignore_errors=True)

    return Job([JUDGE, "init", "new"], folder, before=clear)


def shrink(folder, rng, size):
    bug = (
        "input()\na = list(map(int, input().split()))\nprint(sum(a) + (max(a) - min(a) > 10**8))\n"
    )
    write(arrays(folder, rng, size), {"solutions/p/bug.py": bug})
    return Job([JUDGE, "shrink", "p", "input.txt", "-s", "bug"], folder, statuses=(0, 1))


def report(*flags):
    def job(folder, rng, size):
        root = workspace(folder, rng, size, solutions=1, wrong=1)
        return Job([JUDGE, "run", "p", *flags], root, statuses=(1,))

    return job


def api(folder, rng, size):
    code = "import judge; assert judge.run('p').ok"
    return Job([sys.executable, "-c", code], workspace(folder, rng, size))


def one_large_case(folder, rng, size):
    line = " ".join(str(rng.randrange(10**8, 10**9)) for _ in range(100_000))
    files = {CAT[0]: CAT[1], "1.in": [line + " \n"] * size, "1.ans": [line + "\n"] * size}
    words = [JUDGE, "run", CAT[0], "--output-limit", "1000", "--time-limit", "10"]
    return Job(words, write(folder, files))


def many_cases(folder, rng, size):
    write(workspace(folder, rng, size, solutions=0), {"solutions/p/a.cpp": ADD["cpp"][1]})
    return Job([JUDGE, "run", "p", "--json", "out.json"], folder)


def unordered(folder, rng, size):
    values = [rng.uniform(-1000, 1000) for _ in range(size)]
    answer = [f"{value:.10f}\n" for value in values]
    rng.shuffle(values)
    files = {CAT[0]: CAT[1], "1.in": [f"{value:.8f}\n" for value in values], "1.ans": answer}
    words = [JUDGE, "run", CAT[0], "--compare", "unordered", "--float-tolerance", "1e-6"]
    return Job(words, write(folder, files))


def cross_check(folder, rng, size):
    files = {f"solutions/p/s{n}.py": f"print({n})\n" for n in range(size)}
    files |= {f"cases/p/{n}.in": given for n, (given, _) in enumerate(sums(rng, 5))}
    return Job([JUDGE, "run", "p"], write(folder, files), statuses=(1,))


def trees(folder, rng, size):
    read = "import sys\nprint(len(sys.stdin.buffer.read()))\n"
    declared = f"def constraints(i):\n    n = i.int('n', 1, {size})\n    i.tree('edges', n)\n"
    files = {"cases/p/constraints.py": declared, "solutions/p/a.py": read}
    return Job([JUDGE, "run", "p"], write(folder, {**files, "solutions/p/b.py": read + "\n"}))


def pairs(folder, rng, size):
    argument = [[rng.randrange(10**9), rng.randrange(10**9)] for _ in range(size)]
    files = {"a.py": "def solution(pairs):\n    return len(pairs)\n", "1.ans": str(size)}
    words = [JUDGE, "run", "a.py", "--function", "solution"]
    return Job(words, write(folder, {**files, "1.in": str(argument)}))


def infer(folder, rng, size):
    files = {"a.py": TOTAL, "1.in": (arrays(folder / "made", rng, size) / "input.txt").read_text()}
    return Job([JUDGE, "infer", "a.py", "--print"], write(folder / "loose", files))


def paste(folder, rng, size):
    examples = (
        f"Sample Input {n}\n{given}\nSample Output {n}\n{answer}\n"
        for n, (given, answer) in enumerate(sums(rng, size), 1)
    )
    write(folder, {"page.txt": ["Time Limit: 2 sec\n\n", *examples]})
    job = Job([JUDGE, "paste", "A.py", "page.txt"], folder)
    return job._replace(before=lambda: shutil.rmtree(folder / "A.cases", ignore_errors=True))


def export(folder, rng, size):
    job = Job([JUDGE, "export", "p", "out"], workspace(folder, rng, size))
    return job._replace(before=lambda: shutil.rmtree(folder / "out", ignore_errors=True))


def grade(folder, rng, size):
    files = {f"class/s{n}.py": f"{ADD['python3'][1]}# {n}\n" for n in range(size)}
    words = [JUDGE, "grade", "class", "p", "--csv", "out.csv", "--html", "out.html"]
    return Job(words, write(workspace(folder, rng, 30), files))


def examples(folder, rng, size):
    subprocess.run([JUDGE, "init"], cwd=folder, check=True, capture_output=True)
    return Job([JUDGE, "run", "all"], folder)


# name: (what the size counts, the usual size, the job)
FEATURES = {
    "list": ("cases", 1000, on_cases("list")),
    "init": ("", 0, init),
    "try": ("numbers, validated (10 MB at most)", 100_000, on_arrays("try", "p", "input.txt")),
    "show": ("cases", 1000, on_cases("show", "p", "7")),
    "shrink": ("numbers", 1000, shrink),
    "scale": ("numbers at most", 100_000, on_arrays("scale", "p", statuses=(0, 1))),
    "audit": ("numbers at most", 1000, on_arrays("audit", "p", statuses=(0, 1))),
    "cold-run": ("cases", 100, lambda *given: cold(on_cases("run", "p")(*given))),
    "generation": ("numbers at most", 20_000, lambda *given: cold(on_arrays("run", "p")(*given))),
    "text": ("cases", 200, report()),
    "json": ("cases", 200, report("--json", "out.json")),
    "junit": ("cases", 200, report("--junit", "out.xml")),
    "html": ("cases", 200, report("--html", "out.html")),
    "markdown": ("cases", 200, report("--format", "markdown")),
    "api": ("cases", 100, api),
    "large-case": ("MB", 50, one_large_case),
    "many-cases": ("cases", 10_000, many_cases),
    "unordered": ("lines, with a tolerance", 100_000, unordered),
    "cross-check": ("solutions that all differ", 20, cross_check),
    "trees": ("vertices at most, warm", 20_000, trees),
    "pairs": ("pairs in an argument", 100_000, pairs),
    "infer": ("numbers", 100_000, infer),
    "paste": ("examples", 10, paste),
    "export": ("cases", 100, export),
    "grade": ("submitters, 30 cases", 20, grade),
    "examples": ("", 0, examples),
}
