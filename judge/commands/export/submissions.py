"""Puts each solution in the folder of the verdict that the package will give it."""

import os
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from judge.commands.export.data import SAMPLE, Folder
from judge.commands.export.files import Files, allowed_name, as_yaml, needed_files
from judge.languages.java import main_class
from judge.model.errors import InputError
from judge.model.program import Program
from judge.model.result import ProblemReport, Result, SolutionReport
from judge.model.verdict import FAILURES, Verdict

ACCEPTED, PARTLY_ACCEPTED = "accepted", "partially_accepted"
_FOLDERS = {
    Verdict.WA: "wrong_answer",
    Verdict.DIFF: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",  # the format's tools enforce the limit by making it crash
}


class PlacedSolution(NamedTuple):
    solution: SolutionReport
    name: str  # below submissions/
    files: Mapping[str, bytes]  # by what follows that name: "" for a single file


def place_solutions(run: ProblemReport, folders: Sequence[Folder]) -> list[PlacedSolution]:
    """Returns the submissions. Raises InputError for a verdict that has no folder."""
    submissions: dict[str, PlacedSolution] = {}
    for solution in run.solutions:
        by_case = {c.name: result for c, result in zip(run.cases, solution.results, strict=True)}
        folder = _verdict_folder(solution, by_case, folders, is_scored=bool(run.problem.scoring))
        name, files = _sources(solution.solution.program)
        while f"{folder}/{name}".casefold() in submissions:
            name = f"_{name}"
        path = f"{folder}/{name}"
        submissions[path.casefold()] = PlacedSolution(solution, path, files)
    return list(submissions.values())


def _verdict_folder(
    solution: SolutionReport,
    results: Mapping[str, Result],
    folders: Sequence[Folder],
    *,
    is_scored: bool,
) -> str:
    """Finds the package's overall verdict: its first failure, unless some scored group passes."""

    def failures(some: Sequence[Folder]) -> list[Verdict]:
        found = ((results[case.name], each.pays_in_part) for each in some for case in each.cases)
        return [
            result.verdict
            for result, pays_in_part in found
            if result.verdict in FAILURES and not (pays_in_part and result.score)
        ]

    def is_accepted(group: list[Folder]) -> bool:
        allowed = len(group[0].cases) - 1 if group[0].pays_each_case else 0
        return len(failures(group)) <= allowed

    if solution.verdict not in FAILURES and solution.score in (None, _total(folders)):
        return ACCEPTED
    if is_scored:
        folders = [each for each in folders if each.path != SAMPLE]
        if any(is_accepted(list(some)) for _, some in groupby(folders, lambda each: each.top)):
            return ACCEPTED if solution.solution.must_not_fail else PARTLY_ACCEPTED
    verdict = failures(folders)[0]
    if verdict not in _FOLDERS:
        raise InputError(
            f"{solution.solution.program.path}: a package cannot expect {verdict}; "
            "choose the other solutions with -s"
        )
    return _FOLDERS[verdict]


def _total(folders: Sequence[Folder]) -> float:
    return round(sum(each.maximum or 0 for each in {f.subtask for f in folders} if each), 9)


def _sources(program: Program) -> tuple[str, dict[str, bytes]]:
    """Returns a solution's name and files, with its main file named as the format's tools need."""
    files = needed_files(program)
    folder, _, main = program.entry.rpartition("/")
    stem, extension = os.path.splitext(main)
    family = program.language.family
    extension = {"python": ".py", "cpp": ".cpp"}.get(family, extension)
    name = allowed_name(os.path.basename(program.name).removesuffix(os.path.splitext(main)[1]))
    if family == "java":
        stem = main_class(program).rpartition(".")[2]
    if len(files) == 1 and (family != "java" or stem == name):
        return name + extension, {"": program.source}
    if family in ("python", "javascript"):
        stem = "main"
    entry = os.path.join(folder, allowed_name(stem) + extension)
    if entry != program.entry and entry in files:
        raise InputError(f"{program.path}: {entry} would be taken for its main file; rename that")
    files[entry] = files.pop(program.entry)
    return name.replace(".", "_"), {f"/{path}": data for path, data in files.items()}


def submission_files(submissions: Sequence[PlacedSolution], total: float | None) -> Files:
    """Returns the sources, and submissions.yaml if there are scores that a folder does not say."""
    files: Files = {}
    rules: dict[str, object] = {}
    for solution, name, sources in submissions:
        files |= {f"submissions/{name}{path}": data for path, data in sources.items()}
        if name.startswith(PARTLY_ACCEPTED) and solution.score in (0, total):
            rules[PARTLY_ACCEPTED] = {"score": [0, total]}
        for rule in solution.solution.expectations:
            if rule.score and not rule.group:
                rules[name] = {"score": list(rule.score)}
    if rules:
        files["submissions/submissions.yaml"] = as_yaml(rules)
    return files
