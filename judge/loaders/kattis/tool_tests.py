"""data/invalid_input, invalid_output and valid_output: a package's tests of its validators."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.loaders.kattis import file_tree
from judge.loaders.kattis.data import FOR_VALIDATORS, DataReader, Group
from judge.loaders.kattis.input_validators import with_arguments_from
from judge.loaders.kattis.validator_flags import comparison_for
from judge.loaders.kattis.yaml_files import Document
from judge.loaders.reader import Reader
from judge.model.errors import InputError
from judge.model.problem import Case, Judging, PackageValidator, ToolTest

_ANSWER_VALIDATORS = "answer_validators"  # BAPCtools'


def load_tool_tests(
    reader: Reader,
    package: Path,
    data_reader: DataReader,
    data: Group,
    judging: Judging,
    validators: Sequence[PackageValidator],
) -> tuple[list[ToolTest], list[str]]:
    """Returns the tests, and the folders that cannot be used. A fault never stops the loading."""

    def tests_in(folder: Path, chain: tuple[Document, ...], kind: str) -> Iterator[ToolTest]:
        chain = (data_reader.group_settings(folder), *chain)
        for path in file_tree.entries(folder):
            if path.is_dir():
                yield from tests_in(path, chain, kind)
            elif path.suffix == ".in":
                yield test_of(path, (data_reader.settings(path.with_suffix(".yaml")), *chain), kind)

    def test_of(path: Path, chain: tuple[Document, ...], kind: str) -> ToolTest:
        shown = reader.shown(path)
        case = Case(shown, "", data_reader.blob(str(path)), origin=shown)
        if kind == "invalid_input":
            called = (with_arguments_from(chain, each, case.name) for each in validators)
            return ToolTest(case, must_accept=False, validators=tuple(called))
        files = [path.with_suffix(ending) for ending in (".ans", ".out")]
        if not all(map(Path.exists, files)):
            raise reader.error(path, "needs both a .ans and a .out file")
        answer, output = (data_reader.blob(str(file)) for file in files)
        rules = data_reader.rules(chain)
        if not judging.checkers:
            rules = rules._replace(comparison=comparison_for(rules.checker_arguments))
        return ToolTest(case._replace(answer=answer, rules=rules), kind == "valid_output", output)

    kinds = ["invalid_input"] if validators else []
    if not judging.interactor and judging.passes == 1:
        kinds += ["invalid_output", "valid_output"]
    tests: list[ToolTest] = []
    unused = []
    for folder in file_tree.entries(package / "data"):
        if not (folder.name.startswith(FOR_VALIDATORS) and file_tree.entries(folder)):
            continue
        if (kind := folder.name.removesuffix("s")) not in kinds:
            unused.append(reader.shown(folder))
            continue
        try:
            tests += list(tests_in(folder, data.chain, kind))
        except (InputError, ValueError, OSError) as error:
            unused.append(f"{reader.shown(folder)} ({error})")
    if os.path.isdir(package / _ANSWER_VALIDATORS):
        unused.append(reader.shown(package / _ANSWER_VALIDATORS))
    return tests, unused
