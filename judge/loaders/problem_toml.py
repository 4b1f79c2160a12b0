"""problem.toml, and the flags that override it. Both pass through the same checks."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.loaders.overrides import Overrides, flag
from judge.loaders.reader import Reader
from judge.model.errors import InputError, suggestion
from judge.model.limits import Limits
from judge.model.problem import PROGRAM_PROTOCOLS, CompareMode, Comparison, Protocol

SETTINGS_FILE = "problem.toml"
MAX_TIME_S = 600
MAX_MEMORY_MIB = 65_536
MAX_OUTPUT_MIB = 16_384
MAX_GENERATED = 100_000


class Subtask(NamedTuple):
    points: float
    requires: tuple[str, ...] = ()


class Settings(NamedTuple):
    """A problem's settings. Every field but the last three is a key of problem.toml."""

    title: str = ""
    time_limit: float | None = None
    memory_limit: float | None = None
    output_limit: float | None = None
    function: str | None = None
    reference: str | None = None
    compare: CompareMode | None = None
    float_tolerance: float | None = None
    ignore_case: bool | None = None
    protocol: Protocol | None = None
    input_file: str | None = None
    output_file: str | None = None
    grader: tuple[str, ...] = ()
    generate: Mapping[str, int] = {}
    subtasks: Mapping[str, Subtask] = {}
    source: tuple[str, str] = ("", "")  # the file's name and text, for messages
    from_flags: frozenset[str] = frozenset()
    folder: Path = Path()  # of the file that names the graders

    def error(self, key: str, message: str, *, entry: str = "") -> InputError:
        """Makes an error about a key, or an entry of its table, naming the line or flag that gave
        it.
        """
        if key in self.from_flags:
            return InputError(f"{flag(key)}: {message}")
        name, text = self.source
        line = _line_of(text, key, 1)
        if entry and line:
            line = _line_of(text, entry, line + 1) or line
        where = f"{name}:{line}" if line else name
        return InputError(f"{where}: {message}")

    def limits(self, defaults: Limits) -> Limits:
        output_mib = self.output_limit or defaults.output_mib
        return defaults._replace(
            time_s=self.time_limit or defaults.time_s,
            memory_mib=self.memory_limit or defaults.memory_mib,
            output_mib=output_mib,
            scratch_mib=max(defaults.scratch_mib, output_mib if self.output_file else 0),
        )

    def comparison(self, default: Comparison) -> Comparison:
        chosen = Comparison(self.compare) if self.compare else default
        if self.ignore_case is not None:
            chosen = chosen._replace(ignore_case=self.ignore_case)
        if (tolerance := self.float_tolerance) is None:
            return chosen
        return chosen._replace(absolute_tolerance=tolerance, relative_tolerance=tolerance)


def read_settings(
    reader: Reader, path: Path | None, overrides: Overrides, base: Settings | None = None
) -> Settings:
    """Reads and checks problem.toml, if there is one. It goes over `base`, and flags over both."""
    settings = base or Settings()
    if path is not None:
        text = reader.text(path)
        given = _parse(reader, path, text)
        if "grader" in map(_plain, given):
            settings = settings._replace(folder=path.parent)
        settings = _updated(settings._replace(source=(reader.shown(path), text)), given)
    flags = {
        key: value
        for key, value in overrides._asdict().items()
        if key in _CHECKS and value is not None
    }
    settings = _updated(settings._replace(from_flags=frozenset(flags)), flags)
    if settings.compare is CompareMode.EXACT and settings.float_tolerance is not None:
        if "compare" in flags and "float_tolerance" not in flags:
            return settings._replace(float_tolerance=None)
        raise settings.error("float_tolerance", "an exact comparison has no tolerance; drop one")
    if settings.input_file and settings.input_file == settings.output_file:
        raise settings.error("output_file", "the input file has the same name; rename one")
    return settings


def _parse(reader: Reader, path: Path, text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except RecursionError:
        raise reader.error(path, "is nested too deeply; flatten it") from None
    except ValueError as error:
        cause, _, place = str(error).partition(" (at ")
        position = re.match(r"line (\d+)", place)
        line = int(position[1]) if position else len(text.splitlines())
        if "overwrite" in cause or "twice" in cause:
            advice = "this key is given twice; keep one"
        else:
            advice = f'broken TOML ({cause}); write key = 2.5, or key = "text" in straight quotes'
        raise reader.error(path, advice, line) from None


def _updated(settings: Settings, given: Mapping[str, object]) -> Settings:
    values: dict[str, Any] = {}
    for spelled, value in given.items():
        key = _plain(spelled)
        if key not in _CHECKS:
            raise settings.error(spelled, f"unknown key {spelled!r}; {suggestion(key, _CHECKS)}")
        if key in values:
            raise settings.error(spelled, f"{key} is given twice; keep one")
        try:
            values[key] = _CHECKS[key](value)
        except _BadEntry as error:
            entry, cause = error.args
            raise settings.error(key, f"[{key}] {entry} {cause}", entry=entry) from None
        except ValueError as error:
            cause = str(error) if key in settings.from_flags else f"{key} {error}"
            raise settings.error(key, cause) from None
    return settings._replace(**values)


def _plain(key: str) -> str:
    return key.casefold().replace("-", "_")


def _line_of(text: str, key: str, first: int) -> int | None:
    """Finds the line that starts with a key, since tomllib keeps no positions."""
    start = re.compile(rf"""[\s\[]*(\w+\.)?["']?{re.escape(_plain(key))}["']?\s*[=.\]]""")
    lines = enumerate(text.split("\n")[first - 1 :], first)
    return next((number for number, line in lines if start.match(_plain(line))), None)


class _BadEntry(Exception):
    """The name of a table's entry, and what is wrong with it."""


def number(value: object, most: float, unit: str) -> float:
    """Checks a positive number.

    Like the checks below, it raises ValueError with the rule broken.
    """
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise ValueError(f"must be a bare number of {unit}, not {value!r:.60}")
    if not 0 < value <= most:
        raise ValueError(f"is in {unit}, and must be above 0 and at most {most:,}, not {value!r}")
    return value


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"must be one piece of text in quotes, not {value!r:.60}")
    return value


def _boolean(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"must be true or false, with no quotes, not {value!r:.60}")
    return value


def _choice(value: object, choices: list[str]) -> str:
    if (word := _text(value).strip().casefold()) not in choices:
        raise ValueError(f"cannot be {value!r}; {suggestion(word, map(str, choices))}")
    return word


def _tolerance(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not value >= 0:
        raise ValueError(f"must be a bare number such as 1e-6, not {value!r:.60}")
    if value >= 1:
        guess = f"did you mean {1 / value:g}?" if 100 <= value < 1e30 else "use one such as 1e-6"
        raise ValueError(f"of {value!r} would accept almost any number; {guess}")
    return value


def _function(value: object) -> str:
    if not (name := _text(value)).isidentifier():
        raise ValueError(f'must be a bare name such as "solution", not {name!r}')
    return name


def _reference(value: object) -> str:
    if isinstance(value, list) and len(value) > 1:
        raise ValueError(f"names {len(value)} solutions, but a problem has one; keep one name")
    return _text(value)


def _files(value: object) -> tuple[str, ...]:
    return tuple(map(_text, value if isinstance(value, list | tuple) else [value]))


def file_name(value: object) -> str:
    if (name := _text(value)) in ("", ".", "..") or "/" in name or not name.isprintable():
        raise ValueError(f'must be a file name with no folder, such as "gift.in", not {name!r}')
    return name


def _count(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= MAX_GENERATED:
        raise ValueError(f"must be a number of cases from 0 to {MAX_GENERATED:,}, not {value!r}")
    return value


def _subtask(value: object) -> Subtask:
    given = value if isinstance(value, dict) else {"points": value}
    fields = {_plain(key): field for key, field in given.items()}
    if unknown := [key for key in fields if key not in Subtask._fields]:
        raise ValueError(f"has no key {unknown[0]!r}; {suggestion(unknown[0], Subtask._fields)}")
    if "points" not in fields:
        raise ValueError("has no points; add points = 30, say")
    points = 0 if fields["points"] == 0 else number(fields["points"], 10**9, "points")
    requires = fields.get("requires", [])
    names = requires if isinstance(requires, list) else [requires]
    return Subtask(points, tuple(map(_text, names)))


def _table(value: object, check: Callable[[object], object]) -> dict[str, object]:
    if not isinstance(value, dict):
        raise ValueError("must be a table: put its name in [brackets], with name = number below")
    entries = {}
    for name, entry in value.items():
        is_group_named_grader = _plain(name) == "grader" and not isinstance(entry, str | list)
        if _plain(name) in _CHECKS and not is_group_named_grader:
            raise _BadEntry(name, "is a setting of the problem; move it above the first table")
        try:
            entries[name] = check(entry)
        except ValueError as error:
            raise _BadEntry(name, str(error)) from None
    return entries


_CHECKS: dict[str, Callable[[object], object]] = {
    "title": _text,
    "time_limit": lambda value: number(value, MAX_TIME_S, "seconds"),
    "memory_limit": lambda value: number(value, MAX_MEMORY_MIB, "MiB"),
    "output_limit": lambda value: number(value, MAX_OUTPUT_MIB, "MiB"),
    "function": _function,
    "reference": _reference,
    "compare": lambda value: CompareMode(_choice(value, list(CompareMode))),
    "float_tolerance": _tolerance,
    "ignore_case": _boolean,
    "protocol": lambda value: Protocol(_choice(value, list(PROGRAM_PROTOCOLS))),
    "input_file": file_name,
    "output_file": file_name,
    "grader": _files,
    "generate": lambda value: _table(value, _count),
    "subtasks": lambda value: _table(value, _subtask),
}
