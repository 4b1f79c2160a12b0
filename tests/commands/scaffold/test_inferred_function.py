"""`judge add` in a function problem whose settings name no function."""

import pytest

CASE = {"cases/p/1.in": "nums = [1,2], k = 3", "cases/p/1.ans": "6"}
PASTED = {
    "a.py": "class Solution:\n    def addUp(self, nums: list[int], k: int) -> int: return 6",
    "a.go": "func addUp(nums []int, k int) int { return 6 }",
}


@pytest.mark.parametrize("first", PASTED)
def test_the_stub_has_the_function_that_a_run_would_call(write, judge, judged, first):
    root = write(CASE | {f"solutions/p/{first}": PASTED[first]})
    assert judge("add", "p", "new.py").returncode == 0
    assert "def addUp(self, nums: list[int], k: int)" in (root / "solutions/p/new.py").read_text()
    assert judged("p", "-s", "new.py", status=1)["new.py"]["verdict"] == "WA"


def test_the_first_solution_takes_its_parameters_from_labelled_cases(write, judge, judged):
    root = write(CASE)
    (root / "solutions/p").mkdir(parents=True)
    assert judge("add", "p", "new.py").returncode == 0
    assert "def solve(self, nums: list[int], k: int)" in (root / "solutions/p/new.py").read_text()
    assert judged("p", status=1)["new.py"]["verdict"] == "WA"


def test_beside_a_program_the_stub_is_a_program(write, judge):
    root = write(CASE | {"solutions/p/a.py": "print(len(input()))"})
    assert judge("add", "p", "new.py").returncode == 0
    assert "Solution" not in (root / "solutions/p/new.py").read_text()
