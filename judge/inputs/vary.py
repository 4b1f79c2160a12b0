"""Makes new inputs from known ones, within the constraints."""

from functools import lru_cache
from random import Random

from judge.inputs.choices import Example, Recording
from judge.inputs.constraints.generate import Constraints
from judge.inputs.mutate import mutate
from judge.inputs.recipes import Recipe, Start
from judge.inputs.sizes import LARGEST_SMALL_SIZE
from judge.inputs.slide import Slide
from judge.model.errors import InputError

_EDITS = (1, 1, 1, 2, 2, 3, 4)
_REMEMBERED = 256  # parents


class Variations:
    """Follows recipes. It remembers the parents, since each is varied many times."""

    def __init__(self, constraints: Constraints) -> None:
        self._constraints = constraints
        self._parent = lru_cache(maxsize=_REMEMBERED)(self._editable)
        self._slide = lru_cache(maxsize=_REMEMBERED)(self._new_slide)

    def make(self, recipe: Recipe) -> Example:
        """Returns the input of a recipe with variations; a random one if no edit is valid."""
        *earlier, seed = recipe.variations
        example, rng = self._parent(recipe._replace(variations=tuple(earlier))), Random(seed)
        edited = None
        for _ in range(rng.choice(_EDITS) if example else 0):
            assert example
            edited = mutate(edited or example, self._constraints.replay, rng, nearby=True) or edited
        return edited or self._drawn(Start.RANDOM, rng, LARGEST_SMALL_SIZE)

    def slide(self, recipe: Recipe) -> tuple[Example | None, int]:
        """Returns the input of a recipe with slides if it is valid, and the last one's length."""
        *earlier, (seed, step) = recipe.slides
        slide = self._slide(recipe._replace(slides=tuple(earlier)), seed)
        return slide.at(step), slide.steps

    def _new_slide(self, parent: Recipe, seed: int) -> Slide:
        constraints, rng = self._constraints, Random(seed)
        start = self._parent(parent) or self._drawn(Start.RANDOM, rng, LARGEST_SMALL_SIZE)
        return Slide(start, constraints.replay, constraints.survey.counts, rng)

    def with_choices(self, data: bytes, recipe: Recipe | None) -> Example:
        """Reads an input. If it hides a witness, its recipe gives the choices of that too."""
        if recipe and self._constraints.hides_a_witness(data):
            example = self._editable(recipe)
            if example and example.data == data:
                return example
        return self._constraints.read(data)

    def _editable(self, recipe: Recipe) -> Example | None:
        """Returns the input of a recipe with all its choices, or None if they are not known."""
        constraints = self._constraints
        try:
            if recipe.slides:
                return self.slide(recipe)[0]
            if recipe.variations:
                return self.make(recipe)
            if recipe.start != Start.STORED:
                return self._drawn(recipe.start, Random(recipe.seed), recipe.size, recipe.boundary)
            example = constraints.read(recipe.stored)
        except InputError:
            return None
        return None if constraints.hides_a_witness(recipe.stored) else example

    def _drawn(self, start: str, rng: Random, size: int, boundary: int = 0) -> Example:
        constraints, recording = self._constraints, Recording.empty()
        if start == Start.BOUNDARY:
            data = constraints.boundary(rng, constraints.boundaries[boundary], recording)
        else:
            draw = constraints.corner if start == Start.CORNER else constraints.random
            data = draw(rng, size, recording)
        # A checked witness serves only to draw: it is the input itself that is edited.
        is_hidden = constraints.hides_a_witness(data)
        return Example(data, recording) if is_hidden else constraints.read(data)
