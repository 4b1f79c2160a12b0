"""C and C++ are screened in a build that traps, and a trap is traced to the user's line."""

import pytest

from judge.commands.stress.differential import judge_input
from judge.commands.stress.screening import mismatched_programs, screen
from judge.commands.stress.traps import trap_result
from judge.model.blob import Blob
from judge.model.problem import Case

pytestmark = pytest.mark.needs("gcc", "g++")

FAULTS = """#include <bits/stdc++.h>
int table[4];
int main() {
    int kind, x;
    std::cin >> kind >> x;
    std::vector<int> items(4, x);
    if (kind == 1) x = x * x;
    if (kind == 2) x = table[x];
    if (kind == 3) x = items[x];
    if (kind == 4) x = std::accumulate(items.begin(), items.end(), 0);
    if (kind == 5) assert(x < 0);
    std::cout << x << "\\n";
}
"""
SUM = """#include <stdio.h>
int main(void) {
    int x, sum = 0;
    while (scanf("%d", &x) == 1) sum += x;
    printf("%d\\n", sum);
}
"""
WRAPPED_SUM = "print((sum(map(int, input().split())) + 2**31) % 2**32 - 2**31)\n"


def case_of(data):
    return Case("", "", Blob.of(data))


@pytest.mark.parametrize(
    ("data", "kind", "line"),
    [
        (b"1 100000\n", "signed integer overflow", 7),
        (b"2 4\n", "index out of bounds", 8),
        (b"3 4\n", "index out of bounds", 9),
        (b"4 1000000000\n", "signed integer overflow", 10),
    ],
)
def test_a_trap_is_nominated_and_names_its_line(worker, differential, data, kind, line):
    test = differential({"faults.cpp": FAULTS})
    [program] = test.suspects
    [screened] = screen(worker, test, [b"1 3\n", data, b"3 3\n"])
    assert (screened.position, screened.trapped) == (1, {"faults.cpp"})
    result = trap_result(worker, test, program, case_of(data))
    assert result.verdict == "RE"
    assert result.message.startswith(f"{kind} at {program.path}:{line}: ")


@pytest.mark.parametrize("data", [b"1 3\n", b"5 1\n"])
def test_a_clean_run_and_a_failed_assert_are_no_traps(worker, differential, data):
    test = differential({"faults.cpp": FAULTS})
    assert trap_result(worker, test, test.suspects[0], case_of(data)) is None


def test_the_trapping_build_sees_large_inputs(worker, differential):
    test = differential({"sum.c": SUM})
    inputs = [b"1 " * 200_000, b"1 2\n", b"20000 " * 200_000]
    found = [(each.position, each.outputs, each.trapped) for each in screen(worker, test, inputs)]
    assert found == [(0, {}, set()), (2, {}, {"sum.c"})]


def test_a_trap_is_no_mismatch(worker, differential):
    test = differential({"sum.c": SUM}, reference=WRAPPED_SUM)
    data = b"2000000000 2000000000\n"
    [screened] = screen(worker, test, [data])
    fresh = judge_input(worker, test, case_of(data))
    assert screened.trapped
    assert fresh.all_passed
    assert not mismatched_programs(test, screened, fresh)


def test_a_right_solution_that_keeps_trapping_is_screened_without_traps(worker, differential):
    reference = WRAPPED_SUM.replace("print(", "print(0 if (text := input()) < '2' else ")
    test = differential({"sum.c": SUM}, reference=reference.replace("input().", "text."))
    wraps, is_wrong = b"2000000000 2000000000\n", b"1999999999 2000000000\n"
    for _ in range(30):
        assert next(screen(worker, test, [wraps])).trapped  # as a search that stops there does
    assert len(list(screen(worker, test, [wraps] * 10))) == 10
    [screened] = screen(worker, test, [wraps] * 30 + [is_wrong])
    assert (screened.position, screened.trapped) == (30, {"sum.c"})
    # With nothing to confirm its output, every trap counts again.
    assert len(list(screen(worker, test.unchecked(), [wraps] * 30))) == 30


def test_an_unchecked_solution_is_followed_to_a_late_trap(worker, differential):
    late = "#include <time.h>\n" + SUM.replace(
        "    while", "    while (clock() < CLOCKS_PER_SEC / 4);\n    while"
    )
    [screened] = screen(worker, differential({"sum.c": late}), [b"2000000000 2000000000\n"])
    assert screened.trapped == {"sum.c"}
