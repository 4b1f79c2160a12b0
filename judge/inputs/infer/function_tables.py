"""Declares an argument that is a list of lists of integers: a matrix, rows or a graph."""

import re

from judge.inputs.infer.comparisons import Fact
from judge.inputs.infer.expressions import evaluate, name
from judge.inputs.infer.function_places import Argument, Places
from judge.inputs.infer.function_statement import FunctionRules
from judge.inputs.infer.python_text import Code, call, identifier, literal

_WIDEST_ROW = 6


def declare_table(argument: Argument, count: str, places: Places, rules: FunctionRules) -> Code:
    own = argument.name
    cell, width = f"{own}[_][_]", places.bounds(f"{own}[_].length")
    widths = set(places.seen(f"{own}[_].length"))
    named = {place: label for place, label in rules.column_names if place.startswith(f"{own}[")}
    stated = {each for fact in places.facts for each in fact.names}
    has_columns = bool(named) or any(re.fullmatch(rf"{own}\[_\]\[\d\]", each) for each in stated)
    is_fixed = width.low == width.high and width.low.isdigit()
    if len(widths) == 1 and 0 < max(widths) <= _WIDEST_ROW and (has_columns or is_fixed):
        columns = [f"{own}[_][{at}]" for at in range(max(widths))]
        if graph := _graph(own, count, columns, places, rules):
            return graph
        return _rows(own, count, {each: named.get(each, "") for each in columns}, places)
    listed = places.take("values", cell)
    values = (
        sorted(int(each) for each in listed.values if each.lstrip("-").isdigit()) if listed else []
    )
    low, high, guess = (str(values[0]), str(values[-1]), "") if values else places.bounds(cell)
    is_gapped = bool(values) and len(values) <= values[-1] - values[0]
    text = call("matrix", own, count, width.length, low, high)
    return Code(text, "", (width.guess, guess, "range" * is_gapped))


def _graph(
    own: str, count: str, columns: list[str], places: Places, rules: FunctionRules
) -> Code | None:
    if len(columns) not in (2, 3):
        return None
    ends, cell = set(columns[:2]), [f"{own}[_][_]"]
    between = [each for each in places.facts if each.names == ends]
    kinds = {
        each.kind for each in places.unused_properties if not each.places or own in each.places
    }
    is_tree = "tree" in kinds or (count.endswith(" - 1") and "tree" in rules.text)
    is_edges = own in ("edges", "roads", "connections") and not any("<" in f.sign for f in between)
    is_edges |= bool(kinds & {"simple", "connected"})
    if not (is_tree or is_edges or any(each.sign == "!=" for each in between)):
        return None
    low, high = places.limit(columns[0], False, cell), places.limit(columns[1], True, cell)
    first = evaluate(low) if low else min(places.seen(columns[0]) + places.seen(columns[1]))
    if first not in (0, 1) or not (is_tree or (high and high.names)):
        return None
    if "acyclic" in kinds or any("<" in each.sign for each in between):
        return None  # a graph's edges point either way
    places.limit(columns[0], True, cell)
    places.limit(columns[1], False, cell)
    for fact in [each for each in places.facts if is_tree and each.names & ends] + between:
        places.use(fact)
    places.take("distinct", own, f"{own}[_]", *ends)
    places.unused_properties = [e for e in places.unused_properties if e.kind != "simple"]
    weights = places.bounds(columns[2], cell) if len(columns) == 3 else None
    keywords = {
        "first": "0" * (first == 0),
        "weights": weights and f"({weights.low}, {weights.high})",
    }
    guesses = ("weights" if weights and weights.guess else "",)
    is_connected = bool(places.take("connected", own))
    if is_tree:
        places.take("tree", own)
        vertices = count.removesuffix(" - 1") if count.endswith(" - 1") else f"{count} + 1"
        return Code(call("tree", own, vertices, **keywords), "", guesses)
    assert high
    is_directed = bool(re.search(r"(?<!un)(?<!bi)(?<!bi-)directed", rules.text))
    is_directed |= not is_edges and not re.search(r"(?:un|bi-?)direct|two-way", rules.text)
    vertices = places.source(high.plus(1 - first))
    text = call(
        "graph", own, vertices, count, connected=is_connected, directed=is_directed, **keywords
    )
    return Code(text, "", (*guesses, "no loops or repeats" * ("simple" not in kinds)))


def _rows(own: str, count: str, labels: dict[str, str], places: Places) -> Code:
    columns: dict[str, str] = {}
    spelled: dict[str, str] = {}
    guesses, outer = [], dict(places.spelling)
    first, *others = labels
    # Edges that lead to a higher vertex have no loops and no cycles.
    is_simple = bool(others and [kind for kind in ("acyclic", "simple") if places.take(kind, own)])
    if is_simple and not any(each.names == {first, others[0]} for each in places.facts):
        places.add(Fact(name(first), "!=", name(others[0]), ""))
    for place, label in labels.items():
        label = identifier([label] if label else list("xyzwuv"), [*columns, *outer.values()])
        for fact in places.unused:  # rows cannot say `a != b`, and `a < b` is one way to have it
            if fact.sign == "!=" and place in fact.names and fact.names - {place} <= spelled.keys():
                places.replace(fact, fact._replace(sign="<"))
                guesses.append("order")
        if listed := places.take("values", place):
            columns[label] = literal([int(e) for e in listed.values if e.lstrip("-").isdigit()])
        else:
            low, high, guess = places.bounds(place, [f"{own}[_][_]"])
            columns[label] = f"({_column_bound(low, columns)}, {_column_bound(high, columns)})"
            guesses.append(guess and f"range of {label}")
        spelled[place] = label
        places.know(place, label)
    places.spelling = outer
    stated = places.take("distinct", own, f"{own}[_]", *labels)
    keys = [spelled[each] for each in stated.places if each in spelled] if stated else []
    distinct = literal(keys) if 0 < len(keys) < len(labels) else bool(stated)
    if is_simple and not stated:
        distinct = literal(list(columns)[:2])
    is_increasing = bool(places.take("increasing", first))
    if is_increasing:
        distinct = literal(spelled[first])
    is_sorted = is_increasing or bool(places.take("sorted", first))
    text = call("rows", own, count, **columns, distinct=distinct, sorted=is_sorted)
    return Code(text, "", tuple(guesses))


def _column_bound(bound: str, earlier: dict[str, str]) -> str:
    used = [each for each in earlier if re.search(rf"\b{each}\b", bound)]
    if not used:
        return bound
    if re.fullmatch(r"\w+( [-+] \d+)?", bound):
        return literal(bound.replace(" ", ""))
    return f"lambda {', '.join(used)}: {bound}"
