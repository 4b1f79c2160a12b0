"""The flags that apply to a package, whatever its format."""

from collections.abc import Iterable
from pathlib import Path

from judge.loaders.generators import flagged_generators, load_generators
from judge.loaders.overrides import Overrides, flag
from judge.loaders.problem_toml import Settings, read_settings
from judge.loaders.reader import Reader
from judge.loaders.roles import load_helper
from judge.model.errors import InputError
from judge.model.problem import Problem

_ALLOWED: tuple[str, ...] = ("time_limit", "memory_limit", "output_limit", "generators")
_ALLOWED += ("std", "define", "include", "pypy")


def flagged_settings(reader: Reader, overrides: Overrides) -> Settings:
    """Reads the limits that flags give. Raises InputError for a flag about checking."""
    for field, value in overrides._asdict().items():
        if value not in (None, ()) and field not in _ALLOWED:
            raise InputError(f"{flag(field)}: a package decides this for itself; leave it out")
    return read_settings(reader, None, overrides)


def with_flagged_generators(
    reader: Reader, problem: Problem, overrides: Overrides, testlib_folders: Iterable[Path]
) -> Problem:
    """Adds the generators and the constraints.py that `--gen` names."""
    flagged, declaration = flagged_generators(reader, overrides)
    calls = [(load_helper(reader, path, testlib_folders), words) for path, words in flagged]
    constraints = load_helper(reader, declaration, ()) if declaration else None
    groups = {case.group.partition("/")[0] for case in problem.cases}
    generators = load_generators(reader, calls, constraints, groups, Settings(), overrides)
    return problem._replace(generators=generators, constraints=constraints)
