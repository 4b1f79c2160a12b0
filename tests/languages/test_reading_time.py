"""The time in which a driver reads large arguments is not the solution's."""

import json

import pytest

import judge
from judge.languages.reading_time import TIMED, allowance_s, without_reading
from judge.model.blob import Blob
from judge.model.execution import Execution

PAIRS = [[number, number] for number in range(20_000)]
COUNTS = [
    ("a.py", "def f(a): return len(a)", []),
    ("a.js", "function f(a) { return a.length; }", ["node"]),
    ("a.java", "class Solution { int f(List<List<Long>> a) { return a.size(); } }", ["javac"]),
    ("a.cpp", "int f(vector<vector<int>>& a) { return a.size(); }", ["g++"]),
    ("a.c", "int time; int f(int** a, size_t a_rows, size_t a_cols) { return a_rows; }", ["gcc"]),
    ("a.go", "func f(a [][]int) int { return len(a) }", ["go"]),
    ("a.rs", "fn f(a: Vec<Vec<i32>>) -> usize { a.len() }", ["rustc"]),
]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param(name, source, id=name, marks=pytest.mark.needs(*tools))
        for name, source, tools in COUNTS
    ],
)
def test_a_driver_reports_its_reading_when_asked(run, name, source):
    for header in ("", "#function 1\n"):
        stdin = f"{TIMED.decode()}{header}{json.dumps(PAIRS)}\n"
        output, errors = run({name: source}, stdin, function="f")
        result, report = output.splitlines()
        assert result == "20000", errors
        assert int(report.removeprefix("#read ")) > 0


def test_the_report_is_no_part_of_a_result(write):
    source = (
        "class Box:\n    def __init__(self, a): self.a = a\n    def size(self): return len(self.a)"
    )
    case = f'["Box","size"]\n[[{PAIRS}],[]]'
    root = write({"a.py": source, "1.in": case, "1.out": "[null,20000]"})
    [solution] = judge.run(root / "a.py").solutions
    assert solution.verdict == "AC"


@pytest.mark.parametrize(
    ("replies", "cpu_s"), [(b"7\n#read 125000\n", 2.875), (b"7\n#read 99000000\n", 2.75)]
)
def test_no_more_than_the_allowance_is_taken_off(replies, cpu_s):
    most_s = allowance_s(Blob.of(bytes(100_000)))
    execution, output = without_reading(Execution(0, 3.0, 3.0, 1.0), Blob.of(replies), most_s)
    assert (execution.cpu_s, output.read()) == (cpu_s, b"7\n")
