"""Ten programs of known growth, each in Python and C++: does `judge scale` name the class?

python -m tests.benchmarks.analysis_growth [py|cpp] [NAME...]

Where it stopped short of the largest size, its prediction at four times the size that it reached
is compared with a real run. The exponential one is compared at three more than that size.
"""

import random
import sys
import tempfile
from pathlib import Path

from judge.api.run import run
from judge.api.scale import scale
from judge.loaders.overrides import Overrides

NUMBER = "def constraints(i):\n    i.int('n', 1, {})\n"
ARRAY = (
    "def constraints(i):\n    n = i.int('n', 1, {})\n"
    "    i.newline()\n    i.ints('a', n, 1, 10**9)\n"
)
READ = {
    "py": "n = int(input())\n",
    "cpp": "#include <algorithm>\n#include <cstdio>\n#include <vector>\nusing namespace std;\n"
    "using U = unsigned long long;\n"
    "U fib(int k) { volatile int v = k; return k < 2 ? v : fib(k - 1) + fib(k - 2); }\n"
    'int main() {\nU n, s = 1; scanf("%llu", &n);\n',
}
READ_ARRAY = {
    "py": "a = list(map(int, input().split()))\n",
    "cpp": 'vector<U> a(n); for (U& x : a) scanf("%llu", &x);\n',
}
END = {"py": "\nprint(s)\n", "cpp": '\nprintf("%llu\\n", s); }\n'}
MIX = "s = s * 31 + (s >> 7)"
# The class, the input, the largest n, and the program in each language.
KNOWN = {
    "formula": ("1", NUMBER, 10**18, "s = n * (n + 1) // 2", "s = n * (n + 1) / 2;"),
    "halving": (
        *("log n", NUMBER, 10**9),
        "s = 0\nfor _ in range(20000):\n    k = n\n    while k > 1:\n        k >>= 1",
        f"for (int q = 0; q < 1000000; q++) for (U k = n; k > 1; k >>= 1) {MIX};",
    ),
    "sum": ("n", ARRAY, 10**6, "s = sum(a)", "for (U x : a) s += x;"),
    "loop": (
        *("n", NUMBER, 10**12),
        "s = 0\nfor k in range(n):\n    s = (s + k) % 7",
        f"for (U k = 0; k < n; k++) {MIX};",
    ),
    "sort": ("n log n", ARRAY, 10**6, "s = sorted(a)[0]", "sort(a.begin(), a.end()); s = a[0];"),
    "harmonic": (
        *("n log n", NUMBER, 10**10),
        "s = 0\nfor k in range(1, n + 1):\n    for j in range(k, n + 1, k):\n        s ^= j",
        f"for (U k = 1; k <= n; k++) for (U j = k; j <= n; j += k) {MIX};",
    ),
    "pairs": (
        *("n^2", ARRAY, 10**6),
        "s = sum(x < y for x in a for y in a)",
        f"for (U x : a) for (U y : a) {MIX} + (x < y);",
    ),
    "repeats": (  # slow only when the numbers are equal
        *("n^2", ARRAY, 10**6),
        "s = 0\nfor k in range(n):\n    j = k\n    while j and a[j - 1] == a[k]:\n        j -= 1",
        f"for (U k = 0; k < n; k++) for (U j = k; j && a[j - 1] == a[k]; j--) {MIX};",
    ),
    "triples": (
        *("n^3", ARRAY, 10**4),
        "s = sum(x + y == z for x in a for y in a for z in a)",
        f"for (U x : a) for (U y : a) for (U z : a) {MIX} + (x + y == z);",
    ),
    "fibonacci": (
        *("exponential", NUMBER, 90),
        "fib = lambda k: k if k < 2 else fib(k - 1) + fib(k - 2)\ns = fib(n)",
        "s = fib(n);",
    ),
}


def measure(folder, name, language):
    growth, constraints, largest, *bodies = KNOWN[name]
    reads = READ[language] + READ_ARRAY[language] * (constraints is ARRAY)
    for path, text in {
        "cases/p/constraints.py": constraints.format(largest),
        f"solutions/p/{name}.{language}": reads + bodies[language == "cpp"] + END[language],
    }.items():
        (folder / path).parent.mkdir(parents=True)
        (folder / path).write_text(text)
    report = scale("p", cwd=folder)
    [curve] = report.curves
    classes, reached = curve.time.classes, curve.points[-1].size
    right = growth in (classes if {*classes} == {"n", "n log n"} else classes[:1])
    line = f"{name:<10}{language:<4}{growth:<12}{'right' if right else 'WRONG'} "
    line += f"{' or '.join(classes):<19}{report.seconds:5.1f} s, up to {reached:.3g}"
    size = reached + 3 if growth == "exponential" else 4 * reached
    if size <= largest:
        numbers = [1] * size if name == "repeats" else []
        if constraints is ARRAY and not numbers:
            numbers = random.Random(0).sample(range(1, 10**9), size)
        (folder / "cases/p/far.in").write_text(f"{size}\n{' '.join(map(str, numbers))}\n")
        [problem] = run("p", cases="far", cwd=folder, overrides=Overrides(time_limit=120)).problems
        actual = problem.solutions[0].results[0].cpu_s
        line += f"; predicted / actual = {curve.time.at(size) / actual:.2f}"
    print(line, flush=True)
    return right


if __name__ == "__main__":
    for language in [word for word in sys.argv[1:] if word in END] or END:
        outcomes = []
        for name in [word for word in sys.argv[1:] if word in KNOWN] or KNOWN:
            with tempfile.TemporaryDirectory() as folder:
                outcomes.append(measure(Path(folder), name, language))
        print(f"{language}: {sum(outcomes)} of {len(outcomes)} named")
