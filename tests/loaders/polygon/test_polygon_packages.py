"""Polygon packages, with Python programs that speak testlib's protocol in place of testlib."""

import shutil

import pytest

import judge as api
from judge.model.errors import ToolError

DOUBLE = "print(2 * int(input()))"
CHECKER = """import sys
_, output, answer = (open(path).read().split() for path in sys.argv[-3:])
sys.exit(output != answer)
"""
MANUAL = '<test method="manual"/>'
TWO_TESTS = {"tests/01": "1\n", "tests/01.a": "2\n", "tests/02": "2\n", "tests/02.a": "4\n"}


def source(path, kind="python.3"):
    return f'<source path="{path}" type="{kind}"/>'


def descriptor(tests, solutions, judging="", groups="", files="", assets=""):
    listed = "".join(
        f'<solution tag="{tag}">{source(f"solutions/{name}", *kind)}</solution>'
        for name, (tag, _, *kind) in solutions.items()
    )
    return f"""<?xml version="1.0" encoding="utf-8"?>
<problem short-name="double">
<names><name language="polish" value="Dwa"/><name language="english" value="Twice"/></names>
<judging {judging}><testset name="tests">
<time-limit>500</time-limit><memory-limit>134217728</memory-limit>
<test-count>{len(tests)}</test-count>
<input-path-pattern>tests/%02d</input-path-pattern>
<answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests>{"".join(tests)}</tests><groups>{groups}</groups></testset></judging>
<files>{files}</files>
<assets><checker>{source("files/check.py")}</checker>{assets}<solutions>{listed}</solutions></assets>
</problem>"""


@pytest.fixture
def package(write):
    """Saves a package as `p`. A solution is its tag, its text and perhaps its type."""

    def make(solutions=(), contents=TWO_TESTS, tests=None, **parts):
        solutions = {"main.py": ("main", DOUBLE)} | dict(solutions)
        tests = tests or ['<test method="manual" sample="true"/>', MANUAL]
        everything = {
            "problem.xml": descriptor(tests, solutions, **parts),
            "files/check.py": CHECKER,
            **{f"solutions/{name}": text for name, (_, text, *_) in solutions.items()},
            **contents,
        }
        return write({f"p/{name}": text for name, text in everything.items()}) / "p"

    return make


@pytest.fixture
def run(tmp_path):
    return lambda *targets, **options: api.run(*targets or ["p"], cwd=tmp_path, **options)


def by_name(report, field):
    return {solution.name: getattr(solution, field) for solution in report.solutions}


def test_a_package_is_read_from_a_folder_a_zip_or_a_contest(package, load, write, tmp_path):
    folder = package(judging='input-file="in.txt" output-file="stdout"')
    shutil.make_archive(tmp_path / "double-3$linux", "zip", folder)
    shutil.copytree(folder, write({"contest/contest.xml": ""}) / "contest/problems/a")
    (folder / "problem.xml").rename(folder / "problem.xml.polygon")
    write({"p/problem.xml": '<problem id="for another judge"/>'})
    for target in ("p", "p/problem.xml", "double-3$linux.zip", "contest", "p/solutions/main.py"):
        problem = load(target)
        assert (problem.name, problem.title, problem.reference) == ("double", "Twice", "main.py")
        assert problem.judging.limits[:2] == (0.5, 128)
        assert (problem.judging.input_file, problem.judging.output_file) == ("in.txt", None)
        assert [case.name for case in problem.cases] == ["sample/01", "tests/02"]


def test_each_solution_must_get_what_its_tag_says(package, run):
    package(
        {
            "wrong.py": ("wrong-answer", "print(2)"),
            "format.py": ("presentation-error", "print('two')"),
            "slow.py": ("time-limit-exceeded", "while True: pass"),
            "hog.py": ("time-limit-exceeded-or-memory-limit-exceeded", "x = b'x' * (300 << 20)"),
            "either.py": ("time-limit-exceeded-or-accepted", DOUBLE),
            "crash.py": ("rejected", "1 / 0"),
            "never.py": ("do-not-run", "print("),
            "old.py": ("accepted", "print 2", "python.2"),
            "not_wrong.py": ("wrong-answer", DOUBLE),
            "not_right.py": ("accepted", "print(2)"),
            "not_a_hog.py": ("memory-limit-exceeded", "1 / 0"),
        },
        TWO_TESTS | {"solutions/unlisted.py": "", "solutions/main.py.desc": "Tag: MAIN"},
    )
    report = run()
    unexpected = [name for name, ok in by_name(report, "ok").items() if not ok]
    assert unexpected == ["not_wrong.py", "not_right.py", "not_a_hog.py"]
    assert report.problems[0].problem.skipped_solutions == ("never.py", "old.py", "unlisted.py")


@pytest.mark.parametrize(("ending", "status"), [("sys.exit(3)", 0), ("1 / 0", 2)])
def test_a_failed_solution_may_make_the_checker_give_up_but_not_crash(package, run, ending, status):
    checker = CHECKER.replace("sys.exit(", f"if output == ['better']: {ending}\nsys.exit(")
    package({"f.py": ("failed", "print('better')")}, TWO_TESTS | {"files/check.py": checker})
    assert run().status == status


def test_data_from_windows_reaches_programs_with_plain_line_ends(package, run):
    exact = "import sys\nprint({b'1\\n': 2, b'2': 4}[sys.stdin.buffer.read()])"
    package({"main.py": ("main", exact)}, TWO_TESTS | {"tests/01": "1\r\n", "tests/02": "2"})
    assert run().ok


GENERATOR = """import sys, helper
if sys.argv[1] == "files":
    for name in "34":
        open(name, "w").write(name)
else:
    print(helper.total(sys.argv[1:]))
"""
STANDARD = {
    "contents": {
        "tests/01": "1\n",
        "files/gen.py": GENERATOR,
        "lib/helper.py": "def total(words): return sum(map(len, words))",
    },
    "tests": [
        MANUAL,
        """<test method="generated" cmd="gen 'a b' cd"/>""",
        '<test method="generated" cmd="gen files" from-file="3"/>',
        '<test method="generated" cmd="gen files" from-file="4"/>',
    ],
    "files": '<resources><file path="lib/helper.py" type="python.3"/><file path="no.sty"/>'
    f"</resources><executables><executable>{source('files/gen.py')}</executable></executables>",
}


def test_a_standard_package_gets_its_tests_and_answers_made(package, run, judge):
    folder = package({"two.py": ("wrong-answer", "print(2)")}, **STANDARD)
    before = sorted(folder.rglob("*"))
    report = run()
    data = [(case.input.read(), case.answer.read()) for case in report.problems[0].cases]
    assert report.ok and sorted(folder.rglob("*")) == before
    assert data == [(b"1\n", b"2\n"), (b"5\n", b"10\n"), (b"3", b"6\n"), (b"4", b"8\n")]
    assert judge("show", "p", "02", "--input-only").stdout == "5\n"

    (folder / "solutions/main.py").write_text("print(3 * int(input()))")
    assert run().problems[0].cases[1].answer.read() == b"15\n"


@pytest.mark.parametrize(
    ("file", "text", "cause"),
    [
        ("files/gen.py", "1 / 0", "gen.py failed with the arguments"),
        ("files/gen.py", "print(1)", "wrote no file named '3'"),
        ("solutions/main.py", "1 / 0", "main.py got RE on tests/01"),
    ],
)
def test_a_test_that_cannot_be_made_stops_only_its_own_problem(package, run, file, text, cause):
    folder = package(**STANDARD)
    shutil.copytree(folder, folder.with_name("q"))
    (folder / file).write_text(text)
    with pytest.raises(ToolError, match=cause):
        run()
    assert [problem.ok for problem in run("p", "q").problems] == [False, True]


INTERACTOR = """import sys
print(open(sys.argv[1]).read().strip(), flush=True)
open(sys.argv[2], "w").write(input())
"""
INTERACTS = {"files/talk.py": INTERACTOR}


def interactor(runs=""):
    return f"<interactor>{source('files/talk.py')}{runs}</interactor>"


def test_the_interactors_output_for_main_is_the_missing_answer(package, run):
    contents = INTERACTS | {"tests/01": "1\n", "tests/02": "2\n"}
    package({"two.py": ("wrong-answer", "print(2)")}, contents, assets=interactor())
    report = run()
    assert report.ok and report.problems[0].cases[1].answer.read() == b"4"


def test_beside_an_interactor_the_checker_may_be_a_stub(package, run):
    contents = TWO_TESTS | INTERACTS | {"files/check.py": "#\n", "tests/01.a": "", "tests/02.a": ""}
    package(contents=contents, assets=interactor())
    assert run().ok


# In the first pass it hands the output on. The second pass's input is marked by its sign.
RELAYING_CHECKER = """import sys
given, output, answer = (open(path).read().strip() for path in sys.argv[1:])
if int(given) > 0:
    print(-int(output))
else:
    sys.exit(output != answer)
"""


@pytest.mark.parametrize("has_answers", [True, False])
@pytest.mark.parametrize(
    ("assets", "tools", "answers"),
    [
        ("", {"files/check.py": RELAYING_CHECKER}, ["-4", "-8"]),
        (interactor(), INTERACTS, ["4", "8"]),
        (
            interactor("<runs><run>1</run><run>2</run></runs>"),
            {"files/talk.py": INTERACTOR.replace("input()", "input() + '0'")},
            ["400", "800"],
        ),
    ],
)
def test_run_twice(package, run, assets, tools, answers, has_answers):
    contents = tools | {"tests/01": "1\n", "tests/02": "2\n"}
    if has_answers:
        contents |= {"tests/01.a": answers[0], "tests/02.a": answers[1]}
    once = ("wrong-answer", "n = int(input())\nprint(2 * n if n == 1 else 7)")
    package({"once.py": once}, contents, judging='run-count="2"', assets=assets)
    report = run()
    assert report.ok and report.solutions[1].results[0].message.startswith("in pass 2")
    assert [case.answer.read().decode().strip() for case in report.problems[0].cases] == answers


def numbered(count):
    return {
        f"tests/{number:02}{ending}": f"{number * factor}\n"
        for number in range(1, count + 1)
        for ending, factor in (("", 1), (".a", 2))
    }


def in_groups(*tests):
    return [f'<test method="manual" group="{group}" points="{points}"/>' for group, points in tests]


def depending(name, policy, other):
    dependencies = f'<dependencies><dependency group="{other}"/></dependencies>'
    return f'<group name="{name}" points-policy="{policy}">{dependencies}</group>'


def test_points_follow_the_policies_and_dependencies(package, run):
    groups = (
        depending("last", "each-test", "whole")
        + '<group name="each" points-policy="each-test"/>'
        + '<group name="whole" points="30" points-policy="complete-group"/>'
    )
    tests = in_groups(("each", 3), ("each", 7), ("whole", 0), ("whole", 0), ("last", 60))
    failing = {
        f"not{number}.py": ("rejected", f"n = int(input())\nprint(2 * n * (n != {number}))")
        for number in (1, 4, 5)
    }
    package(failing, numbered(5), tests, groups=groups)
    assert by_name(run(), "score") == {"main.py": 100, "not1.py": 97, "not4.py": 10, "not5.py": 40}


@pytest.mark.parametrize(("as_percent", "score"), [("true", 2.5), ("false", 5)])
def test_a_checkers_points_may_be_a_percentage(package, run, as_percent, score):
    partly = (
        "if output == ['3']:\n    print('points 5', file=sys.stderr)\n    sys.exit(7)\nsys.exit("
    )
    package(
        {"odd.py": ("accepted", "print(int(input()) + 2)")},
        numbered(2) | {"files/check.py": CHECKER.replace("sys.exit(", partly)},
        in_groups(("a", 50), ("b", 50)),
        groups=depending("b", "complete-group", "a"),
        judging=f'treat-points-from-checker-as-percent="{as_percent}"',
    )
    assert by_name(run(), "score") == {"main.py": 100, "odd.py": score}


def test_losing_points_meets_a_tag_that_asks_for_a_wrong_answer(package, run, tmp_path):
    scorer = CHECKER.replace(
        "sys.exit(output != answer)",
        "points = 50 if output == answer else 5 * (output == ['2'])\n"
        "print('points', points, file=sys.stderr)\nsys.exit(7)",
    )
    solutions = {
        "worse.py": ("rejected", "print(2)"),
        "as_good.py": ("rejected", DOUBLE),
        "weak.py": ("accepted", "print(2)"),
    }
    package(solutions, numbered(2) | {"files/check.py": scorer}, in_groups(("a", 50), ("a", 50)))
    assert [name for name, ok in by_name(run(), "ok").items() if not ok] == ["as_good.py"]
    findings = api.audit("p", cwd=tmp_path, seconds=1).findings
    [advice] = [each.message for each in findings if each.topic == "score"]
    assert advice == "weak.py is accepted, and yet earns 55 of 100 points"


@pytest.mark.parametrize(
    ("tag", "extra", "ok"),
    [
        ("rejected", 'group="a" tag="accepted"', True),
        ("rejected", 'group="b" tag="accepted"', False),
        ("rejected", 'group="a" tag="wrong-answer"', False),
        ("accepted", 'group="b" tag="wrong-answer"', True),
        ("rejected", 'testset="tests" tag="accepted"', False),
        ("rejected", 'testset="pretests" tag="accepted"', True),
    ],
)
def test_an_extra_tag_holds_for_its_group(package, run, tag, extra, ok):
    folder = package({"two.py": (tag, "print(2)")}, tests=in_groups(("a", 1), ("b", 1)))
    path, listed = folder / "problem.xml", source("solutions/two.py")
    tags = f"<extra-tags><extra-tag {extra}/></extra-tags>"
    path.write_text(path.read_text().replace(listed, listed + tags))
    assert run().ok == ok


def resource(path, types):
    return (
        f'<file path="files/{path}" for-types="{types}"><stages><stage name="compile"/></stages>'
        '<assets><asset name="solution"/></assets></file>'
    )


@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    "header", [resource("twice.h", "c.*"), '<file path="files/twice.h" type="h.g++"/>']
)
def test_a_grader_is_built_with_each_solution_of_its_types(package, run, write, header):
    in_c = '#include "twice.h"\nint twice(int n) { return 2 * n; }'
    contents = {
        "files/twice.h": "int twice(int n);",
        "files/grader.c": '#include <stdio.h>\n#include "twice.h"\n'
        'int main() { int n; scanf("%d", &n); printf("%d", twice(n)); }',
        "files/grader.py": "import solution\nprint(solution.twice(int(input())))",
    }
    resources = header + resource("grader.c", "c.*")
    package(
        {"main.py": ("main", "def twice(n): return 2 * n"), "a.c": ("accepted", in_c, "c.gcc")},
        TWO_TESTS | contents,
        files=f"<resources>{resources}{resource('grader.py', 'python.*')}</resources>",
    )
    write({"mine.c": in_c})
    assert by_name(run(), "verdict") == {"main.py": "AC", "a.c": "AC"}
    assert by_name(run("p", "mine.c"), "verdict") == {"mine.c": "AC"}


def test_the_type_gives_the_language_whatever_the_extension(package, load):
    package({"a.txt": ("accepted", "", "cpp.g++17"), "b.java": ("accepted", "", "java11")})
    languages = [solution.program.language for solution in load("p").solutions]
    assert [language.name for language in languages] == ["python", "cpp", "java"]
    assert "-std=gnu++17" in languages[1].compile


VALIDATED = {
    "contents": numbered(2)
    | {
        "files/val.py": "import sys\nassert sys.argv[1:4] == ['--testset', 'tests', '--group']\n"
        "sys.exit(3 * (int(input()) > int(sys.argv[4])))"
    },
    "assets": f"<validators><validator>{source('files/val.py')}</validator></validators>",
}


def test_stress_and_shrink_compare_with_main_on_valid_inputs(package, write, judge):
    package(tests=in_groups((1, 0), (50, 0)), **VALIDATED)
    write(
        {
            "late.py": "n = int(input())\nprint(2 * n + (n > 20))",
            "gen.py": "def generate(rng): return str(rng.randint(1, 99))",
            "big.txt": "45\n",
        }
    )
    stressed = judge("stress", "p", "late.py", "--gen", "gen.py", "--seed", "1")
    assert stressed.returncode == 1 and "expected  42" in stressed.stdout, stressed.stdout
    shrunk = judge("shrink", "p", "late.py", "big.txt")
    assert shrunk.returncode == 1 and "expected  42" in shrunk.stdout, shrunk.stdout + shrunk.stderr


def test_stress_makes_both_passes(package, write, judge):
    package(contents=TWO_TESTS | {"files/check.py": RELAYING_CHECKER}, judging='run-count="2"')
    write(
        {
            "late.py": "n = int(input())\nprint(2 * n + (n < -40))",
            "gen.py": "def generate(rng): return str(rng.randint(1, 99))",
        }
    )
    found = judge("stress", "p", "late.py", "--gen", "gen.py", "--seed", "1")
    assert "in pass 2" in found.stdout and "input     21" in found.stdout, found.stdout


def test_stress_takes_an_interactive_answer_from_main(package, write, judge):
    package(contents=TWO_TESTS | INTERACTS, assets=interactor())
    write(
        {
            "right.py": "print(int(input()) * 2)",
            "late.py": "n = int(input())\nprint(2 * n + (n > 20))",
            "gen.py": "def generate(rng): return str(rng.randint(1, 99))",
        }
    )
    assert judge("stress", "p", "right.py", "--gen", "gen.py", "--time", "1").returncode == 0
    found = judge("stress", "p", "late.py", "--gen", "gen.py", "--seed", "1")
    assert found.returncode == 1 and "input     21" in found.stdout, found.stdout


@pytest.mark.parametrize(
    "parts",
    [
        {},
        {"contents": TWO_TESTS | INTERACTS, "assets": interactor()},
        {"contents": TWO_TESTS | {"files/check.py": RELAYING_CHECKER}, "judging": 'run-count="2"'},
    ],
)
def test_main_alone_is_never_compared_with_an_empty_answer(package, write, judge, parts):
    package(**parts)
    write({"input.txt": "7\n"})
    done = judge("shrink", "p", "input.txt")
    assert done.returncode == 2 and "WA" not in done.stdout, done.stdout + done.stderr


def own_tests(tool, *attributes):
    patterns = "".join(
        f"<{part}-path-pattern>files/{tool}/%d{ending}</{part}-path-pattern>"
        for part, ending in (("input", ""), ("output", ".o"), ("answer", ".a"))
    )
    tests = "".join(f"<test {each}/>" for each in attributes)
    return f"<testset>{patterns}<tests>{tests}</tests></testset></{tool}>"


def test_audit_validates_by_group_and_runs_the_tools_own_tests(package, write, tmp_path):
    path = package(tests=in_groups((1, 0), (1, 0)), **VALIDATED) / "problem.xml"
    for_checker = own_tests("checker", 'verdict="wrong-answer"', 'verdict="ok"')
    for_validator = own_tests(
        "validator", 'verdict="invalid" group="9"', 'verdict="invalid" group="1"'
    )
    text = path.read_text().replace("</checker>", for_checker)
    path.write_text(text.replace("</validator>", for_validator))
    for number in "12":
        names = (f"checker/{number}", f"checker/{number}.a", f"validator/{number}")
        write({f"p/files/{name}": "5\n" for name in names} | {f"p/files/checker/{number}.o": "6"})
    findings = api.audit("p", cwd=tmp_path, seconds=1).findings
    first, second, third = [each.message for each in findings if each.must_fix]
    assert first.startswith("p/tests/02: ")
    assert "check.py does not accept its own test p/files/checker/2" in second
    assert "val.py accepts its own test p/files/validator/1" in third


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("</judging>", "", ":12: broken XML (mismatched tag)"),
        ('encoding="utf-8"', 'encoding="none"', "broken XML"),
        ("<problem ", '<!DOCTYPE p [<!ENTITY a "b">]><problem ', "declares XML entities"),
        ("<problem ", '<!DOCTYPE p [<!ENTITY a SYSTEM "tests/01">]><problem ', "entities"),
        ("problem", "task", "is not from Polygon"),
        (">500<", ">soon<", "judging/testset/time-limit must be a number"),
        ("<memory-limit>134217728</memory-limit>", "", "memory-limit is missing"),
        ("<test-count>2", "<test-count>3", "is 3, but 2 tests are listed"),
        (">tests/%02d<", ">tests/%s<", "must hold one %d"),
        (">tests/%02d.a<", ">../%02d.a<", "answer-path-pattern leads outside the package"),
        ("files/check.py", "/files/check.py", "leads outside the package"),
        ("solutions/main.py", "solutions/../../main.py", "leads outside the package"),
        ("files/check.py", "files/gone.py", "there is no such file"),
        ('tag="main"', 'tag="mian"', "did you mean 'main'?"),
        ("<judging ", '<judging run-count="3" ', "@run-count cannot be '3'"),
        ("<judging ", '<judging input-file="../x" ', "must be a file name with no folder"),
        ("<time-limit>", "<time-limit>9</time-limit><time-limit>", "time-limit is there twice"),
        ("<solutions>", "<interacter/><solutions>", "did you mean 'interactor'?"),
        ("<judging ", '<judging run_count="2" ', "did you mean '@run-count'?"),
        ("<groups>", "<groups>" + depending("a", "each-test", "a"), "depend on each other"),
        ("<groups>", "<groups>" + depending("a", "each-test", "z"), "'z', which is no group"),
    ],
)
def test_a_damaged_descriptor_is_refused_with_its_cause(package, refusal, old, new, cause):
    path = package() / "problem.xml"
    path.write_text(path.read_text().replace(old, new))
    message = refusal("p")
    assert message.startswith("p/problem.xml") and cause in message


def test_a_missing_test_and_a_link_that_leaves_the_package_are_refused(package, write, refusal):
    test = package() / "tests/02"
    test.unlink()
    assert refusal("p").startswith("p/tests/02: this test is missing")
    test.symlink_to(write({"private.txt": "1"}) / "private.txt")
    assert "leads outside the package" in refusal("p")


def test_a_test_that_is_not_listed_is_refused(package, refusal):
    package(contents=numbered(3))
    assert refusal("p").startswith("p/tests/03: is not listed")


def test_a_zipped_contest_says_how_to_judge_it(package, write, refusal, tmp_path):
    shutil.copytree(package(), write({"contest/contest.xml": ""}) / "contest/problems/a")
    shutil.make_archive(tmp_path / "all", "zip", tmp_path / "contest")
    assert refusal("all.zip") == "all.zip: holds a contest; unpack it, and name the folder"
