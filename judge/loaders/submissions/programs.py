"""Finds the program among the files that one submitter sent."""

import os
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.languages.built import write_files
from judge.languages.entry_points import reads_input
from judge.languages.files import has_code_extension
from judge.languages.python_flow import only_defines
from judge.languages.references import referred_to
from judge.languages.signatures import has_main
from judge.languages.sources import is_linkable, own_spelling
from judge.languages.table import LanguageTable
from judge.loaders.near_names import without_txt
from judge.loaders.submissions.entries import Entry, Unreadable
from judge.model.execution import MIB
from judge.model.program import Language, Program

_MOST_MIB = 16  # of one submitter's sources and data files, as the whole class is held in memory
_MOST_FILES = 1000
_SCRIPT_FAMILIES = ("python", "javascript", "typescript")
# A starter repository's tests and tools, and the copies that editors and builds make.
_TEST_OR_TOOL = re.compile(
    r"(?:^|/)(?i:tests?|specs?|build|target|dist|out|cmake-build-[^/]*|backups?|old)/"
    r"|(?:^|/)(?i:(?:run_?)?tests?(?:[-_][^/]*)?|setup|conftest|check(?:er)?|(?:auto)?grader"
    r"|interactor|validator|gen(?:erator)?|template|tempCodeRunnerFile)\.\w+$"
    r"|(?:[-_.](?i:tests?|spec|config)|[a-z]Test(?:s|er)?)\.\w+$"
)
# A header of the program's own, or a function's prototype.
_DECLARED_ELSEWHERE = (
    rb'#\s*include\s*"|\bextern\b|[\w>](?<!return)(?<!else)[\s*&]++\w++\s*\([^{};]*\)[ \w]*;'
)
_JAVA_TYPE = rb"\b(?:class|interface|enum|record)\s+(\w+)"


class Candidate(NamedTuple):
    """A file at which the program may start, with the files that it needs."""

    entry: str
    language: Language
    files: Mapping[str, bytes]
    folder: str = ""  # where these paths start in the submission
    included: frozenset[str] = frozenset()  # sources that others `#include`, and so are no units


class Wanted(NamedTuple):
    """What the teacher's problem says about the program."""

    table: LanguageTable
    problem: str  # its name
    function: str | None
    entry: str | None  # a glob for the main file
    linked: tuple[Language, ...]  # those in which a grader supplies `main`

    def has_grader(self, language: Language) -> bool:
        return any(is_linkable(each, language) for each in self.linked)


def read_sources(entries: Sequence[Entry], table: LanguageTable) -> dict[str, bytes]:
    """Reads the sources and headers, and any other file whose name they mention."""
    present = {entry.path for entry in entries}
    code, others = {}, {}
    for entry in _outside_environments(entries):
        name = entry.path
        if table.for_path(without_txt(name)) and without_txt(name) not in present:
            name = without_txt(name)
        if table.for_path(name) or has_code_extension(name):
            code[name] = entry
        elif name.rpartition("/")[2] not in ("build", "run"):  # these would be run as scripts
            others[name] = entry
    sources = _read(code)
    text = b"\n".join(sources.values())
    quoted = (
        set(map(os.fsdecode, re.findall(rb"""([^"'`/\n]{1,200})["'`]""", text))) if others else ()
    )
    named = {
        name: entry
        for name, entry in others.items()
        if os.path.basename(name) in quoted or os.path.basename(name) == "package.json"
    }
    # A large file that is only mentioned, such as a sample input, must not cost them the grade.
    size = len(text) + sum(entry.size for entry in named.values())
    if size > _MOST_MIB * MIB or len(named) > _MOST_FILES:
        return sources
    return sources | _read(named)


def _outside_environments(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Leaves out the tools of a Python virtual environment, whatever its folder is called."""
    roots = {entry.parts[:-1] for entry in entries if entry.parts[-1] == "pyvenv.cfg"}
    tools = {(*root, folder) for root in roots for folder in ("bin", "Scripts")}
    return (entry for entry in entries if entry.parts[:-1] not in tools)


def _read(entries: Mapping[str, Entry]) -> dict[str, bytes]:
    if len(entries) > _MOST_FILES or sum(e.size for e in entries.values()) > _MOST_MIB * MIB:
        raise Unreadable(f"its sources are over {_MOST_MIB} MiB or {_MOST_FILES:,} files")
    return {name: entry.read() for name, entry in entries.items() if entry.read}


def candidates(
    sources: Mapping[str, bytes], wanted: Wanted, scratch: Path
) -> tuple[list[Candidate], list[str]]:
    """Returns the likeliest programs, and the main files of the others.

    `scratch` is an empty folder.
    """
    languages = {name: language for name in sources if (language := wanted.table.for_path(name))}
    if len(sources) == 1 or not languages:
        return [_candidate(name, each, sources, {name}) for name, each in languages.items()], []
    write_files(scratch, sources.items())

    @cache
    def imports(name: str, family: str, home: str) -> list[str]:
        found = referred_to(family, str(scratch / name), sources[name], str(scratch / home))
        return [own for path in found if (own := os.path.relpath(path, scratch)) in sources]

    def needs(name: str, entry: str) -> list[str]:
        return imports(name, languages[entry].family, os.path.dirname(entry))

    top = os.path.commonpath([os.path.dirname(name) for name in languages])
    aside = {name for name in languages if _TEST_OR_TOOL.search(name.removeprefix(top))}
    starts = [name for name in languages if _can_start(name, languages[name], sources, wanted)]
    reached = {name: _closure([name], name, needs) for name in starts or languages}
    reading = {name for name, source in sources.items() if reads_input(source)}
    used_by_others = {
        other
        for name in reached.keys() - aside
        for other in reached[name]
        if name not in reached.get(other, ())
    }

    def rank(name: str) -> tuple[bool, ...]:
        file = os.path.basename(name)
        stem = re.sub(r" ?\(\d+\)$", "", os.path.splitext(file)[0].casefold())  # `main (1)`
        reads = any(each in reading for each in reached.get(name, ()))
        return (
            is_entry(name, wanted.entry),
            name in starts and name not in aside,
            name in starts and reads and not wanted.function,
            name not in aside,
            reads,
            name not in used_by_others,
            stem == wanted.problem.casefold(),
            stem in ("main", "__main__", "solution"),
        )

    ranks = {name: rank(name) for name in languages}
    highest = max(ranks.values())
    best = [name for name in languages if ranks[name] == highest]
    found, unused = [], [name for name in starts if name not in aside]
    for entry in best if starts else best[:1]:
        language = languages[entry]
        others = {
            name: sources[name]
            for name in languages.keys() - aside
            if languages[name] == language
            and not has_main(language.family, sources[name])
            and (name not in starts or wanted.has_grader(language))
        }
        own = {name: sources[name] for name in _closure([entry], entry, needs)}
        code = _closure([entry, *_units(entry, language, own, others)], entry, needs)
        files = {n: data for n, data in sources.items() if n in code or n not in languages}
        included = {other for name in code for other in needs(name, entry)}
        found.append(_candidate(entry, language, files, code, included))
        unused = [name for name in unused if name not in code]
    return found, unused


def is_entry(path: str, glob: str | None) -> bool:
    """Tests whether `--entry` names a file, by any end of its path and in any letter case."""
    return bool(glob) and fnmatchcase(f"/{path}".casefold(), f"*/{glob}".casefold())


def _can_start(name: str, language: Language, sources: Mapping[str, bytes], wanted: Wanted) -> bool:
    source = sources[name]
    if wanted.has_grader(language):
        return not (has_main(language.family, source) or reads_input(source))
    if wanted.function and own_spelling(
        Program(name, language, name, ((name, source),)), wanted.function
    ):
        return True
    if wanted.function and not reads_input(source):
        return False
    if language.family == "python":
        return not only_defines(source)
    return language.family in _SCRIPT_FAMILIES or has_main(language.family, source)


def _closure(names: list[str], entry: str, needs: Callable[[str, str], list[str]]) -> set[str]:
    """Returns these files, those that they import or include, and theirs in turn."""
    found, waiting = set(names), list(names)
    while waiting:
        new = set(needs(waiting.pop(), entry)) - found
        found |= new
        waiting += new
    return found


def _units(
    entry: str, language: Language, own: Mapping[str, bytes], others: Mapping[str, bytes]
) -> list[str]:
    """Chooses which of the `others` are compiled along with a main file and what it includes.

    A broken scrap that the program cannot be using is left out. Of namesakes, the nearest counts.
    """
    if "{sources}" not in language.compile:
        return []
    home = os.path.dirname(entry) or "."
    by_name = {os.path.basename(name): name for name in own}
    for name in sorted(others, key=lambda name: (os.path.relpath(name, home).count("/"), name)):
        by_name.setdefault(os.path.basename(name), name)
    units = [name for name in by_name.values() if name not in own]
    code = b"\n".join(own.values())
    if language.family in ("c", "cpp"):
        return units if re.search(_DECLARED_ELSEWHERE, code) else []
    if language.family != "java":
        return units
    types = {name: set(re.findall(_JAVA_TYPE, others[name])) for name in units}
    used: list[str] = []
    while True:
        lacking = set(re.findall(rb"\w+", code)) - set(re.findall(_JAVA_TYPE, code))
        if not (name := next((name for name in units if types[name] & lacking), "")):
            return used
        used.append(name)
        code += b"\n" + others[name]


def _candidate(
    entry: str,
    language: Language,
    files: Mapping[str, bytes],
    code: Collection[str],
    included: Collection[str] = (),
) -> Candidate:
    """Makes a candidate whose paths start at the innermost folder that holds all of `code`."""
    # As with a Makefile's `-I include`.
    headers = {
        os.path.join(os.path.dirname(entry), inside): data
        for name, data in files.items()
        if (inside := f"/{name}".partition("/include/")[2])
    }
    folder = os.path.commonpath([os.path.dirname(name) for name in code])
    start = os.path.join(folder, "")
    inner = {
        name.removeprefix(start): data
        for name, data in {**headers, **files}.items()
        if name.startswith(start)
    }
    if language.family not in ("c", "cpp"):
        included = ()
    not_units = frozenset(name.removeprefix(start) for name in included)
    return Candidate(entry.removeprefix(start), language, inner, folder, not_units)
