"""The same work for our judge and for each peer. A race gives its jobs by name, ours first."""

import os
import shlex
import shutil
import subprocess
import sys

from peers import COMPILE, JOBS, RUN
from timing import JUDGE, Job, write

ADD = {
    "python3": ("a.py", "print(sum(map(int, input().split())))\n"),
    "cpp": (
        "a.cpp",
        "#include <iostream>\n"
        "int main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n",
    ),
    "java": (
        "Main.java",
        "import java.util.*;\npublic class Main { public static void main(String[] words) {\n"
        "Scanner in = new Scanner(System.in);\n"
        "System.out.println(in.nextLong() + in.nextLong()); }}",
    ),
    "javascript": (
        "a.js",
        "const [a, b] = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(Number);\n"
        "console.log(a + b);\n",
    ),
}
CAT = (
    "a.cpp",
    "#include <unistd.h>\nchar data[1 << 16];\n"
    "int main() { for (long n; (n = read(0, data, sizeof data)) > 0;) write(1, data, n); }\n",
)
ECHOER = """#include <cstdio>
int main() { for (int n; scanf("%d", &n) == 1 && n >= 0;) printf("%d\\n", n), fflush(stdout); }
"""
ASKER = """#include <cstdio>
int main(int, char **words) {
    int count, reply;
    if (fscanf(fopen(words[1], "r"), "%d", &count) != 1) return 1;
    for (int n = 0; n < count; n++) {
        printf("%d\\n", n), fflush(stdout);
        if (scanf("%d", &reply) != 1 || reply != n) return 43;
    }
    puts("-1");
    return 42;
}
"""
BARE_PIPES = """import os, subprocess as s
(a, b), (c, d) = os.pipe(), os.pipe()
both = s.Popen(["./asker", "../p/data/secret/0.in"], stdin=a, stdout=d), s.Popen(["./echoer"], stdin=c, stdout=b)
assert [each.wait() for each in both] == [42, 0]
"""  # noqa: E501


def sums(rng, count):
    pairs = [(rng.randrange(10**9), rng.randrange(10**9)) for _ in range(count)]
    return [(f"{a} {b}\n", f"{a + b}\n") for a, b in pairs]


def package(folder, solution, cases, *, modern=False, flags="", validator=None):
    """A Kattis package; the two tools that read them want different versions of the format."""
    settings = "name: P\nuuid: 6f1c1a52-0d3c-4a8e-9d5b-0c1f5b7a9e11\n"
    settings += "limits:\n  output: 128\n" + "  time_limit: 10\n" * modern
    files = {f"submissions/accepted/{solution[0]}": solution[1]}
    if modern:
        settings += "problem_format_version: 2025-09\n" + "type: interactive\n" * bool(validator)
        files["data/secret/test_group.yaml"] = f"output_validator_args: {flags.split()}\n"
        files["statement/problem.en.tex"] = "\\problemname{P}\n"
    else:
        settings += f"validator_flags: '{flags}'\n"
        settings += "validation: custom interactive\n" * bool(validator)
        files["problem_statement/problem.en.tex"] = "\\problemname{P}\n"
    if validator:
        files["output_validator/v.cpp" if modern else "output_validators/v/v.cpp"] = validator
    for number, (given, answer) in enumerate(cases):
        files |= {f"data/secret/{number}.in": given, f"data/secret/{number}.ans": answer}
    return write(folder, {"problem.yaml": settings, **files})


def everyone(folder, peers, language, solution, cases, *, flags="", oj_flags=()):
    legacy = package(folder / "p", solution, cases, flags=flags)
    modern = package(folder / "contest/p", solution, cases, modern=True, flags=flags)
    loose = write(folder / "oj", {solution[0]: solution[1]})
    (loose / "test").mkdir()
    for file in (legacy / "data/secret").iterdir():
        os.link(file, loose / "test" / file.name.replace(".ans", ".out"))
    names = {"files": solution[0], "mainfile": solution[0], "binary": "./a", "path": "."}
    subprocess.run(shlex.split(COMPILE[language].format(**names)), cwd=loose, check=True)
    command = RUN[language].format(**names, mainclass="Main")
    # A package's Python would run in PyPy, whereas the peers are given CPython.
    target = loose / solution[0] if solution[0].endswith(".py") and not flags else legacy
    return {
        "judge": Job([JUDGE, "run", target, "--time-limit", "10", "-j", JOBS], folder),
        "oj": peers.oj(loose, "test", "-c", command, *oj_flags),
        "problemtools": peers.problemtools(legacy, "-t", "10"),
        "bapctools": peers.bapctools(modern),
    }


def tiny(language, count):
    def race(folder, rng, peers):
        return everyone(folder, peers, language, ADD[language], sums(rng, count))

    return race


def tiny_pypy(folder, rng, peers):
    name, source = ADD["python3"]
    files = {name: source}
    for number, (given, answer) in enumerate(sums(rng, 1000)):
        files |= {f"test/{number}.in": given, f"test/{number}.out": answer}
    write(folder, files)
    return {
        "judge": Job([JUDGE, "run", name, "--pypy", "-j", JOBS], folder),
        "oj": peers.oj(folder, "test", "-c", f"pypy3 {name}"),
    }


def tokens(folder, rng, peers):
    """The output's lines end in a space, so that no judge can get by on comparing bytes."""
    lines = [" ".join(str(rng.randrange(10**9)) for _ in range(10)) for _ in range(505_000)]
    case = (" \n".join(lines) + " \n", "\n".join(lines) + "\n")
    return everyone(folder, peers, "cpp", CAT, [case], oj_flags=["-N", "--silent"])


def floats(folder, rng, peers):
    values = [rng.uniform(-1000, 1000) for _ in range(1_000_000)]
    case = tuple("".join(f"{value:.{digits}f}\n" for value in values) for digits in (8, 10))
    options = {"flags": "float_tolerance 1e-6", "oj_flags": ["-e", "1e-6", "--silent"]}
    return everyone(folder, peers, "cpp", CAT, [case], **options)


def interactive(folder, rng, peers):
    case = (f"{100_000 + rng.randrange(100)}\n", "\n")
    legacy = package(folder / "p", ("a.cpp", ECHOER), [case], validator=ASKER)
    modern = package(folder / "contest/p", ("a.cpp", ECHOER), [case], modern=True, validator=ASKER)
    bare = write(folder / "bare", {"asker.cpp": ASKER, "echoer.cpp": ECHOER})
    for name in ("asker", "echoer"):
        command = COMPILE["cpp"].format(binary=name, files=f"{name}.cpp")
        subprocess.run(shlex.split(command), cwd=bare, check=True)
    return {
        "judge": Job([JUDGE, "run", legacy, "--time-limit", "10"], folder),
        "problemtools": peers.problemtools(legacy, "-t", "10"),
        "bapctools": peers.bapctools(modern),
        "bare": Job([sys.executable, "-c", BARE_PIPES], bare),
    }


def half_seconds(folder, rng, peers):
    spin = "import time\nwhile time.process_time() < 0.5: pass\n" + ADD["python3"][1]
    jobs = everyone(folder, peers, "python3", ("a.py", spin), sums(rng, 80))
    each = f"{shlex.quote(sys.executable)} a.py < {{}}"
    bare = f"ls test/*.in | xargs -P {JOBS} -I{{}} sh -c {shlex.quote(each)}"
    return {
        "judge": jobs["judge"],
        "oj": jobs["oj"],
        "bare": Job(["sh", "-c", bare], folder / "oj"),
    }


def edit_to_verdict(folder, rng, peers):
    """Ours builds and judges; `bare` only compiles."""
    source = ADD["cpp"][1].replace("<iostream>", "<bits/stdc++.h>")
    write(folder, dict(zip(("1.in", "1.ans"), sums(rng, 1)[0], strict=True)))

    def edit():
        write(folder, {"a.cpp": f"{source}// {rng.random()}\n"})

    command = COMPILE["cpp"].format(binary="a", files="a.cpp")
    return {
        "judge": Job([JUDGE, "run", "a.cpp"], folder, before=edit),
        "bare": Job(shlex.split(command), folder, before=edit),
    }


OJ_STRESS_CASES = 200


def stress(count, function):
    """Ours tries `count` inputs and oj far fewer, so `run.py` compares their rates."""

    def race(folder, rng, peers):
        as_function = "def solution(a, b):\n    return a + b\n"
        source = as_function if function else ADD["python3"][1]
        pair = "rng.randrange(10**6), rng.randrange(10**6)"
        made = pair if function else f"'%d %d' % ({pair})"
        files = {
            "a.py": source,
            "b.py": source + "\n",
            "gen.py": f"def generate(rng):\n    return {made}\n",
            "oj/right.py": ADD["python3"][1],
            # oj stops only when it has found a number of failures, so every input must be one.
            "oj/wrong.py": "input()\nprint(-1)\n",
            "oj/gen.py": f"import random as rng\nprint({pair})\n",
        }
        write(folder, files)
        words = [JUDGE, "stress", "a.py", "b.py", "--gen", "gen.py", "-j", JOBS, "--time", "600"]
        words += ["-n", count, "--seed", rng.randrange(10**6)]
        words += ["--function", "solution"] * function
        right, wrong, gen = (f"{sys.executable} {name}.py" for name in ("right", "wrong", "gen"))
        hack = ["--hack-expected", right, "--hack-actual", wrong]
        oj = peers.oj(folder / "oj", "generate-input", *hack, gen, OJ_STRESS_CASES)
        return {
            "judge": Job(words, folder),
            "oj": oj._replace(before=lambda: shutil.rmtree(folder / "oj/test", ignore_errors=True)),
        }

    return race


PAIR_SCRIPT = """import random, sys
random.seed(sys.argv[1:] and int(sys.argv[1]) or None)
print(random.randrange(10**6), random.randrange(10**6))
"""
SHELL_LOOP = """for seed in $(seq {count}); do
    {python} gen.py $seed > input; {suspect} < input > actual; ./right < input > expected
    cmp -s actual expected || exit 1
done
"""


def stress_with_script(language, count):
    """Against a C++ reference. The others get built programs; the shell loop uses one core."""

    def race(folder, rng, peers):
        name, source = ADD[language]
        files = {"gen.py": PAIR_SCRIPT, name: source, "right.cpp": ADD["cpp"][1] + "\n"}
        # oj stops only when it has found a number of failures, so every input must be one.
        other = write(folder / "other", {**files, "off.cpp": ADD["cpp"][1].replace("+ b", "+ ~b")})
        write(folder / "ours", files)
        names = {"binary": "./a", "path": ".", "files": name}
        builds = [COMPILE[language].format(**names)]
        builds += [COMPILE["cpp"].format(binary=n, files=f"{n}.cpp") for n in ("right", "off")]
        for build in builds:
            subprocess.run(shlex.split(build), cwd=other, check=True)
        suspect = RUN[language].format(**names, mainclass="Main")
        words = [JUDGE, "stress", name, "right.cpp", "--gen", "gen.py", "-j", JOBS]
        words += ["--time", "600", "-n", count, "--seed", rng.randrange(10**6)]
        hack = ["--hack-expected", "./off", "--hack-actual", suspect]
        oj = peers.oj(other, "generate-input", *hack, f"{sys.executable} gen.py", OJ_STRESS_CASES)
        loop = SHELL_LOOP.format(count=OJ_STRESS_CASES, python=sys.executable, suspect=suspect)
        return {
            "judge": Job(words, folder / "ours"),
            "oj": oj._replace(before=lambda: shutil.rmtree(other / "test", ignore_errors=True)),
            "bare": Job(["sh", "-c", loop], other),
        }

    return race


# name: (what it is, the race, how many times more work ours is given)
RACES = {
    "stress-cpp": ("Stress, C++ with a script", stress_with_script("cpp", 20_000), 100),
    "stress-java": ("Stress, Java with a script", stress_with_script("java", 20_000), 100),
    "python": ("One Python solution, 1,000 tiny cases", tiny("python3", 1000), 1),
    "cpp": ("One C++ solution, 1,000 tiny cases", tiny("cpp", 1000), 1),
    "pypy": ("One PyPy solution, 1,000 tiny cases", tiny_pypy, 1),
    "samples": ("One Python solution, three samples", tiny("python3", 3), 1),
    "java": ("One Java solution, 200 tiny cases", tiny("java", 200), 1),
    "javascript": ("One JavaScript solution, 200 tiny cases", tiny("javascript", 200), 1),
    "stress-functions": ("Stress, two Python functions", stress(100_000, True), 500),
    "stress-programs": ("Stress, two Python programs", stress(40_000, False), 200),
    "tokens": ("50 MB of output by tokens", tokens, 1),
    "floats": ("A million floats with a tolerance", floats, 1),
    "interactive": ("Interactive, 100,000 exchanges", interactive, 1),
    "overhead": ("80 cases of 0.5 s", half_seconds, 1),
    "edit": ("From an edit of a C++ file to its verdict", edit_to_verdict, 1),
}
