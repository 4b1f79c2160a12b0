"""Calls a pasted Python function: argument bytes in, result bytes out.

A copy of this file is staged with each such solution, and PyPy runs it too. It therefore imports
nothing from the judge, and keeps to the syntax and the library of Python 3.8.
"""

from __future__ import annotations

import json
import marshal
import os
import sys
import time
from types import CodeType, ModuleType

TYPE_CHECKING = False  # importing `typing` would make every fork of this process dearer
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    from judge.languages.drivers.python_names import node_class, supplied_names
    from judge.languages.drivers.python_values import (
        as_json,
        convert_all,
        decode,
        encode,
        with_empty_nodes,
    )
else:
    from _judge_names import node_class, supplied_names
    from _judge_values import as_json, convert_all, decode, encode, with_empty_nodes

RESULT_DESCRIPTOR = 3
# Not "__main__", so that a solution's own `if __name__ == "__main__":` block stays out of the way.
MODULE_NAME = "__solution__"
_LEETCODE_RECURSION_LIMIT = 550_000


def call(code: CodeType, function: str, request: bytes) -> bytes:
    """Runs a solution's module in a fresh namespace, and returns the replies to one request.

    Whatever the solution raises passes through.
    """
    replies: list[str] = []
    _serve(code, function, _lines(request), replies, _Stopwatch(is_on=False))
    return _as_bytes(replies)


class _Stopwatch:
    """Adds up the CPU time that passes inside its `with` blocks."""

    def __init__(self, is_on: bool) -> None:
        self.is_on = is_on
        self.seconds = 0.0

    def __enter__(self) -> _Stopwatch:
        if self.is_on:
            self.seconds -= time.process_time()
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_on:
            self.seconds += time.process_time()


def _lines(request: bytes) -> list[str]:
    return [line.decode() for line in request.split(b"\n") if line]


def _as_bytes(replies: list[str]) -> bytes:
    return "\n".join(replies).encode("utf-8", "backslashreplace")


def _serve(
    code: CodeType, function: str, lines: list[str], replies: list[str], reading: _Stopwatch
) -> None:
    """Adds the replies to `lines`: one JSON argument each, or the steps of a script.

    Empties `lines`, so that their text takes none of the solution's memory.
    """
    module = sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)
    namespace = vars(module)
    namespace.update(supplied_names(code), __file__=code.co_filename)
    if lines and lines[0].startswith("#nodes Node "):
        namespace["Node"] = node_class(lines[0].split()[3:])
    recursion_limit = sys.getrecursionlimit()
    try:
        exec(code, namespace)
        if lines and lines[0].startswith("#"):
            lines.reverse()
            _Script(namespace, function, replies, reading).perform(lines)
        else:
            target = _find(namespace, function)
            declared = _declared_types(target)
            with reading:
                values = list(map(decode, lines))
                lines.clear()
                convert_all(values, declared[0], namespace)
            replies.append(encode(_result(target, values, declared)))
    finally:
        sys.setrecursionlimit(recursion_limit)


def _result(
    target: Any, values: list[Any], declared: tuple[list[str], str], in_place: bool = True
) -> Any:
    """Calls with `values`. `in_place` makes `void` return the first of them."""
    types, returned = declared
    result = target(*values)
    if returned in ("None", "void") and not in_place:
        return None
    if result is None and returned in ("None", "void") and values:
        result, returned = values[0], types[0] if types else ""
    if "Node" in returned and _is_list_for_one_node(result, returned):
        raise TypeError("the function is declared to return a node, but returned a list of values")
    if "Node" in (returned or ("".join(types) if in_place else "")):
        result = with_empty_nodes(result)
    return result


def _is_list_for_one_node(result: Any, returned: str) -> bool:
    has_values = isinstance(result, list) and any(isinstance(item, int) for item in result)
    return has_values and "ist[" not in returned and "Sequence[" not in returned


class _Script:
    """Performs the steps that docs/drivers.md describes."""

    def __init__(
        self, namespace: dict[str, Any], function: str, replies: list[str], reading: _Stopwatch
    ) -> None:
        self._namespace, self._function, self._replies = namespace, function, replies
        self._reading = reading
        self._object: Any = None
        self._types: dict[str, tuple[list[str], str]] = {}  # by method
        self._fields: list[str] = []  # of the table's nodes; none while there is no table
        self._nodes: list[Any] = []
        self._numbers: dict[int, int] = {}  # by a node's id

    def perform(self, lines: list[str]) -> None:
        """Takes the steps from the end of `lines`."""
        while lines:
            step, *words = lines.pop().split()
            if step == "#nodes":
                with self._reading:
                    make = self._namespace[words[0]]
                    self._make_table(make, words[2:], self._values(lines, int(words[1])))
            elif step == "#dump":
                rows = [[getattr(node, name) for name in self._fields] for node in self._walk()]
                self._reply(rows)
                self._fields = []
            else:
                with self._reading:
                    values = self._values(lines, int(words[-1]))
                self._call(step, words[0], values)

    def _values(self, lines: list[str], count: int) -> list[Any]:
        given = [lines.pop() for _ in range(count)]
        return [decode(self._replies[-1] if each == "$" else each) for each in given]

    def _call(self, step: str, name: str, values: list[Any]) -> None:
        if step == "#new":
            sys.setrecursionlimit(max(sys.getrecursionlimit(), _LEETCODE_RECURSION_LIMIT))
            target = self._namespace[self._function]
            declared = _declared_types(target.__init__)[0][1:], ""
            with self._reading:
                convert_all(values, declared[0], self._namespace)
            self._object = _result(target, values, declared, in_place=False)
            self._reply(None)
            return
        is_method = step == "#call"
        target = (
            getattr(self._object, name) if is_method else _find(self._namespace, self._function)
        )
        if not is_method or name not in self._types:
            self._types[name] = _declared_types(target)
        types, returned = declared = self._types[name]
        if self._fields:
            for place, kind in enumerate(types[: len(values)]):
                if "Node" in kind:
                    values[place] = self._node(values[place])
            declared = [], "" if "Node" in returned else returned
        with self._reading:
            convert_all(values, declared[0], self._namespace)
        self._reply(_result(target, values, declared, in_place=not is_method))
        if step == "#prefix":
            self._reply(values[0])

    def _make_table(self, make: Any, fields: list[str], rows: list[list[Any]]) -> None:
        initializer = make.__init__
        required = 0
        if hasattr(initializer, "__code__"):
            required = initializer.__code__.co_argcount - 1 - len(initializer.__defaults__ or ())
        self._fields = fields
        self._nodes = [make(*[0] * required) for _ in rows]
        self._numbers = {id(node): number for number, node in enumerate(self._nodes)}
        for number, row in enumerate(rows):
            for place, name in enumerate(fields):
                value = row[place] if name in ("val", "isLeaf") else self._node(row[place])
                setattr(self._nodes[number], name, value)

    def _node(self, number: Any) -> Any:
        if isinstance(number, list):
            return [self._node(each) for each in number]
        return None if number is None else self._nodes[number]

    def _number(self, value: Any) -> Any:
        if not hasattr(value, "val"):
            return as_json(value)
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._nodes)
            self._nodes.append(value)
        return self._numbers[id(value)]

    def _walk(self) -> Iterator[Any]:
        """Yields the table's nodes, and adds those that they lead to."""
        for node in self._nodes:
            for name in self._fields[1:]:
                value = getattr(node, name)
                for each in value if isinstance(value, list) else (value,):
                    if hasattr(each, "val"):
                        self._number(each)
            yield node

    def _reply(self, value: Any) -> None:
        if self._fields:
            self._replies.append(json.dumps(value, default=self._number))
        else:
            self._replies.append("null" if value is None else encode(value))


def prepare(source: str, function: str, bytecode: str) -> Callable[[], None]:
    """Does the set-up that all cases share, and returns a function that runs one case."""
    if bytecode:
        with open(bytecode, "rb") as file:
            code = marshal.loads(file.read())
    else:
        with open(source, "rb") as file:
            code = compile(file.read(), source, "exec", dont_inherit=True)
    supplied_names(code)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)

    def run_case() -> None:
        sys.path[0] = os.path.dirname(source)
        sys.argv[0] = source
        replies: list[str] = []
        with _Stopwatch(is_on=True) as reading:
            lines = _lines(sys.stdin.buffer.read())
        reading.is_on = lines[:1] == ["#timed"]
        if reading.is_on:
            del lines[0]
        try:
            _serve(code, function, lines, replies, reading)
        finally:  # the replies so far show which step failed
            if reading.is_on:
                replies.append(f"#read {int(reading.seconds * 1e6)}")
            result = _as_bytes([*replies, ""])
            while result:
                result = result[os.write(RESULT_DESCRIPTOR, result) :]

    return run_case


def _find(namespace: dict[str, Any], function: str) -> Any:
    solution = namespace.get("Solution")
    if hasattr(solution, function):
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _LEETCODE_RECURSION_LIMIT))
        return getattr(namespace["Solution"](), function)
    if function not in namespace:
        raise NameError(f"the file ran to its end without defining {function!r}")
    return namespace[function]


def _declared_types(target: Any) -> tuple[list[str], str]:
    """Returns the annotations of the parameters and the result as text; "" for none."""
    bound = hasattr(target, "__self__")
    while hasattr(target, "__wrapped__"):
        target = target.__wrapped__
    code = getattr(target, "__code__", None)
    if code is None:
        return [], ""
    declared = {name: str(kind) for name, kind in target.__annotations__.items()}
    for line in (target.__doc__ or "").splitlines():  # ":type head: ListNode", ":rtype: None"
        field, _, kind = line.strip(" \t:").partition(":")
        if kind.strip() and (field == "rtype" or field.startswith("type ")):
            declared.setdefault(field[5:] or "return", kind.split()[0])
    names = code.co_varnames[bound : code.co_argcount]
    return [declared.get(name, "") for name in names], declared.get("return", "")
