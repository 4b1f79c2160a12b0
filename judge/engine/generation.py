"""Makes the cases that a generator adds to a run, and keeps them in the cache."""

import marshal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.checking.execution import failure
from judge.engine.tools import EMPTY, tool_error
from judge.engine.worker import Worker
from judge.languages import cache
from judge.model.blob import Blob
from judge.model.execution import Limits
from judge.model.problem import Case, Generator, GeneratorKind, Judging
from judge.model.program import Program
from judge.process.service import Reply
from judge.process.streams import copy
from judge.version import VERSION

_INDEX = "index"
_INLINE_BYTES = 512  # a larger case gets a file of its own


class Generate(NamedTuple):
    generator: Generator
    judging: Judging
    seed: int

    def perform(self, worker: Worker) -> list[Case]:
        generator = self.generator
        request = (generator.kind.value, generator.name, self.seed, generator.cases)
        key = cache.digest(
            VERSION,
            sys.version,  # `random` may change between versions
            cache.program_digest(generator.program),
            repr((request, bool(self.judging.function))),
        )
        folder = cache.entry("cases", key, lambda empty: self._fill(worker, empty))
        index = marshal.loads((folder / _INDEX).read_bytes())
        return [
            Case(
                generator.case_name(number),
                generator.name,
                Blob(size, path=f"{folder}/{number}") if data is None else Blob.of(data),
                origin=f"{generator.program.path}, {origin}",
            )
            for number, (origin, size, data) in enumerate(index, 1)
        ]

    def _fill(self, worker: Worker, folder: Path) -> None:
        is_program = self.generator.kind is GeneratorKind.PROGRAM
        made = self._from_program(worker) if is_program else self._from_function(worker)
        index = []
        for number, (origin, blob) in enumerate(made, 1):
            index.append((origin, blob.size, blob.read() if blob.size <= _INLINE_BYTES else None))
            if blob.size > _INLINE_BYTES:
                with open(folder / str(number), "wb") as file:
                    copy(blob, file)
        (folder / _INDEX).write_bytes(marshal.dumps(index))

    def _from_program(self, worker: Worker) -> Iterator[tuple[str, Blob]]:
        from judge.inputs.seeds import case_seed

        generator = self.generator
        seeds = [case_seed(self.seed, generator.name, index) for index in range(generator.cases)]
        outputs = run_generator(worker, generator.program, self.judging.tool_limits, seeds)
        return zip([f"seed {seed}" for seed in seeds], outputs, strict=True)

    def _from_function(self, worker: Worker) -> Iterator[tuple[str, Blob]]:
        generator, limits = self.generator, self.judging.tool_limits
        request = (generator.kind.value, generator.name, self.seed, generator.cases)
        with worker.service(generator.program, limits) as service:
            begun = service.call(
                "begin_cases", (*request, bool(self.judging.function)), limits.time_s
            )
            if begun.failure:
                raise tool_error(worker, generator.program, "could not be loaded", begun)
            replies = service.map("next_case", [None] * generator.cases, limits.time_s)
            for number, reply in enumerate(replies, 1):
                if reply.failure:
                    doing = f"failed on {generator.case_name(number)} with --seed {self.seed}"
                    raise tool_error(worker, generator.program, doing, reply)
                if reply.value:
                    yield reply.value[0], Blob.of(reply.value[1])


def run_generator(
    worker: Worker, program: Program, limits: Limits, seeds: list[int]
) -> Iterator[Blob]:
    """What a generator program prints for each seed. A large blob lasts until the next one."""
    with worker.sandbox(program, limits) as sandbox:
        for seed in seeds:
            execution, output = sandbox.run(EMPTY, [str(seed)])
            if failed := failure(execution, limits):
                reply = Reply(None, failed.message, execution.stderr)
                raise tool_error(worker, program, f"failed with seed {seed}", reply)
            yield output
