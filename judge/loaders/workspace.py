"""A workspace: a folder with cases/ and solutions/, where saving a file registers it."""

from collections.abc import Sequence
from pathlib import Path

from judge.loaders import roles
from judge.loaders.build_problem import Layout, build_problem, cases_in
from judge.loaders.case_files import CaseFinder
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import SETTINGS_FILE, read_settings
from judge.loaders.reader import Reader, children, natural_key
from judge.model.errors import InputError, suggestion
from judge.model.problem import Problem

CASES, SOLUTIONS, GENERATORS = "cases", "solutions", "generators"
_PROGRAM_ROLES = ("checker", "interactor", "validator")
_PYTHON_ROLES = ("constraints", "visualizer")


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
    special = _special_files(reader, folder)

    def single(role: str) -> Path | None:
        paths = special.get(role, [])
        if len(paths) > 1:
            raise reader.error(
                paths[1],
                f"{paths[0].name} is there too, and a problem has one; remove or rename one",
            )
        return paths[0] if paths else None

    settings = read_settings(reader, single(SETTINGS_FILE), overrides)
    names = {path: path.name for path in roles.source_files(reader, root / SOLUTIONS / name)}
    if files:
        reader.notes.clear()  # about files that the user did not ask for
    for path in files:
        if path not in names:
            clashes = path.name in names.values()
            names[path] = f"./{reader.shown(path)}" if clashes else path.name
    if overrides.cases_dir:
        cases = cases_in(reader, overrides.cases_dir)
    else:
        cases = CaseFinder(reader).under(folder) if folder.is_dir() else []
    layout = Layout(
        name,
        folder,
        {shown: path for path, shown in names.items()},
        cases,
        checker=single("checker"),
        interactor=single("interactor"),
        validators=special.get("validator", []),
        generators=roles.source_files(reader, root / GENERATORS / name),
        constraints=single("constraints"),
        visualizer=single("visualizer"),
        testlib_folders=(folder, root / CASES, root),
        private=[str(root / CASES)],
    )
    problem = build_problem(reader, layout, settings, overrides)
    return problem._replace(named=tuple(names[path] for path in files))


def _special_files(reader: Reader, folder: Path) -> dict[str, list[Path]]:
    """Finds the checker, settings and other files with a role among a problem's cases."""
    special: dict[str, list[Path]] = {}
    for path in children(folder, skipping=(".in", ".ans", ".out")):
        name, role, suffix = path.name.casefold(), path.stem.casefold(), path.suffix.casefold()
        if path.is_dir():
            continue
        is_source = reader.table.for_path(path) is not None
        if name == SETTINGS_FILE:
            special.setdefault(name, []).append(path)
        elif (role in _PROGRAM_ROLES and is_source) or (role in _PYTHON_ROLES and suffix == ".py"):
            special.setdefault(role, []).append(path)
        elif role in _PROGRAM_ROLES and suffix in roles.OTHER_SOURCES:
            raise reader.error(path, "is in no known language; add the language, or rewrite it")
        elif suffix in (".toml", ".tml") or name == f"{SETTINGS_FILE}.txt":
            reader.note(path, f"is not read; settings go in {SETTINGS_FILE}")
        elif is_source:
            advice = suggestion(role, _PROGRAM_ROLES + _PYTHON_ROLES)
            reader.note(path, f"is not used, as its name is not that of a role; {advice}")
    return special
