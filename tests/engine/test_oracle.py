"""What is right for a case: its answer file, the reference, or the solutions' agreement."""

import pytest

ECHO, ONE, CRASH = "print(input())", "print(1)", "raise SystemExit(1)"
UNANSWERED = {"1.in": "1", "2.in": "2"}
WITH_REFERENCE = {**UNANSWERED, "problem.toml": 'reference = "ref"'}


def test_an_empty_answer_file_is_checked(run_problem, verdicts):
    report = run_problem({"1.in": "1", "1.ans": ""}, {"quiet.py": "", "loud.py": ONE})
    assert verdicts(report) == {"loud.py": "WA", "quiet.py": "AC"}


def test_the_reference_is_accepted_only_where_another_agrees(run_problem, verdicts):
    report = run_problem(WITH_REFERENCE, {"ref.py": ECHO, "one.py": ONE})
    assert verdicts(report) == {"one.py": "AC WA", "ref.py": "AC RAN"}


def test_a_lone_solution_with_no_answers_is_an_error(run_problem, verdicts):
    report = run_problem(WITH_REFERENCE, {"ref.py": ECHO})
    assert verdicts(report) == {"ref.py": "RAN RAN"}
    assert "no case was checked" in report.errors[0]


def test_solutions_that_agree_against_the_reference_are_pointed_out(run_problem):
    report = run_problem(WITH_REFERENCE, {"ref.py": ONE, "a.py": ECHO, "b.py": ECHO + " "})
    assert "a.py, b.py agree against the answer on 2: the reference" in report.notes[0]


@pytest.mark.parametrize(("source", "own"), [(CRASH, "RE RE"), ("print(", "CE CE")])
def test_a_failed_reference_is_never_another_solutions_verdict(run_problem, verdicts, source, own):
    report = run_problem(WITH_REFERENCE, {"ref.py": source, "a.py": ECHO})
    assert verdicts(report) == {"a.py": "JE JE", "ref.py": own}
    assert "the reference, ref.py, got" in report.errors[0]


def test_agreement_is_the_answer_for_the_rest(run_problem, verdicts):
    solutions = {"a.py": ECHO, "b.py": ECHO, "wrong.py": "# judge: expect WA\n" + ONE}
    report = run_problem(UNANSWERED, solutions)
    assert verdicts(report) == {"a.py": "AC AC", "b.py": "AC AC", "wrong.py": "AC WA"}
    assert report.ok


def test_a_lone_trusted_solution_is_the_reference_for_the_others(run_problem, verdicts):
    report = run_problem(UNANSWERED, {"a.py": ECHO, "wrong.py": "# judge: expect WA\n" + ONE})
    assert verdicts(report) == {"a.py": "RAN RAN", "wrong.py": "AC WA"}
    assert (report.ok, report.problem.reference) == (True, "a.py")


def test_a_solution_that_is_alone_keeps_its_own_crash(run_problem, verdicts):
    report = run_problem(UNANSWERED, {"a.py": CRASH})
    assert (verdicts(report), report.errors) == ({"a.py": "RE RE"}, ())


def test_a_compile_error_makes_no_reference_of_the_only_other_solution(run_problem, verdicts):
    report = run_problem(UNANSWERED, {"a.py": CRASH, "b.py": "print("})
    assert (verdicts(report), report.errors) == ({"a.py": "RE RE", "b.py": "CE CE"}, ())


def test_a_majority_is_not_the_truth(run_problem, verdicts):
    report = run_problem(UNANSWERED, {"a.py": ECHO, "b.py": ECHO, "odd.py": ONE})
    assert verdicts(report) == {"a.py": "AC RAN", "b.py": "AC RAN", "odd.py": "AC DIFF"}
    odd = report.solutions[2].results[1]
    assert odd.message.startswith("differs from a.py")
    assert (odd.evidence.expected.data, odd.evidence.actual.data) == (b"2\n", b"1\n")


def test_on_a_tie_everyone_differs(run_problem, verdicts):
    report = run_problem(UNANSWERED, {"a.py": ECHO, "b.py": ONE})
    assert verdicts(report) == {"a.py": "AC DIFF", "b.py": "AC DIFF"}


@pytest.mark.parametrize("cases", [UNANSWERED, WITH_REFERENCE])
def test_filters_never_change_a_verdict(run_problem, verdicts, cases):
    solutions = {"ref.py": ECHO, "b.py": ECHO, "odd.py": ONE}
    whole = verdicts(run_problem(cases, solutions))
    for name in solutions:
        assert verdicts(run_problem(cases, solutions, solutions=name)) == {name: whole[name]}
        alone = run_problem(cases, solutions, solutions=name, cases="2")
        assert verdicts(alone) == {name: whole[name].split()[1]}


def test_large_outputs_are_kept_as_answers(run_problem, verdicts):
    big = "print(*range(int(input()) * 50_000))"
    wrong = "print(*range(int(input()) * 50_000 - 1), 0)"
    report = run_problem(WITH_REFERENCE, {"ref.py": big, "same.py": big, "wrong.py": wrong})
    assert verdicts(report) == {"ref.py": "AC AC", "same.py": "AC AC", "wrong.py": "WA WA"}


@pytest.mark.parametrize("padding", [0, 3_000_000])
def test_a_case_saved_on_windows_reaches_the_solution_clean(run_problem, verdicts, padding):
    line = b"x" * padding
    cases = {
        "1.in": b"\xef\xbb\xbf1\r\n" + line + b"\r\n2",
        "1.ans": b"\xef\xbb\xbf1\r\n" + line + b"\r\n2",
        "problem.toml": 'compare = "exact"',
    }
    source = (
        "import sys\ndata = sys.stdin.buffer.read()\n"
        "assert data[:2] == b'1\\n' and data[-3:] == b'\\n2\\n'\nsys.stdout.buffer.write(data)"
    )
    assert verdicts(run_problem(cases, {"copy.py": source})) == {"copy.py": "AC"}


def test_exact_accepts_the_saved_bytes_and_shows_a_carriage_return(run_problem, verdicts):
    cases = {"1.in": "", "1.ans": "3", "problem.toml": 'compare = "exact"'}
    report = run_problem(cases, {"bare.py": "print(3, end='')", "crlf.py": "print('3\\r')"})
    assert verdicts(report) == {"bare.py": "AC", "crlf.py": "WA"}
    assert report.solutions[1].results[0].evidence.actual.data == b"3\r\n"
