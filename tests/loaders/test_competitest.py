"""CompetiTest's single file of cases, `A.testcases`."""

import msgpack
import pytest

SOURCES = {"A.py": "print(input())", "B.py": "print(input())"}


def texts(problem):
    return [(case.input.read(), case.answer and case.answer.read()) for case in problem.cases]


def test_each_source_gets_its_own_table(write, load):
    numbered = {10: {"input": b"c"}, 0: {"input": "a\n", "output": "é\n"}, 2: {"input": "b"}}
    listed = [{"input": "x", "output": "y"}]
    write(SOURCES | {"A.testcases": msgpack.packb(numbered), "B.testcases": msgpack.packb(listed)})
    assert texts(load("A.py")) == [(b"a\n", "é\n".encode()), (b"b", None), (b"c", None)]
    assert texts(load("B.py")) == [(b"x", b"y")]


def test_a_solution_cannot_read_the_table(write, judged, tmp_path):
    write({"A.py": f"open({str(tmp_path / 'A.testcases')!r})\nprint(1)"})
    write({"A.testcases": msgpack.packb([{"input": "1", "output": "1"}])})
    assert judged("A.py", status=1)["A.py"]["verdict"] == "RE"


@pytest.mark.parametrize(
    "content",
    [b"", b"1 2\n3\n", b"\x81\x00", b"\x91" * 5000, *map(msgpack.packb, (7, [7], [{"input": 7}]))],
    ids=range(7),
)
def test_a_damaged_table_is_named(write, refusal, content):
    write(SOURCES | {"A.testcases": content})
    assert refusal("A.py").startswith("A.testcases: is not CompetiTest's table")
