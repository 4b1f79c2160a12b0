"""Turns generator files, `--gen` flags and the `[generate]` table into a problem's generators."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from judge.languages.sources import defines
from judge.loaders import roles
from judge.loaders.overrides import Overrides
from judge.loaders.problem_toml import Settings
from judge.loaders.reader import Reader
from judge.model.errors import InputError, suggestion
from judge.model.problem import Generator, GeneratorKind
from judge.model.program import Program

Arguments = tuple[str, ...]
GeneratorCall = tuple[Program, Arguments]

_FILE_AND_ARGUMENTS = re.compile(r"(.+?\.\w+)\s+(.*)", re.DOTALL)
_IMPORTS_RANDOM = re.compile(rb"(?m)(^|;)\s*(import\s[\w\s,.]*\brandom\b|from\s+random\s)")
# With any of these, output or randomness may bypass `sys.stdout` and `random`, or state may last.
_NEEDS_A_PROCESS = re.compile(
    rb"\bos\.(write|fdopen|system|fork|_exit|urandom|dup2?)\b|from\s+os\s|\bopen\(|__stdout__"
    rb"|\b(subprocess|multiprocessing|threading|atexit|numpy|networkx|secrets|signal)\b"
    rb"|\(\s*(\w+\.)?Random\s*\)\s*:"
)


def split_command(reader: Reader, typed: str) -> tuple[str, Arguments]:
    """Splits the value of `--gen` into a file and its arguments."""
    match = _FILE_AND_ARGUMENTS.fullmatch(typed)
    if match is None or reader.locate(typed).is_file():
        return typed, ()
    try:
        return match[1], tuple(shlex.split(match[2]))
    except ValueError as error:
        raise InputError(f"--gen {typed}: {error}; correct the quoting") from None


def files_named_by_flags(reader: Reader, overrides: Overrides) -> list[str]:
    """Returns the checker, interactor, grader and generator files, as they were typed."""
    generators = (split_command(reader, typed)[0] for typed in overrides.generators)
    graders = overrides.grader if isinstance(overrides.grader, tuple | list) else [overrides.grader]
    named = (overrides.checker, overrides.interactor, *graders, *generators)
    return [each for each in named if each]


def flagged_generators(
    reader: Reader, overrides: Overrides
) -> tuple[list[tuple[Path, Arguments]], Path | None]:
    """Returns the generators that `--gen` names, and the constraints.py if one of them is that."""
    generators, constraints = [], None
    for typed in dict.fromkeys(overrides.generators):
        file, arguments = split_command(reader, typed)
        path = reader.named_file(file)
        if constraints is None and not arguments and roles.is_constraints(reader.program(path)):
            constraints = path
        elif (path, arguments) not in generators:
            generators.append((path, arguments))
    return generators, constraints


def load_generators(
    reader: Reader,
    calls: Sequence[GeneratorCall],
    constraints: Program | None,
    groups: set[str],
    settings: Settings,
    overrides: Overrides,
) -> tuple[Generator, ...]:
    """Names each generator after its file and arguments. `groups` are the names in use."""
    taken = dict.fromkeys(groups, "a folder of cases")
    generators = []
    for program, arguments in calls:
        generator = _with_arguments(reader, _as_generator(program), arguments)
        if generator.name in taken:
            raise reader.error(
                program.path,
                f"the group {generator.name!r} already belongs to {taken[generator.name]}; "
                "rename this generator",
            )
        taken[generator.name] = program.path
        generators.append(generator)
    if constraints:
        for kind in (GeneratorKind.RANDOM, GeneratorKind.BOUNDARY):
            name = kind.value
            while name in taken:  # the user's own names come first
                name = f"constraints_{name}"
            generators.append(Generator(name, constraints, kind))
    counted = _with_counts(reader, generators, settings, overrides)
    if overrides.cases_dir:  # exactly those cases are wanted
        return tuple(generator._replace(cases=0) for generator in counted)
    return counted


def _as_generator(program: Program) -> Generator:
    return Generator(roles.stem(program.entry), program, _kind_of(program))


def _kind_of(program: Program) -> GeneratorKind:
    if not roles.is_python(program):
        return GeneratorKind.PROGRAM
    sources = b"\n".join(dict(program.files).values())
    if defines(program, "generate") and not _is_script_with_generate(program):
        return GeneratorKind.FUNCTION
    if defines(program, "strategy") and b"hypothesis" in sources:
        return GeneratorKind.STRATEGY
    if _IMPORTS_RANDOM.search(sources.removeprefix(b"\xef\xbb\xbf")):
        return GeneratorKind.PROGRAM if _NEEDS_A_PROCESS.search(sources) else GeneratorKind.SCRIPT
    return GeneratorKind.PROGRAM


def _is_script_with_generate(program: Program) -> bool:
    """Tests for a script whose own helper happens to be called `generate`, and takes no `rng`."""
    source = program.source
    header = re.search(rb"(?m)^def generate\(\s*(\w*)", source)
    if header is None or len(re.findall(rb"\bgenerate\(", source)) == 1:
        return False
    first = header[1]
    return first not in (b"rng", b"random") and not (first and b"%s." % first in source)


def _with_arguments(reader: Reader, generator: Generator, arguments: Arguments) -> Generator:
    if not arguments:
        return generator
    if generator.kind not in (GeneratorKind.PROGRAM, GeneratorKind.SCRIPT):
        raise reader.error(
            generator.program.path, "is not a program, so it takes no arguments; leave them out"
        )
    name = "_".join([generator.name, *(re.sub(r"[^\w.=+-]", "_", each) for each in arguments)])
    return generator._replace(name=name, arguments=arguments)


def _with_counts(
    reader: Reader, generators: list[Generator], settings: Settings, overrides: Overrides
) -> tuple[Generator, ...]:
    """Applies `[generate]`. A generator listed only with arguments is not run without them."""
    by_name = {generator.name: generator for generator in generators}
    spellings = {name.casefold(): name for name in by_name} | {name: name for name in by_name}
    counted: dict[str, Generator] = {}
    listed = set()
    for key, count in settings.generate.items():
        try:
            spelled, *arguments = [key] if key.casefold() in spellings else shlex.split(key)
        except ValueError:
            spelled, arguments = key, []
        candidates = (spelled, spelled.casefold(), roles.stem(spelled))
        name = next(filter(None, map(spellings.get, candidates)), None)
        if name and not (arguments and overrides.generators):
            generator = _with_arguments(reader, by_name[name], tuple(arguments))
            if generator.name in counted or (arguments and generator.name in by_name):
                message = f"[generate] makes the group {generator.name!r} twice; drop one"
                raise settings.error("generate", message, entry=key)
            counted[generator.name] = generator._replace(cases=count)
            listed.add(name)
        elif not overrides.generators:
            message = f"[generate] names no generator {spelled!r}; {suggestion(spelled, by_name)}"
            raise settings.error("generate", message, entry=key)
    kept = {name: each for name, each in by_name.items() if name in counted or name not in listed}
    return tuple((kept | counted).values())
