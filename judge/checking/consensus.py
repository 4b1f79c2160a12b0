"""Verdicts for a case that has no answer, from how far its outputs agree."""

from collections.abc import Callable, Sequence

from judge.model.blob import Blob
from judge.model.verdict import Verdict


def cross_check(outputs: Sequence[Blob], same: Callable[[Blob, Blob], bool]) -> tuple[Verdict, ...]:
    """A verdict for each output of the solutions that must not fail.

    Only unanimity is AC. A majority may share one bug, so it is left unchecked.
    """
    if len(outputs) < 2:
        return (Verdict.RAN,) * len(outputs)
    camps: list[list[int]] = []
    for index, output in enumerate(outputs):
        camp = next((camp for camp in camps if same(outputs[camp[0]], output)), None)
        if camp is None:
            camps.append([index])
        else:
            camp.append(index)
    if len(camps) == 1:
        return (Verdict.AC,) * len(outputs)
    *_, runner_up, largest = sorted(camps, key=len)
    spared = largest if len(largest) > len(runner_up) else []
    return tuple(Verdict.RAN if i in spared else Verdict.DIFF for i in range(len(outputs)))
