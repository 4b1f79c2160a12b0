"""What a pasted function or class takes and returns, in the same terms for every language."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What a parameter or a result is."""

    VALUE = "value"  # anything that is written as it is: a number, a string, a list of them
    NODE = "node"
    NODES = "nodes"  # a list of nodes
    VOID = "void"


class NodeKind(StrEnum):
    LIST = "list"
    TREE = "tree"
    N_ARY = "n-ary"
    GRAPH = "graph"
    RANDOM = "random"  # a list with random pointers
    NEXT = "next"  # a tree with pointers along its levels
    PARENT = "parent"  # a tree with pointers upwards
    DOUBLY = "doubly"
    MULTILEVEL = "multilevel"
    QUAD = "quad"


# In the order of the constructor's parameters, and of a row in a driver's table of nodes.
NODE_FIELDS = {
    NodeKind.LIST: ("val", "next"),
    NodeKind.TREE: ("val", "left", "right"),
    NodeKind.N_ARY: ("val", "children"),
    NodeKind.GRAPH: ("val", "neighbors"),
    NodeKind.RANDOM: ("val", "next", "random"),
    NodeKind.NEXT: ("val", "left", "right", "next"),
    NodeKind.PARENT: ("val", "left", "right", "parent"),
    NodeKind.DOUBLY: ("val", "prev", "next"),
    NodeKind.MULTILEVEL: ("val", "prev", "next", "child"),
    NodeKind.QUAD: ("val", "isLeaf", "topLeft", "topRight", "bottomLeft", "bottomRight"),
}
LIST_FIELDS = ("children", "neighbors")  # each holds a list of nodes
# A class named Codec is judged by passing the first method's result to the second.
CODEC = "Codec"
CODEC_METHODS = (("serialize", "deserialize"), ("encode", "decode"))


def plain_name(name: str) -> str:
    """Returns a name in a form that is the same for `twoSum`, `TwoSum` and `two_sum`."""
    return name.replace("_", "").lower()


class Shape(NamedTuple):
    name: str = ""  # of the function or the class, as `plain_name` gives it
    parameters: tuple[Role, ...] = ()
    returns: Role = Role.VALUE
    node_type: str = ""  # "ListNode", "TreeNode" or "Node", if it takes or returns one
    node_kind: NodeKind = NodeKind.LIST
    is_class: bool = False  # a design problem: a case is a list of calls
    methods: tuple[tuple[str, int], ...] = ()  # of that class, with their numbers of parameters
    reports_prefix: bool = False  # the result counts the first argument's elements that matter
    shares_process: bool = False  # its site runs all the tests in one process
    is_unsized: bool = False  # it returns an array with no length, as C does on Programmers

    @property
    def is_plain(self) -> bool:
        """True if every case is one call whose arguments and result need no translation."""
        return not (self.node_type or self.is_class or self.reports_prefix)
