"""A package's input validators, and its own tests of them and of the checker."""

from collections.abc import Iterator, Sequence

from judge.loaders.polygon.descriptor import Node
from judge.loaders.polygon.programs import Programs, UnknownLanguage
from judge.loaders.polygon.testset import Test, stored_blob
from judge.loaders.reader import Reader
from judge.model.blob import Blob
from judge.model.problem import Case, PackageValidator, Protocol, Tool, ToolTest


def group_arguments(testset: Node, group: str) -> tuple[str, ...]:
    """Returns the flags that tell a testlib program which group a test is in."""
    return ("--testset", testset.text("@name") or "tests", *(("--group", group) if group else ()))


def load_validators(
    reader: Reader, root: Node, testset: Node, tests: Sequence[Test], programs: Programs
) -> tuple[list[PackageValidator], list[ToolTest]]:
    """Returns the validators, even those that cannot be run, and their own tests."""
    arguments = {test.case.group: group_arguments(testset, test.group) for test in tests}
    validators, own_tests = [], []
    for node in root.all("assets/validators/validator") or root.all("assets/validator"):
        path = node.one("source").path("@path")
        tool, why_not = None, "it is missing"
        try:
            if path.is_file():
                tool, why_not = Tool(programs.optional_tool(node), Protocol.TESTLIB), ""
        except UnknownLanguage as reason:
            why_not = f"it is {reason}"
        validator = PackageValidator(reader.shown(path), tool, tuple(arguments.items()), why_not)
        validators.append(validator)
        for test, _, case in _own_tests(reader, node):
            words = group_arguments(testset, test.text("@group"))
            called = validator._replace(arguments=((case.name, words),))
            own_tests.append(ToolTest(case, test.text("@verdict") == "valid", validators=(called,)))
    return validators, own_tests


def checker_tests(reader: Reader, root: Node) -> Iterator[ToolTest]:
    checker = root.one("assets/checker")
    for test, number, case in _own_tests(reader, checker):
        testset = checker.one("testset")
        output = testset.path("output-path-pattern", number)
        answer = testset.path("answer-path-pattern", number)
        if output.is_file() and answer.is_file():
            case = case._replace(answer=stored_blob(reader, answer))
            yield ToolTest(case, test.text("@verdict") == "ok", stored_blob(reader, output))


def _own_tests(reader: Reader, tool: Node) -> Iterator[tuple[Node, int, Case]]:
    """Yields each of a tool's tests that has its input, with its number."""
    for testset in tool.all("testset"):
        for number, test in enumerate(testset.all("tests/test"), 1):
            if (path := testset.path("input-path-pattern", number)).is_file():
                shown = reader.shown(path)
                given = stored_blob(reader, path)
                if given.hand_written:  # cleaning would add a last newline, which may be the point
                    given = Blob.of(given.read().replace(b"\r\n", b"\n"))
                yield test, number, Case(shown, "", given, origin=shown)
