"""Judges one input: gets its answer from the oracle, and then runs the suspects on it."""

import os
from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from judge.commands.package_validators import PackageValidators
from judge.engine.input_source import InputSource
from judge.engine.judge_case import Submission, check_output, judge_case
from judge.engine.oracle import Oracle, is_blank
from judge.engine.validation import InputRules
from judge.languages.built import Built
from judge.model.blob import Blob
from judge.model.errors import JudgeError, ToolError
from judge.model.problem import Case, CaseRules, Generator, GeneratorKind, Judging
from judge.model.program import Program
from judge.model.result import Result
from judge.model.verdict import FAILURES, Verdict
from judge.workers.worker import Worker

_SHOWN_BYTES = 300


class DifferentialTest(NamedTuple):
    """The solutions under test, with the oracle and the rules by which they are judged."""

    judging: Judging
    suspects: tuple[Program, ...]  # some may be the oracle's peers too
    oracle: Oracle
    input_rules: InputRules
    unscreened: frozenset[str] = frozenset()  # by name: these always get a fresh process
    spares: tuple[Program, ...] = ()  # trusted too, but not in the oracle; they may be unbuilt
    shorter_limits: tuple[tuple[str, float], ...] = ()  # for the oracle's programs, by name
    case_rules: CaseRules = CaseRules()
    package_validators: PackageValidators = PackageValidators()  # only for inputs that fail

    @property
    def programs(self) -> list[Program]:
        everyone = (*self.oracle.programs, *self.suspects)
        return list({program.name: program for program in everyone}.values())

    @property
    def is_checked(self) -> bool:
        """False if nothing checks the outputs, so that only crashes and broken limits show."""
        judging = self.judging
        return bool(self.oracle.programs or judging.checker_judges_alone or judging.interactor)

    @property
    def constraints_source(self) -> InputSource | None:
        if constraints := self.input_rules.constraints:
            generator = Generator(GeneratorKind.RANDOM.value, constraints, GeneratorKind.RANDOM)
            return InputSource(generator, self.judging, 0)
        return None

    def case(self, data: bytes, origin: str = "") -> Case:
        return Case("", "", Blob.of(data), origin=origin, rules=self.case_rules)

    def built_spares(self, worker: Worker) -> list[Program]:
        return [each for each in self.spares if isinstance(worker.build(each), Built)]

    def without(self, worker: Worker, names: frozenset[str]) -> "DifferentialTest":
        """Returns the test with these programs removed from the oracle.

        If that leaves none, the other trusted solutions in `spares` take their place.
        """
        if not names:
            return self
        trusted = [each for each in self.oracle.programs if each.name not in names]
        trusted = trusted or [each for each in self.built_spares(worker) if each.name not in names]
        outsiders = [each for each in trusted if each not in self.suspects]
        if outsiders:
            return self._replace(oracle=Oracle(reference=outsiders[0]))
        if len(trusted) > 1:
            return self._replace(oracle=Oracle(peers=tuple(trusted)))
        checks_alone = self.judging.checker_judges_alone
        return self._replace(oracle=Oracle()) if checks_alone else self.unchecked()

    def unchecked(self) -> "DifferentialTest":
        return self._replace(oracle=Oracle(), judging=self.judging.without_checkers())

    def in_fresh_processes(self) -> "DifferentialTest":
        return self._replace(unscreened=frozenset(program.name for program in self.programs))


class Check(Enum):
    """What found a failure."""

    RUN = auto()  # the verdict of an ordinary run
    TRAP = auto()  # a build that traps on overflow and bad indexes
    STATE = auto()  # a test gave another output alone


class InputResults(NamedTuple):
    """The result of each program on one input."""

    case: Case  # with its answer, if there is one
    results: dict[str, Result]  # by name
    check: Check = Check.RUN
    is_fresh: bool = True  # it has the output of every program, from a process of its own

    def failure_of(self, program: Program | None) -> Result | None:
        result = self.results.get(program.name) if program else None
        return result if result and result.verdict in FAILURES else None

    @property
    def all_passed(self) -> bool:
        return not any(result.verdict in FAILURES for result in self.results.values())

    def without_outputs(self) -> "InputResults":
        """Drops the whole outputs. A failure's evidence holds the part that is shown."""
        results = {name: result._replace(output=None) for name, result in self.results.items()}
        return self._replace(results=results)


class JudgeInput(NamedTuple):
    """Judges one given input in fresh processes."""

    test: DifferentialTest
    case: Case

    def perform(self, worker: Worker) -> InputResults:
        case = self.case._replace(input=Blob.of(worker.clean(self.case.input).read()), answer=None)
        return judge_input(worker, self.test, case).without_outputs()


def judge_input(
    worker: Worker, test: DifferentialTest, case: Case, screened: Mapping[str, bytes] | None = None
) -> InputResults:
    """Runs each program in a fresh process, unless `screened` holds its output already.

    Only results that were made without `screened` may be reported. They keep every output.
    """
    judging, oracle = test.judging, test.oracle

    def result_of(submission: Submission, case: Case) -> Result:
        if screened and submission.program.name in screened:
            output = Blob.of(screened[submission.program.name])
            if oracle.reference and output == case.answer:  # checked as the reference's own
                return Result(Verdict.AC, output=output)
            checked = check_output(worker, submission, case, output)
            return Result(checked.judgement.verdict, output=output)
        seconds = dict(test.shorter_limits).get(submission.program.name, judging.limits.time_s)
        if seconds < judging.limits.time_s:
            submission = submission._replace(judging=judging.with_time_limit(seconds))
        return _with_output_in_memory(judge_case(worker, submission, case))

    results = {
        program.name: result_of(oracle.submission(judging, program), case)
        for program in oracle.programs
    }
    if results:
        answer, results = oracle.answer(worker, judging, case, results)
        if oracle.reference and answer is None:
            return InputResults(case, results)
        case = case._replace(answer=answer)
    for suspect in test.suspects:
        if suspect.name not in results:
            submission = Submission(judging, suspect, keep_output=screened is None)
            results[suspect.name] = result_of(submission, case)
    return InputResults(case, results)


def oracle_failure(test: DifferentialTest, judged: InputResults) -> str | None:
    """Names the program whose failure left the suspects with no answer to be compared with."""
    reference = test.oracle.reference
    if reference and judged.failure_of(reference):
        return reference.name
    if judged.case.answer is None and not any(map(judged.failure_of, test.suspects)):
        return next((peer.name for peer in test.oracle.peers if judged.failure_of(peer)), None)
    return None


def oracle_error(test: DifferentialTest, judged: InputResults) -> ToolError | None:
    """Returns the error to report if the checker or the oracle failed on this input."""
    case = judged.case
    for result in judged.results.values():
        if result.verdict is Verdict.JE:
            return input_error(
                f"no verdict on {case.origin}: {result.message}", case, result.stderr
            )
    if name := oracle_failure(test, judged):
        result = judged.results[name]
        who = f"{name}, which is needed for the answer,"
        if test.oracle.reference:
            who = f"the reference, {name},"
        summary = f"{who} got {result.verdict} on {case.origin}: {result.message}"
        return input_error(summary, case, result.stderr)
    return None


def input_error(summary: str, case: Case, stderr: bytes = b"") -> ToolError:
    """Makes an error that quotes the start of the input."""
    start = case.input.read(_SHOWN_BYTES).decode(errors="replace").rstrip()
    if case.input.size > _SHOWN_BYTES:
        start += "..."
    return ToolError(summary, f"the input:\n{start}\n{stderr.decode(errors='replace')}")


def _with_output_in_memory(result: Result) -> Result:
    """Deletes a large output's file, which the worker would keep: a search makes millions."""
    if not result.output or result.output.data is not None:
        return result
    output = Blob.of(result.output.read())
    os.unlink(result.output.path)
    return result._replace(output=output)


def checker_error(test: DifferentialTest, judged: InputResults) -> JudgeError | None:
    """Returns the error if a problem with a checker got no verdict on this input."""
    has_no_verdict = any(result.verdict is Verdict.JE for result in judged.results.values())
    return oracle_error(test, judged) if has_no_verdict and test.judging.checkers else None


def has_an_answer(test: DifferentialTest, fresh: InputResults) -> bool:
    """Tests whether an input was judged by more than an empty answer."""
    judging, answer = test.judging, fresh.case.answer
    if judging.interactor or judging.checker_judges_alone:
        return True
    return answer is not None and not is_blank(judging, answer)
