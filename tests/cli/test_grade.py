import json
import re
import shlex

import pytest

from tests.benchmarks.grade_class import make_class, read_rows
from tests.commands.grade.conftest import CASES
from tests.commands.grade.test_submissions import HALF, RIGHT, in_class

GRADE = ("grade", "class", "--cases-dir", "tests")


@pytest.mark.needs("gcc", "g++", "javac")
def test_a_class_in_four_languages(judge, tmp_path):
    expected = make_class(tmp_path, 11, 3)
    done = judge("grade", "class.zip", "--cases-dir", "tests", "--csv", "grades.csv")
    assert done.returncode == 0, done.stdout + done.stderr
    assert read_rows(tmp_path / "grades.csv") == expected
    header = b"\xef\xbb\xbfname,verdict,passed,cases,score,1,2,3\r\n"
    assert (tmp_path / "grades.csv").read_bytes().startswith(header)


def test_a_card_for_each_group_whose_command_shows_it_again(judge, write):
    write(CASES | in_class({"-ada.py": HALF, "bo.py": HALF, "cy.py": "1/0", "di.py": RIGHT}))
    done = judge(*GRADE)
    assert re.findall(r"group +(.*)", done.stdout) == ["2 submitters: -ada, bo", "1 submitter: cy"]
    assert done.stdout.endswith("; 1 passed, 3 failed\n")
    again = judge(*shlex.split(re.search(r"rerun +judge (.*)", done.stdout)[1]))
    assert "WA: -ada on case 2" in again.stdout
    assert "1 submitter on 1 case" in again.stdout


def test_each_gets_a_file_of_their_own_and_reports_are_no_submissions(judge, write):
    root = write(CASES | in_class({"ada.py": HALF, "bo.py": HALF, "cy.pdf": ""}))
    for _ in range(2):
        done = judge(*GRADE, "--cards", "class/cards", "--csv", "class/grades.csv")
        assert done.returncode == 0, done.stderr
    cards = {path.name: path.read_text() for path in (root / "class/cards").iterdir()}
    assert set(cards) == {"ada.txt", "bo.txt", "cy.txt"}
    assert "ada: WA, passed 1 of 2 cases, score 50" in cards["ada.txt"]
    assert "expected 42, got 3" in cards["ada.txt"]
    assert "ada" not in cards["bo.txt"]
    assert "it holds only cy.pdf" in cards["cy.txt"]


def test_other_files_are_not_overwritten(judge, write):
    root = write(CASES | {"class/ada.py": RIGHT, "roster.csv": "name,id", "cards/ada.txt": "mine"})
    assert judge(*GRADE, "--csv", "roster.csv").returncode == 2
    assert judge(*GRADE, "--cards", "cards").returncode == 2
    assert (root / "roster.csv").read_text() + (root / "cards/ada.txt").read_text() == "name,idmine"


def test_no_cell_is_a_formula(judge, write):
    names = ["=a", "+b", "-c", "@d", " =e", "f;=g"]
    root = write(
        {f"class/{name}.pdf": "" for name in names} | {"tests/=1.in": "", "tests/=1.out": "1"}
    )
    assert judge(*GRADE, "--csv", "g.csv").returncode == 0
    assert {row[0] for row in read_rows(root / "g.csv")} == {
        "'=a",
        "'+b",
        "'-c",
        "'@d",
        "' =e",
        "f;'=g",
    }
    assert "score,'=1" in (root / "g.csv").read_text()


def test_a_missing_toolchain_leaves_a_row_blank_and_exits_2(judge, write):
    settings = '[languages.rare]\nextensions = [".rare"]\nrun = "no-such-tool {source}"\n'
    root = write(
        CASES | in_class({"ada.rare": "x", "bo.py": RIGHT}) | {"c/settings.toml": settings}
    )
    done = judge(*GRADE, "--csv", "g.csv", "--json", "-", env={"JUDGE_CONFIG_DIR": str(root / "c")})
    assert done.returncode == 2
    assert read_rows(root / "g.csv") == [
        ["ada", "not graded", "", "2", "", "", ""],
        ["bo", "AC", "2", "2", "100", "AC", "AC"],
    ]
    [error] = json.loads(done.stdout)["errors"]
    assert re.match("ada could not be graded: .*no-such-tool", error)


def test_a_lone_submitter_with_several_programs_may_be_the_class(judge, write):
    write(CASES | in_class({"hw1/ada.py": RIGHT, "hw1/bo.py": HALF}))
    assert "hw1 is the only submitter" in judge(*GRADE).stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["class"], "name a problem, or give --cases-dir"),
        (["clas", "--cases-dir", "tests"], "clas: no such folder or zip"),
        (["tests/1.in", "--cases-dir", "tests"], "is not a sound zip"),
        (["class/ada.py", "--cases-dir", "tests"], "is one source file"),
        ([*GRADE[1:], "--entry", "adda.py"], "did you mean 'ada.py'"),
        ([*GRADE[1:], "--csv", "grades.xlsx"], "end it in .csv"),
        ([*GRADE[1:], "--cards", "class/"], "name another folder"),
        (["class", "class/ada.py"], "is among the submissions"),
        ([*GRADE[1:], "-s", "adda"], "did you mean 'ada'"),
    ],
)
def test_mistakes(judge, write, words, message):
    write(CASES | {"class/ada.py": RIGHT})
    done = judge("grade", *words)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert message in done.stderr
