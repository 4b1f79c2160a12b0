"""A package's submissions and output validators, as programs."""

import os
import re
from functools import partial
from pathlib import Path

from judge.languages.files import has_code_extension, read
from judge.languages.python_source import imports
from judge.loaders.case_names import is_answer_path
from judge.loaders.kattis import file_tree
from judge.loaders.kattis.expectations import SubmissionRules
from judge.loaders.kattis.metadata import METADATA_FILE, Metadata
from judge.loaders.near_names import OTHER_SOURCES
from judge.loaders.program_folders import intended_source_name
from judge.loaders.reader import Reader
from judge.model.problem import Protocol, Tool
from judge.model.program import Language, Program

VALIDATOR_FOLDERS = ("output_validator", "output_validators")
INCLUDE_FOLDER = "include"
_SCRIPTS = ("build", "run")
# The format's language codes that are not also names in the language table.
_NAME_BY_CODE = {
    "python3": "python",
    "python3numpy": "python",
    "cgmp": "c",
    "cppgmp": "cpp",
    "javaalgs4": "java",
}


class UnknownLanguage(Exception):
    """A program cannot be run. The message finishes the sentence "it is ..."."""


def load_submission(
    reader: Reader, package: Path, metadata: Metadata, path: Path, name: str, rules: SubmissionRules
) -> Program:
    language = language_of(reader, path, rules.language)
    entry = rules.entry or None

    def is_answer(helper: str) -> bool:
        return is_answer_path(os.path.relpath(helper, path.parent))

    # A link may lead anywhere in the package, but no submission gets the test data.
    data = os.path.realpath(package / "data")
    listed = [file for file in _files(reader, path) if not file.resolve().is_relative_to(data)]
    load = partial(reader.program, path, name=name, language=language, is_answer=is_answer)
    program = load(entry=entry, listed=listed)
    if included := _included(reader, package, rules.language, program.language):
        # A driver among the included files replaces the submission's own entry point.
        suffixes = program.language.extensions
        drivers = [
            file
            for file, _ in included
            if file.endswith(suffixes) and file.rpartition(".")[0].lower() in ("main", "__main__")
        ]
        entry = drivers[0] if drivers else entry
        program = load(entry=entry, listed=listed, extra_files=included)
    own = {os.path.relpath(file, path): read(str(file)) for file in listed}
    working = (each for each in (own | dict(included)).items() if not has_code_extension(each[0]))
    program = program._replace(working_files=tuple(working))
    return with_constants(_in_pypy(reader, program), metadata)


def load_validators(reader: Reader, package: Path, metadata: Metadata) -> tuple[Tool, ...]:
    """Loads the custom output validators. Returns none if the default one is to be used."""
    single, several = (package / name for name in VALIDATOR_FOLDERS)
    folder = single if file_tree.entries(single) else several
    paths = file_tree.entries(folder)
    wanted = metadata.custom_validator
    if wanted is False or (wanted is None and metadata.is_legacy and folder == several):
        if paths:
            raise reader.error(
                folder,
                f"would not be used; add `validation: custom` to {METADATA_FILE}, or remove it",
            )
        return ()
    is_one_program = folder == single and not (len(paths) == 1 and paths[0].is_dir())
    if is_one_program or any(path.name in _SCRIPTS and path.is_file() for path in paths):
        paths = [folder]
    tools, refusals = [], []
    for path in paths:
        try:
            program = load_validator(reader, path)
            tools.append(Tool(with_constants(program, metadata), Protocol.KATTIS))
        except UnknownLanguage as reason:
            refusals.append((path, f"this validator cannot be run, as it is {reason}"))
    for path, refusal in refusals:
        if intended := intended_source_name(reader, path.name):
            raise reader.error(path, f"is not run under this name; did you mean {intended!r}?")
        # Beside a validator lie headers and binaries. Any other source is a validator too.
        if not tools or path.is_dir() or path.suffix in (".py", *OTHER_SOURCES):
            raise reader.error(path, f"{refusal}; add the language, or rewrite it")
    if wanted and not tools:
        raise reader.error(
            package / METADATA_FILE, "calls for an output validator; add it in output_validator/"
        )
    if (metadata.interactive or metadata.passes > 1) and len(tools) > 1:
        kind = "an interactive" if metadata.interactive else "a multi-pass"
        raise reader.error(folder, f"{kind} problem has one validator; remove the others")
    return tuple(tools)


def load_validator(reader: Reader, path: Path) -> Program:
    """Loads an input or output validator. Raises UnknownLanguage if it cannot be run."""
    language = language_of(reader, path, "")
    return reader.program(path, language=language, listed=_files(reader, path))


def _files(reader: Reader, program: Path) -> list[Path]:
    """Lists a program's folder, links included. A program of one file has none."""
    paths = file_tree.files_below(reader, program) if program.is_dir() else ()
    return [path for path in paths if path.is_file()]


def _in_pypy(reader: Reader, program: Program) -> Program:
    """Switches Python to PyPy if that is installed, as a package's authors timed it with PyPy."""
    pypy = reader.table.named("pypy")
    if program.language.name != "python" or not pypy:
        return program
    from shutil import which

    # PyPy seldom has NumPy, which some contests supply.
    needs_numpy = any(module.partition(".")[0] == "numpy" for module, _ in imports(program.source))
    return program._replace(language=pypy) if which(pypy.run[0]) and not needs_numpy else program


def language_of(reader: Reader, path: Path, code: str) -> Language | None:
    """Returns a program's language if its extension would not give it, and otherwise None."""
    files = list(file_tree.files_below(reader, path)) if path.is_dir() else [path]
    files = [file for file in files if file.is_file()]
    if not files:
        raise UnknownLanguage("empty, or a broken link")
    if not code and path.is_dir() and any((path / name).is_file() for name in _SCRIPTS):
        return None
    if code := code or ("python2" if any(map(_is_python2, files)) else ""):
        if language := reader.table.named(code) or reader.table.named(_NAME_BY_CODE.get(code, "")):
            return language
        raise UnknownLanguage(f"in {code}, which is not a known language")
    if not any(map(reader.table.for_path, files)):
        raise UnknownLanguage("in no known language")
    return None


def _is_python2(path: Path) -> bool:
    if path.suffix != ".py":
        return path.suffix == ".py2"
    with path.open("rb") as file:
        return re.match(rb"#!.*(python2|pypy2)", file.readline(200)) is not None


def _included(
    reader: Reader, package: Path, code: str, language: Language
) -> list[tuple[str, bytes]]:
    own_code = "python3" if language.name in ("python", "pypy") else language.name
    for name in (code or own_code, "default"):
        if (folder := package / INCLUDE_FOLDER / name).is_dir():
            paths = file_tree.files_below(reader, folder)
            return [(os.path.relpath(path, folder), read(str(path))) for path in paths]
    return []


def with_constants(program: Program, metadata: Metadata) -> Program:
    if not metadata.constants:
        return program

    def filled(data: bytes) -> bytes:
        text = metadata.substitute(data.decode(errors="surrogateescape"))
        return text.encode(errors="surrogateescape")

    return program._replace(
        files=tuple((name, filled(data)) for name, data in program.files),
        working_files=tuple((name, filled(data)) for name, data in program.working_files),
    )
