"""Turns a source file, or a folder of them, into a `Program` that holds all that it needs."""

import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from judge.languages import files, python_source
from judge.languages.python_interpreter import with_interpreter
from judge.languages.references import referred_to
from judge.languages.table import SCRIPTS, LanguageTable, how_to_add
from judge.model.errors import InputError, suggestion
from judge.model.execution import MIB
from judge.model.program import Language, Program
from judge.model.shape import CODEC, plain_name


def load_program(
    path: Path,
    table: LanguageTable,
    *,
    name: str | None = None,
    function: str | None = None,
    extra_files: Iterable[tuple[str, bytes]] = (),
    entry: str | None = None,
    is_answer: Callable[[str], bool] | None = None,
    within: str = "/",
    listed: Iterable[Path] | None = None,
    graders: Iterable[Program] = (),
) -> Program:
    """Reads a source file or folder, with the helpers that it needs.

    `extra_files` go beside the sources and replace any of the same name. `entry` names the main
    file or class. The program is called through `function` only if it defines it.

    `is_answer` is given for a solution, which gets no helper that passes this test, and no
    file that only its dead code imports. No import or include leads out of the folder `within`.

    `listed` are a folder's files, if the caller has its own rule for those. The program is linked
    with the one of the `graders` that is in its language.
    """
    location = os.path.abspath(path)
    is_folder = os.path.isdir(location)
    home = location if is_folder else os.path.dirname(location)
    own = _Collection(is_answer)
    if not is_folder:
        own.add_all([location])
    elif listed is None:
        own.add_helpers(files.files_under(f"{home}/"))
    else:
        own.add_all(map(os.path.abspath, listed))
    written = list(own.contents)
    own.contents.update((os.path.join(home, extra), data) for extra, data in extra_files)

    language = _folder_language(path, written, table) if is_folder else _file_language(path, table)
    code = [p for p in own.contents if p in written[:1] and not is_folder] + [
        p for p in own.contents if _is_unit(p, language, table)
    ]
    if language is SCRIPTS:
        main = f"{home}/build" if f"{home}/build" in own.contents else f"{home}/run"
    elif is_folder or entry:
        main = _main_file(path, {p: own.contents[p] for p in code}, language, entry)
    else:
        main = location
    language = _by_shebang(language, own.contents[main], table)

    if is_answer and b"leetgo" in own.contents[main] and os.path.isfile(f"{home}/testcases.txt"):
        own.contents[main] = _submitted_part(own.contents[main])

    if not is_folder:
        own.add_helpers(files.helpers_in(home))
    own.follow_references(code, language.family, main, function, within)
    start = placed = grader_path = ""
    for grader in (each for each in graders if is_linkable(each.language, language)):
        from judge.languages.graders import link

        placed, start, code = link(grader, own.contents, main, code)
        grader_path = grader.path
    root = os.path.commonpath([home, *map(os.path.dirname, own.contents)])
    cut = len(root.rstrip("/")) + 1
    folder = root if path.is_absolute() else os.path.relpath(root)
    program = Program(
        name=name or os.path.basename(location),
        language=language,
        entry=main[cut:],
        files=tuple(sorted((p[cut:], data) for p, data in own.contents.items())),
        folder="" if folder == "." else folder,
        units=tuple(sorted({p[cut:] for p in code if p != main})),
        start=start[cut:],
        grader=(placed[cut:], grader_path) if placed else None,
    )
    program = with_interpreter(program, is_solution=is_answer is not None)
    if function is not None and (own_name := own_spelling(program, function)):
        return with_function(program, own_name)
    return program


def is_linkable(grader: Language, solution: Language) -> bool:
    """Tests whether a grader in one language serves solutions in another, as for PyPy."""
    return (grader.family or grader.name) == (solution.family or solution.name)


def with_function(program: Program, function: str) -> Program:
    """Returns the program set to be called through a function or class that it defines."""
    from judge.languages.shapes import shape_of

    program = program._replace(function=function)
    return program._replace(shape=shape_of(program))


def own_spelling(program: Program, function: str) -> str | None:
    """Returns the name by which a solution defines a function: `two_sum` for Rust's `twoSum`."""
    if defines(program, function):
        return function
    if program.language.family != "rust":
        return None
    names = (os.fsdecode(each) for each in re.findall(rb"\bfn\s+(\w+)", program.source))
    alike = (name for name in names if plain_name(name) == plain_name(function))
    return next((name for name in alike if defines(program, name)), None)


def defines(program: Program, name: str) -> bool:
    """Tests whether the source defines this function, by itself or in `class Solution`.

    In Python, importing or assigning the name counts too.
    """
    if program.language.family != "python":
        if name.encode() not in program.source and name != CODEC:
            return False
        from judge.languages.signatures import declares

        return declares(program, name)
    if python_source.binds(program.source, name):
        return True
    contents = dict(program.files)
    home = os.path.dirname(program.entry)
    return any(
        python_source.binds(contents.get(os.path.join(home, *module.split(".")) + ".py", b""), name)
        for module, names in python_source.imports(program.source)
        if "*" in names
    )


class _Collection:
    """Gathers a program's files by absolute path, within the limits on size and count."""

    def __init__(self, is_answer: Callable[[str], bool] | None) -> None:
        self._is_answer = is_answer
        self.contents: dict[str, bytes] = {}
        self._size = 0

    def add_all(self, paths: Iterable[str]) -> None:
        for path in paths:
            if path not in self.contents:
                self.contents[path] = files.read(path)
                self._size += len(self.contents[path])
                too_many = len(self.contents) > files.MAX_PROGRAM_FILES
                if too_many or self._size > files.MAX_PROGRAM_MIB * MIB:
                    raise files.too_large(path)

    def add_helpers(self, paths: Iterable[str]) -> None:
        is_answer = self._is_answer
        self.add_all(
            path for path in paths if not (is_answer and is_answer(path)) or files.is_code(path)
        )

    def follow_references(
        self, starts: list[str], family: str, main: str, function: str | None, within: str
    ) -> None:
        """Adds the files that the starting ones import or include, and theirs in turn."""
        home = os.path.dirname(main)
        prunes = family == "python" and self._is_answer is not None
        waiting, seen = list(starts), set(starts)
        deferred: set[str] = set()  # files with an import that nothing seen so far runs
        while waiting:
            path = waiting.pop()
            source = self.contents[path]
            self.add_helpers(files.named_dot_files(home, source))
            self.add_helpers(files.named_data_files(home, source))
            found = set(referred_to(family, path, source, home)) - seen
            found = {each for each in found if each.startswith(os.path.join(within, ""))}
            if found and prunes:
                from judge.languages.python_flow import running_code

                called = {function or ""} | self._words_in(seen - {path})
                running = running_code(source, called, is_main=path in starts)
                if not found <= (live := set(referred_to(family, path, running, home))):
                    deferred.add(path)
                found &= live
            self.add_all(sorted(found))
            seen |= found
            waiting += found
            if found:  # a new file may call a function that looked unused
                waiting += deferred

    def _words_in(self, paths: Iterable[str]) -> set[str]:
        texts = (python_source.text_of(self.contents[path]) for path in paths)
        return {word for text in texts for word in re.findall(r"\w+", text)}


def _submitted_part(source: bytes) -> bytes:
    """Drops the test code that leetgo puts around a solution. Line numbers stay as they are."""
    if found := re.search(rb"(?s)@lc code=begin[^\n]*(\n.*\n)[^\n]*@lc code=end", source):
        return b"\n" * source.count(b"\n", 0, found.start(1)) + found[1]
    return source


def _file_language(path: Path, table: LanguageTable) -> Language:
    if language := table.for_path(path):
        return language
    known = " ".join(extension for row in table.rows for extension in row.extensions)
    raise InputError(
        f"{path}: no language has this extension; use one of {known}, or {how_to_add()}"
    )


def _folder_language(folder: Path, paths: list[str], table: LanguageTable) -> Language:
    home = os.path.abspath(folder)
    if f"{home}/build" in paths or f"{home}/run" in paths:
        return SCRIPTS
    languages = [language for path in paths if (language := table.for_path(path))]
    if not languages:
        raise InputError(f"{folder}: it holds no source in a known language, and no `run` script")
    return max(dict.fromkeys(languages), key=languages.count)


def _is_unit(path: str, language: Language, table: LanguageTable) -> bool:
    return table.for_path(path) == language


def _by_shebang(language: Language, source: bytes, table: LanguageTable) -> Language:
    first_line = source[:200].removeprefix(b"\xef\xbb\xbf").partition(b"\n")[0]
    if language.family == "python" and first_line.startswith(b"#!") and b"pypy" in first_line:
        return table.named("pypy") or language
    return language


def _main_file(folder: Path, code: dict[str, bytes], language: Language, entry: str | None) -> str:
    stems = {path: os.path.splitext(path)[0] for path in code}
    if entry:
        for path, stem in stems.items():
            if path.endswith(f"/{entry}") or stem.endswith("/" + entry.replace(".", "/")):
                return path
        if language.family != "java":  # there it may name a class in a file of any name
            names = map(os.path.basename, code)
            raise InputError(f"{folder}: no entry point {entry!r}; {suggestion(entry, names)}")
    if len(code) == 1:
        return next(iter(code))
    nearest_first = sorted(code, key=lambda path: (path.count("/"), path))
    for usual in ("__main__", "main", os.path.basename(folder).lower()):
        for path in nearest_first:
            if os.path.basename(stems[path]).lower() == usual:
                return path
    from judge.languages.signatures import has_main

    if starting := [path for path in nearest_first if has_main(language.family, code[path])]:
        return starting[0]
    # In a language with no `main`, the program starts at the one file that no other imports.
    home = os.path.abspath(folder)
    imported = {
        other for path in code for other in referred_to(language.family, path, code[path], home)
    }
    return next((path for path in nearest_first if path not in imported), nearest_first[0])
