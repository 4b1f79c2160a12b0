"""The default output validator's arguments, as a Comparison."""

import math
from collections.abc import Sequence

from judge.model.errors import suggestion
from judge.model.problem import Comparison

DEFAULT_COMPARISON = Comparison(ignore_case=True)
_FLAGS = (
    *("case_sensitive", "space_change_sensitive"),
    *("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance"),
)


def comparison_for(arguments: Sequence[str]) -> Comparison:
    """Turns the default validator's arguments into a Comparison. A later tolerance wins.

    Raises ValueError for an argument that the default validator does not take.
    """
    comparison = DEFAULT_COMPARISON
    words = iter(arguments)
    for word in words:
        if word not in _FLAGS:
            raise ValueError(
                f"the default validator has no flag {word!r}; {suggestion(word, _FLAGS)}"
            )
        if word == "case_sensitive":
            comparison = comparison._replace(ignore_case=False)
        elif word == "space_change_sensitive":
            comparison = comparison._replace(same_spacing=True)
        else:
            tolerance = _tolerance(word, next(words, ""))
            if word != "float_relative_tolerance":
                comparison = comparison._replace(absolute_tolerance=tolerance)
            if word != "float_absolute_tolerance":
                comparison = comparison._replace(relative_tolerance=tolerance)
    return comparison


def _tolerance(flag: str, word: str) -> float:
    try:
        if 0 <= (tolerance := float(word)) < math.inf:
            return tolerance
    except ValueError:
        pass
    raise ValueError(f"{flag} needs a number after it, such as 1e-6, not {word!r}")
