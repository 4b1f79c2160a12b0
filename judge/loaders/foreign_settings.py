"""Refuses cases whose own judge would use a checker that this run does not have."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from judge.loaders.reader import Reader

_YAML_CHECKER = (
    rb"(?m)^\s*(checker|checker_type|interactor|interactive|custom_judge)\s*:"
    rb"""(?![ \t]*["']?(default|standard|false|null|~)["']?\s*$)"""
)
# What shows, in each judge's settings, that outputs are not simply compared as tokens.
_NAMES_A_CHECKER = {
    "config.yaml": _YAML_CHECKER,  # Hydro
    "init.yml": _YAML_CHECKER,  # DMOJ
    "task.yaml": _YAML_CHECKER,  # CMS
    # UOJ
    "problem.conf": rb"(?s)\A(?!.*use_builtin_checker\s+[nw]cmp\b).*\b(n_tests|use_builtin_)",
    "info.toml": rb"\[\[tests\]\]|(?m:^\s*checker\s*=)",  # Library Checker always has one
    "problem.xml": rb'<interactor\b|<checker\b(?![^>]*"std::[nw]cmp\.cpp")',  # Polygon
    "problem.json": rb'"has_(checker|manager)"\s*:\s*true',  # TPS
    "problem.yaml": rb"(?m)^(validation\s*:.*custom|type\s*:.*interactive)",  # Kattis
    "domjudge-problem.ini": rb"""(?m)^\s*special_(compare|run)\s*=[ \t]*["']?\w""",
}
_CMS_CHECKER_FOLDERS = ("check", "cor")


def refuse_foreign_checkers(reader: Reader, folders: Iterable[Path], advice: str) -> None:
    """Raises InputError if another judge's settings in one of the folders name a checker."""
    for folder in folders:
        for name, pattern in _NAMES_A_CHECKER.items():
            if not os.path.isfile(f"{folder}/{name}"):
                continue
            by_folder = name == "task.yaml" and any(
                (folder / each).is_dir() for each in _CMS_CHECKER_FOLDERS
            )
            if by_folder or re.search(pattern, reader.head(folder / name)):
                raise reader.error(
                    folder / name,
                    f"calls for a checker or an interactor, but this file is not read; {advice}",
                )
