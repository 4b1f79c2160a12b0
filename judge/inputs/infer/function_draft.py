"""Writes the declaration of a function's arguments."""

import re
from collections.abc import Sequence
from typing import Any

from judge.inputs.constraints.notation import letters
from judge.inputs.infer import relations
from judge.inputs.infer.expressions import evaluate, name
from judge.inputs.infer.function_places import Argument, Bounds, Places, base_of
from judge.inputs.infer.function_statement import FunctionRules, summed
from judge.inputs.infer.function_tables import declare_table
from judge.inputs.infer.python_text import Code, call, identifier, literal
from judge.inputs.infer.ranges import Reach
from judge.inputs.infer.words import alphabet_of, spelled


class Undeclarable(Exception):
    """An argument has a type that a declaration cannot give. `args[0]` is its name."""


def declare_function(
    arguments: Sequence[Argument], rules: FunctionRules, reach: Reach
) -> tuple[list[Code], list[str]]:
    """Returns the lines of the function, and the constraints that are not in them."""
    return _Writer(arguments, rules, reach).write()


class _Writer:
    def __init__(self, arguments: Sequence[Argument], rules: FunctionRules, reach: Reach) -> None:
        self._arguments, self._rules, self._reach = arguments, rules, reach
        self._places = Places(arguments, rules, reach)
        self._strings: set[str] = set()
        self._lists: set[str] = set()  # the elements of each list of numbers so far
        self._targets: dict[str, str] = {}
        for each in arguments:
            others = {other.name for other in arguments if other is not each}
            self._targets[each.name] = identifier([each.name], others)

    def write(self) -> tuple[list[Code], list[str]]:
        places, lines = self._places, []
        for argument in self._arguments:
            lines += self._argument(argument)
            lines += self._conditions() + self._element_conditions()
        todos = [each.text for each in places.unused if each.names]
        todos += [each.text for each in places.unused_properties]
        return lines, [*todos, *self._rules.unread]

    def _conditions(self) -> list[Code]:
        """Requires what is stated of the values so far, and is not in their bounds."""
        places, lines = self._places, []
        for fact in places.unused.copy():
            is_text = not fact.names.isdisjoint(self._strings) and fact.sign != "!="
            if (
                not is_text
                and fact.names <= places.spelling.keys()
                and "sum" not in (fact.left.op, fact.right.op)
            ):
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

    def _argument(self, argument: Argument) -> list[Code]:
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
            return [Code(call("choice", own, "[False, True]"))]
        if kinds == {str} and depth <= 2:
            return self._text(argument, depth, leaves)
        if kinds == {bool} and depth == 1:
            length = places.bounds(f"{own}.length")
            return [Code(call("words", own, length.length, "[False, True]"), "", (length.guess,))]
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
        return [code]

    def _numbers_listed(self, place: str) -> list[int]:
        listed = self._places.take("values", place)
        values = listed.values if listed else ()
        return sorted(int(each) for each in values if re.fullmatch(r"-?\d+", each))

    def _list(self, argument: Argument, depth: int, *, is_real: bool) -> list[Code]:
        """Declares a list, after drawing its length if its elements' bounds depend on that."""
        own, target, places = argument.name, self._targets[argument.name], self._places
        size = f"{own}.length"
        length = places.bounds(size)
        mixed = (f.names for f in places.facts if size in f.names)
        inner = (n for names in mixed for n in names if n.startswith(f"{own}["))
        is_needed = any(inner) or any(
            each.kind == "tree" and own in each.places for each in places.properties
        )
        if depth == 1 and places.take("parents", own):
            return self._parents(own, length)
        is_hidden = is_needed and length.low != length.high
        count = identifier(["n", "size"], self._targets.values()) if is_hidden else length.length
        if is_needed:
            places.know(size, count)
        if depth == 2:
            lines = declare_table(argument, count, places, self._rules)
        else:
            lines = self._array(argument, count, is_real=is_real)
        lines[-1] = lines[-1]._replace(target=target, guesses=(length.guess, *lines[-1].guesses))
        if is_hidden:
            lines = _with_hidden_length(argument, depth, count, length, lines, places)
            lines[-1] = lines[-1]._replace(target=target)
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
        return lines

    def _parents(self, own: str, length: Bounds) -> list[Code]:
        """Declares a tree as the parent of each node, with -1 for the root."""
        places, target = self._places, self._targets[own]
        for fact in places.unused.copy():
            if fact.names & {f"{own}[_]", f"{own}[0]"}:
                places.use(fact)
        places.know(f"{own}.length", f"len({target})")
        size = call("int", "size", length.low, length.high)
        parents = f'[-1] + [i.int("parent", 0, node - 1) for node in range(1, {size})]'
        return [
            Code(
                f"i.witness(lambda i: {{{literal(own)}: {parents}}})", "", ("parents come first",)
            ),
            Code(call("ints", own, length.length, "-1", f"{length.high} - 1"), target),
        ]

    def _array(self, argument: Argument, count: str, *, is_real: bool) -> list[Code]:
        own, places = argument.name, self._places
        element = f"{own}[_]"
        if options := self._numbers_listed(element):
            if options != list(range(options[0], options[-1] + 1)):
                return [Code(call("words", own, count, literal(options)))]
            return [Code(call("ints", own, count, str(options[0]), str(options[-1])))]
        low, high, guess = places.bounds(element, step=1e-5 if is_real else 1)
        is_distinct = bool(places.take("distinct", own, element))
        if "Tree" in argument.type:
            is_search = bool(places.take("search tree", own)) or bool(
                re.search(
                    r"(?:root(?: node)? of|[Gg]iven) (?:a|the|two) (?:binary search tree|BST)",
                    self._rules.text,
                )
            )
            text = call("binary_tree", own, count, low, high, distinct=is_distinct, bst=is_search)
            return [Code(text, "", (guess,))]
        first = relations.permutation_start(argument.values)
        if first is not None and places.take("permutation", own):
            return [Code(call("permutation", own, count, first="0" * (first == 0)))]
        is_increasing = bool(places.take("increasing", own))
        is_sorted = is_increasing or bool(places.take("sorted", own))
        for fact in places.unused:
            if (fact.left.text, fact.right.text) == (element, f"{own}[i + 1]"):
                is_sorted, is_increasing = True, is_increasing or fact.sign == "<"
                places.use(fact)
        is_guessed = not is_sorted and relations.are_sorted(argument.values)
        is_guessed &= bool(re.search("sorted", self._rules.text)) or (
            not self._rules.text and relations.order_is_no_accident(argument.values)
        )
        order = {"distinct": is_distinct or is_increasing, "sorted": is_sorted or is_guessed}
        text = call("floats" if is_real else "ints", own, count, low, high, **order)
        return [Code(text, "", (guess, "sorted" * is_guessed))]

    def _element_conditions(self) -> list[Code]:
        """Requires what is stated of a list's sum or its elements, and is not in its bounds."""
        places, lines = self._places, []
        for fact in places.unused.copy():
            lists = sorted(each for each in fact.names if each not in places.spelling)
            if not lists or not self._lists.issuperset(lists) or fact in places.refuted:
                continue
            whole = [self._targets[base_of(each)] for each in lists]
            is_total = "sum" in (fact.left.op, fact.right.op)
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

    def _text(self, argument: Argument, depth: int, words: list[str]) -> list[Code]:
        own, target, places = argument.name, self._targets[argument.name], self._places
        string = own + "[_]" * depth
        listed = places.take("values", string, f"{string}[_]", own, f"{own}[_]")
        is_chars = depth > 0 and set(map(len, words)) == {1}
        is_chars &= bool(re.search("(?i)char", argument.type)) or (
            evaluate(places.limit(f"{string}.length", True) or name("?")) in (1, None)
        )
        options = (
            [each for each in listed.values if each not in ("a-z", "A-Z", "0-9")] if listed else []
        )
        if listed and any(len(each) > 1 for each in options) and depth < 2:
            count = [places.bounds(f"{own}.length").length] if depth else []
            return [Code(call("words" if depth else "choice", own, *count, literal(options)))]
        if listed:
            ranges = "".join(each for each in listed.values if len(each) > 1)
            alphabet, guess = ranges + spelled(each for each in options if len(each) == 1), ""
            if unlisted := set("".join(words)) - set(letters(alphabet).characters):
                alphabet, guess = ranges + spelled({*"".join(options), *unlisted}), "alphabet"
        else:
            widen = self._reach is not Reach.OBSERVED
            alphabet, guess = alphabet_of(words, "", widen=widen)[0] or "a-z", "alphabet"
        length = places.bounds(f"{own}.length")
        guesses, given = [length.guess, guess], [length.length]
        if depth == 0 and re.search("(?i)^char", argument.type):
            return [Code(call("string", own, "1", literal(alphabet)), target, (guess,))]
        if is_chars:
            places.bounds(f"{string}.length")
        if depth - is_chars == 0:
            text = call("string", own, *given, literal(alphabet), chars=is_chars)
        elif depth - is_chars == 1:
            inner = places.bounds(f"{own}[_].length")
            is_even = all(len(set(map(len, each))) <= 1 for each in argument.values)
            is_shared = any(
                f.sign == "==" and f"{own}[_].length" in f.names for f in self._rules.facts
            )
            is_shared |= bool(places.take("same length", own, string, f"{string}.length"))
            is_distinct = bool(places.take("distinct", own, string)) if not is_chars else False
            guesses.append(inner.guess)
            if is_chars or (is_even and is_shared and not is_distinct):
                text = call("grid", own, *given, inner.length, literal(alphabet), chars=is_chars)
                places.know(f"{own}[_].length", f"len({target}[0])")
            else:
                keywords = {"distinct": is_distinct, "total": self._total(f"{string}.length")}
                text = call("strings", own, *given, inner.length, literal(alphabet), **keywords)
        else:
            return [self._rows_of_words(argument, length.length, alphabet, tuple(guesses))]
        places.know(f"{own}.length", f"len({target})")
        lines = [Code(text, target, tuple(guesses))]
        if depth == 0:
            places.know(own, target)
            self._strings.add(own)
        if depth == 0 and places.take("no leading zeros", own):
            lines.append(Code(f'i.require({target} == "0" or not {target}.startswith("0"))'))
        if depth - is_chars == 0 and places.take("distinct", own):
            lines.append(Code(f"i.require(len(set({target})) == len({target}))"))
        return lines

    def _total(self, place: str) -> str:
        for fact in self._places.unused:
            if summed(fact.left) == place and fact.sign == "<=" and not fact.right.names:
                self._places.use(fact)
                return self._places.source(fact.right)
        return ""

    def _rows_of_words(
        self, argument: Argument, count: str, alphabet: str, guesses: tuple[str, ...]
    ) -> Code:
        own, places = argument.name, self._places
        places.bounds(f"{own}[_].length")
        width = min(places.seen(f"{own}[_].length"), default=1) or 1
        longest = min(max(places.seen(f"{own}[_][_].length"), default=1), 20)
        listed = re.sub(r"([][\\^])", r"\\\1", alphabet.replace(" ", ""))
        pattern = literal(f"[{listed}]{{1,{longest}}}")
        text = call("rows", own, count, **{f"s{at + 1}": pattern for at in range(width)})
        return Code(text, "", (*guesses, "words"))


def _depth_and_leaves(argument: Argument) -> tuple[int, list[Any]]:
    depth, level = 0, argument.values
    while level and all(isinstance(each, list) for each in level):
        depth, level = depth + 1, [item for each in level for item in each if item is not None]
    if not level:  # the examples are empty, so only the type can tell
        depth = max(depth, len(re.findall(r"(?i)vector|list\b|\[\]|Node", argument.type)))
    return depth, level


def _with_hidden_length(
    argument: Argument, depth: int, count: str, length: Bounds, lines: list[Code], places: Places
) -> list[Code]:
    """Builds a list as a witness, since its length is no argument and so cannot be declared."""
    own, built = argument.name, lines[-1]
    seen = "[_]" * depth
    del places.spelling[f"{own}.length"]
    low, high, _ = places.bounds(own + seen, [f"{own}[_][{at}]" for at in range(4)] * (depth - 1))
    if depth == 2:
        outer = call(
            "matrix", own, length.length, places.bounds(f"{own}[_].length").length, low, high
        )
    else:
        outer = call(
            "binary_tree" if "Tree" in argument.type else "ints", own, length.length, low, high
        )
    return [
        Code(f"def build_{own}(i):"),
        Code(call("int", count, length.low, length.high), count, depth=1),
        Code(f"return {{{literal(own)}: {built.text}}}", "", built.guesses, 1),
        Code(f"i.witness(build_{own})"),
        Code(outer),
    ]
