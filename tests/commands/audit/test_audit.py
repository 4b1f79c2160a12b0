import json

from judge.commands.audit.source_edits import Edits

PROBLEM = {
    "cases/p/constraints.py": "def constraints(i):\n    i.int('n', 1, 20)\n",
    "cases/p/problem.toml": "time_limit = 0.2\n[generate]\nrandom = 0\nboundary = 0\n",
    "cases/p/1.in": "1\n",
    "cases/p/1.ans": "small\n",
    "cases/p/2.in": "15\n",
    "cases/p/2.ans": "large\n",
}
RIGHT = "print('small' if int(input()) < 10 else 'large')\n"


def audit(judge, *words):
    result = judge("audit", "p", *words, "--json")
    return result.returncode, json.loads(result.stdout)


def findings(report):
    return {(each["topic"], each["must_fix"]): each["message"] for each in report["findings"]}


def test_offers_cases_that_kill_the_survivors(write, judge):
    folder = write({**PROBLEM, "solutions/p/right.py": RIGHT})
    shown = judge("audit", "p", env={"COLUMNS": "80"})
    assert shown.returncode == 1 and "--save" in shown.stdout
    assert max(map(len, shown.stdout.splitlines())) <= 80
    assert not (folder / "cases/p/mutants").exists()

    status, report = audit(judge, "--save")
    survivors = {each["after"] for each in report["mutants"] if each["fate"] == "survived"}
    assert survivors == {"int(input()) <= 10", "int(input()) < 11", "int(input()) < 9"}
    offered = {(each["input"], each["answer"]) for each in report["offered"]}
    assert (status, offered) == (1, {("9\n", "small\n"), ("10\n", "large\n")})

    status, report = audit(judge)
    assert status == 0 and {each["fate"] for each in report["mutants"]} == {"killed"}


def test_hanging_and_equivalent_mutants_need_no_fix(write, judge):
    source = "unused = True\nwhile False: pass\nprint({'1': 'small'}.get(input(), 'large'))"
    write({**PROBLEM, "solutions/p/right.py": source})
    status, report = audit(judge)
    fates = {each["after"]: each["fate"] for each in report["mutants"]}
    assert (status, fates) == (
        0,
        {"while True:": "timed out", "unused = False": "possibly equivalent"},
    )


def test_weak_cases_are_advice(write, judge):
    write(
        {
            **PROBLEM,
            "cases/p/again.in": "\ufeff1\r\n",
            "solutions/p/right.py": "print({'1': 'small'}.get(input(), 'large'))",
            "solutions/p/wrong.py": "# judge: expect WA\nprint('small')",
            "solutions/p/slow.py": "# judge: expect TLE\nwhile True: pass",
        }
    )
    status, report = audit(judge)
    assert (status, findings(report)) == (
        0,
        {
            ("duplicate", False): "1, again have the same input",
            ("bound", False): "no case has n at its upper bound, 20; the nearest is 15",
            ("single case", False): "only 2 catches wrong.py",
        },
    )
    assert {c["solution"]: c["cases"] for c in report["catches"]} == {
        "slow.py": ["1", "2"],
        "wrong.py": ["2"],
    }
    assert report["room"]["fastest_too_slow"]["stopped"] and "× 2" in report["room"]["arithmetic"]


def test_what_must_be_fixed(write, judge):
    write(
        {
            **PROBLEM,
            "cases/p/problem.toml": "reference = 'right'\n" + PROBLEM["cases/p/problem.toml"],
            "cases/p/bad.in": "21\n",
            "generators/p/clock.py": "import os\ndef generate(rng):\n"
            "    return str(os.urandom(1)[0] % 9 + 1)",
            "solutions/p/right.py": "print({'15': 'large'}.get(input(), 'small'))",
            "solutions/p/uncaught.py": "# judge: expect WA\n" + RIGHT,
            "solutions/p/coin.py": "import os\nprint(('small', 'large')[os.urandom(1)[0] % 2])",
        }
    )
    status, report = audit(judge, "--time", 60)
    must_fix = {topic for topic, must in findings(report) if must}
    assert (status, must_fix) == (1, {"invalid", "generator", "verdict", "unsteady"})


def test_with_no_generator_survivors_are_listed_with_what_to_add(write, judge):
    write({"cases/p/1.in": "1", "cases/p/1.ans": "small", "solutions/p/right.py": RIGHT})
    result = judge("audit", "p")
    assert result.returncode == 0 and "not searched" in result.stdout
    assert "add a constraints.py or a generator" in result.stderr


def test_each_edit_changes_one_thing_and_spares_the_scaffolding():
    source = (
        b"\xef\xbb\xbfsys.setrecursionlimit(9)\r\n"
        b"if __name__ == '__main__':\r\n    x += max(a, b) * (a - b)\r\n"
    )
    assert {edit.source.decode().split("    ")[1] for edit in Edits(source)} == {
        "x -= max(a, b) * (a - b)",
        "x += min(a, b) * (a - b)",
        "x += max(a, b) + (a - b)",
        "x += max(a, b) * (a + b)",
    }
