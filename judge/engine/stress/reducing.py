"""The unit of work that shrinks one failure while the same verdict holds."""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.engine.stress.contest import Contest, Round, play
from judge.engine.stress.screening import can_screen, screen
from judge.engine.stress.supply import Supply
from judge.engine.stress.sweep import Find, without_outputs
from judge.engine.worker import Worker
from judge.model.blob import Blob
from judge.model.errors import InputError, JudgeError
from judge.model.problem import Case, Generator, GeneratorKind
from judge.model.program import Program
from judge.model.verdict import Verdict

# A program that is stuck is stuck under any limit, and a short one makes each trial cheap.
_SHORT_LIMITS_S = (0.03, 0.3)
_SHORT_LIMIT_SHARE = 0.2  # of the time for shrinking, for each
_MOST_ENUMERATED, _MOST_ENUMERATED_WITH_PROCESSES = 10_000, 300
_MORE_SEEDS, _MORE_SEEDS_SHARE = 100, 0.3


class Reduced(NamedTuple):
    round: Round  # from fresh processes
    note: str = ""


class _Trials:
    """Tells which candidates fail in the same way, and remembers the last that did."""

    def __init__(
        self, worker: Worker, contest: Contest, suspect: Program, find: Find, seconds: float
    ) -> None:
        self.worker, self.contest = worker, contest
        self.best = find.round.case.input.read()
        self._suspect, self._verdict = suspect, find.round.results[suspect.name].verdict
        self._deadline = time.monotonic() + seconds

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._deadline

    def first_failing(self, candidates: Sequence[bytes]) -> int | None:
        for screened in screen(self.worker, self.contest, candidates):
            if self.is_late:
                break
            case = Case("", "", Blob.of(candidates[screened.position]))
            if self.failing_round(self.contest, case, screened.guesses):
                self.best = case.input.read()
                return screened.position
        return None

    def failing_round(
        self, contest: Contest, case: Case, guesses: dict[str, bytes] | None = None
    ) -> Round | None:
        try:
            played = play(self.worker, contest, case, guesses)
        except InputError:  # not arguments at all
            return None
        failed = played.failed(self._suspect)
        if not failed or failed.verdict is not self._verdict:
            return None
        # Where there are constraints they made the candidate, but a validator may know more.
        if contest.validators and contest._replace(constraints=None).complaint(self.worker, case):
            return None
        return played


class Reduce(NamedTuple):
    contest: Contest
    suspect: Program
    find: Find
    seconds: float

    def perform(self, worker: Worker) -> Reduced:
        """Shrinks by a cheap test, and turns to a dearer one if the result does not hold up."""
        exact = self.contest._replace(suspects=(self.suspect,))
        original, started = self.find.round, time.monotonic()
        for contest, share in self._tests(exact):
            left = min(self.seconds * share, started + self.seconds - time.monotonic())
            trials = _Trials(worker, contest, self.suspect, self.find, left)
            note = self._shrink(trials)
            if trials.best == original.case.input.read():
                if not list(screen(worker, contest, [trials.best])):
                    continue  # screening cannot see this failure
                return Reduced(original, note)
            case = original.case._replace(input=Blob.of(trials.best), answer=None)
            if confirmed := trials.failing_round(exact, case):
                return Reduced(without_outputs(confirmed), note)
            if trials.is_late:
                break  # a dearer test would get no further
        if original.results[self.suspect.name].verdict is Verdict.TLE:
            return Reduced(original, "not shrunk: it is slow, not stuck, and smaller inputs finish")
        return Reduced(original, "not shrunk: smaller inputs did not fail every time")

    def _tests(self, exact: Contest) -> Iterator[tuple[Contest, float]]:
        """Each with its share of the time."""
        verdict, judging = self.find.round.results[self.suspect.name].verdict, exact.judging
        everyone = frozenset(program.name for program in exact.programs)
        alone = exact._replace(reference=None, peers=(), judging=judging._replace(checkers=()))
        if verdict is Verdict.TLE:
            for seconds in _SHORT_LIMITS_S:
                limits = judging.limits._replace(time_s=min(seconds, judging.limits.time_s))
                hurried = alone.judging._replace(limits=limits)
                yield alone._replace(judging=hurried, unscreened=everyone), _SHORT_LIMIT_SHARE
            return
        yield exact if verdict in (Verdict.WA, Verdict.DIFF) else alone, 1.0
        yield exact._replace(unscreened=everyone), 1.0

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
                    return "shrinking ran out of time, so a smaller input may fail too"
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
            if time.monotonic() > deadline:
                return


class Confirm(NamedTuple):
    """Judges one given input in fresh processes."""

    contest: Contest
    case: Case

    def perform(self, worker: Worker) -> Round:
        case = self.case._replace(input=Blob.of(worker.clean(self.case.input).read()))
        return without_outputs(play(worker, self.contest, case))
