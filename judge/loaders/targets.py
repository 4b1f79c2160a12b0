"""From the words after `judge run` to problems, whichever layout they are in."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from judge.languages.table import LanguageTable, how_to_add
from judge.loaders import workspace
from judge.loaders.archives import ARCHIVE_SUFFIXES, unpacked
from judge.loaders.folder_sources import is_generator, solutions_in
from judge.loaders.generators import files_named_by_flags
from judge.loaders.graders import graders_here
from judge.loaders.loose_files import has_cases, load_files
from judge.loaders.overrides import Overrides
from judge.loaders.own_cases import split_by_problem
from judge.loaders.program_folders import holds_a_program
from judge.loaders.reader import Reader, children, shown
from judge.loaders.role_files import is_tool
from judge.model.broken_problem import BrokenProblem
from judge.model.errors import InputError, JudgeError, suggestion
from judge.model.problem import Problem

_NO_OVERRIDES = Overrides()
# An import into PCMS renames Polygon's file, and writes a problem.xml of its own.
_POLYGON_FILES = ("problem.xml.polygon", "problem.xml")


class _Location(NamedTuple):
    """Where a problem is: a workspace and a name in it, or a package."""

    path: Path
    name: str | None = None


def load_targets(
    words: Sequence[str],
    cwd: Path,
    table: LanguageTable,
    overrides: Overrides = _NO_OVERRIDES,
    *,
    keep_going: bool = False,
    needs_cases: bool = True,
    files_together: bool = False,
) -> tuple[Problem, ...]:
    """Loads the problems that the words name: `all`, problems, packages or solution files.

    With `keep_going`, one of several that cannot be loaded is returned as a `BrokenProblem`.
    Loose files that have different cases are different problems, unless `files_together`.
    """
    cwd = Path(os.path.abspath(cwd))
    with _reading(cwd):
        reader = Reader(cwd, table)
        planned = _plan(reader, words or [_here(reader)], overrides)
        together = files_together or bool(overrides.cases_dir or overrides.reference)
        loose = _loose_problems(reader, planned.pop(None, []), words, together=together)
    plan = [*planned.items(), *((None, files) for files in loose)]
    problems = []
    for location, files in plan:
        try:
            with _reading(cwd):
                problems.append(_load(Reader(cwd, table), location, files, overrides, needs_cases))
        except JudgeError as error:
            if not keep_going or len(plan) == 1:
                raise
            problems.append(_broken(location or _Location(files[0]), str(error)))
    if reader.notes:
        problems[0] = problems[0]._replace(notes=(*reader.notes, *problems[0].notes))
    return tuple(problems)


def load_one(reader: Reader, word: str | None, overrides: Overrides) -> Problem:
    """Loads one problem with the caller's reader. With no word, it is the current folder's."""
    if not word and _here(reader) == ".":
        raise InputError("name a problem, or give --cases-dir")
    word = word or _here(reader)
    with _reading(reader.cwd):
        (location, files), *others = _plan(reader, [word], overrides).items()
        if others:
            raise InputError(f"{word}: is several problems, and this command takes one; name it")
        return _load(reader, location, files, overrides, needs_cases=True)


def _here(reader: Reader) -> str:
    """Returns the target that the current folder implies: its problem or package, `all` or `.`."""
    for folder in (reader.cwd, *reader.cwd.parents):
        if workspace.problem_of(folder) or _is_package(folder):
            return str(folder)
    return "all" if workspace.enclosing_workspace(reader.cwd) else "."


def _loose_problems(
    reader: Reader, files: list[Path], words: Sequence[str], *, together: bool
) -> list[list[Path]]:
    """Groups loose files by problem. Of a contest's whole folder, only those with cases count."""
    # `judge run *.py` does not mean that checker.py is a solution.
    files = [
        path for path in files if not is_tool(reader, path) and not is_generator(reader, path)
    ] or files
    if together or not files:
        return [files] if files else []
    groups = split_by_problem(reader, files)
    typed = set(map(reader.locate, words))
    kept = []
    for has_own, paths in groups:
        if has_own or len(groups) == 1 or not typed.isdisjoint(paths):
            kept.append(paths)
        else:
            for path in paths:
                reader.note(path, "skipped, as it has no cases of its own")
    return kept


@contextmanager
def _reading(cwd: Path) -> Iterator[None]:
    """Turns an OSError into an InputError that names the file."""
    try:
        yield
    except OSError as error:
        path = shown(os.fsdecode(error.filename or cwd), cwd)
        raise InputError(f"{path}: cannot be read: {error.strerror or error}") from None


def _broken(location: _Location, error: str) -> BrokenProblem:
    path = location.path
    if location.name is not None:
        return BrokenProblem.of(location.name, error, os.path.realpath(path / workspace.CASES))
    name = path.stem if os.path.isfile(path) else path.name
    return BrokenProblem.of(name, error, os.path.realpath(path))


def _plan(
    reader: Reader, words: Sequence[str], overrides: Overrides
) -> dict[_Location | None, list[Path]]:
    """Groups the named solution files by problem. The key None stands for loose files."""
    locations: list[_Location] = []
    files: list[Path] = []
    for word in words:
        if found := _locations(reader, word, overrides):
            locations += found
        elif word and reader.locate(word) == reader.cwd and not _owning_problem(reader.cwd):
            files += solutions_in(reader, reader.cwd, graders_here(reader, overrides))
        else:
            files.append(_solution_file(reader, word))
    if (
        files
        and overrides.reference
        and (reference := reader.locate(overrides.reference)).is_file()
    ):
        files.append(reference)
    # `judge run *.py --checker check.py` does not mean that the checker is a solution.
    not_solutions = set(map(reader.locate, files_named_by_flags(reader, overrides)))
    files = [path for path in dict.fromkeys(files) if path not in not_solutions]

    plan: dict[_Location | None, list[Path]] = {location: [] for location in locations}
    owners = {path: _owning_problem(path) for path in files}
    candidates = list(plan or dict.fromkeys(filter(None, owners.values()))) or [None]
    for path, home in owners.items():
        if home not in candidates and len(candidates) > 1:
            raise reader.error(path, "could be for any of several problems; name only one with it")
        plan.setdefault(home if home in candidates else candidates[0], []).append(path)
    if not plan:
        raise InputError(f"{words[0]}: is already in use as a tool; name a solution too")
    return plan


def _locations(reader: Reader, word: str, overrides: Overrides) -> list[_Location]:
    """Finds the problems that a word names. Returns none if it may be a solution file."""
    root = workspace.enclosing_workspace(reader.cwd)
    if word == "all":
        if root is None and (packages := _packages(reader.cwd)):
            return packages
        return _whole_workspace(reader, workspace.find_workspace(reader.cwd))
    if root and (name := word.rstrip("/")) in workspace.problem_names(root):
        return [_Location(root, name)]
    path = reader.locate(word)
    if path.suffix.casefold() in ARCHIVE_SUFFIXES and path.is_file():
        return [_Location(path)]
    if path.name in (*_POLYGON_FILES, "problem.yaml") and _is_package(path.parent):
        return [_Location(path.parent)]
    if not word or not path.is_dir():
        return []
    if packages := _packages(path):
        return packages
    if problem := workspace.problem_of(path):
        return [_Location(*problem)]
    if workspace.enclosing_workspace(path) == path:
        return _whole_workspace(reader, path)
    if _owning_problem(path):  # a package's submission of several files
        return []
    if path == reader.cwd and solutions_in(reader, path):
        return []
    # With cases inside, it is a problem's folder, and the cases beside it are another's.
    if holds_a_program(reader, path) and (overrides.cases_dir or not has_cases(reader, path)):
        return []
    raise reader.error(
        path,
        "is not a problem, a package (it has no problem.yaml or problem.xml) or a folder of "
        "packages; name solution files, with --cases-dir for a folder of cases",
    )


def _whole_workspace(reader: Reader, root: Path) -> list[_Location]:
    if not (names := workspace.problem_names(root)):
        raise reader.error(root / workspace.CASES, "has no problems; make one with `judge new`")
    return [_Location(root, name) for name in names]


def _is_package(folder: Path) -> bool:
    return _is_kattis_package(folder) or _polygon_file(folder) is not None


def _polygon_file(folder: Path) -> Path | None:
    """Finds the problem.xml that makes a folder a Polygon package."""
    paths = [folder / name for name in _POLYGON_FILES if os.path.lexists(folder / name)]
    is_other = paths and (os.path.lexists(folder / "problem.yaml") or workspace.problem_of(folder))
    return paths[0] if paths and not is_other else None


def _is_kattis_package(folder: Path) -> bool:
    return os.path.lexists(folder / "problem.yaml") or (
        os.path.isdir(folder / "data") and os.path.isdir(folder / "submissions")
    )


def _packages(folder: Path) -> list[_Location]:
    if _is_package(folder):
        return [_Location(folder)]
    if os.path.lexists(folder / "contest.xml"):  # Polygon's package of a whole contest
        folder = folder / "problems"
    return [_Location(path) for path in children(folder) if _is_package(path)]


def _solution_file(reader: Reader, word: str) -> Path:
    path = reader.locate(word)
    if word and path.is_dir():
        return path
    if not word or not (path.exists() or "/" in word or reader.table.for_path(path)):
        names = workspace.problem_names(workspace.find_workspace(reader.cwd))
        raise InputError(f"{word}: no such problem or file; {suggestion(word, [*names, 'all'])}")
    reader.named_file(word)
    if not reader.table.for_path(path):
        raise reader.error(
            path, f"is in no known language; name source files, such as a.py, or {how_to_add()}"
        )
    return path


def _owning_problem(solution: Path) -> _Location | None:
    """Finds the problem or package whose solutions include this file."""
    above = solution.parent.parent
    if above.name == workspace.SOLUTIONS and (problem := workspace.problem_of(solution.parent)):
        return _Location(*problem)
    if above.name == "submissions" and _is_package(above.parent):
        return _Location(above.parent)
    if solution.parent.name == "solutions" and _polygon_file(above):
        return _Location(above)
    return None


def _load(
    reader: Reader,
    location: _Location | None,
    files: list[Path],
    overrides: Overrides,
    needs_cases: bool,
) -> Problem:
    words = [_word(reader, path) for path in files]
    if location is None:
        return load_files(reader, files, overrides, needs_cases=needs_cases)._replace(
            target=tuple(words)
        )
    if location.name is None:
        problem = _load_package(reader, location.path, overrides, files)
        own_word = _word(reader, location.path)
    else:
        problem = workspace.load_problem(reader, location.path, location.name, overrides, files)
        is_here = location.path == workspace.enclosing_workspace(reader.cwd)
        if is_here and location.name != "all" and not location.name.startswith("-"):
            own_word = location.name
        else:
            folders = (
                location.path / top / location.name
                for top in (workspace.CASES, workspace.SOLUTIONS)
            )
            own_word = _word(reader, next(filter(Path.is_dir, folders)))
    return problem._replace(target=(own_word, *words))


def _load_package(reader: Reader, path: Path, overrides: Overrides, files: list[Path]) -> Problem:
    folder, name = path, path.name
    if path.is_file():
        folder, name = _unpacked_package(reader, path), path.stem
    if descriptor := _polygon_file(folder):
        from judge.loaders.polygon import package as polygon

        return polygon.load_package(reader, descriptor, name, overrides, files)
    from judge.loaders.kattis import package as kattis

    return kattis.load_package(reader, folder, name, overrides, files)


def _unpacked_package(reader: Reader, archive: Path) -> Path:
    folder = unpacked(reader, archive)
    if not _is_package(folder):
        if _packages(folder):
            raise reader.error(archive, "holds a contest; unpack it, and name the folder")
        raise reader.error(
            archive,
            "is not a package (it has no problem.yaml or problem.xml); "
            "for a zip of cases, use --cases-dir, and for a class's submissions, judge grade",
        )
    return folder


def _word(reader: Reader, path: Path) -> str:
    """Writes a path so that it will not be taken for a flag, or for the name of a problem."""
    word = reader.shown(path)
    root = workspace.enclosing_workspace(reader.cwd)
    taken = ["all", *(workspace.problem_names(root) if root else ())]
    return f"./{word}" if word.startswith("-") or word in taken else word
