"""What the command line says about a problem, over and above the problem's own files."""

from typing import NamedTuple


class Overrides(NamedTuple):
    """Settings from the command line, each named after its flag. Paths are as typed."""

    time_limit: float | None = None
    memory_limit: float | None = None
    output_limit: float | None = None
    compare: str | None = None
    float_tolerance: float | None = None
    checker: str | None = None
    interactor: str | None = None
    protocol: str | None = None
    function: str | None = None
    cases_dir: str | None = None  # a folder or a zip
    input_file: str | None = None
    output_file: str | None = None
    reference: str | None = None  # a solution's file, or its name
    generators: tuple[str, ...] = ()  # files; they replace the problem's own
    ignore_case: bool | None = None
    std: str | None = None  # of C or C++
    define: tuple[str, ...] = ()  # macros
    include: tuple[str, ...] = ()  # folders of headers
    pypy: bool | None = None
    grader: str | tuple[str, ...] | None = None  # a file, or one for each language


def flag(field: str) -> str:
    """Returns the command-line flag of one of the fields."""
    return "--gen" if field == "generators" else "--" + field.replace("_", "-")
