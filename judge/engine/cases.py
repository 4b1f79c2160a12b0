"""Gathers a problem's cases: the stored ones and the generated ones, chosen and validated."""

from collections.abc import Iterator, Sequence

from judge.engine.pool import Pool, perform_all
from judge.engine.selection import Selection
from judge.model.errors import InputError
from judge.model.problem import Case, Problem
from judge.model.verdict import FAILURES, Verdict

_VALIDATED_AT_ONCE, _VALIDATED_BYTES_AT_ONCE = 200, 4 << 20


def case_names(problem: Problem) -> Iterator[str]:
    """Known without running any generator."""
    yield from (case.name for case in problem.cases)
    for generator in problem.generators:
        yield from generator.case_names


def gather_cases(pool: Pool, problem: Problem, selection: Selection) -> list[Case]:
    cases = list(problem.cases)
    if wanted := [g for g in problem.generators if any(map(selection.has_case, g.case_names))]:
        from judge.engine.generation import Generate

        units = [Generate(generator, problem.judging, selection.seed) for generator in wanted]
        cases += [case for made in perform_all(pool, units) for case in made]
    if selection.cases:
        cases = [case for case in cases if selection.has_case(case.name)]
    return going_on(cases, FAILURES) if selection.all_cases else cases


def going_on(cases: list[Case], after: frozenset[Verdict]) -> list[Case]:
    """The same cases, but these verdicts do not end a group."""
    if not after:
        return cases
    eased = {
        rules: rules._replace(ends_group=rules.ends_group - after)
        for rules in {case.rules for case in cases}
    }
    return [case._replace(rules=eased[case.rules]) for case in cases]


def complaints(pool: Pool, problem: Problem, cases: Sequence[Case]) -> list[tuple[Case, str]]:
    """The invalid cases, each with a line that says why."""
    if not (problem.constraints or problem.validators or problem.judging.function):
        return []
    from judge.engine.validation import Validate

    found = perform_all(pool, (Validate.of(problem, part) for part in _parts(cases)))
    each = (complaint for part in found for complaint in part)
    return [(case, said.about(case)) for case, said in zip(cases, each, strict=True) if said]


def require_valid(pool: Pool, problem: Problem, cases: Sequence[Case]) -> None:
    if invalid := complaints(pool, problem, cases):
        more = f"; {len(invalid) - 1} more are invalid too" if len(invalid) > 1 else ""
        raise InputError(invalid[0][1] + more)


def _parts(cases: Sequence[Case]) -> Iterator[Sequence[Case]]:
    start = size = 0
    for end, case in enumerate(cases, 1):
        size += case.input.size
        if (
            end - start == _VALIDATED_AT_ONCE
            or size > _VALIDATED_BYTES_AT_ONCE
            or end == len(cases)
        ):
            yield cases[start:end]
            start, size = end, 0
