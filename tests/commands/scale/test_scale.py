import json

import pytest

ARRAY = """def constraints(i):
    n = i.int("n", 1, 10**6)
    i.newline()
    i.ints("a", n, 1, 10**9)
"""
NUMBER = "def constraints(i):\n    i.int('n', 1, 10**7)\n"
SLOW_ON_EQUAL_NUMBERS = """input()
a = input().split()
for k, x in enumerate(a):
    while k and a[k - 1] == x:
        k -= 1
"""


def test_sees_growth_that_only_some_inputs_cause(write, judge):
    folder = write({"cases/p/constraints.py": ARRAY, "solutions/p/a.py": SLOW_ON_EQUAL_NUMBERS})
    result = judge("scale", "p", "--time", 3, "--json", "out.json", env={"COLUMNS": "80"})
    [curve] = json.loads((folder / "out.json").read_text())["solutions"]
    assert result.returncode == 0
    assert curve["exponent"] > 1.4 and curve["predicted_s"] > 100
    assert (curve["fits"], curve["breaks"], curve["predicted_at"]) == (False, "TLE", 10**6)
    assert "no: TLE" in result.stdout and "limit |--" in result.stdout
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_reports_crashes_and_solutions_that_do_not_compile(write, judge):
    write(
        {
            "cases/p/constraints.py": NUMBER,
            "solutions/p/crash.py": "assert int(input()) < 100",
            "solutions/p/quick.py": "print(input())",
            "solutions/p/typo.py": "print(",
        }
    )
    crash, quick, typo = json.loads(judge("scale", "p", "--json").stdout)["solutions"]
    assert (crash["fits"], crash["breaks"]) == (False, "RE")
    assert quick["fits"] and quick["points"][-1]["size"] == 10**7
    assert typo["remarks"] == ["does not compile"]


def test_the_json_says_why_nothing_was_measured(write, judge):
    write({"cases/p/constraints.py": NUMBER, "solutions/p/typo.py": "print("})
    result = judge("scale", "p", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["ok"]) == (2, False)
    assert "none compiles" in report["errors"][0]


def test_grows_a_generator_up_to_a_given_size(write, judge):
    write({"a.py": "print(input())", "gen.py": "def generate(rng, size):\n    return str(size)"})
    result = judge("scale", "a.py", "--gen", "gen.py", "--to", "1e3", "--json", "-")
    report = json.loads(result.stdout)
    [curve] = report["solutions"]
    assert (report["by"], curve["predicted_at"], curve["fits"]) == ("size", 1000, True)


@pytest.mark.parametrize(
    ("files", "words", "message"),
    [
        ({"cases/p/1.in": ""}, (), "save a constraints.py beside the cases"),
        ({"cases/p/constraints.py": ARRAY}, ("--by", "N"), "did you mean 'n'?"),
        ({"cases/p/constraints.py": ARRAY}, ("--by", "a"), "name a single number"),
        ({"cases/p/constraints.py": ARRAY}, ("--to", "0"), "the size must be from 1"),
        ({"cases/p/constraints.py": ARRAY}, ("--time", "0"), "more than 0 seconds"),
    ],
)
def test_says_what_is_wrong(write, judge, files, words, message):
    write({"solutions/p/a.py": "print(1)", **files})
    result = judge("scale", "p", *words)
    assert result.returncode == 2 and message in result.stderr
