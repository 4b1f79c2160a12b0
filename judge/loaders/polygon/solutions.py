"""A package's solutions, and what the tag of each says that it must get."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.loaders.polygon.descriptor import Node
from judge.loaders.polygon.programs import Programs, UnknownLanguage
from judge.loaders.polygon.tags import NOT_RUN, TagRules, tag_of
from judge.loaders.reader import Reader, children
from judge.model.notes import some_of
from judge.model.problem import Solution
from judge.model.verdict import Expectation


class Solutions(NamedTuple):
    by_path: dict[Path, Solution]  # the main one first
    main: Solution | None
    skipped: tuple[str, ...]


def load_solutions(
    reader: Reader, root: Node, programs: Programs, rules: TagRules, named: Sequence[Path]
) -> Solutions:
    """Loads the solutions that problem.xml lists, and the `named` files, which may be others."""
    nodes = root.all("assets/solutions/solution")
    nodes.sort(key=lambda node: tag_of(node) != "main")
    if list(map(tag_of, nodes)).count("main") > 1:
        raise root.error("assets/solutions", "has two solutions tagged main; keep one")
    listed: dict[Path, tuple[str, str, tuple[Expectation, ...]]] = {}
    for node in nodes:
        source = node.one("source")
        if (path := source.existing_file("@path")) in listed:
            raise source.error("@path", f"lists {path.name} again; keep one")
        listed[path] = tag_of(node), source.text("@type"), rules.expectations(node)
    own = ("accepted", "", (Expectation(),))
    entries = listed | {path: own for path in named if path not in listed}

    by_path: dict[Path, Solution] = {}
    main = None
    skipped: dict[str, list[str]] = {}  # names by reason
    for path, (tag, source_type, expectations) in entries.items():
        name = path.name
        if any(each.name == name for each in by_path.values()):
            name = f"./{reader.shown(path)}"
        if tag == NOT_RUN and path not in named:
            skipped.setdefault(f"tagged {NOT_RUN}", []).append(name)
            continue
        try:
            by_path[path] = Solution(programs.solution(path, name, source_type), expectations)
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
