"""A draft's inputs keep what a statement promises in prose."""

from random import Random

import pytest

from judge.checking.compare.function_values import parse_arguments
from judge.inputs.constraints.generate import Constraints
from judge.inputs.infer.draft import draft_function, draft_program
from judge.model.blob import Blob


def examples(texts):
    inputs = (text.replace("/", "\n").encode() + b"\n" for text in texts)
    return [(f"{at}.in", Blob.of(data)) for at, data in enumerate(inputs, 1)]


def drawn(draft, *, function=False):
    """Returns some varied inputs, as lists of lines."""
    namespace = {}
    exec(draft.function, namespace)
    constraints = Constraints(namespace, function=function)
    inputs = {constraints.random(Random(size), size) for size in range(1, 25)}
    assert len(inputs) > 10
    return [each.decode().splitlines() for each in inputs]


def numbers(line):
    return [int(word) for word in line.split()]


def all_differ(items):
    return len(set(items)) == len(items)


PROGRAMS = {
    "one range for several numbers": (
        "The input is three integers between $20$ and $90$.",
        ["30 50 40"],
        lambda lines: all(20 <= each <= 90 for each in numbers(lines[0])),
    ),
    "names with primes": (
        r"Two integers $a, b$ ($1 \le a, b \le 50$). "
        r"Then $a', b'$ ($0 \le a' \le a$, $0 \le b' \le b$).",
        ["9 9/4 7"],
        lambda lines: all(map(int.__ge__, numbers(lines[0]), numbers(lines[1]))),
    ),
    "points": (
        r"An integer $n$ ($1 \le n \le 50$), and $n$ lines with coordinates $0 \le x, y \le 9$.",
        ["3/1 1/1 2/5 0"],
        lambda lines: all_differ(lines[1:]),
    ),
    "rows as wide as they are many": (
        r"An integer $n$ ($1 \le n \le 9$). Then $n$ lines with three integers $a$, $b$ and $c$ "
        r"($1 \le a, b \le 9$, $100 \le c \le 200$).",
        ["3/1 2 150/2 2 120/4 1 199"],
        lambda lines: all(len(row) == 3 and row[2] >= 100 for row in map(numbers, lines[1:])),
    ),
    "three lists of short rows": (
        r"Three integers $1 \le a, b, c \le 9$. Then $a$ lines and $b$ lines with three integers "
        r"$1 \le x, y, z \le 9$, and $c$ lines with two integers $1 \le p, q \le 9$.",
        ["1 2 3/4 1 2/1 1 3/6 1 1/2 4/5 3/1 1", "3 1 2/2 7 5/4 1 4/9 2 6/1 1 5/2 5/3 7"],
        lambda lines: len(lines) == 1 + sum(numbers(lines[0])) and len(numbers(lines[-1])) == 2,
    ),
    "no fixed point": (
        r"An integer $n$ ($2 \le n \le 99$), and $n$ integers $p_i$ "
        r"($1 \le p_i \le n$, $p_i \ne i$).",
        ["4/2 1 1 3"],
        lambda lines: all(p != at for at, p in enumerate(numbers(lines[1]), 1)),
    ),
    "every value occurs": (
        r"Two integers $n$ and $k$ ($1 \le k \le n \le 99$), and $n$ integers $c_i$ "
        r"($1 \le c_i \le k$). Each colour is used at least once.",
        ["5 3/1 3 2 2 1"],
        lambda lines: len(set(lines[1].split())) == numbers(lines[0])[1],
    ),
    "free corners": (
        r"Two integers $2 \le r, c \le 30$, and a grid. The top left and bottom right are free.",
        ["2 3/.#./#.."],
        lambda lines: lines[1][0] == lines[-1][-1] == ".",
    ),
    "no cycles": (
        r"Two integers $n$ and $m$ ($2 \le n \le 40$, $1 \le m \le 99$), and $m$ lines with "
        r"$u$, $v$ ($1 \le u, v \le n$). The graph is acyclic.",
        ["4 5/2 1/2 3/4 1/4 3/1 3"],
        lambda lines: all(u < v for u, v in map(numbers, lines[1:])) and all_differ(lines[1:]),
    ),
    "pairs of listed names": (
        r"Two integers $n$ and $m$ ($2 \le n \le 9$, $0 \le m \le 9$). Then $n$ lines with "
        r"distinct names of at most $8$ letters, and $m$ lines with two names.",
        ["4 3/ann/bo/cy/dee/ann bo/cy ann/dee cy"],
        lambda lines: set(" ".join(lines[1:]).split()) == set(lines[1 : 1 + numbers(lines[0])[0]]),
    ),
    "bounds among the subtasks": (
        "Input\nTwo integers $a$ and $b$. $a$ is odd.\nScoring\n$a, b <= 5$\n$3 <= a, b <= 40$",
        ["11 13"],
        lambda lines: numbers(lines[0])[0] % 2 and all(3 <= e <= 40 for e in numbers(lines[0])),
    ),
    "even elements": (
        r"An integer $n$ ($1 \le n \le 99$), and $n$ prices $p_i$ ($2 \le p_i \le 900$). "
        "$p_i$ is even.",
        ["3/8 2 40"],
        lambda lines: not any(each % 2 for each in numbers(lines[1])),
    ),
    "different primes": (
        "Two integers p and q (2 <= p, q <= 30). p and q are primes. p and q are different.",
        ["7 11"],
        lambda lines: len({2, 3, 5, 7, 11, 13, 17, 19, 23, 29} & {*numbers(lines[0])}) == 2,
    ),
    "two free cells": (
        'An integer n (2 <= n <= 50), and n characters "." or "#". At least two of them are ".".',
        ["4/.#.#", "3/..."],
        lambda lines: lines[1].count(".") >= 2,
    ),
    "a sum that is enough": (
        "Integers n and k (1 <= n <= 9, 1 <= k <= 50), and n sizes a_i (1 <= a_i <= 50). "
        "It is guaranteed that the boxes hold k balls.",
        ["3 20/9 8 7"],
        lambda lines: sum(numbers(lines[1])) >= numbers(lines[0])[1],
    ),
    "intervals apart": (
        "An integer n (1 <= n <= 50), and n lines with l and r (0 <= l <= r <= 999). "
        "The intervals do not overlap.",
        ["3/7 9/1 4/20 20"],
        lambda lines: all_differ(
            [at for each in map(numbers, lines[1:]) for at in range(each[0], each[1] + 1)]
        ),
    ),
    "a connected graph with the lower end first": (
        "Integers n and m (2 <= n <= 50, 1 <= m <= 99), and m edges u v (1 <= u < v <= n). "
        "The graph is connected.",
        ["4 5/1 2/2 3/1 3/3 4/1 4"],
        lambda lines: (
            all(int.__lt__(*numbers(each)) for each in lines[1:])
            and len(set(" ".join(lines[1:]).split())) == numbers(lines[0])[0]
        ),
    ),
    "no row lists itself": (
        "An integer n (2 <= n <= 9). Each of n lines has k (1 <= k < n) and k friends.",
        ["4/2 2 3/1 4/3 1 2 4/1 1"],
        lambda lines: all(at not in numbers(each)[1:] for at, each in enumerate(lines[1:], 1)),
    ),
    "single spaces": (
        "One line of lowercase letters and spaces.",
        ["the quick fox", "jumps"],
        lambda lines: lines[0] == " ".join(lines[0].split()),
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_programs_inputs_keep_the_promise(name):
    statement, samples, holds = PROGRAMS[name]
    draft = draft_program(examples(samples), statement)
    assert [lines for lines in drawn(draft) if not holds(lines)] == []


LIST = "1 <= a.length <= 50\n0 <= a[i] <= 1000\n"
FUNCTIONS = {
    "single spaces": (
        "1 <= a.length <= 50\nAll the words in a are separated by a single space.",
        '"one two"',
        lambda a: a == " ".join(a.split()),
    ),
    "an element": (LIST + "b is in a.", "[4,9,7]/9", lambda a, b: b in a),
    "two things in one line": (
        "1 <= a.length <= 50\na consists of digits and does not have leading zeros.",
        '"105"',
        lambda a: a == str(int(a)),
    ),
    "a fixed element": (LIST + "a[0] == 7", "[7,1]", lambda a: a[0] == 7),
    "descending": (LIST + "a is non-increasing.", "[5,5,2]", lambda a: a == sorted(a)[::-1]),
    "anagrams": (
        "1 <= a.length, b.length <= 50\nb is an anagram of a.",
        '"stone"/"notes"',
        lambda a, b: sorted(a) == sorted(b),
    ),
    "a tree whose size is not given": (
        "2 <= n <= 50\na.length == n - 1\na[i].length == 2\n0 <= a[i][j] < n\n"
        "a represents a valid tree.",
        "[[0,1],[1,2]]",
        lambda a: {end for edge in a for end in edge} == set(range(len(a) + 1)),
    ),
    "a point": (
        "a == [row, column]\n0 <= row <= 5\n100 <= column <= 200",
        "[3,150]",
        lambda a: a[0] <= 5 and a[1] >= 100,
    ),
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_functions_arguments_keep_the_promise(name):
    constraints, example, holds = FUNCTIONS[name]
    parameters = [(each, "") for each in "ab"[: example.count("/") + 1]]
    draft = draft_function(examples([example]), parameters, f"Constraints:\n{constraints}")
    assert draft.todos == ()
    calls = [parse_arguments("\n".join(each).encode()) for each in drawn(draft, function=True)]
    assert [each for each in calls if not holds(*each)] == []


def test_a_promise_that_an_example_breaks_is_left_as_a_todo():
    statement = f"Constraints:\n{LIST}a is non-increasing."
    draft = draft_function(examples(["[1,2]"]), [("a", "")], statement)
    assert draft.todos == ("a is non-increasing",)
