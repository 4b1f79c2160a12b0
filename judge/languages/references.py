"""The other source files that one source file refers to, by each language's own rules."""

import os
import re
import sys
from collections.abc import Callable, Iterator

from judge.languages import files, python_source

# Each alternative is skipped as a whole: an escape, two kinds of comment and two of string.
_NOT_CODE = rb"""\\.|//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*[']"""
# From `#if 0` to the next conditional directive, which may be a nested one.
_DISABLED_BLOCK = rb"(?ms)^[ \t]*#[ \t]*if[ \t]+0[ \t\r]*$.*?(?=^[ \t]*#[ \t]*(?:if|el|endif))"
_JAVA_SOLUTION = rb"\bvoid\s+main\b|\bclass\s+Solution\b"
_JAVA_LIBRARY = frozenset(
    {"ArrayDeque", "ArrayList", "Arrays", "BigDecimal", "BigInteger", "BitSet", "Calendar"}
    | {"Character", "Collections", "Comparator", "Date", "Deque", "Double", "HashMap", "HashSet"}
    | {"Integer", "LinkedList", "List", "ListNode", "Long", "Map", "Math", "Number", "Pair"}
    | {"Pattern", "Point", "PriorityQueue", "Queue", "Random", "Scanner", "Set", "Stack", "String"}
    | {"StringBuilder", "TreeMap", "TreeNode", "TreeSet", "Vector"}
)


def referred_to(family: str, path: str, source: bytes, home: str) -> Iterator[str]:
    """Yields the code files that a source imports or includes.

    `home` is the folder of the program's main file.
    """
    if candidates := _CANDIDATES.get(family):
        for candidate in candidates(path, source, home):
            if "\0" not in candidate and files.is_code(candidate):
                yield os.path.normpath(candidate)


def _python(path: str, source: bytes, home: str) -> Iterator[str]:
    # A module that was found on `sys.path` imports its neighbours from there too.
    roots = {home, os.path.dirname(path), *_added_to_sys_path(path, source)}
    for root in sorted(roots):
        yield from _python_modules(path, source, root)


def _added_to_sys_path(path: str, source: bytes) -> Iterator[str]:
    """Yields the folders near a source that its lines about `sys.path` may mean."""
    if b"sys.path" not in source:
        return
    for line in re.findall(rb"(?m)^[^#\n]*(?:sys\.path|__file__).*", source):
        strings = [os.fsdecode(each) for each in re.findall(rb"""["']([^"'\0]*)["']""", line)]
        levels = len(re.findall(rb"dirname|pardir|parent", line))
        levels += sum(map(int, re.findall(rb"parents\[(\d)\]", line)))
        for up in range(min(levels, 4) + 1):
            parts = [".."] * up + [each.strip("/") for each in strings]
            yield os.path.normpath(os.path.join(os.path.dirname(path), *parts))


def _python_modules(path: str, source: bytes, home: str) -> Iterator[str]:
    for module, names in python_source.imports(source):
        dots = len(module) - len(module.lstrip("."))
        base = os.path.join(os.path.dirname(path), *[".."] * (dots - 1)) if dots else home
        if module in sys.stdlib_module_names and not _replaces(module, names, source, home):
            continue
        for part in filter(None, module.split(".")):
            base = os.path.join(base, part)
            yield from (f"{base}.py", f"{base}/__init__.py")
        if names and os.path.isdir(base):
            for name in names:
                yield from (f"{base}/{name}.py", f"{base}/{name}/__init__.py")


def _replaces(module: str, names: tuple[str, ...], importer: bytes, home: str) -> bool:
    """Tests whether a sibling such as `bisect.py` is meant in place of the standard module."""
    if not os.path.isfile(path := os.path.join(home, f"{module}.py")):
        return False
    sibling = files.read(path)
    if any(other.module == module for other in python_source.imports(sibling)):
        return False
    used = names or re.findall(rf"\b{module}\.(\w+)", python_source.text_of(importer))
    return any(python_source.binds(sibling, name) for name in used)


def _c(path: str, source: bytes, home: str) -> Iterator[str]:
    source = re.sub(_DISABLED_BLOCK, b"", source)
    for name in _relative(rb'#[ \t]*include[ \t]*["<]([^">\n]+)[">]', source):
        yield from (os.path.join(os.path.dirname(path), name), os.path.join(home, name))


def _java(path: str, source: bytes, home: str) -> Iterator[str]:
    code = os.fsdecode(re.sub(_NOT_CODE, b" ", source))
    folders = [os.path.dirname(path)]
    package = re.search(r"\bpackage\s+([\w.]+)", code)
    root = os.path.join(folders[0], *[".."] * len(package[1].split("."))) if package else home
    declared = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code))
    for static, name, star in re.findall(r"\bimport\s+(static\s+)?(\w+(?:\.\w+)*)(\.\*)?", code):
        parts = name.split(".")
        if star and not static:
            folders.append(os.path.join(root, *parts))
        else:
            declared.add(parts[-1])
            yield from (os.path.join(root, *each) + ".java" for each in (parts, parts[:-1]))
    for name in sorted(set(re.findall(r"(?<![\w.])[A-Z]\w*", code)) - declared):
        for candidate in filter(os.path.isfile, (f"{each}/{name}.java" for each in folders)):
            # `Stack.java` with a `main` solves a problem of that name, and is not the type meant.
            if name not in _JAVA_LIBRARY or not re.search(_JAVA_SOLUTION, files.read(candidate)):
                yield candidate


def _javascript(path: str, source: bytes, home: str) -> Iterator[str]:
    pattern = rb"""\b(?:require|import|from)\s*\(?\s*["'`](\.{1,2}/[^"'`\n]*)["'`]"""
    for name in _relative(pattern, source):
        for ending in ("", ".js", "/index.js"):
            yield os.path.join(os.path.dirname(path), name + ending)


def _typescript(path: str, source: bytes, home: str) -> Iterator[str]:
    for candidate in _javascript(path, source, home):
        yield candidate
        yield re.sub(r"\.([cm]?)js$", r".\1ts", candidate)


def _rust(path: str, source: bytes, home: str) -> Iterator[str]:
    folder = os.path.dirname(path)
    for name in _relative(rb"\bmod\s+(\w+)\s*;", source):
        for base in (folder, os.path.splitext(path)[0]):
            yield from (f"{base}/{name}.rs", f"{base}/{name}/mod.rs")
    for name in _relative(rb'(?:#\[\s*path\s*=|\binclude!\s*\()\s*"([^"\n]+)"', source):
        yield os.path.join(folder, name)


def _relative(pattern: bytes, source: bytes) -> Iterator[str]:
    """Yields the relative paths that a pattern finds outside comments and strings."""
    names = map(os.fsdecode, filter(None, re.findall(pattern + b"|" + _NOT_CODE, source)))
    return (name for name in names if not os.path.isabs(name))


_CANDIDATES: dict[str, Callable[[str, bytes, str], Iterator[str]]] = {
    "python": _python,
    "c": _c,
    "cpp": _c,
    "java": _java,
    "javascript": _javascript,
    "typescript": _typescript,
    "rust": _rust,
}
