"""Constraints of every kind, shared by the tests."""

from judge.inputs.constraints.generate import Constraints


def pair_sum(i):
    n = i.int("n", 2, 3000)
    i.newline()
    a = i.ints("a", n, -(10**9), 10**9)
    i.require(len(set(a)) > 1)


def several_tests(i):
    total = 0
    for _ in range(i.int("t", 1, 500)):
        i.newline()
        n = i.int("n", 1, 5000)
        i.newline()
        i.ints("a", n, 1, n)
        total += n
    i.require(total <= 5000)


def arrays(i):
    n = i.int("n", 0, 60)
    i.newline()
    i.ints("distinct", n, -40, 40, distinct=True)
    i.newline()
    i.ints("sorted", n, 1, 10**18, sorted=True)
    i.newline()
    i.ints("rising", n, 1, 60, distinct=True, sorted=True)
    i.newline()
    i.permutation("p", n)


def words(i):
    i.string("s", (0, 30), "a-c")
    i.newline()
    i.string("t", i.int("n", 1, 30), "()")
    i.choice("mode", ["fast", "slow"])
    i.newline()
    i.float("x", -1.5, 2.25, digits=3)
    i.floats("xs", (1, 5), 0, 1)


def spaces(i):
    i.string("s", (1, 5), " a")
    i.newline()
    i.string("t", i.int("n", 0, 5), "a ")
    i.grid("cells", (1, 3), (1, 3), " #")


def grids(i):
    n, m = i.int("n", 1, 20), i.int("m", 1, 20)
    i.grid("cells", n, m, ".#")
    i.matrix("costs", n, m, -5, 5)


def tree(i):
    i.tree("edges", i.int("n", 1, 300))


def graphs(i):
    n = i.int("n", 1, 30)
    m = i.int("m", n - 1, n * (n - 1) // 2)
    i.graph("roads", n, m, connected=True)
    i.graph("arcs", n, i.int("k", 0, n * (n - 1)), directed=True, first=0)


def weighted(i):
    n = i.int("n", 1, 30)
    i.tree("roads", n, weights=(1, 10**9))
    i.graph("arcs", n, i.int("m", 0, n * (n - 1)), directed=True, weights=(-5, 5))


def queries(i):
    n, q = i.int("n", 1, 100), i.int("q", 1, 100)
    for _ in range(q):
        i.newline()
        if i.choice("kind", ["+", "?"]) == "+":
            i.int("v", -100, 100)
        else:
            i.int("r", i.int("l", 1, n), n)


ALL = (pair_sum, several_tests, arrays, words, spaces, grids, tree, graphs, weighted, queries)


def constraints_of(declare, function=False, **narrowing):
    return Constraints({"constraints": declare}, function=function, narrowing=narrowing)
