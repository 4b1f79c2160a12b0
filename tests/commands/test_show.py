"""`judge show`, read as a user reads it."""

import re

import pytest

from judge.report.text import columns

HALF = "print(int(input()) / 2)"
PROBLEM = {
    "cases/half/problem.toml": 'float_tolerance = 1e-3\nreference = "a"\n[generate]\ngen = 2',
    "cases/half/sample/1.in": b"\xef\xbb\xbf3\r\n",
    "cases/half/sample/1.ans": "1.5\n",
    "generators/half/gen.py": "def generate(rng): return str(rng.randrange(10**9))",
    "solutions/half/a.py": HALF,
    "solutions/half/close.py": "print(int(input()) / 2 + 1e-5)",
}


def headings(done):
    return re.findall(r"(?m)^(\S.*?) -+$", done.stdout)


def test_outputs_are_grouped_by_the_problems_own_comparison(write, judge):
    write(
        {
            **PROBLEM,
            "solutions/half/floor.py": "print(int(input()) // 2)",
            "solutions/half/one.py": "import sys\nprint(1.0)\nprint('\\033[2Jhm', file=sys.stderr)",
            "solutions/half/crash.py": "# judge: expect RE\n1 / 0",
            "solutions/half/typo.py": "def (",
        }
    )
    done = judge("show", "half", "sample/1")
    assert headings(done) == [
        "half: sample/1",
        "AC: 2 solutions agree",
        "WA: 2 solutions agree",
        "RE: crash.py, as expected",
        "CE: typo.py",
    ]
    assert re.search(r"from +cases/half/sample/1.in\n  input +3\n  answer +1.5\n", done.stdout)
    assert re.search(r"stderr +\(one.py\)\n +\\x1b\[2Jhm", done.stdout)
    assert "ZeroDivisionError" in done.stdout
    assert done.returncode == 1


def test_a_generated_case_is_that_of_the_run_with_the_same_seed(write, judge):
    write({**PROBLEM, "solutions/half/zero.py": "print(0)"})
    given = judge("show", "half", "gen/2", "--seed", 5, "--input-only").stdout.strip()
    assert given != judge("show", "half", "gen/2", "--input-only").stdout.strip()
    assert re.search(f"input +{given}\n", judge("run", "half", "-c", "gen/2", "--seed", 5).stdout)
    done = judge("show", "half", "gen/2", "--seed", 5, "-s", "close")
    assert re.search(rf"generators/half/gen.py, seed \d+.*\n  input +{given}\n", done.stdout)
    assert "(from the reference, a.py)" in done.stdout
    assert (headings(done)[1:], done.returncode) == (["AC: close.py"], 0)


@pytest.mark.parametrize("typed", ["1", "1.in", "cases/half/sample/1.in", "sample", "s*"])
def test_a_case_may_be_named_in_any_way_that_is_clear(write, judge, typed):
    write(PROBLEM)
    assert judge("show", "half", typed, "--input-only").stdout == "3\n"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["smaple/1"], "did you mean 'sample/1'"),
        (["gen"], "name one of gen/1, gen/2"),
        (["gen/1", "-s", "clsoe"], "did you mean 'close.py'"),
    ],
)
def test_a_mistyped_name_gets_a_suggestion(write, judge, words, said):
    write(PROBLEM)
    done = judge("show", "half", *words)
    assert done.returncode == 2
    assert said in done.stderr


def test_each_output_has_its_picture_and_a_broken_visualizer_is_only_a_note(write, judge):
    drawing = "def draw_text(text, output, answer): return '#' * int(2 * float(output))"
    write({**PROBLEM, "cases/half/visualizer.py": drawing, "solutions/half/z.py": "print(1)"})
    assert re.findall("picture +(.*)", judge("show", "half", "1").stdout) == ["###", "##"]
    write({"cases/half/visualizer.py": "def draw_text(*_): 1 / 0"})
    done = judge("show", "half", "1", "-s", "a")
    assert (done.returncode, "note: cases/half/visualizer.py failed" in done.stdout) == (0, True)


def test_the_other_outputs_are_shown_when_the_reference_fails(write, judge):
    write({**PROBLEM, "solutions/half/a.py": "1 / 0"})
    done = judge("show", "half", "gen/1")
    assert headings(done)[1:] == ["RAN: close.py", "RE: a.py"]
    assert "the reference, a.py, got RE" in done.stdout
    assert done.returncode == 2


def test_with_no_answer_the_odd_one_out_is_set_apart(write, judge):
    files = {f"solutions/p/{name}.py": f"print({n})" for name, n in (("a", 2), ("b", 1), ("c", 1))}
    write({**files, "cases/p/x.in": "", "cases/p/x/1.in": "1"})
    assert headings(judge("show", "p", "x")) == ["p: x", "RAN: 2 solutions agree", "DIFF: a.py"]


def test_long_names_and_outputs_fit_the_terminal(write, judge):
    write(
        {
            "cases/미로/경계/ação.in": "7 " * 100_000,
            "cases/미로/경계/ação.ans": "가" * 3000,
            f"solutions/미로/{'아주 긴 이름' * 9}.py": "print('가' * 3000)",
            "solutions/미로/solução.py": "print('가' * 2990 + '나')",
        }
    )
    shown = judge("show", "미로", "ação", env={"COLUMNS": "80"}).stdout
    assert "^" in shown
    assert max(map(columns, shown.splitlines())) == 80
