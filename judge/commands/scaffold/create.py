"""Makes a new problem, or a new variant of one. Nothing that is already there is ever changed."""

import keyword
import os
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Template

from judge.commands.scaffold import stubs
from judge.commands.scaffold.infer_signature import problem_signature
from judge.languages.table import settings_path
from judge.loaders import workspace
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import SETTINGS_FILE, Settings, read_settings
from judge.loaders.reader import Reader, children
from judge.loaders.save_case import write_new
from judge.model.errors import InputError, suggestion
from judge.model.program import Language

_LONGEST_NAME_BYTES = 200


def new_problem(
    reader: Reader, name: str, *, function: str | None = None, interactive: bool = False
) -> list[Path]:
    """Writes a small working problem, and returns its files. It may start a new workspace."""
    name = name.rstrip("/") or name
    require_safe_name(name, "a problem", "pair_sum")
    if name == "all":
        raise InputError("all: stands for every problem in a command; choose another name")
    if function is not None and (not function.isidentifier() or keyword.iskeyword(function)):
        raise InputError(f"--function {function!r}: is not a function's name; use one like solve")
    root = workspace.enclosing_workspace(reader.cwd) or reader.cwd
    if clash := _clashing_name(name, workspace.problem_names(root)):
        raise InputError(
            f"{clash}: this problem already exists; choose another name, or use `judge add`"
        )
    style = "interactive" if interactive else "function" if function else "program"
    files = {}
    for top in (workspace.CASES, workspace.SOLUTIONS):
        source = stubs.TEMPLATES / style / top
        for template in sorted(source.rglob("*.tmpl")):
            text = Template(template.read_text("utf-8")).substitute(function=function)
            files[root / top / name / template.relative_to(source).with_suffix("")] = text.encode()
    _write_all(reader, files)
    return list(files)


def add_variant(reader: Reader, problem: str, name: str, *, copy_of: str | None = None) -> Path:
    """Writes a new solution. It reads only the settings, so it works in a broken problem."""
    root, problem = _find_problem(reader, problem)
    require_safe_name(name, "a solution", "fast.py")
    language = _language_of(reader, name)
    folder, case_folder = (root / top / problem for top in (workspace.SOLUTIONS, workspace.CASES))
    if clash := _clashing_name(name, (path.name for path in children(folder))):
        raise reader.error(folder / clash, "already exists; edit it, or choose another name")
    special = {path.name.casefold(): path for path in children(case_folder, (".in", ".ans"))}
    settings = read_settings(reader, special.get(SETTINGS_FILE), Overrides())
    siblings = [path for path in children(folder) if reader.table.for_path(path) and path.is_file()]
    _require_unambiguous_reference(settings, name, siblings)
    interactive = any(file.startswith("interactor.") for file in special)
    if copy_of is not None:
        content = _original(reader, copy_of, siblings, language).read_bytes()
    elif not interactive and (
        signature := problem_signature(reader, settings, siblings, case_folder)
    ):
        content = stubs.function_stub(language, name, signature).encode()
    elif language.template:
        content = _template(language)
    else:
        content = stubs.program_stub(language, name, interactive=interactive).encode()
    _write_all(reader, {folder / name: content})
    return folder / name


def _template(language: Language) -> bytes:
    """Reads the user's template. A relative path starts at the settings file."""
    path = Path(settings_path()).parent / language.template
    if not os.path.isfile(path):
        raise InputError(
            f"{settings_path()}: [languages.{language.name}]: the template {path} is not a file; "
            "correct its path"
        )
    return path.read_bytes()


def require_safe_name(name: str, what: str, example: str) -> None:
    if not name.strip() or name != name.strip() or not name.isprintable():
        fault = "it is blank, or has a control character or a space at one end"
    elif "/" in name or "\\" in name:
        fault = "it has a slash"
    elif name.startswith((".", "_", "-")):
        fault = "a name that starts with . or _ is a helper's, and one with - looks like an option"
    elif len(os.fsencode(name)) > _LONGEST_NAME_BYTES:
        fault = f"it is over {_LONGEST_NAME_BYTES} bytes long"
    else:
        return
    raise InputError(f"{name!r:.60} cannot name {what}: {fault}; use a name such as {example}")


def _clashing_name(name: str, taken: Iterable[str]) -> str | None:
    """Finds a taken name that differs only in case or composition, which macOS treats as equal."""
    by_key = {unicodedata.normalize("NFC", other).casefold(): other for other in taken}
    return by_key.get(unicodedata.normalize("NFC", name).casefold())


def _find_problem(reader: Reader, typed: str) -> tuple[Path, str]:
    root = workspace.enclosing_workspace(reader.cwd)
    names = workspace.problem_names(root) if root else []
    if root and typed.rstrip("/") in names:
        return root, typed.rstrip("/")
    if found := workspace.problem_of(reader.locate(typed)):
        return found
    advice = suggestion(typed, names) if names else "make it with `judge new`"
    raise InputError(f"{typed}: no such problem in a workspace; {advice}")


def _language_of(reader: Reader, name: str) -> Language:
    if language := reader.table.for_path(name):
        return language
    known = " ".join(row.extensions[0] for row in reader.table.rows if row.extensions)
    raise InputError(f"{name}: its extension names no language; end it with one of {known}")


def _require_unambiguous_reference(settings: Settings, name: str, siblings: list[Path]) -> None:
    same_stem = [path.name for path in siblings if path.stem == settings.reference]
    if same_stem and Path(name).stem == settings.reference:
        raise settings.error(
            "reference",
            f"with {name} the reference would be ambiguous; "
            f'write reference = "{same_stem[0]}" first, or choose another name',
        )


def _original(reader: Reader, typed: str, siblings: list[Path], language: Language) -> Path:
    matches = [path for path in siblings if typed in (path.name, path.stem)]
    if not matches:
        advice = suggestion(typed, (path.name for path in siblings))
        raise InputError(f"--from {typed}: no such solution; {advice}")
    for path in matches:
        other = _language_of(reader, path.name)
        if (other.family or other.name) == (language.family or language.name):
            return path
    raise InputError(f"--from {typed}: is not in {language.name}; give the copy the same extension")


def _write_all(reader: Reader, files: Mapping[Path, bytes]) -> None:
    """Writes all of the files or, if any cannot be written, none of them."""
    folders = sorted({above for path in files for above in path.parents if not above.is_dir()})
    for path in (*folders, *files):
        if os.path.lexists(path):
            raise reader.error(path, "is in the way; move it, or choose another name")
    made: list[Path] = []
    try:
        for path in (*folders, *files):
            if path not in files:
                path.mkdir()
            elif not write_new(path, files[path]):
                raise reader.error(path, "has just been made by something else; try again")
            made.append(path)
    except BaseException:
        for path in reversed(made):
            (path.unlink if path in files else path.rmdir)()
        raise
