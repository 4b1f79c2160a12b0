"""Finds what a pasted solution offers to be called."""

import re
from collections.abc import Sequence

from judge.languages.build import FAMILIES_WITH_DRIVER
from judge.languages.shapes import FAMILIES_WITH_SOLUTION_CLASS
from judge.languages.signatures import Signature, functions, has_main, uncommented
from judge.model.program import Program
from judge.model.shape import plain_name

_READS_INPUT = re.compile(
    rb"\b(?:stdin|Stdin|STDIN_FILENO|cin|scanf|getchar\w*|fread|gets|fileinput|readline|readLine"
    rb"|readln\w*|readFileSync|System\s*\.\s*`?in|FileDescriptor|Scan(?:f|ln)?(?=\()"
    rb"|from_raw_fd|NewFile|syscall\.Read)\b"
    rb"|(?<!\.)\b(?:input|open)\s*\(|(?:=\s*|iter\()input\s*[\n;,]"
    rb"|\b(?:read|readSync|open|fdopen|FileIO)\s*\(\s*0|\bmmap\s*\("
)
_DEFINITION_OR_WORD = re.compile(
    r"\b(?:def|fn|fun|func|function|const|let|var)\s+(?P<after_keyword>[\w$]+)(?=\s*[(<=:])"
    r"|(?<=[\w>\]*&] )(?<!if )(?<!for )(?P<before_body>\w+)(?=\([^();]*\)\s*\{)|[\w$]+"
)
_NEVER_CALLED = ("main", "constructor", "Constructor", "__init__", "Solution")


def reads_input(source: bytes) -> bool:
    """Tests whether a source seems to read stdin or a file."""
    return _READS_INPUT.search(source) is not None


def is_pasted(program: Program) -> bool:
    """Tests whether a solution has no way to read a case, so that it can only be called."""
    family = program.language.family
    if family not in FAMILIES_WITH_DRIVER:
        return False
    if family not in ("python", "javascript", "typescript") and not any(
        has_main(family, data) for _, data in program.files
    ):
        return True
    helpers = (data for name, data in program.files if name != program.entry)
    if any(map(_READS_INPUT.search, helpers)):
        return False
    if family in FAMILIES_WITH_SOLUTION_CLASS and not re.search(
        rb"\b(class|struct|solution)\b", program.source
    ):
        return False
    return not (
        _READS_INPUT.search(program.source) and _READS_INPUT.search(uncommented(program).encode())
    )


def likeliest_functions(program: Program, labels: Sequence[str], count: int | None) -> list[str]:
    """Returns the functions that a case with `count` arguments may be meant for; ideally one.

    Those that take so many come first, then those that nothing else uses, and then those whose
    parameters have the case's labels.
    """
    found, code = functions(program), uncommented(program)
    offered = [(name, each) for name, each in found if each.owner.rpartition("$")[2] == "Solution"]
    if not offered and program.language.family not in FAMILIES_WITH_SOLUTION_CLASS:
        # A script may also call its own functions, and print what they give.
        prints = re.search(r"console\s*\.\s*log|process\s*\.\s*stdout|\bmain\s*\(", code)
        offered = [
            (name, each) for name, each in found if not each.owner and (labels or not prints)
        ]
    if not offered:  # as on Programmers
        offered = [(name, each) for name, each in found if (name, each.owner) == ("solution", "")]
    wanted = set(map(plain_name, labels))
    used = _used_by_others(code, {name for name, _ in found})

    def rank(name: str, each: Signature) -> tuple[bool, ...]:
        required = sum(not parameter.optional for parameter in each.parameters)
        has_nodes = any("Node" in (parameter.type or "") for parameter in each.parameters)
        takes_so_many = count is None or required <= count <= len(each.parameters)
        names = {plain_name(parameter.name) for parameter in each.parameters}
        is_unused = name not in used
        fits = takes_so_many or (has_nodes and is_unused)  # a cycle's case has more
        return each.is_public, fits, name == "solution", is_unused, names == wanted

    ranked = [
        (rank(name, each), name)
        for name, each in offered
        if each.parameters and name not in _NEVER_CALLED
    ]
    best = max((score for score, _ in ranked), default=None)
    return list(dict.fromkeys(name for score, name in ranked if score == best))


def _used_by_others(code: str, names: set[str]) -> set[str]:
    """Returns the functions that are mentioned elsewhere than in their own bodies.

    A body is taken to last until the next function's definition.
    """
    used, inside = set(), ""
    for found in _DEFINITION_OR_WORD.finditer(code):
        defined = found["after_keyword"] or found["before_body"]
        if defined in names:
            inside = defined
        elif found[0] != inside:
            used.add(found[0])
    return used & names
