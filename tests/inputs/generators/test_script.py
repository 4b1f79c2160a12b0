from random import Random

import pytest

from judge.inputs.generators.script import Script

HEADER = "import datetime, os, random, sys, time\n"
READS_A_SIZE = "n = int(sys.argv[1])\n"
DRAW = "\nprint(random.random())"


def outputs(tmp_path, source, seeds):
    path = tmp_path / "gen.py"
    path.write_text(HEADER + source)
    script = Script(str(path), ["10"])
    return [script.run(Random(seed), seed) for seed in seeds]


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch):
    monkeypatch.syspath_prepend(".")  # so that what a Script adds is undone


@pytest.mark.parametrize(
    "source",
    [
        READS_A_SIZE + "random.seed(int(time.time()))" + DRAW,
        READS_A_SIZE + "random.seed(time.time())" + DRAW,
        READS_A_SIZE + "print(random.Random(time.time_ns()).random())",
        "random.seed(os.getpid())" + DRAW,
        "random.seed(str(datetime.datetime.now()))" + DRAW,
        "def draw(r: random.Random | None):\n    print(r.random())\ndraw(random.Random())",
        "assert isinstance(random.Random(), random.Random)" + DRAW,
    ],
)
def test_the_output_depends_on_the_seed_alone(tmp_path, source):
    first, again, other = outputs(tmp_path, source, (1, 1, 2))
    assert first == again != other


def test_two_instances_seeded_by_the_clock_differ(tmp_path):
    [output] = outputs(tmp_path, "print(random.Random(time.time()).random())\n" * 2, (1,))
    assert len(set(output.split())) == 2


def test_a_seed_worked_out_from_the_arguments_is_kept(tmp_path):
    [output] = outputs(tmp_path, "random.seed(int(sys.argv[2]) * 10**9 + 7)" + DRAW, (5,))
    assert float(output) == Random(5 * 10**9 + 7).random()
