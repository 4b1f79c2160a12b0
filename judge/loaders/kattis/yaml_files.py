"""A package's YAML files, with getters that name the file and the key when a value is wrong."""

import math
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

from judge.loaders.near_names import meant
from judge.loaders.reader import Reader
from judge.model.errors import InputError, suggestion
from judge.model.notes import Note

_NULLS = ("", "~", "null")
# A slip in one of these changes no verdict.
_DESCRIPTIVE_KEYS = (
    *("name", "uuid", "version", "author", "credits", "source", "source_url", "license", "hint"),
    *("rights_owner", "keywords", "languages", "description", "code", "input_validator_flags"),
    "input_validator_args",
)


class Document(NamedTuple):
    """A map from a YAML file. Scalars stay as they were spelled, so `1e-6` and `007` survive."""

    name: str  # the file, and the keys that lead to this map, for messages
    values: dict[str, Any]

    def error(self, key: str, message: str) -> InputError:
        return InputError(f"{self.name}: {key} {message}")

    def has(self, key: str) -> bool:
        return self.values.get(key, "") not in _NULLS

    def text(self, key: str, default: str = "") -> str:
        if not self.has(key):
            return default
        if not isinstance(value := self.values[key], str):
            raise self.error(key, "must be one value, not a list or a map")
        return value

    def choice(self, key: str, choices: Collection[str], default: str) -> str:
        if (word := self.text(key, default).casefold()) not in choices:
            raise self.error(key, f"cannot be {word!r}; {suggestion(word, choices)}")
        return word

    def words(self, key: str) -> tuple[str, ...]:
        """Reads a value as a list of words, whether it is a list or one string."""
        value = self.values[key] if self.has(key) else ""
        if isinstance(value, str):
            return tuple(value.split())
        if not (isinstance(value, list) and all(isinstance(word, str) for word in value)):
            raise self.error(key, "must be a list of words")
        if any("\0" in word for word in value):
            raise self.error(key, "holds a null character; remove it")
        return tuple(value)

    def numbers(self, key: str) -> list[float]:
        try:
            numbers = [float(word) for word in self.words(key)]
        except ValueError:
            numbers = [math.nan]
        if any(map(math.isnan, numbers)):
            raise self.error(key, f"must be numeric, not {' '.join(self.words(key))!r:.60}")
        return numbers

    def number(self, key: str, default: float, low: float = -1e300, high: float = 1e300) -> float:
        if not self.has(key):
            return default
        if len(numbers := self.numbers(key)) != 1 or not low <= numbers[0] <= high:
            bounds = f" from {low:g} to {high:g}" if high < 1e300 else ""
            raise self.error(key, f"must be one number{bounds}")
        return numbers[0]

    def section(self, key: str) -> "Document":
        value = self.values[key] if self.has(key) else {}
        if not isinstance(value, dict):
            raise self.error(key, "must be a map of keys to values")
        return Document(f"{self.name}: {key}", value)

    def unknown_keys(self, known: Collection[str]) -> list[Note]:
        """Returns a note on each unknown key, as real packages have them.

        Raises InputError for a slip of a key that decides verdicts.
        """
        for key in self.values:
            intended = None if key in known else meant(key, known)
            if intended and intended not in (*_DESCRIPTIVE_KEYS, *self.values):
                raise self.error(repr(key), f"is not a key; did you mean {intended!r}?")
        return [
            Note(f"{self.name}: the key {key!r} is ignored; {suggestion(key, known)}")
            for key in self.values
            if key not in known
        ]


def read_document(reader: Reader, path: Path, substitute: Callable[[str], str] = str) -> Document:
    """Reads a YAML map. A missing or empty file is an empty map."""
    name = reader.shown(path)
    if not (path.exists() or path.is_symlink()):
        return Document(name, {})
    import yaml

    class MergingLoader(yaml.BaseLoader):
        """Keeps scalars as text, as its base does, and applies merge keys (`<<: *anchor`)."""

        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            values = super().construct_mapping(node, deep)
            merged = values.pop("<<", [])
            for other in merged if isinstance(merged, list) else [merged]:
                if not isinstance(other, dict):
                    raise yaml.MarkedYAMLError(None, None, "`<<` needs a map", node.start_mark)
                values |= {key: value for key, value in other.items() if key not in values}
            return values

    try:
        values = yaml.load(substitute(reader.text(path)), MergingLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise reader.error(path, f"broken YAML ({error.problem}); correct it", line) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        cause = str(error).splitlines()[0]
        raise reader.error(path, f"broken YAML ({cause}); correct it") from None
    except RecursionError:
        raise reader.error(path, "is nested too deeply; flatten it") from None
    if values is None or values in _NULLS:
        return Document(name, {})
    if not isinstance(values, dict):
        raise reader.error(path, "must be a map; write each line as key: value")
    return Document(name, values)
