import pytest

from judge.commands.failing_test import guess_tests


def test_a_card_shows_the_test_that_failed(write, judge):
    tests = [[number] * (3 + number % 3) for number in range(1, 61)]
    text = "".join(f"{len(test)}\n{' '.join(map(str, test))}\n" for test in tests)
    solution = (
        "for _ in range(int(input())):\n"
        "    input()\n    a = list(map(int, input().split()))\n    print(sum(a) + (a[0] == 37))"
    )
    answers = "".join(f"{sum(test)}\n" for test in tests)
    write({"1.in": f"60\n{text}", "1.out": answers, "a.py": solution})
    card = judge("run", "a.py").stdout
    assert "37 of 60" in card
    assert "37 37 37 37" in card


@pytest.mark.parametrize(
    ("data", "tests"),
    [
        (b"2\n1 2\n3 4\n", [b"1 2\n", b"3 4\n"]),
        (b"2\n1\nab\n\n3\na\nb\nc\n", [b"1\nab\n", b"3\na\nb\nc\n"]),
        (b"2\n9 1\n1 2\n9 4\n1 2\n2 3\n3 4\n4 5\n", [b"9 1\n1 2\n", b"9 4\n1 2\n2 3\n3 4\n4 5\n"]),
        (b"3\n1 2 3\n", []),
        (b"2 2\nab\ncd\n", []),
        (b"", []),
    ],
)
def test_layouts(data, tests):
    assert guess_tests(data) == tests
