"""The command from start to end: check the cases, run the solutions, and test mutants."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.commands.audit.check_cases import duplicates_and_bounds, unrepeatable_generators
from judge.commands.audit.check_solutions import (
    catching_cases,
    nondeterministic_solutions,
    right_without_full_marks,
    unjudged,
    wrong_with_full_marks,
)
from judge.commands.audit.check_time_limit import advice_on, measure_margin
from judge.commands.audit.check_tool_tests import failed_tool_tests
from judge.commands.audit.check_tools import tool_findings
from judge.commands.audit.check_validity import unguarded_groups, validate_cases
from judge.commands.audit.mutants import MutationTest
from judge.commands.audit.options import AuditOptions
from judge.commands.options import finite_time
from judge.commands.run.options import RunOptions
from judge.commands.run.problem import ProblemRun, run_problem
from judge.commands.session import open_session
from judge.commands.tidiness import untidy_cases
from judge.engine.cases import gather_cases
from judge.engine.prepare_problem import prepare_problem
from judge.engine.progress import SILENT, Progress, TimeBudget
from judge.loaders.filters import matching_solutions, require_matches
from judge.loaders.save_case import save_case
from judge.model.audit import AuditReport, Finding, MutantStatus, SuggestedCase, Topic
from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.problem import Case, Problem, TimeRule
from judge.model.result import ProblemReport, SolutionReport
from judge.model.verdict import FAILURES, Verdict
from judge.process.zygote import Zygote
from judge.workers.pool import Pool

# Shares of the time.
_RERUN_SHARE = 0.05
_LEAST_MUTATION_SHARE = 0.4


def audit(
    options: AuditOptions, progress: Progress = SILENT, zygote: Zygote | None = None
) -> AuditReport:
    seconds = finite_time(options.seconds)
    with open_session(options.session, zygote) as session:
        problem = session.problem
        if options.save and problem.case_folder is None:
            raise InputError(f"--save: {problem.name} is read-only; --json holds the offered cases")
        require_matches("-s", options.solutions, (each.name for each in problem.solutions))
        budget = TimeBudget(seconds, progress)
        report = _audit_problem(session.pool, problem, options, budget, progress)
        report = report._replace(seconds=budget.elapsed, notes=(*session.notes, *report.notes))
    if options.save and problem.case_folder:
        return _with_saved_cases(report, Path(problem.case_folder), options.session.cwd)
    return report


def _audit_problem(
    pool: Pool, problem: Problem, options: AuditOptions, budget: TimeBudget, progress: Progress
) -> AuditReport:
    budget.show("checking the cases")
    every_case = gather_cases(pool, problem, options.seed)
    invalid, findings = validate_cases(pool, problem, every_case)
    valid = tuple(case for case in every_case if case.name not in invalid)
    findings += [
        Finding(Topic.UNTIDY, f"{case.origin or case.name}: {flaw}")
        for case, flaw in untidy_cases(pool, problem, valid)
    ]
    findings += unguarded_groups(pool, problem, valid)
    findings += failed_tool_tests(pool, problem)
    findings += unrepeatable_generators(pool, problem, options.seed)
    findings += duplicates_and_bounds(pool, problem, valid)
    if invalid and not valid:
        return AuditReport(problem, len(every_case), tuple(findings))

    gathered = prepare_problem(pool, problem, progress)._replace(
        cases=valid, generators=(), constraints=None, validators=(), visualizer=None, named=()
    )
    run = run_problem(pool, gathered, RunOptions(), progress)
    for each in run.report.solutions:
        if each.unmet:
            findings.append(Finding(Topic.VERDICT, f"{each.name}: {each.unmet}", must_fix=True))
    findings += wrong_with_full_marks(run.report)
    findings += right_without_full_marks(run.report)
    findings += unjudged(run.report)
    report = AuditReport(
        problem._replace(judging=run.report.problem.judging, time_rule=None),
        len(every_case),
        tuple(findings),
        notes=run.report.notes,
        errors=_errors_of(run.report),
    )
    if report.errors:
        return report
    to_mutate = _solutions_to_mutate(run.report, options.solutions)
    report = _with_solution_checks(pool, report, run, problem.time_rule, budget)
    return _with_mutants(pool, report, to_mutate, run.answered, options.seed, budget)


def _errors_of(run: ProblemReport) -> tuple[str, ...]:
    if run.errors:
        return run.errors
    for solution in run.solutions:
        for result in solution.results:
            if result.verdict is Verdict.JE and not solution.ok:
                return (f"JE: {result.message}",)
    return ()


def _with_solution_checks(
    pool: Pool, report: AuditReport, run: ProblemRun, rule: TimeRule | None, budget: TimeBudget
) -> AuditReport:
    judging, cases = report.problem.judging, run.answered
    budget.show("testing the checker")
    findings = tool_findings(pool, judging, cases, run.report.solutions)
    budget.show("running the solutions again")
    ran = [each for each in run.report.solutions if each.verdict not in (Verdict.CE, Verdict.SKIP)]
    wrong = [each for each in ran if not each.solution.must_not_fail]
    caught = tuple(catching_cases(pool, judging, each, cases) for each in wrong)
    findings += [
        Finding(Topic.SINGLE_CASE, f"only {each.cases[0]} catches {each.solution}")
        for each in caught
        if len(each.cases) == 1
    ]
    findings += nondeterministic_solutions(pool, judging, ran, cases, budget.seconds * _RERUN_SHARE)
    if margin := measure_margin(pool, judging, rule, ran, cases):
        findings += advice_on(margin, judging.limits.time_s)
    return report._replace(findings=(*report.findings, *findings), caught=caught, margin=margin)


def _solutions_to_mutate(run: ProblemReport, patterns: Sequence[str]) -> list[SolutionReport]:
    """Chooses the accepted Python solutions to mutate.

    They are those that `-s` names, or else the reference, or else the quickest.
    """
    eligible = [
        each
        for each in run.solutions
        if each.solution.must_not_fail
        and each.verdict not in {*FAILURES, Verdict.SKIP}
        and each.solution.program.language.family == "python"
    ]

    def preference(solution: SolutionReport) -> tuple[bool, float]:
        total_s = sum(result.cpu_s for result in solution.results)
        return solution.name != run.problem.reference, total_s

    if not patterns:
        return sorted(eligible, key=preference)[:1]
    named = {solution.name for solution in matching_solutions(run.problem, patterns)}
    if chosen := [each for each in eligible if each.name in named]:
        return chosen
    raise InputError(f"-s {patterns[0]}: only an accepted Python solution can be mutated")


def _with_mutants(
    pool: Pool,
    report: AuditReport,
    solutions: Sequence[SolutionReport],
    cases: Sequence[Case],
    seed: int,
    budget: TimeBudget,
) -> AuditReport:
    test = MutationTest(pool, report.problem, cases, seed, budget)
    until = budget.elapsed + max(budget.left, budget.seconds * _LEAST_MUTATION_SHARE)
    for done, solution in enumerate(solutions):
        test.run(solution, (until - budget.elapsed) / (len(solutions) - done))

    findings, notes = test.findings, test.notes
    if survivors := sum(mutant.status is MutantStatus.SURVIVED for mutant in test.mutants):
        noun = "mutant" if survivors == 1 else "mutants"
        message = f"every case is passed by {survivors} wrong {noun}"
        findings.append(Finding(Topic.MUTANT, message, must_fix=True))
    if unsearched := sum(mutant.status is MutantStatus.NOT_SEARCHED for mutant in test.mutants):
        message = f"whether the mutants that pass every case are wrong ({unsearched} of them)"
        findings.append(Finding(Topic.UNCHECKED, message))
    if not solutions:
        notes.append(Note("nothing was mutated: add an accepted solution in Python"))
        findings.append(Finding(Topic.UNCHECKED, "whether the cases catch mutants"))
    elif not report.problem.generators:
        text = (
            "there is nothing to draw inputs from, so no case can be offered to kill a survivor; "
            "add a constraints.py or a generator, or name one with --gen"
        )
        notes.append(Note(text))
    return report._replace(
        findings=tuple(dict.fromkeys((*report.findings, *findings))),
        mutants=tuple(test.mutants),
        suggested_cases=tuple(map(SuggestedCase, test.suggested.values())),
        notes=tuple(dict.fromkeys((*report.notes, *notes))),
    )


def _with_saved_cases(report: AuditReport, folder: Path, cwd: str) -> AuditReport:
    saved = []
    for case, _ in report.suggested_cases:
        answer = case.answer.read() if case.answer else None
        path = save_case(folder, case.name, case.input.read(), answer)
        saved.append(SuggestedCase(case, os.path.relpath(path, cwd)))
    return report._replace(suggested_cases=tuple(saved))
