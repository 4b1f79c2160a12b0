"""The search for inputs on the edge between two answers."""

CONSTRAINTS = """
def constraints(i):
    i.int("x", -10**9, 10**9), i.int("y", -10**9, 10**9)
    i.int("budget", 1, 10**9)
"""
READ = "x, y, budget = map(int, input().split())\n"


def search(stress_briefly, right, wrong, constraints=CONSTRAINTS):
    files = {"constraints.py": constraints, "fast.py": READ + wrong, "brute.py": READ + right}
    targets = "fast.py", "brute.py"
    return stress_briefly(files, *targets, gen=("constraints.py",), count=3000, shrink_seconds=5)


def test_a_wrong_comparison_of_large_values_is_found(stress_briefly):
    cost = "cost = abs(x - y) + 37 * 41 * 43 * 47\n"
    right, wrong = (f"{cost}print('yes' if cost {sign} budget else 'no')" for sign in ("<=", "<"))
    [failure] = search(stress_briefly, right, wrong).failures
    x, y, budget = map(int, failure.case.input.read().split())
    assert abs(x - y) + 37 * 41 * 43 * 47 == budget


def test_an_edge_between_two_numbers_is_found_and_keeps_to_its_witness(stress_briefly):
    even = """
def constraints(i):
    i.witness(lambda h: {"x": 2 * h.int("half", 0, 10**8)})
    i.int("x", 0, 10**9), i.int("y", 0, 10**9), i.int("budget", 1, 10**9)
"""
    cost = "assert x % 2 == 0\ncost = x + y + 37 * 41 * 43 * 47\n"
    right, wrong = (f"{cost}print(1 + (cost {sign} budget))" for sign in ("<=", "<"))
    [failure] = search(stress_briefly, right, wrong, even).failures
    assert failure.result.verdict == "WA"
    assert not failure.note.startswith("shrinking stopped")
