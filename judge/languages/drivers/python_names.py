"""The names that LeetCode has in scope for a Python solution: its imports and its nodes.

A copy of this file is staged with the driver, and keeps to Python 3.8 as that does.
"""

from __future__ import annotations

import sys
from functools import lru_cache
from types import CodeType, ModuleType

TYPE_CHECKING = False  # importing `typing` would make every fork of this process dearer
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# What LeetCode has in scope, but for names that would hide a builtin, such as `math.pow`.
_SUPPLIED = {
    "array": "",
    "bisect": "bisect bisect_left bisect_right insort insort_left insort_right",
    "collections": "ChainMap Counter OrderedDict defaultdict deque namedtuple",
    "copy": "deepcopy",
    "datetime": "date timedelta",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "functools": "cache cached_property cmp_to_key lru_cache partial reduce total_ordering wraps",
    "heapq": "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest",
    "io": "StringIO",
    "itertools": "accumulate batched chain combinations combinations_with_replacement compress"
    " count cycle dropwhile filterfalse groupby islice pairwise permutations product repeat"
    " starmap takewhile tee zip_longest",
    "json": "dumps loads",
    "math": "acos asin atan atan2 cbrt ceil comb copysign cos degrees dist e exp fabs factorial"
    " floor fmod fsum gcd hypot inf isclose isfinite isinf isnan isqrt lcm log log10 log1p log2"
    " modf nan perm pi prod radians sin sqrt tan tau trunc",
    "operator": "add and_ attrgetter concat contains countOf eq floordiv ge getitem gt iadd iand"
    " ior itemgetter ixor le lshift lt mod mul ne neg not_ or_ rshift sub truediv xor",
    "random": "choice choices getrandbits randint randrange sample shuffle uniform",
    "re": "findall finditer fullmatch match search",
    "sortedcontainers": "SortedDict SortedKeyList SortedList SortedSet",
    "statistics": "mean median median_high median_low mode multimode",
    "string": "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits punctuation",
    "sys": "maxsize setrecursionlimit stderr stdin stdout",
    "time": "",
    "typing": "Any Callable DefaultDict Deque Dict FrozenSet Generator Generic Iterable Iterator"
    " List Literal Mapping NamedTuple Optional Sequence Set Tuple TypeVar Union",
}
# LeetCode imports everything from these. Later ones hide the names of earlier ones.
_STAR_IMPORTED = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools"
    " operator io sys json typing"
)
_LIST_FIELDS = ("children", "neighbors")


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right


def node_class(fields: list[str]) -> type:
    """Returns a `Node` class with these fields, in the order of its constructor."""

    class Node:
        def __init__(self, *values: Any, **named: Any) -> None:
            for place, name in enumerate(fields):
                value = values[place] if place < len(values) else named.get(name)
                setattr(self, name, [] if value is None and name in _LIST_FIELDS else value)
            if not values and "val" not in named:
                self.val = named.get("x", 0)

    return Node


@lru_cache(maxsize=64)
def supplied_names(code: CodeType) -> dict[str, Any]:
    """Returns the names that LeetCode supplies and that this code mentions."""
    mentioned = set(_names_in(code))
    supplied: dict[str, Any] = {"ListNode": ListNode, "TreeNode": TreeNode}
    for name, members in _SUPPLIED.items():
        if wanted := mentioned.intersection([name, *members.split()]):
            try:
                module = __import__(name)
            except ImportError:  # sortedcontainers, in another interpreter than the judge's
                continue
            if name in wanted:
                supplied[name] = module
            for member in wanted - {name}:
                if hasattr(module, member):
                    supplied[member] = getattr(module, member)
    if "bisect" in mentioned:
        supplied["bisect"] = _CallableBisect("bisect")
        vars(supplied["bisect"]).update(vars(sys.modules["bisect"]))
    for name in _undefined_names(code) - supplied.keys():
        for module in map(__import__, reversed(_STAR_IMPORTED.split())):
            if name in getattr(module, "__all__", vars(module)):
                supplied[name] = getattr(module, name)
                break
    return supplied


def _undefined_names(code: CodeType) -> set[str]:
    """Returns the globals that the code reads, but that neither it nor the builtins define."""
    import builtins
    import dis

    loaded, stored, codes = set(), {"Node", *vars(builtins)}, [code]
    for each in codes:
        codes += (constant for constant in each.co_consts if isinstance(constant, CodeType))
        for instruction in dis.get_instructions(each):
            if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                loaded.add(instruction.argval)
            elif instruction.opname == "STORE_GLOBAL" or (
                instruction.opname == "STORE_NAME" and each is code
            ):
                stored.add(instruction.argval)
    return {name for name in loaded - stored if not name.startswith("_")}


class _CallableBisect(ModuleType):
    """Acts as both the module and the function, for `bisect(a, x)` and `bisect.bisect(a, x)`."""

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.bisect(*arguments, **options)


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
