import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from judge.api.stress import shrink, stress
from judge.model.errors import InputError
from tests.benchmarks import stress_bugs

ARRAY = (
    "def constraints(i):\n    n = i.int('n', 1, 300)\n    i.newline()\n    i.ints('a', n, 0, 99)\n"
)
READ = "n = int(input())\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))\n"
WRONG = READ + "print(max(a[:3]))\n"
SMALLEST = "4\n0 0 0 1\n"
GENERATE = """
def generate(rng):
    n = rng.randint(1, 30)
    return f"{n}\\n" + " ".join(str(rng.randint(0, 99)) for _ in range(n))
"""
PROGRAM = GENERATE + "import random, sys\nprint(generate(random.Random(int(sys.argv[1]))))\n"
PROGRAM = PROGRAM.replace("generate", "make")
STRATEGY = """
from hypothesis import strategies as st
arrays = st.lists(st.integers(0, 99), min_size=1)
strategy = arrays.map(lambda a: f"{len(a)}\\n" + " ".join(map(str, a)))
"""


@pytest.fixture
def problem(write):
    def make(suspect=WRONG, *, right=RIGHT, generator=None, settings='reference = "right"', **more):
        source = (
            {"generators/p/g.py": generator} if generator else {"cases/p/constraints.py": ARRAY}
        )
        solutions = {"solutions/p/right.py": right, "solutions/p/suspect.py": suspect}
        return write({"cases/p/problem.toml": settings, **source, **solutions, **more})

    return make


def only_failure(report):
    assert not report.errors
    [failure] = report.failures
    return failure.result.verdict, failure.case.input.read().decode()


def test_a_failure_is_shrunk_saved_and_part_of_the_next_run(problem, judge):
    folder = problem()
    done = judge("stress", "p", "--seed", 7, "--json", "out.json")
    document = json.loads((folder / "out.json").read_text())
    [failure] = document["failures"]
    assert (done.returncode, document["ok"], document["seed"]) == (1, False, 7)
    assert (failure["solution"], failure["verdict"], failure["input"]) == (
        "suspect.py",
        "WA",
        SMALLEST,
    )
    assert failure["saved_as"].startswith("cases/p/found/")
    assert (folder / failure["saved_as"]).read_text() == SMALLEST
    assert " ".join(failure["rerun"]) in done.stdout
    assert "judge stress p --seed 7" in done.stdout
    again = judge(*failure["rerun"][1:])
    assert (again.returncode, "WA" in again.stdout) == (1, True)
    assert judge("stress", "p").returncode == 1
    assert len(list((folder / "cases/p/found").glob("*.in"))) == 1


@pytest.mark.parametrize(
    "name", ["divides_by_zero", "never_ends", "never_restarts", "one_search", "counts_once"]
)
def test_planted_bugs(write, name):
    bug = stress_bugs.BUGS[name]
    report = stress("p", cwd=write(stress_bugs.workspace(bug)), seed=1, count=2000)
    verdict, data = only_failure(report)
    assert verdict == bug.verdict
    assert stress_bugs.is_smallest(bug, data.encode(), enumerated=2000)


@pytest.mark.parametrize("generator", [GENERATE, STRATEGY])
def test_loose_files_with_a_generator_that_can_be_shrunk(write, judge, generator):
    folder = write({"fast.py": WRONG, "brute.py": RIGHT, "gen.py": generator})
    done = judge("stress", "fast.py", "brute.py", "--gen", "gen.py", "--seed", 1, "--json", "-")
    [failure] = json.loads(done.stdout)["failures"]
    assert (done.returncode, failure["solution"], failure["input"]) == (1, "fast.py", SMALLEST)
    assert (folder / failure["saved_as"]).parent == folder / "found"
    assert judge(*failure["rerun"][1:]).returncode == 1


@pytest.mark.needs("gcc")
def test_a_compiled_solution_with_loose_constraints(write, judge):
    source = '#include <stdio.h>\nint main(){int n,x;scanf("%d %d",&n,&x);printf("%d",x);}'
    write({"first.c": source, "brute.py": RIGHT, "constraints.py": ARRAY})
    done = judge("stress", "first.c", "brute.py", "--gen", "constraints.py", "--json", "-")
    assert json.loads(done.stdout)["failures"][0]["input"] == "2\n0 1\n"


def test_a_generator_program_is_shrunk_by_the_format_of_its_outputs(problem):
    program = PROGRAM + "import os\nos.write(2, b'made')\n"
    [failure] = stress("p", cwd=problem(generator=program), seed=1).failures
    assert "shrunk within the format" in failure.note
    assert failure.case.input.size < failure.found_bytes


def test_the_same_seed_finds_the_same_failure_at_any_job_count(problem):
    folder = problem(READ + "print(max(a) + (sum(a) % 211 == 200))\n", generator=GENERATE)
    reports = [stress("p", cwd=folder, seed=5, jobs=jobs, save=False) for jobs in (1, 5)]
    assert reports[0].failures[0].case == reports[1].failures[0].case
    assert reports[0].cases_run == reports[1].cases_run > 1


@pytest.mark.parametrize(
    "idiom",
    [
        "print(max(map(int, open(0).read().split()[1:])))",
        "import os\nos.write(1, b'%d' % max(map(int, os.read(0, 1 << 16).split()[1:])))",
        "import sys, threading\ndef main():\n"
        "    print(max(map(int, sys.stdin.buffer.read().split()[1:])))\n"
        "if __name__ == '__main__':\n    threading.Thread(target=main).start()",
        "import _state\n" + READ + "_state.seen += a\nprint(max(_state.seen))\nexit()",
    ],
)
def test_usual_idioms_are_screened(problem, idiom):
    folder = problem(idiom, **{"solutions/p/_state.py": "seen = []"})
    report = stress("p", cwd=folder, seed=1, count=300)
    assert (report.ok, report.cases_run, report.notes) == (True, 300, ())


def test_screening_never_decides_a_verdict(problem):
    leaks = (
        "import re\n" + READ + "seen = re._cache.setdefault(0, [])\nseen += a\nprint(max(seen))\n"
    )
    report = stress("p", cwd=problem(leaks), seed=1, count=60)
    assert (report.ok, report.cases_run) == (True, 60)
    assert "suspect.py behaves differently" in report.notes[0]


def test_a_bug_that_screening_hides_is_found_by_the_sample(problem):
    warm = (
        "import math\n"
        + READ
        + "print(max(a if hasattr(math, 'warm') else a[:3]))\nmath.warm = 1\n"
    )
    assert only_failure(stress("p", cwd=problem(warm, generator=GENERATE), seed=1)) == (
        "WA",
        SMALLEST,
    )


def test_a_crash_of_the_worker_is_pinned_on_its_case(problem):
    crashes = "import os\n" + READ + "if a[-1] == 7 and n > 1:\n    os.abort()\nprint(max(a))\n"
    assert only_failure(stress("p", cwd=problem(crashes), seed=1)) == ("RE", "2\n0 7\n")


def test_with_no_reference_peers_differ_and_no_answer_is_saved(problem):
    folder = problem(settings="")
    report = stress("p", cwd=folder, seed=1)
    assert {(f.result.verdict, f.case.input.read()) for f in report.failures} == {
        ("DIFF", SMALLEST.encode())
    }
    assert [path.suffix for path in (folder / "cases/p/found").iterdir()] == [".in"]


def test_an_answer_is_saved_only_from_a_reference_named_in_the_command(problem, judge):
    folder = problem(RIGHT, right=WRONG)
    assert not stress("p", cwd=folder, seed=1).ok
    problem(RIGHT)  # it was the reference that was wrong
    assert judge("run", "p", "-c", "found/*").returncode == 0
    problem("# judge: expect WA\n" + WRONG, settings="")
    [failure] = stress("p", cwd=folder, solutions="suspect", seed=1).failures
    assert not list(folder.glob("cases/p/found/*.ans"))
    assert "WA" in judge(*failure.rerun[1:]).stdout
    assert judge("stress", "p", "-s", "suspect", "--reference", "right").returncode == 1
    assert [path.read_text() for path in folder.glob("cases/p/found/*.ans")] == ["1\n"]


@pytest.mark.parametrize(
    "peers", [{"right": "raise SystemExit(1)"}, {"solutions/p/third.py": "print(-1)"}]
)
def test_peers_that_give_no_answer_are_an_error(problem, peers):
    report = stress("p", cwd=problem(RIGHT, settings="", **peers), solutions="suspect", count=50)
    assert "needed for the answer" in report.errors[0]


def test_a_crash_is_shrunk_where_the_reference_is_too_slow(problem):
    slow = READ + "while n > 50:\n    pass\nprint(max(a))\n"
    settings = 'reference = "right"\ntime_limit = 0.1'
    folder = problem(RIGHT + "assert n < 150", right=slow, settings=settings)
    smallest = ("RE", "150\n" + "0 " * 149 + "0\n")
    assert only_failure(stress("p", cwd=folder, seed=1)) == smallest
    assert only_failure(shrink("p", b"200\n" + b"3 " * 200, cwd=folder)) == smallest


def test_a_slow_solution_is_shrunk_to_an_input_that_is_still_too_slow(problem):
    slow = RIGHT + "import time\nwhile time.process_time() < n / 200:\n    pass\n"
    folder = problem(slow, settings='reference = "right"\ntime_limit = 0.1')
    verdict, data = only_failure(shrink("p", b"300\n" + b"7 " * 300, cwd=folder, seconds=5))
    assert verdict == "TLE"
    assert 20 <= int(data.split()[0]) < 300


def test_a_checker_judges_outputs_that_differ(problem):
    checker = "def check(text, output, answer):\n    return output.split()[0] in text.split()[1:]\n"
    assert stress("p", cwd=problem(**{"cases/p/checker.py": checker}), count=200).ok
    assert only_failure(stress("p", cwd=problem(READ + "print(n)"), seed=1)) == ("WA", "1\n0\n")


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"right": READ + "print(max(a) // (n != 3))"}, "the reference, right.py, got RE"),
        (
            {"generator": GENERATE.replace("1, 30", "1, 30 // rng.randint(0, 9)")},
            "ZeroDivisionError",
        ),
        (
            {
                "generator": GENERATE.replace("99", "100"),
                "cases/p/constraints.py": ARRAY.replace("300", "2"),
            },
            "above its maximum",
        ),
    ],
)
def test_a_broken_reference_or_generator_is_an_error_with_its_seed(problem, judge, parts, words):
    problem(RIGHT, **parts)
    done = judge("stress", "p", "--seed", 1)
    assert done.returncode == 2
    assert all(part in done.stderr for part in ("JE", "seed ", words))


def test_a_brute_force_may_be_too_slow_for_large_inputs(problem):
    slow = READ + "while n > 100:\n    pass\nprint(max(a))\n"
    folder = problem(RIGHT, right=slow, settings='reference = "right"\ntime_limit = 0.1')
    report = stress("p", cwd=folder, seed=1, count=1500)
    assert (report.ok, report.cases_run) == (True, 1500)
    assert "checked only for crashes and limits" in report.notes[0]


def test_a_generator_that_ignores_its_seed_gets_a_warning(problem):
    generator = "import os\nprint(1)\nprint(int.from_bytes(os.urandom(4)))"
    report = stress("p", cwd=problem(RIGHT, generator=generator), count=3)
    assert report.ok
    assert "ignores its seed" in report.notes[0]


def test_solutions_that_all_print_nothing_are_an_error(problem):
    report = stress("p", cwd=problem("def f(a): return 1", right="def f(a): return 2"), count=9)
    assert "--function" in report.errors[0]


def test_a_generator_that_does_not_use_its_rng_is_shrunk_by_a_learned_format(problem):
    generator = "import random\n" + GENERATE.replace("rng.", "random.")
    report = stress("p", cwd=problem(generator=generator))
    assert only_failure(report) == ("WA", SMALLEST)
    assert "within the format" in report.failures[0].note


def test_a_cap_on_decimals_is_in_their_own_units(problem):
    declared = "def constraints(i): i.float('x', 0, 9, digits=1); i.floats('y', 1, 0, 9, digits=1)"
    folder = problem("print(1)", right="print(1)", **{"cases/p/constraints.py": declared})
    assert stress("p", cwd=folder, exhaustive=True, caps={"x": 2, "y": 1}).cases_run == 21 * 11


def test_the_maze_methods_agree_on_every_small_input(judge):
    names = ("-s", "bfs.py", "-s", "dfs.py")
    caps = ("--exhaustive", "--max", "n=4,m=4", "--max", "k=12")
    done = judge("stress", "maze_escape", *names, *caps, "--no-save", cwd=Path(__file__).parents[3])
    cells = [n * m for n in (2, 3, 4) for m in (2, 3, 4)]
    assert done.returncode == 0
    assert f"all {12 * sum(c * (c - 1) for c in cells):,} inputs" in done.stdout


@pytest.mark.parametrize(
    ("suspect", "words", "cause"),
    [
        ("# judge: expect WA\n" + WRONG, (), "nothing to compare with"),
        (WRONG, ("-s", "right"), "is the reference"),
        (WRONG, ("-g", "randon"), "did you mean 'random'"),
        (WRONG, ("--max", "m=3"), "no such variable"),
        (WRONG, ("--max", "n"), "such as n=4"),
        (WRONG, ("--exhaustive", "--max", "n=0"), "leave no valid input"),
        (WRONG, ("--exhaustive", "-g", "random"), "leave out -g"),
        (WRONG, ("--time", "0"), "more than 0"),
    ],
)
def test_mistakes_exit_with_2(problem, judge, suspect, words, cause):
    problem(suspect)
    done = judge("stress", "p", *words)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_an_existing_input_is_shrunk(problem, judge):
    folder = problem(**{"big.in": "\ufeff200\r\n" + " ".join(str(v // 3) for v in range(200))})
    done = judge("shrink", "p", "big.in", "-s", "suspect", "--json", "-")
    assert (done.returncode, json.loads(done.stdout)["failures"][0]["input"]) == (1, SMALLEST)
    with pytest.raises(InputError, match="no failure to shrink"):
        shrink("p", b"1\n1\n", cwd=folder)
    with pytest.raises(InputError, match="above its maximum"):
        shrink("p", b"1\n100\n", cwd=folder)


def test_a_deep_tree_is_shrunk_to_its_path(problem):
    declared = "def constraints(i): i.tree('e', i.int('n', 1, 999), weights=(1, 9))"
    too_far = """
edges = [list(map(int, input().split())) for _ in range(int(input()) - 1)]
def far(v, up):
    below = [w + far(a + b - v, v) for a, b, w in edges if v in (a, b) and up not in (a, b)]
    return max(below, default=0)
print(int(far(1, 0) < 9 * 12))
"""
    folder = problem(too_far, right="print(1)", **{"cases/p/constraints.py": declared})
    label = [1, *(2 + v * 37 % 79 for v in range(79))]
    legs = [f"{label[v]} {label[(v - 1) & ~1]} {1 if v % 2 else 9}" for v in range(1, 80)]
    report = shrink("p", "\n".join(["80", *sorted(legs)]).encode(), cwd=folder)
    assert only_failure(report)[1].split()[0] == "13"


def test_ctrl_c_while_shrinking_keeps_the_failure(problem):
    import pty

    folder = problem("import time\ntime.sleep(0.3)\nprint(-1)", generator=GENERATE)
    ours, terminal = pty.openpty()
    command = [sys.executable, "-m", "judge", "stress", "p", "--seed", "1"]
    environment = {**os.environ, "TERM": "xterm"}
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=terminal
    ) as process:
        os.close(terminal)
        shown, deadline = b"", time.monotonic() + 30
        while b"shrinking" not in shown and time.monotonic() < deadline:
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert b"shrinking was interrupted" in process.communicate()[0]
    os.close(ours)
    assert process.returncode == 130
    assert len(list((folder / "cases/p/found").glob("*.in"))) == 1
