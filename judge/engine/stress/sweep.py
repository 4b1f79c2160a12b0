"""The unit of work that tries a stretch of inputs. It is sent seeds, never inputs."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from judge.engine.stress.contest import Contest, Round, play
from judge.engine.stress.plan import LARGEST_SMALL_SIZE, Stretch
from judge.engine.stress.screening import Screened, misleading, screen
from judge.engine.stress.supply import Supply, Way
from judge.engine.worker import Worker
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.problem import Case, GeneratorKind
from judge.model.result import Result
from judge.model.verdict import Verdict

_FIRST_CHUNK, _CHUNK_GROWTH = 8, 11
_CHUNK_BYTES = 1 << 20
_FIRST_SAMPLES, _SAMPLE_EVERY = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512), 1499
_SHOWN_BYTES = 300
OUTGROWN = (Verdict.TLE, Verdict.MLE)


class Find(NamedTuple):
    """An input on which a suspect failed in a fresh process."""

    round: Round
    supply: Supply | None = None  # None for an input that the user gave
    number: int = 0  # in the supply


class Misleads(NamedTuple):
    """Screening these solutions gave what a fresh process does not."""

    names: frozenset[str]


class Outgrown(NamedTuple):
    """What gives the answer broke a limit on an input that is not small, as a brute force will."""

    who: str
    verdict: Verdict


class Broken(NamedTuple):
    message: str


class RanOut(NamedTuple):
    """There are no more inputs to enumerate."""


Event = Find | Misleads | Outgrown | Broken | RanOut


class Swept(NamedTuple):
    passed: int  # how many of the first inputs
    event: Event | None = None  # what happened on the next
    answered: bool = False  # an input that was run afresh had an answer that is not blank


class Sweep(NamedTuple):
    """Hands back early, at the first event or when its time is up."""

    contest: Contest
    stretch: Stretch
    seconds: float

    def perform(self, worker: Worker) -> Swept:
        answered: set[bool] = set()
        return self._sweep(worker, answered)._replace(answered=any(answered))

    def _sweep(self, worker: Worker, answered: set[bool]) -> Swept:
        deadline = time.monotonic() + self.seconds
        passed, chunk = 0, _FIRST_CHUNK
        try:
            while passed < self.stretch.length:
                started, start = time.monotonic(), self.stretch.start + passed
                inputs = self._inputs(worker, start, min(chunk, self.stretch.length - passed))
                if inputs is None:
                    return Swept(passed, RanOut())
                sample = _sample(start, len(inputs))
                for screened in screen(worker, self.contest, inputs, sample):
                    at = screened.position
                    case = Case("", "", Blob.of(inputs[at]))
                    if event := self._judge(worker, start + at, case, screened, answered):
                        return Swept(passed + at, event)
                    if time.monotonic() > deadline:
                        return Swept(passed + at + 1)
                passed += len(inputs)
                now = time.monotonic()
                if now > deadline:
                    break
                # Chunks start small, since nothing says how slow or how large these inputs are.
                quick = (now - started) * _CHUNK_GROWTH < self.seconds
                if quick and sum(map(len, inputs)) < _CHUNK_BYTES:
                    chunk *= _CHUNK_GROWTH
        except JudgeError as error:
            return Swept(passed, Broken(str(error)))
        return Swept(passed)

    def _inputs(self, worker: Worker, start: int, count: int) -> list[bytes] | None:
        supply = self.stretch.supply
        if supply.way is Way.ENUMERATED:
            return supply.enumerated(worker, start, count)
        return _up_to_a_failure(supply.inputs(worker, range(start, start + count)))

    def _judge(
        self, worker: Worker, number: int, case: Case, screened: Screened, answered: set[bool]
    ) -> Event | None:
        contest, guesses, sampled = self.contest, screened.guesses, screened.sampled
        case = case._replace(origin=self.stretch.supply.origin(number))
        if sampled and (invalid := self._invalid(worker, case)):
            return invalid
        trusted = guesses and len(guesses) == len(screened.outputs) and not sampled
        if trusted and play(worker, contest, case, guesses).is_clean:
            return None
        fresh = play(worker, contest, case, None if screened.outputs else {})
        answered.add(_is_answered(contest, fresh))
        if fresh.is_clean:
            names = misleading(contest, screened, fresh)
            return Misleads(names) if names else None
        return self._invalid(worker, case) or self._blame(fresh, number)

    def _invalid(self, worker: Worker, case: Case) -> Broken | None:
        contest = self.contest
        if self.stretch.supply.generator.kind in (GeneratorKind.RANDOM, GeneratorKind.BOUNDARY):
            if not contest.validators:
                return None
            contest = contest._replace(constraints=None)
        complaint = contest.complaint(worker, case)
        return Broken(f"JE: {complaint.about(case)}{_quoted(case)}") if complaint else None

    def _blame(self, fresh: Round, number: int) -> Event | None:
        supply, unanswered = self.stretch.supply, _unanswered(self.contest, fresh)
        large = supply.size > LARGEST_SMALL_SIZE or supply.generator.kind is GeneratorKind.BOUNDARY
        if unanswered and unanswered[1].verdict in OUTGROWN and large:
            return Outgrown(unanswered[0], unanswered[1].verdict)
        if message := breakage(self.contest, fresh):
            return Broken(message)
        if any(map(fresh.failed, self.contest.suspects)):
            return Find(without_outputs(fresh), supply, number)
        return None  # only a peer that nobody asked about, and the others agree


def breakage(contest: Contest, fresh: Round) -> str | None:
    """The error, if the checker or what gives the answer failed."""
    for result in fresh.results.values():
        if result.verdict is Verdict.JE:
            return _error(f"no verdict on {fresh.case.origin}", result, fresh.case)
    if unanswered := _unanswered(contest, fresh):
        who, failed = unanswered
        return _error(f"{who} got {failed.verdict} on {fresh.case.origin}", failed, fresh.case)
    return None


def _is_answered(contest: Contest, fresh: Round) -> bool:
    judging, answer = contest.judging, fresh.case.answer
    if judging.checkers or judging.interactor:
        return True
    blank = b"null" if judging.function else b""
    return answer is not None and answer.read(_SHOWN_BYTES).strip() != blank


def _unanswered(contest: Contest, fresh: Round) -> tuple[str, Result] | None:
    """Whose failure, if anyone's, left the suspects with nothing to be compared with."""
    if contest.reference and (failed := fresh.failed(contest.reference)):
        return f"the reference, {contest.reference.name},", failed
    if fresh.case.answer is None and not any(map(fresh.failed, contest.suspects)):
        for peer in contest.peers:
            if failed := fresh.failed(peer):
                return f"{peer.name}, which is needed for the answer,", failed
    return None


def without_outputs(fresh: Round) -> Round:
    """A failure's evidence holds all of the output that is shown."""
    results = {name: result._replace(output=None) for name, result in fresh.results.items()}
    return fresh._replace(results=results)


def _error(what: str, result: Result, case: Case) -> str:
    stderr = result.evidence.stderr.decode(errors="replace") if result.evidence else ""
    return f"JE: {what}: {result.message}{_quoted(case)}\n{stderr}".rstrip()


def _quoted(case: Case) -> str:
    start = case.input.read(_SHOWN_BYTES).decode(errors="replace").rstrip()
    return f"\nthe input:\n{start}{'...' * (case.input.size > _SHOWN_BYTES)}"


def _sample(start: int, count: int) -> set[int]:
    """Positions to judge afresh in any event: often at first, to find out early who misleads."""
    numbers = [
        *_FIRST_SAMPLES,
        *range(start + -start % _SAMPLE_EVERY, start + count, _SAMPLE_EVERY),
    ]
    return {number - start for number in numbers}


def _up_to_a_failure(inputs: Iterator[bytes]) -> list[bytes]:
    """The inputs before a generator's failure are judged first, however they were chunked."""
    made: list[bytes] = []
    try:
        made.extend(inputs)
    except JudgeError:
        if not made:
            raise
    return made
