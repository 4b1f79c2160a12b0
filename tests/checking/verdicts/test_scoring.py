import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.checking.verdicts.scoring import group_scores
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.scoring import Acceptance, Aggregation, ScoreGroup
from judge.model.verdict import Verdict

AC, WA = Result(Verdict.AC), Result(Verdict.WA)


def scores(root, *outcomes):
    cases = [Case(f"{group}/{i}", group, Blob.of(b"")) for i, (group, _) in enumerate(outcomes)]
    return group_scores(root, cases, [result for _, result in outcomes])


def subtask(name, points, **fields):
    return ScoreGroup(name, (), Aggregation.MIN, points, accept_score=points, **fields)


@pytest.mark.parametrize(
    ("aggregation", "total"), [("sum", 14), ("avg", 3.5), ("min", 0), ("max", 6), ("pass-fail", 0)]
)
def test_aggregations(aggregation, total):
    root = ScoreGroup("", (), Aggregation(aggregation), 100, accept_score=6)
    assert scores(root, ("", AC), ("", WA), ("", AC._replace(score=2)), ("", AC))[""] == total


@pytest.mark.parametrize("verdict", [Verdict.RAN, Verdict.SKIP, Verdict.TLE])
def test_only_a_checked_case_earns_points(verdict):
    assert scores(subtask("", 10), ("", Result(verdict, score=5)))[""] == 0


def test_a_fraction_is_a_share_of_the_cases_worth():
    half = AC._replace(score=0.5, score_is_fraction=True)
    root = ScoreGroup("", (subtask("a", 30), subtask("b", 70)))
    assert scores(root, ("a/deep", half), ("a", AC), ("other", WA)) == {"": 15, "a": 15}


def test_a_required_group_must_pass_wherever_its_cases_come():
    root = ScoreGroup("", (subtask("small", 30), subtask("large", 70, requires=("small",))))
    assert scores(root, ("large", AC), ("small", WA))[""] == 0
    assert scores(root, ("large", AC), ("small", AC))[""] == 100


def test_parts_after_a_break_do_not_count_though_they_were_run():
    groups = tuple(subtask(name, 10, acceptance=Acceptance.ALL) for name in "abc")
    root = ScoreGroup("", groups, acceptance=Acceptance.ANY, stops_at_rejection=True)
    assert scores(root, ("a", AC), ("b", WA), ("c", AC))[""] == 10
    assert scores(root._replace(acceptance=Acceptance.ALL), ("a", AC), ("b", WA))[""] == 0


def test_an_impossible_score_is_the_judges_error():
    with pytest.raises(JudgeError, match="gave 11 points"):
        scores(subtask("", 10), ("", AC._replace(score=11)))
    with pytest.raises(JudgeError, match="must write the points"):
        scores(ScoreGroup("", accept_score=None), ("", AC))


@given(st.integers(1, 300), st.integers(1, 1000))
def test_equal_shares_add_up_to_exactly_the_whole(count, points):
    root = ScoreGroup("", maximum=points, accept_score=points / count)
    assert scores(root, *[("", AC)] * count)[""] == points
