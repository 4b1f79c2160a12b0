"""All that there is to see of one case: every solution's output, grouped by agreement."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.engine.cases import case_names, gather_cases
from judge.engine.cleaning import clean_if_small
from judge.engine.illustration import illustrated
from judge.engine.pool import Inbox, Pool, Unit, perform_all
from judge.engine.progress import SILENT, Progress
from judge.engine.run import run_problem
from judge.engine.selection import Selection, name_matches, require_matches
from judge.engine.trial import Trial, difference
from judge.engine.units import Draw, JudgeCases
from judge.model.blob import Blob
from judge.model.errors import InputError, suggestion
from judge.model.problem import Case, Judging, Problem
from judge.model.result import ProblemReport, Result
from judge.model.verdict import Verdict

_FINISHED = frozenset({Verdict.AC, Verdict.RAN, Verdict.WA, Verdict.DIFF})
_MOST_PICTURES = 8


class Camp(NamedTuple):
    """Solutions whose outputs agree; or one alone, if it did not finish."""

    members: tuple[tuple[str, Result], ...]  # by name
    picture: str = ""  # of the first member's output

    @property
    def first(self) -> Result:
        return self.members[0][1]


class Inspection(NamedTuple):
    """Its large outputs last as long as the pool."""

    report: ProblemReport  # as `judge run -c` gives it
    case: Case  # with the answer that was found, if one was
    answer_source: str
    camps: tuple[Camp, ...]  # the right ones first, then the larger
    picture: str = ""  # of the input alone, when no output has one
    notes: tuple[str, ...] = ()


def find_case(problem: Problem, typed: str) -> str:
    """The name of the one case that the user means: by its name, its file, or a pattern."""
    names = list(case_names(problem))
    if typed in names:
        return typed
    ending = f"/{typed.removeprefix('./')}"
    stored = [
        case.name
        for case in problem.cases
        if f"/{case.origin}".endswith(ending) or f"/{case.name}".endswith(ending)
    ]
    matches = stored or [name for name in names if name_matches(name, typed)]
    if not matches:
        raise InputError(f"{typed}: no such case in {problem.name}; {suggestion(typed, names)}")
    if len(matches) > 1:
        some = ", ".join(matches[:6]) + ", ..." * (len(matches) > 6)
        raise InputError(f"{typed}: matches {len(matches):,} cases; name one of {some}")
    return matches[0]


def gather_one(pool: Pool, problem: Problem, name: str, seed: int) -> Case:
    cases = gather_cases(pool, problem, Selection(cases=(name,), seed=seed))
    return _readable(cases[_place(cases, name)])


def inspect(
    pool: Pool, problem: Problem, name: str, selection: Selection, progress: Progress = SILENT
) -> Inspection:
    """The verdicts are those of a run, and each output is the one that got its verdict."""
    require_matches("-s", selection.solutions, (s.name for s in Selection().shown(problem)))
    selection = selection._replace(cases=(name,), all_cases=True)
    # Recording a dialogue slows it down, so that is left to a second run that decides nothing.
    keeping = pool if problem.judging.interactor else _KeepingPool(pool, name)
    plain = problem._replace(visualizer=None)
    report, answered = run_problem(keeping, plain, selection, progress)
    at = _place(answered, name)
    case, judging = answered[at], report.problem.judging
    results = _completed(pool, report, case, [s.results[at] for s in report.solutions])
    camps = _camps(judging, case, [s.name for s in report.solutions], results)
    source = _answer_source(problem, report.cases[at], case)
    inspection = Inspection(report, _readable(case), source, camps, notes=report.notes)
    return _with_pictures(pool, problem, judging, inspection)


def _place(cases: Sequence[Case], name: str) -> int:
    """As a filter, a name also takes in the group of that name."""
    for at, case in enumerate(cases):
        if case.name == name:
            return at
    raise InputError(f"{name}: its generator made fewer cases than that; try a lower number")


def _readable(case: Case) -> Case:
    """With small hand-written files as the programs get them."""
    answer = case.answer and clean_if_small(case.answer)
    return case._replace(input=clean_if_small(case.input), answer=answer)


class _KeepingPool:
    """Asks for every output on one case, where a run keeps only those that it needs."""

    def __init__(self, pool: Pool, case_name: str) -> None:
        self._pool, self._case_name = pool, case_name
        self.slots, self.unit_seconds = pool.slots, pool.unit_seconds

    def submit(self, unit: Unit[Any], tag: object, inbox: Inbox) -> None:
        if isinstance(unit, JudgeCases) and any(c.name == self._case_name for c in unit.cases):
            unit = unit._replace(trial=unit.trial._replace(keep_output=True))
        self._pool.submit(unit, tag, inbox)

    def close(self) -> None:
        self._pool.close()


def _completed(
    pool: Pool, report: ProblemReport, case: Case, results: list[Result]
) -> list[Result]:
    """Adds the dialogues; or the outputs that a run does not ask for once its reference fails."""
    problem, programs = report.problem, [each.solution.program for each in report.solutions]
    if problem.judging.interactor:
        due = [at for at, result in enumerate(results) if result.verdict is not Verdict.SKIP]
        again = illustrated(pool, problem, [(programs[at], case, results[at]) for at in due])[0]
    else:
        due = [at for at, r in enumerate(results) if r.verdict is Verdict.JE and not r.output]
        unchecked = problem.judging._replace(checkers=())
        units = [JudgeCases(Trial(unchecked, programs[at], True), (case,)) for at in due]
        again = [judged.results[0] for judged in perform_all(pool, units)]
    replaced = dict(zip(due, again, strict=True))
    return [replaced.get(at, result) for at, result in enumerate(results)]


def _camps(
    judging: Judging, case: Case, names: Sequence[str], results: Sequence[Result]
) -> tuple[Camp, ...]:
    def agree(one: Result, other: Result) -> bool:
        if not {one.verdict, other.verdict} <= _FINISHED:
            return False
        # Two outputs may be within tolerance of each other, and only one of them of the answer.
        if (one.verdict is Verdict.WA) != (other.verdict is Verdict.WA):
            return False
        if one.output and other.output:
            return not difference(judging, case, one.output, other.output)
        return False

    camps: list[list[tuple[str, Result]]] = []
    for name, result in zip(names, results, strict=True):
        if camp := next((camp for camp in camps if agree(camp[0][1], result)), None):
            camp.append((name, result))
        else:
            camps.append([(name, result)])

    def rank(camp: list[tuple[str, Result]]) -> tuple[bool, bool, int]:
        verdict = camp[0][1].verdict
        return verdict not in (Verdict.AC, Verdict.RAN), verdict not in _FINISHED, -len(camp)

    return tuple(Camp(tuple(camp)) for camp in sorted(camps, key=rank))


def _answer_source(problem: Problem, stored: Case, answered: Case) -> str:
    if stored.answer:
        return "its answer file"
    if not answered.answer:
        return ""
    return f"the reference, {problem.reference}" if problem.reference else "the solutions agreeing"


def _with_pictures(
    pool: Pool, problem: Problem, judging: Judging, inspection: Inspection
) -> Inspection:
    if not problem.visualizer:
        return inspection
    camps = list(inspection.camps)
    finished = [camp.first.output for camp in camps if camp.first.verdict in _FINISHED]
    outputs = [output for output in finished[:_MOST_PICTURES] if output]
    subjects: Sequence[Blob | None] = outputs if outputs else [None]
    draws = [Draw(judging, problem.visualizer, inspection.case, each) for each in subjects]
    drawn = perform_all(pool, draws)
    texts = ["" if isinstance(picture, str) else picture.text for picture in drawn]
    for at, text in enumerate(texts[: len(outputs)]):  # the camps that finished come first
        camps[at] = camps[at]._replace(picture=text)
    failures = [picture for picture in drawn if isinstance(picture, str)]
    return inspection._replace(
        camps=tuple(camps),
        picture="" if outputs else texts[0],
        notes=(*inspection.notes, *failures[:1]),
    )
