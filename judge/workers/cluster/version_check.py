"""Identifies this copy of the judge, so that a cluster with another copy can be refused."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from judge.cache import digest
from judge.process.zygote import PACKAGE_FOLDER
from judge.version import VERSION

# Workers never use these. Listing what to leave out means that new code is covered by default.
_CLIENT_ONLY = ("api", "bundled", "cli", "report")
_SOURCE_SUFFIXES = (".py", ".c", ".h", ".hpp", ".java", ".cjs", ".go", ".rs")


@cache
def code_version() -> str:
    """Returns the version and a digest of the code: two checkouts may share a version number."""
    sources = (path.read_bytes() for path in shared_sources(Path(PACKAGE_FOLDER)))
    return f"{VERSION} (code {digest(*sources)[:8]})"


def shared_sources(package: Path) -> Iterator[Path]:
    """Yields the files that must be the same on the client and the workers, drivers included."""
    for path in sorted(package.rglob("*")):
        parts = path.relative_to(package).parts
        if parts[0] in _CLIENT_ONLY or "__pycache__" in parts:
            continue
        if path.suffix in _SOURCE_SUFFIXES:
            yield path
