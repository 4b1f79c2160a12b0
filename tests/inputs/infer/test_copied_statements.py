"""Statements as they arrive when they are copied from a browser, and where they are found."""

import pytest

import judge
from judge.inputs.infer.draft import draft_function, draft_program
from judge.model.blob import Blob


def drafted(statement, sample):
    return draft_program([("1.in", Blob.of(sample.replace("/", "\n").encode()))], statement)


RAISED = (
    "Constraints\n1≤N≤2×10 \n5\n \n\u221210 \n9\n ≤A \ni\n\u200b\n ≤10 \n9\n \n"
    "Input\nN\nA \n1\n\u200b\n"
)
SYMBOLS = (
    "Input\nA count\nn\n (\n1\n≤\nn\n≤\n200\n000\n) "
    "and values (\n\u2212\n10\n9\n≤\na\ni\n≤\n10\n9\n).\n"
)


@pytest.mark.parametrize("statement", [RAISED, RAISED.replace("\n", "\r\n"), SYMBOLS])
def test_a_formula_that_is_spread_over_lines_is_read_whole(statement):
    draft = drafted(statement, "3/4 -5 6")
    assert 'i.int("n", 1, 200_000)\n' in draft.function
    assert 'i.ints("a", n, -10**9, 10**9)\n' in draft.function


def test_a_range_in_words_goes_to_the_variable_that_it_names():
    statement = (
        "Constraints\nS is a string of length between 2 and 70 consisting of lowercase letters.\n"
        "N is an integer between 1 and 500.\nInput\nN\nS\n"
    )
    function = drafted(statement, "3/abc").function
    assert 'i.int("n", 1, 500)\n' in function
    assert 'i.string("s", (2, 70), "a-z")\n' in function


def test_a_phrase_may_be_broken_over_two_lines():
    statement = "Input\nOne positive integer that is at\nmost 7000.\n"
    assert ", 1, 7000)\n" in drafted(statement, "3").function


def test_names_that_two_kinds_of_line_share_get_the_bounds_of_each():
    statement = (
        "Two integers n and m (1 <= n, m <= 50). n lines have integers x and y (|x|, |y| <= 70). "
        "Then m lines have integers x and h (0 <= x <= 9, 1 <= h <= 800)."
    )
    function = drafted(statement, "2 3/-4 5/1 60/3 100/0 7/9 9").function
    assert "x=(-70, 70), y=(-70, 70)" in function
    assert "x2=(0, 9), h=(1, 800)" in function


def test_a_length_that_may_fit_by_chance_is_marked():
    assert "# guessed: length" in drafted("", "3/abc").function


def test_each_string_has_its_own_alphabet():
    statement = 'A grid of "." and "#" comes first. Then come moves, the letters L, R, U and D.'
    function = drafted(statement, "2 5/.#.../..#../LLRDLU").function
    assert '".#"' in function
    assert '"DLRU"' in function


def test_a_listed_constraint_in_words_becomes_a_todo():
    statement = "Constraints\n1 <= N <= 99\nN has no square factor.\nAll values are integers.\n"
    assert drafted(statement, "6").todos == ("N has no square factor.",)


def test_comparisons_that_all_depend_on_each_other_end():
    names = "a, b, c, d, e, f, g, h"
    statement = f"Input\nOne integer n, 1 <= n <= 50.\n{names} <= n, {names}\nn <= {names}\n"
    assert 'i.int("n", 1, 50)' in drafted(statement, "6").function


def test_a_statement_beside_the_cases_is_found_in_any_letter_case(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/1.in").write_text("6\n")
    (tmp_path / "data/Statement.TXT").write_text("One integer n (2 <= n <= 77).")
    (tmp_path / "a.py").write_text("print(input())\n")
    report = judge.infer("a.py", overrides=judge.Overrides(cases_dir="data"), cwd=tmp_path)
    assert 'i.int("n", 2, 77)' in report.text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_statement_is_read_in_the_encodings_that_editors_save(tmp_path, encoding):
    (tmp_path / "1.in").write_text("2\n")
    (tmp_path / "statement.txt").write_text("One integer n (1 <= n <= 2·10^5).", encoding)
    (tmp_path / "a.py").write_text("print(input())\n")
    assert 'i.int("n", 1, 200_000)' in judge.infer("a.py", cwd=tmp_path).text


def test_a_count_is_never_negative():
    assert 'i.int("n", 1, 50)' in drafted("An integer n (|n| <= 50).", "3/4 5 6").function


@pytest.mark.parametrize(
    "statement",
    [
        '<p>One integer <i>n</i> (2 ≤ <i>n</i> ≤ 10<sup class="up">5</sup>).</p><hr>',
        "-----Input-----\nOne integer $n$, $1 &lt; n \\le 10^5$.\n-----Output-----\n3 <= n <= 9",
        "Input\n2 ≤ n ≤ 100000 \u2013 length of the wall",
    ],
)
def test_what_a_site_adds_to_a_bound_is_not_read_as_part_of_it(statement):
    draft = drafted(statement, "6")
    assert 'i.int("n", 2, 100_000)\n' in draft.function
    assert draft.todos == ()


def test_digits_are_a_string_if_their_length_is_bounded():
    statement = "A binary string s (1 <= |s| <= 900), and an integer k (1 <= k <= 9)."
    assert 'i.string("s", (1, 900), "01")' in drafted(statement, "110101/3").function


def function_draft(constraints, example):
    arguments = [("1.in", Blob.of(example.replace("/", "\n").encode()))]
    return draft_function(arguments, [("a", ""), ("b", "")], constraints)


@pytest.mark.parametrize(
    "constraint",
    [
        "a와 b는 1 이상 2만 이하인 정수입니다.",
        "공의 개수 a는 1 이상 20,000 이하입니다.\nb: 2만 이하의 자연수",
    ],
)
def test_korean_ranges_are_read_whatever_names_their_subject(constraint):
    draft = function_draft(f"제한사항\n{constraint}", "3/4")
    assert 'i.int("a", 1, 20_000)\n    i.int("b", 1, 20_000)\n' in draft.function
    assert draft.todos == ()


@pytest.mark.parametrize(
    "constraint", ["제한사항\na는 100보다 크지 않습니다", "Constraints:\na is 1 or 2"]
)
def test_numbers_that_leave_out_an_example_are_no_list_of_options(constraint):
    draft = function_draft(constraint, "3/4")
    assert "choice" not in draft.function
    assert len(draft.todos) == 1


def test_a_query_s_value_may_share_its_letter_with_an_earlier_one():
    statement = (
        "Integers a, b and q (1 <= b < a <= 50, 1 <= q <= 9). "
        "Each of q lines is 1 d_i a_i (1 <= d_i, a_i <= 70) or 2 p_i (1 <= p_i <= 9)."
    )
    function = drafted(statement, "9 2 4/1 8 60/2 3/1 7 7/2 1").function
    assert 'i.int("b", 1, a - 1)' in function
    assert 'i.int("a_i", 1, 70)' in function
