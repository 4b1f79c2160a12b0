"""Small inputs stay small, and cheap, however large the bounds are."""

from random import Random

from judge.inputs.constraints.generate import Constraints
from judge.inputs.recipes import Recipe, Start
from judge.inputs.vary import Variations


def test_a_number_of_a_thousand_digits_starts_small():
    made = Constraints({"constraints": lambda i: i.int("n", 0, 10**1000)}, function=False)

    def longest(size):
        return max(len(made.random(Random(seed), size).strip()) for seed in range(50))

    assert longest(3) == 1
    assert longest(12) <= 4 < 30 < longest(50) < 900 < longest(100)


def test_the_witness_of_a_short_input_is_found_without_building_long_ones():
    built = []

    def constraints(i):
        n = i.int("n", 1, 50_000)

        def build(h):
            a = h.ints("a", n, 1, 9)
            built.append(n)
            return {"total": sum(a)}

        i.witness(build)
        i.int("total", 1, 450_000)

    made = Constraints({"constraints": constraints}, function=False)
    data = made.boundary(Random(1), made.boundaries[0])
    built.clear()
    example = Variations(made).with_choices(data, Recipe(Start.BOUNDARY, 1, 100))
    assert example.choices.sites == ["n", "a"]
    assert max(built) < 2000
