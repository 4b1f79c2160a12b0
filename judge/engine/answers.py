"""What is right for a case that has no answer file: pure rules over the runs that were made."""

from collections import Counter
from collections.abc import Mapping, Sequence

from judge.checking.consensus import cross_check
from judge.engine.trial import difference, evidence_of
from judge.model.blob import Blob
from judge.model.problem import Case, Judging
from judge.model.result import Evidence, Result
from judge.model.verdict import Verdict

Results = Mapping[str, Sequence[Result]]  # by solution, one for each case


def settle(
    judging: Judging, case: Case, peers: Mapping[str, Result]
) -> tuple[dict[str, Result], Blob | None]:
    """Cross-checks the finished runs among `peers`: their new results, and the agreed answer."""
    outputs = {
        name: result.output
        for name, result in peers.items()
        if result.verdict is Verdict.RAN and result.output
    }
    verdicts = cross_check(
        list(outputs.values()), lambda one, other: not difference(judging, case, one, other)
    )
    by_name = dict(zip(outputs, verdicts, strict=True))
    # A majority is no answer, but it is the most useful thing to show beside an odd one out.
    others = sorted(outputs, key=lambda name: by_name[name] is Verdict.DIFF)
    settled = {}
    for name, verdict in by_name.items():
        settled[name] = peers[name]._replace(verdict=verdict)
        for other in others if verdict is Verdict.DIFF else ():
            if found := difference(judging, case, outputs[other], outputs[name]):
                shown = evidence_of(outputs[other], outputs[name], found)
                settled[name] = settled[name]._replace(
                    message=f"differs from {other}: {found.message}",
                    evidence=shown._replace(stderr=(peers[name].evidence or Evidence()).stderr),
                )
                break
    return settled, next(iter(outputs.values())) if Verdict.AC in verdicts else None


def without_answer(reference: str, failed: Result) -> Result:
    """For a solution on a case that the reference should have answered."""
    stderr = failed.evidence.stderr if failed.evidence else b""
    message = f"the reference, {reference}, got {failed.verdict}, so there is no answer"
    return Result(Verdict.JE, message=message, evidence=Evidence(stderr=stderr))


def doubts(
    cases: Sequence[Case], results: Results, trusted: Sequence[str], reference: str | None
) -> list[str]:
    """A note if several of the `trusted` solutions give the same wrong output."""
    doubted: list[tuple[Case, list[str]]] = []
    for index, case in enumerate(cases if len(trusted) > 1 else ()):
        prints = {name: results[name][index].fingerprint for name in trusted}
        counts = Counter(each for each in prints.values() if each is not None)
        if counts and (commonest := counts.most_common(1)[0])[1] > 1:
            doubted.append((case, [name for name in trusted if prints[name] == commonest[0]]))
    if not doubted:
        return []
    case, names = doubted[0]
    agreeing = ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
    more = f" and {len(doubted) - 1} more" if len(doubted) > 1 else ""
    source = "its answer file" if case.answer or not reference else f"the reference, {reference},"
    return [f"{agreeing} agree against the answer on {case.name}{more}: {source} may be wrong"]
