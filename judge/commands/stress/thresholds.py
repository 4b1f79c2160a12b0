"""Finds inputs on the edge between two answers, where `<` for `<=` or an error of 1 shows.

Chance almost never puts a wide variable exactly there. So some values of an input are moved far,
and if the answer changes, the way is bisected. A walk then goes on from that edge, so as to cross
it with other variables too. Every input that is tried is screened.
"""

import time
from collections.abc import Generator, Iterator, Sequence
from random import Random
from typing import NamedTuple

from judge.commands.stress.answer_kinds import rough_kind
from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.generator_sizes import LARGE_INPUT_TIMEOUT_S
from judge.commands.stress.screening import screen
from judge.engine.input_source import InputSource
from judge.inputs.recipes import Parents, Recipe, Start
from judge.workers.worker import Worker

_INPUTS_IN_A_WALK = 100
_MOST_SECONDS = 1.0  # for one call, after which slow solutions leave the walks unfinished
_SIZES = (3, 4, 5, 8, 12)
_MOST_ANSWERS = 4  # in a bisection between two of one kind
_TRIES_FROM_AN_EDGE = 3


class _Tried(NamedTuple):
    answer: bytes | None  # None if the input is not valid
    steps: int  # of its last slide


# Yields the recipe of each input to try, and is sent the result.
_Walk = Generator[Recipe, _Tried, None]


def threshold_inputs(
    worker: Worker, test: DifferentialTest, source: InputSource, indexes: Sequence[int]
) -> list[tuple[Recipe, bytes]]:
    """Makes a walk for each index, and returns its first input that looks wrong, or its last."""
    deadline = time.monotonic() + _MOST_SECONDS
    client, parents = source.client(worker), source.parents or Parents()
    walks = {at: _walk(parents, Random(source.seed_of(at))) for at in indexes}
    wanted = {at: next(walk) for at, walk in walks.items()}
    last: dict[int, tuple[Recipe, bytes]] = {}
    for _ in range(_INPUTS_IN_A_WALK):
        slid = client.slide(list(wanted.values()), LARGE_INPUT_TIMEOUT_S)
        made = dict(zip(wanted, slid, strict=True))
        valid = {at: data for at, (data, _) in made.items() if data is not None}
        last |= {at: (wanted[at], data) for at, data in valid.items()}
        answers = _answers(worker, test, valid)
        wanted = {
            at: walks[at].send(_Tried(answers.get(at), steps))
            for at, (_, steps) in made.items()
            if at in answers or at not in valid
        }
        if not wanted or time.monotonic() > deadline:
            break
    return [last[at] for at in indexes]


def _answers(worker: Worker, test: DifferentialTest, inputs: dict[int, bytes]) -> dict[int, bytes]:
    """Screens inputs, and returns the answers to those that pass, under the same keys."""
    answers: dict[int, bytes] = {}
    for _ in screen(worker, test, list(inputs.values()), answers=answers):
        pass
    return {key: answers[position] for position, key in enumerate(inputs) if position in answers}


def _walk(parents: Parents, rng: Random) -> _Walk:
    for start in _starts(parents, rng):
        recipe, tries = start, 1
        while tries:
            edge = yield from _bisect(recipe, rng.getrandbits(31))
            recipe, tries = (edge, _TRIES_FROM_AN_EDGE) if edge else (recipe, tries - 1)


def _starts(parents: Parents, rng: Random) -> Iterator[Recipe]:
    while True:
        roll, seed = rng.random(), rng.getrandbits(31)
        if roll < 0.6:
            yield parents.choose(seed)
        else:
            yield Recipe(Start.RANDOM if roll < 0.7 else Start.CORNER, seed, rng.choice(_SIZES))


def _bisect(start: Recipe, seed: int) -> Generator[Recipe, _Tried, Recipe | None]:
    """Returns the last input of a slide with the first kind of answer, if it has another kind.

    If both ends are of one kind, it looks for the step at which the answer first changes.
    """
    first, far = yield start.slid(seed, 0)
    if first is None or not far:
        return None
    other, _ = yield start.slid(seed, far)
    if other is None or other == first:
        return None
    by_kind = rough_kind(first) != rough_kind(other)
    near, seen = 0, {first, other}
    while far - near > 1:
        middle = (near + far) // 2
        answer, _ = yield start.slid(seed, middle)
        if answer is None:
            return None
        seen.add(answer)
        if not by_kind and len(seen) > _MOST_ANSWERS:
            return None  # the answer follows the values, with no edge
        is_same = rough_kind(answer) == rough_kind(first) if by_kind else answer == first
        near, far = (middle, far) if is_same else (near, middle)
    return start.slid(seed, near)
