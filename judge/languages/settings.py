"""Reads the `[languages.NAME]` tables of the user's settings file."""

import os
import re
import shlex
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from judge.model.errors import InputError, suggestion
from judge.model.program import Language

_KEYS = ("extensions", "compile", "run", "like", "readable", "environment", "template")
_BUILD_PLACEHOLDERS = ("source", "sources", "binary", "folder", "main_class", "python")
_COMPILE_PLACEHOLDERS = (*_BUILD_PLACEHOLDERS, "standard")
_LIMIT_PLACEHOLDERS = (
    "memory_mib",
    "heap_mib",
    "half_heap_mib",
    "old_heap_mib",
    "stack_mib",
    "stack_kib",
)


def apply_settings(path: str, built_in: tuple[Language, ...]) -> tuple[Language, ...]:
    """Returns the language table with the settings file's rows merged in.

    Rows that list extensions come first, so they take those extensions over.
    """
    try:
        document = tomllib.loads(Path(path).read_bytes().decode("utf-8-sig"))
        _refuse_unknown("key", document, ("languages",))
        rows = {row.name: row for row in built_in}
        tables = _table("languages", document.get("languages", {}))
        claiming = set()
        for spelling, settings in tables.items():
            name = spelling.lower()
            try:
                rows[name] = _row(name, _table("it", settings), rows)
            except ValueError as error:
                raise ValueError(f"[languages.{spelling}]: {error}") from None
            if "extensions" in settings:
                claiming.add(name)
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return tuple(sorted(rows.values(), key=lambda row: row.name not in claiming))


def _row(name: str, settings: dict[str, Any], rows: dict[str, Language]) -> Language:
    _refuse_unknown("key", settings, _KEYS)
    row = rows.get(name, Language(name, (), ()))
    if "like" in settings:
        _refuse_unknown("language", [str(settings["like"])], rows)
        row = rows[settings["like"]]._replace(name=name, extensions=row.extensions)
    if "extensions" in settings:
        extensions = _words("extensions", settings["extensions"])
        row = row._replace(extensions=tuple("." + word.lstrip("*.") for word in extensions))
    if "compile" in settings:
        row = row._replace(compile=_template("compile", settings["compile"], _COMPILE_PLACEHOLDERS))
    if "run" in settings:
        placeholders = _BUILD_PLACEHOLDERS + _LIMIT_PLACEHOLDERS
        row = row._replace(run=_template("run", settings["run"], placeholders))
    if "readable" in settings:
        folders = _words("readable", settings["readable"])
        row = row._replace(readable=tuple(os.path.abspath(folder) for folder in folders))
    if "environment" in settings:
        variables = _table("environment", settings["environment"])
        row = row._replace(environment=tuple((key, str(text)) for key, text in variables.items()))
    if "template" in settings:
        if not isinstance(settings["template"], str):
            raise ValueError("`template` must be the path of a file, in quotes")
        row = row._replace(template=os.path.expanduser(settings["template"]))
    if name not in rows and not (row.extensions and row.run):
        raise ValueError(
            f"a new language needs `extensions` and `run`; to change one, {suggestion(name, rows)}"
        )
    if not row.run:
        raise ValueError("`run` is empty; give the command that starts a program")
    if not row.compile and row.family not in ("", "python", "javascript"):
        raise ValueError("`compile` is empty; give the command that builds a program")
    return row


def _template(key: str, value: object, placeholders: tuple[str, ...]) -> tuple[str, ...]:
    words = _words(key, value)
    used = re.findall(r"(?<!\$)\{(\w+)\}", " ".join(words))
    _refuse_unknown(f"placeholder in `{key}`:", used, placeholders)
    if words and not {"source", "sources", "binary", "folder"}.intersection(used):
        raise ValueError(f"`{key}` does not name the program; add {{source}} or {{binary}}")
    return words


def _words(key: str, value: object) -> tuple[str, ...]:
    words = shlex.split(value) if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise ValueError(f"`{key}` must be a string or a list of strings")
    return tuple(os.path.expanduser(word) for word in words)


def _table(what: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be a table of `key = value` lines")
    return value


def _refuse_unknown(what: str, given: Iterable[str], known: Iterable[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f"unknown {what} {name!r}; {suggestion(name, known)}")
