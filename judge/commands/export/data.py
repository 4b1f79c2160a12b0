"""Lays out data/: the samples, a folder for each group or subtask, and how they are scored."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from judge.commands.export.files import Files, Link, as_yaml, names_in_order
from judge.commands.tidiness import samples_of
from judge.model.problem import Case
from judge.model.scoring import ScoreGroup

SAMPLE, SECRET = "sample", "secret"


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
        settings[SECRET] = whole | {"grader_flags": "sum first_error accept_if_any_accepted"}
    for folder in folders:
        for name, case in folder.paths():
            path = f"data/{name}"
            first = first_paths.setdefault(case.name, path)
            files[f"{path}.in"] = case.input if path == first else Link(f"{first}.in")
            files[f"{path}.ans"] = (case.answer or b"") if path == first else Link(f"{first}.ans")
        own = settings.setdefault(folder.path, {})
        if scoring:
            points = (folder.subtask and folder.subtask.maximum) or 0
            own |= {"on_reject": "break", "grader_flags": "min first_error"}
            own |= {"accept_score": float(points), "range": f"0 {points:.12g}"}
            settings.setdefault(folder.top, dict(own))
            if checker_scores:
                is_whole = folder.is_required or not points
                own["output_validator_flags"] = f"points={points:.12g}" + " whole" * is_whole
        if flag := rule_sets.get(folder.path):
            own["input_validator_flags"] = flag
    for path, values in settings.items():
        if values:
            files[f"data/{path}/testdata.yaml".replace("//", "/")] = as_yaml(values)
    return files
