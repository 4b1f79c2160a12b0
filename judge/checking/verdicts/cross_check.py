"""Gives verdicts on a case that has no answer, by how far the outputs agree."""

from collections.abc import Callable, Sequence

from judge.model.blob import Blob
from judge.model.verdict import Verdict

_COMPARED_GROUPS = 8
_START_BYTES = 4096


def cross_check(outputs: Sequence[Blob], same: Callable[[Blob, Blob], bool]) -> tuple[Verdict, ...]:
    """Returns a verdict for each output of the solutions that must not fail.

    Only unanimity is AC. A majority may share one bug, so it is left unchecked.
    """
    if len(outputs) < 2:
        return (Verdict.RAN,) * len(outputs)
    groups = _groups(outputs, same)
    if len(groups) == 1:
        return (Verdict.AC,) * len(outputs)
    *_, runner_up, largest = sorted(groups, key=len)
    spared = set(largest) if len(largest) > len(runner_up) else set()
    return tuple(Verdict.RAN if i in spared else Verdict.DIFF for i in range(len(outputs)))


def _groups(outputs: Sequence[Blob], same: Callable[[Blob, Blob], bool]) -> list[list[int]]:
    """Groups the indexes of the outputs that agree.

    So that the work stays linear when all differ, an output is compared only with the first few
    groups, and with the group of an output that starts with the same words.
    """
    groups: list[list[int]] = []
    by_start: dict[tuple[bytes, ...], list[int]] = {}
    for index, output in enumerate(outputs):
        start = tuple(output.read(_START_BYTES).split())
        candidates = groups[:_COMPARED_GROUPS]
        if start in by_start and by_start[start] not in candidates:
            candidates.append(by_start[start])
        group = next((each for each in candidates if same(outputs[each[0]], output)), [])
        if not group:
            groups.append(group)
        group.append(index)
        by_start[start] = group
    return groups
