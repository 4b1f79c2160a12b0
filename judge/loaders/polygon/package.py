"""Makes a Problem from a Polygon package."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.loaders.overrides import Overrides
from judge.loaders.package_flags import flagged_settings, with_flagged_generators
from judge.loaders.polygon.descriptor import Node, read_descriptor
from judge.loaders.polygon.points import scored_cases
from judge.loaders.polygon.programs import Programs
from judge.loaders.polygon.solutions import load_solutions
from judge.loaders.polygon.tags import TagRules
from judge.loaders.polygon.testset import Test, choose_testset, read_tests
from judge.loaders.polygon.validators import checker_tests, group_arguments, load_validators
from judge.loaders.problem_toml import MAX_MEMORY_MIB, MAX_TIME_S, file_name
from judge.loaders.reader import Reader
from judge.model.execution import MIB
from judge.model.limits import Limits
from judge.model.problem import (
    CaseRecipe,
    Judging,
    Problem,
    Protocol,
    Solution,
    Tool,
)

_TOOL_LIMITS = Judging().tool_limits._replace(time_s=60)
_OUTPUT_MIB = 256  # Polygon states no limit
# What would change verdicts in silence if it were misspelt, by the path of its element.
_OPTIONAL_NAMES = {
    "judging": "@input-file @output-file @run-count",
    "judging/testset": "groups",
    "judging/testset/tests/test": "@group @points",
    "judging/testset/groups": "group",
    "judging/testset/groups/group": "@points @points-policy dependencies",
    "assets": "interactor validator validators solutions",
    "assets/validators": "validator",
    "assets/solutions": "solution",
}
_LEAST_ANSWERING_S, _ANSWERING_FACTOR = 10, 5


def load_package(
    reader: Reader, descriptor: Path, name: str, overrides: Overrides, files: Sequence[Path]
) -> Problem:
    """Loads the package of a problem.xml. `files` are solutions that the user named."""
    settings = flagged_settings(reader, overrides)
    root = read_descriptor(reader, descriptor)
    _refuse_unread_parts(root)
    testset, other_testsets = choose_testset(reader, root.one("judging"))
    programs = Programs(reader, root)
    judging = _judging(root, testset, programs)
    tests = read_tests(reader, root, testset, programs)
    if any(b"checker.group(" in tool.program.source for tool in judging.checkers):
        # Only such a checker is given its group, since an older testlib.h refuses these flags.
        tests = [_with_checker_arguments(test, testset) for test in tests]
    as_percent = root.one("judging").is_true("@treat-points-from-checker-as-percent")
    cases, scoring = scored_cases(testset, tests, as_percent=as_percent)
    solutions = load_solutions(reader, root, programs, TagRules(testset, tests, scoring), files)
    validators, validator_tests = load_validators(reader, root, testset, tests, programs)
    problem = Problem(
        name=root.text("@short-name") or name,
        solutions=tuple(solutions.by_path.values()),
        cases=cases,
        judging=judging._replace(limits=settings.limits(judging.limits)),
        title=_title(root),
        reference=solutions.main.name if solutions.main else None,
        package_validators=tuple(validators),
        tool_tests=(*checker_tests(reader, root), *validator_tests),
        unused_parts=tuple(f"the testset {name}" for name in other_testsets),
        scoring=scoring,
        private=(os.path.realpath(root.package),),
        notes=tuple(dict.fromkeys(reader.notes)),
        named=tuple(solutions.by_path[path].name for path in files),
        skipped_solutions=solutions.skipped,
        reuses_results=True,
        recipe=_recipe(root, tests, solutions.main, judging),
    )
    return with_flagged_generators(reader, problem, overrides, [root.package / "files"])


def _refuse_unread_parts(root: Node) -> None:
    for asset in ("strategy", "scorer"):
        if root.all(f"assets/{asset}"):
            raise root.error(f"assets/{asset}", "is not supported; remove it to judge without it")
    for path, names in _OPTIONAL_NAMES.items():
        for node in root.all(path):
            node.refuse_misspelt(*names.split())


def _judging(root: Node, testset: Node, programs: Programs) -> Judging:
    node = root.one("judging")
    checker = Tool(programs.tool(root.one("assets/checker"), "checker"), Protocol.TESTLIB)
    is_tagged = any(tag.text("@value") == "run-twice" for tag in root.all("tags/tag"))
    judging = Judging(
        limits=Limits(
            time_s=testset.number("time-limit", 1, MAX_TIME_S * 1000) / 1000,
            memory_mib=testset.number("memory-limit", MIB, MAX_MEMORY_MIB * MIB) / MIB,
            output_mib=_OUTPUT_MIB,
        ),
        checkers=(checker,),
        tool_limits=_TOOL_LIMITS,
        passes=int(node.choice("@run-count", ("1", "2"), "2" if is_tagged else "1")),
    )
    if interactor := root.optional("assets/interactor"):
        return judging._replace(
            interactor=Tool(programs.tool(interactor, "interactor"), Protocol.TESTLIB),
            later_passes_interact=not node.text("@run-count")
            or len(interactor.all("runs/run")) > 1,
        )
    return judging._replace(
        input_file=_stream_file(node, "@input-file", "stdin"),
        output_file=_stream_file(node, "@output-file", "stdout"),
    )


def _stream_file(judging: Node, key: str, stream: str) -> str | None:
    if judging.text(key) in ("", stream):
        return None
    try:
        return file_name(judging.text(key))
    except ValueError as error:
        raise judging.error(key, str(error)) from None


def _with_checker_arguments(test: Test, testset: Node) -> Test:
    rules = test.case.rules._replace(checker_arguments=group_arguments(testset, test.group))
    return test._replace(case=test.case._replace(rules=rules))


def _recipe(
    root: Node, tests: Sequence[Test], main: Solution | None, judging: Judging
) -> CaseRecipe | None:
    """Says how to make what the package lacks. Returns None for a full package."""
    commands = tuple((test.case.name, test.command) for test in tests if test.command)
    if all(test.case.answer for test in tests):
        return CaseRecipe(commands) if commands else None
    if main is None:
        cause = "has no main solution that can be run, to make the missing answers"
        raise root.error("assets/solutions", f"{cause}; download the full package")
    # The answers must not depend on this machine's speed, or on a flag.
    limits = judging.limits._replace(
        time_s=max(_LEAST_ANSWERING_S, judging.limits.time_s * _ANSWERING_FACTOR),
        memory_mib=max(_TOOL_LIMITS.memory_mib, judging.limits.memory_mib),
    )
    return CaseRecipe(commands, main.program, limits)


def _title(root: Node) -> str:
    titles = {node.text("@language"): node.text("@value") for node in root.all("names/name")}
    return titles.get("english") or next(iter(titles.values()), "")
