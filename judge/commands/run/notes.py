"""The notes and errors that come from looking at a problem's results as a whole."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from judge.engine.oracle import blank_answers_error, is_blank
from judge.model.notes import Note, some_of
from judge.model.problem import Case, Problem
from judge.model.result import Result, SolutionReport
from judge.model.verdict import Verdict


def suspect_answer_notes(
    problem: Problem, cases: Sequence[Case], results: Mapping[str, Sequence[Result]]
) -> list[Note]:
    """Returns a note that a case's expected answer may be wrong, if the results suggest it.

    They do if no solution passes the case, and several that must not fail give the same output.
    """
    solutions = (each for each in problem.solutions if each.name in results)
    trusted = [each.name for each in solutions if each.must_not_fail or each.is_graded]
    if len(trusted) < 2:
        return []
    doubted: list[tuple[Case, list[str]]] = []
    for index, case in enumerate(cases):
        by_output = defaultdict(list)
        for name in trusted:
            if (fingerprint := results[name][index].fingerprint) is not None:
                by_output[fingerprint].append(name)
        agreeing = max(by_output.values(), key=len, default=[])
        nobody_passes = all(own[index].verdict is not Verdict.AC for own in results.values())
        if len(agreeing) > 1 and nobody_passes:
            doubted.append((case, agreeing))
    if not doubted:
        return []

    case, names = doubted[0]
    where = some_of((case.name for case, _ in doubted), 1)
    source = "its answer file"
    if problem.reference and not case.answer:
        source = f"the reference, {problem.reference},"
    return [Note(f"{some_of(names, 4)} agree against the answer on {where}: {source} may be wrong")]


def nothing_checked(
    problem: Problem, cases: Sequence[Case], solutions: Sequence[SolutionReport]
) -> str | None:
    """Returns an error if the run would pass without any output having been checked.

    `cases` carry the answers that were found.
    """
    verdicts = {solution.verdict for solution in solutions}
    if not problem.solutions:
        return "there is no solution to judge; add one, or name a file after the problem"
    if not cases:
        return "there is no case; add a .in file with its .ans, or a generator"
    if verdicts <= {Verdict.SKIP}:
        return "no solution could run"
    if not all(solution.ok for solution in solutions):
        return None
    if _agree_on_nothing(problem, cases):
        return blank_answers_error(problem.judging)
    checked = {Verdict.AC, Verdict.WA, Verdict.DIFF}
    if Verdict.RAN not in verdicts or verdicts & checked:
        return None
    if problem.judging.checker_needs_answer:
        checker = problem.judging.checkers[0].program.path
        return f"no case was checked, as {checker} needs an answer; add one, or a second solution"
    return (
        "no case was checked; add an answer file, a checker or a second solution, "
        "or use `judge try` to run without checking"
    )


def _agree_on_nothing(problem: Problem, answered: Sequence[Case]) -> bool:
    """Tests whether some answers came from solutions, and all answers, stored too, are blank."""
    if problem.judging.interactor:  # it has judged, whatever it wrote for a checker
        return False
    stored = {case.name for case in problem.cases if case.answer}
    found = [case.answer for case in answered if case.answer and case.name not in stored]
    answers = chain(found, (case.answer for case in problem.cases if case.answer))
    return bool(found) and all(is_blank(problem.judging, answer) for answer in answers)
