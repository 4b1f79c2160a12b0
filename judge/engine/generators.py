"""Makes the cases that a generator adds to a run, and keeps them in the cache."""

import marshal
import sys
from pathlib import Path
from typing import NamedTuple

from judge import cache
from judge.model.blob import Blob
from judge.model.problem import Case, Generator, Judging
from judge.process.streams import copy
from judge.version import VERSION
from judge.workers.worker import Worker

_INDEX = "index"
_INLINE_BYTES = 512  # a larger case gets a file of its own


class GenerateCases(NamedTuple):
    generator: Generator
    judging: Judging
    seed: int

    def perform(self, worker: Worker) -> list[Case]:
        generator = self.generator
        request = generator.kind.value, generator.name, generator.arguments, generator.cases
        key = cache.digest(
            VERSION,
            sys.version,  # `random` may change between versions
            cache.program_digest(generator.program),
            repr((request, self.seed, bool(self.judging.function))),
        )
        folder = cache.entry("cases", key, lambda empty: self._fill(worker, empty))
        index = marshal.loads((folder / _INDEX).read_bytes())
        cases = []
        for number, (origin, size, data) in enumerate(index, 1):
            blob = Blob(size, path=f"{folder}/{number}") if data is None else Blob.of(data)
            origin = f"{generator.program.path}, {origin}"
            cases.append(Case(generator.case_name(number), generator.name, blob, origin=origin))
        return cases

    def _fill(self, worker: Worker, folder: Path) -> None:
        from judge.engine.generator_client import GeneratorClient

        client = GeneratorClient(worker, self.generator, self.judging)
        index: list[tuple[str, int, bytes | None]] = []
        for number, (origin, blob) in enumerate(client.cases_for_run(self.seed), 1):
            if blob.size <= _INLINE_BYTES:
                index.append((origin, blob.size, blob.read()))
                continue
            index.append((origin, blob.size, None))
            with open(folder / str(number), "wb") as file:
                copy(blob, file)
        (folder / _INDEX).write_bytes(marshal.dumps(index))
