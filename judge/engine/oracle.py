"""Decides where the answer comes from when a case has no answer file. Every command asks here."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import NamedTuple

from judge.checking.verdicts.cross_check import cross_check
from judge.engine.judge_case import Submission, difference, evidence_of
from judge.model.blob import Blob
from judge.model.problem import Case, Judging, Problem, Solution
from judge.model.program import Program
from judge.model.result import Difference, Result
from judge.model.verdict import FINISHED, Verdict
from judge.workers.worker import Worker

_BLANK_BYTES = 4096
_Comparer = Callable[[Blob, Blob], Difference | None]


class Answer(NamedTuple):
    output: Blob | None  # None if the reference failed, or the peers did not all agree
    results: dict[str, Result]  # of the oracle's own programs, by name, after any cross-check


class Oracle(NamedTuple):
    """The source of missing answers: a reference solution, solutions that must agree, or none."""

    reference: Program | None = None
    peers: tuple[Program, ...] = ()

    @property
    def programs(self) -> tuple[Program, ...]:
        """The programs that must run on a case before `answer` is called."""
        return (self.reference,) if self.reference else self.peers

    def submission(self, judging: Judging, program: Program) -> Submission:
        """Returns how one of the oracle's programs is to be run."""
        return Submission(judging, program, keep_output=True, is_trusted=True)

    def answer(
        self, worker: Worker | None, judging: Judging, case: Case, results: Mapping[str, Result]
    ) -> Answer:
        """Works out a case's answer from the results of `programs` on it.

        It needs a worker only if the problem has a checker.
        """
        if self.reference is None:
            return _agreed_answer(partial(_disagreement, worker, judging, case), results)
        result = results[self.reference.name]
        is_right = result.verdict in FINISHED - {Verdict.WA}
        return Answer(result.output if is_right else None, dict(results))


def trusted_solutions(problem: Problem) -> list[Solution]:
    """Returns the solutions whose outputs may become answers."""
    judging = problem.judging
    # A checker may compare what the interactor wrote with what it wrote for the reference.
    if judging.interactor and not (judging.checkers and problem.reference):
        return []
    if problem.reference:
        return [solution for solution in problem.solutions if solution.name == problem.reference]
    if judging.checker_judges_alone or len(problem.solutions) == 1:
        return []
    return [solution for solution in problem.solutions if solution.must_not_fail]


def choose_oracle(problem: Problem, unbuilt: Container[str]) -> Oracle:
    """Picks the named reference, or else the trusted solutions that could be built.

    If there is only one of those, it is the reference for the others.
    """
    programs = [solution.program for solution in trusted_solutions(problem)]
    if not problem.reference:
        programs = [program for program in programs if program.name not in unbuilt]
        if sum(solution.name not in unbuilt for solution in problem.solutions) == 1:
            return Oracle()  # there is nobody to give an answer to
    if len(programs) == 1:
        return Oracle(reference=programs[0])
    return Oracle(peers=tuple(programs))


class FindAnswer(NamedTuple):
    """The task form of `Oracle.answer`."""

    oracle: Oracle
    judging: Judging
    case: Case
    results: Mapping[str, Result]

    def perform(self, worker: Worker | None) -> Answer:
        return self.oracle.answer(worker, self.judging, self.case, self.results)


def is_blank(judging: Judging, answer: Blob) -> bool:
    """Tests whether an answer says nothing: it is empty, or a function's None."""
    text = answer.read(_BLANK_BYTES).strip()
    return answer.size <= _BLANK_BYTES and (
        not text or (bool(judging.function) and text == b"null")
    )


def blank_answers_error(judging: Judging) -> str:
    """Returns the error for solutions that agree only in giving no result."""
    if judging.function:
        return (
            "every result is None, so nothing was compared; return the result, or declare the "
            "function as `-> None` if it changes its first argument"
        )
    return (
        "every output is empty, so nothing was compared; "
        "if the solutions are functions, add --function NAME"
    )


def _disagreement(
    worker: Worker | None, judging: Judging, case: Case, answer: Blob, output: Blob
) -> Difference | None:
    """Finds why one peer's output fails if another's is taken as the answer."""
    if not judging.checkers:
        return difference(judging, case, answer, output)
    from judge.engine.checker import check

    assert worker
    case = worker.clean_case(case._replace(answer=answer))
    verdict, message, *_ = check(worker, judging, case, output).judgement
    return None if verdict is Verdict.AC else Difference(message, 0, 0)


def _agreed_answer(disagreement: _Comparer, results: Mapping[str, Result]) -> Answer:
    """Compares the outputs of the peers that finished with each other."""
    outputs = {
        name: result.output
        for name, result in results.items()
        if result.verdict is Verdict.RAN and result.output
    }

    def agree(one: Blob, other: Blob) -> bool:
        return disagreement(one, other) is None

    verdicts = dict(zip(outputs, cross_check(list(outputs.values()), agree), strict=True))
    # A majority is no answer, but it is the most useful thing to show beside an odd one out.
    majority_first = sorted(outputs, key=lambda name: verdicts[name] is Verdict.DIFF)
    others = {name: outputs[name] for name in majority_first}
    checked = dict(results)
    for name, verdict in verdicts.items():
        checked[name] = results[name]._replace(verdict=verdict)
        if verdict is Verdict.DIFF:
            checked[name] = _with_difference(disagreement, checked[name], others)
    is_unanimous = Verdict.AC in verdicts.values()
    return Answer(next(iter(outputs.values())) if is_unanimous else None, checked)


def _with_difference(disagreement: _Comparer, result: Result, others: Mapping[str, Blob]) -> Result:
    """Adds to a result how its output differs from the first other output that disagrees."""
    assert result.output
    for name, other in others.items():
        if found := disagreement(other, result.output):
            evidence = evidence_of(other, result.output, found)._replace(stderr=result.stderr)
            message = f"differs from {name}: {found.message}"
            return result._replace(message=message, evidence=evidence)
    return result
