"""Turns source files into solutions, tools and generators: a file that defines its role's
function is called, and any other is run as a program."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from judge.languages.sources import defines
from judge.loaders.expect_comment import read_expectation
from judge.loaders.problem_toml import Settings
from judge.loaders.reader import Reader
from judge.model.errors import suggestion
from judge.model.problem import Protocol, Solution, Tool
from judge.model.program import Program

_TOOL_FUNCTIONS = {"checker": "check(text, output, answer)", "validator": "validate(text)"}


def load_solution(
    reader: Reader,
    path: Path,
    name: str,
    settings: Settings,
    is_answer: Callable[[str], bool],
    graders: Sequence[Program] = (),
) -> Solution:
    program = reader.program(
        path, name=name, function=settings.function, is_answer=is_answer, graders=graders
    )
    expectation = read_expectation(program)
    if expectation.score and not settings.subtasks:
        raise reader.error(path, "expects a score, but there is none; add [subtasks], or drop it")
    return Solution(program, (expectation,))


def choose_reference(solutions: Sequence[Solution], settings: Settings) -> str | None:
    """Finds the solution that the `reference` setting names, with or without extension."""
    if (wanted := settings.reference) is None:
        return None
    for spelling in (str, stem, lambda name: name.casefold(), lambda name: stem(name).casefold()):
        matches = [
            solution
            for solution in solutions
            if spelling(solution.name) in (wanted, wanted.casefold())
        ]
        if matches:
            break
    else:
        advice = suggestion(wanted, (stem(solution.name) for solution in solutions))
        raise settings.error("reference", f"the reference {wanted!r} is not a solution; {advice}")
    if len(matches) > 1:
        names = " or ".join(solution.name for solution in matches)
        raise settings.error("reference", f"the reference could be {names}; give the full name")
    if not matches[0].must_not_fail:
        raise settings.error(
            "reference",
            f"the reference {matches[0].name} is marked as expected to fail; choose another",
        )
    return matches[0].name


def stem(name: str) -> str:
    return Path(name).stem


def load_helper(reader: Reader, path: Path, testlib_folders: Iterable[Path]) -> Program:
    """Loads a checker or another tool, adding a shared testlib.h if it needs one."""
    program = reader.program(path)
    if b"testlib.h" not in program.source or any(
        name.endswith("testlib.h") for name, _ in program.files
    ):
        return program
    for folder in testlib_folders:
        if (header := folder / "testlib.h").is_file():
            return reader.program(path, extra_files=[(header.name, header.read_bytes())])
    return program


def is_python(program: Program) -> bool:
    return program.language.family == "python"


def is_constraints(program: Program) -> bool:
    """Tests whether a file that was given as a generator is a constraints.py."""
    if not is_python(program) or b"def constraints" not in program.source:
        return False
    return defines(program, "constraints") and not defines(program, "generate")


def as_tool(reader: Reader, program: Program, role: str, settings: Settings) -> Tool:
    """Decides by which protocol a checker, validator or interactor is called."""
    if is_python(program) and (signature := _TOOL_FUNCTIONS.get(role)):
        if defines(program, signature.partition("(")[0]):
            return Tool(program, Protocol.FUNCTION)
        if settings.protocol is None:
            # Run as a program, a file with a misspelt function would exit 0 and pass everything.
            raise reader.error(
                program.path,
                _syntax_error(program)
                or f"defines no {signature}; define it, or set protocol to "
                '"testlib" or "kattis" to run the file as a program',
            )
    if role == "validator":  # exit 0 means valid, whichever protocol the checker speaks
        return Tool(program, Protocol.TESTLIB)
    return Tool(program, settings.protocol or Protocol.TESTLIB)


def refuse_idle(reader: Reader, program: Program) -> None:
    """Refuses a tool that is run as a program but does nothing, and so would always exit 0."""
    from judge.languages.python_flow import only_defines

    if not program.source.strip():
        raise reader.error(program.path, "is empty; write it, or remove it")
    if is_python(program) and only_defines(program.source):
        raise reader.error(
            program.path,
            "does nothing when run, and lacks the function of its role; check the function's name",
        )


def require_function(reader: Reader, program: Program, *names: str) -> Program:
    if not any(defines(program, name) for name in names):
        missing = f"defines no {' or '.join(names)}(...); define it, or start its name with _"
        raise reader.error(program.path, _syntax_error(program) or missing)
    return program


def _syntax_error(program: Program) -> str | None:
    """Describes a file's syntax error, which explains why its function was not found."""
    try:
        compile(program.source, program.path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        return f"is not valid Python: {error}; correct it"
    return None
