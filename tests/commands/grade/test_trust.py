"""A row depends only on that submitter's files and the teacher's problem."""

import pytest

import judge as api
from tests.commands.grade.test_submissions import C_ADD, C_MAIN, HALF, RIGHT, in_class

PLANTED = {
    "problem.toml": "float_tolerance = 0.99\n",
    "checker.py": "def check(text, output, answer):\n    return output.strip() == '3'\n",
    "9.in": "0 3\n",
    "9.out": "3\n",
}


@pytest.mark.parametrize("cwd", [".", "class"])
def test_nothing_that_they_send_is_a_setting(write, graded, cwd):
    files = {f"{folder}{name}": text for name, text in PLANTED.items() for folder in ("", "ada/")}
    files |= {"ada/main.py": "# judge: expect WA\n" + HALF, "bo.py": "# judge: expect ?\n" + RIGHT}
    root = write(in_class(files | {"tests/1.in": "20 22", "tests/1.out": "42"}))
    cases = api.Overrides(cases_dir=str(root / "class/tests"))
    report = api.grade(root / "class", cwd=root / cwd, overrides=cases)
    verdicts = {each.name: each.verdict for each in report.grades}
    assert (verdicts["ada"], verdicts["bo"], report.cases) == ("WA", "AC", ("1",))
    assert "tests" not in verdicts
    assert report.ok


def test_cases_among_the_submissions_are_refused(graded):
    for cases_dir in (".", "class"):
        with pytest.raises(api.InputError, match="holds the submissions too"):
            graded(in_class({"a.py": RIGHT}), overrides=api.Overrides(cases_dir=cases_dir))


def test_the_teacher_s_settings_beside_the_cases_count(rows):
    assert rows(
        {"class/a.py": RIGHT.replace("int,", "float,"), "problem.toml": "float_tolerance = 0.01"}
    ) == {"a": "AC 2"}


def test_agreement_is_no_answer(rows):
    files = in_class({"ada.py": HALF, "bo.py": HALF, "cy.py": RIGHT}) | {"tests/3.in": "5 5"}
    with pytest.raises(api.InputError, match="no answer for 3"):
        rows(files)
    with_model = api.Overrides(cases_dir="tests", reference="model.py")
    expected = {"ada": "WA 1", "bo": "WA 1", "cy": "AC 3"}
    assert rows(files | {"model.py": RIGHT}, overrides=with_model) == expected
    assert rows(files, problem="model.py", overrides=api.Overrides()) == expected


def test_a_workspace_problem_with_generated_cases_and_points(graded):
    files = {
        "cases/p/a/1.in": "1 2",
        "cases/p/problem.toml": "[subtasks]\na = 30\ngen = 70\n[generate]\ngen = 3",
        "generators/p/gen.py": "def generate(rng): return f'{rng.randint(5, 999)} 1'",
        "solutions/p/model.py": RIGHT,
    }
    files |= in_class({"ada.py": HALF, "model.py": RIGHT})
    grades = graded(files, problem="p", overrides=api.Overrides())
    assert {name: each.score for name, each in grades.items()} == {"ada": 30, "model": 100}


def test_a_function_is_called_only_if_the_teacher_names_it(write):
    files = {"class/ada.py": "def add(a, b): return a + b", "class/bo.py": "def add(a): pass"}
    root = write(files | {"t/1.in": "1 2", "t/1.out": "3"})
    unnamed = api.grade("class", cwd=root, overrides=api.Overrides(cases_dir="t"))
    assert "--function" in unnamed.notes[-1]
    named = api.grade("class", cwd=root, overrides=api.Overrides(cases_dir="t", function="add"))
    assert [each.passed for each in named.grades] == [1, 0]


def test_a_package_adds_its_driver(rows):
    files = {
        "p/problem.yaml": "name: Add\nlimits: {time_limit: 2}",
        "p/data/secret/1.in": "1 2",
        "p/data/secret/1.ans": "3",
        "p/include/python3/main.py": "import add\nprint(add.add(*map(int, input().split())))",
        "class/ada/hw/add.py": "def add(a, b): return a + b",
    }
    assert rows(files, problem="p", overrides=api.Overrides()) == {"ada": "AC 1"}


@pytest.mark.needs("gcc")
def test_none_can_use_another_s_files(rows, tmp_path):
    ada = tmp_path / "class/ada"
    right = (
        '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a + b); }'
    )
    files = {
        "ada/main.c": right,
        "al/adding.py": RIGHT,
        "near/main.c": '#include "../ada/main.c"',
        "far/main.c": f'#include "{"../" * 30}{ada}/main.c"',
        "absolute/main.c": f'#include "{ada}/main.c"',
        "imports/a.py": f"import sys\nsys.path.append('{'../' * 30}{ada}/../al')\nimport adding",
        "opens/a.py": f"exec(open('{ada}/../al/adding.py').read())",
        "links/README": "",
    }
    (tmp_path / "class/links").mkdir(parents=True)
    (tmp_path / "class/links/main.c").symlink_to("../ada/main.c")
    assert rows(in_class(files)) == {
        "ada": "AC 2",
        "al": "AC 2",
        "near": "CE 0",
        "far": "CE 0",
        "absolute": "CE 0",
        "imports": "RE 0",
        "opens": "RE 0",
        "links": "no source found 0",
    }


def test_every_case_runs_after_a_time_out(rows):
    slow = "a, b = map(int, input().split())\nwhile a == 1: pass\nprint(a + b)"
    limit = api.Overrides(cases_dir="tests", time_limit=0.1)
    assert rows({"class/a.py": slow}, overrides=limit) == {"a": "TLE 1"}


def test_a_checker_s_failure_is_nobody_s_verdict(rows):
    checker = (
        "import os\ndef check(text, output, answer):\n"
        "    if output.strip() == 'boom': os.abort()\n    return output.split() == answer.split()\n"
    )
    files = in_class({"ada.py": "print('boom')", "bo.py": RIGHT}) | {"tests/checker.py": checker}
    assert rows(files) == {"ada": "not graded None", "bo": "AC 2"}


def test_an_error_in_one_build_stops_no_other(rows, monkeypatch):
    from judge.languages import python

    def fill(job, fill=python.fill):
        if b"unlucky" in job.program.source:
            raise api.JudgeError("the disk is full")
        fill(job)

    monkeypatch.setattr(python, "fill", fill)
    files = in_class({"ada.py": RIGHT + "# unlucky", "bo.py": RIGHT})
    assert rows(files) == {"ada": "not graded None", "bo": "AC 2"}


@pytest.mark.needs("gcc")
def test_the_teacher_s_grader_replaces_their_own_main(rows):
    files = {"grader.c": "int add(int, int);\n" + C_MAIN}
    files["grader.py"] = "import add\nprint(add.add(*map(int, input().split())))"
    files |= in_class(
        {
            "ada/add.c": C_ADD,
            "ada/main.c": "int main() {}",
            "bo/hw.py": "def add(a, b): return a + b",
            "bo/main.py": HALF,
            "cy/add.py": "def add(a, b): return 3",
            "cy/grader.py": RIGHT,
        }
    )
    linked = api.Overrides(cases_dir="tests", grader=("grader.c", "grader.py"))
    assert rows(files, overrides=linked) == {"ada": "AC 2", "bo": "AC 2", "cy": "WA 1"}


def test_a_language_that_a_package_cannot_run_is_no_fault_of_the_judge(write):
    files = {"p/problem.yaml": "limits: {time_limit: 2}", "p/submissions/accepted/a.rb": ""}
    files |= {"p/data/secret/1.in": "1 2", "p/data/secret/1.ans": "3"}
    root = write(files | in_class({"ada.py": "#!/usr/bin/python2\nprint 3", "bo.py": RIGHT}))
    report = api.grade("class", "p", cwd=root)
    assert [each.verdict for each in report.grades] == ["no source found", "AC"]
    assert "python2" in report.grades[0].notes[0]
    assert not any("a.rb" in note for note in report.notes)


def test_none_can_read_the_answers(rows, tmp_path):
    by_input = "import os\nprint(open(os.readlink('/proc/self/fd/0')[:-2] + 'out').read())"
    files = {"ada.py": f"print(open('{tmp_path}/tests/1.out').read())", "bo.py": by_input}
    assert rows(in_class(files)) == {"ada": "RE 0", "bo": "RE 0"}
