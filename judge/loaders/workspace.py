"""A workspace: a folder with cases/ and solutions/, where saving a file registers it."""

import re
from collections.abc import Sequence
from pathlib import Path

from judge.loaders.build_problem import (
    Layout,
    build_problem,
    cases_in,
    tools_named_by_flags,
    with_named,
)
from judge.loaders.case_files import CaseFinder
from judge.loaders.near_names import meant
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import SETTINGS_FILE, read_settings
from judge.loaders.program_folders import source_files
from judge.loaders.reader import Reader, children, natural_key
from judge.loaders.role_files import (
    CHECKER,
    CONSTRAINTS,
    INTERACTOR,
    VALIDATOR,
    VISUALIZER,
    find_role_files,
    merged,
    single,
)
from judge.model.errors import InputError
from judge.model.problem import Problem

CASES, SOLUTIONS, GENERATORS = "cases", "solutions", "generators"


def enclosing_workspace(start: Path) -> Path | None:
    for folder in (start, *start.parents):
        if (folder / CASES).is_dir() and (folder / SOLUTIONS).is_dir():
            return folder
    return None


def find_workspace(cwd: Path) -> Path:
    if root := enclosing_workspace(cwd.absolute()):
        return root
    raise InputError(
        f"{cwd}: not in a workspace, a folder with {CASES}/ and {SOLUTIONS}/; "
        "make one with `judge init`, or name solution files"
    )


def problem_names(root: Path) -> list[str]:
    folders = (*children(root / CASES), *children(root / SOLUTIONS))
    return sorted({folder.name for folder in folders if folder.is_dir()}, key=natural_key)


def problem_of(folder: Path) -> tuple[Path, str] | None:
    """Returns the workspace and the problem's name, if this is one of a problem's folders."""
    root = folder.parent.parent
    is_problem = (
        folder.parent.name in (CASES, SOLUTIONS, GENERATORS)
        and enclosing_workspace(root) == root
        and folder.name in problem_names(root)
    )
    return (root, folder.name) if is_problem else None


def load_problem(
    reader: Reader, root: Path, name: str, overrides: Overrides, files: Sequence[Path] = ()
) -> Problem:
    """Loads one problem. `files` are solutions that the user named, from any folder."""
    folder = root / CASES / name
    reader.refuse_dangling(folder)
    _refuse_misplaced(reader, root, name)
    _refuse_outside_its_folders(reader, root, name, files)
    flagged = tools_named_by_flags(reader, overrides)
    found = find_role_files(reader, folder, strict=True, ignored=flagged)
    solutions = source_files(
        reader, root / SOLUTIONS / name, all_wanted=not files, with_folders=True
    )
    names = {path: path.name for path in solutions}
    for path in files:
        if path not in names:
            clashes = path.name in names.values()
            names[path] = f"./{reader.shown(path)}" if clashes else path.name
    case_rules = {}
    if overrides.cases_dir:
        cases, group_folders = cases_in(reader, overrides.cases_dir)
        if group_folders[""] != folder:
            theirs = find_role_files(reader, group_folders[""], strict=True, ignored=flagged)
            case_rules = {role: theirs.pop(role, []) for role in (VALIDATOR, CONSTRAINTS)}
            found = merged(found, theirs)
    else:
        finder = CaseFinder(reader)
        cases = finder.under(folder) if folder.is_dir() else []
        group_folders = finder.folders
    layout = Layout(
        name,
        folder,
        {shown: path for path, shown in names.items()},
        cases,
        checker=None if overrides.checker else single(reader, found, CHECKER),
        interactor=None if overrides.interactor else single(reader, found, INTERACTOR),
        validators=found.get(VALIDATOR, []),
        generators=source_files(reader, root / GENERATORS / name),
        constraints=single(reader, found, CONSTRAINTS),
        visualizer=single(reader, found, VISUALIZER),
        testlib_folders=(folder, root / CASES, root),
        private=[str(root / CASES)],
        group_folders=group_folders,
        case_rules=case_rules,
    )
    settings = read_settings(reader, single(reader, found, SETTINGS_FILE), overrides)
    problem = build_problem(reader, layout, settings, overrides)
    return with_named(reader, problem, {names[path]: path for path in files})


def _refuse_outside_its_folders(
    reader: Reader, root: Path, name: str, named: Sequence[Path]
) -> None:
    """Refuses cases and solutions that were saved one level too high, or in a misspelt folder."""
    for top, other in ((CASES, SOLUTIONS), (SOLUTIONS, CASES)):
        if top == SOLUTIONS and named:
            continue
        paths = children(root / top)
        files = {path.name.casefold() for path in paths if path.is_file()}
        for path in paths:
            if top == CASES and path.suffix.casefold() in (".ans", ".out"):
                is_astray = f"{path.stem.casefold()}.in" in files
            elif top == CASES and path.name.casefold() == SETTINGS_FILE:
                own = children(root / CASES / name)
                is_astray = all(each.name.casefold() != SETTINGS_FILE for each in own)
            elif top == SOLUTIONS and path.stem == name:
                is_astray = path.is_file() and reader.table.for_path(path) is not None
            else:
                is_astray = False
            if is_astray:
                raise reader.error(path, f"belongs to no problem; move it into {top}/<problem>/")
            is_twin = _is_respelling(path.name, name) and path.is_dir()
            if is_twin and not (root / other / path.name).exists():
                raise reader.error(path, f"is not read; did you mean {top}/{name}?")


def _is_respelling(other: str, name: str) -> bool:
    """Tests whether two names differ only in letter case, separators or two swapped letters.

    Other near names, such as `1000a` and `1000b`, are usually different problems.
    """
    if other == name:
        return False
    first, second = (re.sub("[-_ ]", "", each.casefold()) for each in (other, name))
    if re.findall(r"\d+", other) != re.findall(r"\d+", name) or sorted(first) != sorted(second):
        return False
    return first == second or (len(first) > 2 and meant(first, [second]) is not None)


def _refuse_misplaced(reader: Reader, root: Path, name: str) -> None:
    """Refuses generators in a misspelt folder, and a generator that lies among the cases."""
    if not (root / GENERATORS / name).is_dir():
        misspelt = [top / name for top in children(root) if meant(top.name, [GENERATORS])]
        misspelt += [
            folder
            for folder in children(root / GENERATORS)
            if meant(folder.name, [name.casefold()]) and folder.name not in problem_names(root)
        ]
        for folder in filter(Path.is_dir, misspelt):
            raise reader.error(folder, f"is not read; did you mean {GENERATORS}/{name}?")
    for path in (root / CASES / name).glob("gen*.py"):
        if b"def generate(rng" in reader.head(path):
            reader.misnamed.append((path, f"is not read here; move it to {GENERATORS}/{name}/"))
