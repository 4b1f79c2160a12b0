from random import Random

import pytest

from judge.inputs.constraints.validate import validate, validate_strictly
from tests.inputs import declarations as d


def flaw(declare, data, blank_lines=False):
    return validate_strictly({"constraints": declare}, data, blank_lines)


@pytest.mark.parametrize("declare", d.ALL)
def test_whatever_the_constraints_write_is_tidy(declare):
    constraints, rng = d.constraints_of(declare), Random(1)
    for size in (1, 2, 6, 15) * 8:
        for draw in (constraints.random, constraints.corner):
            data = draw(rng, size)
            assert flaw(declare, data) is None, data


def mixed(i):
    n = i.int("n", -9, 9)
    i.float("x", -9, 9)
    i.newline()
    i.ints("a", max(n, 0), -9, 9)
    i.newline()
    i.string("code", 3, "0-9")
    i.newline()
    i.string("text", (1, 9), "a ")


TIDY = b"2 0.50\n0 -1\n007\n a  a \n"


def test_strings_keep_their_zeros_and_spaces():
    assert flaw(mixed, TIDY) is None


def test_an_empty_row_may_be_a_blank_line_or_none():
    assert flaw(mixed, b"0 1\n\n007\na\n") is None
    assert flaw(mixed, b"0 1\n007\na\n") is None
    assert flaw(mixed, b"0 1\n\n\n007\na\n") == "line 3: a stray blank line"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b"2 ", b"02 ", "line 1: n = 02 should be written 2"),
        (b"0.50", b".5", "line 1: x = .5 should be written 0.5"),
        (b"0 -1", b"-0 -1", "line 2: a[0] = -0 should be written 0"),
        (b"-1", b"-01", "line 2: a[1] = -01 should be written -1"),
        (b"0 -1", b"0\t-1", "line 2: stray white space"),
        (b"007", b"007 ", "line 3: stray white space"),
        (b"007", b"\n007", "line 3: a stray blank line"),
        (b"a \n", b"a ", "line 4: there is no newline"),
        (b"a \n", b"a \n\n", "line 5: a stray blank line"),
    ],
)
def test_only_the_strict_reader_minds(old, new, message):
    data = TIDY.replace(old, new)
    assert validate({"constraints": mixed}, data, function=False) is None
    assert flaw(mixed, data).startswith(message)


def test_a_format_may_have_blank_lines():
    assert flaw(mixed, TIDY.replace(b"007", b"\n007"), blank_lines=True) is None
