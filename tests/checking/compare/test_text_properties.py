"""The streaming comparers against a plain, slow statement of the same rules."""

import random
import re
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from judge.checking.compare.excerpts import excerpt, fingerprint
from judge.checking.compare.matching import Row, row_of, unmatched
from judge.checking.compare.text import compare
from judge.checking.compare.tolerance import Tolerance
from judge.model.blob import Blob
from judge.model.problem import CompareMode, Comparison

NUMBER = re.compile(rb"[+-]?(\d*\.\d+|\d+\.|\d+)([eE][+-]?\d+)?")
WORDS = [b"a", b"A", b"ab", b"\xff", b"nan", b"1_0", b"-", b"1e", b"1e999", b"10E998", b"2e999"]
NUMBERS = [b"0", b"-0.0", b"1", b"1.", b"1.1", b"1.2", b".9", b"10", b"1e1", b"1E1", b"11"]
HUGE = [b"%d" % 2**60, b"%d" % (2**60 + 1)]
GAPS = [b" ", b"\n", b"\n", b"  ", b"\t", b"\r\n", b" \n", b"\n\n", b"\n ", b"\v\f"]

tokens = st.sampled_from(WORDS + NUMBERS + HUGE)
gaps = st.sampled_from(GAPS)
comparisons = st.builds(
    Comparison,
    st.sampled_from(CompareMode),
    st.sampled_from([None, None, 0.0, 0.1]),
    st.sampled_from([None, None, 0.1, 2.0]),
    st.booleans(),
    st.booleans(),
)


@st.composite
def similar_texts(draw):
    """Two texts that are nearly the same, since two unrelated ones differ at once."""
    pieces = [
        piece for pair in draw(st.lists(st.tuples(gaps, tokens), max_size=5)) for piece in pair
    ]
    pieces.append(draw(gaps))
    changed = list(pieces)
    for index in draw(st.lists(st.integers(0, len(pieces) - 1), max_size=2)):
        changed[index] = draw((tokens if index % 2 else gaps) | st.just(b""))
    # Tokens that ran together may form a number that the oracle's fractions would never finish.
    assume(all(len(token) < 5 or token in WORDS + HUGE for token in b"".join(changed).split()))
    lines = b"".join(changed).split(b"\n")
    return b"".join(pieces), b"\n".join(draw(st.just(lines) | st.permutations(lines)))


def same_token(expected, actual, comparison):
    absolute, relative = comparison.absolute_tolerance, comparison.relative_tolerance
    if (absolute, relative) == (None, None) or not all(map(NUMBER.fullmatch, (expected, actual))):
        return expected == actual
    wanted, got = Fraction(expected.decode()), Fraction(actual.decode())
    bound = max(Fraction(str(absolute or 0)), Fraction(str(relative or 0)) * abs(wanted))
    return abs(wanted - got) <= bound


def same_tokens(expected, actual, comparison):
    return len(expected) == len(actual) and all(
        same_token(*pair, comparison) for pair in zip(expected, actual, strict=True)
    )


def same_words(expected, actual, comparison):
    return same_in_some_order(expected, actual, comparison, same_token)


def same_in_some_order(expected, actual, comparison, same=same_tokens):
    return len(expected) == len(actual) and any(
        all(same(*pair, comparison) for pair in zip(expected, order, strict=True))
        for order in permutations(actual)
    )


def oracle(texts, comparison):
    if comparison.ignore_case:
        texts = [text.lower() for text in texts]
    if comparison.mode in (CompareMode.UNORDERED, CompareMode.UNORDERED_DEEP):
        same = same_tokens if comparison.mode is CompareMode.UNORDERED else same_words
        rows = [[line.split() for line in text.split(b"\n") if line.strip()] for text in texts]
        return same_in_some_order(*rows, comparison, same)
    if comparison.mode is CompareMode.EXACT or comparison.same_spacing:
        return same_tokens(*(re.split(rb"(\s+)", text) for text in texts), comparison)
    if comparison.mode is CompareMode.LINES:
        texts = [re.sub(rb"[ \t\r\v\f]+\n", b"\n", text.rstrip()) for text in texts]
        return same_tokens(*(re.split(rb"(\s+)", text) for text in texts), comparison)
    return same_tokens(*(text.split() for text in texts), comparison)


@settings(max_examples=1000)
@given(similar_texts(), comparisons, st.integers(1, 12))
def test_every_mode_agrees_with_the_oracle_at_any_window(texts, comparison, window):
    answer, output = map(Blob.of, texts)
    found = compare(answer, output, comparison, window=window)
    assert (found is None) == oracle(texts, comparison)
    assert found == compare(answer, output, comparison)
    if found:
        assert found.answer_offset <= answer.size and found.output_offset <= output.size


@settings(max_examples=200)
@given(similar_texts(), st.integers(1, 12))
def test_exact_points_at_the_first_differing_byte(texts, window):
    answer, output = texts
    found = compare(Blob.of(answer), Blob.of(output), Comparison(CompareMode.EXACT), window=window)
    if answer != output:
        at = found.answer_offset
        assert found.output_offset == at
        assert answer[:at] == output[:at] and answer[at : at + 1] != output[at : at + 1]


@settings(max_examples=300)
@given(st.randoms(use_true_random=True), st.integers(2, 5), st.integers(1, 2))
def test_crowded_rows_are_paired_whenever_any_order_pairs_them(rng, count, columns):
    comparison = Comparison(absolute_tolerance=1.0, relative_tolerance=rng.choice([0.0, 0.6]))
    sides = [
        [tuple(b"%d" % rng.randint(-1, 2) for _ in range(columns)) for _ in range(count)]
        for _ in range(2)
    ]
    rows = [[Row("", numbers, at) for at, numbers in enumerate(side)] for side in sides]
    paired = same_in_some_order(*sides, comparison)
    assert (unmatched(*rows, Tolerance.of(comparison)) == (None, None)) == paired
    texts = (Blob.of(b"\n".join(map(b" ".join, side))) for side in sides)
    assert (compare(*texts, comparison._replace(mode=CompareMode.UNORDERED)) is None) == paired


@given(similar_texts())
def test_fingerprints_are_equal_when_tokens_are(texts):
    one, other = texts
    same = fingerprint(Blob.of(one)) == fingerprint(Blob.of(other))
    assert same == (one.split() == other.split())


@given(st.text("a\né한", max_size=12), st.integers(0, 400), st.none() | st.integers(0, 5000))
def test_an_excerpt_is_a_short_true_slice_around_its_mark(unit, repeats, offset):
    data = (unit * repeats).encode()
    part = excerpt(Blob.of(data), offset)
    assert data[part.offset :].startswith(part.data) and len(part.data) < 700
    assert part.size == len(data) and part.line == data.count(b"\n", 0, part.offset) + 1
    assert part.data.decode() in unit * repeats
    if offset is None:
        assert (part.offset, part.mark) == (0, None)
    else:
        assert part.offset + part.mark == min(offset, len(data))
        assert part.mark <= len(part.data)


@pytest.mark.parametrize("seed", range(40))
def test_many_unordered_lines_get_the_verdict_of_the_general_matching(seed):
    rng = random.Random(seed)
    spread = rng.choice((3, 40, 5000))
    rows = [[rng.choice("ab"), rng.uniform(0, spread), rng.randrange(3)] for _ in range(300)]
    moved = [[word, x + rng.uniform(-0.09, 0.09), k] for word, x, k in rng.sample(rows, len(rows))]
    if seed % 2:
        rng.choice(moved)[rng.randrange(3)] = rng.choice((1, 2.5, "nan", "inf", "b"))
    texts = [[" ".join(map(str, row)).encode() for row in side] for side in (rows, moved)]
    general = unmatched(*([row_of(line, 0) for line in side] for side in texts), Tolerance(0.1))
    comparison = Comparison(CompareMode.UNORDERED, absolute_tolerance=0.1)
    found = compare(*(Blob.of(b"\n".join(side)) for side in texts), comparison)
    assert (found is None) == (general == (None, None))
    assert found is None or seed % 2
