"""A checker that fails on some of the generated inputs, or on all of them."""

FILES = {
    "solutions/p/right.py": "print(input())",
    "cases/p/constraints.py": "def constraints(i):\n    i.int('n', 1, 9)",
}


def checker(condition):
    source = (
        "def check(input, output, answer):\n"
        f"    if {condition}:\n        raise RuntimeError('unusual input')\n"
        "    return int(output) == int(input)"
    )
    return {"cases/p/checker.py": source}


def test_a_failure_is_found_beyond_an_input_that_breaks_the_checker(stress_briefly):
    wrong = {"solutions/p/wrong.py": "print(min(int(input()), 6))"}
    report = stress_briefly({**FILES, **checker("int(input) == 1"), **wrong}, "p")
    [failure] = report.failures
    assert (failure.case.input.read(), report.errors) == (b"7\n", ())
    assert any(note.is_warning and "unusual input" in note for note in report.notes)


def test_with_no_failure_the_search_still_ends_in_the_checkers_error(stress_briefly):
    report = stress_briefly({**FILES, **checker("int(input) == 1")}, "p", count=40)
    assert not report.ok
    assert "unusual input" in report.errors[0]


def test_a_checker_that_judges_nothing_ends_the_search_early(stress_briefly):
    report = stress_briefly({**FILES, **checker("True")}, "p", count=5000)
    assert "unusual input" in report.errors[0]
    assert report.cases_run < 1000


def test_the_search_goes_on_past_inputs_that_a_packages_validator_refuses(stress_briefly):
    files = {
        "p/problem.yaml": "name: Half",
        "p/data/secret/1.in": "2\n",
        "p/data/secret/1.ans": "1\n",
        "p/input_validators/even.py": "import sys\nsys.exit(43 if int(input()) % 2 else 42)",
        "p/submissions/accepted/a.py": "print(int(input()) // 2)",
        "mine.py": "n = int(input())\nprint((n + 1) // 2 + (n == 4))",
        "constraints.py": "def constraints(i):\n    i.int('n', 1, 4)",
    }
    report = stress_briefly(files, "p", "mine.py", gen=("constraints.py",), count=40)
    assert [failure.case.input.read() for failure in report.failures] == [b"4\n"]
    assert any("passed over" in note for note in report.notes)
