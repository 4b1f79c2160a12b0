"""Tells which cases are whose, in a folder that holds the solutions of several problems."""

from pathlib import Path

OWN_SUFFIX = ".cases"


def own_folder(solution: Path) -> Path:
    """Returns the folder for one file's cases and settings: `A.cases` for `A.py`."""
    return solution.with_suffix(OWN_SUFFIX)
