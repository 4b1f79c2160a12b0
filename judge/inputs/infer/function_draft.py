"""Writes the declaration of a function's arguments."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.inputs.infer import relations
from judge.inputs.infer.function_places import Argument, Bounds, Places, base_of
from judge.inputs.infer.function_promises import Promise, promises_in
from judge.inputs.infer.function_statement import FunctionRules
from judge.inputs.infer.function_strings import declare_strings
from judge.inputs.infer.function_tables import declare_table
from judge.inputs.infer.python_text import Code, call, identifier, literal, witness
from judge.inputs.infer.ranges import Reach


class Undeclarable(Exception):
    """An argument has a type that a declaration cannot give. `args[0]` is its name."""


class _Declared(NamedTuple):
    call: Code
    building: Sequence[Code] = ()  # the body of a witness, which ends with the argument's value


def declare_function(
    arguments: Sequence[Argument], rules: FunctionRules, reach: Reach
) -> tuple[list[Code], list[str]]:
    """Returns the lines of the function, and the constraints that are not in them."""
    return _Writer(arguments, rules, reach).write()


class _Writer:
    def __init__(self, arguments: Sequence[Argument], rules: FunctionRules, reach: Reach) -> None:
        self._arguments, self._rules = arguments, rules
        self._places = Places(arguments, rules, reach)
        self._strings: set[str] = set()
        self._lists: set[str] = set()  # the elements of each list of numbers so far
        self._targets: dict[str, str] = {}
        for each in arguments:
            others = {other.name for other in arguments if other is not each}
            self._targets[each.name] = identifier([each.name], others)

    def write(self) -> tuple[list[Code], list[str]]:
        places, declared = self._places, []
        for argument in self._arguments:
            declaration = self._argument(argument)
            declared.append((declaration, self._conditions() + self._element_conditions()))
        left = [each.text for each in places.unused if each.names]
        left += [each.text for each in places.unused_properties]
        promises = {
            each: promises_in(each, self._arguments, self._targets)
            for each in (*left, *self._rules.unread)
        }
        every = list(dict.fromkeys(each for found in promises.values() for each in found))
        lines = []
        for argument, (declaration, conditions) in zip(self._arguments, declared, strict=True):
            own = [each for each in every if each.argument == argument.name]
            lines += _written(argument.name, self._targets[argument.name], declaration, own)
            lines += conditions
        return lines, [text for text, found in promises.items() if not found]

    def _conditions(self) -> list[Code]:
        """Requires what is stated of the values so far, and is not in their bounds."""
        places, lines = self._places, []
        for fact in places.unused.copy():
            is_text = not fact.names.isdisjoint(self._strings) and fact.sign != "!="
            if not is_text and fact.names <= places.spelling.keys() and not fact.has_sum:
                left, right = places.source(fact.left), places.source(fact.right)
                lines.append(Code(f"i.require({left} {fact.sign} {right})"))
                places.use(fact)
        for place, text in places.spelling.items():
            for remainder, kind in enumerate(("even", "odd")):
                stated = (
                    e for e in places.unused_properties if e.kind == kind and place in e.places
                )
                if any(stated) and places.take(kind, place):
                    lines.append(Code(f"i.require({text} % 2 == {remainder})"))
        return lines

    def _argument(self, argument: Argument) -> _Declared:
        own, target, places = argument.name, self._targets[argument.name], self._places
        depth, leaves = _depth_and_leaves(argument)
        kinds = set(map(type, leaves)) or {str if re.search("(?i)str|char", argument.type) else int}
        if re.search("float|double", argument.type) and kinds == {int}:
            kinds = {float}
        has_gaps = any(None in each for each in argument.values if isinstance(each, list))
        if has_gaps and (depth > 1 or "Tree" not in argument.type):
            if depth > 1 or "Node" in argument.type:
                raise Undeclarable(own)
            argument = argument._replace(type="TreeNode")
        if depth == 0 and kinds == {bool}:
            return _Declared(Code(call("choice", own, "[False, True]")))
        if kinds == {str} and depth <= 2:
            code = declare_strings(argument, target, depth, leaves, places)
            if depth == 0:
                places.know(own, target)
                self._strings.add(own)
            return _Declared(code)
        if kinds == {bool} and depth == 1:
            length = places.bounds(f"{own}.length")
            text = call("words", own, length.length, "[False, True]")
            return _Declared(Code(text, "", (length.guess,)))
        if not kinds <= {int, float} or depth > (2 if kinds == {int} else 1):
            raise Undeclarable(own)
        if depth:
            return self._list(argument, depth, is_real=float in kinds)
        if options := self._numbers_listed(own):
            code = Code(call("choice", own, literal(options)), target)
        else:
            low, high, guess = places.bounds(own, step=1e-5 if float in kinds else 1)
            method, digits = ("float", 5) if float in kinds else ("int", 0)
            code = Code(call(method, own, low, high, digits=digits), target, (guess,))
        places.know(own, target)
        return _Declared(code)

    def _numbers_listed(self, place: str) -> list[int]:
        listed = self._places.take("values", place)
        values = listed.values if listed else ()
        return sorted(int(each) for each in values if re.fullmatch(r"-?\d+", each))

    def _list(self, argument: Argument, depth: int, *, is_real: bool) -> _Declared:
        """Declares a list, after drawing its length if its elements' bounds depend on that."""
        own, target, places = argument.name, self._targets[argument.name], self._places
        size = f"{own}.length"
        length = places.bounds(size)
        mixed = (f.names for f in places.facts if size in f.names)
        inner = (n for names in mixed for n in names if n.startswith(f"{own}["))
        is_needed = any(inner) or any(
            each.kind == "tree" and own in each.places for each in places.properties
        )
        if (
            depth == 1
            and all(each[:1] == [-1] for each in argument.values)
            and places.take("tree", own)
        ):
            return self._parents(own, length)
        widths = set(places.seen(size))
        has_parts = any(f"{own}[1]" in each.names for each in places.facts)
        if depth == 1 and has_parts and not is_real and len(widths) == 1 and 1 < max(widths) < 5:
            return self._point(own, max(widths))
        is_hidden = is_needed and length.low != length.high
        count = identifier(["n", "size"], self._targets.values()) if is_hidden else length.length
        if is_needed:
            places.know(size, count)
        if depth == 2:
            code = declare_table(argument, count, places, self._rules)
        else:
            code = self._array(argument, count, is_real=is_real)
        declared = _Declared(code._replace(guesses=(length.guess, *code.guesses)))
        if is_hidden:  # the length is no argument, so only a witness can draw it
            building = [Code(call("int", count, length.low, length.high), count), declared.call]
            declared = _Declared(_any_length(argument, depth, length, places), building)
        is_tree = "Tree" in argument.type
        places.know(size, f"len({target})" + f" - {target}.count(None)" * is_tree)
        if depth == 2 and places.seen(f"{own}[_]") and not length.low.startswith("0"):
            places.know(f"{own}[_].length", f"len({target}[0])")
        if depth == 2 and not length.low.startswith("0"):
            places.know_list(f"{own}[_][_]", f"cell for row in {target} for cell in row")
            for at in range(min([*places.seen(f"{own}[_].length"), 6])):
                places.know_list(f"{own}[_][{at}]", f"row[{at}] for row in {target}")
        if depth == 1 and not is_tree:
            self._lists.add(f"{own}[_]")
            if not length.low.startswith("0"):
                places.know_list(f"{own}[_]", target)
        return declared

    def _parents(self, own: str, length: Bounds) -> _Declared:
        """Declares a tree as the parent of each node, with -1 for the root."""
        places = self._places
        for fact in places.unused.copy():
            if fact.names & {f"{own}[_]", f"{own}[0]"}:
                places.use(fact)
        places.know(f"{own}.length", f"len({self._targets[own]})")
        size = call("int", "size", length.low, length.high)
        parents = f'[-1] + [i.int("parent", 0, node - 1) for node in range(1, {size})]'
        declared = Code(call("ints", own, length.length, "-1", f"{length.high} - 1"))
        return _Declared(declared, [Code(parents, "", ("parents come first",))])

    def _point(self, own: str, width: int) -> _Declared:
        """Declares a short list with bounds for each element, such as `[row, column]`."""
        places, target, lines = self._places, self._targets[own], []
        ends = [places.bounds(f"{own}[{at}]", [f"{own}[_]"]) for at in range(width)]
        for at, (low, high, guess) in enumerate(ends):
            label = f"{target}_{at}"
            lines.append(Code(call("int", label, low, high), label, (guess,)))
            places.know(f"{own}[{at}]", f"{target}[{at}]")
        lows, highs = (dict.fromkeys(each[side] for each in ends) for side in (0, 1))
        low = f"min({', '.join(lows)})" if len(lows) > 1 else ends[0].low
        high = f"max({', '.join(highs)})" if len(highs) > 1 else ends[0].high
        built = Code(f"[{', '.join(each.target for each in lines)}]")
        return _Declared(Code(call("ints", own, str(width), low, high)), [*lines, built])

    def _array(self, argument: Argument, count: str, *, is_real: bool) -> Code:
        own, places = argument.name, self._places
        element = f"{own}[_]"
        if options := self._numbers_listed(element):
            if options != list(range(options[0], options[-1] + 1)):
                return Code(call("words", own, count, literal(options)))
            return Code(call("ints", own, count, str(options[0]), str(options[-1])))
        low, high, guess = places.bounds(element, step=1e-5 if is_real else 1)
        values = [[each for each in example if each is not None] for example in argument.values]
        is_distinct = relations.are_distinct(values) and bool(places.take("distinct", own, element))
        if "Tree" in argument.type:
            is_search = bool(places.take("search tree", own)) or bool(
                re.search(
                    r"(?:root(?: node)? of|[Gg]iven) (?:a|the|two) (?:binary search tree|BST)",
                    self._rules.text,
                )
            )
            text = call("binary_tree", own, count, low, high, distinct=is_distinct, bst=is_search)
            return Code(text, "", (guess,))
        first = relations.permutation_start(argument.values)
        if first is not None and places.take("permutation", own):
            return Code(call("permutation", own, count, first="0" * (first == 0)))
        is_increasing = bool(places.take("increasing", own))
        is_sorted = is_increasing or bool(places.take("sorted", own))
        for fact in places.unused:
            if (fact.left.text, fact.right.text) == (element, f"{own}[i + 1]") and "<" in fact.sign:
                is_sorted, is_increasing = True, is_increasing or fact.sign == "<"
                places.use(fact)
        is_guessed = not is_sorted and relations.are_sorted(argument.values)
        is_guessed &= bool(re.search("sorted", self._rules.text)) or (
            not self._rules.text and relations.order_is_no_accident(argument.values)
        )
        order = {"distinct": is_distinct or is_increasing, "sorted": is_sorted or is_guessed}
        text = call("floats" if is_real else "ints", own, count, low, high, **order)
        return Code(text, "", (guess, "sorted" * is_guessed))

    def _element_conditions(self) -> list[Code]:
        """Requires what is stated of a list's sum or its elements, and is not in its bounds."""
        places, lines = self._places, []
        for fact in places.unused.copy():
            lists = sorted(each for each in fact.names if each not in places.spelling)
            if not lists or not self._lists.issuperset(lists) or fact in places.refuted:
                continue
            whole = [self._targets[base_of(each)] for each in lists]
            is_total = fact.has_sum
            items = whole if is_total else [f"{each}_i" for each in whole]
            spelling = dict(zip(lists, items, strict=True))
            left, right = (places.source_with(e, spelling) for e in (fact.left, fact.right))
            test = f"{left} {fact.sign} {right}"
            if not is_total:
                over = whole[0] if len(whole) == 1 else f"zip({', '.join(whole)})"
                test = f"all({test} for {', '.join(items)} in {over})"
            lines.append(Code(f"i.require({test})"))
            places.use(fact)
        return lines


def _depth_and_leaves(argument: Argument) -> tuple[int, list[Any]]:
    depth, level = 0, argument.values
    while level and all(isinstance(each, list) for each in level):
        depth, level = depth + 1, [item for each in level for item in each if item is not None]
    if not level:  # the examples are empty, so only the type can tell
        depth = max(depth, len(re.findall(r"(?i)vector|list\b|\[\]|Node", argument.type)))
    return depth, level


def _any_length(argument: Argument, depth: int, length: Bounds, places: Places) -> Code:
    """Declares a list whose length a witness has drawn, with bounds that hold for any length."""
    own = argument.name
    del places.spelling[f"{own}.length"]
    columns = [f"{own}[_][{at}]" for at in range(4)] * (depth - 1)
    low, high, _ = places.bounds(own + "[_]" * depth, columns)
    if depth == 2:
        width = places.bounds(f"{own}[_].length").length
        return Code(call("matrix", own, length.length, width, low, high))
    method = "binary_tree" if "Tree" in argument.type else "ints"
    return Code(call(method, own, length.length, low, high))


def _written(own: str, target: str, declared: _Declared, promises: list[Promise]) -> list[Code]:
    """Writes an argument's declaration, after a witness if its value must be built."""
    code = declared.call._replace(target=target)
    tests = [Code(f"i.require({each.test})") for each in promises]
    repairs = [Code(each.repair) for each in promises if each.repair]
    if not (declared.building or repairs):
        return [code, *tests]
    *setup, built = declared.building or [code._replace(guesses=())]
    body = [*setup, built._replace(target=target), *repairs]
    return [*witness(own, body, target, checked=not declared.building), code, *tests]
