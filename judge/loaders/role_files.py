"""Finds a folder's settings, checker and other files with a role, and refuses misnamed ones."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from judge.languages.table import how_to_add
from judge.loaders.near_names import OTHER_SOURCES, UNRELATED_ENDINGS, meant, without_txt
from judge.loaders.problem_toml import SETTINGS_FILE
from judge.loaders.reader import Reader, is_helper, natural_key

CHECKER, INTERACTOR, VALIDATOR = "checker", "interactor", "validator"
CONSTRAINTS, VISUALIZER = "constraints", "visualizer"
_PYTHON_ROLES = (CONSTRAINTS, VISUALIZER)
# Many solutions declare `argv` or `args` in `main`, but only a tool uses them.
_READS_ARGUMENTS = (
    rb"testlib\.h|\.argv\b|import argv|argparse|\barg[vs] *\[ *\w|\bargs\(\)|\( *argc *, *argv"
)
# What the source of each kind of tool holds, and the solution of some other problem does not.
_SIGNS = {
    CHECKER: rb"(?m)^def check\(.*,.*,|" + _READS_ARGUMENTS,
    INTERACTOR: _READS_ARGUMENTS,
    VALIDATOR: rb"(?m)^def validate\(|testlib\.h",
    CONSTRAINTS: rb"(?m)^def constraints\(",
    VISUALIZER: rb"(?m)^def draw_(text|svg)\(",
}
_OTHER_NAMES = {
    **dict.fromkeys(("check", "chk", "spj", "scorer", "verifier", "output_validator"), CHECKER),
    **dict.fromkeys(("interact", "interactive", "interaction"), INTERACTOR),
    **dict.fromkeys(("validate", "val", "validation"), VALIDATOR),
}
_SETTINGS_EXTENSIONS = (".toml", ".tml")

RoleFiles = dict[str, list[Path]]  # by role, or by SETTINGS_FILE


def find_role_files(
    reader: Reader, folder: Path, *, strict: bool, ignored: Collection[Path] = ()
) -> RoleFiles:
    """Finds the files with a role in one folder. Raises InputError for one under a nearby name.

    `strict` is for a folder that is only for cases. Elsewhere, a file with a nearby name must also
    read like a tool. `ignored` files already have a use.
    """
    found: RoleFiles = {}
    others = []
    for path in _candidates(folder):
        if path in ignored or path.is_dir():
            continue
        if not (role := _exact_role(reader, path)):
            others.append(path)
        elif not path.exists():
            raise reader.error(path, "is a link to nothing; mend or remove it")
        else:
            found.setdefault(role, []).append(path)
    for path in others:
        if SETTINGS_FILE not in found and _is_misnamed_settings(path.name, strict=strict):
            raise reader.error(path, f"is not read; settings go in {SETTINGS_FILE}")
        role = _nearby_role(reader, path, strict=strict)
        # A second checker is an old copy, but every validator is meant to run.
        if role and (role not in found or role == VALIDATOR) and role not in reader.replaced_roles:
            reader.misnamed.append((path, _advice(reader, path, role)))
    return found


def single(reader: Reader, found: RoleFiles, role: str) -> Path | None:
    """Returns the one file with this role, if any. Raises InputError if there are two."""
    paths = found.get(role, [])
    for other in paths[1:]:
        if other.name != paths[0].name or reader.head(other) != reader.head(paths[0]):
            first = paths[0].name if paths[0].parent == other.parent else reader.shown(paths[0])
            raise reader.error(
                other, f"{first} is there too, and a problem has one; remove or rename one"
            )
    return paths[0] if paths else None


def merged(*several: RoleFiles) -> RoleFiles:
    together: RoleFiles = {}
    for found in several:
        for role, paths in found.items():
            together[role] = list(dict.fromkeys([*together.get(role, []), *paths]))
    return together


def is_tool(reader: Reader, path: Path) -> bool:
    """Tests whether a file has both the name and the content of a checker or another tool."""
    role = _exact_role(reader, path)
    return role in _SIGNS and re.search(_SIGNS[role], reader.head(path)) is not None


def _candidates(folder: Path) -> list[Path]:
    names = os.listdir(folder) if folder.is_dir() else []
    # No role's name starts with a digit, which rules out most cases cheaply.
    wanted = [
        name
        for name in names
        if not (is_helper(name) or name[0].isdigit() or name.endswith((".in", ".ans", ".out")))
        and not re.fullmatch(r"\D*\d+\.txt", name)
    ]
    return [folder / name for name in sorted(wanted, key=natural_key)]


def _exact_role(reader: Reader, path: Path) -> str | None:
    stem = path.stem.casefold()
    if path.name.casefold() == SETTINGS_FILE:
        return SETTINGS_FILE
    if stem in _PYTHON_ROLES:
        return stem if path.suffix.casefold() == ".py" else None
    return stem if stem in _SIGNS and reader.table.for_path(path) else None


def _is_misnamed_settings(name: str, *, strict: bool) -> bool:
    name = without_txt(name).casefold()
    if name.endswith(("~", "#", ".html", ".xml")):
        return False
    stem, extension = os.path.splitext(name)
    is_toml = extension in _SETTINGS_EXTENSIONS and name != "info.toml"  # that is another judge's
    if is_toml and (strict or re.search(r"\b(problem|judge)\b", stem)):
        return True
    return meant(name, [SETTINGS_FILE]) is not None and (strict or extension != ".yaml")


def _nearby_role(reader: Reader, path: Path, *, strict: bool) -> str | None:
    """Returns the role that a file was evidently meant to have, though its name is not right."""
    name = without_txt(path.name)
    stem, extension = os.path.splitext(name.casefold())
    if name.casefold().endswith(UNRELATED_ENDINGS):
        return None
    is_source = reader.table.for_path(name) is not None or extension in OTHER_SOURCES
    if stem in _SIGNS and is_source and (strict or extension != ".sh"):
        return stem
    words = re.findall("[a-z]+", stem)
    role = _OTHER_NAMES.get(stem) or next(filter(None, (meant(w, _SIGNS) for w in words)), None)
    if not extension:  # the dot is missing, as in `checkerpy`
        role = role or next((each for each in _SIGNS if stem.startswith(each)), None)
    if role and strict and extension not in (".txt", ".sh") and (is_source or len(words) == 1):
        return role
    if role and extension != ".sh":
        return role if re.search(_SIGNS[role], reader.head(path)) else None
    if strict and extension == ".py":
        defined = re.search(rb"(?m)^def (check|validate|constraints)\(", reader.head(path))
        if defined and re.search(rb"(?m)^if __name__", reader.head(path)) is None:
            return _OTHER_NAMES.get(defined[1].decode(), CONSTRAINTS)
    return None


def _advice(reader: Reader, path: Path, role: str) -> str:
    extension = os.path.splitext(without_txt(path.name))[1]
    if extension.casefold() in OTHER_SOURCES and not reader.table.for_path(role + extension):
        return f"is in no known language; {how_to_add()}, or rewrite it"
    if role in _PYTHON_ROLES or not reader.table.for_path(role + extension):
        extension = ".py" if role in _PYTHON_ROLES else ".py, say"
    return (
        f"is not used as the {role} under this name; name it {role}{extension}, "
        "or start its name with _ if it is not one"
    )
