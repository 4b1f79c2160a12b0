"""Reads the files in which cph, CompetiTest and leetgo keep all the cases of a problem."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from judge.loaders.problem_toml import MAX_MEMORY_MIB, MAX_TIME_S, Settings, number
from judge.loaders.reader import Reader
from judge.model.blob import Blob
from judge.model.problem import Case

_CPH_FOLDER = ".cph"
# The source's name, and a hash of its path, which some forks of cph leave out.
_CPH_NAME = r"\.?(.+?)(?:_[0-9a-f]+)?\.prob"
COMPETITEST_SUFFIX = ".testcases"
_LEETGO_FILE = "testcases.txt"
_MOST_MIB = 64


class EditorCases(NamedTuple):
    cases: list[Case]
    limits: Settings = Settings()


def cph_sources(folder: Path) -> dict[str, list[Path]]:
    """Returns cph's files by the name of their source. A source that was moved has several."""
    found: dict[str, list[Path]] = {}
    if (folder / _CPH_FOLDER).is_dir():
        for name in sorted(os.listdir(folder / _CPH_FOLDER)):
            if parts := re.fullmatch(_CPH_NAME, name):
                found.setdefault(parts[1], []).append(folder / _CPH_FOLDER / name)
    return found


def cph_cases(reader: Reader, solution: Path, owner: str) -> EditorCases:
    """Reads the newest file that cph keeps for a solution, or else for another of its problem."""
    sources = cph_sources(solution.parent)
    paths = sources.get(solution.name) or [
        path for name in sources if Path(name).stem.casefold() == owner for path in sources[name]
    ]
    if not paths:
        return EditorCases([])
    import json

    path = max(paths, key=os.path.getmtime)
    try:
        saved = json.loads(_text(reader, path))
        pairs = [(test["input"] + "", test["output"] + "") for test in saved["tests"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise reader.error(
            path, "is not JSON with `tests` of `input` and `output`; save it again in cph"
        ) from None
    if saved.get("interactive") is True:
        reader.note(path, "skipped, as the samples of an interactive problem are not cases")
        return EditorCases([])

    def limit(key: str, most: float) -> float | None:
        try:
            return number(saved[key], most, "") if key in saved else None
        except ValueError:
            reader.note(path, f"its {key} is not a number up to {most:,}, so it is not used")
            return None

    milliseconds = limit("timeLimit", MAX_TIME_S * 1000)
    limits = Settings(
        time_limit=milliseconds and milliseconds / 1000,
        memory_limit=limit("memoryLimit", MAX_MEMORY_MIB),
    )
    return EditorCases(_cases(reader, path, "cph", pairs), limits)


def competitest_cases(reader: Reader, folder: Path, owner: str) -> list[Case]:
    """Reads `A.testcases`, a MessagePack table of inputs and outputs by number."""
    names = [name for name in os.listdir(folder) if name.casefold() == owner + COMPETITEST_SUFFIX]
    if not names:
        return []
    import msgpack

    path = folder / min(names)
    try:
        saved = msgpack.unpackb(_content(reader, path), strict_map_key=False)
        # Lua writes a table whose keys are 1 to n as an array.
        tests = saved if isinstance(saved, list) else [saved[key] for key in sorted(saved.keys())]
        pairs = [(_string(test, "input"), _string(test, "output")) for test in tests]
    except (ValueError, TypeError, AttributeError):
        raise reader.error(
            path, "is not CompetiTest's table of UTF-8 inputs and outputs; save it again there"
        ) from None
    return _cases(reader, path, "competitest", pairs)


def _string(test: dict[str, str | bytes], key: str) -> str:
    value = test.get(key, "")
    return value if isinstance(value, str) else value.decode()


def leetgo_cases(reader: Reader, folder: Path) -> list[Case]:
    """Reads `testcases.txt`, if it is laid out in `input:` and `output:` blocks."""
    path = folder / _LEETGO_FILE
    if not re.match(rb"(?i)\s*(target_case:.*\s*)?input:[ \t]*[\r\n]", reader.head(path)):
        return []
    text = _text(reader, path)
    labels = list(re.finditer(r"(?im)^[ \t]*input:[ \t]*$", text))
    pairs = []
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), None], strict=True):
        given, *answers = re.split(r"(?im)^[ \t]*output:", text[label.end() : end])
        if len(answers) > 1:
            line = text.count("\n", 0, label.start()) + 1
            raise reader.error(path, "this input has two outputs; put `input:` above each", line)
        pairs.append((given.strip(), "".join(answers).strip()))
    return _cases(reader, path, "testcases", pairs)


def _content(reader: Reader, path: Path) -> bytes:
    if not path.is_file() or path.stat().st_size > _MOST_MIB << 20:
        raise reader.error(path, f"is not a file of up to {_MOST_MIB} MiB; save cases as 1.in")
    return path.read_bytes()


def _text(reader: Reader, path: Path) -> str:
    try:
        return re.sub(r"\r\n?", "\n", _content(reader, path).decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise reader.error(path, "is not UTF-8 text; save it as UTF-8") from None


def _cases(reader: Reader, path: Path, group: str, pairs: list[tuple[str, str]]) -> list[Case]:
    """Makes cases from (input, answer) pairs.

    A blank answer gives a case with no answer, and a pair with both blank is skipped.
    """

    def blob(text: str) -> Blob:
        # The path tells which folder to keep from the solutions.
        return Blob.of(text.encode(errors="replace"), hand_written=True)._replace(path=str(path))

    origin = reader.shown(path)
    return [
        Case(
            f"{group}/{place}", group, blob(given), blob(answer) if answer.strip() else None, origin
        )
        for place, (given, answer) in enumerate(pairs, 1)
        if given.strip() or answer.strip()
    ]
