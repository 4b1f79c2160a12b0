import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.compare.function_values import (
    canonical_result,
    compare_values,
    driver_input,
    format_arguments,
    parse_arguments,
)
from judge.checking.compare.literals import DEEPEST_NESTING
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import CompareMode, Comparison

PLAIN = Comparison()
NEAR = Comparison(absolute_tolerance=0.1)
UNORDERED = Comparison(CompareMode.UNORDERED)
UNORDERED_NEAR = NEAR._replace(mode=CompareMode.UNORDERED)
LONG = "1" + "0" * 5000

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**70), 2**70)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text('ab \n,:]é\\"True', max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("ab", max_size=2), inner),
    max_leaves=8,
)


def difference(answer, output, comparison=PLAIN):
    return compare_values(Blob.of(answer.encode()), Blob.of(output.encode()), comparison)


def nested(depth, inside=""):
    return "[" * depth + inside + "]" * depth


@pytest.mark.parametrize(
    ("comparison", "answer", "output", "accepted"),
    [
        (PLAIN, "2", "2.0", True),
        (PLAIN, "true", "1", False),
        (PLAIN, "[0]", "[false]", False),
        (PLAIN, '{"a": [True]}', '{"a":[1]}', False),
        (PLAIN, "[True, None, 'it\\'s']", '[true,null,"it\'s"]', True),
        (PLAIN, '"True"', "true", False),
        (PLAIN, "dllrl\n", '"dllrl"', True),
        (PLAIN, '"dllrl"', "dllrl\r\n", True),
        (PLAIN, "\ufeffdllrl\r\n", '"dllrl"', True),
        (PLAIN, "dllrl", '"dllrl "', False),
        (PLAIN, "None of it's True", '"None of it\'s True"', True),
        (PLAIN, "(())", '"(())"', True),
        (PLAIN, "1 2", '"1 2"', True),
        (PLAIN, "007", '"007"', True),
        (PLAIN, "NaN", '"NaN"', True),
        (PLAIN, "123", '"123"', False),
        (PLAIN, "한", '"\\ud55c"', True),
        (PLAIN, "null", "", False),
        (PLAIN, "[]", "{}", False),
        (PLAIN, "[1,2]", "[1,2] 3", False),
        (PLAIN, '{"a":1,"b":2}', '{"b":2,"a":1}', True),
        (PLAIN, '{"a":1}', '{"a":1,"b":2}', False),
        (PLAIN, "0.1", "0.10000000000000001", True),
        (PLAIN, str(2**53 + 1), f"{2**53}.0", False),
        (PLAIN, str(10**23), "1e+23", True),
        (PLAIN, "1e999", "2e999", False),
        (PLAIN, "1", "1e" + "9" * 30, False),
        (PLAIN, f"[{LONG}]", f"[ {LONG} ]", True),
        (PLAIN, f"{LONG}1", f"{LONG}2", False),
        (PLAIN, LONG, f'"{LONG}"', False),
        (PLAIN, nested(DEEPEST_NESTING, "true"), nested(DEEPEST_NESTING, " true"), True),
        (PLAIN, "[]", nested(100_000), False),
        (PLAIN, nested(5000, "]["), f'"{nested(5000, "][")}"', True),
        (PLAIN, "[1]", "[" + "1," * 600_000 + "1]", False),
        (NEAR, '[1.0, {"a": 2}]', '[1.1, {"a": 2.05}]', True),
        (NEAR, "[1.0]", "[1.2]", False),
        (NEAR, "1", "true", False),
        (NEAR, '"1.0"', '"1.01"', False),
        (NEAR, "1.5", "NaN", False),
        (NEAR, str(2**60), str(2**60 + 1), False),
        (UNORDERED, "[[1,2],[3],2]", "[2.0,[3],[1,2]]", True),
        (UNORDERED, "[[1,2],[3]]", "[[2,1],[3]]", False),
        (UNORDERED, "[1,1,2]", "[1,2,2]", False),
        (UNORDERED, "[1,0]", "[false,true]", False),
        (UNORDERED, "ab", '"ba"', False),
        (UNORDERED_NEAR, "[1.0,1.1]", "[1.2,1.1]", True),
        (UNORDERED_NEAR, '[{"x":1,"y":2},"a"]', '["a",{"y":2.01,"x":1}]', True),
        (UNORDERED_NEAR, "[[1,2],[3,4]]", "[[3,2],[1,4]]", False),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_verdict(comparison, answer, output, accepted):
    assert (difference(answer, output, comparison) is None) == accepted


@pytest.mark.parametrize(
    ("answer", "output", "message", "rests"),
    [
        ("dllrl", '"dlrll"', 'expected "dllrl", got "dlrll"', ("lrl", 'rll"')),
        ('["a,]", [2, 13]]', '["a,]",[2,14]]', "result[1][1]: expected 13, got 14", ("3]]", "4]]")),
        ("[1, 2]", "[1]", "expected a list of length 2, got one of length 1", ("2]", "]")),
        ("[1]", "[]", "expected a list of length 1, got one of length 0", ("1]", "]")),
        ("{'a':1,'b':2}", '{"b":3,"a":1}', 'result["b"]: expected 2, got 3', ("2}", '3,"a":1}')),
        ("1", '"1"', 'expected 1, got "1" (a string instead of a number)', ("1", '"1"')),
    ],
)
def test_message_and_offsets(answer, output, message, rests):
    found = difference(answer, output)
    assert found.message == message
    assert (answer[found.answer_offset :], output[found.output_offset :]) == rests


def test_results_that_are_both_too_deep_are_refused():
    with pytest.raises(InputError, match="nested more than 200"):
        difference(nested(DEEPEST_NESTING + 1, "1"), nested(DEEPEST_NESTING + 1, " 1"))


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("3 4 2\n", [3, 4, 2]),
        ("[2,7,11], 9", [[2, 7, 11], 9]),
        ("\ufeff\r\n[1,\r\n2]\r\n\r\n-1.5,\r\n", [[1, 2], -1.5]),
        ("""'a "b"' "None's" True [None]""", ['a "b"', "None's", True, [None]]),
        ("'한\\n'", ["한\n"]),
        (f'["{"[" * 300}"]', [["[" * 300]]),
        ("", []),
    ],
)
def test_arguments(text, arguments):
    assert parse_arguments(text.encode()) == arguments
    assert list(map(json.loads, driver_input(text.encode()).splitlines())) == arguments


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"1\nabc", "line 2: no JSON value at 'abc'"),
        (b"1\n\n[1, 2", "line 3: .* at the end"),
        (b"1-2", "line 1: expecting a space or a comma"),
        (b"007", "line 1: expecting a space or a comma"),
        (b"1,,2", "line 1: no JSON value"),
        (b"'abc", "line 1: no JSON value"),
        (b"1\nNaN", "line 2: NaN is not a finite number"),
        (b"[1e999]", "line 1: 1e999 is not a finite number"),
        (b'1\n"\xff"', "line 2: the text is not UTF-8"),
        (nested(DEEPEST_NESTING + 1).encode(), "line 1: values are nested more than 200 deep"),
        (b"[" * 100_000, "nested more than 200 deep"),
        (b"9" * 100_001, "more than 100,000 digits"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_arguments_are_refused_by_line(data, message):
    for read in (parse_arguments, driver_input):
        with pytest.raises(ValueError, match=message):
            read(data)


def test_long_integers_survive_every_conversion():
    text = format_arguments([{"n": [-(10**5000)]}])
    assert text == f'{{"n":[-{LONG}]}}\n'.encode() == driver_input(text)
    assert parse_arguments(text) == [{"n": [-(10**5000)]}]
    assert canonical_result(text) == text.strip()


@pytest.mark.parametrize("value", [float("nan"), {1}, [b"a"]])
def test_what_json_cannot_hold_is_refused(value):
    with pytest.raises(ValueError, match="cannot be written as JSON"):
        format_arguments([value])


def test_any_output_has_a_canonical_form():
    assert canonical_result(b"dllrl\n") == b'"dllrl"'
    assert canonical_result(b"[True, 'a']") == b'[true,"a"]'
    assert json.loads(canonical_result(b"\xff")) == "\udcff"
    assert json.loads(canonical_result(nested(300).encode())) == nested(300)


@given(st.lists(values, max_size=3))
def test_arguments_come_back_as_they_were_written(arguments):
    for text in (format_arguments(arguments), " ".join(map(repr, arguments)).encode()):
        assert repr(parse_arguments(text)) == repr(arguments)
        assert list(map(json.loads, driver_input(text).splitlines())) == arguments


def same_value(one, other):
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_value, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_value(one[key], other[key]) for key in one)
    return one == other and isinstance(one, bool) == isinstance(other, bool)


@given(values, values, values)
def test_results_match_when_their_values_do(shared, one, other):
    answer = repr([shared, one])
    assert difference(answer, json.dumps([shared, one], indent=1)) is None
    assert difference(answer, json.dumps([one, shared]), UNORDERED) is None
    assert (difference(answer, json.dumps([shared, other])) is None) == same_value(one, other)
