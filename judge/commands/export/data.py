"""Lays out data/: the samples, a folder for each group or subtask, and how they are scored."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.commands.export.files import Files, Link, as_yaml, names_in_order
from judge.commands.tidiness import samples_of
from judge.model.problem import Case
from judge.model.scoring import Aggregation, ScoreGroup

SAMPLE, SECRET = "sample", "secret"
_SUM = "sum first_error accept_if_any_accepted"


class Folder(NamedTuple):
    """A folder of cases, all from one group."""

    path: str  # below data/
    cases: Sequence[Case]
    subtask: ScoreGroup | None = None
    is_required: bool = False  # its cases are those of a subtask that this one requires

    @property
    def top(self) -> str:
        """The group of secret/ that it is, or is in."""
        return "/".join(self.path.split("/")[:2])

    @property
    def pays_each_case(self) -> bool:
        subtask = self.subtask
        return bool(subtask and subtask.maximum and subtask.aggregation is Aggregation.SUM)

    @property
    def case_points(self) -> float:
        """What an accepted case scores."""
        points = (self.subtask and self.subtask.maximum) or 0.0
        return points / len(self.cases) if self.pays_each_case else points

    @property
    def pays_in_part(self) -> bool:
        """True if a checker's points count here."""
        subtask = self.subtask
        is_whole = not subtask or subtask.aggregation is Aggregation.PASS_FAIL or self.is_required
        return bool(self.case_points) and not is_whole

    def paths(self) -> Iterator[tuple[str, Case]]:
        """Yields each case, with its name in the package."""
        stems = names_in_order(case.name.rpartition("/")[2] for case in self.cases)
        return ((f"{self.path}/{stem}", case) for stem, case in zip(stems, self.cases, strict=True))


def lay_out(cases: Sequence[Case], scoring: ScoreGroup | None) -> list[Folder]:
    """Returns the folders in the order of judging.

    The format cannot say that a subtask requires another, so it gets the other's cases too.
    """
    samples = samples_of(cases)
    sample_names = {case.name for case in samples}
    subtasks = {each.name: each for each in scoring.children} if scoring else {}
    members: dict[str, list[Case]] = {name: [] for name in subtasks}
    for case in cases:
        subtask = next((name for name in subtasks if f"{case.group}/".startswith(f"{name}/")), None)
        if subtask is not None or case.name not in sample_names:
            members.setdefault(case.group if subtask is None else subtask, []).append(case)
    members = {name: own for name, own in members.items() if own} or {"": samples}

    folders = [Folder(SAMPLE, samples)] if samples else []
    tops = names_in_order(name or "main" for name in members)
    for top, (name, own) in zip(tops, members.items(), strict=True):
        path = f"{SECRET}/{top}" if subtasks or len(members) > 1 else SECRET
        required = [case for other in _required(name, subtasks) for case in members.get(other, ())]
        parts = [(group, some, False) for group, some in _by_group(own).items()]
        parts += [(group, some, True) for group, some in _by_group(required).items()]
        names = names_in_order(group or "main" for group, _, _ in parts)
        for below, (_, some, is_required) in zip(names, parts, strict=True):
            place = f"{path}/{below}" if len(parts) > 1 else path
            folders.append(Folder(place, some, subtasks.get(name), is_required))
    return folders


def _required(name: str, subtasks: Mapping[str, ScoreGroup]) -> list[str]:
    direct = subtasks[name].requires if name in subtasks else ()
    return list(dict.fromkeys(n for other in direct for n in (*_required(other, subtasks), other)))


def _by_group(cases: Sequence[Case]) -> dict[str, list[Case]]:
    groups: dict[str, list[Case]] = {}
    for case in cases:
        groups.setdefault(case.group, []).append(case)
    return groups


def data_files(
    folders: Sequence[Folder],
    scoring: ScoreGroup | None,
    rule_sets: Mapping[str, str],
    *,
    checker_scores: bool,
) -> Files:
    """Returns the cases and each testdata.yaml. `rule_sets` has the validator's flag, by folder."""
    files: Files = {}
    first_paths: dict[str, str] = {}
    settings: dict[str, dict[str, object]] = {}
    if scoring:
        whole = {"on_reject": "continue", "range": f"0 {scoring.maximum:.12g}"}
        settings[""] = whole | {"grader_flags": "ignore_sample"}
        settings[SECRET] = whole | {"grader_flags": _SUM}
    for folder in folders:
        for name, case in folder.paths():
            path = f"data/{name}"
            first = first_paths.setdefault(case.name, path)
            files[f"{path}.in"] = case.input if path == first else Link(f"{first}.in")
            files[f"{path}.ans"] = (case.answer or b"") if path == first else Link(f"{first}.ans")
        own = settings.setdefault(folder.path, {})
        if scoring:
            own |= _grading(folder)
            settings.setdefault(folder.top, dict(own))
            if checker_scores:
                own["output_validator_flags"] = _points_flags(folder)
        if flag := rule_sets.get(folder.path):
            own["input_validator_flags"] = flag
    for path, values in settings.items():
        if values:
            files[f"data/{path}/testdata.yaml".replace("//", "/")] = as_yaml(values)
    return files


def _grading(folder: Folder) -> dict[str, object]:
    most = (folder.subtask and folder.subtask.maximum) or 0
    return {
        "on_reject": "continue" if folder.pays_each_case else "break",
        "grader_flags": _SUM if folder.pays_each_case else "min first_error",
        "accept_score": float(folder.case_points),
        "range": f"0 {most:.12g}",
    }


def _points_flags(folder: Folder) -> str:
    flags = f"points={folder.case_points:.12g}"
    if not folder.pays_in_part:
        return f"{flags} whole"
    return f"{flags} percent" if folder.subtask and folder.subtask.scores_are_percent else flags
