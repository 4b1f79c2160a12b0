import pytest

from tests.inputs import declarations as d
from tests.inputs.declarations import constraints_of


def with_header(i):
    i.int("group", 0, 9)
    for _ in i.tests("q", 1, 9):
        i.int("x", 0, 9)


def plain_rows(i):
    for _ in range(i.int("n", 1, 9)):
        i.newline()
        i.int("x", 0, 9)


def at_least_two(i):
    for _ in i.tests("t", 2, 9):
        i.int("x", 0, 9)


@pytest.mark.parametrize(
    ("declare", "text", "expected"),
    [
        (d.several_tests, "2\n1\n1\n2\n2 1", ["1\n1\n1\n", "1\n2\n2 1\n"]),
        (d.summed_areas, "2\n1 2\n.#\n1 1\n#\n", ["1\n1 2\n.#\n", "1\n1 1\n#\n"]),
        (d.tests_until_zero, "1 2\n3 4\n0 0\n", ["1 2\n0 0\n", "3 4\n0 0\n"]),
        (with_header, "7 2\n3\n4\n", ["7 1\n3\n", "7 1\n4\n"]),
    ],
)
def test_each_test_becomes_an_input(declare, text, expected):
    assert constraints_of(declare).split_tests(text.encode()) == list(map(str.encode, expected))


def test_a_function_s_arguments_are_split_too():
    pieces = constraints_of(d.several_tests, True).split_tests(b"2 1 [1] 2 [2,1]")
    assert pieces == [b"1\n1\n[1]\n", b"1\n2\n[2,1]\n"]


@pytest.mark.parametrize(
    ("declare", "text"),
    [
        (d.several_tests, "1\n1\n1\n"),
        (d.several_tests, "2\n1\n1\n"),
        (d.pair_sum, "2\n1 2\n"),
        (plain_rows, "2\n1\n2\n"),
        (at_least_two, "2\n1\n2\n"),
    ],
)
def test_other_inputs_are_not_split(declare, text):
    assert constraints_of(declare).split_tests(text.encode()) is None
