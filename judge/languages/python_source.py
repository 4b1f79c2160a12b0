"""What a Python source imports and defines, found without running it."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

# What the compiler raises for a source that it refuses: bad syntax, a null byte, deep nesting.
REFUSED = (SyntaxError, ValueError, RecursionError, MemoryError)


class Import(NamedTuple):
    module: str  # with the leading dots of a relative import
    names: tuple[str, ...] = ()  # what `from` takes


def text_of(source: bytes) -> str:
    return source.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")


def imports(source: bytes) -> Iterator[Import]:
    """Yields every import, found by pattern. Text in a string may count too."""
    pattern = r"(?m)(?:^|[;:])[ \t]*(?:from +([\w.]+) +)?import\b *(\([^)]*|[^\n;#]*)"
    for module, listed in re.findall(pattern, text_of(source).replace("\\\n", " ")):
        items = (item.split() for item in re.sub(r"#.*|\(", "", listed).split(","))
        names = tuple(words[0] for words in items if words)
        yield from [Import(module, names)] if module else map(Import, names)


def binds(source: bytes, name: str) -> bool:
    """Tests whether `name` is defined, assigned or imported at the top level, or in `Solution`."""
    if name.encode() not in source:
        return False
    import symtable

    text = text_of(source)
    try:
        with warnings.catch_warnings(action="ignore"):
            module = symtable.symtable(text, "<source>", "exec")
    except REFUSED:
        # Its build will show the syntax error, which says more than "no such function" would.
        return re.search(rf"(?m)(\bdef\s+|^){re.escape(name)}\b", text) is not None
    scopes = [module, *(s for s in module.get_children() if s.get_name() == "Solution")]
    symbols = (scope.lookup(name) for scope in scopes if name in scope.get_identifiers())
    return any(symbol.is_assigned() or symbol.is_imported() for symbol in symbols)
