"""Makes a Problem from a package."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.loaders.foreign_settings import refuse_foreign_checkers
from judge.loaders.kattis import file_tree, grading, programs
from judge.loaders.kattis.data import DataReader, Group
from judge.loaders.kattis.expectations import (
    ANY_VERDICT,
    STANDARD_FOLDERS,
    VERDICT_FOLDERS,
    RuleSet,
    SubmissionRules,
)
from judge.loaders.kattis.expected_results import read_tag
from judge.loaders.kattis.input_validators import load_input_validators
from judge.loaders.kattis.metadata import METADATA_FILE, TIME_LIMIT_FILES, Metadata, read_metadata
from judge.loaders.kattis.misnamed import refuse_near_names
from judge.loaders.kattis.tool_tests import load_tool_tests
from judge.loaders.kattis.validator_flags import DEFAULT_COMPARISON, comparison_for
from judge.loaders.kattis.yaml_files import read_document
from judge.loaders.near_names import UNRELATED_ENDINGS, meant
from judge.loaders.overrides import Overrides
from judge.loaders.package_flags import flagged_settings, with_flagged_generators
from judge.loaders.program_folders import intended_source_name
from judge.loaders.reader import Reader
from judge.model.errors import InputError
from judge.model.notes import some_of
from judge.model.problem import Case, CaseRules, Judging, Problem, Solution, TimeRule
from judge.model.verdict import Expectation

_DATA, _SUBMISSIONS, _RULES_FILE = "data", "submissions", "submissions.yaml"
_PARTS_READ = (
    *(METADATA_FILE, *TIME_LIMIT_FILES, _DATA, _SUBMISSIONS),
    *(programs.INCLUDE_FOLDER, *programs.VALIDATOR_FOLDERS),
)
_GENERATORS_FILE = "generators/generators.yaml"  # BAPCtools'
_INVALID_NAME = "named with a character that the format forbids"
_NAMES_IN_A_NOTE = 8


def load_package(
    reader: Reader, package: Path, name: str, overrides: Overrides, files: Sequence[Path]
) -> Problem:
    """Loads a package. `files` are solutions that the user named, inside or outside it."""
    settings = flagged_settings(reader, overrides)
    file_tree.refuse_escaping_links(reader, package, _PARTS_READ)
    _refuse_misnamed_parts(reader, package)
    metadata = read_metadata(reader, package)
    validators = programs.load_validators(reader, package, metadata)
    if not validators:
        refuse_foreign_checkers(reader, [package], "add that program in output_validator/")
    data_reader = DataReader(reader, metadata)
    data = _read_data(reader, package, data_reader)
    submissions, skipped = _submissions(reader, package, metadata, data, files)
    solutions = tuple(solution for solution, _ in submissions.values())
    reader.load_submission = lambda folder, entry: programs.load_submission(
        reader, package, metadata, folder, folder.name, SubmissionRules(entry=entry)
    )
    languages = {solution.program.language.name for solution in solutions}
    if "pypy" in languages:
        but = ", except where it imports NumPy" if "python" in languages else ""
        reader.note(package, f"Python runs in PyPy{but}")
    elif "python" in languages:
        reader.note(package, "Python runs in CPython; packages are usually timed with PyPy")

    sources = {metadata.validator_flags: reader.shown(package / METADATA_FILE)}
    cases = _cases(data, metadata, None if validators else sources | data_reader.argument_sources)
    time_rule = None
    if not metadata.has_time_limit and settings.time_limit is None:
        time_rule = _time_rule(list(submissions.values()), metadata)
        if time_rule is None:
            seconds = metadata.limits.time_s
            reader.note(
                package, f"no time limit is given or can be derived, so it is {seconds:g} s"
            )
    messages = {rule.message for solution in solutions for rule in solution.expectations}
    problem = Problem(
        name=name,
        solutions=solutions,
        cases=cases,
        judging=Judging(
            limits=settings.limits(metadata.limits),
            comparison=cases[0].rules.comparison or DEFAULT_COMPARISON,
            checkers=() if metadata.interactive else validators,
            interactor=validators[0] if metadata.interactive else None,
            tool_limits=metadata.tool_limits,
            passes=metadata.passes,
            sought_messages=tuple(sorted(messages - {""})),
        ),
        package_validators=load_input_validators(
            reader, package, metadata, data, data_reader.case_settings
        ),
        title=metadata.title,
        scoring=grading.score_tree(data, metadata),
        time_rule=time_rule,
        private=(os.path.realpath(package),),
        notes=tuple(dict.fromkeys(reader.notes)),
        named=tuple(submissions[path][0].name for path in files),
        skipped_solutions=skipped,
        reuses_results=True,
    )
    tool_tests, unused = load_tool_tests(
        reader, package, data_reader, data, problem.judging, problem.package_validators
    )
    unused += map(reader.shown, data_reader.invalid_names)
    problem = problem._replace(tool_tests=tuple(tool_tests), unused_parts=tuple(unused))
    return with_flagged_generators(reader, problem, overrides, [package])


def _read_data(reader: Reader, package: Path, data_reader: DataReader) -> Group:
    folder = package / _DATA
    data = data_reader.read(folder) if folder.is_dir() else None
    is_generated = (package / _GENERATORS_FILE).is_file()
    generate = f"run `bt generate` to make the cases of {_GENERATORS_FILE}"
    names = some_of(str(path.relative_to(folder)) for path in data_reader.invalid_names)
    if data is None or not data.parts:
        advice = generate if is_generated else "add X.in and X.ans in sample/ or secret/"
        if names:
            advice = f"rename those that are ignored, as they are {_INVALID_NAME}: {names}"
        raise reader.error(folder, f"has no cases; {advice}")
    if names:
        reader.note(folder, f"ignored, as {_INVALID_NAME}: {names}")
    if is_generated and all(group.name != "secret" for group in data.subgroups):
        reader.note(folder, f"has no secret cases; {generate}")
    return data


def _refuse_misnamed_parts(reader: Reader, package: Path) -> None:
    for part in _PARTS_READ:
        reader.refuse_dangling(package / part)
    names = os.listdir(package)
    # `input_validators` is only a few letters from `output_validators`.
    refuse_near_names(reader, package, [n for n in names if not n.startswith("input")], _PARTS_READ)
    for name in names:
        is_checker = Path(name).stem in ("checker", "interactor", "output_validator")
        has_validator = any((package / each).exists() for each in programs.VALIDATOR_FOLDERS)
        if is_checker and reader.table.for_path(name) and not has_validator:
            raise reader.error(package / name, "is not read here; move it to output_validator/")
    folder = package / _SUBMISSIONS
    entries = file_tree.entries(folder)
    refuse_near_names(reader, folder, [path.name for path in entries], [_RULES_FILE])
    rules_text = reader.head(folder / _RULES_FILE)
    for subfolder in entries:
        intended = meant(subfolder.name, VERDICT_FOLDERS)
        has_own_rule = re.search(rb"\b%s\b" % re.escape(os.fsencode(subfolder.name)), rules_text)
        if intended not in (None, subfolder.name) and not has_own_rule:
            raise reader.error(subfolder, f"states no verdict; did you mean {intended!r}?")
        for path in file_tree.entries(subfolder) if intended else ():
            reader.refuse_dangling(path)
            source = intended_source_name(reader, path.name) if path.is_file() else None
            if source in (None, path.name):
                continue
            # Real packages hold rare languages, whose extensions are near the other short ones.
            if path.suffix == ".txt" or str(source).endswith((".py", ".cpp", ".java")):
                raise reader.error(path, f"is not run under this name; did you mean {source!r}?")


def _submissions(
    reader: Reader, package: Path, metadata: Metadata, data: Group, named: Sequence[Path]
) -> tuple[dict[Path, tuple[Solution, SubmissionRules]], tuple[str, ...]]:
    """Returns the submissions that can be judged, and the names of the others."""
    folder = package / _SUBMISSIONS
    rule_set = RuleSet(read_document(reader, folder / _RULES_FILE), metadata, data)
    names: dict[Path, str] = {}
    skipped: dict[str, list[str]] = {}  # names by reason
    for subfolder in sorted(file_tree.entries(folder), key=lambda path: path.name != "accepted"):
        if subfolder.is_dir():
            names |= {
                path: f"{subfolder.name}/{path.name}" for path in file_tree.entries(subfolder)
            }
            for path in file_tree.invalid_names(subfolder):
                skipped.setdefault(_INVALID_NAME, []).append(f"{subfolder.name}/{path.name}")
        elif read_tag(reader, subfolder):
            names[subfolder] = subfolder.name
        elif subfolder.name != _RULES_FILE:
            skipped.setdefault("not in a folder such as accepted/", []).append(subfolder.name)
    for path in file_tree.invalid_names(folder):
        skipped.setdefault(_INVALID_NAME, []).append(path.name)
    outsiders = {path: reader.shown(path) for path in named if path not in names}
    found = {}
    for path, name in (names | outsiders).items():
        rules: SubmissionRules | None = SubmissionRules((Expectation(),))
        if path not in outsiders:
            # In the standard folders DOMjudge disregards the tag.
            tag = None if path.parent.name in STANDARD_FOLDERS else read_tag(reader, path)
            rules = rule_set.rules_for(name, tag)
        if rules is None and metadata.is_legacy and path not in named:
            skipped.setdefault("in a folder that states no verdict", []).append(name)
            continue
        rules = rules or SubmissionRules()
        if path in outsiders and name in names.values():
            name = f"./{name}"
        try:
            program = programs.load_submission(reader, package, metadata, path, name, rules)
        except programs.UnknownLanguage as reason:
            if path in named:
                raise reader.error(path, f"cannot be run, as it is {reason}") from None
            skipped.setdefault(str(reason), []).append(name)
            continue
        expectations = rules.expectations or (Expectation(ANY_VERDICT),)
        found[path] = Solution(program, expectations, rule_set.continues_after(expectations)), rules
    if named:
        return found, ()
    for why, some in skipped.items():
        reader.note(folder, f"skipped, as {why}: {some_of(some, _NAMES_IN_A_NOTE)}")
    reader.notes += rule_set.notes + rule_set.notes_on_unused()
    all_skipped = (name for some in skipped.values() for name in some)
    return found, tuple(sorted(name for name in all_skipped if not _is_document(name)))


def _is_document(name: str) -> bool:
    return name.endswith((*UNRELATED_ENDINGS, ".txt")) or Path(name).name.upper() == "README"


def _cases(
    data: Group,
    metadata: Metadata,
    flag_sources: dict[tuple[str, ...], str] | None,
) -> tuple[Case, ...]:
    """Completes each case's rules. `flag_sources` is None if there is a custom validator."""
    comparisons = {}
    for arguments, source in (flag_sources or {}).items():
        try:
            comparisons[arguments] = comparison_for(arguments)
        except ValueError as error:
            raise InputError(f"{source}: {error}") from None
    ending = grading.verdicts_ending_groups(data, metadata)
    completed: dict[tuple[str, CaseRules], CaseRules] = {}  # so that cases share their rules
    cases = []
    for case in data.cases():
        if (key := (case.group, case.rules)) not in completed:
            completed[key] = case.rules._replace(
                comparison=comparisons.get(case.rules.checker_arguments),
                ends_group=ending[case.group],
            )
        cases.append(case._replace(rules=completed[key]))
    return tuple(cases)


def _time_rule(
    submissions: list[tuple[Solution, SubmissionRules]], metadata: Metadata
) -> TimeRule | None:
    whole, partial = [], []
    for solution, rules in submissions:
        if None in rules.timed_on:
            whole.append(solution.name)
        elif cases := frozenset().union(*filter(None, rules.timed_on)):
            partial.append((solution.name, cases))
    if not whole and not partial:
        return None
    return TimeRule(
        tuple(whole), metadata.time_multiplier, metadata.time_resolution, tuple(partial)
    )
