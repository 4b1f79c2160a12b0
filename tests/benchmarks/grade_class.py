"""Grades a zip of 300 submissions in four languages on 30 cases, with an empty cache.

    python tests/benchmarks/grade_class.py [SUBMITTERS [CASES]]

It checks every row, and prints the judge's own CPU time against that of the builds and runs.
"""

import csv
import io
import json
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

# Each prints a + b, plus one where a is a multiple of STEP.
PROGRAMS = {
    "main.py": "a, b = map(int, input().split())\nprint(a + b + (a % STEP == 0))\n# WHO\n",
    "main.cpp": (
        "#include <iostream>\n"
        "int main() { long a, b; std::cin >> a >> b; std::cout << a + b + (a % STEP == 0); }\n"
        "// WHO\n"
    ),
    "Main.java": (
        "public class Main { public static void main(String[] args) {\n"
        "  var in = new java.util.Scanner(System.in); long a = in.nextLong(), b = in.nextLong();\n"
        "  System.out.println(a + b + (a % STEP == 0 ? 1 : 0)); } }\n// WHO\n"
    ),
    "main.c": (
        "#include <stdio.h>\n"
        'int main(void) { long a, b; scanf("%ld %ld", &a, &b);\n'
        '  printf("%ld", a + b + (a % STEP == 0)); }\n// WHO\n'
    ),
}
NEVER = 1000
STEPS = (NEVER, NEVER, 2, NEVER, 3, NEVER, 7)
# Runs the real command, and adds up the CPU time of the compilers that it starts.
COUNTING_BUILDS = """
import sys, time
from judge.cli.main import main
from judge.languages.job import Job
attempt, seconds = Job.attempt, []
def counted(*arguments):
    execution, output = attempt(*arguments)
    seconds.append(execution.cpu_s)
    return execution, output
Job.attempt = counted
status = main(sys.argv[1:])
open("builds.txt", "w").write(f"{sum(seconds)} {time.process_time()}")
sys.exit(status)
"""


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def source(name, step, who):
    """No two are the same, so that each is built."""
    return PROGRAMS[name].replace("STEP", str(step)).replace("WHO", who)


def submissions(count):
    """Yields each submitter's name, files, and the step at which they fail or else the verdict."""
    yield "Empty Folder", {"": ""}, "no source found"
    inner = zipped({"hw/main.py": source("main.py", NEVER, "nested"), "__MACOSX/._main.py": "\0"})
    yield "Nested Zip", {"hw.zip": zipped({"final.zip": inner})}, NEVER
    java = source("Main.java", NEVER, "two").replace("a + b +", "Adder.add(a, b) +")
    adder = "public class Adder { static long add(long a, long b) { return a + b; } }"
    yield "Two Files", {"Main.java": java, "Adder.java": adder}, NEVER
    yield "Note Pad", {"main.py.txt": source("main.py", 3, "notepad")}, 3
    planted = {"problem.toml": "float_tolerance = 0.5\n", "1.in": "0 0\n", "1.out": "1\n"}
    planted["main.py"] = "# judge: expect WA\n" + source("main.py", 2, "planted")
    yield "Planted Settings", planted, 2
    yield "=1+1", {"main.py": source("main.py", NEVER, "formula")}, NEVER
    yield "김민수", {"main.cpp": "int main( {"}, "CE"
    for number in range(count - 7):
        name, step = list(PROGRAMS)[number % 4], STEPS[number % len(STEPS)]
        yield f"Student {number}", {name: source(name, step, str(number))}, step


def make_class(folder, count, cases):
    """Writes class.zip and tests/, and returns the rows that the CSV must have."""
    (folder / "tests").mkdir()
    for a in range(1, cases + 1):
        (folder / f"tests/{a}.in").write_text(f"{a} {a * a}\n")
        (folder / f"tests/{a}.out").write_text(f"{a + a * a}\n")
    files, rows = {}, []
    for number, (name, own, fails) in enumerate(submissions(count), 100):
        files |= {f"{name}_{number}_assignsubmission_file_/{n}": text for n, text in own.items()}
        if isinstance(fails, str):
            verdict, cells = fails, ["CE" if fails == "CE" else ""] * cases
        else:
            cells = ["AC" if a % fails else "WA" for a in range(1, cases + 1)]
            verdict = max(cells)
        passed = cells.count("AC")
        shown = f"'{name}" if name.startswith("=") else name
        score = f"{round(100 * passed / cases, 2):g}"
        rows.append([shown, verdict, str(passed), str(cases), score, *cells])
    (folder / "class.zip").write_bytes(zipped(files))
    return sorted(rows)


def read_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return sorted(list(csv.reader(file))[1:])


def main(count=300, cases=30):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        expected = make_class(folder, count, cases)
        words = [
            "grade",
            "class.zip",
            "--cases-dir",
            "tests",
            "--csv",
            "grades.csv",
            "--json",
            "grades.json",
        ]
        done = subprocess.run(
            [sys.executable, "-c", COUNTING_BUILDS, *words],
            cwd=folder,
            env={
                **os.environ,
                "PYTHONDONTWRITEBYTECODE": "",
                "JUDGE_CACHE_DIR": str(folder / "cache"),
            },
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        rows = read_rows(folder / "grades.csv")
        report = json.loads((folder / "grades.json").read_text())
        builds, own = map(float, (folder / "builds.txt").read_text().split())
    runs = sum(case["cpu_s"] for each in report["submitters"] for case in each["cases"])
    overhead = used.ru_utime + used.ru_stime - builds - runs
    right = sum(row in expected for row in rows)
    print(done.stdout.rstrip().rpartition("\n\n")[2])
    print(f"{right} of {len(expected)} rows are right")
    print(f"CPU: builds {builds:.1f} s, runs {runs:.1f} s, the judge {overhead:.1f} s")
    print(f"the judge: {own:.1f} s in its own process, {overhead - own:.1f} s in its launchers")
    print(f"overhead: {overhead / (builds + runs):.1%} of the builds and runs")
    return 0 if rows == expected and overhead < 0.1 * (builds + runs) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
