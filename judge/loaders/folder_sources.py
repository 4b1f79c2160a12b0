"""Sorts the source files of a contestant's folder into solutions, generators and helpers."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from judge.languages.references import referred_to
from judge.loaders.reader import Reader, children
from judge.loaders.role_files import is_tool

_GENERATOR_NAME = r"gen(?:erator|erate)?(?:\d+|[-_].+)?"
_DRAWS = rb"(?i)rand|mt19937|\bargv\b|\bdef generate\(|hypothesis"
_NOT_SOLUTIONS = r"templates?|checker|interactor|validator|constraints|visualizer|stress"
_CASE_ENDINGS = (".in", ".ans", ".out", ".txt")


def is_generator(reader: Reader, path: Path) -> bool:
    """Tests whether a file has both the name and the content of a generator."""
    if not (re.fullmatch(_GENERATOR_NAME, path.stem.casefold()) and reader.table.for_path(path)):
        return False
    source = reader.head(path)
    if not re.search(_DRAWS, source) or re.search(rb"\b(input\(\)|stdin|cin\s*>>|scanf)", source):
        return False
    if path.suffix != ".py" or re.search(rb"\bdef generate\(|\bstrategy\b", source):
        return True
    from judge.languages.python_flow import only_defines

    return not only_defines(source)


def generators_in(reader: Reader, folders: Iterable[Path], ignored: Collection[Path]) -> list[Path]:
    """Finds `gen.*` and the like. Of two with one name but for the extension, the first counts."""
    found: dict[str, Path] = {}
    for folder in filter(Path.is_dir, dict.fromkeys(folders)):
        for path in sorted(folder.glob("[gG][eE][nN]*")):
            if path not in ignored and is_generator(reader, path):
                found.setdefault(path.stem, path)
    return list(found.values())


def solutions_in(reader: Reader, folder: Path, graders: Collection[Path] = ()) -> list[Path]:
    """Lists a folder's sources, without the tools, templates and files that others import."""
    languages = {
        path: language
        for path in children(folder, skipping=_CASE_ENDINGS)
        if (language := reader.table.for_path(path)) and path.is_file() and path not in graders
    }
    imported = {
        other
        for path, language in languages.items()
        for other in referred_to(language.family, str(path), reader.head(path), str(folder))
        # A script that imports a solution in order to test it does not make that a helper.
        if other != str(path) and _may_be_solution(reader, path)
    }
    return [
        path for path in languages if str(path) not in imported and _may_be_solution(reader, path)
    ]


def _may_be_solution(reader: Reader, path: Path) -> bool:
    is_other = re.fullmatch(_NOT_SOLUTIONS, path.stem.casefold())
    return not (is_other or is_tool(reader, path) or is_generator(reader, path))
