"""The rules that span several results: cross-checks, skips and expectations."""

import operator

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.verdicts.cross_check import cross_check
from judge.checking.verdicts.expectations import summarise
from judge.model.blob import Blob
from judge.model.problem import Case, Solution
from judge.model.program import Language, Program
from judge.model.result import Result
from judge.model.scoring import ScoreGroup
from judge.model.verdict import Expectation, Verdict

PROGRAM = Program("a.py", Language("python", (".py",), ()), "a.py", ())


def verdicts(words):
    return [Verdict(word) for word in words.split()]


def expect(words):
    ways = frozenset(verdicts(words))
    return Expectation(ways | {Verdict.AC}, ways)


def report(words, *rules, sizes=None, scoring=None, filtered=False, message=""):
    results = [Result(verdict, message=message) for verdict in verdicts(words)]
    cases = [Case(f"c{i}", "", Blob(size)) for i, size in enumerate(sizes or [1] * len(results))]
    solution = Solution(PROGRAM, rules or (Expectation(),))
    return summarise(solution, cases, results, scoring=scoring, filtered=filtered)


def crossed(outputs):
    return cross_check([Blob.of(output.encode()) for output in outputs], operator.eq)


@pytest.mark.parametrize(
    ("outputs", "expected"),
    [
        ("", ""),
        ("a", "RAN"),
        ("aaa", "AC AC AC"),
        ("ab", "DIFF DIFF"),
        ("aba", "RAN DIFF RAN"),
        ("aabc", "RAN RAN DIFF DIFF"),
        ("aabbc", "DIFF DIFF DIFF DIFF DIFF"),
    ],
)
def test_cross_check(outputs, expected):
    assert list(crossed(outputs)) == verdicts(expected)


@given(st.text("abc", min_size=2, max_size=7))
def test_only_unanimity_is_accepted_and_order_does_not_matter(outputs):
    found = crossed(outputs)
    assert (Verdict.AC in found) == (len(set(outputs)) == 1) == (Verdict.DIFF not in found)
    assert crossed(outputs[::-1]) == found[::-1]


@pytest.mark.parametrize(
    ("expected", "results", "unmet"),
    [
        ("", "AC RAN SKIP", ""),
        ("", "AC DIFF", "expected AC, but got DIFF on c1"),
        ("", "CE", "expected AC, but got CE"),
        ("TLE", "AC TLE SKIP", ""),
        ("TLE", "SKIP SKIP", ""),
        ("TLE", "AC SKIP", "expected TLE, but it failed no case"),
        ("TLE", "TLE WA", "expected TLE, but got WA on c1"),
        ("WA", "AC DIFF", ""),
        ("WA", "RAN", "expected WA, but no output was checked"),
        ("WA RE", "RE AC", ""),
        ("WA RE", "AC", "expected RE or WA, but it failed no case"),
        ("WA JE", "WA JE", "expected WA, but got JE on c1"),
    ],
)
def test_expectations(expected, results, unmet):
    summary = report(results, expect(expected))
    assert (summary.ok, summary.unmet) == (not unmet, unmet)


def test_the_report_gives_the_verdict_and_what_was_expected():
    assert report("AC WA RE", expect("WA RE"))[2:4] == ("RE", ("RE", "WA"))
    assert report("RAN AC")[2:4] == ("AC", ("AC",))


def test_the_culprit_is_the_smallest_unexpected_case():
    assert report("TLE WA AC RE", expect("RE"), sizes=[9, 5, 1, 1]).culprit == 1
    assert report("WA TLE TLE", sizes=[5, 5, 5]).culprit == 1
    assert report("AC", expect("WA")).culprit is None


def test_a_rule_may_cover_only_some_cases():
    rules = expect("WA"), Expectation(cases=frozenset({"c0"}))
    assert report("AC WA", *rules).ok
    assert report("WA WA", *rules).unmet == "expected AC, but got WA on c0"


def test_scores_and_messages_are_demanded_unless_filtered():
    scoring = ScoreGroup("", accept_score=10)
    assert report("AC AC", Expectation(score=(20, 20)), scoring=scoring).score == 20
    assert report("AC", Expectation(message="odd"), message="an odd path").ok
    for rule, unmet in [
        (Expectation(score=(30, 40)), "expected a score of 30 to 40, but got 20"),
        (Expectation(message="odd"), "expected the checker to say 'odd', but it never did"),
        (expect("WA"), "expected WA, but it failed no case"),
    ]:
        assert report("AC AC", rule, scoring=scoring).unmet == unmet
        assert report("AC AC", rule, scoring=scoring, filtered=True).ok


@given(
    st.lists(st.sampled_from(Verdict), min_size=1, max_size=4),
    st.sets(st.sampled_from(verdicts("TLE MLE OLE RE WA"))),
    st.booleans(),
)
def test_a_solution_must_fail_only_and_at_least_once_as_it_says(results, ways, filtered):
    failures = {"WA" if v == "DIFF" else v for v in results} - {"AC", "RAN", "SKIP"}
    excused = not ways or filtered or set(results) == {"SKIP"}
    summary = report(" ".join(results), expect(" ".join(ways)), filtered=filtered)
    assert summary.ok == (failures <= ways and bool(failures or excused))
    assert (summary.culprit is None) == (failures <= ways)


def test_cross_checking_many_different_outputs_takes_few_comparisons_and_finds_a_late_majority():
    compared = []

    def same(one, other):
        compared.append(one)
        return one.read().split() == other.read().split()

    outputs = [*(b"%d" % number for number in range(200)), b"x y", b"x  y\n"]
    verdicts = cross_check(list(map(Blob.of, outputs)), same)
    assert verdicts == (Verdict.DIFF,) * 200 + (Verdict.RAN,) * 2
    assert len(compared) < 10 * len(outputs)
