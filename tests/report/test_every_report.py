"""What the terminal, the JSON and the API have in common."""

import re
import shlex
from pathlib import Path

import pytest

import judge as api

RIGHT = "print(sum(map(int, input().split())))\n"
CASE = {"tests/1.in": "1 2\n", "tests/1.out": "3\n"}


def reruns(done):
    return re.findall(r"rerun +judge (.*)", done.stdout)


def test_a_rerun_line_names_only_its_own_file(judge, write):
    write(CASE | {"a.py": RIGHT, "b.py": "print(4)", "c.py": "print(5)"})
    assert reruns(judge("run", "a.py", "b.py", "c.py")) == [
        "run b.py -c tests/1",
        "run c.py -c tests/1",
    ]


def test_a_rerun_line_repeats_a_failure_that_needs_the_earlier_cases(judge, write):
    counter = "class Solution:\n    seen = []\n    def f(self, n):\n"
    counter += "        self.seen.append(n)\n        return len(self.seen)\n"
    write({"1.in": "n = 5", "1.out": "1", "2.in": "n = 6", "2.out": "1", "a.py": counter})
    [line] = reruns(judge("run", "a.py"))
    assert "state kept between calls" in judge(*shlex.split(line)).stdout


def test_a_rerun_line_names_those_that_give_the_answer(judge, write):
    write({"1.in": "1 2", "a.py": RIGHT, "b.py": "print(4)", "c.py": RIGHT})
    [line] = reruns(judge("run", "a.py", "b.py", "c.py", "--reference", "a.py"))
    assert line == "run a.py b.py --reference a.py -s b.py -c 1"
    assert "WA: b.py" in judge(*shlex.split(line)).stdout
    assert reruns(judge("run", "a.py", "b.py", "c.py")) == ["run a.py b.py c.py -s b.py -c 1"]


def test_a_rerun_line_keeps_the_files_that_bring_the_cases(judge, write):
    write({"x/1.in": "1 2", "x/1.out": "3", "x/a.py": RIGHT, "y/b.py": "print(4)"})
    [line] = reruns(judge("run", "x/a.py", "y/b.py"))
    assert "WA: b.py" in judge(*shlex.split(line)).stdout


def test_an_expected_failure_gets_its_card_when_it_is_run_alone(judge, write):
    write(CASE | {"tests/2.in": "2 2", "tests/2.out": "4", "a.py": "# judge: expect WA\nprint(4)"})
    assert "expected 3, got 4" not in judge("run", "a.py").stdout
    alone = judge("run", "a.py", "-c", "tests/1")
    assert alone.returncode == 0
    assert "expected 3, got 4" in alone.stdout


def test_the_json_has_the_compiler_s_words_and_stderr(judged, write):
    write(CASE | {"a.py": "(", "b.py": "raise KeyError('lost')"})
    solutions = judged("a.py", "b.py", status=1)
    assert "SyntaxError" in solutions["a.py"]["compiler_output"]
    assert solutions["b.py"]["cases"][0]["stderr"].endswith("KeyError: 'lost'\n")


def test_a_stop_at_the_wall_cap_shows_its_wall_time(judge, write):
    write(CASE | {"a.py": "import time\ntime.sleep(20)"})
    assert re.search(r"a\.py .* \d+\.\d wall", judge("run", "a.py", "--time-limit", "0.1").stdout)


@pytest.mark.parametrize("answer", ["bab", '"bab"', "'bab'"])
def test_a_function_s_strings_are_quoted_alike(judge, write, answer):
    write({"1.in": '"x"', "1.ans": f"{answer}\n", "a.py": "def f(s): return 'bad'"})
    card = judge("run", "a.py", "--function", "f").stdout
    assert re.findall(r'(?:expected|actual) +(".*")\n {12}( *)\^', card) == [
        ('"bab"', "   "),
        ('"bad"', "   "),
    ]


def test_every_type_in_the_docs_can_be_imported():
    docs = Path(__file__).parents[2] / "docs"
    text = (docs / "api.md").read_text()
    text += "".join(page.read_text().partition("## Python")[2] for page in docs.glob("commands/*"))
    names = set(re.findall(r"`(?:judge\.)?([A-Z][a-z]\w+)`", text)) - {"None"}
    assert {"Result", "Grade"} <= names <= set(api.__all__)
    assert all(getattr(api, name) for name in api.__all__)


def test_a_rerun_line_for_one_of_many_folders(judge, write):
    write(CASE | {"s/a/main.py": RIGHT, "s/b/main.py": "print(4)", "s/c/main.py": RIGHT})
    for ending in ("/main.py", ""):
        done = judge("run", *(f"s/{name}{ending}" for name in "abc"), "--cases-dir", "tests")
        assert reruns(done) == [f"run s/b{ending} --cases-dir tests -c 1"]


def test_a_rerun_line_for_a_lone_file_does_not_choose_it_again(judge, write):
    write({"1.in": "1 2", "1.out": "3", "a.py": "print(4)"})
    assert reruns(judge("run", "a.py")) == ["run a.py -c 1"]
    write({"b.py": RIGHT})
    assert reruns(judge("run", "a.py")) == ["run a.py -c 1"]
    assert "1 solution on 1 case" in judge("run", "a.py", "-c", "1").stdout
