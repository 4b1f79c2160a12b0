"""Keeps a saved draft of constraints.py away from the cases, since a guess must refuse none."""

from judge.model.draft import is_draft
from judge.model.notes import Note
from judge.model.problem import CaseRules, Problem


def with_draft_apart(problem: Problem) -> Problem:
    """Moves a draft from the problem's constraints, generators and rules to `Problem.draft`."""
    in_groups = [each for _, rules in problem.group_rules for each in rules.constraints]
    drafts = [each for each in (problem.constraints, *in_groups) if each and is_draft(each)]
    if not drafts:
        return problem

    def without_drafts(rules: CaseRules) -> CaseRules:
        return rules._replace(constraints=tuple(e for e in rules.constraints if e not in drafts))

    path = drafts[0].path
    text = f"{path}: is a draft, so it checks no case and adds none; delete its DRAFT line if right"
    return problem._replace(
        draft=drafts[0],
        constraints=None if problem.constraints in drafts else problem.constraints,
        generators=tuple(each for each in problem.generators if each.program not in drafts),
        cases=tuple(case._replace(rules=without_drafts(case.rules)) for case in problem.cases),
        group_rules=tuple((name, without_drafts(rules)) for name, rules in problem.group_rules),
        notes=(*(each for each in problem.notes if each.path != path), Note(text, path=path)),
    )
