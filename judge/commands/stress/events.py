"""What can stop a search at an input."""

from typing import NamedTuple

from judge.commands.stress.differential import DifferentialTest, InputResults
from judge.engine.input_source import InputSource
from judge.inputs.recipes import Recipe
from judge.model.errors import JudgeError


class FailingInput(NamedTuple):
    """A suspect failed on this input, in a fresh process."""

    judged: InputResults
    test: DifferentialTest  # with the oracle that was able to answer it
    source: InputSource | None = None  # None for an input that the user gave
    number: int = 0  # in the source
    recipe: Recipe | None = None  # if the source and the number do not give it


class ScreeningMismatch(NamedTuple):
    """These solutions gave one result when screened, and another in a fresh process."""

    names: frozenset[str]


class NoMoreInputs(NamedTuple):
    """Every input has been enumerated."""


Event = FailingInput | ScreeningMismatch | NoMoreInputs | JudgeError
