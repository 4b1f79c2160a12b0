from random import Random

import pytest

from judge.inputs.constraints.generate import Constraints
from judge.model.errors import InputError


@pytest.fixture
def load(tmp_path_factory):
    def load(body):
        path = tmp_path_factory.mktemp("misuse") / "constraints.py"
        path.write_text(f"MOST = 9\ndef constraints(i):\n    n = i.int('n', 1, 3)\n    {body}\n")
        namespace = {}
        exec(compile(path.read_text(), str(path), "exec"), namespace)
        return Constraints(namespace, function=False)

    return load


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("i.int(1, 9)", "missing 1 required positional argument: 'high'; write i.int(name, low,"),
        ("i.int('k', 1, 2, 3)", "too many arguments; write i.int(name, low, high)"),
        ("i.int('k', '1', 9)", "the bounds of 'k' cannot be '1', which is not an integer"),
        ("i.int('k', MOST, 10**0)", "the bounds of 'k' are reversed, so put 1 before 9"),
        ("i.ints('a', n, 2e5, 1)", "are reversed"),
        ("i.string('s', (9, 1))", "are reversed"),
        ("i.float('x', 1.5, 0)", "are reversed"),
        ("i.ints('a', n, 1, 9, unique=True)", "'unique'; write i.ints(name, length, low, high, d"),
        ("i.ints('a', 'n', 1, 9)", "the length of 'a' cannot be 'n'"),
        ("i.ints('a', (0, 9), 0, 9, until=0)", "0 ends 'a', so its bounds must leave"),
        ("i.array('a', n, 1, 9)", "there is no i.array; did you mean 'ints'?"),
        ("i.newlin()", "did you mean 'newline'?"),
        ("i.string(n, 'ab')", "the first argument must be the variable's name in quotes"),
        ("i.string('s', n, 26)", "the alphabet of 's' must be text such as 'a-z'"),
        ("i.choice('c', 3)", "the options of 'c' must be a list"),
        ("i.permutation('p', n, first='1')", "an argument of i.permutation has the wrong type"),
        ("i.tree('t', n, weights=9)", "the weights of 't' must be (least, most), not 9"),
        ("i.rows('q', n)", "has no columns"),
        ("i.rows('q', n, (1, n))", "write i.rows(name, count, distinct=False"),
        ("i.rows('q', n, l=(1, 'r'), r=(1, n))", "q.l has no earlier column 'r'"),
        ("i.word('w', '[a-z]+')", "needs a count such as {1,9} for its +"),
        ("i.word('w', '(a|b')", "lacks a )"),
        ("i.grid('g', 3, 3, '.#', border='##')", "must be one character"),
        ("list(i.tests('t', 1, 9, total=99))", "must be like {'n': 200_000}"),
        ("[i.int('k', 1, 9) for _ in i.tests('t', 1, 9, total={'K': 9})]", "did you mean 'k'?"),
        ("range(i.later('k', 1, 9))", "'k' is computed later"),
        ("i.witness(lambda h: h.int('k', 1, 9))", "a witness must return values by name"),
    ],
)
def test_a_wrong_call_is_explained_with_its_line(load, body, expected):
    with pytest.raises(InputError) as raised:
        load(body).random(Random(0), 5)
    assert str(raised.value).startswith("constraints.py:4: ")
    assert expected in str(raised.value)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("i.later('k', 1, 9)", "'k' is never given a value"),
        ("i.witness(lambda h: {'k': 1})", "the witness gives 'k'; declare a variable"),
    ],
)
def test_what_is_left_unfinished_is_explained(load, body, expected):
    with pytest.raises(InputError, match=expected):
        load(body).random(Random(0), 5)


def test_bounds_that_cross_for_some_values_only_are_no_mistake(load):
    constraints = load("i.int('k', n + 1, 3)")
    assert {constraints.random(Random(seed), 5) for seed in range(40)} == {
        b"1 2\n",
        b"1 3\n",
        b"2 3\n",
    }


def test_an_error_in_the_user_s_own_code_is_left_as_it_is(load):
    with pytest.raises(TypeError, match="unsupported operand"):
        load("n + 'x'").random(Random(0), 5)


def test_the_command_shows_the_line_and_the_fix(write, judge):
    write(
        {
            "cases/p/constraints.py": "def constraints(i):\n    i.int(1, 9)\n",
            "cases/p/1.in": "1\n",
            "cases/p/1.ans": "1\n",
            "solutions/p/a.py": "print(1)",
        }
    )
    result = judge("run", "p")
    assert result.returncode == 2 and "TypeError" not in result.stdout + result.stderr
    assert "constraints.py:2: i.int missing" in result.stdout + result.stderr
