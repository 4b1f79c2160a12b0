"""Drafts the constraints of a problem, as a Program that any command can draw from."""

from collections.abc import Sequence

from judge.commands.infer.statement_file import (
    StatementFile,
    find_statement,
    unread_statement_notes,
)
from judge.inputs.infer.draft import (
    STARTER,
    Draft,
    Example,
    NoFormat,
    draft_function,
    draft_program,
)
from judge.inputs.infer.ranges import Reach
from judge.languages.signatures import signature
from judge.languages.table import load_languages
from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.problem import Case, Generator, GeneratorKind, Problem
from judge.model.program import Program

DRAFT_NAME = "guessed_constraints.py"


def examples_of(cases: Sequence[Case]) -> list[Example]:
    """Lists the inputs to learn from. The samples come first, as only so much is read."""
    ordered = sorted(cases, key=lambda case: not case.group.startswith("sample"))
    return [(case.origin or case.name, case.input) for case in ordered]


def draft_from(
    problem: Problem, examples: Sequence[Example], statement: str = "", reach: Reach = Reach.NEARBY
) -> Draft:
    """Drafts constraints from example inputs. Raises NoFormat if no input format fits them."""
    if problem.judging.function:
        return draft_function(examples, _parameters(problem), statement, reach)
    return draft_program(examples, statement, reach)


def draft_of(problem: Problem, statement: StatementFile | None, reach: Reach) -> Draft:
    """Drafts constraints from the stored cases and the statement.

    If no input format fits, raises InputError with a template for constraints.py.
    """
    try:
        return draft_from(
            problem, examples_of(problem.cases), statement.text if statement else "", reach
        )
    except NoFormat as error:
        raise InputError(
            f"{problem.name}: cannot guess the input's format: {error}; add or correct a case, "
            f"or save a constraints.py beside the cases, starting from:\n\n{STARTER.rstrip()}"
        ) from None


def as_program(draft: Draft) -> Program:
    python = load_languages().for_path(DRAFT_NAME)
    assert python
    return Program(DRAFT_NAME, python, DRAFT_NAME, ((DRAFT_NAME, draft.text.encode()),))


def with_something_to_draw_from(problem: Problem, cwd: str, reach: Reach = Reach.NEARBY) -> Problem:
    """Returns the problem with constraints to generate inputs from, if it has no generator.

    If none are declared, they are inferred from the cases and statement, and shown in a note.
    """
    if problem.draft:
        path = problem.draft.path
        notes = [each for each in problem.notes if each.path != path]
        notes.append(Note(f"{path}: is a draft, so its inputs are guesses", path=path))
        return _with_constraints(problem._replace(notes=tuple(notes)), problem.draft)
    if problem.generators:
        return problem
    beside = dict(problem.group_rules).get("")
    if beside and beside.constraints:  # beside loose files, it otherwise only checks the cases
        return _with_constraints(problem, beside.constraints[0])
    statement = find_statement(problem, cwd)
    draft = draft_of(problem, statement, reach)
    learned = " and ".join(["the cases", *([statement.path] if statement else [])])
    shown = "".join(f"\n    {line}" for line in draft.function.splitlines())
    note = Note(f"the input is not declared, so this was guessed from {learned}:\n{shown}\n")
    unread = [] if statement else unread_statement_notes(problem, cwd)
    notes = [*problem.notes, *unread, note]
    return _with_constraints(problem, as_program(draft))._replace(notes=tuple(notes))


def _with_constraints(problem: Problem, constraints: Program) -> Problem:
    kinds = (GeneratorKind.RANDOM, GeneratorKind.BOUNDARY)
    taken = {each.name for each in problem.generators}
    names = (f"constraints_{kind}" if kind in taken else kind.value for kind in kinds)
    own = (Generator(name, constraints, kind, 0) for name, kind in zip(names, kinds, strict=True))
    return problem._replace(constraints=constraints, generators=(*problem.generators, *own))


def _parameters(problem: Problem) -> list[tuple[str, str]]:
    """Returns the name and type of each parameter, from the solution that gives most types."""
    found = (signature(each.program) for each in problem.solutions)
    declared = [each.parameters for each in found if each]
    best = max(declared, key=lambda own: sum(bool(each.type) for each in own), default=())
    return [(each.name, each.type or "") for each in best]
