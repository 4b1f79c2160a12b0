import json
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

import judge as api
from judge.commands.export.carried_modules import zipped_with_imports
from tests.loaders.polygon import test_polygon_packages as polygon

DOUBLE = "print(2 * int(input()))\n"
CONSTRAINTS = "def constraints(i):\n    i.int('n', 1, 100)\n"
SETTINGS = "reference = 'right'\ntime_limit = 0.5\n"
FEW = "[generate]\nrandom = 2\nboundary = 0\n"
PLAIN = {
    "cases/p/problem.toml": "title = 'Twice & more: 100%'\n" + SETTINGS + FEW,
    "cases/p/constraints.py": CONSTRAINTS,
    "cases/p/sample/1.in": "1\r\n",
    "cases/p/sample/1.ans": "2",
    "cases/p/2.in": "2\n",
    "cases/p/10.in": "10\n",
    "solutions/p/right.py": DOUBLE,
    "solutions/p/_twice.py": "def twice(n):\n    return 2 * n\n",
    "solutions/p/with helper.py": "from _twice import twice\nprint(twice(int(input())))\n",
    "solutions/p/wrong.py": "# judge: expect WA\nprint(2)\n",
    "solutions/p/crash.py": "# judge: expect RE\nprint(2 // (input() == '1'))\n",
    "solutions/p/slow.py": "# judge: expect TLE\nwhile True: pass\n",
}
# Print two numbers, neither negative, whose sum is n.
CHECK = """
def check(text, output, answer):
    words = output.split()
    assert len(words) == 2 and all(w.isascii() and w.isdigit() for w in words), "not two numbers"
    return sum(map(int, words)) == int(text)
"""
SUBTASKS = {
    "cases/p/problem.toml": "time_limit = 1\n[generate]\nrandom = 1\nboundary = 0\n[subtasks]\n"
    "small = 30\nlarge = { points = 70, requires = ['small'] }\n",
    "cases/p/constraints.py": CONSTRAINTS,
    "cases/p/checker.py": CHECK,
    "cases/p/sample/1.in": "3\n",
    "cases/p/small/constraints.py": CONSTRAINTS.replace("100", "5"),
    "cases/p/small/1.in": "4\n",
    "cases/p/large/1.in": "90\n",
    "solutions/p/right.py": "print(int(input()), 0)\n",
    "solutions/p/other.py": "print(1, int(input()) - 1)\n",
    "solutions/p/small.py": "# judge: expect WA score 30\nprint(min(int(input()), 5), 0)\n",
    "solutions/p/large.py": "# judge: expect WA\nprint(input().replace('4', '5'), 0)\n",
    "solutions/p/wrong.py": "# judge: expect WA\nprint(0, 0)\n",
}
ASK = """import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
reply = sys.stdin.buffer.readline().strip()
"""
INTERACTORS = {
    "testlib": ASK + "sys.exit(0 if reply == b'%d' % (2 * n) else 1)\n",
    "kattis": ASK + "sys.exit(42 if reply == b'%d' % (2 * n) else 43)\n",
}
INTERACTIVE = {
    "cases/p/constraints.py": CONSTRAINTS,
    "cases/p/sample/1.in": "1\n",
    "cases/p/2.in": "7\n",
    "solutions/p/right.py": DOUBLE,
    "solutions/p/wrong.py": "# judge: expect WA\ninput()\nprint(2, flush=True)\n",
}


def interactive(protocol):
    settings = f"protocol = '{protocol}'\n{FEW}"
    tool = INTERACTORS[protocol]
    return {**INTERACTIVE, "cases/p/problem.toml": settings, "cases/p/interactor.py": tool}


@pytest.fixture
def exported(write):
    """Exports the problem `p`, judges the package, and gives each submission's verdict."""

    def round_trip(files):
        root = write(files)
        report = api.export("p", "out", cwd=root)
        assert not [note for note in report.notes if note.is_warning]
        run = api.run("./out", cwd=root)
        assert run.ok
        scores = {each.name: each.score for each in run.solutions}
        is_scored = any(scores.values())
        return scores if is_scored else {each.name: each.verdict for each in run.solutions}

    return round_trip


def validate(package, text, *flags):
    """Runs the input validator in a Python that has no judge installed."""
    python = os.path.dirname(os.path.realpath(sys.executable))
    done = subprocess.run(
        [package / "input_validators/validate/run", *flags],
        input=text.encode(),
        capture_output=True,
        cwd="/",
        env={"PATH": f"{python}:/usr/bin:/bin"},
    )
    return done.returncode


def test_a_plain_problem(exported, tmp_path):
    assert exported(PLAIN) == {
        "accepted/right.py": "AC",
        "accepted/with_helper": "AC",
        "run_time_error/crash.py": "RE",
        "time_limit_exceeded/slow.py": "TLE",
        "wrong_answer/wrong.py": "WA",
    }
    package = tmp_path / "out"
    assert (package / "data/sample/1.in").read_bytes() == b"1\n"
    assert (package / "data/secret/main/10.ans").read_bytes() == b"20\n"
    assert sorted(os.listdir(package / "data/secret/main"))[0] == "02.ans"
    assert len(list(package.glob("data/secret/random/*.in"))) == 2
    assert (package / ".timelimit").read_text() == "0.5\n"
    assert validate(package, "7\n") == 42
    for text in ("101\n", "07\n", "+7\n", "7 \n", "7", "7\n\n", "7\r\n", ""):
        assert validate(package, text) == 43, text


def test_a_checker_and_subtasks(exported, tmp_path):
    assert exported(SUBTASKS) == {
        "accepted/other.py": 100,
        "accepted/right.py": 100,
        "partially_accepted/large.py": 0,  # it passes the case that is in no subtask
        "partially_accepted/small.py": 30,
        "wrong_answer/wrong.py": 0,
    }
    assert validate(tmp_path / "out", "6\n") == 42
    assert validate(tmp_path / "out", "6\n", "secret-1-small") == 43


@pytest.mark.parametrize("protocol", INTERACTORS)
def test_an_interactive_problem(exported, protocol):
    verdicts = {"accepted/right.py": "AC", "wrong_answer/wrong.py": "WA"}
    assert exported(interactive(protocol)) == verdicts


def test_an_interactor_that_passes_the_replies_to_a_checker(exported):
    files = {
        **interactive("testlib"),
        "cases/p/interactor.py": ASK + "open(sys.argv[2], 'wb').write(reply)\n",
        "cases/p/checker.py": "def check(text, output, answer):\n"
        "    return output == str(2 * int(text))\n",
    }
    assert exported(files) == {"accepted/right.py": "AC", "wrong_answer/wrong.py": "WA"}


@pytest.mark.needs("gcc")
def test_a_compiled_checker_that_gives_part_of_the_points(exported):
    checker = """#include <stdio.h>
int main(int argc, char **argv) {
    int got, wanted;
    char more;
    fscanf(fopen(argv[3], "r"), "%d", &wanted);
    if (fscanf(fopen(argv[2], "r"), "%d %c", &got, &more) != 1) return 1;
    if (got == wanted + 1) return fputs("partially correct (50)", stderr), 50;
    return got != wanted;
}"""
    files = {
        "cases/p/problem.toml": SETTINGS
        + "[subtasks]\na = 40\nb = { points = 60, requires = ['a'] }\n",
        "cases/p/validator.py": "def validate(text):\n    assert int(text) > 0\n",
        "cases/p/checker.c": checker,
        "cases/p/a/1.in": "1\n",
        "cases/p/b/1.in": "2\n",
        "solutions/p/right.py": DOUBLE,
        "solutions/p/near.py": "# judge: expect WA\nprint(2 * int(input()) + 1)\n",
    }
    assert exported(files) == {"accepted/right.py": 100, "partially_accepted/near.py": 20}


@pytest.mark.parametrize(
    ("setting", "right", "wrong"),
    [
        ("", "A 1.0 2", "a 1.0 2"),
        ("float_tolerance = 0.01", "A 1.001 2", "A 1.1 2"),
        ("compare = 'exact'", "A 1.0\\n2", "A 1.0 2"),
        ("compare = 'lines'", "A 1.0 \\n2", "A 1.0 2"),
        ("compare = 'unordered'", "2\\nA 1.0", "1.0 A\\n2"),
    ],
)
def test_each_way_to_compare(exported, setting, right, wrong):
    files = {
        "cases/p/problem.toml": setting,
        "cases/p/validator.py": "def validate(text):\n    int(text)\n",
        "cases/p/1.in": "1\n",
        "cases/p/1.ans": "A 1.0\n2\n",
        "solutions/p/right.py": f"print('{right}')",
        "solutions/p/wrong.py": f"# judge: expect WA\nprint('{wrong}')",
    }
    assert exported(files) == {"accepted/right.py": "AC", "wrong_answer/wrong.py": "WA"}


SMALL = {
    "cases/p/1.in": "1\n",
    "cases/p/1.ans": "2\n",
    "solutions/p/right.py": DOUBLE,
}


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"solutions/p/right.py": "def solution(n):\n    return 2 * n\n"}, "function problem"),
        ({"cases/p/problem.toml": "input_file = 'p.in'"}, "input_file"),
        (
            {
                "cases/p/problem.toml": "grader = '_grader.py'",
                "cases/p/_grader.py": "from right import twice\nprint(twice(int(input())))\n",
                "solutions/p/right.py": "def twice(n):\n    return 2 * n\n",
            },
            "a grader cannot be exported",
        ),
        ({"solutions/p/broken.py": "# judge: expect CE\n("}, "broken.py: a package cannot expect"),
        ({"solutions/p/bad.py": "print(3)"}, "bad.py: expected AC"),
        ({"cases/p/constraints.py": CONSTRAINTS, "cases/p/1.in": "01\n"}, "1.in: line 1: n = 01"),
        # This one is found only once the package has been written.
        ({"cases/p/1.in": "1\n\0\n"}, "not text"),
    ],
)
def test_a_refusal_names_the_cause_and_leaves_nothing(write, judge, files, named):
    root = write({**SMALL, **files})
    done = judge("export", "p", "new/out")
    assert done.returncode == 2
    assert named in done.stderr
    assert sorted(os.listdir(root)) == ["cases", "solutions"]


@pytest.mark.needs("gcc")
def test_a_compiled_grader_is_refused(write, judge):
    write(
        {
            "cases/p/problem.toml": "grader = 'grader.c'",
            "cases/p/grader.c": "int f(void), putchar(int);\nint main() { putchar('0' + f()); }",
            "cases/p/1.in": "1\n",
            "cases/p/1.ans": "2\n",
            "solutions/p/right.c": "int f(void) { return 2; }",
        }
    )
    done = judge("export", "p", "out")
    assert done.returncode == 2 and "a grader cannot be exported" in done.stderr


def test_nothing_is_overwritten(write, judge):
    root = write({**SMALL, "out/notes.txt": "mine", "file": "mine"})
    for target in ("out", "file", "file/below", "cases/p/out"):
        assert judge("export", "p", target).returncode == 2
    assert os.listdir(root / "out") == ["notes.txt"]
    assert (root / "file").read_text() == "mine"


def test_the_command_exports_the_chosen_solutions_into_an_empty_folder(write, judge):
    root = write({**SMALL, "solutions/p/bad.py": "print(3)"})
    (root / "out").mkdir()
    folder = (root / "out").stat().st_ino
    done = judge("export", "p", "out", "-s", "right")
    assert (root / "out").stat().st_ino == folder
    assert [path.name for path in (root / "out").glob(".*")] == [".timelimit"]
    assert done.returncode == 0, done.stderr
    assert "accepted/right.py" in done.stdout
    assert "checks only that inputs are text" in done.stderr
    [problem] = json.loads(judge("run", "./out", "--json", "-").stdout)["problems"]
    assert [each["name"] for each in problem["solutions"]] == ["accepted/right.py"]


def test_a_polygon_package_with_both_kinds_of_group(exported):
    tests = [f'<test method="manual" group="{group}" points="25"/>' for group in "aabb"]
    groups = '<group name="a" points-policy="complete-group"/><group name="b"/>'
    solutions = {"main.py": ("main", DOUBLE), "odd.py": ("wrong-answer", "print(6)")}
    assets = f"<validators><validator>{polygon.source('files/val.py')}</validator></validators>"
    files = {
        "p/problem.xml": polygon.descriptor(tests, solutions, groups=groups, assets=assets),
        "p/files/check.py": polygon.CHECKER,
        "p/files/val.py": "import sys\nsys.exit(int(input()) > (2 if 'a' in sys.argv else 4))",
        **{f"p/solutions/{name}": text for name, (_, text) in solutions.items()},
        **{f"p/tests/0{n}": f"{n}\n" for n in range(1, 5)},
    }
    assert exported(files) == {"accepted/main.py": 100, "partially_accepted/odd.py": 25}


@pytest.mark.parametrize("module", ["input_validator", "output_validator"])
def test_the_carried_modules_need_only_python(module, tmp_path):
    archive = tmp_path / "judge.zip"
    archive.write_bytes(zipped_with_imports(f"judge.commands.export.runtime.{module}"))
    names = [name[:-3].replace("/", ".") for name in ZipFile(archive).namelist()]
    code = f"import sys; sys.path.insert(0, {str(archive)!r}); import {', '.join(names)}"
    subprocess.run([sys.executable, "-I", "-S", "-c", code], check=True)
