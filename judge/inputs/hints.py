"""Values from outside the constraints that generated inputs should try."""

from typing import NamedTuple


class Hints(NamedTuple):
    """Integers and words that may matter to a problem, such as the literals in its solutions.

    Those that do not fit a variable's bounds or alphabet are not used for that variable.
    """

    integers: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()  # the words that are both in a solution and in a case
