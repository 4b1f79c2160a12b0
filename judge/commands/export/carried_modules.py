"""Copies some of the judge's own modules into a zip, so that a package can run without it."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_ROOT = Path(__file__).parents[3]  # the folder that holds `judge/`


def zipped_with_imports(module: str) -> bytes:
    """Returns a zip of the module and of every module of the judge that it may import.

    Packages' `__init__.py` files are left empty, as the top one names every command.
    """
    sources: dict[str, bytes] = {}
    waiting = [module]
    while waiting:
        path = Path(*waiting.pop().split(".")).with_suffix(".py")
        if str(path) not in sources and (_ROOT / path).is_file():
            source = sources[str(path)] = (_ROOT / path).read_bytes()
            sources.update({f"{folder}/__init__.py": b"" for folder in path.parents[:-1]})
            waiting += _imported(source)
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(sources):
            archive.writestr(ZipInfo(name), sources[name], ZIP_DEFLATED)
    return buffer.getvalue()


def _imported(source: bytes) -> Iterator[str]:
    """Yields the names that a source imports from the judge. Only some of them are modules."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module and node.module.startswith("judge."):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
