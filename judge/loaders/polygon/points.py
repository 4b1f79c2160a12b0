"""Groups and points: what each test is worth, and how a group's tests add up."""

import math
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from judge.loaders.polygon.descriptor import Node
from judge.loaders.polygon.testset import MOST_POINTS, Test, group_name
from judge.model.errors import suggestion
from judge.model.problem import Case
from judge.model.scoring import Aggregation, ScoreGroup

_EACH_TEST, _COMPLETE_GROUP = "each-test", "complete-group"


def scored_cases(
    testset: Node, tests: Sequence[Test], *, as_percent: bool
) -> tuple[tuple[Case, ...], ScoreGroup | None]:
    """Returns the cases with their points, and the scoring tree if there are any points.

    `as_percent` says that the checker's points are a percentage of the test's.
    """
    declared = {group_name(node.required("@name")): node for node in testset.all("groups/group")}
    members: dict[str, list[Test]] = {}
    for test in tests:
        members.setdefault(test.case.group, []).append(test)
    requirements = _requirements(testset, declared, members)

    groups, scored = [], {}
    for name, own in members.items():
        node = declared.get(name)
        worths = [test.points or 0.0 for test in own]
        total = math.fsum(worths)
        stated = node.number("@points", 0, MOST_POINTS) if node and node.text("@points") else 0
        if stated and not total:
            worths, total = [stated / len(own)] * len(own), stated
        policies = (_EACH_TEST, _COMPLETE_GROUP)
        policy = node.choice("@points-policy", policies, _EACH_TEST) if node else _EACH_TEST
        aggregation = Aggregation.SUM
        if policy == _COMPLETE_GROUP:
            total = stated or total
            # With percentages, the worst test gives the share of the whole group's points.
            aggregation = Aggregation.MIN if as_percent else Aggregation.PASS_FAIL
            worths = [total] * len(own) if as_percent else worths
        for test, worth in zip(own, worths, strict=True):
            rules = test.case.rules._replace(points=worth)
            if policy == _EACH_TEST and total:  # a later test may still earn its points
                rules = rules._replace(ends_group=frozenset())
            scored[test.case.name] = test.case._replace(rules=rules)
        groups.append(
            ScoreGroup(
                name,
                aggregation=aggregation,
                maximum=total,
                checker_scores=total > 0,
                scores_are_percent=as_percent,
                requires=requirements.get(name, ()),
            )
        )
    maximum = math.fsum(group.maximum or 0.0 for group in groups)
    if not maximum:
        return tuple(test.case for test in tests), None
    root = ScoreGroup("", tuple(groups), maximum=maximum, checker_scores=False)
    return tuple(scored[test.case.name] for test in tests), root


def _requirements(
    testset: Node, declared: dict[str, Node], members: dict[str, list[Test]]
) -> dict[str, tuple[str, ...]]:
    """Returns the groups with tests that each group depends on, directly or not."""
    direct: dict[str, list[str]] = {}
    for name, node in declared.items():
        direct[name] = []
        for dependency in node.all("dependencies/dependency"):
            other = group_name(dependency.required("@group"))
            if other not in declared and other not in members:
                advice = suggestion(other, [*declared, *members])
                raise dependency.error("@group", f"names {other!r}, which is no group; {advice}")
            direct[name].append(other)
    try:
        order = list(TopologicalSorter(direct).static_order())
    except CycleError as error:
        cycle = " -> ".join(error.args[1])
        raise testset.error("groups", f"depend on each other ({cycle}); break the cycle") from None
    closed: dict[str, tuple[str, ...]] = {}
    for name in order:
        reached = (each for other in direct.get(name, ()) for each in (other, *closed[other]))
        closed[name] = tuple(each for each in dict.fromkeys(reached) if each in members)
    return closed
