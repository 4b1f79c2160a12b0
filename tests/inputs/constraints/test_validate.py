import pytest

from judge.inputs.constraints.validate import validate
from tests.inputs import declarations as d


def error(declare, text, function=False):
    return validate({"constraints": declare}, text.encode(), function=function)


@pytest.mark.parametrize(
    "text", ["2\n1 2\n", "2\n1 2", "\n2 \n\n 1  2\t\n\n", "2\r\n1 2\r\n", "\ufeff2\n1 2\n"]
)
def test_spacing_is_lenient(text):
    assert error(d.pair_sum, text) is None


@pytest.mark.parametrize(
    ("declare", "text", "expected"),
    [
        (d.pair_sum, "1\n5\n", "line 1: n = 1 is below its minimum, 2"),
        (
            d.pair_sum,
            "2\n\n1 1000000001",
            "line 3: a[1] = 1000000001 is above its maximum, 1000000000",
        ),
        (d.pair_sum, "2\n1 x\n", "line 2: a[1] = x is not an integer"),
        (d.pair_sum, "2\n1 1_0\n", "a[1] = 1_0 is not an integer"),
        (d.pair_sum, "3\n1 2\n", "line 2: a has length 2, but must have 3"),
        (d.pair_sum, "2\n1 2 3\n", "line 2: the line should end before '3'"),
        (d.pair_sum, "2\n1 2\n\n9\n", "line 4: the input should end before '9'"),
        (d.pair_sum, "2\n", "the input ends before a"),
        (d.pair_sum, "", "line 1: the input ends before n"),
        (d.pair_sum, "2\n7 7\n", "line 2: this does not hold: i.require(len(set(a)) > 1)"),
        (d.pair_sum, "9" * 5000, "n = 999"),
        (d.arrays, "2\n3 3\n", "distinct[1] = 3 is there twice"),
        (d.arrays, "2\n3 4\n2 1\n", "line 3: sorted[1] = 1 is less than the one before"),
        (d.words, "abd\n", "line 1: s[2] = 'd' is not one of the characters 'a-c'"),
        (d.words, "a\n1 ( quick\n", "mode = quick is not one of fast, slow"),
        (d.words, "a\n1 ( fast\n2.26 0\n", "x = 2.26 is above its maximum, 2.25"),
        (d.words, "a\n1 ( fast\nnan 0\n", "x = nan is not a number with at most 3 decimals"),
        (d.grids, "2 2\n..\n.\n", "line 3: cells[1] has length 1, but must have 2"),
        (d.grids, "1 2\n..\n1 6\n", "line 3: costs[0][1] = 6 is above its maximum, 5"),
        (
            d.tree,
            "4\n1 2\n2 3\n3 1\n",
            "line 4: edges[2][0] = 3 is joined to 1, which closes a cycle",
        ),
        (d.graphs, "5 6\n1 2\n2 3\n3 1\n4 1\n4 2\n4 3\n", "the graph is not connected"),
        (d.weighted, "3\n1 2 5\n2 3 0\n0", "line 3: roads[1][2] = 0 is below its minimum, 1"),
        (d.weighted, "3\n1 2 5\n2 4 1\n0", "line 3: roads[1][1] = 4 is above its maximum, 3"),
        (d.weighted, "2\n1 2\n0", "line 2: roads[0] has length 2, but must have 3"),
        (d.graphs, "3 2\n1 2\n2 1\n", "is joined to 1 twice"),
    ],
)
def test_the_complaint_names_the_line_the_variable_and_the_bound(declare, text, expected):
    assert expected in error(declare, text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2, [1, 2]", None),
        ("2 [1, true]", "argument 2: a[1] = True is not an integer"),
        ('2 "12"', "argument 2: a = '12' is not a list"),
        ("2", "argument 2: a is missing"),
        ("2 [1,2] 3", "argument 3: only 2 are declared"),
    ],
)
def test_a_function_problem_has_arguments(text, expected):
    assert error(d.pair_sum, text, function=True) == expected


def test_a_string_may_hold_spaces_and_bounds_may_be_written_as_floats():
    def sentence(i):
        i.string("s", (1, 2e1), "a-z ")

    assert error(sentence, "two  words\r\n") is None
    assert "length 21" in error(sentence, "a b" * 7)
