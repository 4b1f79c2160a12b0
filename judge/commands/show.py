"""`judge show`: one case, with every solution's output, grouped by agreement."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from judge.commands.failure_details import Draw, Run, with_details
from judge.commands.options import SessionOptions
from judge.commands.run.options import RunOptions
from judge.commands.run.problem import ProblemRun, run_problem
from judge.commands.session import open_session
from judge.engine.cases import case_names, gather_cases
from judge.engine.judge_case import Submission, difference
from judge.engine.prepare_problem import prepare_problem
from judge.engine.progress import Progress
from judge.engine.schedule import Assignment, judge_all
from judge.loaders.filters import matching_solutions, name_matches, require_matches
from judge.model.blob import Blob
from judge.model.errors import InputError, suggestion
from judge.model.notes import Note, some_of
from judge.model.problem import Case, Judging, Problem
from judge.model.program import Program
from judge.model.result import ProblemReport, Result
from judge.model.show import CaseReport, OutputGroup
from judge.model.verdict import FINISHED, Verdict
from judge.process.zygote import Zygote
from judge.workers.line_endings import clean_if_small
from judge.workers.pool import Pool, perform_all

_MOST_PICTURES = 8
_PYPY_START_S = 0.15  # at most


class ShowOptions(NamedTuple):
    session: SessionOptions
    case: str  # its name, its file, or a pattern that matches only it
    solutions: tuple[str, ...] = ()
    seed: int = 0


def case_input(options: ShowOptions, zygote: Zygote | None = None) -> Blob:
    """Returns the input of the case, without running any solution."""
    with open_session(options.session, zygote) as session:
        name = _find_case(session.problem, options.case)
        cases = gather_cases(session.pool, session.problem, options.seed, [name])
    return clean_if_small(cases[_index_of(cases, name)].input)


@contextmanager
def show(
    options: ShowOptions, progress: Progress, zygote: Zygote | None = None
) -> Iterator[CaseReport]:
    """Judges the case as a run would. The report's large outputs last until the block is left."""
    with open_session(options.session, zygote, progress=progress) as session:
        report = _report(session.pool, session.problem, options, progress)
        yield report._replace(notes=session.notes)


def _report(pool: Pool, problem: Problem, options: ShowOptions, progress: Progress) -> CaseReport:
    name = _find_case(problem, options.case)
    require_matches("-s", options.solutions, (each.name for each in matching_solutions(problem)))
    run_options = RunOptions(
        options.session,
        options.solutions,
        (name,),
        options.seed,
        all_cases=True,
        # Recording a transcript slows a run down, so that is left to a run that decides nothing.
        keep_outputs=not problem.judging.interactor,
    )
    run, answered = _run(pool, problem._replace(visualizer=None), run_options, progress)
    at = _index_of(answered, name)
    case = answered[at]
    results = _with_missing_outputs(pool, run, case, [each.results[at] for each in run.solutions])
    names = [each.name for each in run.solutions]
    report = CaseReport(
        run,
        case._replace(
            input=clean_if_small(case.input), answer=case.answer and clean_if_small(case.answer)
        ),
        _answer_source(run.problem, run.cases[at], case),
        _group_by_output(run.problem.judging, case, list(zip(names, results, strict=True))),
    )
    return _with_pictures(pool, problem.visualizer, report) if problem.visualizer else report


def _run(pool: Pool, problem: Problem, options: RunOptions, progress: Progress) -> ProblemRun:
    """Judges the case, starting PyPy plainly, which for one run takes half as long."""
    in_pypy = {each.name for each in problem.solutions if each.program.language.name == "pypy"}
    if not in_pypy:
        return run_problem(pool, problem, options, progress)
    problem = prepare_problem(pool, problem, progress)._replace(reuses_results=False)
    solutions = tuple(
        each._replace(program=each.program._replace(runs_once=each.name in in_pypy))
        for each in problem.solutions
    )
    run = run_problem(pool, problem._replace(solutions=solutions), options, progress)
    # PyPy's own start is then part of the time, and must not be what decides a verdict.
    limit_s = problem.judging.limits.time_s
    times = (r.cpu_s for each in run.report.solutions if each.name in in_pypy for r in each.results)
    if any(limit_s < cpu_s < limit_s + _PYPY_START_S for cpu_s in times):
        return run_problem(pool, problem, options, progress)
    return run


def _find_case(problem: Problem, typed: str) -> str:
    """Returns the name of the one case that the user means."""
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
        raise InputError(f"{typed}: matches {len(matches):,} cases; name one of {some_of(matches)}")
    return matches[0]


def _index_of(cases: Sequence[Case], name: str) -> int:
    """Finds a case by name. There may be others, as a filter also matches a group of that name."""
    for at, case in enumerate(cases):
        if case.name == name:
            return at
    raise InputError(f"{name}: its generator made fewer cases than that; try a lower number")


def _with_missing_outputs(
    pool: Pool, run: ProblemReport, case: Case, results: list[Result]
) -> list[Result]:
    """Adds the transcripts, or the outputs that a run skips when its reference has failed."""
    problem = run.problem
    programs = [each.solution.program for each in run.solutions]
    if problem.judging.interactor:
        missing = [at for at, result in enumerate(results) if result.verdict is not Verdict.SKIP]
        runs = [Run(programs[at], case, results[at]) for at in missing]
        added, _ = with_details(pool, problem, runs)
    else:
        missing = [at for at, r in enumerate(results) if r.verdict is Verdict.JE and not r.output]
        judging = problem.judging.without_checkers()
        submissions = [Submission(judging, programs[at], keep_output=True) for at in missing]
        judged = judge_all(pool, [Assignment(each, [case]) for each in submissions])
        added = [result for [result] in judged]
    replaced = dict(zip(missing, added, strict=True))
    return [replaced.get(at, result) for at, result in enumerate(results)]


def _group_by_output(
    judging: Judging, case: Case, results: Sequence[tuple[str, Result]]
) -> tuple[OutputGroup, ...]:
    def agree(one: Result, other: Result) -> bool:
        if not {one.verdict, other.verdict} <= FINISHED or not (one.output and other.output):
            return False
        # Two outputs may be within tolerance of each other, and only one of them of the answer.
        if (one.verdict is Verdict.WA) != (other.verdict is Verdict.WA):
            return False
        return difference(judging, case, one.output, other.output) is None

    groups: list[list[tuple[str, Result]]] = []
    for name, result in results:
        for members in groups:
            if agree(members[0][1], result):
                members.append((name, result))
                break
        else:
            groups.append([(name, result)])
    return tuple(sorted((OutputGroup(tuple(members)) for members in groups), key=_rank))


def _rank(group: OutputGroup) -> tuple[bool, bool, int]:
    verdict = group.first.verdict
    return verdict not in (Verdict.AC, Verdict.RAN), verdict not in FINISHED, -len(group.members)


def _answer_source(problem: Problem, stored: Case, answered: Case) -> str:
    if stored.answer:
        return "its answer file"
    if not answered.answer:
        return ""
    return f"the reference, {problem.reference}" if problem.reference else "the solutions agreeing"


def _with_pictures(pool: Pool, visualizer: Program, report: CaseReport) -> CaseReport:
    """Draws the output of each group that finished, or the input alone if none did."""
    groups = list(report.groups)
    finished = [group.first.output for group in groups if group.first.verdict in FINISHED]
    outputs = [output for output in finished[:_MOST_PICTURES] if output]
    subjects: Sequence[Blob | None] = outputs if outputs else [None]
    judging = report.run.problem.judging
    drawn = perform_all(pool, [Draw(judging, visualizer, report.case, each) for each in subjects])
    texts = ["" if isinstance(picture, Note) else picture.text for picture in drawn]
    for at, text in enumerate(texts[: len(outputs)]):  # the groups that finished come first
        groups[at] = groups[at]._replace(picture=text)
    failures = [picture for picture in drawn if isinstance(picture, Note)]
    return report._replace(
        run=report.run._replace(notes=(*report.run.notes, *failures[:1])),
        groups=tuple(groups),
        picture="" if outputs else texts[0],
    )
