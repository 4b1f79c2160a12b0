"""The unit of work that shrinks one failure while the same verdict holds."""

import time
from collections.abc import Sequence
from threading import Event
from typing import NamedTuple

from judge.engine.stress.contest import Contest, Round, play
from judge.engine.stress.screening import can_screen, screen
from judge.engine.stress.supply import Supply
from judge.engine.stress.sweep import OUTGROWN, Find, without_outputs
from judge.engine.worker import Worker
from judge.inputs.search import greatest
from judge.model.blob import Blob
from judge.model.errors import InputError, JudgeError
from judge.model.problem import Case, Generator, GeneratorKind
from judge.model.program import Program
from judge.model.verdict import Verdict

# A program that is stuck is stuck under any limit, and a short one makes each trial cheap.
_SHORT_LIMITS_S = (0.03, 0.3)
_SHORT_LIMIT_SHARE = 0.2  # of the time for shrinking, for each
_SURE_MARGIN = 1.5  # an input that only just breaks the time limit would pass the next run
_MOST_ENUMERATED, _MOST_ENUMERATED_WITH_PROCESSES = 10_000, 300
_MORE_SEEDS, _MORE_SEEDS_SHARE = 100, 0.3
_RECALLED_BYTES = 1 << 25
_UNFINISHED = "shrinking ran out of time, so a smaller input may fail too"
_UNSTEADY = "not shrunk: smaller inputs did not fail every time"
_INTERRUPTED = "shrinking was interrupted, so a smaller input may fail too"


class Reduced(NamedTuple):
    round: Round  # from fresh processes
    note: str = ""


class Halt(Event):
    """Asks a unit for what it has so far. It does not reach a unit on another machine."""

    def __reduce__(self) -> tuple[type["Halt"], tuple[()]]:
        return Halt, ()


class _Trials:
    """Tells which candidates fail in the same way, and remembers those that did."""

    def __init__(
        self, worker: Worker, job: "Reduce", contest: Contest, start: bytes, deadline: float
    ) -> None:
        self.worker, self.contest = worker, contest
        self.trail = [start]  # ever smaller
        self._job, self._deadline = job, deadline

    @property
    def best(self) -> bytes:
        return self.trail[-1]

    @property
    def is_late(self) -> bool:
        return self._job.halt.is_set() or time.monotonic() > self._deadline

    def first_failing(self, candidates: Sequence[bytes]) -> int | None:
        for screened in screen(self.worker, self.contest, candidates):
            if self.is_late:
                break
            data = candidates[screened.position]
            if self._job.failing_round(self.worker, self.contest, data, screened.guesses):
                self.trail.append(data)
                if len(self.trail) * len(data) > _RECALLED_BYTES:
                    del self.trail[1:-1:2]
                return screened.position
        return None


class Reduce(NamedTuple):
    contest: Contest
    suspect: Program
    find: Find
    seconds: float
    halt: Halt

    def perform(self, worker: Worker) -> Reduced:
        deadline = time.monotonic() + self.seconds
        is_slow = self._verdict is Verdict.TLE
        reduced = (self._reduce_slow if is_slow else self._reduce)(worker, deadline)
        return reduced._replace(note=_INTERRUPTED) if self.halt.is_set() else reduced

    @property
    def _verdict(self) -> Verdict:
        return self.find.round.results[self.suspect.name].verdict

    @property
    def _exact(self) -> Contest:
        return self.contest._replace(suspects=(self.suspect,))

    @property
    def _cheapest(self) -> Contest:
        """A crash or a broken limit shows with no answer to compare with."""
        needs_answer = self._verdict in (Verdict.WA, Verdict.DIFF)
        return self._exact if needs_answer else self._exact.unchecked()

    def failing_round(
        self, worker: Worker, contest: Contest, data: bytes, guesses: dict[str, bytes] | None = None
    ) -> Round | None:
        case = self.find.round.case._replace(input=Blob.of(data), answer=None)
        try:
            played = play(worker, contest, case, guesses)
        except InputError:  # not arguments at all
            return None
        failed = played.failed(self.suspect)
        if not failed or failed.verdict is not self._verdict:
            return None
        # Where there are constraints they made the candidate, but a validator may know more.
        if contest.validators and contest._replace(constraints=None).complaint(worker, case):
            return None
        return played

    def _confirmed(self, worker: Worker, data: bytes) -> Round | None:
        """The round to report, if the failure shows in fresh processes under the real limits."""
        if data == self.find.round.case.input.read():
            return self.find.round
        contest = self._exact
        if contest.reference and self._cheapest != contest:
            case = Case("", "", Blob.of(data))
            failed = play(worker, contest._replace(suspects=()), case).failed(contest.reference)
            if failed and failed.verdict in OUTGROWN:
                contest = self._cheapest
        confirmed = self.failing_round(worker, contest, data)
        return confirmed and without_outputs(confirmed)

    def _reduce(self, worker: Worker, deadline: float) -> Reduced:
        """Shrinks by a cheap test, and turns to a dearer one if the result does not hold up."""
        original = self.find.round.case.input.read()
        for contest in (self._cheapest, _afresh(self._exact)):
            trials = _Trials(worker, self, contest, original, deadline)
            note = self._shrink(trials)
            if trials.best == original and not list(screen(worker, contest, [original])):
                continue  # screening cannot see this failure
            if confirmed := self._confirmed(worker, trials.best):
                return Reduced(confirmed, note)
            if trials.is_late:
                break  # a dearer test would get no further
        return Reduced(self.find.round, _UNSTEADY)

    def _reduce_slow(self, worker: Worker, deadline: float) -> Reduced:
        """A failing trial costs the whole time limit, so most are made under a short one."""
        limit, best = self.contest.judging.limits.time_s, self.find.round.case.input.read()
        sure = self._limited_to(limit * _SURE_MARGIN)
        for seconds in sorted({min(each, limit / 2) for each in _SHORT_LIMITS_S}):
            until = min(deadline, time.monotonic() + self.seconds * _SHORT_LIMIT_SHARE)
            trials = _Trials(worker, self, self._limited_to(seconds), best, until)
            note = self._shrink(trials)
            if trials.best == best:
                continue
            if confirmed := self._confirmed(worker, trials.best):
                return Reduced(confirmed, note)
            # It is slow and not stuck, but some of the inputs on the way may be large enough.
            best = _last_failing(_Trials(worker, self, sure, best, deadline), trials.trail[1:-1])
        trials = _Trials(worker, self, sure, best, deadline)
        note = self._shrink(trials)
        if confirmed := self._confirmed(worker, trials.best):
            return Reduced(confirmed, note)
        return Reduced(self.find.round, _UNSTEADY)

    def _limited_to(self, seconds: float) -> Contest:
        contest = _afresh(self._cheapest)
        limits = contest.judging.limits._replace(time_s=seconds)
        return contest._replace(judging=contest.judging._replace(limits=limits))

    def _shrink(self, trials: _Trials) -> str:
        """Leaves the result in `trials`. Gives the reason if it could not go all the way."""
        supply = self.find.supply
        if constraints := self.contest.constraints:
            generator = Generator(GeneratorKind.RANDOM.value, constraints, GeneratorKind.RANDOM)
            return self._with_choices(trials, Supply(generator, self.contest.judging, 0))
        assert supply
        if supply.generator.kind is not GeneratorKind.PROGRAM:
            return self._with_choices(trials, supply)
        self._among_more_seeds(trials, supply)
        return (
            f"not shrunk, only the smallest failure found: {supply.generator.program.path} is a "
            "program, whose choices cannot be seen; write it as generate(rng) in Python, "
            "or add a constraints.py"
        )

    def _with_choices(self, trials: _Trials, supply: Supply) -> str:
        screened = all(can_screen(trials.contest, each) for each in trials.contest.programs)
        most = _MOST_ENUMERATED if screened else _MOST_ENUMERATED_WITH_PROCESSES
        request = (trials.best, supply.seed_of(self.find.number), supply.size, most)
        patience = self.contest.judging.tool_limits.time_s
        with supply.service(trials.worker) as service:
            reply = service.call("begin_shrinking", request, patience)
            while reply.value:
                answer = trials.first_failing(reply.value)
                if trials.is_late:
                    service.close()  # its shrinker is still waiting for an answer
                    return _UNFINISHED
                reply = service.call("go_on_shrinking", answer, patience)
        if reply.failure:
            return f"shrinking stopped at {supply.generator.program.path}: {reply.failure}"
        return ""

    def _among_more_seeds(self, trials: _Trials, supply: Supply) -> None:
        deadline = time.monotonic() + self.seconds * _MORE_SEEDS_SHARE
        for number in range(self.find.number + 1, self.find.number + 1 + _MORE_SEEDS):
            try:
                [data] = supply.inputs(trials.worker, (number,))
            except JudgeError:
                return  # the failure in hand matters more
            if len(data) < len(trials.best):
                trials.first_failing([data])
            if trials.is_late or time.monotonic() > deadline:
                return


def _afresh(contest: Contest) -> Contest:
    return contest._replace(unscreened=frozenset(program.name for program in contest.programs))


def _last_failing(trials: _Trials, trail: list[bytes]) -> bytes:
    """Bisects, since the smaller of these inputs are the ones that pass."""
    greatest(lambda count: trials.first_failing([trail[count - 1]]) is not None, len(trail))
    return trials.best


class Confirm(NamedTuple):
    """Judges one given input in fresh processes."""

    contest: Contest
    case: Case

    def perform(self, worker: Worker) -> Round:
        case = self.case._replace(input=Blob.of(worker.clean(self.case.input).read()))
        return without_outputs(play(worker, self.contest, case))
