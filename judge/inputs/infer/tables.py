"""Declares a loop of one line in one call: a graph, a matrix, a grid, strings or rows."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from judge.inputs.infer import relations
from judge.inputs.infer.columns import Kind
from judge.inputs.infer.expressions import Expr, name
from judge.inputs.infer.field_calls import FieldCalls
from judge.inputs.infer.python_text import Code, call, literal, witness
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.structures import Graph, fixed_cells
from judge.inputs.infer.variables import INDEX, Variable

_DISJOINT = (
    r"disjoint|disjunkt|\b(?:no|not|non|never|inte|inga)\b[^.]{0,60}(?:overlap|intersect|överlapp)"
)
_POINTS = r"coordinate|koordinat|position|location|\bcell|\bpoints?\b|\bpunkt"


class Tables(NamedTuple):
    calls: FieldCalls
    statement: Statement
    label: Callable[..., str]  # returns the first of some names that is still free

    def lower_end_first(self, graph: Graph, count: str, own: Sequence[Variable]) -> list[Code]:
        """Declares a graph as rows with u < v, which a witness draws as a graph."""
        drawn, label = self.graph(graph, count, own[2:]), self.label("rows", "items")
        columns = self._columns(own)
        assert columns
        edges = "[sorted(edge[:2]) + edge[2:] for edge in edges]"
        built = witness(label, [drawn._replace(target="edges")], edges)
        return [*built, Code(call("rows", label, count, **columns))]

    def graph(self, graph: Graph, count: str, weights: Sequence[Variable]) -> Code:
        keywords = {
            "first": "0" * (graph.first == 0),
            "weights": "({}, {})".format(*self.calls.bounds(weights[0])) if weights else "",
        }
        guess = "weights" if weights and weights[0].guess else ""
        label, vertices = self.label("edges"), graph.vertices.name
        if graph.is_tree:
            is_said = self.statement.says("tree|träd|트리")
            text = call("tree", label, vertices, **keywords)
            return Code(text, "", ("a tree" * (not is_said), guess))
        kinds = {"connected": graph.is_connected, "directed": graph.is_directed}
        text = call("graph", label, vertices, count, **kinds, **keywords)
        return Code(text, "", ("no loops or repeats", "connected" * graph.is_connected, guess))

    def matrix(self, cell: Variable, rows: str, columns: str) -> Code | None:
        lists = [each.words for each in cell.column.seen]
        if cell.column.kind is not Kind.INTEGER or self.calls.says("permutation"):
            return None
        if relations.are_distinct(lists) and self.calls.says("distinct"):
            return None
        text = call("matrix", cell.name, rows, columns, *self.calls.bounds(cell))
        return Code(text, "", (cell.guess,))

    def strings(self, string: Variable, count: str, until: str) -> Code:
        (length, guess), (alphabet, other) = self.calls.length(string), self.calls.alphabet(string)
        runs = [[" ".join(each.words) for each in run] for run in string.column.runs()]
        is_distinct = relations.are_distinct(runs) and self.calls.says("distinct")
        if length.startswith("(") or until or (is_distinct and "a-z" in alphabet):
            if is_distinct:
                self.calls.word_lists.append(string)
            keywords = {"distinct": is_distinct, "until": until}
            text = call("strings", string.name, count, length, alphabet, **keywords)
            return Code(text, string.name, (guess, other, "distinct" * is_distinct))
        once, border = fixed_cells(runs, self.statement.text)
        label = self.label("grid") if string.key[0] == "?" else string.name
        cells = {"once": once and literal(once), "border": border and literal(border)}
        text = call("grid", label, count, length, alphabet, **cells)
        return Code(text, label, (guess, other, "fixed cells" * bool(once or border)))

    def disjoint_intervals(self, own: Sequence[Variable], count: str) -> list[Code]:
        """Declares rows `l r` that are promised not to overlap; [] if they are not."""
        kinds = [each.column.kind for each in own if not each.column.array]
        if kinds != [Kind.INTEGER] * 2 or len(own) > 2 or not self.statement.says(_DISJOINT):
            return []
        if (
            own[0].key not in own[1].low.names - own[1].high.names
            or INDEX in own[0].low.names | own[1].high.names
        ):
            return []
        for table in _tables(own):
            ordered = sorted((int(left), int(right)) for left, right in table)
            if any(one[1] > other[0] for one, other in pairwise(ordered)):
                return []
        label, bounds = self.label("intervals"), (own[0].low, own[1].high)
        low, high = map(self.calls.source, bounds)
        ends = call(
            "ints",
            "ends",
            f"2 * ({count})" if " " in count else f"2 * {count}",
            low,
            high,
            distinct=True,
            sorted=True,
        )
        drawn = Code(ends, "ends", ("in order, and apart",))
        columns = {
            own[0].name: f"({low}, {high})",
            own[1].name: f"({literal(own[0].name)}, {high})",
        }
        declared = Code(call("rows", label, count, **columns), "", tuple(map(_guess_of, own)))
        return [*witness(label, [drawn], "list(zip(ends[::2], ends[1::2]))"), declared]

    def rows(self, own: Sequence[Variable], count: str, until: str) -> Code | None:
        columns = self._columns(own)
        if not columns:
            return None
        guesses = [_guess_of(each) for each in own]
        first, *others = columns.values()
        if others == [first] and first.isidentifier() and not until:
            pairs = [set(pair) for table in _tables(own) for pair in table]
            if min(map(len, pairs)) == 2:
                text = call("graph", self.label("pairs"), first, count)
                return Code(text, "", ("no loops or repeats",))
        key, is_sorted = self._key(own), False
        if own[0].column.kind is Kind.INTEGER:
            firsts = [[int(row[0]) for row in table] for table in _tables(own)]
            is_distinct, is_sorted = self.calls.order(firsts)
            if is_distinct and (len(own) == 1 or is_sorted):
                key = own[:1]
        distinct: object = len(key) == len(own)
        if key and not distinct:
            distinct = literal([each.name for each in key] if len(key) > 1 else key[0].name)
        label = self.label("rows" if len(own) > 1 else "values", "items")
        keywords = {"distinct": distinct, "sorted": is_sorted, "until": until}
        text = call("rows", label, count, **columns, **keywords)
        return Code(text, "", (*guesses, "distinct" * bool(key), "sorted" * is_sorted))

    def _columns(self, own: Sequence[Variable]) -> dict[str, str] | None:
        """Writes the keywords of `i.rows`, or returns None if a column cannot be one."""
        names, columns = {each.key: each.name for each in own}, {}
        for each in own:
            is_dependent = bool((each.low.names | each.high.names) & names.keys())
            if each.column.is_numeric and not (each.digits and is_dependent):
                bounds = [self._column_bound(bound, names) for bound in (each.low, each.high)]
                bounds += [str(each.digits)] * bool(each.digits)
                columns[each.name] = f"({', '.join(bounds)})"
            elif form := self.calls.form(each):
                columns[each.name] = form
            else:
                return None
        return columns

    def _key(self, own: Sequence[Variable]) -> Sequence[Variable]:
        """Chooses the columns in which rows must differ; none, if rows may repeat."""
        said = self.statement.sentences(relations.WORDS["distinct"])
        named = [each for each in own if re.search(rf"\$ ?{re.escape(each.key)}(?:_i)?\b", said)]
        keys: list[Sequence[Variable]] = [named]
        # Statements often leave it to the story that no two things are in one place.
        if self.statement.says(_POINTS) and not self.statement.says(relations.REPEATS_ALLOWED):
            point = [each for each in own if each.column.is_numeric][:2]
            keys += [point] * (len(point) == 2 and len(own) < 4)
        is_edge = len(own) > 1 and own[1].low == name(own[0].key).plus(1)
        keys += [own[:2]] * (is_edge and not self.statement.says(relations.REPEATS_ALLOWED))
        keys += [own] * (bool(said) or relations.rows_would_repeat(_tables(own)))
        return next((key for key in keys if key and relations.are_distinct(_tables(key))), [])

    def _column_bound(self, bound: Expr, columns: dict[str, str]) -> str:
        text = self.calls.source(bound)
        used = sorted(columns[each] for each in bound.names & columns.keys())
        if not used:
            return text
        is_offset = bound.op in ("+", "-") and bound.args[0].text and not bound.args[1].names
        if bound.op == "name" or is_offset:
            return literal(text.replace(" ", ""))
        return f"lambda {', '.join(used)}: {text}"


def _guess_of(column: Variable) -> str:
    guess = column.guess if column.column.is_numeric else "words"
    return guess and f"{guess} of {column.name}"


def _tables(columns: Sequence[Variable]) -> list[list[tuple[str, ...]]]:
    """Returns the rows of some columns, for each pass through their loop."""
    runs = zip(*(each.column.runs() for each in columns), strict=True)
    return [[tuple(s.words[0] for s in row) for row in zip(*run, strict=True)] for run in runs]
