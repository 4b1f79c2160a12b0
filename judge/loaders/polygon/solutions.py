"""A package's solutions, and what the tag of each says that it must get."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.loaders.polygon.descriptor import Node
from judge.loaders.polygon.programs import Programs, UnknownLanguage
from judge.loaders.reader import Reader, children
from judge.model.notes import some_of
from judge.model.problem import Solution
from judge.model.verdict import RUN_FAILURES, Expectation, Verdict

_NOT_RUN = "do-not-run"
_WRONG = {Verdict.WA, *RUN_FAILURES}
# Some case must get one of these, and the others AC. With AC among them, none need fail.
_VERDICTS_BY_TAG = {
    "main": {Verdict.AC},
    "accepted": {Verdict.AC},
    "wrong-answer": {Verdict.WA},
    "presentation-error": {Verdict.WA},
    "time-limit-exceeded": {Verdict.TLE},
    "memory-limit-exceeded": {Verdict.MLE},
    "time-limit-exceeded-or-accepted": {Verdict.TLE, Verdict.AC},
    "time-limit-exceeded-or-memory-limit-exceeded": {Verdict.TLE, Verdict.MLE},
    "rejected": _WRONG,
    "failed": {Verdict.JE, *_WRONG},
    _NOT_RUN: {Verdict.AC, *_WRONG},  # for when the user names it
}


class Solutions(NamedTuple):
    by_path: dict[Path, Solution]  # the main one first
    main: Solution | None
    skipped: tuple[str, ...]


def load_solutions(
    reader: Reader, root: Node, programs: Programs, named: Sequence[Path]
) -> Solutions:
    """Loads the solutions that problem.xml lists, and the `named` files, which may be others."""
    nodes = root.all("assets/solutions/solution")
    tagged = [(node.choice("@tag", _VERDICTS_BY_TAG), node.one("source")) for node in nodes]
    tagged.sort(key=lambda each: each[0] != "main")
    if [tag for tag, _ in tagged].count("main") > 1:
        raise root.error("assets/solutions", "has two solutions tagged main; keep one")
    listed = {source.existing_file("@path"): (tag, source.text("@type")) for tag, source in tagged}
    entries = listed | {path: ("accepted", "") for path in named if path not in listed}

    by_path: dict[Path, Solution] = {}
    main = None
    skipped: dict[str, list[str]] = {}  # names by reason
    for path, (tag, source_type) in entries.items():
        name = path.name
        if any(each.name == name for each in by_path.values()):
            name = f"./{reader.shown(path)}"
        if tag == _NOT_RUN and path not in named:
            skipped.setdefault(f"tagged {_NOT_RUN}", []).append(name)
            continue
        try:
            by_path[path] = Solution(programs.solution(path, name, source_type), (_expected(tag),))
        except UnknownLanguage as reason:
            if path in named:
                raise reader.error(path, f"cannot be run, as it is {reason}") from None
            skipped.setdefault(str(reason), []).append(name)
        if tag == "main":
            main = by_path.get(path)
    if named:
        return Solutions(by_path, main, ())

    folder = root.package / "solutions"
    for path in children(folder):
        if path not in listed and reader.table.for_path(path):
            skipped.setdefault("not listed in problem.xml", []).append(path.name)
    for why, names in skipped.items():
        reader.note(folder, f"skipped, as {why}: {some_of(names, 8)}")
    return Solutions(by_path, main, tuple(sorted(n for names in skipped.values() for n in names)))


def _expected(tag: str) -> Expectation:
    verdicts = frozenset(_VERDICTS_BY_TAG[tag])
    return Expectation(verdicts | {Verdict.AC}, frozenset() if Verdict.AC in verdicts else verdicts)
