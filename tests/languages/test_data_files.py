"""Which neighbours a solution gets by naming them in a string."""

import pytest

CASE = {"1.in": "1\n", "1.out": "3\n"}


def given(problem):
    return [name for name, _ in problem.solutions[0].program.files if name != "a.py"]


def test_an_ordinary_neighbour_is_opened_by_its_relative_name(write, judged):
    solutions = {
        "plain.py": "import sys\ninput = sys.stdin.readline\nprint(open('words.txt').read())",
        "below.py": "print(open('./data/표.csv').read())",
        "beside.py": "print(open(__file__.rpartition('/')[0] + '/words.txt').read())",
    }
    write(CASE | solutions | {"words.txt": "3", "data/표.csv": "3"})
    assert {each["verdict"] for each in judged(*solutions).values()} == {"AC"}


@pytest.mark.parametrize(
    "name",
    [
        *("output1.txt", "out/1.txt", "expected.txt", "tests/7.txt", "a_output0.txt", "1.ans.txt"),
        *("testcases.txt", "statement.txt", "a.cases/statement-2.txt", "report.json", "input.txt"),
        *(".hidden/words.txt", "secrets.json", "brute.py", "README.md", "../words.txt"),
    ],
)
def test_what_may_hold_an_answer_or_a_secret_is_left_out(write, load, name):
    write({"p/a.py": f"open('{name}')", f"p/{name}": "3", "own/1.in": "1", "own/1.out": "3"})
    assert given(load("p/a.py", cases_dir="own")) == []


def test_a_link_leads_to_no_answer(write, load):
    root = write(CASE | {"a.py": "open('words.txt'), open('data/x.txt')", "kept/x.txt": ""})
    (root / "words.txt").symlink_to("1.out")
    (root / "data").symlink_to("kept")
    assert given(load("a.py")) == []


def test_the_problems_named_files_never_come_from_a_run_by_hand(write, load):
    write(CASE | {"a.py": "open('gift.txt'), open('sum.txt')", "gift.txt": "9", "sum.txt": "3"})
    assert given(load("a.py", input_file="gift.txt", output_file="sum.txt")) == []


@pytest.mark.parametrize(
    "source",
    [
        "if os.path.exists('mine.txt'):\n    text = open('mine.txt').read()",
        "try:\n    sys.stdin = open('mine.txt')\nexcept OSError:\n    pass",
        "try:\n    text = open('mine.txt').read()\nexcept OSError:\n    text = sys.stdin.read()",
        "log = open('mine.txt', 'w')",
    ],
)
def test_a_file_that_stands_in_for_a_stream_is_left_out(write, load, source):
    write(CASE | {"a.py": source, "mine.txt": "9"})
    assert given(load("a.py")) == []
