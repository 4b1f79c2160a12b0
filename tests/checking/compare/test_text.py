import random
import tracemalloc

import pytest

from judge.checking.compare.external_sort import LONGEST_CHAIN
from judge.checking.compare.text import compare
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import CompareMode, Comparison

TOKENS, LINES, EXACT, UNORDERED, _ = map(Comparison, CompareMode)
NEAR = Comparison(absolute_tolerance=1e-6, relative_tolerance=1e-6)
ABSOLUTE = Comparison(absolute_tolerance=0.1)
RELATIVE = Comparison(relative_tolerance=0.1)
ANY_CASE = Comparison(ignore_case=True)
SAME_SPACING = Comparison(ignore_case=True, same_spacing=True, absolute_tolerance=0.1)
UNORDERED_NEAR = ABSOLUTE._replace(mode=CompareMode.UNORDERED)


def difference(answer, output, comparison=TOKENS, **options):
    answer, output = (text.encode() if isinstance(text, str) else text for text in (answer, output))
    return compare(Blob.of(answer), Blob.of(output), comparison, **options)


@pytest.mark.parametrize("window", [1, 3, 1 << 16])
@pytest.mark.parametrize(
    ("comparison", "answer", "output", "accepted"),
    [
        *[(mode, "3\n", "3\r\n", mode != EXACT) for mode in (TOKENS, LINES, EXACT, UNORDERED)],
        *[(mode, "3\r\n", "3", mode != EXACT) for mode in (TOKENS, LINES, EXACT, UNORDERED)],
        *[(TOKENS, "1 23", output, False) for output in ("123", "12 3", "1", "1 23 4", "")],
        (TOKENS, "1 23", "\n\t1\v\f23 ", True),
        (TOKENS, "", " \n", True),
        (TOKENS, "", "0", False),
        (TOKENS, "1", "1.0", False),
        (TOKENS, "a b", "a\x1cb", False),
        (TOKENS, "a b", "a\u00a0b", False),
        (TOKENS, "a", "a\0", False),
        (TOKENS, "YES", "yes", False),
        (ANY_CASE, "YES", "yes", True),
        (ANY_CASE, "É", "é", False),
        (LINES, "1 2\n3\n", "1 2  \r\n3\n\n\n", True),
        (LINES, "1 2\n3\n", "1\n2 3\n", False),
        (LINES, " *\n**\n", "*\n**\n", False),
        (LINES, "a b\n", "a  b\n", False),
        (LINES, "a\n\nb\n", "a\nb\n", False),
        (LINES, "a\n\nb\n", "a\n \t\nb\n", True),
        (SAME_SPACING, "A 1.0\n", "a 1.05\n", True),
        (SAME_SPACING, "A 1.0\n", "a 1.05", False),
        (SAME_SPACING, "A 1.0\n", "a\t1.0\n", False),
        (NEAR, "5.0 0.0", "5 -0.0000001", True),
        (NEAR, "10.0", "+1.E1", True),
        *[(NEAR, "10.0", bad, False) for bad in ("nan", "inf", "10.0x", "1_0", "١٠", "0xa", "1e")],
        (NEAR, "10.0", "1e999", False),
        (NEAR, "1e999", "10.0", False),
        (NEAR, "1e999", "2e999", False),
        (NEAR, "1e999", "10e998", True),
        (NEAR, "1", "1e" + "9" * 30, False),
        (NEAR, "1e" + "9" * 30, "2e" + "9" * 30, False),
        (NEAR, "nan", "nan", True),
        (NEAR, "inf", "Infinity", False),
        (NEAR, "1" + "0" * 5000, "1" + "0" * 4999 + "1", True),
        (ABSOLUTE, "1" + "0" * 5000, "1" + "0" * 4999 + "1", False),
        (ABSOLUTE, str(2**53), str(2**53 + 1), False),
        (ABSOLUTE, str(10**23), "1e23", True),
        (ABSOLUTE, "1e23", f"{1e23:.1f}", True),
        (ABSOLUTE, "1.0", "1.1", True),
        (ABSOLUTE, "1.0", "1.1000001", False),
        (RELATIVE, "100", "90", True),
        (RELATIVE, "90", "100", False),
        (RELATIVE, "0", "1e-9", False),
        (Comparison(absolute_tolerance=0.0), "1", "1.00", True),
        (UNORDERED, "1 2\n3 4\n", "\n3  4\r\n1 2", True),
        (UNORDERED, "1 2\n3 4\n", "2 1\n3 4\n", False),
        (UNORDERED, "a\na\nb\n", "a\nb\nb\n", False),
        (UNORDERED, "a\na\n", "", False),
        (UNORDERED_NEAR, "1.0\n1.1\n", "1.2\n1.1\n", True),
        (UNORDERED_NEAR, "1.0\n1.0\n", "1.2\n1.1\n", False),
        (UNORDERED_NEAR, "1.00 5\n1.01 9\n", "1.00 9\n1.01 5\n", True),
        (UNORDERED_NEAR, "9.99 a\n2 b\n", "2.01 b\n10 a\n", True),
        (UNORDERED_NEAR, "1 a\n2 b\n", "2 a\n1 b\n", False),
        (UNORDERED_NEAR, "1 2\n3\n", "1\n2 3\n", False),
        (UNORDERED_NEAR, f"{2**60}\n{2**60 + 1}\n", f"{2**60 + 1}.0\n{2**60}.0\n", True),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_verdict(comparison, answer, output, accepted, window):
    assert (difference(answer, output, comparison, window=window) is None) == accepted


@pytest.mark.parametrize(
    ("comparison", "answer", "output", "message", "offsets"),
    [
        (TOKENS, "1\n2 17", "1\r\n2  18", "line 2, token 2: expected 17, got 18", (5, 7)),
        (TOKENS, "1 2", "1", "line 1, token 2: expected 2, but the output ends", (2, 1)),
        (TOKENS, "1", "1\n2", "line 2: expected the end of the output, got 2", (1, 2)),
        (TOKENS, "1", "", "expected 1, but the output is empty", (0, 0)),
        (TOKENS, "Yes", "YES", "line 1: expected Yes, got YES (differs only in case)", (1, 1)),
        (TOKENS, "a", b"\xff", "line 1: expected a, got \\xff", (0, 0)),
        (NEAR, "1.5", "1.75", "line 1: expected 1.5, got 1.75 (off by 0.25)", (2, 2)),
        (
            TOKENS,
            "0.5",
            "0.500",
            "line 1: expected 0.5, got 0.500 (close as numbers, but no float tolerance is set)",
            (3, 3),
        ),
        (TOKENS, "1000000", "1000001", "line 1: expected 1000000, got 1000001", (6, 6)),
        (
            EXACT,
            "3\n",
            "3\r\n",
            "line 1: expected a new line, got \\r (differs only in white space)",
            (1, 1),
        ),
        (UNORDERED, "a\nb", "c\na", "line 1 is not expected: c; a line is missing: b", (2, 0)),
        (UNORDERED, "a\nb", "b\na\nb", "line 3 is not expected: b", (3, 4)),
    ],
)
def test_message_and_offsets(comparison, answer, output, message, offsets):
    assert difference(answer, output, comparison) == (message, *offsets)


def test_a_long_token_is_quoted_around_its_first_wrong_letter():
    found = difference("d" * 2490 + "lr" + "u" * 8, "d" * 2490 + "rl" + "u" * 8)
    assert found.answer_offset == found.output_offset == 2490
    assert "dlru" in found.message and "drlu" in found.message and len(found.message) < 120


@pytest.mark.parametrize("comparison", [TOKENS, LINES, EXACT, UNORDERED, NEAR, UNORDERED_NEAR])
def test_a_huge_token_and_a_huge_gap_are_streamed(tmp_path, comparison):
    size = 12 << 20

    def saved(name, last):
        (tmp_path / name).write_bytes(b"7" * size + b" " * (size // 8) + last)
        return Blob((tmp_path / name).stat().st_size, path=str(tmp_path / name))

    answer, spaced, wrong = saved("a", b"x\n"), saved("b", b"x \n"), saved("c", b"y\n")
    tracemalloc.start()
    try:
        assert (compare(answer, spaced, comparison) is None) == (comparison != EXACT)
        assert compare(answer, wrong, comparison) is not None
        assert tracemalloc.get_traced_memory()[1] < size * 0.75
    finally:
        tracemalloc.stop()


def test_one_wrong_line_is_found_among_many_shuffled_ones():
    lines = [f"{number} {number * 7}" for number in range(40_000)]
    shuffled = random.Random(1).sample(lines, len(lines))
    assert difference("\n".join(lines), "\n".join(shuffled), UNORDERED) is None
    lost, shuffled[123] = shuffled[123], "0 1"
    found = difference("\n".join(lines), "\n".join(shuffled), UNORDERED)
    assert found.message == f"line 124 is not expected: 0 1; a line is missing: {lost}"


def test_many_noisy_shuffled_points_are_paired():
    rng = random.Random(2)
    points = [(x, y) for x in range(70) for y in range(70)]
    answer = "".join(f"{x} {y}\n" for x, y in points)
    rng.shuffle(points)
    lines = [f"{x + rng.uniform(-0.1, 0.1)} {y + rng.uniform(-0.1, 0.1)}\n" for x, y in points]
    assert difference(answer, "".join(lines), UNORDERED_NEAR) is None
    lines[9] = f"{points[9][0]} 0.5\n"
    assert "line 10 is not expected" in difference(answer, "".join(lines), UNORDERED_NEAR).message


def test_a_long_line_of_numbers_keeps_its_tolerance_when_unordered():
    answer, near = ("2\n" + number * 150_000 for number in ("1.000000 ", "1.01 "))
    assert difference(answer, near, UNORDERED_NEAR) is None
    assert difference(answer + "1", near + "2", UNORDERED_NEAR) is not None


def test_a_pairing_past_the_limit_is_refused_rather_than_guessed():
    lines = LONGEST_CHAIN // 2 + 10
    with pytest.raises(JudgeError, match="checker"):
        difference("0 1\n" * lines, "0 1\n" * (lines - 1) + "0 2\n", UNORDERED_NEAR)
