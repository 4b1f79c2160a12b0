"""A package has one derived time limit, whatever the command and the filters."""

import pytest

import judge
from judge import Overrides, Verdict

SPIN = (
    "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass\nprint(1)"
)


@pytest.fixture
def package(write):
    def make(submissions, multiplier=2):
        limits = f"limits: {{time_resolution: 0.05, time_multiplier: {multiplier}}}"
        files = {"problem.yaml": limits, "data/secret/1.in": "1\n", "data/secret/1.ans": "1\n"}
        files |= {f"submissions/{name}": text for name, text in submissions.items()}
        return write({f"p/{name}": text for name, text in files.items()})

    return make


def limit_of(report):
    return report.problem.judging.limits.time_s


def test_it_is_the_same_for_every_command_and_for_ones_own_file(package, write):
    root = package({"accepted/a.py": SPIN.format(0.1), "accepted/quick.py": "print(1)"})
    write({"mine.py": SPIN.format(1.5)})
    [whole] = judge.run("p", cwd=root).problems
    [filtered] = judge.run("p", solutions="quick.py", cwd=root).problems
    [own] = judge.run("p", "mine.py", cwd=root).problems
    assert 0.2 <= limit_of(whole) == limit_of(filtered) == limit_of(own) < 1.5
    assert whole.notes == filtered.notes  # they quote the measurement, so it was made once
    assert own.solutions[0].verdict is Verdict.TLE


def test_it_follows_an_edit_to_a_timed_solution(package):
    quick = judge.run("p", cwd=package({"accepted/a.py": "print(1)"})).problems[0]
    slow = judge.run("p", cwd=package({"accepted/a.py": SPIN.format(0.4)})).problems[0]
    assert limit_of(quick) < 0.8 <= limit_of(slow)


def test_a_measurement_past_the_final_wall_cap_is_no_verdict(package):
    root = package({"accepted/a.py": "import time\ntime.sleep(1.9)\nprint(1)"}, multiplier=1)
    [derived] = judge.run("p", cwd=root).problems
    [given] = judge.run("p", cwd=root, overrides=Overrides(time_limit=limit_of(derived))).problems
    assert derived.solutions[0].verdict is given.solutions[0].verdict is Verdict.TLE


@pytest.mark.needs("pypy3")
def test_a_filter_does_not_change_the_interpreter(package):
    names = "import sys\nprint(int(sys.implementation.name == 'pypy'))"
    root = package({"accepted/which.py": names, "accepted/other.py": "print(1)"}, multiplier=50)
    for solutions in ((), "which.py"):
        [problem] = judge.run("p", solutions=solutions, cwd=root).problems
        assert problem.ok
        assert "p: Python runs in PyPy" in problem.notes
