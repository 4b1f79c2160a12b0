"""Reads the user's files for one problem, and names them in messages as the user would."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from judge.languages.sources import load_program
from judge.languages.table import LanguageTable
from judge.model.errors import InputError, suggestion
from judge.model.notes import Note
from judge.model.program import Language, Program

MAX_SETTINGS_BYTES = 1 << 20


class Reader:
    """Names paths as the user would type them, loads programs, and collects the notes."""

    def __init__(self, cwd: Path, table: LanguageTable, *, within: str = "/") -> None:
        self.cwd = cwd
        self.within = within  # programs get no file from outside this folder
        self.table = table
        self.notes: list[Note] = []
        self.archives: dict[str, str] = {}  # the name of each archive, by where it was unpacked
        self.replaced_roles: set[str] = set()  # "checker" under --checker, and so on
        # Files that stop the run with this message, unless some program turns out to import them.
        self.misnamed: list[tuple[Path, str]] = []
        # For `judge grade`, which adds solutions once the problem is loaded: what links with them,
        # or how a package loads one from its folder and the path of its main file.
        self.graders: list[Program] = []
        self.load_submission: Callable[[Path, str], Program] | None = None

    def named_file(self, typed: str) -> Path:
        """Finds a file that the user typed. Raises InputError, with a hint, if it is missing."""
        path = self.locate(typed)
        if not path.is_file():
            siblings = os.listdir(path.parent) if path.parent.is_dir() else []
            advice = suggestion(path.name, siblings) if siblings else "check the path"
            raise self.error(
                path, "is a folder; name a file" if path.is_dir() else f"no such file; {advice}"
            )
        return path

    def locate(self, typed: str) -> Path:
        return Path(os.path.abspath(self.cwd / typed))

    def shown(self, path: Path | str) -> str:
        for folder, archive in self.archives.items():
            if f"{path}/".startswith(f"{folder}/"):
                return archive + str(path).removeprefix(folder)
        return shown(path, self.cwd)

    def error(self, path: Path | str, message: str, line: int | None = None) -> InputError:
        where = f"{self.shown(path)}:{line}" if line else self.shown(path)
        return InputError(f"{where}: {message}")

    def note(self, path: Path | str, message: str) -> None:
        name = self.shown(path)
        self.notes.append(Note(f"{name}: {message}", path=name))

    def text(self, path: Path) -> str:
        """Reads a settings file as UTF-8. Raises InputError if it is too large or not text."""
        if not path.is_file():
            raise self.error(path, "is not a regular file; replace it with one")
        if path.stat().st_size > MAX_SETTINGS_BYTES:
            raise self.error(path, "is over 1 MiB, too large for settings; shorten it")
        try:
            return path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.error(path, "is not UTF-8 text; save it as UTF-8", line) from None

    def head(self, path: Path) -> bytes:
        """Reads the start of a file, to tell what kind it is. Anything else reads as empty."""
        if not path.is_file():
            return b""
        with path.open("rb") as file:
            return file.read(MAX_SETTINGS_BYTES).removeprefix(b"\xef\xbb\xbf")

    def refuse_dangling(self, path: Path) -> None:
        if path.is_symlink() and not path.exists():
            raise self.error(path, "is a link to nothing; mend or remove it")

    def program(
        self,
        path: Path,
        *,
        name: str | None = None,
        function: str | None = None,
        extra_files: Iterable[tuple[str, bytes]] = (),
        entry: str | None = None,
        language: Language | None = None,
        is_answer: Callable[[str], bool] | None = None,
        listed: Iterable[Path] | None = None,
        graders: Iterable[Program] = (),
    ) -> Program:
        """Loads a source file or folder. `language`, if given, overrides its extension."""
        table = self.table
        if language:
            if path.suffix:
                language = language._replace(extensions=(*language.extensions, path.suffix))
            table = LanguageTable((language,))
        try:
            program = load_program(
                path,
                table,
                name=name,
                function=function,
                extra_files=extra_files,
                entry=entry,
                is_answer=is_answer,
                within=self.within,
                listed=listed,
                graders=graders,
            )
        except InputError as error:
            raise InputError(str(error).replace(str(path), self.shown(path))) from None
        folder = self.shown(program.folder)
        return program._replace(folder="" if folder == "." else folder)


def shown(path: Path | str, cwd: Path) -> str:
    """Returns a path relative to the current folder, or absolute if that is shorter."""
    absolute = os.path.abspath(cwd / path)
    relative = os.path.relpath(absolute, cwd)
    return absolute if relative.startswith("..") and len(absolute) < len(relative) else relative


def natural_key(name: str) -> str:
    """Returns a sort key that puts `2` before `10`, and `a` beside `A`."""
    padded = re.sub(r"[0-9]+", lambda digits: digits[0].rjust(20, "0"), name.casefold())
    return f"{padded}\0{name}"


def is_helper(name: str) -> bool:
    return name.startswith(("_", "."))


def children(folder: Path, skipping: tuple[str, ...] = ()) -> list[Path]:
    """Lists a folder in natural order, without helpers and names with the given endings."""
    names = os.listdir(folder) if folder.is_dir() else []
    wanted = [name for name in names if not is_helper(name) and not name.endswith(skipping)]
    return [folder / name for name in sorted(wanted, key=natural_key)]
