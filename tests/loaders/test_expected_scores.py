import pytest

from judge.model.verdict import Verdict

PROBLEM = {"cases/p/a/1.in": "1\n", "cases/p/problem.toml": "[subtasks]\na = 100"}


@pytest.mark.parametrize(
    ("comment", "score", "required"),
    [
        ("expect TLE score 30", (30, 30), {Verdict.TLE}),
        ("expect score 12.5, WA (no carry)", (12.5, 12.5), {Verdict.WA}),
        ("expect score: 20-40", (20, 40), set()),
        ("expect Score=20 to 40", (20, 40), set()),
        ("expect score 0", (0, 0), set()),
        ("expect WA (score 30)", None, {Verdict.WA}),
        ("expect WA.5 is too many", None, {Verdict.WA}),
    ],
)
def test_a_comment_states_a_score(write, load, comment, score, required):
    write({**PROBLEM, "solutions/p/a.py": f"# judge: {comment}\n"})
    [rule] = load("p").solutions[0].expectations
    assert (rule.score, rule.required) == (score, required)
    assert Verdict.AC in rule.permitted and len(rule.permitted) > 1


@pytest.mark.parametrize("comment", ["WA 30", "score", "score 40-20", "score 1 score 2"])
def test_a_score_that_is_not_understood_is_refused(write, refusal, comment):
    write({**PROBLEM, "solutions/p/a.py": f"# judge: expect {comment}\n"})
    assert "a.py:1" in refusal("p")


def test_a_score_needs_subtasks(write, refusal):
    write({"cases/p/1.in": "1\n", "solutions/p/a.py": "# judge: expect score 30\n"})
    assert "[subtasks]" in refusal("p")
