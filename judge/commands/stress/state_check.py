"""Finds a solution whose output for a test depends on the tests before it in the file."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from judge.commands.stress.differential import Check, DifferentialTest, InputResults, judge_input
from judge.commands.stress.screening import screen, screens_all
from judge.engine.judge_case import difference, evidence_of
from judge.model.blob import Blob
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

_MOST_TESTS = 30
_LARGEST_INPUT = 1 << 14
_FIRST_NUMBER = re.compile(rb"(?<![\d.-])1(?![\d])")


class StateCheck:
    """Compares a suspect's output on a file with its outputs on each test alone."""

    def __init__(self, worker: Worker, test: DifferentialTest) -> None:
        self.split_inputs = 0  # how many were checked
        self._worker = worker
        self._test = test.unchecked()

    def first_failure(
        self, inputs: Sequence[bytes], is_late: Callable[[], bool]
    ) -> tuple[int, InputResults] | None:
        """Returns the index of the first input that shows the bug in fresh processes."""
        split = self._split(inputs)
        for suspect in self._test.suspects if split else ():
            outputs = self._screened_outputs(suspect, split)
            for at, files in split.items():
                own = list(islice(outputs, len(files)))
                if None in own and is_late():
                    continue
                self.split_inputs += 1
                is_doubtful = None in own or self._failure(own[0] or b"", own[1:])
                if is_doubtful and (judged := self._judge(suspect, files)):
                    return at, judged
        return None

    def _split(self, inputs: Sequence[bytes]) -> dict[int, list[bytes]]:
        """Returns each input of a few tests, followed by those tests, by the input's index."""
        source = self._test.constraints_source
        short = [at for at, data in enumerate(inputs) if len(data) <= _LARGEST_INPUT]
        if source is None or self._test.judging.function or not short:
            return {}
        split = source.client(self._worker).split_tests([inputs[at] for at in short])
        return {
            at: [inputs[at], *tests]
            for at, tests in zip(short, split, strict=True)
            if tests and len(tests) <= _MOST_TESTS
        }

    def _screened_outputs(
        self, suspect: Program, split: dict[int, list[bytes]]
    ) -> Iterator[bytes | None]:
        test = self._test._replace(suspects=(suspect,))
        files = list(chain.from_iterable(split.values()))
        outputs: dict[int, bytes] = {}
        if screens_all(test):
            for _ in screen(self._worker, test, files, (), outputs):
                pass
        return map(outputs.get, range(len(files)))

    def _judge(self, suspect: Program, files: list[bytes]) -> InputResults | None:
        test = self._test._replace(suspects=(suspect,))
        outputs = []
        for data in (*files, files[0]):
            result = judge_input(self._worker, test, test.case(data)).results[suspect.name]
            if result.verdict is not Verdict.RAN or result.output is None:
                return None
            outputs.append(result.output.read())
        whole, *alone, repeated = outputs
        failure = self._failure(whole, alone)
        if failure is None or repeated != whole:  # random output proves nothing
            return None
        return InputResults(test.case(files[0]), {suspect.name: failure}, check=Check.STATE)

    def _failure(self, whole: bytes, alone: Sequence[bytes | None]) -> Result | None:
        lines = _lines(whole)
        by_test = [_lines(output or b"") for output in alone]
        first = by_test[0]
        # Otherwise the output is not one part for each test: it may have a heading or a total.
        if len(lines) != sum(map(len, by_test)) or lines[: len(first)] != first:
            return None
        done = 0
        for number, own in enumerate(by_test, 1):
            together = lines[done : done + len(own)]
            done += len(own)
            expected = [_renumbered(*pair, number) for pair in zip(own, together, strict=True)]
            if expected == together:
                continue
            answer, output = Blob.of(b"\n".join(expected)), Blob.of(b"\n".join(together))
            if found := difference(self._test.judging, self._test.case(b""), answer, output):
                message = (
                    f"state is not reset: test {number} gives another output after the tests "
                    "before it (actual) than alone (expected)"
                )
                evidence = evidence_of(answer, output, found)
                return Result(Verdict.WA, message=message, evidence=evidence)
        return None


def _lines(output: bytes) -> list[bytes]:
    return [line for line in map(bytes.strip, output.splitlines()) if line]


def _renumbered(alone: bytes, together: bytes, number: int) -> bytes:
    """Gives a label such as `Case #1:` the number that the test has in the whole file."""
    label = _FIRST_NUMBER.search(alone)
    if label is None or (label.start() == 0 and alone[1:2] not in (b":", b".", b")", b" ")):
        return alone
    start = b"%s%d" % (alone[: label.start()], number)
    return start + alone[label.end() :] if together.startswith(start) else alone
