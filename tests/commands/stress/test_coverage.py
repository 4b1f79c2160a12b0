"""What a search tries, what takes over from a slow brute force, and what the summary says."""

import json

import pytest

from judge import Overrides
from judge.api.stress import stress

ARRAY = """
def constraints(i):
    n = i.int("n", 1, 200_000)
    i.newline()
    i.ints("a", n, 1, 100_000)
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
RECURSIVE_SUM = READ + "f = lambda k: 0 if k == n else a[k] + f(k + 1)\nprint(f(0))\n"
SUM_IN_32_BITS = READ + "print((sum(a) + 2**31) % 2**32 - 2**31)\n"
TESTS = """
def constraints(i):
    for _ in range(i.int("t", 1, 100)):
        i.newline()
        i.int("x", 1, 50)
"""


@pytest.fixture
def search(stress_briefly):
    def run(constraints, cases=None, count=None, shrink_seconds=1, **solutions):
        files = {f"solutions/p/{name}.py": source for name, source in solutions.items()}
        files |= {f"cases/p/{name}": text for name, text in (cases or {}).items()}
        files["cases/p/problem.toml"] = 'reference = "brute"' if "brute" in solutions else ""
        files["cases/p/constraints.py"] = constraints
        return stress_briefly(files, "p", count=count, shrink_seconds=shrink_seconds)

    return run


def test_the_first_forty_cases_reach_full_size(search):
    report = search(ARRAY, count=40, brute=SUM, fast=SUM_IN_32_BITS)
    assert [failure.result.verdict for failure in report.failures] == ["WA"]


def test_a_small_failure_is_preferred_to_a_large_one_that_came_first(search):
    fast = READ + "print(sum(a) + (n > 1000 or a[:3] == [3, 1, 2]))\n"
    [failure] = search(ARRAY, count=1500, brute=SUM, fast=fast).failures
    assert failure.found_bytes < 200


def test_a_brute_force_that_crashes_on_large_inputs_only_limits_the_comparison(search):
    report = search(ARRAY, count=40, brute=RECURSIVE_SUM, fast=SUM)
    coverage = report.coverage
    assert report.ok
    assert coverage.compared + coverage.only_run == 40
    assert coverage.largest_compared < 10_000 < coverage.largest_only_run
    assert any("brute.py got RE" in note for note in report.notes)


def test_other_trusted_solutions_take_over_from_the_brute_force(search):
    report = search(ARRAY, count=40, brute=RECURSIVE_SUM, good=SUM, fast=SUM_IN_32_BITS)
    assert "fast.py" in [failure.solution for failure in report.failures]


def test_a_reference_that_crashes_on_a_small_input_is_an_error(search):
    report = search(ARRAY, count=40, brute=SUM + "assert n > 1", fast=SUM)
    assert "the reference, brute.py, got RE" in report.errors[0]


def test_the_summary_says_what_was_covered(write, judge):
    files = {"a.py": "print(input())", "b.py": "print(int(input()))"}
    write({**files, "gen.py": "import random\nprint(random.randint(8, 10))"})
    done = judge("stress", "a.py", "b.py", "--gen", "gen.py", "-n", 200, "--json", "out.json")
    assert done.returncode == 0
    assert "3 distinct inputs; largest compared: 3 bytes" in done.stdout


def test_an_answer_that_never_varies_gets_a_warning(search):
    report = search(TESTS, count=100, brute="print('NO')", fast="print('NO')")
    assert any(note.is_warning and "same on every input" in note for note in report.notes)


def test_a_stored_case_is_varied(search):
    constraints = "def constraints(i):\n    i.ints('a', 6, 0, 10**9)\n"
    stored = {"1.in": "81726354 5 918273645 7 55667788 1234321\n"}
    fast = "a = input().split()\nprint(int(a[0][::-1] == str(2 * 22681359) and a[1] != '5'))"
    [failure] = search(constraints, stored, 4000, brute="print(0)", fast=fast).failures
    assert "variation" in failure.case.origin


def test_a_lone_solution_is_unchecked_and_says_what_was_tried(write, judge):
    write({"a.py": SUM, "constraints.py": ARRAY})
    done = judge("stress", "a.py", "--gen", "constraints.py", "-n", 40)
    assert done.returncode == 2
    assert "UNCHECKED: a.py. No crash" in done.stdout
    assert "largest only run" in done.stdout


def test_a_lone_solution_can_crash_at_full_size(search):
    [failure] = search(ARRAY, count=40, fast=RECURSIVE_SUM).failures
    assert "RecursionError" in failure.result.message


@pytest.mark.parametrize("label", ["", "Case #{k + 1}: "])
def test_state_that_is_not_reset_needs_no_brute_force(search, label):
    loop = "for k in range(int(input())):\n    {reset}\n    seen.add(input())\n"
    source = "seen = set()\n" + loop + f"    print(f'{label}{{len(seen)}}')\n"
    [failure] = search(
        TESTS, count=100, shrink_seconds=10, fast=source.replace("{reset}", "pass")
    ).failures
    assert "state is not reset" in failure.result.message
    assert failure.case.input.read() == b"2\n1\n2\n"
    report = search(TESTS, count=100, fast=source.replace("{reset}", "seen.clear()"))
    assert not report.failures
    assert report.coverage.split_into_tests


def test_a_total_over_all_tests_is_not_taken_for_kept_state(search):
    source = "print(sum(int(input()) for _ in range(int(input()))))"
    assert not search(TESTS, count=100, fast=source).failures


SUM_IN_C = """#include <stdio.h>
int main() {
    int n, x, s = 0;
    scanf("%d", &n);
    while (n--) scanf("%d", &x), s += x;
    printf("%d\\n", s);
}
"""


@pytest.mark.needs("gcc")
def test_an_overflow_past_the_brute_force_names_its_line(stress_briefly):
    files = {"a.c": SUM_IN_C, "brute.py": RECURSIVE_SUM, "constraints.py": ARRAY}
    report = stress_briefly(files, "a.c", "brute.py", gen=("constraints.py",), count=40)
    [failure] = report.failures
    assert "overflow" in failure.result.message
    assert "a.c:5" in failure.result.message


@pytest.mark.needs("gcc")
def test_a_trap_is_no_failure_if_the_output_is_confirmed(write):
    root = write({"a.c": SUM_IN_C, "brute.py": SUM_IN_32_BITS, "constraints.py": ARRAY})
    assert stress("a.c", "brute.py", cwd=root, overrides=_gen("constraints.py"), count=40).ok


def test_shrinking_stays_on_the_same_crash(search):
    constraints = "def constraints(i):\n    i.int('x', 0, 10**6)\n"
    fast = "x = int(input())\nprint(x)\nif x > 500_000:\n    [][0]\nif x == 77 * 41:\n    1 / 0\n"
    [failure] = search(
        constraints, count=40, shrink_seconds=20, brute="print(input())", fast=fast
    ).failures
    assert failure.case.input.read() == b"500001\n"


def test_a_package_is_stressed_against_its_accepted_submission(write, judge):
    write(
        {
            "p/problem.yaml": "name: Double",
            "p/data/secret/1.in": "2\n",
            "p/data/secret/1.ans": "4\n",
            "p/submissions/accepted/a.py": "print(2 * int(input()))",
            "mine.py": "print(int(input()) ** 2)",
            "gen.py": "import random\nprint(random.randint(1, 99))",
        }
    )
    document = json.loads(judge("stress", "p", "mine.py", "--gen", "gen.py", "--json", "-").stdout)
    [failure] = document["failures"]
    assert (document["against"], failure["input"]) == ("accepted/a.py", "1\n")


def test_a_generator_that_is_slow_at_one_size_loses_only_that_size(write):
    generator = (
        "import time\ndef generate(rng, size):\n"
        "    time.sleep(4 if size == 100 else 0)\n    return str(rng.randint(1, 10**size))"
    )
    root = write({"a.py": "print(input())", "b.py": "print(int(input()))", "gen.py": generator})
    report = stress("a.py", "b.py", cwd=root, overrides=_gen("gen.py"), count=100)
    assert (report.ok, report.cases_run) == (True, 100)
    assert any("left out" in note for note in report.notes)


def _gen(name):
    return Overrides(generators=(name,))


def test_a_brute_force_may_be_too_slow_for_some_inputs_of_a_script(stress_briefly):
    files = {
        "gen.py": "import random\nn = random.choice([3, 3, 40])\n"
        "print(n)\nprint(*[random.randint(1, 9) for _ in range(n)])\n",
        "fast.py": SUM,
        "brute.py": READ + "for _ in range(min(2**n, 10**9)):\n    pass\nprint(sum(a))\n",
    }
    report = stress_briefly(files, "fast.py", "brute.py", gen=("gen.py",), count=8)
    assert report.ok, report.errors
    assert report.coverage.compared and report.coverage.only_run
    assert any("brute.py got TLE" in str(note) for note in report.notes)


def test_an_input_whose_queries_are_all_of_one_kind_is_tried(search):
    constraints = """
def constraints(i):
    for _ in range(i.int("q", 30, 100)):
        i.newline()
        i.int("gap", 1, 3)
"""
    read = "import sys\ngaps = sys.stdin.read().split()[1:]\n"
    report = search(
        constraints,
        count=1000,
        brute=read + "print(len(gaps))\n",
        wrong=read + "print(len(gaps) + (len(gaps) < 90 and set(gaps) == {'2'}))\n",
    )
    assert set(report.failures[0].case.input.read().split()[1:]) == {b"2"}


def test_words_of_both_a_solution_and_a_case_meet_often(search):
    constraints = 'def constraints(i):\n    i.strings("log", (1, 12), (1, 20))\n'
    filler = [first + second + "x" for first in "abcdef" for second in "aeiou"]
    words = ["open", "read", "close", *filler]
    cases = {f"{at}.in": word + "\n" for at, word in enumerate(words)}
    read = "import sys\nlog = sys.stdin.read().split()\n"
    fast = read + 'print(len(log) + (log[:3] == ["open", "read", "close"]))'
    report = search(constraints, cases, count=10_000, brute=read + "print(len(log))", fast=fast)
    assert report.failures


def test_a_brute_force_that_cannot_take_large_values_still_checks_the_small_ones(search):
    brute = READ + "table = list(range(5000))\nprint(sum(table[x] for x in a))\n"
    fast = READ + "print(sum(a) + (n > 8 and len(set(a)) == n and max(a) < 100))\n"
    report = search(ARRAY, count=1500, brute=brute, fast=fast)
    assert not report.errors
    assert [failure.result.verdict for failure in report.failures] == ["WA"]
