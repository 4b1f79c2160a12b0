"""What the cases repeat, what they leave out, and whether they can be made again."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BufferedReader
from typing import NamedTuple, cast

from judge.engine.pool import Pool, perform_all
from judge.engine.probing import Ask, declared
from judge.engine.stress.supply import Supply
from judge.engine.worker import Worker
from judge.model.audit import Finding, Topic
from judge.model.blob import Blob
from judge.model.problem import Case, GeneratorKind, Problem

_SEEDS, _SIZE = range(5), 30
_CASES_AT_ONCE = 100
_MOST_NAMED = 4

Reach = dict[tuple[str, bool], tuple[int, str]]  # see `hosted.shaping`


class Inspect(NamedTuple):
    """Gives a digest of each input, and how near they come to each bound."""

    constraints: Supply | None
    cases: Sequence[Case]

    def perform(self, worker: Worker) -> tuple[list[bytes], Reach]:
        digests, reach = [], Reach()
        for case in self.cases:
            data = worker.clean(case.input)
            digests.append(digest_of(data))
            if self.constraints:
                _merge(reach, Ask(self.constraints, "reach", data).perform(worker))
        return digests, reach


def digest_of(blob: Blob) -> bytes:
    with blob.open() as file:
        return hashlib.file_digest(cast(BufferedReader, file), "sha256").digest()


def _merge(reach: Reach, more: Reach) -> None:
    for bound, nearest in more.items():
        reach[bound] = min(nearest, reach.get(bound, nearest))


def duplicates_and_bounds(pool: Pool, problem: Problem, cases: Sequence[Case]) -> Iterator[Finding]:
    parts = [cases[at : at + _CASES_AT_ONCE] for at in range(0, len(cases), _CASES_AT_ONCE)]
    inspected = perform_all(pool, (Inspect(declared(problem), part) for part in parts))
    alike: dict[object, list[str]] = defaultdict(list)
    reach = Reach()
    for part, (digests, nearest) in zip(parts, inspected, strict=True):
        _merge(reach, nearest)
        for case, digest in zip(part, digests, strict=True):
            alike[digest, case.rules].append(case.name)
    for names in alike.values():
        if len(names) > 1:
            yield Finding(Topic.DUPLICATE, f"{listed(names)} have the same input")
    for (name, upper), (gap, words) in reach.items():
        if gap:
            side = "upper" if upper else "lower"
            yield Finding(Topic.BOUND, f"no case has {name} at its {side} bound, {words}")


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


class Repeat(NamedTuple):
    """Whether a generator gives the same inputs in a new process, and in another order."""

    supply: Supply

    def perform(self, worker: Worker) -> bool:
        first = list(map(hash, self.supply.inputs(worker, _SEEDS)))
        if self.supply.generator.kind is not GeneratorKind.PROGRAM:
            with self.supply.service(worker) as service:
                service.close()
        return first[::-1] == list(map(hash, self.supply.inputs(worker, _SEEDS[::-1])))


def unrepeatable_generators(pool: Pool, problem: Problem, seed: int) -> Iterator[Finding]:
    generators = [g for g in problem.generators if g.kind is not GeneratorKind.BOUNDARY]
    units = (Repeat(Supply(generator, problem.judging, seed, _SIZE)) for generator in generators)
    for generator, repeats in zip(generators, perform_all(pool, units), strict=True):
        if not repeats:
            is_program = generator.kind is GeneratorKind.PROGRAM
            fix = "seed it with its first argument" if is_program else "draw only from `rng`"
            message = f"{generator.program.path} gave two inputs for one seed; {fix}"
            yield Finding(Topic.GENERATOR, message, must_fix=True)
