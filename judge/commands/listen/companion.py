"""A problem sent by the Competitive Companion browser extension, and its place in a workspace."""

import json
import os
import re
import shutil
import unicodedata
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from judge.loaders import problem_toml
from judge.loaders.workspace import CASES, SOLUTIONS
from judge.model.errors import InputError

MAX_SAMPLES = 1000
_LONGEST_NAME = 48  # characters; at four bytes each it still fits a file name


class BrowserProblem(NamedTuple):
    title: str
    url: str
    samples: tuple[tuple[bytes, bytes], ...]
    settings: dict[str, object]  # for problem.toml
    interactive: bool
    notes: tuple[str, ...]  # what could not be carried over


class SavedProblem(NamedTuple):
    problem: BrowserProblem
    name: str
    is_new: bool


def parse_problem(body: bytes) -> BrowserProblem:
    """Parses the extension's JSON. Raises InputError if it is not a problem."""
    try:
        message = json.loads(body)
    except (ValueError, RecursionError):
        raise InputError("the body is not JSON") from None
    if not isinstance(message, dict) or not isinstance(message.get("name"), str):
        raise InputError("the body is not a problem: it has no name")
    tests = message.get("tests")
    if not isinstance(tests, list) or not all(map(_is_sample, tests)):
        raise InputError("`tests` is not a list of inputs and outputs")
    if len(tests) > MAX_SAMPLES:
        raise InputError(f"it has over {MAX_SAMPLES:,} samples")
    chosen, notes = _settings(message)
    interactive = message.get("interactive") is True
    if interactive:
        notes.append("it is interactive: add an interactor, and cases for it to read")
    samples = tuple(
        (test["input"].encode(errors="replace"), test["output"].encode(errors="replace"))
        for test in tests
    )
    url = message.get("url")
    return BrowserProblem(
        _one_line(message["name"]),
        _one_line(url) if isinstance(url, str) else "",
        samples,
        chosen,
        interactive,
        tuple(notes),
    )


def save_problem(root: Path, problem: BrowserProblem) -> SavedProblem:
    """Makes a new problem, whole or not at all. One that was received before is left alone."""
    base = _safe_name(problem.title)
    for attempt in count(1):
        name = base if attempt == 1 else f"{base}_{attempt}"
        folder = root / CASES / name
        if not os.path.lexists(folder):
            break
        if _is_same_problem(folder, problem):
            return SavedProblem(problem, name, is_new=False)
    draft = root / CASES / f".{name}-{os.urandom(4).hex()}"
    try:
        draft.mkdir(parents=True)
        _fill(draft, problem)
        (root / SOLUTIONS / name).mkdir(parents=True, exist_ok=True)
        draft.rename(folder)  # fails, and replaces nothing, if files have appeared there since
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return SavedProblem(problem, name, is_new=True)


def _is_sample(test: object) -> bool:
    return isinstance(test, dict) and all(
        isinstance(test.get(key), str) for key in ("input", "output")
    )


def _settings(message: dict[str, Any]) -> tuple[dict[str, object], list[str]]:
    """Converts the limits and file names, leaving out any that problem.toml would refuse."""
    chosen: dict[str, object] = {}
    notes = []

    def take(key: str, value: object, check: Callable[[object], object]) -> None:
        try:
            chosen[key] = check(value)
        except ValueError:
            notes.append(f"it gives no usable {key}: set one in {problem_toml.SETTINGS_FILE}")

    def seconds(value: object) -> float:
        return problem_toml.number(value, problem_toml.MAX_TIME_S * 1000, "milliseconds") / 1000

    def mebibytes(value: object) -> float:
        return problem_toml.number(value, problem_toml.MAX_MEMORY_MIB, "MiB")

    take("time_limit", message.get("timeLimit"), seconds)
    take("memory_limit", message.get("memoryLimit"), mebibytes)
    for side in ("input", "output"):
        stream = message.get(side)
        if isinstance(stream, dict) and stream.get("type") in ("file", "regex"):
            take(f"{side}_file", stream.get("fileName"), problem_toml.file_name)
    return chosen, notes


def _one_line(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:500])
    return " ".join(shown.split())


def _safe_name(title: str) -> str:
    """Makes a folder name from a title: letters and digits of any script, and underscores."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).casefold())
    name = "_".join(words)[:_LONGEST_NAME].rstrip("_")
    return {"": "problem", "all": "problem_all"}.get(name, name)


def _header(problem: BrowserProblem) -> str:
    """Returns the start of problem.toml, by which a problem is recognised when it is sent again."""
    source = f"# {problem.url}\n" if problem.url else ""
    return f"{source}title = {json.dumps(problem.title, ensure_ascii=False)}\n"


def _is_same_problem(folder: Path, problem: BrowserProblem) -> bool:
    path = folder / problem_toml.SETTINGS_FILE
    first_line = _header(problem).encode().splitlines()[0]
    return path.is_file() and first_line in path.read_bytes().splitlines()


def _fill(folder: Path, problem: BrowserProblem) -> None:
    lines = (
        f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in problem.settings.items()
    )
    (folder / problem_toml.SETTINGS_FILE).write_bytes((_header(problem) + "".join(lines)).encode())
    # The samples of an interactive problem are the two sides of a dialogue, and not cases.
    samples = folder / ("_dialogues" if problem.interactive else "sample")
    samples.mkdir()
    for number, (input, answer) in enumerate(problem.samples, 1):
        (samples / f"{number}.in").write_bytes(input)
        (samples / f"{number}.ans").write_bytes(answer)
