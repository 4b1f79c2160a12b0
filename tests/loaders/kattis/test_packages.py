import shutil

import pytest

from judge.model.problem import Comparison, TimeRule
from judge.model.verdict import FAILURES, Verdict

ECHO = "print(input())\n"
NEW = "problem_format_version: 2025-09\n"
ONE_SECOND = "limits:\n  time_limit: 1\n"
RULES = "submissions/submissions.yaml"
SAME_TEXT = """import sys
output, answer = sys.stdin.read().strip(), open(sys.argv[2]).read().strip()
open(sys.argv[3] + "judgemessage.txt", "w").write(f"saw {output} with {sys.argv[4:]}")
sys.exit(42 if output == answer else 43)
"""


def echoed(**texts):
    """Cases whose answer is their input; `secret__a__1` stands for secret/a/1."""
    return {
        f"data/{name.replace('__', '/')}.{extension}": f"{text}\n"
        for name, text in texts.items()
        for extension in ("in", "ans")
    }


@pytest.fixture
def package(write):
    """Saves a small sound package, with these files added, as `echo`."""

    def make(files=(), name="echo", cases=None):
        base = {"problem.yaml": "", "submissions/accepted/echo.py": ECHO}
        everything = base | (cases or echoed(sample__1=1, secret__1=2)) | dict(files)
        return write({f"{name}/{path}": text for path, text in everything.items()}) / name

    return make


def verdicts(solutions):
    return {name: solution["verdict"] for name, solution in solutions.items()}


def test_a_legacy_package_is_judged_and_left_as_it_was(package, judged):
    folder = package(
        {
            ".timelimit": "0.2\n",
            "problem.yaml": "limits:\n  memory: 64\n  output: 1\n",
            "input_validators/broken.cpp": "never built",
            "submissions/wrong_answer/one.py": "print(1)",
            "submissions/time_limit_exceeded/slow.py": "n = input()\nwhile n > '1': 0\nprint(0)",
            "submissions/run_time_error/crash.py": "1 / 0",
            "submissions/run_time_error/hog.py": "x = b'x' * (200 << 20)",
            "submissions/run_time_error/flood.py": "print('x' * (2 << 20))",
        }
    )
    before = {path: path.stat().st_mtime_ns for path in folder.rglob("*")}
    assert list(verdicts(judged("echo")).values()) == ["AC", "RE", "OLE", "MLE", "TLE", "WA"]
    assert {path: path.stat().st_mtime_ns for path in folder.rglob("*")} == before


def test_a_submission_in_the_wrong_folder_turns_the_run_red(package, judged):
    package({"submissions/wrong_answer/right.py": ECHO, "submissions/accepted/one.py": "print(1)"})
    unexpected = [name for name, each in judged("echo", status=1).items() if not each["ok"]]
    assert unexpected == ["accepted/one.py", "wrong_answer/right.py"]


def test_cases_are_byte_for_byte_in_the_formats_order(package, load):
    folder = package(cases=echoed(secret__10=1, secret__9=1, secret__5__x=1, sample__z=1))
    (folder / "data/secret/link.in").symlink_to("../sample/z.in")
    (folder / "data/secret/link.ans").symlink_to("9.ans")
    cases = load("echo").cases
    assert [case.name for case in cases] == [
        "sample/z",
        "secret/10",
        "secret/5/x",
        "secret/9",
        "secret/link",
    ]
    assert not any(case.input.hand_written or case.answer.hand_written for case in cases)


def test_validator_flags_apply_to_their_own_group_only(package, load):
    flags = "case_sensitive float_tolerance .5"
    package(
        {
            "problem.yaml": "validator_flags: float_absolute_tolerance 1e-3",
            "data/secret/testdata.yaml": f"output_validator_flags: {flags}",
            "data/secret/plain/testdata.yaml": "output_validator_flags: ''",
        },
        cases=echoed(sample__1=1, secret__deep__1=1, secret__plain__1=1),
    )
    own = Comparison(absolute_tolerance=1e-3, ignore_case=True)
    grouped = Comparison(absolute_tolerance=0.5, relative_tolerance=0.5)
    assert [case.rules.comparison for case in load("echo").cases] == [own, grouped, own]


def test_a_case_may_have_its_own_arguments_and_files(package, judged):
    source = "import sys\nprint(sys.argv[1], open('deep/number.txt').read())"
    package(
        {
            "problem.yaml": NEW + ONE_SECOND,
            "data/secret/test_group.yaml": "args: [007]",
            "data/secret/1.in": "",
            "data/secret/1.ans": "007 1.0",
            "data/secret/1.yaml": "output_validator_args: [float_tolerance, 1e-2]",
            "data/secret/1.files/deep/number.txt": "1.001",
            "submissions/accepted/echo.py": source,
        },
        cases={"data/sample/.gitkeep": ""},
    )
    assert verdicts(judged("echo")) == {"accepted/echo.py": "AC"}


@pytest.mark.parametrize(
    ("files", "seconds", "rule"),
    [
        ({}, 2, TimeRule(("accepted/echo.py",), 5)),
        (
            {"problem.yaml": "limits: {time_multiplier: 3.5}"},
            2,
            TimeRule(("accepted/echo.py",), 3.5),
        ),
        ({".timelimit": "\ufeff1.5\r\n"}, 1.5, None),
        ({"domjudge-problem.ini": "name='x'\ntimelimit='4'\n"}, 4, None),
        ({"problem.yaml": NEW + ONE_SECOND, ".timelimit": "9"}, 1, None),
        (
            {
                "problem.yaml": NEW + "limits: {time_resolution: 0.5}",
                "submissions/slow/a.py": "",
                RULES: "slow:\n  sample: {use_for_time_limit: lower}",
            },
            2,
            TimeRule(
                ("accepted/echo.py", "wrong_answer/a.py"), 2, 0.5, (("slow/a.py", {"sample/1"}),)
            ),
        ),
    ],
)
def test_the_time_limit_is_given_or_derived(package, load, files, seconds, rule):
    package(files | {"submissions/wrong_answer/a.py": ""})
    problem = load("echo")
    assert (problem.judging.limits.time_s, problem.time_rule) == (seconds, rule)
    assert load("echo", time_limit=7).time_rule is None


def test_strays_among_the_submissions_are_skipped_with_a_note(package, load):
    strays = ["accepted/a.out", "accepted/echo.py.bak", "accepted/a.cs", "old/a.py"]
    package(
        {f"submissions/{name}": "" for name in (*strays, "accepted/.gitkeep")}
        | {"submissions/accepted/two.py": "#!/usr/bin/env python2\nprint 1"}
    )
    problem = load("echo")
    assert [solution.name for solution in problem.solutions] == ["accepted/echo.py"]
    assert all(name in " ".join(problem.notes) for name in (*strays, "accepted/two.py"))


def test_submissions_yaml_adds_to_the_folders_rules(package, judged):
    package(
        {
            "problem.yaml": NEW + ONE_SECOND,
            "output_validator/check.py": SAME_TEXT,
            "data/secret/test_group.yaml": "output_validator_args: [strict]",
            "submissions/wrong_answer/one.py": "print(1)",
            "submissions/wrong_answer/two.py": "print(2)",
            "submissions/run_time_error/wrong.py": "print(0)",
            "submissions/mixed/folder/main.py": "print(0)",
            "submissions/mixed/folder/start.py": ECHO,
            "submissions/mixed/silent.py": "print(0)",
            RULES: """
                "wrong_answer/{one,two}.py":
                  sample: {permitted: [AC]}
                  secret/*: {message: "saw 1 with ['strict']"}
                run_time_error: {permitted: [WA], required: [WA]}
                mixed/folder: {language: python3, entrypoint: start.py, permitted: [AC]}
                mixed/s*: {message: never said}
                "*/start.py": {required: [WA]}
            """,
        }
    )
    unexpected = [name for name, each in judged("echo", status=1).items() if not each["ok"]]
    assert unexpected == ["mixed/silent.py", "wrong_answer/two.py"]


def test_what_ends_a_group_is_the_packages_choice(package, load):
    def enders(name, files):
        package(files, name)
        return [case.rules.ends_group for case in load(name).cases]

    assert enders("a", {"data/secret/testdata.yaml": "on_reject: continue"}) == [FAILURES, set()]
    assert enders("b", {"problem.yaml": NEW}) == [{Verdict.TLE}] * 2
    assert enders("c", {"problem.yaml": NEW + "type: scoring"}) == [{Verdict.TLE}, set()]


def test_a_submission_goes_on_while_a_later_case_may_meet_a_demand(package, load):
    folders = ("late", "time_limit_exceeded", "wrong_answer")
    package({f"submissions/{folder}/a.py": "" for folder in folders})
    package({RULES: "late: {secret/1: {required: [AC]}}"})
    goes_on = [solution.continues_after for solution in load("echo").solutions]
    assert goes_on == [set(), FAILURES, {Verdict.WA}, set()]


@pytest.mark.needs("pypy3")
def test_python_submissions_run_in_pypy(package, load):
    package({"submissions/accepted/a.c": ""})
    assert [each.program.language.name for each in load("echo").solutions] == ["c", "pypy"]


def test_included_files_and_constants_reach_the_submission(package, judged):
    package(
        {
            "problem.yaml": NEW + ONE_SECOND + "constants: {factor: {value: 1, tex: one}}",
            "include/python3/__main__.py": "from echo import solve\nprint(solve(int(input())))",
            "include/default/__main__.py": "print('not for Python')",
            "submissions/accepted/echo.py": "def solve(n): return n * {{factor}}",
        }
    )
    assert verdicts(judged("echo")) == {"accepted/echo.py": "AC"}


def test_a_validator_is_built_and_run_by_its_scripts(package, judged):
    package(
        {
            "problem.yaml": "validation: custom",
            "output_validators/v/build": "#!/bin/sh\ncp script run\nchmod +x run\n",
            "output_validators/v/script": '#!/bin/sh\nread n\n[ "$n" -gt 0 ] && exit 42\nexit 43\n',
            "submissions/accepted/other.py": "print(9)",
            "submissions/wrong_answer/zero.py": "print(0)",
        }
    )
    assert list(verdicts(judged("echo")).values()) == ["AC", "AC", "WA"]


def test_an_interactive_package(package, judged, load):
    transcript = """import sys
secret = open(sys.argv[1]).read().strip()
print(secret, flush=True)
sys.exit(42 if sys.stdin.readline().strip() == secret else 43)
"""
    package(
        {
            "problem.yaml": NEW + "type: [pass-fail, interactive]",
            "output_validator/talk/talk.py": transcript,
            "data/sample/shown.interaction": "<1\n>1\n",
            "data/secret/no_answer.in": "5\n",
            "submissions/wrong_answer/one.py": "print(1)",
        }
    )
    assert list(verdicts(judged("echo")).values()) == ["AC", "WA"]
    assert load("echo").time_rule.solutions == ("accepted/echo.py",)


SUBTASKS = echoed(sample__1=1, secret__a__1=1, secret__b__1=1, secret__b__2=2)


def test_the_legacy_grader_scores_by_groups(package, judged):
    package(
        {
            "problem.yaml": "type: scoring",
            "data/testdata.yaml": "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
            "data/secret/testdata.yaml": "grader_flags: accept_if_any_accepted",
            "data/secret/a/testdata.yaml": "on_reject: break\naccept_score: 40\ngrader_flags: min",
            "data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 60\ngrader_flags: min",
            "submissions/partially_accepted/one.py": "print(1)",
            "submissions/partially_accepted/full.py": ECHO,
            "submissions/partially_accepted/none.py": "print(0)",
        },
        cases=SUBTASKS,
    )
    outcomes = [(each["score"], each["ok"]) for each in judged("echo", status=1).values()]
    assert outcomes == [(100, True), (100, False), (0, False), (40, True)]


def test_2025_groups_are_scored(package, judged):
    shared_out = "max_score: 60\nscore_aggregation: sum\nrequire_pass: secret/a"
    package(
        {
            "problem.yaml": NEW + ONE_SECOND + "type: scoring",
            "data/secret/a/test_group.yaml": "max_score: 40",
            "data/secret/b/test_group.yaml": shared_out,
            "submissions/rejected/one.py": "print(1)",
            "submissions/rejected/two.py": "print(2)",
            RULES: "rejected:\n  secret/b: {score: [20, 30]}",
        },
        cases=SUBTASKS,
    )
    outcomes = [(each["score"], each["ok"]) for each in judged("echo", status=1).values()]
    assert outcomes == [(100, True), (70, True), (0, False)]


def test_a_folder_of_packages_a_zip_and_single_files(package, write, load, load_all, tmp_path):
    package(name="contest/b")
    package({"problem.yaml": "name: {sv: Eko, en: Echo}"}, "contest/a")
    write({"contest/notes/todo.txt": "", "mine.py": ECHO})
    assert [(each.title, each.target) for each in load_all("contest")] == [
        ("Echo", ("contest/a",)),
        ("", ("contest/b",)),
    ]
    assert load(".", cwd="contest/a").name == "a"
    assert load("contest/a/submissions/accepted/echo.py").named == ("accepted/echo.py",)
    assert load("contest/a", "mine.py").named == ("mine.py",)
    shutil.make_archive(tmp_path / "a", "zip", tmp_path / "contest", "a")
    assert load("a.zip").cases[0].origin == "a.zip/a/data/sample/1.in"


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("problem.yaml", NEW + "type: [scoring, multi-pass]", "calls for an output validator"),
        ("problem.yaml", "type: multi-pass\nlimits: {validation_passes: 1}", "from 2 to"),
        ("problem.yaml", NEW + "type: submit-answer", "submit-answer problems are not supported"),
        ("data/secret/testdata.yaml", "grading: custom", "custom graders are not supported"),
        ("data/secret/test_group.yaml", "static_validation_score: 5", "static validators are not"),
        ("problem.yaml", "problem_format_version: 2031-01", "cannot be '2031-01'"),
        ("problem.yaml", "name: a\nlimits: [", ":2: broken YAML"),
        ("problem.yaml", "[" * 5000, "nested too deeply"),
        ("problem.yaml", "- a", "must be a map"),
        ("problem.yaml", b"name: \xff", "not UTF-8"),
        ("problem.yaml", "limits: {memory: lots}", "limits: memory must be numeric"),
        ("problem.yaml", "validation: custom", "calls for an output validator"),
        ("problem.yaml", "validator_flags: float_tolerance", "needs a number"),
        ("data/testdata.yaml", "output_validator_flags: case_sensitiv", "'case_sensitive'?"),
        ("data/testdata.yaml", "on_reject: stop", "cannot be 'stop'"),
        (".timelimit", "0", "must be one number from"),
        ("data/secret/2.in", "", "has no answer"),
        ("data/secret/2.ans", "", "has no input"),
        ("output_validator", None, "cannot be run"),
        (RULES, "accepted: {permitted: [MLE]}", "unknown verdict 'MLE'"),
        (RULES, "accepted: {permited: [AC]}", "did you mean 'permitted'?"),
        (RULES, "'a{': {}", "braces"),
    ],
)
def test_what_is_damaged_or_unsupported_is_refused_by_name(package, refusal, file, text, cause):
    package({f"{file}/check.hs": ""} if text is None else {file: text})
    message = refusal("echo")
    assert message.startswith(f"echo/{file}") and cause in message


@pytest.mark.parametrize(
    "link", ["data/secret/2.in", "data/secret/more", "submissions/accepted/a.py", ".timelimit"]
)
def test_a_link_that_leaves_the_package_is_refused(package, write, refusal, link):
    outside = write({"echo-private/1.in": "1"}) / "echo-private"
    (package() / link).symlink_to(outside if link.endswith("more") else outside / "1.in")
    assert refusal("echo").startswith(f"echo/{link}: is a link that leads outside the package")


def test_a_link_that_loops_is_refused(package, refusal):
    (package() / "data/secret/again").symlink_to(".")
    assert "link that loops" in refusal("echo")


def test_a_slow_submission_may_be_wrong_before_it_is_slow(package, judged):
    source = "n = input()\nwhile n > '1': 0\nprint(0)"
    files = {".timelimit": "0.2", "submissions/time_limit_exceeded/slow.py": source}
    package(files, cases=echoed(secret__1=1, secret__2=2))
    assert list(verdicts(judged("echo")).values()) == ["AC", "TLE"]


def test_a_slow_submissions_easy_cases_bound_the_time_limit(package, judge):
    package(
        {
            "problem.yaml": NEW + "limits: {time_resolution: 0.1}",
            "submissions/slow/a.py": "import time\nn = int(input())\n"
            "while time.process_time() < (0.15 if n == 1 else 9): pass\nprint(n)",
            RULES: "slow: {sample: {use_for_time_limit: lower}, secret: {required: [TLE]}}",
        }
    )
    done = judge("run", "echo")
    assert done.returncode == 0 and "(slow/a.py on sample/1)" in done.stdout


@pytest.mark.needs("pypy3")
def test_python_that_is_too_slow_without_pypy_is_judged_with_it(package, judge):
    source = "import sys\nwhile sys.implementation.name != 'pypy': pass\nprint(input())"
    package(
        {".timelimit": "0.5", "submissions/accepted/echo.py": source}, cases=echoed(secret__1=1)
    )
    done = judge("run", "echo")
    assert done.returncode == 0 and "PyPy" in done.stdout
