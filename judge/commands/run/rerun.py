"""Shortens the command that repeats a solution to the files that its verdicts depend on."""

import os
from collections.abc import Collection, Sequence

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
    """Gives each solution that was named as a file a command without the other files.

    Where files lie decides which settings and cases are found, so a shorter command is used only
    if it loads the same problem.
    """
    target, named = report.problem.target, report.problem.named
    original = next((each for each in loaded if each.target == target), None)
    if not original or not named:
        return report
    if len(named) == 1:  # the command needs no -s
        alone = (each._replace(rerun=report.rerun) for each in report.solutions)
        return report._replace(solutions=tuple(alone))
    names = _names_by_word(original)
    answering = _answering(report, original)
    trials: dict[object, bool] = {}
    solutions = list(report.solutions)
    for row, solution in enumerate(solutions):
        needed = {solution.name, *answering}.intersection(named)
        words = tuple(word for word in target if word not in names or names[word] in needed)
        has_card = options.pictures or solution.verdict in FAILURES  # a page has one for each cell
        if not has_card or words == target:
            continue
        program = solution.solution.program
        # One trial serves a whole folder, unless each source decides what is called.
        key = program if original.judging.function else program.folder
        if key not in trials and len(trials) * len(original.cases) <= _MOST_CASES_LOADED:
            trials[key] = _loads_alike(words, original, program, options)
        if trials.get(key):
            rerun = (
                "judge",
                "run",
                *words,
                *options.rerun_flags(),
                *_choice(solution.name, needed),
            )
            solutions[row] = solution._replace(rerun=rerun)
    return report._replace(solutions=tuple(solutions))


def _names_by_word(problem: Problem) -> dict[str, str]:
    """Finds the solution that each word of the target names, as a file or as a folder."""
    programs = [each.program for each in problem.solutions if each.name in problem.named]
    names = {each.path: each.name for each in programs}
    names |= {each.folder: each.name for each in programs if each.folder.endswith(each.name)}
    return {w: names[path] for w in problem.target if (path := w.removeprefix("./")) in names}


def _choice(name: str, among: Collection[str]) -> tuple[str, ...]:
    """Returns the `-s` that picks a solution, if there are others."""
    if len(among) == 1:
        return ()
    # Among fewer files, a solution that went by its path may go by its file's name.
    if len({os.path.basename(each) for each in among}) == len(among):
        name = os.path.basename(name)
    return (f"-s={name}",) if name.startswith("-") else ("-s", name)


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
