"""Shortens the command that repeats a solution to the files that its verdicts depend on."""

import os
from collections.abc import Sequence

from judge.commands.run.options import RunOptions
from judge.commands.session import load_problems
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.result import ProblemReport
from judge.model.verdict import FAILURES

_MOST_CASES_LOADED = 50_000  # in all the trials of one problem


def with_short_reruns(
    report: ProblemReport, loaded: Sequence[Problem], options: RunOptions
) -> ProblemReport:
    """Gives each failed solution that was named as a file a command without the other files.

    Where files lie decides which settings and cases are found, so a shorter command is used only
    if it loads the same problem.
    """
    target, named = report.problem.target, report.problem.named
    original = next((each for each in loaded if each.target == target), None)
    if not (original and 1 < len(named) <= len(target)):
        return report
    start, files = target[: -len(named)], dict(zip(named, target[-len(named) :], strict=True))
    answering = _answering(report, original)
    trials: dict[object, bool] = {}
    solutions = list(report.solutions)
    for row, solution in enumerate(solutions):
        needed = [name for name in named if name == solution.name or name in answering]
        if solution.verdict not in FAILURES or len(needed) == len(named):
            continue
        program = solution.solution.program
        words = (*start, *(files[name] for name in needed))
        # One trial serves a whole folder, unless each source decides what is called.
        key = program if original.judging.function else program.folder
        if key not in trials and len(trials) * len(original.cases) <= _MOST_CASES_LOADED:
            trials[key] = _loads_alike(words, original, program, options)
        if trials.get(key):
            # Among fewer files, a solution that was named by its path may go by its file's name.
            is_distinct = len({os.path.basename(name) for name in needed}) == len(needed)
            name = os.path.basename(solution.name) if is_distinct and not start else solution.name
            chosen = (f"-s={name}",) if name.startswith("-") else ("-s", name)
            rerun = ("judge", "run", *words, *options.rerun_flags())
            rerun += chosen if len(needed) > 1 else ()
            solutions[row] = solution._replace(rerun=rerun)
    return report._replace(solutions=tuple(solutions))


def _answering(report: ProblemReport, original: Problem) -> set[str]:
    """Returns the solutions that a rerun must name, as answers may come from them."""
    if original.judging.interactor or all(case.answer for case in report.cases):
        return {original.reference} if original.reference else set()
    if report.problem.reference:
        return {report.problem.reference}
    return set(original.named)


def _loads_alike(
    words: tuple[str, ...], original: Problem, program: Program, options: RunOptions
) -> bool:
    try:
        [short, *others] = load_problems(options.session._replace(targets=words))
    except JudgeError:
        return False
    programs = [each.program._replace(name=program.name) for each in short.solutions]
    parts = ("cases", "judging", "generators", "time_rule")
    is_alike = all(getattr(short, part) == getattr(original, part) for part in parts)
    return is_alike and not others and program in programs
