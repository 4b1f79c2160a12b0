"""Learns the format of a failing input from inputs like it, so that it can be shrunk."""

import time
from typing import NamedTuple

from judge.commands.infer.drafts import as_program, draft_from, examples_of
from judge.commands.stress.events import FailingInput
from judge.engine.input_source import InputSource
from judge.engine.validation import invalid_cases
from judge.inputs.infer.draft import NoFormat
from judge.inputs.infer.ranges import Reach
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.model.program import Program
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_MOST_OUTPUTS, _MOST_BYTES, _MOST_SECONDS = 300, 400_000, 3.0


class Learned(NamedTuple):
    constraints: Program
    note: str  # says what it was learned from


def learn_format(pool: Pool, problem: Problem, found: FailingInput) -> Learned:
    """Learns from the generator's outputs, or else from the stored cases. Raises NoFormat."""
    failing = found.judged.case
    if found.source:
        [outputs] = perform_all(pool, [_Outputs(found.source)])
        path = found.source.generator.program.path
        others = [(path, Blob.of(data)) for data in outputs]
        learned_from = f"{len(others)} outputs of {path}"
    else:
        others, learned_from = examples_of(problem.cases), "the stored cases"
    examples = [(failing.origin, failing.input), *others]
    constraints = as_program(draft_from(problem, examples, reach=Reach.OBSERVED))
    alone = problem._replace(constraints=constraints, validators=(), group_rules=())
    if invalid_cases(pool, alone, [failing]):
        raise NoFormat(f"the format of {learned_from} does not fit this input")
    return Learned(constraints, f"shrunk within the format and ranges of {learned_from}")


class _Outputs(NamedTuple):
    source: InputSource

    def perform(self, worker: Worker) -> list[bytes]:
        outputs: list[bytes] = []
        deadline, left = time.monotonic() + _MOST_SECONDS, _MOST_BYTES
        try:
            while len(outputs) < _MOST_OUTPUTS and left > 0 and time.monotonic() < deadline:
                outputs += self.source.inputs(worker, [len(outputs)])
                left -= len(outputs[-1])
        except JudgeError:
            pass  # the failure in hand matters more
        return outputs
