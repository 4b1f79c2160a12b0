"""The C and C++ builds that stop at a signed overflow or a bad index, and what they report."""

import os
import re
from typing import NamedTuple

from judge.languages.screen import native
from judge.languages.screen.server import Build, Server
from judge.languages.table import LIBRARY_CHECKS
from judge.model.program import Program

_CHECKS = ("-fsanitize=signed-integer-overflow,bounds", LIBRARY_CHECKS)
_TRAPPING = (*_CHECKS, "-fsanitize-undefined-trap-on-error")
# The address sanitizer is there for its stack trace of a failed assertion in the library.
_DIAGNOSING = (
    *_CHECKS,
    *("-g", "-O1", "-fsanitize=address", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer"),
)
_DIAGNOSING_OPTIONS = (
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
)
_REPORT = re.compile(
    r"(?m)^.*: runtime error: (?P<check>.*)"
    r"|^.*/c\+\+/.* (?:[Aa]ssertion|_LIBCPP_ASSERT) '?(?P<assertion>.*?)'? failed"
    r"|ERROR: AddressSanitizer: (?P<access>[\w-]+-(?:overflow|underflow))(?<!stack-overflow)"
)


class Trap(NamedTuple):
    kind: str  # "signed integer overflow"
    detail: str  # "2147483647 + 1 cannot be represented in type 'int'"
    place: str  # "solutions/p/fast.cpp:7"; empty if the report names none of the user's files

    @property
    def message(self) -> str:
        where = f" at {self.place}" if self.place else ""
        return f"{self.kind}{where}: {self.detail}"


def can_trap(program: Program) -> bool:
    """Tests whether the program has a trapping build. One with sanitizers needs none."""
    language = program.language
    is_c = language.family in ("c", "cpp")
    return is_c and native.can_screen(program) and not native.has_sanitizers(language)


def trapping_servers(program: Program, build: Build) -> list[Server]:
    """Builds the program's screening server with traps."""
    return native.servers(program, build, _TRAPPING)


def diagnosing_program(program: Program) -> Program:
    """Returns the program in a build that says what trapped, and where."""
    language = program.language
    dynamic = tuple(word for word in language.compile if word != "-static")
    environment = (*language.environment, *_DIAGNOSING_OPTIONS)
    diagnosing = language._replace(compile=dynamic + _DIAGNOSING, environment=environment)
    return program._replace(language=diagnosing)


def find_trap(stderr: bytes, program: Program) -> Trap | None:
    """Reads the diagnosing build's report, in which the paths are already the user's."""
    text = os.fsdecode(stderr)
    if not (report := _REPORT.search(text)):
        return None
    paths = "|".join(re.escape(os.path.join(program.folder, name)) for name, _ in program.files)
    own_line = re.search(rf"(?m)(?:^| )((?:{paths}):\d+)", text[report.start() :])
    place = own_line[1] if own_line else ""
    if assertion := report["assertion"]:
        is_index = re.search(r"size\(\)|empty\(\)|_Nm", assertion)
        kind = "index out of bounds" if is_index else "misuse of the standard library"
        return Trap(kind, f"the library's check `{assertion}` failed", place)
    if report["access"]:
        return Trap("index out of bounds", report["access"], place)
    detail = report["check"].removeprefix("signed integer overflow: ").partition(";")[0]
    kind = "index out of bounds" if detail.startswith("index") else "signed integer overflow"
    return Trap(kind, detail, place)
