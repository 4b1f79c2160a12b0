import pytest

import judge as api
from judge.report.audit import render_audit

RIGHT = "n = input()\nprint(n, n)\n"
PROBLEM = {
    "cases/p/1.in": "2\n",
    "cases/p/1.ans": "2 2\n",
    "cases/p/2.in": "3\n",
    "cases/p/2.ans": "3 3\n",
    "cases/p/validator.py": "def validate(text):\n    int(text)\n",
    "solutions/p/right.py": RIGHT,
}
PACKAGE = {
    "p/problem.yaml": "limits: {time_limit: 2}",
    "p/data/secret/1.in": "2\n",
    "p/data/secret/1.ans": "2 2\n",
    "p/data/secret/2.in": "500\n",
    "p/data/secret/2.ans": "500 500\n",
    "p/submissions/accepted/a.py": RIGHT,
}


@pytest.fixture
def audit(write):
    return lambda files: api.audit("p", cwd=write(files), seconds=2)


def on(topic, report):
    return [(each.message, each.must_fix) for each in report.findings if each.topic == topic]


def last_line(report):
    return render_audit(report, width=200, colour=False).splitlines()[-1]


def checker(body):
    source = (
        f"def check(text, output, answer):\n    o, a = output.split(), answer.split()\n    {body}"
    )
    return {**PROBLEM, "cases/p/checker.py": source}


def test_a_sound_problem_has_nothing_to_fix(audit):
    report = audit(checker("return o == a"))
    assert not on("checker", report)
    assert last_line(report).startswith("Nothing to fix")


@pytest.mark.parametrize(
    ("body", "words", "must_fix"),
    [
        ("return o == a[: len(o)]", "accepts an empty output", True),
        ("return bool(o) and o == a[: len(o)]", "without its last value", True),
        ("return len(o) == 2 and o[0] == a[0]", "junk for its last value", True),
        ("return o[:2] == a", "twice over", False),
        ("return list(map(int, o)) == list(map(int, a))", "ValueError", True),
    ],
)
def test_a_checkers_flaw_is_named(audit, body, words, must_fix):
    report = audit(checker(body))
    assert [fix for message, fix in on("checker", report) if words in message] == [must_fix]
    assert report.ok != must_fix


def test_an_interactor_that_accepts_silence(audit):
    interactor = "import sys\nprint(open(sys.argv[1]).read(), flush=True)\nsys.stdin.readline()\n"
    files = {"cases/p/interactor.py": interactor, "cases/p/problem.toml": "protocol = 'testlib'"}
    [(message, must_fix), _] = on("checker", audit({**PROBLEM, **files}))
    assert must_fix and "interactor.py accepts an empty output" in message


def test_a_packages_validator_refuses_a_case(audit):
    report = audit({**PACKAGE, "p/input_validators/v.ctd": "INT(1, 100) NEWLINE"})
    [(message, must_fix)] = on("invalid", report)
    assert must_fix and message.startswith("p/data/secret/2.in")


@pytest.mark.parametrize(
    ("name", "source"), [("v.viva", "<x>;"), ("v.py", "map(int, input().split())[0]")]
)
def test_a_validator_that_cannot_run_is_no_fault_but_is_not_passed_over(audit, name, source):
    report = audit({**PACKAGE, f"p/input_validators/{name}": source})
    assert report.ok
    assert any(name in each for each in report.unchecked)
    assert "not checked" in last_line(report) and "Nothing to fix" not in last_line(report)


def test_without_constraints_a_sample_shows_what_belongs_to_the_format(audit):
    files = {
        **PROBLEM,
        "cases/p/sample/1.in": "01\n",
        "cases/p/sample/1.ans": "01 01\n",
        "cases/p/1.in": "02\n",
        "cases/p/1.ans": "02 02\n",
        "cases/p/2.in": "3 \n",
    }
    flaw = "cases/p/2.in: line 1: a space at the end of the line"
    assert on("untidy", audit(files)) == [(flaw, False)]


def test_constraints_say_which_words_are_numbers(audit):
    files = {
        **PROBLEM,
        "cases/p/constraints.py": "def constraints(i):\n    i.int('n', 2, 3)\n",
        "cases/p/problem.toml": "[generate]\nrandom = 0\nboundary = 0",
        "cases/p/1.in": "+2\n",
        "cases/p/1.ans": "+2 +2\n",
    }
    flaw = "cases/p/1.in: line 1: n = +2 should be written 2"
    assert on("untidy", audit(files)) == [(flaw, False)]


SCORED = {
    **PROBLEM,
    "cases/p/problem.toml": "[subtasks]\nall = 100",
    "cases/p/all/1.in": "5\n",
    "cases/p/all/1.ans": "5 5\n",
}


def test_a_wrong_solution_may_earn_full_marks_only_if_it_says_so(audit):
    [(message, must_fix)] = on(
        "score", audit({**SCORED, "solutions/p/five.py": "# judge: expect WA\nprint(5, 5)"})
    )
    assert must_fix and "five.py" in message and "100 points" in message
    assert audit({"solutions/p/five.py": "# judge: expect WA score 100\nprint(5, 5)"}).ok


def test_a_stated_score_must_be_met(audit):
    report = audit({**SCORED, "solutions/p/five.py": "# judge: expect score 20-40\nprint(5, 5)"})
    assert on("verdict", report) == [("five.py: expected a score of 20 to 40, but got 100", True)]
