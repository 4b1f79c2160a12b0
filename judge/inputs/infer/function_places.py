"""The places in a function's arguments, their values in the examples, and their bounds."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from judge.inputs.infer.comparisons import Fact
from judge.inputs.infer.expressions import Expr, evaluate, name, number, source
from judge.inputs.infer.function_phrases import NODES
from judge.inputs.infer.function_statement import FunctionRules, Property
from judge.inputs.infer.limits import Solver, combined, without_implied
from judge.inputs.infer.ranges import Reach, guess_range


class Argument(NamedTuple):
    name: str
    type: str  # as a solution spells it; "" if none does
    values: list[Any]  # one for each example

    @property
    def is_nodes(self) -> bool:
        return "Node" in self.type and all(isinstance(each, list) for each in self.values)


class Bounds(NamedTuple):
    low: str
    high: str
    guess: str  # what of them is a guess

    @property
    def length(self) -> str:
        return self.low if self.low == self.high else f"({self.low}, {self.high})"


def values_at(place: str, value: Any) -> list[Any]:
    """Returns what one example of an argument has at a place such as `a[_].length`."""
    found = [value]
    for step in re.findall(r"\[(\w+)\]|\.length", place):
        sized = [each for each in found if isinstance(each, list | str)]
        if not step:
            found = [sum(item is not None for item in each) for each in sized]
        elif step.isdecimal():
            found = [each[int(step)] for each in sized if int(step) < len(each)]
        else:
            found = [item for each in sized for item in each if item is not None]
    return found


def base_of(place: str) -> str:
    return re.split(r"\W", place)[0]


class Places:
    """Finds the bounds of each part of the arguments, and tracks which constraints are used.

    Bounds are asked for in the order of the arguments.
    """

    def __init__(self, arguments: Sequence[Argument], rules: FunctionRules, reach: Reach) -> None:
        self._arguments = {each.name: each for each in arguments}
        self._reach = reach
        self.may_widen = reach is not Reach.OBSERVED
        self.stated = rules.facts
        nodes = [each.name for each in arguments if each.is_nodes]
        self.facts = self._without_aliases(
            [*_implied_sizes(arguments, rules), *_for_each_of(nodes, rules.facts)]
        )
        self.unused = list(self.facts)
        self._assumed: set[Fact] = set()
        self.refuted: set[Fact] = set()  # an example breaks these, so they were misread
        self.properties = [self._resolved(each, nodes) for each in rules.properties]
        self.unused_properties = list(self.properties)
        self.spelling: dict[str, str] = {}  # the places whose one value is known by now
        self._extremes: dict[str, tuple[str, str]] = {}  # the least and most of earlier lists

    def _without_aliases(self, facts: list[Fact]) -> list[Fact]:
        """Replaces `n` by `a.length` after `n == a.length`, unless n is an argument."""
        self._aliases: dict[str, Expr] = {}
        for at in range(len(facts)):
            fact = facts[at]
            for own, other in ((fact.left, fact.right), (fact.right, fact.left)):
                if fact.sign == "==" and own.op == "*" and other.text.endswith(".length"):
                    times, alias = sorted(own.args, key=lambda each: bool(each.names))
                    if not times.names and alias.text not in self._arguments:  # 2 * n == a.length
                        facts[at] = fact._replace(left=Expr("%", (other, times)), right=number(0))
                        own, other = alias, Expr("/", (other, times))
                if own.op in ("+", "-") and own.args[1].op == "number" and other.op == "name":
                    # a.length == n - 1
                    offset = own.args[1].number
                    own, other = own.args[0], other.plus(offset if own.op == "-" else -offset)
                is_alias = own.text.isidentifier() and own.text not in self._arguments
                if fact.sign == "==" and is_alias and own.text not in other.names:
                    self._aliases[own.text] = other
                    facts = [each.replaced({own.text: other}) for each in facts]
                    break
        return [each for each in facts if each.left != each.right or each.sign != "=="]

    def _resolved(self, stated: Property, nodes: list[str]) -> Property:
        places = [self._aliases.get(each, name(each)).text for each in stated.places]
        if not places and re.search("node|tree", stated.text, re.I) and stated.kind != "simple":
            places = nodes
        places = [
            own + each.removeprefix(NODES) if base_of(each) == NODES else each
            for each in places
            for own in (nodes if base_of(each) == NODES else [""])
        ]
        return stated._replace(places=tuple(places))

    def seen(self, place: str) -> list[Any]:
        argument = self._arguments[base_of(place)]
        return [value for each in argument.values for value in values_at(place, each)]

    def take(self, kind: str, *places: str) -> Property | None:
        """Finds a stated property of one of some places, and counts it as used for that place."""
        for at, each in enumerate(self.properties):
            is_about = set(each.places) & set(places) or not each.places
            if each.kind == kind and is_about and not self._lacks_a_value(each, places[0]):
                left = tuple(place for place in each.places if place not in places)
                self.properties[at] = each._replace(places=left) if left else each
                if each in self.unused_properties:
                    self.unused_properties.remove(each)
                    self.unused_properties += [self.properties[at]] * bool(left)
                return each
        return None

    def _lacks_a_value(self, stated: Property, place: str) -> bool:
        """Tests whether a list of numbers or words leaves out a value that an example has."""
        if stated.kind != "values":
            return False
        lists_words = any(len(e) > 1 and not re.fullmatch(r"\w-\w", e) for e in stated.values)
        seen = (e for e in self.seen(place) if type(e) is int or (lists_words and type(e) is str))
        return not set(map(str, seen)) <= set(stated.values)

    def use(self, fact: Fact) -> None:
        self.unused = [each for each in self.unused if each != fact]

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.unused.append(fact)

    def replace(self, fact: Fact, stricter: Fact) -> None:
        """Replaces a fact by one that implies it, though the examples may not obey that."""
        self.use(fact)
        self._assumed.add(stricter)
        self.facts = [stricter if each == fact else each for each in self.facts]

    def know(self, place: str, text: str) -> None:
        self.spelling[place] = text

    def know_list(self, place: str, text: str) -> None:
        self._extremes[place] = f"min({text})", f"max({text})"

    def limit(
        self, place: str, upper: bool, also: Sequence[str] = (), step: float = 1
    ) -> Expr | None:
        """Returns the tightest stated bound that the examples obey.

        `also` has further places whose bounds apply, as `a[_][_]` does to `a[_][0]`.
        """
        facts = [each.replaced(dict.fromkeys(also, name(place))) for each in self.facts]
        known = [*self.spelling, *self._extremes] if "[" not in place else list(self.spelling)
        exprs = []
        for limit in Solver(facts, known, step).limits(place, upper):
            is_plain = limit.expr.op == "name" or not limit.expr.names & self._extremes.keys()
            stated = self.facts[facts.index(limit.fact)]
            if stated not in self._assumed and not self._obeys(place, limit.expr, upper):
                self.refuted.add(stated)
            elif is_plain:
                exprs.append(limit.expr)
                if limit.is_exact:
                    self.use(stated)
        bound = combined(exprs, upper)
        return without_implied(bound, upper, facts) if bound else None

    def bounds(self, place: str, also: Sequence[str] = (), step: float = 1) -> Bounds:
        low, high = (self.limit(place, upper, also, step) for upper in (False, True))
        is_size = place.endswith(".length")
        seen = [each for each in self.seen(place) if isinstance(each, int | float)]
        least, most = guess_range(seen, self._reach, is_size=is_size)
        if is_size and place.count("[") and len(seen) > 2 and len(set(seen)) == 1 and not high:
            least = most = int(seen[0])
        guess = "" if high and (low or is_size) else "length" if is_size else "range"
        if low and not high:
            most = max(most, int(evaluate(low) or 0) * 10)
        return Bounds(
            self.source(low or number(least), False), self.source(high or number(most), True), guess
        )

    def source(self, expr: Expr, upper: bool = True) -> str:
        extremes = {place: both[not upper] for place, both in self._extremes.items()}
        return source(expr, extremes | self.spelling)

    def source_with(self, expr: Expr, spelling: dict[str, str]) -> str:
        return source(expr, self.spelling | spelling)

    def _obeys(self, place: str, bound: Expr, upper: bool) -> bool:
        if any(base_of(each) not in self._arguments for each in bound.names):
            return False
        for at, example in enumerate(self._arguments[base_of(place)].values):
            others = {n: values_at(n, self._arguments[base_of(n)].values[at]) for n in bound.names}
            single = {n: v[0] for n, v in others.items() if len(v) == 1 and type(v[0]) is int}
            own = [each for each in values_at(place, example) if isinstance(each, int | float)]
            limit = evaluate(bound, single)
            if limit is None and not bound.names:
                return False
            if own and limit is not None and (max(own) > limit if upper else min(own) < limit):
                return False
        return True


def _implied_sizes(arguments: Sequence[Argument], rules: FunctionRules) -> list[Fact]:
    """Says what n and m are the lengths of, where only the legend does."""
    lists = [each for each in arguments if isinstance(each.values[0], list | str)]
    tables = [each.name for each in lists if values_at("[_].length", each.values[0])]
    if tables and (shape := re.search(r"\b([mn]) ?[x*] ?(?!\1)([mn])\b", rules.text)):
        sizes = {shape[1]: tables[0], shape[2]: f"{tables[0]}[_]"}
    else:
        sizes = dict(zip("nm", (each.name for each in lists), strict=False))
    defined = {each for fact in rules.facts if fact.sign == "==" for each in fact.names}
    defined |= {each.name for each in arguments}
    if "n" in defined and "[_]" not in "".join(sizes.values()):
        return []
    return [
        Fact(name(own), "==", name(f"{place}.length"), "")
        for own, place in sizes.items()
        if own not in defined
    ]


def _for_each_of(nodes: Sequence[str], facts: Sequence[Fact]) -> list[Fact]:
    """Repeats each fact about `Node` for every argument that is a tree or a linked list."""
    repeated = []
    for fact in facts:
        general = [each for each in fact.names if base_of(each) == NODES]
        for own in nodes if general and nodes else [NODES]:
            repeated.append(fact.replaced({n: name(own + n.removeprefix(NODES)) for n in general}))
    return repeated
