"""Compares an output with the answer, in bounded memory. docs/verdicts.md has the rules."""

from judge.checking.compare.window_reader import SPACES, WINDOW, WindowReader, first_mismatch
from judge.model.blob import Blob
from judge.model.problem import CompareMode, Comparison
from judge.model.result import Difference

_HINTED_SIZE = 1 << 20  # a hint about the whole output is not worth reading more than this again


def compare(
    answer: Blob, output: Blob, comparison: Comparison, *, window: int = WINDOW
) -> Difference | None:
    """Finds the first difference that matters. `window` changes only how much is read at once."""
    if identical(answer, output):
        return None
    from judge.checking.compare.messages import ONLY_SPACES
    from judge.checking.compare.ordered import Rules, Spacing, compare_in_order
    from judge.checking.compare.tolerance import Tolerance

    tolerance = Tolerance.of(comparison)
    with WindowReader(answer, window) as expected, WindowReader(output, window) as actual:
        deep = comparison.mode is CompareMode.UNORDERED_DEEP
        if deep or comparison.mode is CompareMode.UNORDERED:
            from judge.checking.compare.unordered import compare_in_any_order

            return compare_in_any_order(
                expected, actual, tolerance, comparison.ignore_case, deep=deep
            )
        if comparison.mode is CompareMode.EXACT or comparison.same_spacing:
            spacing = Spacing.EXACT
        else:
            spacing = Spacing.LINES if comparison.mode is CompareMode.LINES else Spacing.FREE
        rules = Rules(spacing, tolerance, comparison.ignore_case)
        difference = compare_in_order(expected, actual, rules)
    if difference and _differ_only_in_spaces(answer, output):
        return difference._replace(message=difference.message + ONLY_SPACES)
    return difference


def identical(answer: Blob, output: Blob) -> bool:
    """Tests whether two blobs hold the same bytes."""
    if answer.size != output.size:
        return False
    if answer.size <= WINDOW:
        return answer.read() == output.read()
    with WindowReader(answer) as expected, WindowReader(output) as actual:
        return first_mismatch(expected.chunks(), actual.chunks()) is None


def _differ_only_in_spaces(answer: Blob, output: Blob) -> bool:
    if max(answer.size, output.size) > _HINTED_SIZE:
        return False
    return answer.read().translate(None, SPACES) == output.read().translate(None, SPACES)
