import json

PAIR = "def constraints(i):\n    i.int('a', 1, 1000)\n    i.int('b', 1, 1000)\n"
READ = "a, b = map(int, input().split())\n"


def test_saves_an_input_that_breaks_the_limit(write, judge):
    folder = write(
        {
            "cases/p/constraints.py": PAIR,
            "cases/p/problem.toml": "time_limit = 0.1\nreference = 'quick'",
            "solutions/p/quick.py": READ + "print(a + b)",
            "solutions/p/stuck.py": READ + "while (a, b) == (1000, 1): pass\nprint(a + b)",
        }
    )
    result = judge("stress", "p", "--slowest", "-s", "stuck", "--seed", 1, "--json", "-")
    report = json.loads(result.stdout)
    [failure], [slowest] = report["failures"], report["slowest"]
    assert (result.returncode, failure["verdict"], slowest["input"]) == (1, "TLE", "1000 1\n")
    assert ((folder / failure["saved_as"]).read_text(), failure["answer"]) == ("1000 1\n", "1001\n")


def test_climbs_through_the_choices_of_a_generator(write, judge):
    """Drawing alone gives eight large digits about once in 100,000 tries."""
    write(
        {
            "gen.py": "def generate(rng):\n"
            "    return ' '.join(str(rng.randint(0, 9)) for _ in range(8))",
            "a.py": "total = sum(map(int, input().split()))\nassert total < 68\n"
            "sum(range(total**3 * 2))",
        }
    )
    result = judge("stress", "a.py", "--gen", "gen.py", "--slowest", "--seed", 1, "--time", 60)
    assert result.returncode == 1 and "RE" in result.stdout and "varied from" in result.stdout


def test_a_quick_solution_passes_and_nothing_is_saved(write, judge):
    folder = write({"cases/p/constraints.py": PAIR, "solutions/p/a.py": READ})
    result = judge("stress", "p", "--slowest", "--time", 0.2, "--max", "a=3", "--json", "-")
    [slowest] = json.loads(result.stdout)["slowest"]
    assert result.returncode == 0 and int(slowest["input"].split()[0]) <= 3
    assert not (folder / "cases/p/found").exists()


def test_says_what_to_add(write, judge):
    write({"cases/p/1.in": "", "solutions/p/a.py": READ})
    result = judge("stress", "p", "--slowest")
    assert result.returncode == 2 and "save a constraints.py beside the cases" in result.stderr
