"""Loads the graders that `--grader` or the `grader` key names."""

from collections.abc import Callable, Sequence
from pathlib import Path

from judge.languages.files import read
from judge.languages.sources import is_linkable
from judge.loaders.near_names import HEADERS
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import SETTINGS_FILE, Settings, read_settings
from judge.loaders.reader import Reader, children
from judge.model.notes import some_of
from judge.model.problem import Solution
from judge.model.program import Program


def grader_paths(reader: Reader, settings: Settings) -> list[Path]:
    """Finds the graders: a flag's from the current folder, and a key's from that of its file."""
    if "grader" in settings.from_flags:
        return list(dict.fromkeys(map(reader.named_file, settings.grader)))
    paths = [reader.locate(str(settings.folder / name)) for name in settings.grader]
    for name, path in zip(settings.grader, paths, strict=True):
        if not path.is_file():
            raise settings.error("grader", f"there is no grader {name!r} here; check the path")
    return paths


def graders_here(reader: Reader, overrides: Overrides) -> list[Path]:
    """Finds the graders for the loose files of the current folder."""
    path = reader.cwd / SETTINGS_FILE
    return grader_paths(reader, read_settings(reader, path if path.is_file() else None, overrides))


def load_graders(
    reader: Reader,
    paths: Sequence[Path],
    settings: Settings,
    answer_test: Callable[[Path], Callable[[str], bool]],
) -> list[Program]:
    """Loads each grader with the headers beside it, which solutions may include too."""
    graders: list[Program] = []
    for path in paths:
        headers = [each for each in children(path.parent) if each.suffix in HEADERS]
        grader = reader.program(
            path,
            extra_files=[(each.name, read(str(each))) for each in headers if each.is_file()],
            is_answer=answer_test(path.parent),
        )
        for other in graders:
            if is_linkable(other.language, grader.language):
                both = f"{other.name} and {grader.name}"
                raise settings.error("grader", f"{both} are in the same language; keep one")
        graders.append(grader)
    if graders and settings.function:
        raise settings.error("grader", "a function problem has no grader; drop one of the two")
    return graders


def check_linked(
    reader: Reader, graders: Sequence[Program], solutions: Sequence[Solution], settings: Settings
) -> None:
    """Notes the solutions that have no grader. Raises InputError if a flag's serves none."""
    unlinked = [
        solution.name
        for solution in solutions
        if not any(is_linkable(each.language, solution.program.language) for each in graders)
    ]
    if not unlinked:
        return
    names = some_of(unlinked)
    if len(unlinked) == len(solutions) and "grader" in settings.from_flags:
        raise settings.error("grader", f"is not in the language of {names}; give one that is")
    reader.note(graders[0].path, f"is in another language, so these run without it: {names}")
