import os

import pytest

from judge.loaders import folder_listing
from judge.loaders.workspace import find_workspace, problem_names
from judge.model.problem import CompareMode, GeneratorKind, Protocol
from judge.model.verdict import Verdict

ADD = "print(sum(map(int, input().split())))\n"
BASE = {"cases/add/1.in": "1 2\n", "cases/add/1.ans": "3\n", "solutions/add/a.py": ADD}
TOML = "cases/add/problem.toml"
CONSTRAINTS = {"cases/add/constraints.py": "def constraints(i):\n    i.int('n', 1, 9)\n"}
GENERATE = "def generate(rng):\n    return '1 2'\n"


@pytest.fixture(autouse=True)
def root(write):
    return write(BASE)


def test_problems_are_found_from_any_folder_inside(root, write, load, load_all):
    write({"cases/p10/1.in": "", "solutions/p9/a.py": "", "cases/_draft/1.in": ""})
    assert find_workspace(root / "cases/add") == root
    assert problem_names(root) == ["add", "p9", "p10"]
    assert [problem.target for problem in load_all("all", "add")] == [("add",), ("p9",), ("p10",)]
    problem = load("add", cwd="solutions/add")
    assert problem.solutions[0].program.path == "a.py"
    assert problem.cases[0].origin == "../../cases/add/1.in"
    assert problem.private == (str(root / "cases"),)
    assert problem.case_folder == str(root / "cases/add")


def test_a_problem_can_be_named_by_its_folder_from_outside(root, tmp_path_factory, load):
    assert load("cases/add/").target == ("add",)
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    problem = load(str(root / "solutions/add"), cwd=elsewhere)
    assert load(*problem.target, cwd=elsewhere) == problem


def test_samples_come_first_and_numbers_are_in_order(write, load):
    names = ["sample/2", "sample/10", "1", "02", "b10", "B11", "big/1", "big/x/1", "big2/1"]
    write({f"cases/add/{name}.in": "" for name in names})
    assert [case.name for case in load("add").cases] == names


def test_answers_are_paired_in_any_letter_case_and_an_empty_one_counts(write, load):
    write({"cases/add/2.IN": "", "cases/add/2.Out": "", "cases/add/3.in": ""})
    cases = load("add").cases
    assert [case.answer and case.answer.size for case in cases] == [2, 0, None]
    assert all(case.input.hand_written and case.input.data is None for case in cases)


def test_two_answers_that_agree_are_one(write, load):
    write({"cases/add/1.out": "\ufeff3\r\n"})
    assert len(load("add").cases) == 1


def test_settings_are_read_as_people_save_them(write, load):
    text = 'Title = "Soma"\nTIME_LIMIT = 1\nmemory-limit = 64\ncompare = "Lines"\n'
    text += "float_tolerance = 1e-4\n"
    write({"cases/add/Problem.TOML": "\ufeff" + text.replace("\n", "\r\n\r\n")})
    problem = load("add")
    assert (problem.title, problem.judging.limits[:2]) == ("Soma", (1, 64))
    assert problem.judging.comparison[:3] == (CompareMode.LINES, 1e-4, 1e-4)


def test_flags_replace_settings_and_are_checked_alike(write, load, refusal):
    write({TOML: "time_limit = 5\nfloat_tolerance = 1e-3"})
    judging = load("add", time_limit=0.5, compare="exact").judging
    assert (judging.limits.time_s, judging.comparison[:2]) == (0.5, (CompareMode.EXACT, None))
    assert refusal("add", time_limit=-1.0).startswith("--time-limit: is in seconds")
    assert refusal("add", float_tolerance=1e6).startswith("--float-tolerance:")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('title = "x"\ntime_limit = 2s\n', 2, "broken TOML"),
        ('title = "x', 1, "broken TOML"),
        ("\ntime_limt = 1", 2, "did you mean 'time_limit'?"),
        ("[generators]\nsmall = 1", 1, "did you mean 'generate'?"),
        ('time_limit = "2"', 1, "bare number of seconds"),
        ("time_limit = true", 1, "bare number"),
        ("time_limit = 2000", 1, "is in seconds"),
        ("time_limit = nan", 1, "above 0"),
        ("time_limit = 1\nTime_Limit = 2", 1, "given twice"),
        ("memory_limit = 268435456", 1, "is in MiB"),
        ("output_limit = 0", 1, "above 0"),
        ("float_tolerance = 1e6", 1, "did you mean 1e-06?"),
        ("float_tolerance = -1e-6", 1, "such as 1e-6"),
        ('compare = "exact"\nfloat_tolerance = 1e-6', 2, "no tolerance"),
        ('compare = "token"', 1, "did you mean 'tokens'?"),
        ('protocol = "function"', 1, "kattis, testlib"),
        ('function = "solution()"', 1, "bare name"),
        ('reference = "a"\nreference = "b"', 2, "given twice"),
        ('reference = ["a", "b"]', 1, "a problem has one"),
        ('reference = "aa"', 1, "did you mean 'a'?"),
        ('input_file = "../x"', 1, "no folder"),
        ('function = "f"\ninput_file = "x"', 2, "function problem"),
        ("generate = 5", 1, "must be a table"),
        ("[generate]\n\nsmall = 3", 3, "no generator 'small'"),
        ("[generate]\nsmall = -1", 2, "from 0 to 100,000"),
        ("[generate]\ntime_limit = 1", 2, "above the first table"),
        ("[subtasks]\nbig = 10", 2, "not a group of cases"),
        ("[subtasks]\nbig = { point = 10 }", 2, "did you mean 'points'?"),
        ('title = "caf\xe9"'.encode("latin-1"), 1, "save it as UTF-8"),
    ],
)
def test_a_bad_setting_is_refused_at_its_line(write, refusal, text, line, cause):
    write({TOML: text})
    message = refusal("add")
    assert message.startswith(f"{TOML}:{line}: ") and cause in message


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cases/add/g/2.ans": ""}, "cases/add/g/2.ans: is an answer with no input"),
        ({"cases/add/1.IN": ""}, "is the same case"),
        ({"cases/add/in1.in": "", "cases/add/in1.txt": ""}, "has the same name"),
        ({"cases/add/1.out": "4\n"}, "cases/add/1.ans: differs from 1.out"),
        ({"cases/add/checker.py": "def chek(a, b, c): ..."}, "checker.py: defines no check("),
        ({"cases/add/validator.py": "x = 1"}, "validator.py: defines no validate("),
        ({"cases/add/constraints.py": "x = 1"}, "constraints.py: defines no constraints("),
        ({"cases/add/visualizer.py": "x = 1"}, "visualizer.py: defines no draw_text or"),
        ({"cases/add/checker.hs": ""}, "checker.hs: is in no known language"),
        ({"cases/add/checker.c": "", "cases/add/Checker.java": ""}, "checker.c is there too"),
        ({"solutions/add/a.c": "", TOML: 'reference = "a"'}, "could be a.c or a.py"),
        ({"solutions/add/b.py": "# judge: expect WA", TOML: 'reference = "b"'}, "expected to fail"),
        ({"generators/add/g.py": "", "generators/add/g.c": ""}, "belongs to generators/add/g.c"),
        ({"generators/add/g.py": "", "cases/add/g/x/1.in": ""}, "belongs to a folder of cases"),
        ({"cases/add/interactor.py": "", TOML: 'function = "f"'}, "cannot be used with"),
        ({"cases/add/" + "d/" * 17 + "1.in": ""}, "over 16 folders deep"),
    ],
)
def test_a_bad_file_is_refused_by_name(write, refusal, files, expected):
    write(files)
    assert expected in refusal("add")


def test_what_is_not_a_file_is_refused_as_a_case(root, refusal):
    (root / "cases/add/2.in").symlink_to("nowhere")
    assert refusal("add").startswith("cases/add/2.in: is a link to nothing")
    (root / "cases/add/2.in").unlink()
    os.mkfifo(root / "cases/add/2.in")
    assert refusal("add").startswith("cases/add/2.in: is not a regular file")


def test_the_limits_on_cases_are_enforced(root, write, refusal, monkeypatch):
    os.truncate(root / "cases/add/1.in", folder_listing.MAX_FILE_BYTES + 1)
    assert "over 4 GiB" in refusal("add")
    monkeypatch.setattr(folder_listing, "MAX_CASES", 2)
    write({"cases/add/1.in": "", "cases/add/a/1.in": "", "cases/add/b/1.in": ""})
    assert "at most 2 cases" in refusal("add")


def test_unknown_targets_get_a_suggestion(tmp_path_factory, refusal):
    assert refusal("ad") == "ad: no such problem or file; did you mean 'add'?"
    assert "did you mean 'a.py'?" in refusal("solutions/add/aa.py")
    for word in ("all", "add"):
        assert "not in a workspace" in refusal(word, cwd=tmp_path_factory.mktemp("empty"))


@pytest.mark.parametrize(
    ("source", "permitted", "required"),
    [
        ("# judge: expect TLE", "AC TLE", "TLE"),
        ("\ufeff#Judge : Expect wa, re\r\n", "AC WA RE", "WA RE"),
        ("\n" * 9 + "x = 1  # judge: expect WA or TLE (off by one)", "AC WA TLE", "WA TLE"),
        ("/* judge: expect CE */", "AC CE", "CE"),
        ("# judge: expect AC TLE", "AC TLE", ""),
        ("# judge: expect AC", "AC", ""),
        ("# Judge: Codeforces\n# judge expects a newline\nprint('judge: expect WA')", "AC", ""),
    ],
)
def test_expected_verdicts_are_read_from_a_comment(write, load, source, permitted, required):
    write({"solutions/add/a.py": source})
    (rule,) = load("add").solutions[0].expectations
    assert rule.permitted == set(map(Verdict, permitted.split()))
    assert rule.required == set(map(Verdict, required.split()))


@pytest.mark.parametrize(
    "source",
    [
        "# judge: expect TEL",
        "# judge: expect",
        "# judge: expects WA",
        "# judge expect WA",
        "# jugde: expect WA",
        "# judge: WA",
        "# judge: expect JE",
        "\n" * 10 + "# judge: expect WA",
    ],
)
def test_a_mistyped_expectation_is_refused(write, refusal, source):
    write({"solutions/add/a.py": source})
    line = source.count("\n") + 1
    assert refusal("add").startswith(f"solutions/add/a.py:{line}: ")


def test_each_program_is_called_or_run_as_its_source_says(write, load):
    counts = "[generate]\nSmall = 3\nboundary = 0"
    write(
        {
            TOML: 'function = "f"\nprotocol = "kattis"\nreference = "B"\n' + counts,
            "solutions/add/b.py": "def f(a, b): return a + b",
            "cases/add/checker.py": "raise SystemExit(42)",
            "cases/add/validator.py": "def validate(text): ...",
            "cases/add/validator.c": "int main() {}",
            "generators/add/small.py": GENERATE,
            "generators/add/script.py": "strategy = 'greedy'\nprint(1, 2)",
            "generators/add/drawn.py": "import hypothesis.strategies as s\nstrategy = s.text()",
            "generators/add/_shared.py": "",
        }
        | CONSTRAINTS
    )
    problem = load("add")
    assert [solution.program.function for solution in problem.solutions] == [None, "f"]
    assert problem.reference == "b.py"
    assert problem.judging.checkers[0].protocol is Protocol.KATTIS
    assert [each.protocol for each in problem.validators] == [Protocol.TESTLIB, Protocol.FUNCTION]
    assert [(each.name, each.kind, each.cases) for each in problem.generators] == [
        ("drawn", GeneratorKind.STRATEGY, 20),
        ("script", GeneratorKind.PROGRAM, 20),
        ("small", GeneratorKind.FUNCTION, 3),
        ("random", GeneratorKind.RANDOM, 20),
        ("boundary", GeneratorKind.BOUNDARY, 0),
    ]


def test_the_users_own_groups_keep_their_names(write, load):
    write(CONSTRAINTS | {"generators/add/random.py": GENERATE, "cases/add/boundary/1.in": ""})
    names = [generator.name for generator in load("add").generators]
    assert names == ["random", "constraints_random", "constraints_boundary"]


def test_unrelated_files_get_at_most_a_note(write, load):
    passed_over = ["solutions/add/notes.md"]
    write(dict.fromkeys([*passed_over, "solutions/add/_x.txt", "solutions/add/lib.h"], ""))
    problem = load("add")
    assert sorted(note.partition(":")[0] for note in problem.notes) == sorted(passed_over)
    assert [solution.name for solution in problem.solutions] == ["a.py"]


def test_one_testlib_header_serves_programs_in_other_folders(write, load):
    write({"testlib.h": "// stand-in", "generators/add/g.cpp": '#include "testlib.h"'})
    assert dict(load("add").generators[0].program.files)["testlib.h"] == b"// stand-in"


def test_a_named_file_is_judged_as_its_problems_solution(write, load, judged):
    write({"solutions/add/b.py": "print(3)", "cases/add/2.in": "2 2", TOML: 'reference = "a"'})
    problem = load("b.py", cwd="solutions/add")
    assert (problem.named, problem.reference) == (("b.py",), "a.py")
    assert load(*problem.target, cwd="solutions/add") == problem
    (only,) = judged("solutions/add/b.py", status=1).values()
    assert [case["verdict"] for case in only["cases"]] == ["AC", "WA"]


def test_a_file_from_elsewhere_can_be_judged_on_a_problem(write, load):
    write({"a.py": ADD})
    problem = load("add", "a.py")
    assert [solution.name for solution in problem.solutions] == ["a.py", "./a.py"]
    assert problem.named == ("./a.py",)


def test_subtasks_give_points_for_whole_groups(write, judged):
    write(
        {
            TOML: '[subtasks]\nsmall = 30\nlarge = { points = 70, requires = ["small"] }',
            "cases/add/small/1.in": "2 1",
            "cases/add/small/1.ans": "3",
            "cases/add/large/1.in": "50 50",
            "cases/add/large/1.ans": "100",
            "solutions/add/small.py": "print(3)  # judge: expect WA",
            "solutions/add/large.py": "print(100)  # judge: expect WA",
        }
    )
    scores = {name: solution["score"] for name, solution in judged("add").items()}
    assert scores == {"a.py": 100, "small.py": 30, "large.py": 0}
