"""A package's tools and solutions as programs, with the resources that each is built with."""

import os
import re
from collections.abc import Iterable
from copy import copy
from fnmatch import fnmatchcase
from pathlib import Path
from shutil import which
from typing import Any, NamedTuple

from judge.languages.files import has_code_extension, read
from judge.languages.flags import with_standard
from judge.languages.sources import is_linkable
from judge.loaders.case_names import is_answer_path
from judge.loaders.near_names import HEADERS
from judge.loaders.polygon.descriptor import Node
from judge.loaders.reader import Reader
from judge.model.program import Language, Program

_INCLUDE = rb'#[ \t]*include[ \t]*"([^"\n]+)"'
_NAME_BY_PREFIX = {"js": "javascript", "pas": "pascal"}


class UnknownLanguage(Exception):
    """A program cannot be run. The message finishes the sentence "it is ..."."""


class _Resource(NamedTuple):
    path: Path
    for_types: tuple[str, ...]  # globs for the types of the solutions that get it
    is_main: bool


class Programs:
    """Loads the programs that problem.xml names."""

    def __init__(self, reader: Reader, root: Node) -> None:
        self._reader = reader
        self._package = root.package
        self._resources = [
            _Resource(node.existing_file("@path"), _solution_types(node), node.is_true("@main"))
            for node in root.all("files/resources/file")
            # The others are for typesetting the statement.
            if node.text("@type") or node.all("assets") or has_code_extension(node.text("@path"))
        ]
        if any(each.for_types for each in self._resources):
            reader.load_submission = lambda folder, entry: self.solution(folder.parent / entry, "")

    def tool(self, asset: Node, role: str) -> Program:
        """Loads a checker, interactor or generator. Raises InputError if it cannot be run."""
        try:
            return self.optional_tool(asset)
        except UnknownLanguage as reason:
            path = asset.one("source").path("@path")
            advice = "add the language, or rewrite it"
            raise self._reader.error(path, f"this {role} is {reason}; {advice}") from None

    def optional_tool(self, asset: Node) -> Program:
        """Loads a tool. Raises UnknownLanguage if it cannot be run."""
        source = asset.one("source")
        path = source.existing_file("@path")
        language = self._language(path, source.text("@type"))
        # A resource does nothing unless the tool includes or imports it.
        resources = _contents(each.path for each in self._resources if each.path.name != path.name)
        program = self._load(path, language=language, extra_files=resources)
        return program._replace(units=())

    def solution(self, path: Path, name: str, source_type: str = "") -> Program:
        """Loads a solution, with any grader. Raises UnknownLanguage if it cannot be run."""
        language = self._language(path, source_type)

        def is_served(glob: str) -> bool:
            if source_type:
                return fnmatchcase(source_type, glob)
            return glob == "*" or _prefix(glob) == (language.family or language.name)

        own = [each for each in self._resources if any(map(is_served, each.for_types))]
        source = read(str(path))
        jury_files = [each.path for each in own if each.path.name != path.name]
        own += self._included_headers(source, own)
        grader = self._grader(own, language, source)
        libraries = [] if grader else [each.path for each in own if each.path.name != path.name]
        program = self._load(
            path,
            name=name,
            language=language,
            extra_files=_contents(libraries),
            graders=[grader] if grader else [],
            is_answer=lambda helper: is_answer_path(Path(helper).name),
        )
        if jury_files and not grader:  # a library, which the solution calls
            program = program._replace(
                grader=(jury_files[0].name, self._reader.shown(jury_files[0]))
            )
        included = re.findall(_INCLUDE, program.source)
        units = (unit for unit in program.units if Path(unit).name.encode() not in included)
        return program._replace(units=tuple(units))

    def _included_headers(self, solution: bytes, own: list[_Resource]) -> list[_Resource]:
        """Finds the other headers among the resources that a solution or its grader includes."""
        left = {
            os.fsencode(each.path.name): each
            for each in self._resources
            if each.path.suffix in HEADERS and each not in own
        }
        found = []
        sources = [solution, *(read(str(each.path)) for each in own)]
        for source in sources:  # which grows
            for name in re.findall(_INCLUDE, source):
                if header := left.pop(name, None):
                    found.append(header)
                    sources.append(read(str(header.path)))
        return found

    def _load(self, path: Path, **options: Any) -> Program:
        """Loads a program. One of the package's own can include nothing from outside it."""
        reader = copy(self._reader)
        if path.is_relative_to(self._package):
            reader.within = str(self._package)
        return reader.program(path, **options)

    def _grader(self, own: list[_Resource], language: Language, solution: bytes) -> Program | None:
        """Finds the resource that starts a run. With none, the solution calls the resources."""
        from judge.languages.signatures import has_main

        def is_start(each: _Resource) -> bool:
            theirs = self._reader.table.for_path(each.path)
            if not (theirs and is_linkable(theirs, language)):
                return False
            if language.family == "python":
                imported = rb"\b(import|from)\b.*\b%s\b" % re.escape(each.path.stem.encode())
                return not re.search(imported, solution)
            return has_main(language.family, read(str(each.path)))

        starts = [each for each in own if each.is_main] or list(filter(is_start, own))
        if not starts:
            return None
        path = min(starts, key=lambda each: each.path.stem.lower() not in ("grader", "main")).path
        others = _contents(each.path for each in own if each.path != path)
        return self._load(path, language=language, extra_files=others)

    def _language(self, path: Path, source_type: str) -> Language:
        """Finds the language of a type such as `cpp.g++17`, or else of the file's extension."""
        table, name = self._reader.table, _prefix(source_type)
        if name == "python" and re.match(r"python\.(pypy)?2", source_type):
            if python2 := table.named("python2"):
                return python2
            raise UnknownLanguage("in python2, which is not a known language")
        pypy = table.named("pypy")
        if "pypy" in source_type and pypy:
            if which(pypy.run[0]):
                return pypy
            self._reader.note(path, "runs in CPython, as PyPy is not installed")
        language = table.named(name) or table.for_path(path)
        if language is None:
            raise UnknownLanguage("in no known language")
        # Later standards take words such as `concept` and `byte` for themselves.
        if standard := re.search(r"g\+\+(11|14|17)\b", source_type):
            return with_standard(language, standard[1])
        return language


def _solution_types(resource: Node) -> tuple[str, ...]:
    if all(asset.text("@name") != "solution" for asset in resource.all("assets/asset")):
        return ()
    globs = resource.text("@for-types") or resource.text("@for-type") or "*"
    return tuple(re.split(r"[;,\s]+", globs))


def _prefix(source_type: str) -> str:
    """Returns the name of the language that a type starts with: `java` for `java11`."""
    letters = re.split("[^a-z]", source_type.casefold())[0]
    return _NAME_BY_PREFIX.get(letters, letters)


def _contents(paths: Iterable[Path]) -> list[tuple[str, bytes]]:
    return [(path.name, read(str(path))) for path in paths]
