import threading
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.judge_case import Submission
from judge.engine.schedule import Assignment, JudgedCases, judge_all
from judge.model.blob import Blob
from judge.model.problem import Case, CaseRules, Judging
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.exclusive_lock import ExclusiveLock

SPIN = "import time\nend = {}\nwhile time.process_time() < end: pass\nprint(1)"
TWO_GROUPS = {
    f"{group}/{number}.{kind}": str(number if kind == "in" else 1)
    for group in "ab"
    for number in (1, 2, 3)
    for kind in ("in", "ans")
}
SLOW_ON_TWO = {"slow.py": "# judge: expect TLE\n" + SPIN.format("5 * (input() == '2')")}


@pytest.mark.parametrize("jobs", [1, 8])
def test_a_tle_skips_the_rest_of_its_group_at_any_job_count(run_problem, verdicts, jobs):
    report = run_problem({**TWO_GROUPS, "problem.toml": "time_limit = 0.1"}, SLOW_ON_TWO, jobs=jobs)
    assert verdicts(report) == {"slow.py": "AC TLE SKIP AC TLE SKIP"}
    assert report.ok


def test_all_cases_skips_nothing(run_problem, verdicts):
    cases = {**TWO_GROUPS, "problem.toml": "time_limit = 0.1"}
    report = run_problem(cases, SLOW_ON_TWO, all_cases=True, cases="a")
    assert verdicts(report) == {"slow.py": "AC TLE AC"}


def test_an_expected_failure_is_demanded_only_of_all_the_cases(run_problem):
    solutions = {"lucky.py": "# judge: expect WA\nprint(1)"}
    assert "failed no case" in run_problem(TWO_GROUPS, solutions).solutions[0].unmet
    assert run_problem(TWO_GROUPS, solutions, cases="a/1").ok


def test_too_many_jobs_give_the_verdicts_of_one(run_problem, verdicts):
    cases = {f"{number}.{kind}": "1" for number in range(32) for kind in ("in", "ans")}
    cases["problem.toml"] = "time_limit = 0.25"
    report = run_problem(cases, {"a.py": SPIN.format(0.1)}, jobs=32)
    assert set(verdicts(report)["a.py"].split()) == {"AC"}


def test_a_run_that_hit_only_the_wall_cap_among_others_is_run_again(run_problem, verdicts):
    stalls_at_first = f"import time\ntime.sleep(5 * (time.time() < {time.time() + 1}))\nprint(1)"
    cases = {"1.in": "", "1.ans": "1", "problem.toml": "time_limit = 0.1"}
    report = run_problem(cases, {"a.py": stalls_at_first, "b.py": stalls_at_first}, jobs=2)
    assert verdicts(report) == {"a.py": "AC", "b.py": "AC"}


def test_a_thread_is_alone_only_after_the_others_and_keeps_new_ones_out():
    lock, events, inside = ExclusiveLock(), [], threading.Event()

    def work(name):
        with lock.shared():
            inside.set()
            time.sleep(0.05)
            events.append(name)

    with lock.shared():
        mark = lock.mark()
        assert not lock.was_shared(mark)
        threading.Thread(target=work, args=["earlier"]).start()
        inside.wait()
        assert lock.was_shared(mark)
        with lock.exclusive():
            later = threading.Thread(target=work, args=["later"])
            later.start()
            time.sleep(0.1)
            events.append("alone")
    later.join()
    assert events == ["earlier", "alone", "later"]


class Scripted:
    """A pool that runs nothing: a case's origin is its verdict."""

    task_seconds = 0.01

    def __init__(self, slots):
        self.slots = slots

    def submit(self, task, tag, inbox):
        results = [Result(Verdict(case.origin)) for case in task.cases]
        inbox.put((tag, JudgedCases(results[: max(1, len(results) // 2)], 0.001), None))


@given(
    st.lists(st.tuples(st.sampled_from("ab"), st.sampled_from(["AC", "AC", "WA", "TLE"]))),
    st.sampled_from([frozenset(), frozenset({"TLE"}), frozenset({"TLE", "WA"})]),
    st.integers(1, 5),
)
def test_a_case_is_skipped_exactly_when_an_earlier_one_ended_its_group(runs, ends, slots):
    rules = CaseRules(ends_group=ends)
    cases = [Case("", group, Blob(0), None, verdict, rules) for group, verdict in runs]
    [results] = judge_all(Scripted(slots), [Assignment(Submission(Judging(), None), cases)])
    for at, (group, verdict) in enumerate(runs):
        ended = any((group, each) in runs[:at] for each in ends)
        assert results[at].verdict == ("SKIP" if ended else verdict)
