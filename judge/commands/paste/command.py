"""Saves the examples, settings and statement of a copied problem. Nothing there is replaced."""

import json
import os
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from judge.commands.paste.examples import Examples, find_examples, is_about_tables
from judge.commands.paste.markup import plain_text
from judge.commands.paste.stated_settings import (
    allows_many_answers,
    is_interactive,
    stated_settings,
)
from judge.commands.scaffold.create import require_safe_name
from judge.loaders import workspace
from judge.loaders.overrides import Overrides
from judge.loaders.own_cases import own_folder
from judge.loaders.problem_toml import SETTINGS_FILE, read_settings
from judge.loaders.reader import Reader
from judge.loaders.role_files import CHECKER, INTERACTOR, find_role_files, merged
from judge.loaders.save_case import save_case, write_new
from judge.model.errors import InputError
from judge.model.paste import PasteReport

MAX_TEXT_BYTES = 1 << 20
_COMPARING_KEYS = ("compare", "float_tolerance", "ignore_case")


def paste(reader: Reader, target: str, data: bytes, source: str) -> PasteReport:
    """Saves a problem's text for `target`. `source` names the text in messages."""
    folder, solutions = destination(reader, target)
    text = plain_text(_decoded(data, source))
    if is_about_tables(text):
        raise InputError(f"{source}: is a problem in SQL or pandas; that is not supported")
    examples = find_examples(text)
    if not examples.found:
        raise InputError(
            f"{source}: has no examples; copy the whole problem, with the headings of its "
            "examples, such as `Input:` and `Output:` or `Sample Input 1`"
        )
    notes = [
        f"example {number}: its answer was taken to end before {example.left_out[:40]!r}"
        for number, example in enumerate(examples.found, 1)
        if example.left_out
    ]
    group = "sample"
    if is_interactive(text) and not examples.of_function:
        group = "_dialogues"
        notes.append("it is interactive, so its examples are not cases: add an interactor")
    shared = [folder.parent] if folder.suffix and not solutions else []
    roles = merged(*(find_role_files(reader, each, strict=False) for each in (folder, *shared)))
    wanted = stated_settings(text, examples)
    if CHECKER in roles or INTERACTOR in roles:
        wanted = {key: value for key, value in wanted.items() if key not in _COMPARING_KEYS}
    elif allows_many_answers(text):
        notes.append(
            "it accepts any of several answers: add a checker.py, or a right one may be WA"
        )
    if "compare" in wanted and not examples.of_function and "test cases" in text:
        notes.append("any order is now allowed between its tests too: a checker.py would be exact")
    settings_files = roles.get(SETTINGS_FILE, [])
    added = _not_yet_set(reader, wanted, settings_files, notes)
    settings_file = next(
        (path for path in settings_files if path.parent == folder), folder / SETTINGS_FILE
    )
    try:
        for each in filter(None, (folder / group, solutions)):
            each.mkdir(parents=True, exist_ok=True)
        new, known = _save_examples(folder / group, examples)
        statement = _save_statement(folder, text)
        if added:
            _add_settings(settings_file, added)
    except OSError as error:
        where = os.fsdecode(error.filename or folder)
        raise reader.error(where, f"cannot be written: {error.strerror}") from None
    return PasteReport(
        cases=tuple(map(reader.shown, new)),
        known_cases=known,
        settings_file=reader.shown(settings_file),
        settings=tuple(_line(key, value) for key, value in added.items()),
        statement=reader.shown(statement),
        notes=tuple(notes),
    )


def destination(reader: Reader, target: str) -> tuple[Path, Path | None]:
    """Returns the folder for the cases, and in a workspace the one for the solutions."""
    path = reader.locate(target)
    root = workspace.enclosing_workspace(reader.cwd)
    name = target.rstrip("/")
    if root and name in workspace.problem_names(root):
        found: tuple[Path, str] | None = root, name
    else:
        found = workspace.problem_of(path if path.is_dir() else path.parent)
    if not found:
        if any((each / "problem.yaml").exists() for each in (path, *path.parents[:3])):
            raise reader.error(path, "is a package's, which is never written to; name another")
        if path.is_dir() and workspace.enclosing_workspace(path) == path:
            raise reader.error(path, "is a whole workspace; name a problem, old or new")
        if path.is_dir():
            return path, None
        if reader.table.for_path(path):
            return own_folder(path), None
        if path.exists():
            raise reader.error(path, "is not a solution; give the problem or solution first")
        require_safe_name(name, "a problem", "pair_sum")
        if name == "all":
            raise InputError("all: stands for every problem in a command; choose another name")
        found = root or reader.cwd, name
    root, name = found
    return root / workspace.CASES / name, root / workspace.SOLUTIONS / name


def _decoded(data: bytes, source: str) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise InputError(f"{source}: is over 1 MiB, too large for a problem's text; copy only that")
    try:
        return data.decode("utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{source}: is not UTF-8 text; save it as UTF-8") from None


def _not_yet_set(
    reader: Reader, wanted: Mapping[str, object], files: list[Path], notes: list[str]
) -> dict[str, object]:
    """Leaves out the settings that the user has made, with a note where the text differs."""
    added = dict(wanted)
    for path in files:
        settings = read_settings(reader, path, Overrides())
        for key, value in wanted.items():
            own = getattr(settings, key)
            if own is None and not (settings.compare == "exact" and key in _COMPARING_KEYS):
                continue
            added.pop(key, None)
            if own != value:
                notes.append(
                    f"{reader.shown(path)} is kept, though the text has {_line(key, value)}"
                )
    return added


def _save_examples(folder: Path, examples: Examples) -> tuple[list[Path], int]:
    """Returns the new inputs, and the number of examples that were there already."""
    before = set(folder.iterdir())
    distinct = dict.fromkeys((example.input, example.answer) for example in examples.found)
    paths = [
        save_case(folder, str(number), f"{given}\n".encode(), f"{answer}\n".encode())
        for number, (given, answer) in enumerate(distinct, 1)
    ]
    new = [path for path in paths if path not in before]
    return new, len(paths) - len(new)


def _save_statement(folder: Path, text: str) -> Path:
    data = text.encode()
    for number in count(1):
        path = folder / ("statement.txt" if number == 1 else f"statement-{number}.txt")
        if write_new(path, data) or (path.is_file() and path.read_bytes() == data):
            break
    return path


def _line(key: str, value: object) -> str:
    return f"{key} = {re.sub('e-0', 'e-', json.dumps(value))}"


def _add_settings(path: Path, settings: Mapping[str, object]) -> None:
    """Puts the keys at the top of the file, where they belong to no table."""
    lines = "".join(f"{_line(key, value)}\n" for key, value in settings.items()).encode()
    if write_new(path, lines):
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}-{os.urandom(4).hex()}")
    write_new(draft, lines + path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    draft.chmod(path.stat().st_mode)
    draft.replace(path)
