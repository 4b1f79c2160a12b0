"""Completes a pasted Kotlin function, so that Java's driver can call it."""

import re

from judge.languages.built import write_files
from judge.languages.java import supplied_files
from judge.languages.job import Job
from judge.languages.python_source import text_of
from judge.languages.signatures import code_of, signature, uncommented
from judge.model.program import Program

_PACKAGE = r"\bpackage\s+([\w.]+)"
_IMPORTS = ";import java.util.*;import java.math.*;import kotlin.math.*;"


def write_nodes(job: Job) -> list[str]:
    """Writes the nodes that the code lacks, which are in Java. Returns their paths."""
    program = job.program
    package = re.search(_PACKAGE, uncommented(program))
    code = "\n".join(code_of(text_of(data)) for _, data in program.files)
    files = supplied_files(program, code, f"{package[0]};" if package else "")
    files.pop("java/Pair.java", None)  # Kotlin has its own
    write_files(job.folder, files.items())
    return [str(job.folder / name) for name in files]


def import_choices(program: Program) -> list[str]:
    """Lists the site's imports to try in turn: the code may mean either library's ArrayDeque."""
    code = uncommented(program)
    if "ArrayDeque" not in code or re.search(r"\bimport\s+java\.util\.(?:\*|ArrayDeque)", code):
        return [_IMPORTS]
    return [f"{_IMPORTS}import kotlin.collections.ArrayDeque;", _IMPORTS]


def with_imports(program: Program, imports: str) -> bytes:
    """Returns the source with the imports on an existing line, to keep the line numbers."""
    text, code = text_of(program.source), uncommented(program)
    header = re.search(_PACKAGE, code) or re.match(r"(?:\s*@file:\w+(?:\([^()]*\))?)+", code)
    if not header:
        return (imports.lstrip(";") + text).encode()
    return f"{text[: header.end()]}{imports}{text[header.end() :]}".encode()


def owner_class(program: Program) -> str | None:
    """Returns the full name of the class to call; None for a function at the top level."""
    found = signature(program)
    owner = program.function if program.shape.is_class else found and found.owner
    if not owner:
        return None
    package = re.search(_PACKAGE, uncommented(program))
    return f"{package[1]}.{owner}" if package else owner
