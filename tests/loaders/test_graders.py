"""A grader that is linked with each solution, and a folder as one solution."""

import pytest

import judge as api
from judge.loaders.overrides import Overrides

CASE = {"1.in": "2 3\n", "1.ans": "5\n"}
PYTHON_GRADER = "import sys\nfrom add import add\nprint(add(*map(int, input().split())))"
READS_TWO = 'int a, b; scanf("%d %d", &a, &b); printf("%d", add(a, b));'
# The grader's name and text, and a solution in which OP stands for the operator.
LINKED = {
    "python": (None, "grader.py", PYTHON_GRADER, "def add(a, b): return a OP b"),
    "c": (
        "gcc",
        "grader.c",
        f'#include <stdio.h>\n#include "add.h"\nint main() {{ {READS_TWO} }}',
        '#include "add.h"\nint add(int a, int b) { return a OP b; }',
    ),
    "included": (
        "g++",
        "grader.cpp",
        f'#include <cstdio>\n#include "add.cpp"\nint main() {{ {READS_TWO} }}',
        "static int add(int a, int b) { return a OP b; }",
    ),
    "java": (
        "javac",
        "grader.java",
        "public class grader { public static void main(String[] x) {"
        " var in = new java.util.Scanner(System.in);"
        " System.out.println(new add().add(in.nextInt(), in.nextInt())); } }",
        "public class add { int add(int a, int b) { return a OP b; } }",
    ),
    "javascript": (
        "node",
        "grader.js",
        'const {add} = require("./add");\nconsole.log(add(2, 3));',
        "exports.add = (a, b) => a OP b;",
    ),
    "rust": (
        "rustc",
        "grader.rs",
        'mod add;\nfn main() { println!("{}", add::add(2, 3)); }',
        "pub fn add(a: i32, b: i32) -> i32 { a OP b }",
    ),
    "typescript": (
        "esbuild",
        "grader.ts",
        'import {add} from "./add";\nconsole.log(add(2, 3));',
        "export const add = (a: number, b: number) => a OP b;",
    ),
    "go": (
        "go",
        "grader.go",
        'package main\nimport "fmt"\nfunc main() { fmt.Println(add(2, 3)) }',
        "package main\nfunc add(a int, b int) int { return a OP b }",
    ),
}


@pytest.mark.parametrize(
    ("grader", "text", "solution"),
    [
        pytest.param(*rest, id=name, marks=[pytest.mark.needs(tool)] if tool else [])
        for name, (tool, *rest) in LINKED.items()
    ],
)
def test_a_grader_calls_each_solution_whatever_its_name(write, judged, grader, text, solution):
    right, wrong = (f"{stem}.{grader.partition('.')[2]}" for stem in ("add", "my-try.2"))
    sources = {right: solution.replace("OP", "+"), wrong: solution.replace("OP", "-")}
    write(CASE | sources | {grader: text, "add.h": "int add(int a, int b);"})
    solutions = judged(right, wrong, grader, "--grader", grader, status=1)
    assert {name: each["verdict"] for name, each in solutions.items()} == {right: "AC", wrong: "WA"}


@pytest.mark.needs("gcc")
def test_a_workspace_names_a_grader_for_each_language(run_problem, verdicts):
    _, _, c_grader, c_solution = LINKED["c"]
    report = run_problem(
        CASE
        | {
            "problem.toml": 'grader = ["grader.c", "grader.py"]',
            "grader.c": c_grader,
            "add.h": "int add(int a, int b);",
            "grader.py": PYTHON_GRADER,
        },
        {
            "a.c": c_solution.replace("OP", "+"),
            "broken.py": "# judge: expect CE\ndef add(",
            "grader.py": "def add(a, b): return a + b",
            "random.py": "import random\ndef add(a, b): return random.choice([a + b])",
        },
    )
    assert verdicts(report) == {
        "a.c": "AC",
        "broken.py": "CE",
        "grader.py": "AC",
        "random.py": "AC",
    }


def test_the_api_takes_a_grader_and_a_crash_names_the_solution(write):
    folder = write(CASE | {"grader.py": PYTHON_GRADER, "mine.py": "def add(a, b):\n    1 / 0"})
    report = api.run("mine.py", cwd=folder, overrides=Overrides(grader="grader.py"))
    assert b'"mine.py", line 2' in report.solutions[0].results[0].stderr
    assert report.problems[0].rerun[-2:] == ("--grader", "grader.py")


def test_a_graders_own_helper_is_not_taken_for_the_solution(write, judged):
    grader = "import reading, add\nprint(add.add(*reading.numbers()))"
    helper = "def numbers(): return map(int, input().split())"
    write(CASE | {"grader.py": grader, "reading.py": helper, "a.py": "def add(a, b): return a + b"})
    assert judged("a.py", "--grader", "grader.py")["a.py"]["verdict"] == "AC"


def test_a_bare_run_judges_the_solution_that_the_grader_imports(write, judged):
    files = {"grader.py": PYTHON_GRADER, "add.py": "def add(a, b): return a + b"}
    write(CASE | files | {"problem.toml": 'grader = "grader.py"'})
    assert list(judged()) == ["add.py"]


def test_stress_links_the_grader_too(write, judge):
    write(
        {
            "grader.py": PYTHON_GRADER,
            "add.py": "def add(a, b): return a + b",
            "bad.py": "def add(a, b): return a | b",
            "gen.py": "def generate(rng): return f'{rng.randint(1, 9)} {rng.randint(1, 9)}'",
        }
    )
    done = judge("stress", "bad.py", "add.py", "--gen", "gen.py", "--grader", "grader.py")
    assert done.returncode == 1 and "WA" in done.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ({"grader": "gradr.py"}, "did you mean 'grader.py'?"),
        ({"grader": "grader.c"}, "is not in the language of a.py"),
        ({"grader": ("grader.py", "alone.py")}, "are in the same language"),
        ({"grader": "alone.py"}, "unclear under which name it imports the solution"),
        ({"grader": "grader.py", "function": "add"}, "a function problem has no grader"),
    ],
)
def test_a_grader_that_cannot_serve_is_refused(write, refusal, flags, cause):
    write(CASE | {"grader.py": PYTHON_GRADER, "grader.c": "", "alone.py": "print(5)", "a.py": ""})
    assert cause in refusal("a.py", **flags)


TWO_FILES = {"prog/start.py": PYTHON_GRADER, "prog/add.py": "def add(a, b): return a + b"}


def test_a_folder_is_one_solution_in_a_workspace_unless_it_is_imported(run_problem, verdicts):
    library = {"uses.py": "from lib.five import FIVE\nprint(FIVE)", "lib/five.py": "FIVE = 5"}
    assert verdicts(run_problem(CASE, TWO_FILES | library)) == {"prog": "AC", "uses.py": "AC"}


def test_a_loose_folder_is_one_solution_and_gets_no_answer_in_it(write, judged, load):
    write(CASE | TWO_FILES)
    assert judged("prog")["prog"]["verdict"] == "AC"
    write({f"prog/{name}": text for name, text in CASE.items()})
    [solution] = load("prog", cases_dir="prog").solutions
    assert "1.ans" not in dict(solution.program.files)


def test_a_folder_of_separate_programs_is_refused(write, refusal):
    write(CASE | {"old/a.py": "print(5)", "old/b.py": "print(6)"})
    assert refusal("old").startswith("old: a folder is one solution, but each of a.py, b.py")


@pytest.mark.needs("gcc")
def test_a_grader_that_does_not_compile_is_no_solutions_fault(write, judge):
    write({**CASE, "jury/grader.c": "int main() { oops }", "add.c": "int add() { return 5; }"})
    done = judge("run", "add.c", "--grader", "jury/grader.c")
    assert done.returncode == 2 and "CE" not in done.stdout
    assert "jury/grader.c: this grader does not compile" in done.stdout + done.stderr

    write({"jury/grader.c": "int missing(void);\nint main() { return missing(); }"})
    assert judge("run", "add.c", "--grader", "jury/grader.c").returncode == 1
