"""Chooses the generators that a search draws from, and tries them out."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.commands.stress.options import StressOptions
from judge.commands.stress.stored_inputs import hints_of
from judge.engine.generator_client import GeneratorInfo
from judge.engine.input_source import Describe, InputSource, RequireVariety
from judge.loaders.filters import file_matches, require_matches
from judge.model.errors import InputError, suggestion
from judge.model.notes import Note
from judge.model.problem import Generator, GeneratorKind, Problem
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_TRIAL_SIZE = 20

DescribedSources = Sequence[tuple[InputSource, GeneratorInfo]]


def choose_sources(problem: Problem, options: StressOptions) -> list[InputSource]:
    hints = hints_of(problem)
    return [
        InputSource(generator, problem.judging, options.seed or 0, caps=options.caps, hints=hints)
        for generator in _choose_generators(problem, options)
    ]


def describe_sources(pool: Pool, sources: Sequence[InputSource]) -> DescribedSources:
    """Loads each generator. Raises InputError if `--max` names a variable that none has."""
    infos = perform_all(pool, map(Describe, sources))
    variables = {variable for info in infos for variable in info.variables}
    for name, _ in sources[0].caps:
        if name not in variables:
            raise InputError(f"--max {name}: no such variable; {suggestion(name, variables)}")
    return list(zip(sources, infos, strict=True))


def check_seeding(pool: Pool, described: DescribedSources) -> list[Note]:
    """Returns a warning about each generator whose seed does not repeat its input.

    Raises InputError for one that gives the same input for every seed.
    """
    own = [(source, info) for source, info in described if not source.generator.is_constraints]
    # Among others, a generator of one case may be meant to give one fixed input.
    varying = [source for source, _ in own if source.generator.cases != 1 or len(described) == 1]
    perform_all(pool, map(RequireVariety, varying))
    sized = [source._replace(size=_TRIAL_SIZE if info.takes_size else 0) for source, info in own]
    return [warning for warning in perform_all(pool, map(_CheckRepeats, sized)) if warning]


def _choose_generators(problem: Problem, options: StressOptions) -> list[Generator]:
    generators = list(problem.generators)
    declared = [each for each in generators if each.kind is GeneratorKind.RANDOM]
    if (options.exhaustive or options.caps) and not declared:
        flag = "--exhaustive" if options.exhaustive else "--max"
        raise InputError(f"{flag}: {problem.name} has no constraints.py; declare the input in one")
    if options.exhaustive:
        return declared
    if patterns := options.generators:
        unmatched = [p for p in patterns if not any(_is_named(each, p) for each in generators)]
        require_matches("-g", unmatched, (generator.name for generator in generators))
        return [each for each in generators if any(_is_named(each, p) for p in patterns)]
    if typed := options.session.overrides.generators:
        names = {each: os.path.basename(each.program.entry) for each in generators}
        return [each for each, name in names.items() if _is_in_flags(name, typed)]
    if options.caps:  # other generators know nothing of the caps
        return [each for each in generators if each.is_constraints]
    return generators


def _is_in_flags(file_name: str, typed: Sequence[str]) -> bool:
    return any(re.search(rf"(^|/){re.escape(file_name)}($|\s)", each) for each in typed)


def _is_named(generator: Generator, pattern: str) -> bool:
    return file_matches(generator.name, pattern) or file_matches(generator.program.entry, pattern)


class _CheckRepeats(NamedTuple):
    source: InputSource

    def perform(self, worker: Worker) -> Note | None:
        first, again = self.source.inputs(worker, (0, 0))
        if first == again:
            return None
        sign = "the same seed gave two different inputs, so --seed cannot repeat a search"
        generator = self.source.generator
        text = f"{generator.program.path} ignores its seed: {sign}; {generator.seeding_advice}"
        return Note(text, path=generator.program.path, is_warning=True)
