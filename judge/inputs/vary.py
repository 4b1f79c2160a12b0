"""Makes new inputs from known ones, within the constraints."""

from collections.abc import Sequence
from functools import cache
from random import Random

from judge.inputs.choices import Example
from judge.inputs.constraints.generate import Constraints
from judge.inputs.mutate import mutate
from judge.model.errors import InputError

_EDITS = (1, 1, 1, 2, 2, 3, 4)


def vary(
    constraints: Constraints, parents: Sequence[Sequence[bytes]], seeds: Sequence[int], size: int
) -> list[bytes]:
    """Returns an input for each seed: an edited parent, or a random one of `size` failing that."""

    @cache
    def read(data: bytes) -> Example | None:
        try:
            return constraints.read(data)
        except InputError:
            return None

    groups = [group for group in parents if group]
    inputs = []
    for seed in seeds:
        rng = Random(seed)
        example = read(rng.choice(rng.choice(groups))) if groups else None
        for _ in range(rng.choice(_EDITS)):
            example = example and mutate(example, constraints.replay, rng, nearby=True)
        inputs.append(example.data if example else constraints.random(rng, size))
    return inputs
