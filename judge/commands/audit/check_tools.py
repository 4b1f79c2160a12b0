"""Feeds the checker or the interactor bad outputs, and says which it accepts or fails on."""

from collections.abc import Iterator, Sequence

from judge.checking.verdicts.bad_outputs import Damage, bad_outputs, no_solution_claim
from judge.checking.verdicts.checker_probes import JUNK
from judge.commands.audit.tool_trials import FindRightOutput, RightOutput, TryOutputs
from judge.model.audit import Finding, Topic
from judge.model.notes import some_of
from judge.model.problem import Case, Judging
from judge.model.result import Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool, perform_all

_CHECKER_CASES, _INTERACTOR_CASES = 12, 4
_LONGEST_CHECK_S = 10.0
_START_BYTES = 32
# Real contests often let these pass: the right answer is there, and the rest is never read.
_HARMLESS = (Damage.DOUBLED,)
# On some cases these are likely to be right too.
_OFTEN_RIGHT = (Damage.CUT, Damage.ANOTHER_ANSWER)
# These may be right on every case, as when any point of a region will do.
_NEAR_MISSES = (Damage.FIRST_NEAR, Damage.LAST_NEAR)
_SUSPECT_SHARE = 0.75
_FLAWS = (Verdict.AC, Verdict.JE)
_FEWEST_EXCHANGED = 3  # two cases may well have the same right outputs

_Outcomes = dict[Damage, Result]  # AC only if the bad output did as well as the right one


def tool_findings(
    pool: Pool, judging: Judging, cases: Sequence[Case], solutions: Sequence[SolutionReport]
) -> list[Finding]:
    """Returns what the checker or the interactor accepts, or fails on, that it should reject."""
    tools = [*filter(None, [judging.interactor]), *judging.checkers]
    if not tools:
        return list(_wide_tolerances(judging, cases))
    path = some_of(tool.program.path for tool in tools)
    limits = judging.tool_limits
    limits = limits._replace(time_s=min(limits.time_s, _LONGEST_CHECK_S))
    judging = judging._replace(tool_limits=limits)
    runs_solution = bool(judging.interactor) or judging.passes > 1
    chosen = _spread(cases, _INTERACTOR_CASES if runs_solution else _CHECKER_CASES)
    accepted = [
        each.solution.program
        for each in solutions
        if each.solution.must_not_fail and each.verdict not in {*FAILURES, Verdict.SKIP}
    ]
    searches = [FindRightOutput(judging, case, next(iter(accepted), None)) for case in chosen]
    rights = list(filter(None, perform_all(pool, searches)))

    tasks = []
    if runs_solution:  # these two need no right output, and meet the first pass
        senseless = {Damage.EMPTY: b"", Damage.JUNK: JUNK}
        scores = {each.case.name: each.score for each in rights}
        tasks += [TryOutputs(judging, case, senseless, scores.get(case.name)) for case in chosen]
    short = [c.answer.read() for c in cases if c.answer and c.answer.size <= _START_BYTES]
    for at, right in enumerate(rights):
        others = [each.output for each in (*rights[at + 1 :], *rights[:at])]
        outputs = _spoilt(judging, right, others, [*short, right.output, *others])
        tasks.append(TryOutputs(judging, right.case, outputs, right.score))

    outcomes: dict[str, _Outcomes] = {}
    for task, found in zip(tasks, perform_all(pool, tasks), strict=True):
        own = outcomes.setdefault(task.case.name, {})
        own |= {d: r for d, r in found.items() if d not in own or r.verdict in _FLAWS}
    findings = list(_findings(path, outcomes))
    if not rights:
        findings.append(Finding(Topic.UNCHECKED, f"{path}, as there is no right output to spoil"))
    return findings


def _wide_tolerances(judging: Judging, cases: Sequence[Case]) -> Iterator[Finding]:
    comparisons = {case.rules.comparison or judging.comparison for case in cases}
    widest = max((each.relative_tolerance or 0 for each in comparisons), default=0)
    if widest >= 1:
        message = f"a relative tolerance of {widest:g} accepts 0 in place of any number"
        yield Finding(Topic.CHECKER, message, must_fix=True)


def _spread(cases: Sequence[Case], count: int) -> list[Case]:
    """Chooses cases of several sizes, among the smaller ones."""
    by_size = sorted(cases, key=lambda case: case.input.size)
    smaller = by_size[: max(count, len(by_size) * 2 // 3)]
    places = {at * len(smaller) // count for at in range(count)}
    return [case for at, case in enumerate(smaller) if at in places]


def _spoilt(
    judging: Judging, right: RightOutput, others: Sequence[bytes], answers: Sequence[bytes]
) -> dict[Damage, bytes]:
    """Returns the bad outputs for one case. `others` are right for the cases that follow it."""

    def differs(output: bytes) -> bool:
        return output.lower().split() != right.output.lower().split()

    outputs = bad_outputs(right.output, is_json=bool(judging.function))
    if other := next(filter(differs, others), None):
        outputs[Damage.ANOTHER_ANSWER] = other
    if judging.interacts_on(right.case):
        outputs.pop(Damage.FIRST_NEAR, None)  # that only asks another question
    elif not judging.function:
        claim = no_solution_claim(answers, right.case.input.read(_START_BYTES))
        if claim and differs(claim):
            outputs[Damage.NO_SOLUTION] = claim
    return outputs


def _findings(path: str, outcomes: dict[str, _Outcomes]) -> Iterator[Finding]:
    has_crashed = False
    for damage in Damage:
        tried = {name: each[damage] for name, each in outcomes.items() if damage in each}
        accepted = [name for name, result in tried.items() if result.verdict is Verdict.AC]
        crashed = [name for name, result in tried.items() if result.verdict is Verdict.JE]
        if crashed and not has_crashed:  # one cause usually explains them all
            has_crashed = True
            message = f"given {damage.value} on {crashed[0]}, {tried[crashed[0]].message}"
            yield Finding(Topic.CHECKER, message, must_fix=True)
        if not accepted:
            continue
        is_always = len(accepted) == len(tried)
        where = "every case that was tried" if is_always else some_of(accepted, 3)
        is_exchange_of_two = damage is Damage.ANOTHER_ANSWER and len(tried) < _FEWEST_EXCHANGED
        if damage in _NEAR_MISSES or is_exchange_of_two:
            if len(accepted) >= _SUSPECT_SHARE * len(tried):
                message = f"whether {path} is right to accept {damage.value}, as it does on {where}"
                yield Finding(Topic.UNCHECKED, message)
        elif is_always or damage not in _OFTEN_RIGHT:
            message = f"{path} accepts {damage.value} on {where}"
            yield Finding(Topic.CHECKER, message, must_fix=is_always and damage not in _HARMLESS)
        if is_always and damage is Damage.JUNK:  # then it accepts all the rest too
            return
