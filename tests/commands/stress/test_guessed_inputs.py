"""Stress with nothing declared, and shrinking by a learned format."""

import json

import pytest

from judge import InputError, Overrides
from judge.api.scale import scale
from judge.api.stress import shrink, stress

READ = "input()\na = list(map(int, input().split()))\n"
FILES = {
    "brute.py": READ + "print(max(a))\n",
    "fast.py": READ + "print(max(0, *a))\n",
    "1.in": "4\n3 -4 2 2\n",
}
PAIR = READ + "print(any(x >= 900 for x in a) and any(100 <= x < 200 for x in a))\n"
GENERATOR = """\
#include <cstdio>
#include <cstdlib>
int main(int, char** argv) {
    srand(atoi(argv[1]));
    puts("100");
    for (int i = 0; i < 100; i++) printf("%d ", rand() % 1000 + 1);
}
"""


def search(root, **options):
    return stress("fast.py", "brute.py", cwd=root, seed=1, **options)


def test_a_failure_is_marked_as_a_guess_and_saved_only_on_request(write, judge):
    root = write(FILES)
    done = judge("stress", "fast.py", "brute.py", "--seed", 1, "--json", "report.json")
    assert done.returncode == 1
    assert "Is it legal?" in done.stdout
    assert 'i.ints("a", n, -10, 10)' in done.stderr
    report = json.loads((root / "report.json").read_text())
    [failure] = report["failures"]
    assert report["guessed"] and failure["guessed"]
    assert (failure["input"], failure["saved_as"]) == ("1\n-1\n", None)
    assert not (root / "found").exists()

    [failure] = search(root, save_guesses=True).failures
    assert (root / failure.saved_as).read_text() == "1\n-1\n"


def test_what_a_validator_refuses_is_dropped_and_what_it_accepts_is_saved(write):
    validator = "def validate(text):\n    assert int(text.split()[0]) >= 2, 'too short'\n"
    root = write({**FILES, "validator.py": validator})
    [failure] = search(root).failures
    assert (root / failure.saved_as).read_text() == "2\n-1 -1\n"


def test_inputs_that_crash_the_reference_are_dropped(write):
    root = write({**FILES, "brute.py": READ + "assert max(a) >= 0\nprint(max(a))\n"})
    report = search(root, count=120)
    assert report.ok and report.is_guess and report.coverage.dropped


def test_the_draft_is_blamed_if_most_inputs_break_the_reference(write):
    root = write({**FILES, "brute.py": READ + "assert a == [3, -4, 2, 2]\nprint(3)\n"})
    [error] = search(root, count=20).errors
    assert "the guessed constraints seem wrong" in error


def test_a_draft_that_gives_only_one_input_is_no_pass(write):
    statement = "An integer n (2 <= n <= 2), and n integers a_i (7 <= a_i <= 7)."
    cases = {name: "2\n7 7\n" for name in FILES if name.endswith(".in")}
    root = write({**FILES, **cases, "statement.txt": statement})
    [error] = search(root, count=20).errors
    assert "gave only one input" in error


def test_the_draft_is_blamed_if_most_inputs_fail(write):
    root = write({**FILES, "fast.py": READ + "print(3 if a == [3, -4, 2, 2] else 'no')\n"})
    assert any("guess is more likely to be wrong" in note for note in search(root).notes)


def test_a_clean_end_says_that_the_input_was_guessed(write, judge):
    write({**FILES, "fast.py": READ + "print(sorted(a)[-1])\n"})
    done = judge("stress", "fast.py", "brute.py", "-n", 50)
    assert done.returncode == 0
    assert "format and ranges were guessed" in done.stdout


def test_scale_draws_from_a_draft(write):
    report = scale("fast.py", cwd=write(FILES), largest=200, seconds=2)
    assert report.by == "n"
    assert any("guessed from the cases" in note for note in report.notes)


@pytest.mark.needs("g++")
def test_a_program_s_hundred_numbers_shrink_to_the_two_that_matter(write):
    root = write({"gen.cpp": GENERATOR, "brute.py": PAIR, "fast.py": "print(False)\n"})
    [failure] = search(root, overrides=Overrides(generators=("gen.cpp",))).failures
    count, *values = map(int, failure.case.input.read().split())
    assert (count, sorted(values)) == (2, [100, 900])
    assert failure.saved_as and not failure.is_guess


def test_shrink_learns_from_the_stored_cases(write):
    root = write({"1.in": "2\n1 1000\n", "brute.py": PAIR, "fast.py": "print(False)\n"})
    failing = b"6\n5 150 7 950 300 2\n"
    [failure] = shrink(["fast.py", "brute.py"], failing, cwd=root).failures
    assert failure.case.input.read() == b"2\n100 900\n"


def test_with_no_case_to_learn_from_it_shows_a_file_to_start_from(write):
    root = write({"solutions/p/a.py": "print(1)\n", "cases/p/1.in": "\n"})
    with pytest.raises(InputError, match=r"(?s)no case with an input.*def constraints"):
        stress("p", cwd=root)
