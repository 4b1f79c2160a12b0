"""Files in a likely but wrong place are used or refused, and their look-alikes are harmless."""

import json

import pytest

SUM = "print(sum(map(int, input().split())))\n"
LOOSE = {"a.py": SUM, "1.in": "1 2\n", "1.out": "3\n"}
WORKSPACE = {"solutions/max_sum/a.py": SUM, "cases/max_sum/1.in": "1 2\n"}
PACKAGE = {
    "p/problem.yaml": "name: Sum\nlimits: {time_limit: 5}\n",
    "p/submissions/accepted/a.py": SUM,
    "p/data/secret/1.in": "1 2\n",
    "p/data/secret/1.ans": "3\n",
}


def case(input, answer):
    return {input: "2 2\n", answer: "4\n"}


@pytest.mark.parametrize(
    "files",
    [
        case("testcases/2.in", "testcases/2.out"),
        case("Test_Cases/input/input00.txt", "Test_Cases/output/output00.txt"),
        case("data/2.in", "data/2.ans"),
        case("secret/2.in", "secret/2.ans"),
        case("ins/2.txt", "outs/2.txt"),
        case("in/2.txt", "expected/2.txt") | {"out/2.txt": "5\n"},
        case("2.in", "2.ok") | {"2.out": "4\n"},
    ],
)
def test_a_loose_case_is_found(write, load, files):
    write(LOOSE | files)
    assert sorted(each.answer.read() for each in load("a.py").cases) == [b"3\n", b"4\n"]


@pytest.mark.parametrize(
    "files",
    [
        {"data/model.out": "x", "best/1.out": "3\n"},
        case("cases/other/2.in", "cases/other/2.ans"),
        case("input_format.txt", "output_format.txt"),
        {"1.in.gz": "x", "1.res": "7\n"},
        {"checker_challenge.cpp": "int main(int argc, char *argv[]) {}\n"},
        {"Interactive.java": "class A { public static void main(String args[]) {} }\n"},
    ],
)
def test_a_look_alike_beside_loose_files_is_harmless(write, load, files):
    write(LOOSE | files)
    assert [each.name for each in load("a.py").cases] == ["1"]


@pytest.mark.parametrize("ending", ["ok", "exp", "sol"])
def test_a_saved_output_does_not_replace_the_answer(write, refusal, ending):
    write(LOOSE | {f"1.{ending}": "4\n"})
    assert "another answer" in refusal("a.py")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (case("cases/2.in", "cases/2.ans"), "cases/2.ans: belongs to no problem"),
        (case("cases/2.IN", "cases/2.ANS"), "cases/2.ANS: belongs to no problem"),
        ({"cases/Problem.toml": "time_limit = 1\n"}, "Problem.toml: belongs to no problem"),
        ({"solutions/max_sum.py": SUM}, "solutions/max_sum.py: belongs to no problem"),
        ({"cases/problem.toml": "time_limit = 1\n"}, "problem.toml: belongs to no problem"),
        ({"solutions/max_sum/b.txt": SUM}, "give it its language's extension"),
        ({"solutions/max_sum/b": SUM}, "give it its language's extension"),
        ({"solutions/max_smu/b.py": SUM}, "did you mean solutions/max_sum?"),
        (case("cases/Max-Sum/2.in", "cases/Max-Sum/2.ans"), "did you mean cases/max_sum?"),
        (case("cases/max_sum/2.in.gz", "cases/max_sum/2.ans.gz"), "is a compressed case"),
        ({"cases/max_sum/test2.txt": "2 2\n"}, "test2.txt: is not read as a case"),
    ],
)
def test_a_misplaced_file_stops_a_workspace(write, refusal, files, message):
    write(WORKSPACE | files)
    assert message in refusal("max_sum")


@pytest.mark.parametrize(
    "files",
    [
        {
            "solutions/template.py": SUM,
            "solutions/max_sum2/b.py": SUM,
            "solutions/max_sub/b.py": "",
        },
        {"solutions/max_sum/notes.txt": SUM, "solutions/max_sum/ideas.txt": "try a heap\n"},
        {"solutions/max_sum/a.d": "a.o: a.cpp\n"},
        {"solutions/max_sum/a.cbp": '<?xml version="1.0"?>\n'},
        {"solutions/max_sum/happy": b"\x7fELF"},
    ],
)
def test_a_look_alike_in_a_workspace_is_harmless(write, load, files):
    write(WORKSPACE | files)
    assert [each.name for each in load("max_sum").solutions] == ["a.py"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (case("p/data/secret/input2.txt", "p/data/secret/output2.txt"), "is not read as a case"),
        (case("p/data/secret/2.in.xz", "p/data/secret/2.ans.xz"), "is a compressed case"),
        (
            {"p/submissions/acepted/b.py": SUM, "p/submissions/submissions.yaml": "accepted: {}\n"},
            "did you mean 'accepted'?",
        ),
    ],
)
def test_a_misnamed_file_stops_a_package(write, refusal, files, message):
    write(PACKAGE | files)
    assert message in refusal("p")


def test_submissions_that_cannot_be_judged_are_counted(write, judge):
    skipped = ["accepted/b.p", "c.py", "other/d.py"]
    names = [*skipped, "README", "accepted/notes.md"]
    folder = write(PACKAGE | {f"p/submissions/{name}": SUM for name in names})
    done = judge("run", "p", "--json", "report.json", "--junit", "report.xml")
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1].endswith("1 as expected, 3 skipped")
    report = json.loads((folder / "report.json").read_text())
    assert not report["all_checked"]
    assert report["problems"][0]["skipped_solutions"] == skipped
    assert (folder / "report.xml").read_text().count("<skipped ") == 3
