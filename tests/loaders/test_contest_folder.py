"""A contestant's folder as it is: several problems, editors' files and generators."""

import json

import pytest

SOURCE = "print(input())\n"
GENERATOR = "import random\nprint(random.randint(1, 99))\n"


def cases(*stems):
    return {f"{stem}.{end}": f"{stem}\n" for stem in stems for end in ("in", "out")}


def sources(*names):
    return dict.fromkeys(names, SOURCE)


def layout(problems):
    return {
        " ".join(each.name for each in problem.solutions): [case.name for case in problem.cases]
        for problem in problems
    }


def texts(problem):
    return [(case.input.read(), case.answer and case.answer.read()) for case in problem.cases]


def test_each_file_gets_its_own_cases_and_the_shared_ones(write, load_all):
    write(sources("A.py", "A_slow.py", "B.py") | cases("A1", "A2", "B1", "C1", "big", "tests/B/1"))
    assert layout(load_all("A.py", "B.py", "A_slow.py")) == {
        "A.py A_slow.py": ["A1", "A2", "big"],
        "B.py": ["B1", "big", "tests/B/1"],
    }


def test_a_brute_force_joins_the_problem_named_with_it(write, load):
    root = write(sources("A.py", "B.py", "brute.py") | cases("A1", "B1"))
    problem = load("brute.py", "B.py")
    assert layout([problem]) == {"brute.py B.py": ["B1"]}
    assert problem.case_folder == str(root / "B.cases")  # so that A never gets what stress finds


@pytest.mark.parametrize(
    ("names", "stems"),
    [
        (("1.py", "2.py"), ("1", "2")),
        (("A.py", "A2.py"), ("A1", "A2")),
        (("a.py", "b.py"), ("a1", "a2")),
        (("bfs.py", "dfs.py"), ("bfs_killer", "dfs_killer")),
        (("fast.py", "slow.py"), ("fast1", "slow1")),
    ],
)
def test_solutions_of_one_problem_keep_all_its_cases(write, load_all, names, stems):
    write(sources(*names) | cases(*stems))
    assert layout(load_all(*names)) == {" ".join(names): list(stems)}


def test_competitests_names(write, load):
    files = {f"{stem}_{word}0.txt": stem for stem in ("A.Go", "B") for word in ("input", "output")}
    write(sources("A.Go.py", "B.py") | files)
    assert texts(load("A.Go.py")) == [(b"A.Go", b"A.Go")]


def test_an_own_folder_has_settings_over_the_shared_ones(write, load):
    write(sources("A.py", "B.py") | cases("A.cases/sample/1", "B.cases/sample/1"))
    write({"problem.toml": "time_limit = 5\nmemory_limit = 64"})
    write({"A.cases/problem.toml": "time_limit = 1"})
    assert load("A.py").judging.limits[:2] == (1, 64)
    assert load("B.py").judging.limits[:2] == (5, 64)


def test_cph_gives_cases_and_limits_and_stays_private(write, load, refusal):
    tests = [{"input": "1\r\n", "output": "2"}, {"input": "3", "output": ""}]
    saved = {"tests": [*tests, {"input": "", "output": ""}], "timeLimit": 1500, "memoryLimit": 99}
    root = write(sources("a.py", "b.py") | {".cph/.a.py_0f.prob": json.dumps(saved)})
    write({".cph/.b.py_1e.prob": '{"tests": [{"input": 1}]}'})
    problem = load("a.py")
    assert texts(problem) == [(b"1\r\n", b"2"), (b"3", None)]
    assert problem.judging.limits[:2] == (1.5, 99)
    assert str(root / ".cph") in problem.private
    assert refusal("b.py").startswith(".cph/.b.py_1e.prob: is not JSON with")


def test_a_file_of_cphs_may_lack_the_hash(write, load):
    saved = json.dumps({"tests": [{"input": "1", "output": "2"}]})
    write(sources("a_1.py") | {".cph/a_1.py.prob": saved})
    assert texts(load("a_1.py")) == [(b"1", b"2")]


def test_leetgos_testcases(write, load):
    text = "target_case: 0\n\ninput:\n[1,2]\n3\noutput:\n[0]\n\ninput:\n[]\n1\noutput:\n"
    write(sources("solution.py") | {"testcases.txt": text})
    assert texts(load("solution.py")) == [(b"[1,2]\n3", b"[0]"), (b"[]\n1", None)]


def test_leetgos_own_test_code_is_left_out(write, load):
    source = "from leetgo_py import *\n# @lc code=begin\ndef f(a): ...\n# @lc code=end\nread()\n"
    write({"solution.py": source, "testcases.txt": "input:\n1\noutput:\n1\n"})
    program = load("solution.py", function="f").solutions[0].program
    assert program.source == b"\n\ndef f(a): ...\n"


def test_generators_beside_the_files_are_named_and_add_nothing_to_a_run(write, load):
    write(sources("a.py") | cases("1") | {"gen.py": GENERATOR})
    write({"constraints.py": "def constraints(i):\n    i.int('n', 1, 9)\n"})
    problem = load("a.py", "gen.py", "constraints.py")
    assert layout([problem]) == {"a.py": ["1"]}
    counts = {generator.name: generator.cases for generator in problem.generators}
    assert counts == {"gen": 0, "random": 0, "boundary": 0}
    assert {note.path for note in problem.notes} == {"gen.py", "constraints.py"}


def test_stress_draws_from_a_generator_beside_the_files(write, judge):
    write(sources("good.py") | {"bad.py": "print(int(input()) % 50)", "gen.py": GENERATOR})
    done = judge("stress", "bad.py", "good.py", "--no-save")
    assert done.returncode == 1
    assert "gen.py: is used as a generator" in done.stdout + done.stderr


def test_no_target_means_the_folder_without_its_helpers(write, load_all):
    write(sources("B.py", "scratch.py", "template.py") | cases("A1", "B1"))
    write({"A.py": "import tools", "tools.py": "", "gen.py": GENERATOR})
    problems = load_all()
    assert layout(problems) == {"A.py": ["A1"], "B.py": ["B1"]}
    assert "scratch.py" in [note.path for note in problems[0].notes]


def test_no_target_means_the_workspace_or_the_problem_that_one_is_in(write, load_all):
    write(sources("solutions/p/a.py", "solutions/q/a.py") | cases("cases/p/1", "cases/q/1"))
    assert [problem.name for problem in load_all()] == ["p", "q"]
    assert [problem.name for problem in load_all(cwd="solutions/q")] == ["q"]


def test_only_a_function_loses_the_labels_of_its_cases(write, load):
    write({"f.py": "def f(a): ...", "1.in": "Input: a = 1\n", "1.out": "Output: 2\nExplanation: x"})
    write({"2.in": "Example 2:\nInput: a = 3\nOutput: 4\n"})
    assert texts(load("f.py", function="f")) == [(b"a = 1\n", b"2\n"), (b"a = 3\n", b"4\n")]
    write(sources("echo.py") | {"s.py": "class Solution:\n    def g(self, a): ..."})
    assert texts(load("s.py"))[0] == (b"a = 1\n", b"2\n")
    assert texts(load("echo.py"))[0][0] == b"Input: a = 1\n"
