"""Gives verdicts on a case that has no answer, by how far the outputs agree."""

from collections.abc import Callable, Sequence

from judge.model.blob import Blob
from judge.model.verdict import Verdict


def cross_check(outputs: Sequence[Blob], same: Callable[[Blob, Blob], bool]) -> tuple[Verdict, ...]:
    """Returns a verdict for each output of the solutions that must not fail.

    Only unanimity is AC. A majority may share one bug, so it is left unchecked.
    """
    if len(outputs) < 2:
        return (Verdict.RAN,) * len(outputs)
    groups: list[list[int]] = []
    for index, output in enumerate(outputs):
        group = next((group for group in groups if same(outputs[group[0]], output)), None)
        if group is None:
            groups.append([index])
        else:
            group.append(index)
    if len(groups) == 1:
        return (Verdict.AC,) * len(outputs)
    *_, runner_up, largest = sorted(groups, key=len)
    spared = largest if len(largest) > len(runner_up) else []
    return tuple(Verdict.RAN if i in spared else Verdict.DIFF for i in range(len(outputs)))
