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


def with_answers(body, *pairs):
    files = {name: text for name, text in checker(body).items() if name[-3:] not in (".in", "ans")}
    for number, (given, answer) in enumerate(pairs):
        files |= {f"cases/p/{number}.in": f"{given}\n", f"cases/p/{number}.ans": f"{answer}\n"}
    return files | {"solutions/p/right.py": f"print({dict(pairs)!r}[int(input())])"}


@pytest.mark.parametrize(
    ("body", "answers", "words"),
    [
        ("return o in (['1'], ['2'], ['3'])", ["1", "2", "3"], "another case's answer"),
        ("return o in (['Yes'], ['No'])", ["Yes", "Yes"], "yes and no swapped"),
        ("return o in (a, ['-1'])", ["4", "5", "-1"], "no solution"),
        ("return o in (a, ['NO'] * int(text))", ["YES 1", "NO\nYES 2"], "no solution"),
    ],
)
def test_a_checker_that_accepts_a_well_formed_wrong_output(audit, body, answers, words):
    report = audit(with_answers(body, *enumerate(answers, 1)))
    assert [fix for message, fix in on("checker", report) if words in message] == [True]


def test_a_checker_that_looks_only_at_a_numbers_range_is_not_passed_over(audit):
    body = "return len(o) == 2 and o[0] == a[0] and o[1] in list('123456789')"
    report = audit(checker(body))
    assert report.ok and "its last number a little off" in report.unchecked[0]


def test_a_tolerance_that_lost_its_minus_sign(audit):
    settings = PACKAGE["p/problem.yaml"] + "\nvalidator_flags: float_tolerance 1e6"
    [(message, must_fix)] = on("checker", audit({**PACKAGE, "p/problem.yaml": settings}))
    assert must_fix and "1e+06" in message


THIRD_CASE = {"cases/p/3.in": "4\n", "cases/p/3.ans": "4 4\n"}
ASKS = """import sys
n = open(sys.argv[1]).read().strip()
print(n, flush=True)
words = sys.stdin.read().split()
"""


@pytest.mark.parametrize(
    ("test", "is_sound"),
    [("words == [n, n]", True), ("len(words) == 2 and set(words) <= set('12345')", False)],
)
def test_an_interactor_meets_a_spoilt_dialogue(audit, test, is_sound):
    tool = {"cases/p/interactor.py": f"{ASKS}sys.exit(not ({test}))"}
    report = audit({**PROBLEM, **THIRD_CASE, **tool})
    assert report.ok == is_sound == (not report.unchecked)
    assert is_sound or "another case's answer" in on("checker", report)[0][0]


TWO_PASSES = """import sys
n, words = open(sys.argv[1]).read().strip(), sys.stdin.read().split()
if n[0] != "-":
    if words != [n, n]:
        sys.exit(43)
    open(sys.argv[3] + "nextpass.in", "w").write(f"-{n}\\n")
    sys.exit(42)
"""


@pytest.mark.parametrize(("test", "is_sound"), [("words == [n, n]", True), ("words", False)])
def test_the_checker_is_tried_in_the_last_pass_too(audit, test, is_sound):
    files = {
        "p/problem.yaml": "validation: custom multi-pass\nlimits: {time_limit: 2}",
        "p/output_validators/v/v.py": f"{TWO_PASSES}sys.exit(42 if {test} else 43)",
    }
    assert (not on("checker", audit({**PACKAGE, **files}))) == is_sound


def test_a_kattis_packages_tests_of_its_validators_are_run_or_named(audit):
    files = {
        "p/input_validators/v.py": "import sys\nsys.exit(42 + (int(input()) > int(sys.argv[1])))",
        "p/data/testdata.yaml": "input_validator_flags: 500",
        "p/data/invalid_input/refused.in": "501\n",
        "p/data/invalid_input/missed.in": "0\n",
        "p/data/invalid_input/small/testdata.yaml": "input_validator_flags: 5",
        "p/data/invalid_input/small/refused.in": "6\n",
        "p/data/invalid_answer/1.in": "1\n",
    }
    for name, output in [
        ("invalid_output/a", "1"),
        ("invalid_output/b", "NO"),
        ("valid_output/c", "No"),
    ]:
        texts = {"in": "1", "ans": "no", "out": output}
        files |= {f"p/data/{name}.{ending}": text for ending, text in texts.items()}
    report = audit({**PACKAGE, **files})
    missed, lax = [each.message for each in report.findings if each.must_fix]
    assert "invalid_input/missed.in" in missed and "invalid_output/b.in" in lax
    assert "p/data/invalid_answer" in report.unchecked


LAX = "def validate(text):\n    pass\n"


@pytest.mark.parametrize(
    ("files", "inputs"),
    [
        ({**PROBLEM, "cases/p/validator.py": LAX}, "the inputs are"),
        ({**PACKAGE, "p/input_validators/v.py": "raise SystemExit(42)"}, "the inputs are"),
        (
            {
                **SCORED,
                "cases/p/validator.py": LAX,
                "cases/p/all/validator.py": PROBLEM["cases/p/validator.py"],
            },
            "the inputs in no group are",
        ),
    ],
)
def test_a_validator_that_lets_junk_through_has_checked_nothing(audit, files, inputs):
    assert f"whether {inputs} valid, as no validator refuses junk" in audit(files).unchecked
