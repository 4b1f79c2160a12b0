"""What the cases do to the solutions: who is caught, who is steady, and the room in the limit."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine.audit.coverage import digest_of
from judge.engine.pool import Pool, perform_all
from judge.engine.probing import TimeAlone, limited
from judge.engine.schedule import Assignment, judge_all
from judge.engine.time_limit import derive
from judge.engine.trial import Trial, judge_case
from judge.engine.worker import Worker
from judge.model.audit import Catch, Finding, Room, Timing, Topic
from judge.model.problem import Case, Judging, Problem, TimeRule
from judge.model.program import Program
from judge.model.result import Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict

_DEFAULT_RULE = TimeRule((), multiplier=2, resolution=0.1)
_TOO_SLOW_BY = 1.5  # a solution that is meant to time out should do so on a faster machine too
_FOLLOWED_TO = 2  # times the limit
_REPEATS = 3


def _with(verdicts: frozenset[Verdict], each: SolutionReport, cases: Sequence[Case]) -> list[Case]:
    return [case for case, own in zip(cases, each.results, strict=True) if own.verdict in verdicts]


def _until_one_fails(
    pool: Pool, judging: Judging, program: Program, cases: Sequence[Case], ends: frozenset[Verdict]
) -> list[Result]:
    as_one = [c._replace(group="", rules=c.rules._replace(ends_group=ends)) for c in cases]
    return judge_all(pool, [Assignment(Trial(judging, program), as_one)])[0]


def catch(pool: Pool, judging: Judging, wrong: SolutionReport, cases: Sequence[Case]) -> Catch:
    caught = _with(FAILURES, wrong, cases)
    skipped = _with(frozenset({Verdict.SKIP}), wrong, cases)
    if len(caught) == 1 and skipped:  # is that really the only one?
        results = _until_one_fails(pool, judging, wrong.solution.program, skipped, FAILURES)
        rest = wrong._replace(results=tuple(results))
        caught += _with(FAILURES, rest, skipped)
        skipped = _with(frozenset({Verdict.SKIP}), rest, skipped)
    return Catch(wrong.name, tuple(case.name for case in caught), len(skipped))


class Rerun(NamedTuple):
    """Runs a solution several times on as many cases as there is time for."""

    judging: Judging
    program: Program
    cases: Sequence[Case]
    seconds: float

    def perform(self, worker: Worker) -> Finding | None:
        deadline, found = time.monotonic() + self.seconds, None
        trial = Trial(self.judging, self.program, keep_output=True)
        for case in self.cases:
            results = [judge_case(worker, trial, case) for _ in range(_REPEATS)]
            verdicts = sorted({result.verdict for result in results} - {Verdict.TLE})
            if len(verdicts) > 1:
                message = f"{self.program.name} gets {' and then '.join(verdicts)} on {case.name}"
                return Finding(Topic.UNSTEADY, message, must_fix=True)
            outputs = {
                digest_of(r.output) for r in results if r.output and r.verdict is not Verdict.TLE
            }
            if len(outputs) > 1 and not found:
                message = f"{self.program.name} gives different outputs on {case.name}"
                found = Finding(Topic.UNSTEADY, f"{message} from run to run")
            if time.monotonic() > deadline:
                break
        return found


def unsteady(
    pool: Pool,
    judging: Judging,
    solutions: Sequence[SolutionReport],
    cases: Sequence[Case],
    seconds: float,
) -> Iterator[Finding]:
    finished = frozenset({Verdict.AC, Verdict.RAN, Verdict.WA, Verdict.DIFF, Verdict.RE})
    share = seconds * pool.slots / max(len(solutions), pool.slots)
    units = (
        Rerun(judging, s.solution.program, _with(finished, s, cases), share) for s in solutions
    )
    return filter(None, perform_all(pool, units))


def room(
    pool: Pool,
    problem: Problem,
    rule: TimeRule | None,
    solutions: Sequence[SolutionReport],
    cases: Sequence[Case],
) -> Room | None:
    accepted = [s for s in solutions if s.solution.must_not_fail and s.verdict not in FAILURES]
    runs = [(r.cpu_s, at, s) for s in accepted for at, r in enumerate(s.results) if r.wall_s]
    if not runs:
        return None
    _, at, slowest = max(runs, key=lambda run: run[0])
    [alone] = perform_all(pool, [TimeAlone(problem.judging, slowest.solution.program, cases[at])])
    derived = derive(rule or _DEFAULT_RULE, {slowest.name: {cases[at].name: alone}})
    if derived is None:
        return None
    judging = limited(
        problem.judging, _FOLLOWED_TO * max(problem.judging.limits.time_s, derived[0])
    )
    too_slow = []
    for each in solutions:
        if each.verdict is Verdict.TLE and not each.solution.must_not_fail:
            ends = frozenset({Verdict.TLE})
            suspects = [*_with(ends, each, cases), *_with(frozenset({Verdict.SKIP}), each, cases)]
            results = _until_one_fails(pool, judging, each.solution.program, suspects, ends)
            case, worst = max(
                zip(suspects, results, strict=True),
                key=lambda run: (run[1].verdict in ends, run[1].cpu_s),
            )
            stopped = worst.verdict in ends
            seconds = judging.limits.time_s if stopped else worst.cpu_s
            too_slow.append(Timing(each.name, case.name, seconds, stopped))
    fastest = min(too_slow, key=lambda timing: timing.cpu_s, default=None)
    return Room(Timing(slowest.name, cases[at].name, alone.cpu_s), fastest, *derived)


def advice_on(room: Room, limit_s: float) -> Iterator[Finding]:
    if room.suggested_s > limit_s + 1e-9:
        name = room.slowest_accepted.solution
        yield Finding(Topic.TIME_LIMIT, f"{name} is close to the limit; try {room.suggested_s:g} s")
    if (slow := room.fastest_too_slow) and slow.cpu_s < _TOO_SLOW_BY * max(
        limit_s, room.suggested_s
    ):
        message = (
            f"{slow.solution} takes only {slow.cpu_s:.2f} s, less than {_TOO_SLOW_BY:g} times the "
            "present or the suggested limit, so a faster machine may accept it; add a harder case"
        )
        yield Finding(Topic.TIME_LIMIT, message)
