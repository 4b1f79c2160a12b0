"""Finds what a pasted solution needs from its site that the judge does not supply."""

import re

from judge.languages.built import driver_source
from judge.languages.python_source import text_of
from judge.languages.signatures import class_methods, functions, uncommented
from judge.model.program import Program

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
# The libraries that LeetCode has installed. Go code uses them without an import.
_GO_PACKAGES = (
    "arraylist arrayqueue arraystack avltree binaryheap btree circularbuffer doublylinkedlist "
    "hashmap hashset linkedhashmap linkedhashset linkedlistqueue linkedliststack priorityqueue "
    "redblacktree singlylinkedlist treemap treeset"
)
_C_ROW_LENGTHS = r"\bint\s*\*+\s*(\w+ColSize|returnColumnSizes)\s*[,)]"
_RUST_CRATES = ("rand", "regex", "itertools")
_NODE_IMPORT = r"""\b(?:require\s*\(|from)\s*["'](lodash|@?datastructures-js)\b"""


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
    if library := _missing_library(program):
        return f"it needs {library}, which LeetCode has installed"
    family, node_type = program.language.family, program.shape.node_type
    if (family == "c" and node_type) or (family == "rust" and node_type == "Node"):
        return f"it is a function on `{node_type}` in {family.capitalize()}"
    if family == "c" and (lengths := re.search(_C_ROW_LENGTHS, uncommented(program))):
        return f"it takes the lengths of rows in `{lengths[1]}`, as LeetCode's C does"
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


def _missing_library(program: Program) -> str | None:
    """Names a library of the site's, or a function of one, that the solution uses."""
    family, text, code = program.language.family, text_of(program.source), uncommented(program)
    if family == "go":
        if re.search(r'(?m)^[^/\n]*"github\.com/emirpasic/gods', text):
            return "the `gods` library"
        for name in _GO_PACKAGES.split():
            is_used = re.search(rf"(?<![\w.]){name}\.New", code)
            if is_used and not re.search(rf"(?<![\w.]){name}\b(?!\.)", code):
                return f"`{name}` of the `gods` library"
    elif family == "rust":
        for name in _RUST_CRATES:
            if re.search(rf"(?<![\w:]){name}::", code) and not re.search(rf"\bmod {name}\b", code):
                return f"the crate `{name}`"
    elif family in ("javascript", "typescript"):
        for found in re.finditer(_NODE_IMPORT, text):
            if code[found.start()] != " ":  # not in a comment
                return f"the package `{found[1]}`"
        return _missing_lodash_function(code)
    return None


def _missing_lodash_function(code: str) -> str | None:
    called = re.findall(r"(?<![\w$.])_\.(\w+)\s*\(", code)
    # `(_, index)` only marks a parameter as unused.
    has_own_variable = re.search(r"(?:\b(?:const|let|var)\s+_|(?<![\w$.])_\s*\)?\s*=>\s*_)\b", code)
    if not called or has_own_variable:
        return None
    supplied = re.findall(r"(?m)^    (\w+): ", driver_source("lodash_subset.cjs").decode())
    return next((f"lodash's `_.{name}`" for name in called if name not in supplied), None)
