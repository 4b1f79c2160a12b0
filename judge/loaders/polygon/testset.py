"""The testset: its cases, and the commands for those that a standard package leaves out."""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

from judge.loaders.folder_listing import MAX_CASES, Lister
from judge.loaders.polygon.descriptor import Node
from judge.loaders.polygon.programs import Programs
from judge.loaders.reader import Reader
from judge.model.blob import Blob
from judge.model.errors import suggestion
from judge.model.problem import Case, InputCommand
from judge.model.program import Program

MOST_POINTS = 10**9
_SNIFFED_BYTES = 4096


class Test(NamedTuple):
    case: Case  # with an empty input if there is a `command`, and perhaps no answer
    group: str  # as problem.xml names it; "" for none
    points: float | None
    command: InputCommand | None


def choose_testset(reader: Reader, judging: Node) -> tuple[Node, list[str]]:
    """Returns the testset named `tests`, or else the only one, and the others' names."""
    testsets = judging.all("testset")
    chosen = [each for each in testsets if each.text("@name") == "tests"] or testsets
    if len(chosen) != 1:
        raise judging.error("", "must have one testset named tests; download the package again")
    if others := [each.text("@name") for each in testsets if each is not chosen[0]]:
        reader.note(judging.package, f"only the testset tests is judged, not {', '.join(others)}")
    return chosen[0], others


def read_tests(reader: Reader, root: Node, testset: Node, programs: Programs) -> list[Test]:
    nodes = testset.all("tests/test")
    if testset.text("test-count") and testset.number("test-count", 0, MAX_CASES) != len(nodes):
        cause = f"is {testset.text('test-count')}, but {len(nodes):,} tests are listed"
        raise testset.error("test-count", f"{cause}; download the package again")
    if not 0 < len(nodes) <= MAX_CASES:
        raise testset.error("tests", f"must list from 1 to {MAX_CASES:,} tests; add or remove some")
    if os.path.lexists(unlisted := testset.path("input-path-pattern", len(nodes) + 1)):
        raise reader.error(unlisted, "is not listed in problem.xml; list it there, or remove it")
    generators = _Generators(root, programs)
    taken = {group_name(node.text("@group")) for node in nodes}
    tests = []
    for number, node in enumerate(nodes, 1):
        input_path = testset.path("input-path-pattern", number)
        answer_path = testset.path("answer-path-pattern", number)
        origin, command = reader.shown(input_path), None
        if os.path.lexists(input_path):
            given = stored_blob(reader, input_path)
        elif node.choice("@method", ("manual", "generated"), "manual") == "generated":
            given, command = Blob.of(b""), generators.command(node)
            origin = node.text("@cmd")
        else:
            raise reader.error(input_path, "this test is missing; download the package again")
        answer = stored_blob(reader, answer_path) if os.path.lexists(answer_path) else None

        group = group_name(node.text("@group"))
        if not group:
            group = "sample" if node.is_true("@sample") else "tests"
            while group in taken:
                group += "_"
        case = Case(
            f"{group}/{number:0{max(2, len(str(len(nodes))))}}", group, given, answer, origin
        )
        points = node.number("@points", 0, MOST_POINTS) if node.text("@points") else None
        tests.append(Test(case, node.text("@group"), points, command))
    return tests


def group_name(written: str) -> str:
    """Returns the name of a group of cases, in which a slash would make a subgroup."""
    return written.replace("/", "_")


def stored_blob(reader: Reader, path: Path) -> Blob:
    """Returns a file of test data, marked for cleaning if it was written on Windows."""
    size = Lister(reader, lambda name: False).size(str(path))
    with path.open("rb", buffering=0) as file:
        start = file.read(_SNIFFED_BYTES)
        end = os.pread(file.fileno(), 2, max(size - 2, 0))
    return Blob(size, path=str(path), hand_written=b"\r\n" in start or end == b"\r\n")


class _Generators:
    """Finds the executables that tests' commands name, and loads each once."""

    def __init__(self, root: Node, programs: Programs) -> None:
        self._programs = programs
        self._loaded: dict[str, Program] = {}
        self._executables: dict[str, Node] = {}
        for node in root.all("files/executables/executable"):
            path = node.one("source").path("@path")
            self._executables |= {path.stem: node, path.name: node}

    def command(self, test: Node) -> InputCommand:
        try:
            name, *arguments = shlex.split(test.required("@cmd"))
        except ValueError as error:
            raise test.error("@cmd", f"cannot be split into words ({error}); correct it") from None
        name = name.removesuffix(".exe")
        if name not in self._executables:
            advice = suggestion(name, self._executables)
            raise test.error("@cmd", f"runs {name!r}, which is not among the executables; {advice}")
        if name not in self._loaded:
            self._loaded[name] = self._programs.tool(self._executables[name], "generator")
        file = test.text("@from-file")
        if file.startswith("/") or ".." in file.split("/"):
            raise test.error("@from-file", "leads outside the generator's folder; correct it")
        return InputCommand(self._loaded[name], tuple(arguments), file)
