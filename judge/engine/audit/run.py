"""Audits one problem on a pool. Saves and prints nothing."""

from collections.abc import Sequence

from judge.engine.audit import behaviour, coverage
from judge.engine.audit.mutation import Mutation
from judge.engine.cases import complaints, gather_cases
from judge.engine.pool import Pool
from judge.engine.probing import Clock
from judge.engine.progress import SILENT, Progress
from judge.engine.run import run_problem
from judge.engine.selection import Selection, require_matches
from judge.model.audit import AuditReport, Fate, Finding, Offer, Topic
from judge.model.errors import InputError
from judge.model.problem import Case, Problem
from judge.model.result import ProblemReport, SolutionReport
from judge.model.verdict import FAILURES, Verdict

_RERUN_SHARE, _LEAST_MUTATION_SHARE = 0.05, 0.4  # of the time


def audit_problem(
    pool: Pool,
    problem: Problem,
    patterns: Sequence[str],
    seed: int,
    seconds: float,
    progress: Progress = SILENT,
) -> AuditReport:
    """`patterns` choose the solutions to mutate. Every solution is judged in any case."""
    require_matches("-s", patterns, (solution.name for solution in problem.solutions))
    clock = Clock(seconds, progress)
    clock.show("checking the cases")
    every_case = gather_cases(pool, problem, Selection(seed=seed))
    invalid = {case.name: why for case, why in complaints(pool, problem, every_case)}
    valid = tuple(case for case in every_case if case.name not in invalid)
    findings = [Finding(Topic.INVALID, why, must_fix=True) for why in invalid.values()]
    findings += coverage.unrepeatable_generators(pool, problem, seed)
    findings += coverage.duplicates_and_bounds(pool, problem, valid)
    if invalid and not valid:
        return AuditReport(problem, len(every_case), tuple(findings), seconds=clock.elapsed)

    gathered = problem._replace(
        cases=valid, generators=(), constraints=None, validators=(), visualizer=None, named=()
    )
    run, cases = run_problem(pool, gathered, Selection(), progress)
    rule = problem.time_rule
    problem = problem._replace(judging=run.problem.judging, time_rule=None)
    findings += [
        Finding(Topic.VERDICT, f"{s.name}: {s.unmet}", must_fix=True)
        for s in run.solutions
        if s.unmet
    ]
    report = AuditReport(problem, len(every_case), tuple(findings), notes=run.notes)
    broken = [r.message for s in run.solutions for r in s.results if r.verdict is Verdict.JE]
    if errors := run.errors or tuple(f"JE: {message}" for message in broken[:1]):
        return report._replace(errors=errors, seconds=clock.elapsed)
    chosen = _to_mutate(run, patterns)

    clock.show("running the solutions again")
    ran = [s for s in run.solutions if s.verdict not in (Verdict.CE, Verdict.SKIP)]
    wrong = [s for s in ran if not s.solution.must_not_fail]
    catches = tuple(behaviour.catch(pool, problem.judging, each, cases) for each in wrong)
    findings += [
        Finding(Topic.SINGLE_CASE, f"only {each.cases[0]} catches {each.solution}")
        for each in catches
        if len(each.cases) == 1
    ]
    findings += behaviour.unsteady(pool, problem.judging, ran, cases, seconds * _RERUN_SHARE)
    if room := behaviour.room(pool, problem, rule, ran, cases):
        findings += behaviour.advice_on(room, problem.judging.limits.time_s)
    report = report._replace(findings=tuple(findings), catches=catches, room=room)

    left = max(clock.left, seconds * _LEAST_MUTATION_SHARE)
    report = _with_mutants(pool, report, chosen, cases, seed, left, clock)
    return report._replace(seconds=clock.elapsed)


def _to_mutate(run: ProblemReport, patterns: Sequence[str]) -> list[SolutionReport]:
    """Unless told, the reference if it will do, or else the quickest."""
    able = [
        each
        for each in run.solutions
        if each.solution.must_not_fail
        and each.verdict not in {*FAILURES, Verdict.SKIP}
        and each.solution.program.language.family == "python"
    ]
    if not patterns:
        able.sort(key=lambda s: (s.name != run.problem.reference, sum(r.cpu_s for r in s.results)))
        return able[:1]
    named = {solution.name for solution in Selection(tuple(patterns)).shown(run.problem)}
    if chosen := [each for each in able if each.name in named]:
        return chosen
    raise InputError(f"-s {patterns[0]}: only an accepted Python solution can be mutated")


def _with_mutants(
    pool: Pool,
    report: AuditReport,
    chosen: Sequence[SolutionReport],
    cases: Sequence[Case],
    seed: int,
    seconds: float,
    clock: Clock,
) -> AuditReport:
    mutation, end = Mutation(pool, report.problem, cases, seed, clock), clock.left - seconds
    for done, each in enumerate(chosen):
        mutation.run(each, (clock.left - end) / (len(chosen) - done))
    findings, notes = mutation.findings, mutation.notes
    fates = [mutant.fate for mutant in mutation.mutants]
    if wrong := fates.count(Fate.DISTINGUISHED):
        message = f"every case is passed by {wrong} wrong mutant{'s' * (wrong > 1)}"
        findings.append(Finding(Topic.MUTANT, message, must_fix=True))
    if not chosen:
        notes.append("nothing was mutated: add an accepted solution in Python")
    elif not report.problem.generators:
        notes.append(
            "there is nothing to draw inputs from, so no case can be offered to kill a survivor; "
            "add a constraints.py or a generator, or name one with --gen"
        )
    return report._replace(
        findings=tuple(dict.fromkeys((*report.findings, *findings))),
        mutants=tuple(mutation.mutants),
        offers=tuple(map(Offer, mutation.offered.values())),
        notes=tuple(dict.fromkeys((*report.notes, *notes))),
    )
