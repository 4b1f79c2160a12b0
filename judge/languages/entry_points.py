"""Finds what a pasted solution offers to be called, and what it needs that the judge lacks."""

import re
from collections.abc import Sequence

from judge.languages.build import FAMILIES_WITH_DRIVER
from judge.languages.python_source import text_of
from judge.languages.shapes import FAMILIES_WITH_SOLUTION_CLASS
from judge.languages.signatures import Signature, class_methods, functions, has_main, uncommented
from judge.model.program import Program
from judge.model.shape import plain_name

_READS_INPUT = re.compile(
    rb"\b(?:stdin|Stdin|STDIN_FILENO|cin|scanf|getchar\w*|fread|gets|fileinput|readline|readLine"
    rb"|readln\w*|readFileSync|System\s*\.\s*`?in|FileDescriptor|Scan(?:f|ln)?(?=\()"
    rb"|from_raw_fd|NewFile|syscall\.Read)\b"
    rb"|(?<!\.)\b(?:input|open)\s*\(|(?:=\s*|iter\()input\s*[\n;,]"
    rb"|\b(?:read|readSync|open|fdopen|FileIO)\s*\(\s*0|\bmmap\s*\("
)
# What only LeetCode's own judge can supply.
_HIDDEN_FUNCTIONS = ("isBadVersion", "guess", "knows", "read4", "rand7", "commonSetBits")
_HIDDEN_TYPES = (
    "ArrayReader BigArray BinaryMatrix CategoryHandler CustomFunction Employee FontInfo GridMaster "
    "HtmlParser ImmutableListNode InfiniteStream Master MountainArray NestedInteger NodeCopy "
    "PolyNode Robot RopeTreeNode Sea Street"
)
_THREADED_CLASSES = {
    "BoundedBlockingQueue": "enqueue",
    "DiningPhilosophers": "wantsToEat",
    "FizzBuzz": "fizzbuzz",
    "Foo": "third",
    "FooBar": "bar",
    "H2O": "hydrogen",
    "TrafficLight": "carArrived",
    "ZeroEvenOdd": "zero",
}
# LeetCode tests each of these with code of its own, not with a list of calls.
_CLASSES_WITH_A_HARNESS = ("PeekingIterator", "SparseVector", "TreeBuilder", "ZigzagIterator")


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

    def rank(name: str, each: Signature) -> tuple[bool, ...]:
        required = sum(not parameter.optional for parameter in each.parameters)
        has_nodes = any("Node" in (parameter.type or "") for parameter in each.parameters)
        takes_so_many = count is None or required <= count <= len(each.parameters)
        names = {plain_name(parameter.name) for parameter in each.parameters}
        is_unused = len(re.findall(rf"\b{re.escape(name)}\b", code)) == 1
        fits = takes_so_many or (has_nodes and is_unused)  # a cycle's case has more
        return each.is_public, fits, name == "solution", is_unused, names == wanted

    ranked = [
        (rank(name, each), name)
        for name, each in offered
        if each.parameters and name not in ("main", "constructor", "__init__", "Solution")
    ]
    best = max((score for score, _ in ranked), default=None)
    return list(dict.fromkeys(name for score, name in ranked if score == best))


def unsupported_need(program: Program) -> str | None:
    """Names what the solution needs from its site that the judge does not supply."""
    text = text_of(program.source)
    for name, method in _THREADED_CLASSES.items():
        if name in text and (method, name) in {(n, each.owner) for n, each in functions(program)}:
            return f"`{name}` is a problem about threads"
    for name in _CLASSES_WITH_A_HARNESS:
        if name in text and program.function in (None, name) and _is_only_class(program, name):
            return f"`{name}` needs test code that only LeetCode's own judge has"
    if (
        program.shape.is_class
        and program.shape.node_type == "Node"
        and "TreeNode" in uncommented(program)
    ):
        return "a `Codec` between two kinds of node needs LeetCode's own judge"
    for name in (*_HIDDEN_FUNCTIONS, *_HIDDEN_TYPES.split()):
        if name in text and _is_used_but_not_defined(program, name):
            return f"it needs `{name}`, which only LeetCode's own judge has"
    return None


def _is_only_class(program: Program, name: str) -> bool:
    """Tests whether the source defines this class, and no `Solution` that it might serve."""
    return bool(class_methods(program, name)) and not class_methods(program, "Solution")


def _is_used_but_not_defined(program: Program, name: str) -> bool:
    if any(name.encode() in data for file, data in program.files if file != program.entry):
        return False
    code, found = uncommented(program), functions(program)
    defined = rf"\b(?:class|struct|interface|type|def|function|import|as)\s+{name}\b|\b{name}\s*="
    if re.search(defined, code) or name in dict(found):
        return False
    if name in _HIDDEN_FUNCTIONS:
        is_local = re.search(rf"[\w>]\s+{name}\(\w+(?:, \w+)*\);", re.sub(r"return\b", "", code))
        return not is_local and bool(re.search(rf"(?<![\w.>]){name}\s*\(", code))
    types = [each.returns for _, each in found]
    types += [parameter.type for _, each in found for parameter in each.parameters]
    return any(re.search(rf"\b{name}\b", written or "") for written in types)
