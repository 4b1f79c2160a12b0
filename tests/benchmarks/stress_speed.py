"""Cases a second on small maze inputs, the time to shrink a long array, and memory over time.

python -m tests.benchmarks.stress_speed [SECONDS]
python -m tests.benchmarks.stress_speed languages [SECONDS]  # only each language against C++
python -m tests.benchmarks.stress_speed memory [SECONDS]     # Linux; 300 unless given
"""

import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from judge.api.stress import shrink, stress
from judge.loaders.overrides import Overrides

ROOT = Path(__file__).parents[2]
MAZE = ROOT / "solutions/maze_escape"
SMALL_MAZES = """
def generate(rng):
    n, m = rng.randint(2, 5), rng.randint(2, 5)
    (x, y), (r, c) = (divmod(cell, m) for cell in rng.sample(range(n * m), 2))
    return f"{n} {m} {x + 1} {y + 1} {r + 1} {c + 1} {rng.randint(1, 12)}"
"""
AS_A_PROGRAM = "\nprint(solution(*map(int, input().split())))\n"

ARRAY_SCRIPT = """import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
print(n)
print(*[random.randint(1, 100) for _ in range(n)])
"""
CPP_SUM = """#include <bits/stdc++.h>
int main() {
    int n;
    std::cin >> n;
    std::vector<long long> a(n);
    for (auto &x : a) std::cin >> x;
    std::cout << std::accumulate(a.begin(), a.end(), 0LL) << "\\n";
}
"""
PYTHON_SUM = "input()\nprint(sum(map(int, input().split())))\n"
GO_SUM = """package main

import ("bufio"; "fmt"; "os")

var reader = bufio.NewReader(os.Stdin)

func main() {
    var n, x, total int
    for fmt.Fscan(reader, &n); n > 0; n-- {
        fmt.Fscan(reader, &x)
        total += x
    }
    fmt.Println(total)
}
"""
TYPESCRIPT_SUM = """import { readFileSync } from "fs";
const numbers: number[] = readFileSync(0, "utf8").trim().split(/\\s+/).map(Number);
console.log(numbers.slice(1).reduce((total, x) => total + x, 0));
"""
SUMS = {
    "sum.go": GO_SUM,
    # A goroutine could outlive its case, so each case needs a new process.
    "spawned.go": GO_SUM.replace("var n, x", "go func() {}(); var n, x"),
    "sum.ts": TYPESCRIPT_SUM,
    "sum.kt": """fun main() {
    readln()
    println(readln().trim().split(" ").sumOf { it.toLong() })
}
""",
    "reference.cpp": CPP_SUM,
    "reference.py": PYTHON_SUM,
    "sum.cpp": CPP_SUM.replace("0LL", "0L"),
    "sum.py": PYTHON_SUM.replace("input()\n", "n = input()\n"),
    "sum.pypy": PYTHON_SUM,
    "sum.rs": """fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().skip(1).map(|x| x.parse::<i64>().unwrap());
    println!("{}", numbers.sum::<i64>());
}
""",
    "Sum.java": """public class Sum {
    public static void main(String[] arguments) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long total = 0;
        for (int n = in.nextInt(); n > 0; n--) total += in.nextLong();
        System.out.println(total);
    }
}
""",
    "sum.js": """const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\\s+/);
console.log(numbers.slice(1).reduce((total, x) => total + Number(x), 0));
""",
}


def cpu_seconds():
    """Of this process, and of all that it has waited for."""
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def languages(folder, seconds):
    """With an ordinary generator script."""
    for name, text in {**SUMS, "script.py": ARRAY_SCRIPT}.items():
        (folder / name).write_text(text)
    options = {"cwd": folder, "overrides": Overrides(generators=("script.py",)), "seed": 1}
    for label, target, *files in (
        ("C++ against C++", 2_500, "sum.cpp", "reference.cpp"),
        ("Rust against C++", 2_500, "sum.rs", "reference.cpp"),
        ("Java against C++", 1_500, "Sum.java", "reference.cpp"),
        ("Node against C++", 1_500, "sum.js", "reference.cpp"),
        ("Go against C++", 1_000, "sum.go", "reference.cpp"),
        ("Go in new processes against C++", 1_000, "spawned.go", "reference.cpp"),
        ("TypeScript against C++", 1_000, "sum.ts", "reference.cpp"),
        ("Kotlin against C++", 1_000, "sum.kt", "reference.cpp"),
        ("PyPy against C++", 2_500, "sum.pypy", "reference.cpp"),
        ("Python against Python", 8_000, "sum.py", "reference.py"),
    ):
        stress(*files, count=1, **options)  # builds
        before = cpu_seconds()
        report = stress(*files, seconds=seconds, **options)
        assert report.ok, report
        cpu_ms = (cpu_seconds() - before) / report.cases_run * 1000
        rate = f"{report.rate:>9,.0f} a second (target {target:,})"
        print(f"{label:<36}{rate}; {cpu_ms:.2f} ms of CPU a case")


def rates(folder, seconds):
    (folder / "gen.py").write_text(SMALL_MAZES)
    for name in ("bfs", "closed_form"):
        (folder / f"{name}.py").write_text((MAZE / f"{name}.py").read_text())
        (folder / f"{name}_io.py").write_text((MAZE / f"{name}.py").read_text() + AS_A_PROGRAM)
    shutil.copy(MAZE / "dfs.cpp", folder)
    for label, target, function, files in (
        ("two Python functions", 20_000, "solution", ("bfs.py", "closed_form.py")),
        ("two Python programs", 5_000, None, ("bfs_io.py", "closed_form_io.py")),
        ("C++ against Python", 1_000, "solution", ("dfs.cpp", "closed_form.py")),
    ):
        overrides = Overrides(function=function, generators=("gen.py",))
        report = stress(*files, cwd=folder, overrides=overrides, seconds=seconds, seed=1)
        assert report.ok, report
        print(f"{label:<36}{report.rate:>9,.0f} a second (target {target:,})")
    report = stress(
        "maze_escape",
        cwd=ROOT,
        solutions="bfs.py",
        generators="random",
        seconds=seconds,
        save=False,
    )
    print(f"{'two functions, from the constraints':<36}{report.rate:>9,.0f} a second")


def long_array(folder):
    numbers = random.Random(1).sample(range(10, 10**6), 10_000)
    needed = {numbers[3210], numbers[8765]}
    read = "input()\na = set(map(int, input().split()))\n"
    for path, text in {
        "cases/p/constraints.py": "def constraints(i):\n"
        "    n = i.int('n', 1, 10_000)\n    i.newline()\n    i.ints('a', n, 1, 10**6)\n",
        "solutions/p/right.py": read + "print(False)\n",
        "solutions/p/wrong.py": f"# judge: expect WA\n{read}print({needed} <= a)\n",
    }.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    data = f"10000\n{' '.join(map(str, numbers))}\n".encode()
    report = shrink("p", data, solutions="wrong.py", cwd=folder, save=False)
    left = report.failures[0].case.input.read()
    print(f"10,000 elements shrank to {left!r} in {report.seconds:.2f} s (target 5)")


def family_mib(pid):
    try:
        status = Path(f"/proc/{pid}/statm").read_text()
        children = [
            c for f in Path(f"/proc/{pid}/task").glob("*/children") for c in f.read_text().split()
        ]
    except OSError:
        return 0
    return int(status.split()[1]) / 256 + sum(map(family_mib, children))


def memory(seconds="300"):
    words = ["stress", "maze_escape", "-s", "bfs.py", "--no-save", "--time", seconds]
    with subprocess.Popen([sys.executable, "-m", "judge", *words], cwd=ROOT) as process:
        for tenth in range(1, 10):
            time.sleep(float(seconds) / 10)
            print(
                f"{tenth * float(seconds) / 10:>6.0f} s {family_mib(process.pid):>7.1f} MiB in all"
            )


def main(first="5", *rest):
    if first == "memory":
        return memory(*rest)
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        if first == "languages":
            return languages(Path(one), float(rest[0] if rest else 10))
        languages(Path(one), float(first))
        rates(Path(one), float(first))
        return long_array(Path(other))


if __name__ == "__main__":
    main(*sys.argv[1:])
