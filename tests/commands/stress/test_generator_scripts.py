"""Generators as people write them: scripts that print, with or without arguments."""

import json
import subprocess
import sys

import pytest

from judge import Overrides
from judge.api.stress import stress

SOLUTIONS = {
    "fast.py": "input()\nprint(sum(set(map(int, input().split()))))",
    "brute.py": "input()\nprint(sum(map(int, input().split())))",
}
BODY = "n = R.randint(1, 99)\nprint(n)\nprint(*[R.randint(1, 99) for _ in range(n)])\n"
SCRIPTS = {
    "unseeded": "import random as R\n" + BODY,
    "seeded_by_argument": "import sys, random as R\nR.seed(int(sys.argv[1]))\n" + BODY,
    "seeded_by_the_clock": "import time, random as R\nR.seed(int(time.time_ns()))\n" + BODY,
    "own_instance": "import random\nR: random.Random | None = random.Random()\n" + BODY + "exit()",
    "imported_names": "from random import *\n" + BODY.replace("R.", ""),
    "helper_named_generate": (
        "import random as R\ndef generate(n):\n    return [R.randint(1, 99) for _ in range(n)]\n"
        "if __name__ == '__main__':\n"
        "    n = R.randint(1, 99)\n    print(n)\n    print(*generate(n))"
    ),
    "binary_output": (
        "import sys, random as R\nprint = lambda *a: "
        "sys.stdout.buffer.write(' '.join(map(str, a)).encode() + b'\\n')\n" + BODY
    ),
    "saved_on_windows": "\ufeff" + ("import random as R\n" + BODY).replace("\n", "\r\n"),
}


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_script_is_seeded_and_shrunk_unchanged(write, script):
    root = write({**SOLUTIONS, "gen.py": SCRIPTS[script]})
    report = stress(*SOLUTIONS, cwd=root, overrides=Overrides(generators=("gen.py",)), save=False)
    assert report.failures[0].case.input.read() == b"2\n1 1\n"
    assert not [note for note in report.notes if note.is_warning]


def test_a_script_that_reads_its_seed_prints_what_it_prints_by_itself(stress_briefly, tmp_path):
    files = {**SOLUTIONS, "gen.py": SCRIPTS["seeded_by_argument"], "fast.py": "print(0)"}
    case = stress_briefly(files, *SOLUTIONS, gen=("gen.py",), shrink_seconds=0).failures[0].case
    seed = case.origin.split()[-1]
    assert case.input.read() == subprocess.check_output([sys.executable, tmp_path / "gen.py", seed])


WITH_ARGUMENT = (
    "import sys, random\nn, seed = map(int, sys.argv[1:])\nprint(random.randint(n, n + 9))"
)


@pytest.mark.parametrize("more", ["", "\nimport subprocess"])
def test_arguments_come_before_the_seed(write, judge, more):
    write({"a.py": "print(0)", "b.py": "print(input())", "my gen.py": WITH_ARGUMENT + more})
    done = judge("stress", "a.py", "b.py", "--gen", "my gen.py 1000", "--json", "-")
    assert json.loads(done.stdout)["failures"][0]["input"].startswith("100")


def test_arguments_in_problem_toml(write, load):
    settings = '[generate]\n"gen 10" = 2\n"gen.py 1000" = 3'
    files = {"solutions/p/a.py": "print(1)", "generators/p/gen.py": WITH_ARGUMENT}
    write({**files, "cases/p/problem.toml": settings})
    generators = [(each.name, each.arguments, each.cases) for each in load("p").generators]
    assert generators == [("gen_10", ("10",), 2), ("gen_1000", ("1000",), 3)]


def test_a_generator_function_refuses_arguments(write, judge):
    write({**SOLUTIONS, "gen.py": "def generate(rng):\n    return str(rng.random())"})
    done = judge("stress", *SOLUTIONS, "--gen", "gen.py 5")
    assert (done.returncode, "takes no arguments" in done.stderr) == (2, True)


def test_a_failed_assert_in_a_validator_means_invalid(write):
    files = {f"solutions/p/{name}": source for name, source in SOLUTIONS.items()}
    files["solutions/p/fast.py"] = "print(0)"
    files["cases/p/validator.py"] = "def validate(text):\n    assert '1' not in text.split()"
    files["generators/p/g.py"] = (
        SCRIPTS["unseeded"].replace("(1, 99)", "(1, 10**6)").replace("R.randint(1, 10**6)\n", "2\n")
    )
    report = stress("p", cwd=write(files), solutions="fast", seed=1)
    assert report.failures[0].case.input.read() == b"2\n2 3\n"
