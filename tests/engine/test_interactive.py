"""Set REPEATS to try each race more often."""

import os

import pytest

REPEATS = int(os.environ.get("REPEATS", "20"))
SLOW_REPEATS = int(os.environ.get("REPEATS", "1"))
INTERACTOR = """
import sys
ACCEPT, REJECT = {codes}
number = int(open(sys.argv[1]).read())
{pause}
print(number, flush={flush})
try:
    reply = input()
except EOFError:
    sys.exit(REJECT)
sys.exit(ACCEPT if reply == str(2 * number) else REJECT)
"""
LOOP = "import time\nwhile time.process_time() < 5: pass"


@pytest.fixture(params=["testlib", "kattis"])
def converse(request, run_problem):
    def run(source, repeats=REPEATS, pause="", flush=True):
        codes = (42, 43) if request.param == "kattis" else (0, 1)
        cases = {
            "interactor.py": INTERACTOR.format(codes=codes, pause=pause, flush=flush),
            "problem.toml": f'protocol = "{request.param}"\ntime_limit = 0.1',
            **{f"{number}.in": "21" for number in range(repeats)},
        }
        return run_problem(cases, {"a.py": source}, all_cases=True).solutions[0].results

    return run


def only_verdict(results):
    [verdict] = {result.verdict for result in results}
    return verdict


def test_a_right_solution_is_accepted(converse):
    assert only_verdict(converse("print(2 * int(input()))")) == "AC"


def test_dying_on_end_of_file_after_a_rejection_is_wa_and_shows_the_dialogue(converse):
    results = converse("input(); print(41, flush=True); input()")
    assert only_verdict(results) == "WA"
    assert results[0].evidence.transcript == ((False, b"21"), (True, b"41"))


def test_a_rejected_solution_is_not_left_to_loop(converse):
    [result] = converse(
        f"print(0, flush=True)\n{LOOP}", 1, pause="import os; input(); os._exit(REJECT)"
    )
    assert result.verdict == "WA"
    assert result.cpu_s < 0.1  # the time limit


def test_exiting_before_the_interactor_writes_is_wa(converse):
    flood = "import time; time.sleep(0.005); print('x' * 200_000)"
    assert only_verdict(converse("", pause=flood)) == "WA"


def test_answering_and_then_looping_is_tle(converse):
    source = f"print(2 * int(input()), flush=True)\n{LOOP}"
    assert only_verdict(converse(source, SLOW_REPEATS)) == "TLE"


def test_answering_and_then_crashing_is_re(converse):
    assert only_verdict(converse("print(2 * int(input()), flush=True); 1 / 0")) == "RE"


def test_a_dialogue_with_no_flush_is_tle_with_a_hint(converse):
    source = "import sys; print(2 * int(sys.stdin.readline()))"
    pause = "input = sys.stdin.readline"  # `input` would flush
    results = converse(source, SLOW_REPEATS, pause, flush=False)
    assert only_verdict(results) == "TLE"
    assert all("flush" in result.message for result in results)
