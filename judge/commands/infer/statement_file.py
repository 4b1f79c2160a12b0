"""Finds and reads a problem's statement."""

import codecs
import os
from pathlib import Path
from typing import NamedTuple

from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.problem import Problem

_TEXT_ENDINGS = (".md", ".tex", ".txt", ".html", ".htm")
_OTHER_ENDINGS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".png", ".jpg")
_PACKAGE_FOLDERS = ("statement", "problem_statement")
_MOST_BYTES = 1 << 20


class StatementFile(NamedTuple):
    path: str  # as shown to the user
    text: str


def find_statement(problem: Problem, cwd: str) -> StatementFile | None:
    """Reads a package's statement, or a `statement.*` beside the cases or the named files."""
    texts = [path for path in _candidates(problem, cwd) if path.suffix.lower() in _TEXT_ENDINGS]
    return read_statement_file(os.path.relpath(texts[0], cwd), cwd) if texts else None


def unread_statement_notes(problem: Problem, cwd: str) -> list[Note]:
    """Names a statement in another format, such as PDF. Call it if none was found."""
    paths = [os.path.relpath(path, cwd) for path in _candidates(problem, cwd)[:1]]
    return [Note(f"{path}: is not read; save its text as a .txt file beside it") for path in paths]


def _candidates(problem: Problem, cwd: str) -> list[Path]:
    if problem.case_folder:
        named = (each.program for each in problem.solutions if each.name in problem.named)
        folders = [Path(problem.case_folder), *(Path(cwd, each.path).parent for each in named)]
        folders += [Path(case.input.path).parent for case in problem.cases if case.input.path]
        return [path for folder in dict.fromkeys(folders) for path in _named(folder, "statement")]
    if not (package := _package_folder(problem)):
        return []
    paths = [path for name in _PACKAGE_FOLDERS for path in _named(package / name, "problem")]
    # Polygon's, in a folder for each language.
    polygon = package.glob("statements/*/problem.tex")
    return paths + sorted(polygon, key=lambda path: (path.parent.name != "english", path))


def read_statement_file(typed: str, cwd: str) -> StatementFile:
    """Reads a statement from a file. Raises InputError if it is unreadable, or is not text."""
    try:
        with Path(cwd, typed).open("rb") as file:
            data = file.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"{typed}: {error.strerror}; name the statement's text file") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return StatementFile(typed, data.decode("utf-16", "replace"))
    if b"\0" in data or data.startswith(b"%PDF"):
        raise InputError(f"{typed}: is not text; paste the statement into a .txt file")
    return StatementFile(typed, data.decode("utf-8-sig", "replace"))


def _named(folder: Path, stem: str) -> list[Path]:
    """Lists the files such as `problem.en.tex`, English first."""
    paths = (path for path in folder.glob("*.*") if path.name.lower().startswith(f"{stem}."))
    endings = (*_TEXT_ENDINGS, *_OTHER_ENDINGS)
    files = (path for path in paths if path.suffix.lower() in endings and path.is_file())
    return sorted(files, key=lambda path: (path.stem.lower() not in (stem, f"{stem}.en"), path))


def _package_folder(problem: Problem) -> Path | None:
    folders = (each for path in map(Path, problem.private) for each in (path, *path.parents[:2]))
    names = ("problem.yaml", "problem.xml")
    return next((each for each in folders if any((each / name).is_file() for name in names)), None)
