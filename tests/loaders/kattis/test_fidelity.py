"""Multi-pass problems, overall verdicts, DOMjudge's tag, and the format's smaller rules."""

import pytest

import judge as api
from judge.model.verdict import Verdict

ECHO = "print(input())\n"
NEW = "problem_format_version: 2025-09\n"


def cases(**texts):
    return {
        f"data/{name.replace('__', '/')}.{extension}": f"{text}\n"
        for name, text in texts.items()
        for extension in ("in", "ans")
    }


@pytest.fixture
def package(write, tmp_path):
    def make(files, data=None):
        base = {"problem.yaml": "", ".timelimit": "1", "submissions/accepted/echo.py": ECHO}
        everything = base | (data or cases(secret__1=1)) | files
        return write({f"p/{name}": text for name, text in everything.items()}) / "p"

    return make


@pytest.fixture
def run(tmp_path):
    def run_package(**options):
        (report,) = api.run("p", cwd=tmp_path, **options).problems
        return report, {solution.name: solution for solution in report.solutions}

    return run_package


# It asks for the number again, one higher, until `last`, and counts the passes in a file.
COUNTING = """import pathlib, sys
number, folder = int(open(sys.argv[1]).read()), pathlib.Path(sys.argv[3])
assert not (folder / "nextpass.in").exists()
if {interactive}:
    print(number, flush=True)
if input() != str(number):
    sys.exit(43)
(folder / "memory").mkdir(exist_ok=True)
with open(folder / "memory/passes", "a") as file:
    file.write("x")
if number < {last}:
    (folder / "nextpass.in").write_text(str(number + 1))
else:
    (folder / "judgemessage.txt").write_text((folder / "memory/passes").read_text())
sys.exit({status})
"""


def multi_pass(*, interactive=False, last=3, status=42):
    kinds = "[multi-pass, interactive]" if interactive else "multi-pass"
    return {
        "problem.yaml": f"{NEW}type: {kinds}\nlimits: {{validation_passes: 3}}",
        "output_validator/v.py": COUNTING.format(interactive=interactive, last=last, status=status),
    }


@pytest.mark.parametrize("interactive", [False, True])
def test_each_pass_gets_the_next_input_and_a_clean_folder(package, run, interactive):
    forgets = "import os\nassert not os.path.exists('x')\nopen('x', 'w')\n" + ECHO
    package(
        multi_pass(interactive=interactive)
        | {
            "submissions/accepted/echo.py": forgets,
            "submissions/wrong_answer/one.py": "input()\nprint(1)",
            "submissions/run_time_error/late.py": "n = input()\nassert n != '3'\nprint(n)",
        }
    )
    report, solutions = run()
    assert report.ok
    assert solutions["accepted/echo.py"].results[0].message == "xxx"
    assert solutions["wrong_answer/one.py"].results[0].message.startswith("in pass 2: ")
    assert solutions["run_time_error/late.py"].results[0].message.startswith("in pass 3: ")


@pytest.mark.parametrize(
    ("change", "cause"), [({"last": 4}, "no further pass"), ({"status": 43}, "exited with 43")]
)
def test_a_pass_that_may_not_be_asked_for_is_the_judges_error(package, run, change, cause):
    package(multi_pass(**change))
    [result] = run()[1]["accepted/echo.py"].results
    assert result.verdict is Verdict.JE and cause in result.message


def test_the_slowest_pass_gives_the_time(package, run):
    slow_first = (
        "import time\nn = input()\nwhile n == '1' and time.process_time() < 0.3: 0\nprint(n)"
    )
    package(multi_pass() | {"submissions/accepted/echo.py": slow_first})
    assert run()[1]["accepted/echo.py"].results[0].cpu_s >= 0.25


TWO_GROUPS = cases(secret__a__1=1, secret__b__1=2)
WRONG_THEN_CRASH = "assert input() == '1'\nprint(0)"


def test_the_overall_verdict_decides_and_another_failure_is_a_note(package, run):
    package({"submissions/wrong_answer/w.py": WRONG_THEN_CRASH}, TWO_GROUPS)
    report, _ = run()
    assert report.ok and any("w.py got RE on secret/b/1" in note for note in report.notes)
    assert run(cases="secret/b")[0].ok


@pytest.mark.parametrize(
    ("flags", "folder", "source", "unmet"),
    [
        ("worst_error", "wrong_answer", WRONG_THEN_CRASH, "got RE"),
        ("worst_error", "run_time_error", WRONG_THEN_CRASH, ""),
        ("first_error", "wrong_answer", WRONG_THEN_CRASH, ""),
        ("first_error", "run_time_error", WRONG_THEN_CRASH, "is WA, from secret/a/1"),
        ("accept_if_any_accepted", "wrong_answer", "print(1)", "overall verdict is AC"),
        ("always_accept", "wrong_answer", "print(0)", "overall verdict is AC"),
        ("first_error", "wrong_answer", "print(", "got CE"),
    ],
)
def test_the_graders_flags_give_the_overall_verdict(package, run, flags, folder, source, unmet):
    settings = f"on_reject: continue\ngrader_flags: {flags}"
    package(
        {"data/secret/testdata.yaml": settings, f"submissions/{folder}/s.py": source}, TWO_GROUPS
    )
    solution = run()[1][f"{folder}/s.py"]
    assert solution.ok == (not unmet) and unmet in solution.unmet


def test_a_2025_package_holds_every_case_to_the_rule(package, run):
    package({"problem.yaml": NEW, "submissions/wrong_answer/w.py": WRONG_THEN_CRASH}, TWO_GROUPS)
    assert not run()[0].ok


def test_the_tag_says_what_a_submission_outside_the_standard_folders_must_get(package, run):
    tag = "# @EXPECTED_RESULTS@: "
    package(
        {
            "submissions/accepted/echo.py": f"{tag}TIMELIMIT\n{ECHO}",
            "submissions/mixed/either.py": f"# @expected_results@:  correct, no-output\n{ECHO}",
            "submissions/mixed/folder/main.py": "1 / 0",
            "submissions/mixed/folder/result.txt": f"{tag}RUN-ERROR",
            "submissions/mixed/passes.py": f"{tag}WRONG_ANSWER\n{ECHO}",
            "submissions/rejected/crashes.py": f"{tag}WRONG-ANSWER,TIME_LIMIT_EXCEEDED\n1 / 0",
            "submissions/top.py": f"{tag}COMPILER-ERROR\nprint(",
        }
    )
    _, solutions = run()
    assert len(solutions) == 6
    unexpected = [name for name, solution in solutions.items() if not solution.ok]
    assert unexpected == ["mixed/passes.py", "rejected/crashes.py"]


def test_an_unknown_result_in_the_tag_is_refused(package, refusal):
    package({"submissions/mixed/a.py": "\n# @EXPECTED_RESULTS@: TIMELIMT"})
    message = refusal("p")
    assert message.startswith("p/submissions/mixed/a.py:2: ") and "'TIMELIMIT'?" in message


def test_a_submission_finds_its_own_and_the_included_files(package, run):
    source = "print(int(open('wor' + 'ds.txt').read()) * int(open('in' + 'put.txt').read()))"
    package(
        {
            "include/python3/input.txt": "1",
            "submissions/accepted/echo.py": "print(open('input' + '.txt').read())",
            "submissions/accepted/two/main.py": source,
            "submissions/accepted/two/words.txt": "1",
        }
    )
    assert run()[0].ok


def test_a_link_gives_a_validator_its_data_but_no_submission_an_answer(package, run, load):
    validator = (
        "import os, sys\nwanted = open(os.path.dirname(__file__) + '/table.txt').read()\n"
        "sys.exit(42 if sys.stdin.read() == wanted else 43)"
    )
    folder = package(
        {
            "problem.yaml": NEW,
            "output_validator/v.py": validator,
            "attachments/table.txt": "1\n",
            "submissions/accepted/two/main.py": ECHO,
        }
    )
    (folder / "output_validator/table.txt").symlink_to("../attachments/table.txt")
    (folder / "submissions/accepted/two/x.txt").symlink_to("../../../data/secret/1.ans")
    assert run()[0].ok
    assert [name for name, _ in load("p").solutions[1].program.files] == ["main.py"]


def test_a_message_is_found_anywhere_in_a_long_judge_message(package, run):
    validator = (
        "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w')"
        ".write('a' * 70000 + 'needle' + 'b' * 9000)\n"
        "sys.exit(42 if sys.stdin.read() == '1\\n' else 43)"
    )
    rules = "accepted/echo.py: {message: needle}\naccepted/other.py: {message: thread}"
    package(
        {
            "problem.yaml": NEW,
            "output_validator/v.py": validator,
            "submissions/accepted/other.py": ECHO,
            "submissions/submissions.yaml": rules,
        }
    )
    assert [solution.ok for solution in run()[1].values()] == [True, False]


def test_files_with_invalid_names_are_ignored_and_named(package, load):
    package(
        {
            "data/secret/1 (copy).in": "",
            "submissions/accepted/a copy.py": "",
            "submissions/accepted/b.c++": "",
            "submissions/accepted/two/main.py": "",
            "submissions/accepted/two/main (old).py": "",
        }
    )
    problem = load("p")
    assert [case.name for case in problem.cases] == ["secret/1"]
    assert [len(solution.program.files) for solution in problem.solutions] == [1, 1, 1]
    assert all(name in " ".join(problem.notes) for name in ("1 (copy).in", "a copy.py"))


def test_yaml_merge_keys_apply_below_the_maps_own_keys(package, load, refusal):
    text = "source: &a {memory: 64, output: 2}\ncredits: &b {memory: 1, validation_time: 7}\n"
    package({"problem.yaml": text + "limits:\n  output: 3\n  <<: [*a, *b]"})
    judging = load("p").judging
    assert (*judging.limits[1:3], judging.tool_limits.time_s) == (64, 3, 7)
    package({"problem.yaml": "limits:\n  <<: 3"})
    assert "problem.yaml:2: broken YAML (`<<` needs a map)" in refusal("p")


@pytest.mark.parametrize("jobs", [1, 3])
def test_identical_cases_are_run_once(package, run, jobs):
    same = {f"secret__{group}__{number}": 5 for group in "abc" for number in (1, 2)}
    files = {
        "data/secret/c/testdata.yaml": "output_validator_flags: case_sensitive",
        "data/testdata.yaml": "on_reject: continue",
        "submissions/wrong_answer/w.py": "import os\nprint(os.urandom(8).hex())",
    }
    package(files, cases(**same, secret__b__3=6))
    results = run(jobs=jobs)[1]["wrong_answer/w.py"].results
    messages = [result.message for result in results]
    assert [messages.index(message) for message in messages] == [0, 0, 0, 0, 4, 5, 5]


def test_a_repeat_of_a_skipped_case_is_still_judged(package, run):
    data = cases(secret__a__1=1, secret__a__2=2, secret__b__1=2, secret__b__2=1, secret__b__3=3)
    package({"submissions/wrong_answer/w.py": "print(2)"}, data)
    results = run()[1]["wrong_answer/w.py"].results
    assert [result.verdict for result in results] == ["WA", "SKIP", "AC", "WA", "SKIP"]


def test_a_package_whose_cases_are_not_generated_yet_says_how(package, refusal):
    package({"generators/generators.yaml": "data: {}"}, {"data/.gitkeep": ""})
    assert "run `bt generate`" in refusal("p")


@pytest.mark.needs("pypy3")
@pytest.mark.parametrize("limit", ["1", "0.025"])
def test_show_does_not_count_pypys_start_against_a_submission(package, judge, limit):
    package({".timelimit": limit})
    done = judge("show", "p", "secret/1")
    assert done.returncode == 0 and "TLE" not in done.stdout, done.stdout


@pytest.mark.parametrize("key", ["special_compare", "special_run"])
def test_a_program_that_only_domjudge_holds_is_not_dropped(package, refusal, key):
    package({"domjudge-problem.ini": f"timelimit = '1'\n{key} = 'mine'\n"})
    message = refusal("p")
    assert message.startswith("p/domjudge-problem.ini: calls for a checker or an interactor")


def test_a_huge_output_limit_becomes_the_judges_largest(package, load):
    package({"problem.yaml": "limits:\n  output: 24576"})
    assert load("p").judging.limits.output_mib == 16_384
