"""Gathers a problem's stored and generated cases."""

from collections.abc import Iterator, Sequence

from judge.checking.compare.text import identical
from judge.loaders.filters import case_matches
from judge.model.problem import Case, Problem
from judge.model.verdict import Verdict
from judge.workers.pool import Pool, perform_all


def case_names(problem: Problem) -> Iterator[str]:
    """Yields the name of every case, without running any generator."""
    yield from (case.name for case in problem.cases)
    for generator in problem.generators:
        yield from generator.case_names


def gather_cases(
    pool: Pool, problem: Problem, seed: int, patterns: Sequence[str] = ()
) -> list[Case]:
    """Returns the cases that match the `-c` patterns, running only the generators that do."""
    cases = list(problem.cases)
    generators = [
        generator
        for generator in problem.generators
        if any(case_matches(name, patterns) for name in generator.case_names)
    ]
    if generators:
        from judge.engine.generators import GenerateCases

        tasks = [GenerateCases(generator, problem.judging, seed) for generator in generators]
        for generator, generated in zip(generators, perform_all(pool, tasks), strict=True):
            if not generator.is_constraints and _looks_constant(generated):
                from judge.engine.input_source import InputSource, RequireVariety

                perform_all(pool, [RequireVariety(InputSource(generator, problem.judging, seed))])
            cases += generated
    return [case for case in cases if case_matches(case.name, patterns)]


def continuing_after(cases: list[Case], verdicts: frozenset[Verdict]) -> list[Case]:
    """Returns the cases with rules under which these verdicts do not end a group."""
    if not verdicts:
        return cases
    relaxed = {
        rules: rules._replace(ends_group=rules.ends_group - verdicts)
        for rules in {case.rules for case in cases}
    }
    return [case._replace(rules=relaxed[case.rules]) for case in cases]


def _looks_constant(cases: Sequence[Case]) -> bool:
    """Tests whether several cases all have the same input, or a single one has a blank input."""
    if len(cases) == 1:
        return not cases[0].input.read(64).strip()
    if len({case.input.size for case in cases}) > 1:
        return False
    return all(identical(cases[0].input, case.input) for case in cases[1:])
