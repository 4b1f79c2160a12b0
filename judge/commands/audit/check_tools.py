"""Feeds the checker bad outputs, and sets the interactor against solutions that make no sense."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.checking.verdicts.bad_outputs import Damage, bad_outputs
from judge.checking.verdicts.checker_probes import JUNK
from judge.engine.checker import check
from judge.engine.judge_case import Submission, judge_case
from judge.languages.table import load_languages
from judge.model.audit import Finding, Topic
from judge.model.blob import Blob
from judge.model.notes import some_of
from judge.model.problem import Case, Judging
from judge.model.program import Program
from judge.model.result import Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_CHECKER_CASES, _INTERACTOR_CASES = 12, 3
_LONGEST_OUTPUT = 1 << 20
_LONGEST_CHECK_S = 10.0
_BAD_SOLUTIONS = {Damage.EMPTY: "pass", Damage.JUNK: f"print({JUNK.decode()!r})"}
# Real contests often let these pass: the right answer is there, and the rest is never read.
_HARMLESS = (Damage.DOUBLED,)

_Outcomes = dict[Damage, Result]  # AC only if the bad output did as well as the right one


def tool_findings(
    pool: Pool, judging: Judging, cases: Sequence[Case], solutions: Sequence[SolutionReport]
) -> list[Finding]:
    """Returns what the checker or the interactor accepts, or fails on, that it should reject."""
    tools = (judging.interactor,) if judging.interactor else judging.checkers
    if not tools:
        return []
    path = some_of(tool.program.path for tool in tools)
    if judging.interactor or judging.passes > 1:
        chosen = _spread(cases, _INTERACTOR_CASES)
        outcomes = perform_all(pool, [_TryBadSolutions(judging, case) for case in chosen])
    else:
        chosen = _spread(cases, _CHECKER_CASES)
        accepted = [
            each.solution.program
            for each in solutions
            if each.solution.must_not_fail and each.verdict not in {*FAILURES, Verdict.SKIP}
        ]
        tasks = [_TryChecker(judging, case, tuple(accepted[:1])) for case in chosen]
        outcomes = perform_all(pool, tasks)
    if not any(outcomes):
        return [Finding(Topic.UNCHECKED, f"{path}, as there is no right output to spoil")]
    return list(_findings(path, {c.name: o for c, o in zip(chosen, outcomes, strict=True)}))


def _spread(cases: Sequence[Case], count: int) -> list[Case]:
    """Chooses cases of several sizes, among the smaller ones."""
    by_size = sorted(cases, key=lambda case: case.input.size)
    smaller = by_size[: max(count, len(by_size) * 2 // 3)]
    places = {at * len(smaller) // count for at in range(count)}
    return [case for at, case in enumerate(smaller) if at in places]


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
        # On some cases a spoilt output may be right too, above all a shorter one.
        is_always = len(accepted) == len(tried)
        if accepted and (is_always or damage is not Damage.CUT):
            where = "every case that was tried" if is_always else some_of(accepted, 3)
            message = f"{path} accepts {damage.value} on {where}"
            yield Finding(Topic.CHECKER, message, must_fix=is_always and damage not in _HARMLESS)


class _TryChecker(NamedTuple):
    judging: Judging
    case: Case
    accepted: tuple[Program, ...]  # for a case whose answer file is missing, or is no output

    def perform(self, worker: Worker) -> _Outcomes:
        case = worker.clean_case(self.case)
        right = next(self._right_outputs(worker, case), None)
        if right is None:
            return {}
        output, best = right
        outcomes = {}
        for damage, bad in bad_outputs(output, is_json=bool(self.judging.function)).items():
            result = self._check(worker, case, Blob.of(bad))
            if result.verdict is Verdict.AC and result.score != best.score:
                result = Result(Verdict.WA)
            outcomes[damage] = result
        return outcomes

    def _right_outputs(self, worker: Worker, case: Case) -> Iterator[tuple[bytes, Result]]:
        for output in self._outputs(worker, case):
            if output and output.size <= _LONGEST_OUTPUT and output.read().strip():
                result = self._check(worker, case, output)
                if result.verdict is Verdict.AC and result.score != 0:
                    yield output.read(), result

    def _outputs(self, worker: Worker, case: Case) -> Iterator[Blob | None]:
        yield case.answer
        for program in self.accepted:
            yield judge_case(worker, Submission(self.judging, program, True), case).output

    def _check(self, worker: Worker, case: Case, output: Blob) -> Result:
        limits = self.judging.tool_limits
        limits = limits._replace(time_s=min(limits.time_s, _LONGEST_CHECK_S))
        judgement = check(worker, self.judging._replace(tool_limits=limits), case, output).judgement
        return Result(judgement.verdict, message=judgement.message, score=judgement.score)


class _TryBadSolutions(NamedTuple):
    judging: Judging
    case: Case

    def perform(self, worker: Worker) -> _Outcomes:
        python = load_languages().named("python")
        assert python
        outcomes = {}
        for damage, source in _BAD_SOLUTIONS.items():
            program = Program("bad.py", python, "bad.py", (("bad.py", source.encode()),))
            result = judge_case(worker, Submission(self.judging, program), self.case)
            outcomes[damage] = Result(Verdict.WA) if result.score == 0 else result
        return outcomes
