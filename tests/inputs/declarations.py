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


def summed_tests(i):
    for _ in i.tests("t", 1, 500, total={"n": 5000, "s": 3000}):
        n = i.int("n", 1, 5000)
        i.newline()
        i.ints("a", n, 1, n)
        i.newline()
        i.string("s", (1, 3000), "ab")


def summed_areas(i):
    for _ in i.tests("t", 1, 20, total={"n*m": 900}):
        i.grid("g", i.int("n", 1, 900), i.int("m", 1, 900), ".#")


def tests_until_zero(i):
    for _ in i.tests("t", 0, 9, until="0 0"):
        i.int("a", 0, 20)
        i.int("b", 0, 20)


def ranges(i):
    n, q = i.int("n", 2, 100), i.int("q", 0, 100)
    i.rows("ranges", q, l=(1, n), r=("l+1", n), k=(0, lambda l, r: r - l), op=["+", "?"])  # noqa: E741
    i.rows("points", n, x=(-5, 5), y=(0, 9), distinct=True)
    i.rows("events", (0, 30), time=(0, 40), who="[a-c]x?", distinct="time", sorted=True)


def names(i):
    n = i.int("n", 1, 30)
    people = i.strings("people", n, (1, 8), "a-c", distinct=True, total=150)
    i.tree("friends", people, weights=(1, 9))
    i.strings("tags", n, 2, "xy", inline=True)
    i.strings("lines", n, (0, 4), "a ")


def notes(i):
    i.word("time", r"([01]\d|2[0-3]):[0-5]\d")
    i.literal("->")
    i.words("notes", (1, 20), "[A-G]#?[0-8]", distinct=True)


def sentinels(i):
    i.ints("a", (0, 9), 1, 9, until=0)
    i.rows("pairs", (0, 30), x=(0, 2), y=(0, 2), until=(0, 0))
    i.strings("commands", (0, 30), (1, 2), "ab", until="a")
    for _ in i.repeat("rest", (0, 5)):
        i.int("v", 1, 9)


def maze(i):
    n, m = i.int("n", 3, 15), i.int("m", 3, 15)
    i.grid("maze", n, m, ".#", once="ST", border="#")
    i.grid("board", (1, 4), (2, 4), "xo", once="KK", chars=True)


def binary_trees(i):
    i.binary_tree("root", (0, 40), -9, 9)
    i.binary_tree("search", (1, 40), 0, 99, bst=True)


def stated_sum(i):
    total = i.later("total", 1, 10**4)
    i.newline()
    total.set(sum(i.ints("a", (1, 100), 1, 100)))


def factored(i):
    def build(h):
        return {"product": h.int("p", 2, 10**4) * h.int("q", 2, 10**4)}

    i.witness(build)
    i.int("product", 4, 10**8)


def balanced(i):
    def build(h):
        half = h.ints("half", n, 1, 99)
        return {"a": [(half + half)[at] for at in h.permutation("order", 2 * n, first=0)]}

    n = i.int("n", 1, 40)
    i.witness(build, checked=True)
    a = i.ints("a", 2 * n, 1, 99)
    i.require(all(a.count(each) % 2 == 0 for each in a))


ALL = (
    *(pair_sum, several_tests, arrays, words, spaces, grids, tree, graphs, weighted, queries),
    *(summed_tests, summed_areas, tests_until_zero, ranges, names, notes, sentinels, maze),
    *(binary_trees, stated_sum, balanced),
)


def constraints_of(declare, function=False, **narrowing):
    return Constraints({"constraints": declare}, function=function, narrowing=narrowing)
