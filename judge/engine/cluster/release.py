"""Tells one copy of the judge from another. Other versions call `release`, so keep its name."""

from functools import cache
from pathlib import Path

from judge.languages.cache import digest
from judge.process.zygote import PACKAGE_FOLDER
from judge.version import VERSION

# The code that workers run. How reports look, say, need not be the same on both sides.
_SHARED_PACKAGES = ("model", "process", "languages", "checking", "inputs", "engine")


@cache
def release() -> str:
    """The version and a digest of the code, since two checkouts may differ under one number."""
    root = Path(PACKAGE_FOLDER)
    sources = sorted(path for name in _SHARED_PACKAGES for path in (root / name).rglob("*.py"))
    return f"{VERSION} (code {digest(*(path.read_bytes() for path in sources))[:8]})"
