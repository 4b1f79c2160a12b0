"""Loads the problem and the class, runs them, and gives each submitter a grade."""

import os
import time
from collections.abc import Sequence
from pathlib import Path

from judge.commands.grade.contained_pool import ContainedPool
from judge.commands.grade.options import GradeOptions
from judge.commands.grade.rows import errors_of, grade_of
from judge.commands.run.command import Interrupted, run_problems
from judge.commands.session import language_table, open_session, with_build_flags
from judge.engine.cases import case_names
from judge.engine.oracle import trusted_solutions
from judge.engine.progress import SILENT, Progress
from judge.languages.entry_points import reads_input
from judge.languages.signatures import functions
from judge.loaders.filters import case_matches, name_matches, require_matches
from judge.loaders.reader import Reader
from judge.loaders.submissions.problem import own_paths, teachers_problem
from judge.loaders.submissions.programs import is_entry
from judge.loaders.submissions.submitters import load_submitters
from judge.model.errors import InputError, suggestion
from judge.model.grade import GradeReport, Submitter
from judge.model.notes import Note, some_of
from judge.model.problem import Problem, Solution
from judge.model.result import ProblemReport, RunReport
from judge.process.zygote import Zygote


def grade(
    options: GradeOptions,
    progress: Progress = SILENT,
    zygote: Zygote | None = None,
    *,
    report_interruption: bool = False,
) -> GradeReport:
    """Grades the submissions. With `report_interruption`, Ctrl-C returns what had finished."""
    started = time.monotonic()
    progress.stage("reading the submissions")
    problem, everyone = _load(options)
    _require_entry(everyone, options.entry)
    submitters = _chosen(everyone, options.run.solutions)
    names = [program.name for submitter in submitters for program in submitter.programs]
    problem = problem._replace(named=tuple(names))
    every_case = list(case_names(problem))
    require_matches("-c", options.run.cases, every_case, name_matches)
    cases = tuple(name for name in every_case if case_matches(name, options.run.cases))
    _require_answers(problem, cases)

    report = ProblemReport(problem, (), ())
    with open_session(options.run.session, zygote, (problem,), progress) as session:
        try:
            if names:  # with none, the run would judge the teacher's own solutions
                pool = ContainedPool(session.pool, set(names))
                run_options = options.run._replace(solutions=(), all_cases=True)
                [report] = run_problems(pool, session.problems, run_options, progress)
        except Interrupted as interruption:
            if not report_interruption:
                raise KeyboardInterrupt from None
            [report] = interruption.reports
        notes = session.notes

    cases_left_out = len(every_case) - len(cases)
    grades = tuple(grade_of(each, report, filtered=bool(cases_left_out)) for each in submitters)
    # The run names each program that it could not start. Here, each cause is named once.
    errors = [error for error in report.errors if " was asked for, but cannot run: " not in error]
    skips = tuple(f"{name} was skipped: " for name in names)
    warnings = (*_function_warning(problem), *_lone_submitter_warning(everyone))
    report = report._replace(
        solutions=tuple(each.solution for each in grades if each.solution),
        notes=(*(note for note in report.notes if not note.startswith(skips)), *warnings),
        errors=(*errors, *(() if report.interrupted else errors_of(grades))),
        rerun=_rerun(options),
    )
    seconds, left_out = time.monotonic() - started, len(everyone) - len(submitters)
    run = RunReport((report,), options.run.seed, seconds, notes, cases_left_out, left_out)
    name = os.path.basename(os.path.abspath(Path(options.run.session.cwd, options.submissions)))
    return GradeReport(grades, cases, run, name)


def _load(options: GradeOptions) -> tuple[Problem, list[Submitter]]:
    """Returns the problem with the class's programs among its solutions, and the class."""
    session = options.run.session
    word = next(iter(session.targets), None)
    reader = Reader(Path(os.path.abspath(session.cwd)), language_table(session))
    path = reader.locate(options.submissions)
    problem = teachers_problem(reader, path, word, session.overrides)
    skipped = [*own_paths(reader, word, session.overrides), *map(reader.locate, options.outputs)]
    submitters = list(map(_named, load_submitters(reader, path, problem, options.entry, skipped)))
    graded = (Solution(program, is_graded=True) for each in submitters for program in each.programs)
    problem = problem._replace(solutions=(*problem.solutions, *graded))
    return with_build_flags(problem, session.overrides, reader.table), submitters


def _named(submitter: Submitter) -> Submitter:
    """Names a submitter's programs after them, and apart from each other."""
    name, programs = submitter.name, submitter.programs
    named = (
        each._replace(name=f"{name}//{each.path}" if len(programs) > 1 else name)
        for each in programs
    )
    return submitter._replace(programs=tuple(named))


def _chosen(submitters: Sequence[Submitter], patterns: Sequence[str]) -> Sequence[Submitter]:
    """Applies `-s`. A pattern that is someone's exact name means only them."""
    names = {submitter.name for submitter in submitters}
    require_matches("-s", patterns, names, name_matches)
    globs = [pattern for pattern in patterns if pattern not in names]
    return [
        each
        for each in submitters
        if not patterns or each.name in patterns or any(name_matches(each.name, g) for g in globs)
    ]


def _require_entry(submitters: Sequence[Submitter], glob: str | None) -> None:
    """Raises InputError if `--entry` matches nobody's file, as after a slip in typing it."""
    paths = [path for each in submitters for path in each.sources]
    if glob and not any(is_entry(path, glob) for path in paths):
        advice = suggestion(glob, map(os.path.basename, paths))
        raise InputError(f"--entry {glob}: nobody sent such a file; {advice}")


def _require_answers(problem: Problem, cases: Sequence[str]) -> None:
    """Raises InputError if only the class's own outputs could answer some case."""
    if not cases:
        raise InputError(f"{problem.name}: there is no case; add a .in file with its .ans")
    if problem.judging.interactor or problem.judging.checkers or trusted_solutions(problem):
        return
    answered = {case.name for case in problem.cases if case.answer}
    if lacking := [name for name in cases if name not in answered]:
        raise InputError(
            f"{problem.name}: there is no answer for {some_of(lacking, 3)}; "
            "add the answer files, or give your own solution with --reference FILE"
        )


def _function_warning(problem: Problem) -> list[Note]:
    """Warns if most of the class wrote a function, though the problem names none to call."""
    programs = [each.program for each in problem.solutions if each.name in problem.named]
    if problem.judging.function:
        return []
    inputless = [each for each in programs if not any(reads_input(data) for _, data in each.files)]
    if 2 * sum(bool(functions(each)) for each in inputless) <= len(programs):
        return []
    return [
        Note(
            "most programs read no input; if they are functions, give --function NAME",
            is_warning=True,
        )
    ]


def _lone_submitter_warning(everyone: Sequence[Submitter]) -> list[Note]:
    """Warns if the only submitter's row had to choose among programs, as a whole class's would."""
    [first, *others] = everyone
    if others or not first.has_other_programs:
        return []
    advice = "if it holds the class, name it in place of what is around it"
    return [Note(f"{first.origin} is the only submitter; {advice}", is_warning=True)]


def _rerun(options: GradeOptions) -> tuple[str, ...]:
    paths = (options.submissions, *options.run.session.targets)
    words = (f"./{path}" if path.startswith("-") else path for path in paths)
    entry = (f"--entry={options.entry}",) if options.entry else ()
    return ("judge", "grade", *words, *entry, *options.run.rerun_flags())
