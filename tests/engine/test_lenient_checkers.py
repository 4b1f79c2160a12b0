"""A checker that only seems strict is refused, and a sound but careless one is not."""

import pytest

READS = "import sys\noutput, answer = (int(open(path).read()) for path in sys.argv[2:4])\n"
FILES = {"a.py": "print(3)\n", "1.in": "1 2\n", "1.ans": "3\n"}
PROGRAM = {"problem.toml": 'protocol = "testlib"\n'}


def function(expression):
    return {"checker.py": f"def check(text, output, answer):\n    return {expression}\n"}


@pytest.mark.parametrize(
    ("checker", "flaw"),
    [
        (PROGRAM | {"checker.py": READS + "print(float(output == answer))\n"}, "every number"),
        (function("int(output) == int(output)"), "every number"),
        (function("all(x == y for x, y in zip(output.split(), answer.split()))"), "junk after it"),
    ],
)
def test_a_checker_that_passes_wrong_outputs_is_refused(write, judge, checker, flaw):
    write(FILES | checker)
    done = judge("run", "a.py")
    assert done.returncode == 2
    assert "checker.py: accepts" in done.stderr and flaw in done.stderr


@pytest.mark.parametrize(
    "checker",
    [
        PROGRAM | {"checker.py": READS + "sys.exit(output != answer)\n"},
        function("int(output) >= int(answer)"),
        function("output.split()[:1] == answer.split()"),
        function("output.split() in ([], answer.split())"),
    ],
)
def test_a_checker_that_rejects_something_plausible_is_used(write, judged, checker):
    write(FILES | checker)
    assert judged("a.py")["a.py"]["verdict"] == "AC"
