import json

DOUBLE = "print(2 * int(input()))"
PACKAGE = {
    "p/problem.yaml": "name: Double",
    "p/data/secret/1.in": "2\n",
    "p/data/secret/1.ans": "4\n",
    "p/submissions/accepted/b.py": DOUBLE,
    "mine.py": "print(int(input()) ** 2)",
    "gen.py": "import random\nprint(random.randint(1, 99))",
}
SLOW_START = "import time\nwhile time.process_time() < 1:\n    pass\n"


def reference_with(write, judge, first):
    write({**PACKAGE, "p/submissions/accepted/a.py": first})
    done = judge("stress", "p", "mine.py", "--gen", "gen.py", "--time-limit", "5", "--json", "-")
    return json.loads(done.stdout)["against"]


def test_a_submission_that_is_slow_to_start_is_passed_over(write, judge):
    assert reference_with(write, judge, SLOW_START + DOUBLE) == "accepted/b.py"


def test_a_submission_that_fails_a_case_is_passed_over(write, judge):
    assert reference_with(write, judge, "print(0)") == "accepted/b.py"
