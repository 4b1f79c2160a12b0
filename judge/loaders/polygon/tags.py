"""What a solution's tag, and its extra tags for groups, say that it must get."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.loaders.polygon.descriptor import Node
from judge.loaders.polygon.testset import Test, group_name
from judge.model.scoring import ScoreGroup
from judge.model.verdict import RUN_FAILURES, Expectation, Verdict

NOT_RUN = "do-not-run"
_WRONG = {Verdict.WA, *RUN_FAILURES}
# Some case must get one of these, and the others AC. With AC among them, none need fail.
_VERDICTS_BY_TAG = {
    "main": {Verdict.AC},
    "accepted": {Verdict.AC},
    "wrong-answer": {Verdict.WA},
    "presentation-error": {Verdict.WA},
    "time-limit-exceeded": {Verdict.TLE},
    "memory-limit-exceeded": {Verdict.MLE},
    "time-limit-exceeded-or-accepted": {Verdict.TLE, Verdict.AC},
    "time-limit-exceeded-or-memory-limit-exceeded": {Verdict.TLE, Verdict.MLE},
    "rejected": _WRONG,
    "failed": {Verdict.JE, *_WRONG},
    NOT_RUN: {Verdict.AC, *_WRONG},  # for when the user names it
}


def tag_of(node: Node) -> str:
    return node.choice("@tag", _VERDICTS_BY_TAG)


class TagRules(NamedTuple):
    testset: Node
    tests: Sequence[Test]
    scoring: ScoreGroup | None

    def expectations(self, solution: Node) -> tuple[Expectation, ...]:
        """Returns the rules for a solution. A group's extra tag replaces the main one there."""
        tag, group_tags = tag_of(solution), {}
        for extra in solution.all("extra-tags/extra-tag"):
            if group := extra.text("@group"):
                group_tags[group] = tag_of(extra)
            elif extra.required("@testset") == self.testset.text("@name"):
                tag = tag_of(extra)
        whole = self._expectation(tag, "")
        rules = []
        for group, own_tag in group_tags.items():
            if cases := frozenset(test.case.name for test in self.tests if test.group == group):
                rules.append(self._expectation(own_tag, group_name(group))._replace(cases=cases))
        if not rules:
            return (whole,)
        others = frozenset(test.case.name for test in self.tests if test.group not in group_tags)
        permitted = whole.permitted.union(*(rule.permitted for rule in rules))
        elsewhere = Expectation(whole.permitted, cases=others)
        return whole._replace(permitted=permitted), elsewhere, *rules

    def _expectation(self, tag: str, group: str) -> Expectation:
        verdicts = frozenset(_VERDICTS_BY_TAG[tag])
        required = frozenset() if Verdict.AC in verdicts else verdicts
        rule = Expectation(verdicts | {Verdict.AC}, required, group=group)
        if self.scoring and Verdict.WA in required:  # a checker that gives points may never say WA
            maximums = {each.name: each.maximum for each in (self.scoring, *self.scoring.children)}
            return rule._replace(or_score_below=maximums[group])
        return rule
