"""A checker is tried before it is trusted, and nothing but its own report counts."""

import pytest

import judge
from judge import InputError, Verdict

SUM = "a, b = map(int, input().split())\nprint(a + b)"
WRONG_WHEN_LARGE = "a, b = map(int, input().split())\nprint(a + b if a < 5 else 0)"
CASES = {"1.in": "1 2", "1.ans": "3", "2.in": "7 2"}
PAIRS = {"g.py": "def generate(rng): return f'{rng.randint(1, 9)} {rng.randint(1, 9)}'"}
CMS = """import sys
answer, output = (open(path).read().split() for path in sys.argv[2:4])
print(1 if output == answer else 0.5 if output[:1] == ['half'] else 0)
print('translate:success' if output == answer else 'translate:wrong', file=sys.stderr)
"""
NEEDS_AN_ANSWER = {
    "accepts all without one": "return all(a == b for a, b in zip(got + [''], want))",
    "wants an empty output": "return got == want",
    "crashes": "return got == answer.split()",
}


def comparing(how):
    head = (
        "def check(text, output, answer):\n    got, want = output.split(), (answer or '').split()"
    )
    return f"{head}\n    {NEEDS_AN_ANSWER[how]}"


def as_program(protocol, source, **more):
    return {"checker.py": source, "problem.toml": f'protocol = "{protocol}"', **CASES, **more}


@pytest.mark.parametrize(
    "files",
    [
        {"checker.py": "def check(*_): return True", **CASES},
        {"checker.py": "def check(*_): return True"},
        as_program("testlib", CMS),
        as_program("kattis", "exit(42)"),
    ],
)
def test_one_that_accepts_anything_is_refused_by_every_command(write, files):
    root = write(
        {f"cases/p/{name}": text for name, text in files.items()}
        | {"generators/p/g.py": PAIRS["g.py"], "solutions/p/a.py": SUM, "solutions/p/b.py": SUM}
    )
    for command in (judge.run, judge.stress, judge.audit):
        with pytest.raises(InputError, match="accepts both junk and an empty output"):
            command("p", cwd=root)


def test_an_edited_checker_is_tried_again(run_problem):
    assert run_problem({"checker.py": comparing("crashes"), **CASES}, {"a.py": SUM}).ok
    with pytest.raises(InputError, match="accepts both"):
        run_problem({"checker.py": "def check(*_): return True", **CASES}, {"a.py": SUM})


def test_the_cms_protocol(run_problem, verdicts):
    solutions = {"a.py": SUM, "half.py": "print('half')", "junk.py": "print('x')"}
    report = run_problem(as_program("cms", CMS, **{"2.ans": "9"}), solutions)
    assert verdicts(report) == {"a.py": "AC AC", "half.py": "WA WA", "junk.py": "WA WA"}
    half = report.solutions[1].results[0]
    assert (half.score, half.score_is_fraction, half.message) == (0.5, True, "wrong")


@pytest.mark.parametrize("source", ["print('yes')", "print(2)", "print(1); exit(1)"])
def test_a_cms_checker_that_gives_no_outcome_is_je(run_problem, source):
    assert run_problem(as_program("cms", source), {"a.py": SUM}).solutions[0].verdict is Verdict.JE


@pytest.mark.parametrize("how", NEEDS_AN_ANSWER)
def test_one_that_needs_an_answer_gets_a_trusted_output(run_problem, verdicts, how):
    solutions = {"good.py": SUM, "bad.py": "# judge: expect WA\n" + WRONG_WHEN_LARGE}
    report = run_problem({"checker.py": comparing(how), **CASES}, solutions)
    assert verdicts(report) == {"bad.py": "AC WA", "good.py": "AC RAN"}


@pytest.mark.parametrize("how", NEEDS_AN_ANSWER)
def test_trusted_solutions_are_held_to_each_other_through_it(run_problem, verdicts, how):
    files = {"checker.py": comparing(how), **CASES, "3.in": "2 2"}
    report = run_problem(files, {"good.py": SUM, "bad.py": WRONG_WHEN_LARGE})
    assert verdicts(report) == {"bad.py": "AC DIFF AC", "good.py": "AC DIFF AC"}


def test_with_nobody_to_answer_the_case_stays_unchecked(run_problem, verdicts):
    files = {"checker.py": comparing("accepts all without one"), **CASES}
    assert verdicts(run_problem(files, {"bad.py": WRONG_WHEN_LARGE})) == {"bad.py": "AC RAN"}


def test_stress_gives_it_an_answer_too(write):
    files = {"g.py": PAIRS["g.py"], "good.py": SUM, "bad.py": WRONG_WHEN_LARGE}
    root = write({**files, "c.py": comparing("accepts all without one")})
    overrides = judge.Overrides(checker="c.py", generators=("g.py",))
    report = judge.stress("bad.py", "good.py", cwd=root, overrides=overrides, seed=1, save=False)
    assert report.failures[0].case.input.read() == b"5 1\n"


def test_it_keeps_no_state_between_outputs(run_problem, verdicts):
    checker = (
        "import _seen\ncalls = []\ndef check(text, output, answer):\n"
        "    calls.append(1); _seen.count += 1\n"
        "    return len(calls) == _seen.count == 1 and output.split() == ['3']"
    )
    files = {"checker.py": checker, "_seen.py": "count = 0", "1.in": "1 2", "2.in": "2 1"}
    report = run_problem(files, {"a.py": SUM, "b.py": SUM}, jobs=1)
    assert verdicts(report) == {"a.py": "AC AC", "b.py": "AC AC"}


@pytest.mark.parametrize(
    "output",
    [
        "partially correct (100)",
        "partially correct (1)",
        "points 100",
        'Traceback (most recent call last):\n  File "x.py", line 1\nKeyError: 1',
    ],
)
def test_a_quoted_output_is_not_the_checkers_report(run_problem, output):
    checker = (
        "import sys\ngot, want = (open(path).read() for path in sys.argv[2:4])\n"
        "if got != want: sys.exit('got:\\n' + got)"
    )
    files = as_program("testlib", checker, **{"2.ans": "9"})
    result = run_problem(files, {"a.py": f"print({output!r})"}).solutions[0].results[0]
    assert (result.verdict, result.score) == (Verdict.WA, None)


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        ({"checker.py": "def check(_, output, answer): return int(output) == 3"}, "return False"),
        (as_program("testlib", "import sys\nexit(int(open(sys.argv[2]).read()) != 3)"), "with 1"),
    ],
)
def test_choking_on_junk_shows_the_output_and_how_to_reject_it(run_problem, files, advice):
    [result, *_] = run_problem(files | CASES, {"a.py": "print('three')"}).solutions[0].results
    assert result.verdict is Verdict.JE
    assert "on the output 'three'" in result.message
    assert advice in result.message
