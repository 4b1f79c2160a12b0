"""Records the files outside the cache that a build read, and notices when they change."""

import marshal
import os
import re
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from judge import cache
from judge.model.program import Language

RULES = "dependencies.d"  # where in its entry a compiler lists what it read, in make's syntax
_STAMPS = "dependencies"
# The hundreds of headers that change only along with the toolchain. The rest of /usr/include is
# watched, since people copy their own libraries there.
_SYSTEM_HEADER = r"/usr/(?:lib/(?:gcc|llvm|clang)|include/(?:c\+\+|\w+-linux-\w+|linux|bits|sys)/)"

_Stamp = tuple[int, ...] | list[str] | None


def entry(kind: str, key: str, language: Language, fill: Callable[[Path], None]) -> Path:
    """Returns a cache entry that `fill` compiles, and compiles again once a dependency changes."""

    def fill_and_record(folder: Path) -> None:
        started_ns = folder.stat().st_ctime_ns  # by the coarse clock that dates files
        fill(folder)
        _record(folder, language, started_ns)

    return cache.entry(kind, key, fill_and_record, is_current=_are_unchanged)


def _record(folder: Path, language: Language, started_ns: int) -> None:
    """Saves, in a build's entry, the present state of everything outside that the build read."""
    rules = folder / RULES
    read = set(_prerequisites(os.fsdecode(rules.read_bytes()))) if rules.exists() else set()
    names = {name for path in read for name in path.split("/")}
    own = f"{cache.cache_folder()}/"
    stamps: dict[str, _Stamp] = {}
    for path in {*read, *_named_by(language, names)}:
        if os.path.isabs(path) and not path.startswith(own) and not re.match(_SYSTEM_HEADER, path):
            # The compiler may have read a file before it was saved. No file has the empty stamp.
            stamps[path] = () if _edited_since(path, started_ns) else _stamp(path)
    (folder / _STAMPS).write_bytes(marshal.dumps(stamps))


def _are_unchanged(folder: Path) -> bool:
    """Tests whether all that `_record` saved in this entry is still as it was."""
    stamps = marshal.loads((folder / _STAMPS).read_bytes())
    return all(_stamp(path) == stamp for path, stamp in stamps.items())


def _prerequisites(rules: str) -> Iterator[str]:
    """Yields the paths after the colon of each rule in a compiler's list of dependencies."""
    for rule in rules.replace("\\\n", " ").split("\n"):
        for word in re.findall(r"(?:\\[ \t]|[^ \t])+", rule.partition(": ")[2]):
            yield word.replace("\\ ", " ")  # as rustc escapes it; the next is GCC's and Clang's way
            yield re.sub(r"\\([ \t#:])", r"\1", word).replace("$$", "$")


def _named_by(language: Language, names: set[str]) -> Iterator[str]:
    """Yields the files and folders that the user's own flags and search paths name.

    A compiler lists neither the libraries that it links, nor the places where it looked in vain
    and where a new header would win. `names` holds the parts of the paths that it did list.
    """
    search_paths = [value for name, value in language.environment if name.endswith("PATH")]
    for word in (*language.compile[1:], *search_paths):
        for path in re.findall(r"(?:^|^-[A-Za-z]+|[=:,@])(/[^=:,]+)", word):
            yield from _with_libraries_and_subfolders(path, names)


def _with_libraries_and_subfolders(path: str, names: set[str]) -> Iterator[str]:
    yield path
    for name in _listing(path):
        inner = os.path.join(path, name)
        if re.search(r"\.(?:a|so|dylib|rlib|jar)$", name):
            yield inner
        elif name in names and os.path.isdir(inner):
            yield from _with_libraries_and_subfolders(inner, names - {name})


def _stamp(path: str) -> _Stamp:
    """Returns what changes when a file is edited or replaced, or a folder gains or loses a name."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    if stat.S_ISDIR(status.st_mode):
        return _listing(path)
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _listing(folder: str) -> list[str]:
    try:
        return sorted(name for name in os.listdir(folder) if not name.startswith("."))
    except OSError:
        return []


def _edited_since(path: str, started_ns: int) -> bool:
    return os.path.isfile(path) and started_ns < os.stat(path).st_ctime_ns <= time.time_ns()
