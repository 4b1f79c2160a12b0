"""The steps that every command takes on a problem before it judges any solution."""

import re

from judge.engine.progress import Progress
from judge.engine.result_cache import NO_CACHE, ResultCache
from judge.languages.build import FAMILIES_WITH_DRIVER
from judge.model.errors import InputError, nearest_name
from judge.model.problem import Problem
from judge.workers.case_digest import with_repeats_marked
from judge.workers.pool import Pool


def prepare_problem(
    pool: Pool,
    problem: Problem,
    progress: Progress,
    cache: ResultCache = NO_CACHE,
    *,
    adds_inputs: bool = False,
) -> Problem:
    """Returns the problem with its checker tried and its time limit derived.

    `adds_inputs` says that the command will judge inputs of its own, which have no answer.
    Raises InputError if the problem could only ever give a false pass.
    """
    _require_function(problem)
    if problem.reuses_results:
        problem = problem._replace(cases=with_repeats_marked(problem.cases))
    judging = problem.judging
    # A checker may well accept anything if an interactor or a later pass does the judging.
    is_untried = judging.checkers and judging.checker_needs_answer is None
    if is_untried and not judging.interactor and judging.passes > 1:
        problem = problem._replace(judging=judging._replace(checker_needs_answer=True))
    elif is_untried and not judging.interactor:
        from judge.engine.checker_trial import with_tried_checker

        progress.stage(f"{problem.name}: trying the checker")
        problem = with_tried_checker(pool, problem, adds_inputs=adds_inputs)
    if problem.time_rule:
        from judge.engine.derive_time_limit import with_derived_limit

        problem = with_derived_limit(pool, problem, progress, cache)
    return problem


def _require_function(problem: Problem) -> None:
    """Raises InputError if no solution in a language with a driver has the problem's function."""
    function = problem.judging.function
    programs = [
        each.program
        for each in problem.solutions
        if each.program.language.family in FAMILIES_WITH_DRIVER
    ]
    if not function or not programs or any(program.function for program in programs):
        return
    sources = (program.source.decode(errors="replace") for program in programs)
    names = {name for source in sources for name in re.findall(r"(\w+)\s*[(=]", source)}
    if function in names:
        return  # a program has that name for something of its own
    nearest = nearest_name(function, names)
    advice = f"did you mean {nearest!r}?" if nearest else "define it, or correct its name"
    raise InputError(f"{problem.name}: no solution defines the function {function!r}; {advice}")
