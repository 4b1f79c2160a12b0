"""Varying and shrinking inputs that are built from a hidden witness."""

from judge.api.stress import stress
from judge.inputs.constraints.generate import Constraints
from judge.inputs.recipes import Recipe, Start
from judge.inputs.vary import Variations

SQUARES = """
def constraints(i):
    n = i.int("n", 1, 1000)
    i.witness(lambda h: {"a": [x * x for x in h.ints("roots", n, 1, 1000)]})
    i.newline()
    i.ints("a", n, 1, 10**6)
"""
READ = "input()\na = list(map(int, input().split()))\n"


def test_variations_keep_the_promise_and_most_of_their_parent():
    namespace = {}
    exec(SQUARES, namespace)
    variations = Variations(Constraints(namespace, function=False))
    parent = Recipe(Start.BOUNDARY, seed=5, boundary=2)  # 1,000 random squares
    arrays = [
        list(map(int, variations.make(parent.varied(seed)).data.split()[1:])) for seed in range(20)
    ]
    assert all(round(x**0.5) ** 2 == x for array in arrays for x in array)
    assert len(set(map(tuple, arrays))) > 10
    assert sum(len(set(array) & set(arrays[0])) > 100 for array in arrays) > 10


def test_an_input_that_was_drawn_from_the_literals_of_a_solution_shrinks(stress_briefly):
    files = {
        "constraints.py": SQUARES,
        "fast.py": READ + "print(sum(a) + (len(a) > 2 and 777 * 777 in a))",
        "brute.py": READ + "print(sum(a))",
    }
    report = stress_briefly(
        files, "fast.py", "brute.py", gen=("constraints.py",), count=3000, shrink_seconds=20
    )
    [failure] = report.failures
    assert sorted(map(int, failure.case.input.read().split())) == [1, 1, 3, 777 * 777]


def test_a_generator_that_stalls_while_shrinking_is_stopped(stress_briefly):
    stalling = (
        "import time\n"
        "def constraints(i):\n"
        "    time.sleep(30 if 1000 < i.int('n', 0, 10**9) < 5000 else 0)\n"
    )
    files = {"constraints.py": stalling, "fast.py": "print(int(input()) > 1000)"}
    files["brute.py"] = "print(False)"
    report = stress_briefly(files, "fast.py", "brute.py", gen=("constraints.py",), count=40)
    [failure] = report.failures
    assert "ran out of time" in failure.note


def test_a_witness_that_is_never_valid_is_named_however_short_the_search(write):
    never = (
        "import time\n"
        "def constraints(i):\n"
        "    time.sleep(0.0001)\n"
        "    i.witness(lambda h: {'n': 0})\n"
        "    i.int('n', 1, 9)\n"
    )
    folder = write({"constraints.py": never, "fast.py": "print(1)", "brute.py": "print(2 - 1)"})
    report = stress("fast.py", "brute.py", cwd=folder, seconds=0.5, jobs=1, save=False)
    assert "the witness gives a valid input" in report.errors[0]
