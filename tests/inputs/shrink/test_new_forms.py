import pytest

from judge.inputs.generators.python_generator import PythonGenerator
from judge.inputs.recipes import Recipe, Start
from judge.inputs.shrink.stepwise import shrink_generated
from judge.model.problem import GeneratorKind as Kind
from tests.inputs import declarations as d


def shrunk(namespace, kind, fails, size=30):
    source = PythonGenerator(namespace, kind, function=False)
    seed = next(seed for seed in range(3000) if fails(source.generate(seed, size).decode()))
    failing = [source.generate(seed, size)]

    def first_failing(inputs):
        index = next((at for at, data in enumerate(inputs) if fails(data.decode())), None)
        failing.extend([] if index is None else [inputs[index]])
        return index

    recipe = Recipe(Start.RANDOM, seed, size)
    shrink_generated(source, failing[0], recipe, 0, first_failing)
    return failing[-1].decode()


def rows(i):
    i.rows("q", (1, 99), l=(1, 99), r=("l+1", 99), distinct=True)


@pytest.mark.parametrize(
    ("declare", "fails", "expected"),
    [
        (rows, lambda text: "\n7 " in "\n" + text, "7 8\n"),
        (lambda i: i.strings("s", (1, 99), (1, 30), "a-c"), lambda text: "cb" in text, "cb\n"),
        (lambda i: i.words("w", (1, 99), "[A-G]#?[0-8]"), lambda text: "#" in text, "A#0\n"),
        (lambda i: i.binary_tree("t", (1, 99), 0, 9), lambda t: "null" in t, "0 null 0\n"),
        (d.tests_until_zero, lambda text: " 7\n" in text, "0 7\n0 0\n"),
        (d.summed_tests, lambda text: "ba" in text, "1\n1\n1\nba\n"),
        (d.stated_sum, lambda text: "9" in text.split()[1:], "9\n9\n"),
        (d.factored, lambda text: int(text) % 7 == 0, "14\n"),
        (d.balanced, lambda text: "5" in text.split()[1:], "1 5 5\n"),
    ],
)
def test_each_form_shrinks_to_its_least_failing_input(declare, fails, expected):
    assert shrunk({"constraints": declare}, Kind.RANDOM, fails) == expected


def test_a_maze_keeps_its_fixed_cells():
    def maze(i):
        i.grid("g", (3, 20), (3, 20), ".#", once="ST", border="#")

    text = shrunk({"constraints": maze}, Kind.RANDOM, lambda text: "." in text)
    assert sorted(text.replace("\n", "")) == sorted("#" * 12 + ".ST")


def test_values_that_a_generator_never_repeats_stay_distinct():
    def generate(rng):
        n = rng.randint(2, 9)
        return " ".join(map(str, [n, *sorted({rng.randint(1, 10**9) for _ in range(n)})]))

    def fails(text):
        n, *a = map(int, text.split())
        return n > 3 or len(a) != n

    assert shrunk({"generate": generate}, Kind.FUNCTION, fails) == "4 1 2 3 4\n"
