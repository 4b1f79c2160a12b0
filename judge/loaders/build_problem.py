"""Makes a Problem from the files of a workspace or of a loose folder, and the user's flags."""

import os
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from judge.loaders import roles
from judge.loaders.archives import unpacked
from judge.loaders.case_files import CaseFinder, in_order
from judge.loaders.case_labels import without_labels
from judge.loaders.case_names import is_answer_path
from judge.loaders.foreign_settings import refuse_foreign_checkers
from judge.loaders.function_problem import with_functions
from judge.loaders.generators import files_named_by_flags, flagged_generators, load_generators
from judge.loaders.graders import check_linked, grader_paths, load_graders
from judge.loaders.group_rules import rules_by_group
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import Settings
from judge.loaders.program_folders import require_one_program
from judge.loaders.reader import Reader
from judge.loaders.role_files import CHECKER, INTERACTOR, RoleFiles, find_role_files
from judge.loaders.saved_draft import with_draft_apart
from judge.model.errors import suggestion
from judge.model.limits import Limits
from judge.model.problem import (
    Case,
    Comparison,
    GeneratorKind,
    Judging,
    Problem,
    Protocol,
    Solution,
    Tool,
)
from judge.model.program import Program
from judge.model.scoring import Aggregation, ScoreGroup

FOUND_GROUP = "found"  # where `judge stress` saves


class Layout(NamedTuple):
    """Where the parts of a problem are."""

    name: str
    case_folder: Path
    solutions: Mapping[str, Path]
    cases: list[Case]
    checker: Path | None = None
    interactor: Path | None = None
    validators: Sequence[Path] = ()
    generators: Sequence[Path] = ()
    generator_arguments: Sequence[tuple[str, ...]] = ()  # for the first of those
    constraints: Path | None = None
    visualizer: Path | None = None
    testlib_folders: Sequence[Path] = ()
    private: Sequence[str] = ()  # beyond the folders that hold its answers
    group_folders: Mapping[str, Path] = {}  # every folder that was searched for cases
    case_rules: RoleFiles | None = None  # validators and constraints for only the stored cases
    other_folders: Sequence[Path] = ()  # where another judge's settings may lie


def build_problem(
    reader: Reader, layout: Layout, settings: Settings, overrides: Overrides
) -> Problem:
    """Loads the programs that a layout names, and makes the Problem."""
    layout = _overridden(reader, layout, overrides)
    answer_folders = _answer_folders(layout.cases)
    if overrides.cases_dir:
        answer_folders.add(str(reader.locate(overrides.cases_dir)))  # it may be a zip
    solutions = _solutions(reader, layout, settings, set(map(os.path.realpath, answer_folders)))
    if not (layout.interactor or settings.grader):
        solutions, settings = with_functions(solutions, layout.cases, settings)
    if settings.function:
        layout = layout._replace(cases=list(map(without_labels, layout.cases)))
    if overrides.reference is not None:
        names = {path: name for name, path in layout.solutions.items()}
        typed = overrides.reference
        settings = settings._replace(reference=names.get(reader.locate(typed), typed))

    def helper(path: Path) -> Program:
        return roles.load_helper(reader, path, layout.testlib_folders)

    def tool(path: Path, role: str) -> Tool:
        return roles.as_tool(reader, helper(path), role, settings)

    def with_function(path: Path | None, *names: str) -> Program | None:
        return roles.require_function(reader, helper(path), *names) if path else None

    cases = in_order(layout.cases)
    for case, following in pairwise(cases):
        if case.name == following.name:
            raise reader.error(case.origin, f"{following.origin} has the same name; rename one")
    groups = _groups(cases)
    constraints = with_function(layout.constraints, "constraints")
    arguments = chain(layout.generator_arguments, repeat(()))
    calls = list(zip(map(helper, layout.generators), arguments, strict=False))
    taken = {*groups, FOUND_GROUP}
    generators = load_generators(reader, calls, constraints, taken, settings, overrides)
    judging = Judging(
        limits=settings.limits(Limits()),
        comparison=settings.comparison(Comparison()),
        function=settings.function,
        checkers=(tool(layout.checker, "checker"),) if layout.checker else (),
        interactor=tool(layout.interactor, "interactor") if layout.interactor else None,
        input_file=settings.input_file,
        output_file=settings.output_file,
    )
    _check_combination(judging, settings, overrides)
    groups |= {generator.name for generator in generators}
    flagged = tools_named_by_flags(reader, overrides)
    group_files = {
        group: find_role_files(reader, folder, strict=True, ignored=flagged)
        for group, folder in layout.group_folders.items()
        if group
    }
    rules = rules_by_group(
        reader,
        {"": layout.case_rules or {}} | group_files,
        groups,
        lambda path: tool(path, "validator"),
        lambda path: roles.require_function(reader, helper(path), "constraints"),
    )
    if rules:
        cases = tuple(case._replace(rules=rules.get(case.group, case.rules)) for case in cases)
    if not (judging.checkers or judging.interactor or settings.compare or settings.float_tolerance):
        folders = dict.fromkeys([*layout.other_folders, *layout.group_folders.values()])
        refuse_foreign_checkers(reader, folders, "give --checker, --interactor or --compare")
    problem = Problem(
        name=layout.name,
        solutions=solutions,
        cases=cases,
        judging=judging,
        title=settings.title,
        reference=roles.choose_reference(solutions, settings),
        generators=generators,
        constraints=constraints,
        validators=tuple(tool(path, "validator") for path in layout.validators),
        visualizer=with_function(layout.visualizer, "draw_text", "draw_svg"),
        scoring=_scoring(settings, groups, overrides),
        case_folder=str(layout.case_folder),
        private=_outermost([*layout.private, *_answer_folders(cases)]),
        group_rules=tuple(rules.items()),
        notes=tuple(reader.notes),
    )
    _refuse_unused_files(reader, problem)
    return with_draft_apart(problem)


def with_named(reader: Reader, problem: Problem, files: Mapping[str, Path]) -> Problem:
    """Marks the solutions that the user named. A grader or a library among them is left out."""
    loaded = {solution.name for solution in problem.solutions}
    named = tuple(name for name in files if name in loaded)
    if files and not named:
        first = next(iter(files.values()))
        raise reader.error(first, "is already in use as a grader or a helper; name a solution too")
    return problem._replace(named=named)


def _solutions(
    reader: Reader, layout: Layout, settings: Settings, answer_folders: set[str]
) -> tuple[Solution, ...]:
    """Loads the solutions, each with its grader. A folder that another imports from is none."""

    def answer_test(home: Path) -> Callable[[str], bool]:
        return _answer_test(home, answer_folders, settings)

    paths = grader_paths(reader, settings)
    graders = reader.graders = load_graders(reader, paths, settings, answer_test)
    loaded = {
        path: roles.load_solution(reader, path, name, settings, answer_test(path.parent), graders)
        for name, path in layout.solutions.items()
        if path not in paths
    }
    for folder in [path for path in loaded if path.is_dir()]:
        others = [each.program for path, each in loaded.items() if path != folder]
        if _is_used(reader, folder, [*others, *graders]):
            del loaded[folder]
        else:
            require_one_program(reader, folder)
    solutions = tuple(loaded.values())
    if graders:
        check_linked(reader, graders, solutions, settings)
    return solutions


def _is_used(reader: Reader, path: Path, programs: Sequence[Program]) -> bool:
    """Tests whether any of the programs holds this file, or a file of this folder."""
    return any(
        f"{reader.locate(program.folder) / name}/".startswith(f"{path}/")
        for program in programs
        for name, _ in program.files
    )


def tools_named_by_flags(reader: Reader, overrides: Overrides) -> set[Path]:
    """Returns the files that flags name, and tells the reader which roles those flags fill."""
    given = {
        CHECKER: overrides.checker,
        INTERACTOR: overrides.interactor,
        "generators": overrides.generators or overrides.cases_dir,
    }
    reader.replaced_roles.update(role for role, value in given.items() if value)
    return set(map(reader.locate, files_named_by_flags(reader, overrides)))


def _refuse_unused_files(reader: Reader, problem: Problem) -> None:
    """Refuses a misnamed file that no program imports, and a tool that would do nothing."""
    for path, message in reader.misnamed:
        if not _is_used(reader, path, problem.programs):
            raise reader.error(path, message)
    group_tools = [tool for _, rules in problem.group_rules for tool in rules.validators]
    for tool in (*problem.tools, *group_tools):
        if tool.protocol is not Protocol.FUNCTION:
            roles.refuse_idle(reader, tool.program)
    for generator in problem.generators:
        if generator.kind is GeneratorKind.PROGRAM:
            roles.refuse_idle(reader, generator.program)


def _answer_test(home: Path, answer_folders: set[str], settings: Settings) -> Callable[[str], bool]:
    """Returns a function that tests whether a path is an answer file or in a folder of answers.

    It is applied to the helper files of a solution in `home`. In `home` itself, only names count.
    """
    elsewhere = answer_folders - {os.path.realpath(home)}

    def is_answer(path: str) -> bool:
        real = os.path.realpath(path)
        in_folder = not elsewhere.isdisjoint((real, os.path.dirname(real)))
        name = os.path.relpath(path, home)
        # A run by hand leaves the problem's named files beside the source.
        is_left_over = name in (settings.input_file, settings.output_file)
        return in_folder or is_left_over or is_answer_path(name)

    return is_answer


def cases_in(reader: Reader, cases_dir: str) -> tuple[list[Case], dict[str, Path]]:
    """Finds the cases of `--cases-dir`, a folder or a zip, and the folder of each group."""
    path = reader.locate(cases_dir)
    if not path.exists():
        raise reader.error(path, "no such folder or zip; check --cases-dir")
    finder = CaseFinder(reader)
    cases = finder.under(path if path.is_dir() else unpacked(reader, path))
    if not cases:
        raise reader.error(path, "holds no cases; name them 1.in and 1.out, or input1.txt")
    return cases, finder.folders


def _overridden(reader: Reader, layout: Layout, overrides: Overrides) -> Layout:
    if overrides.checker:
        layout = layout._replace(checker=reader.named_file(overrides.checker))
    if overrides.interactor:
        layout = layout._replace(interactor=reader.named_file(overrides.interactor))
    if overrides.generators:
        generators, constraints = flagged_generators(reader, overrides)
        layout = layout._replace(
            generators=[path for path, _ in generators],
            generator_arguments=[arguments for _, arguments in generators],
            constraints=constraints or layout.constraints,
        )
    return layout


def _groups(cases: Sequence[Case]) -> set[str]:
    """Returns every folder that has a case anywhere below it."""
    groups = set()
    for group in {case.group for case in cases}:
        while group:
            groups.add(group)
            group = group.rpartition("/")[0]
    return groups


def _answer_folders(cases: Sequence[Case]) -> set[str]:
    return {case.answer.path.rpartition("/")[0] for case in cases if case.answer}


def _outermost(folders: list[str]) -> tuple[str, ...]:
    outermost: list[str] = []
    for folder in sorted(os.path.realpath(folder) + "/" for folder in folders):
        if not (outermost and folder.startswith(outermost[-1])):
            outermost.append(folder)
    return tuple(map(os.path.normpath, outermost))


def _check_combination(judging: Judging, settings: Settings, overrides: Overrides) -> None:
    for key in ("input_file", "output_file"):
        if getattr(settings, key) and settings.function:
            raise settings.error(key, f"a function problem has no {key}; drop one of the two")
    if judging.interactor:
        for key in ("function", "input_file", "output_file"):
            if getattr(settings, key):
                interactor = judging.interactor.program.path
                raise settings.error(key, f"{key} cannot be used with {interactor}; drop one")
    if judging.checkers and judging.comparison != Comparison():
        checker = judging.checkers[0].program.path
        key = "compare" if settings.float_tolerance is None else "float_tolerance"
        key = "ignore_case" if settings.ignore_case else key
        # --checker replaces the file's way of comparing, as any flag replaces a setting.
        if key in settings.from_flags or not overrides.checker:
            raise settings.error(key, f"{key} has no effect, as {checker} judges; drop one")


def _scoring(settings: Settings, groups: set[str], overrides: Overrides) -> ScoreGroup | None:
    """Builds the scoring tree: a subtask earns its points times the share of its worst case."""
    replaced = overrides.cases_dir or overrides.generators
    if not settings.subtasks or (replaced and not groups >= settings.subtasks.keys()):
        return None
    subtasks: dict[str, ScoreGroup] = {}
    for name, (points, requires) in settings.subtasks.items():
        error = ""
        if name not in groups:
            error = f"is not a group of cases; {suggestion(name, groups)}"
        elif outer := [other for other in settings.subtasks if name.startswith(f"{other}/")]:
            error = f"is inside the subtask {outer[0]!r}; give points to only one of them"
        elif later := [other for other in requires if other not in subtasks]:
            error = f"requires {later[0]!r}, which is not a subtask above it; list that first"
        if error:
            raise settings.error("subtasks", f"[subtasks] {name} {error}", entry=name)
        subtasks[name] = ScoreGroup(
            name, (), Aggregation.MIN, points, accept_score=points, requires=requires
        )
    total = sum(subtask.points for subtask in settings.subtasks.values())
    return ScoreGroup("", tuple(subtasks.values()), maximum=total, checker_scores=False)
