"""Solutions that agree only because nothing was asked or answered do not pass."""

import pytest

import judge
from judge import InputError, Overrides, Verdict

PAIR = "def generate(rng): return rng.randint(1, 9), rng.randint(1, 9)"
METHOD = "class Solution:\n    def twoSum(self, a, b):\n        return a {} b"
READS_ALL = "import sys\nprint({}(map(int, sys.stdin.read().split() or [0])))"


@pytest.mark.parametrize("command", [judge.run, judge.stress, judge.audit])
def test_a_function_that_nobody_defines_is_refused_with_the_nearest_name(write, command):
    root = write({"a.py": METHOD.format("+"), "b.py": METHOD.format("*"), "g.py": PAIR})
    overrides = Overrides(function="twosum", generators=("g.py",))
    with pytest.raises(InputError, match=r"no solution defines .*'twosum'; did you mean 'twoSum'"):
        command("a.py", "b.py", cwd=root, overrides=overrides)


@pytest.mark.parametrize("source", ["def f(s): exit(0)", "", "def other(s): return 'x'"])
def test_no_result_is_not_the_empty_string(run_problem, verdicts, source):
    files = {"problem.toml": 'function = "f"', "1.in": '"a"', "1.ans": '""'}
    report = run_problem(files, {"right.py": "def f(s): return ''", "none.py": source})
    assert verdicts(report) == {"none.py": "WA", "right.py": "AC"}


@pytest.mark.parametrize(
    ("settings", "source", "said"),
    [("", "pass", "every output is empty"), ('function = "f"', "def f(a): a.sort()", "is None")],
)
def test_blank_results_are_an_error_in_run_and_in_stress(
    run_problem, tmp_path, settings, source, said
):
    generators = {"g.py": "def generate(rng): return f'[{rng.random()}]'"}
    report = run_problem({"problem.toml": settings}, {"a.py": source, "b.py": source}, generators)
    assert said in report.errors[0]
    assert said in judge.stress("p", cwd=tmp_path, count=50).errors[0]


def test_some_blank_answers_among_real_ones_are_fine(run_problem):
    source = "n = int(input())\nprint(*range(n))"
    assert run_problem({"1.in": "0", "2.in": "2"}, {"a.py": source, "b.py": source}).ok


@pytest.mark.parametrize(
    ("generator", "said"),
    [
        ("def gen(rng): return '1 2'", "does nothing when run"),
        ("print()", "an empty input for every seed"),
        ("print(2, 2)", "the same input for every seed"),
        ("def generate(rng, size): return '2 2'", "the same input for every seed"),
    ],
)
@pytest.mark.parametrize("command", [judge.run, judge.stress])
def test_a_generator_that_gives_one_input_is_refused(write, command, generator, said):
    solutions = {f"solutions/p/{name}.py": READS_ALL.format(name) for name in ("min", "max")}
    root = write({"cases/p/problem.toml": "", "generators/p/g.py": generator, **solutions})
    with pytest.raises(InputError, match=said):
        command("p", cwd=root)


def test_a_generator_of_one_case_may_be_fixed(run_problem):
    solutions = {"a.py": READS_ALL.format("max"), "b.py": READS_ALL.format("max")}
    assert run_problem({"problem.toml": "[generate]\ng = 1"}, solutions, {"g.py": "print(2, 3)"}).ok


def test_a_file_that_must_fail_is_never_the_reference(write):
    wrong = "# judge: expect WA\nprint(0)"
    root = write({"good.py": "print(input())", "wrong.py": wrong, "g.py": "print(1)"})
    with pytest.raises(InputError, match="expected to fail"):
        judge.stress("good.py", "wrong.py", cwd=root, overrides=Overrides(generators=("g.py",)))
    assert not (root / "found").exists()


def test_an_answer_that_some_solution_gives_is_not_doubted(run_problem):
    wrong = {"a.py": "print(2)", "b.py": "print(2)"}
    assert "may be wrong" in run_problem({"1.in": "", "1.ans": "1"}, wrong).notes[0]
    assert not run_problem({}, {"right.py": "print(1)"}).notes


def test_what_stress_saves_the_next_run_checks_in_the_same_way(write):
    root = write(
        {
            "cases/p/constraints.py": "def constraints(i): i.int('n', 1, 1000)",
            "cases/p/problem.toml": "[generate]\nrandom = 0\nboundary = 0",
            "solutions/p/brute.py": "print(input())",
            "solutions/p/bug.py": "# judge: expect WA\nprint(min(int(input()), 5))",
        }
    )
    assert judge.stress("p", solutions="bug", cwd=root, seed=1).failures
    [problem] = judge.run("p", cwd=root).problems
    assert problem.solutions[1].verdict is Verdict.WA
