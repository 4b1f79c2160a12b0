"""Recognises the graphs among loops of one line, and the fixed cells of grids."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.inputs.infer.columns import Kind
from judge.inputs.infer.expressions import Expr, evaluate, name, number, product_of
from judge.inputs.infer.formats import Count, Field, Line, Repeat
from judge.inputs.infer.limits import combined
from judge.inputs.infer.relations import graph_shape
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.variables import INDEX, Variable

_GRAPH_WORDS = r"edge|vert[ei]|node|road|connect|graph|tree|link|bridge|friend|kant|väg|간선"
_DIRECTED = r"(?<!un)(?<!bi)directed|one-way|unidirectional|enkelrikt|(?<!o)riktad"
_CONNECTED = (
    r"(?<!dis)connected|reach|(?:from|between) (?:any|every|each|all)|possible to|sammanhängande"
    r"|ta sig|(?:mellan|från) (?:varje|alla|vilka|vilken)"
)
_ACYCLIC = r"acyclic|acyklisk|\bno (?:directed )?cycl|inga cykler|\bDAG\b"
_LOOPS_ALLOWED = (
    r"(?:loops|multi.edges)[^.]{0,80} allowed|(?:may|can) (?:be|contain|have) (?:self.)?loops"
)


class Graph(NamedTuple):
    vertices: Variable
    first: int
    is_tree: bool
    is_connected: bool
    is_directed: bool
    is_ordered: bool  # each edge leads to a higher vertex
    has_lower_end_first: bool = False  # it is undirected, but each edge is written with u < v


def graph_in(
    repeat: Repeat, variables: dict[Field, Variable], statement: Statement
) -> Graph | None:
    """Returns the graph whose edges a loop lists, or None if they do not form a simple graph."""
    line = repeat.body[0]
    if len(repeat.body) > 1 or not isinstance(line, Line) or line.array or not repeat.rounds.fields:
        return None
    own = [variables[field] for field in line.fields]
    if len(own) < 2 or any(each.column.kind is not Kind.INTEGER for each in own):
        return None
    u, v, *weight = own
    sizes = [field for field in u.column.seen[0].scope if field.line < line.number]
    sizes.sort(key=lambda field: repeat.rounds != Count((field,), 1, -1))
    for field in sizes:
        vertices, is_tree = variables[field], repeat.rounds == Count((field,), 1, -1)
        if not is_tree and not all(each.high.names == {vertices.key} for each in (u, v)):
            continue
        first = int(min(*u.column.all_measures(), *v.column.all_measures()) > 0)
        if u.is_low_stated and evaluate(u.low) in (0, 1):
            first = int(evaluate(u.low) or 0)
        graphs = [
            (run[0].scope[field], [(e.scope[line.fields[0]], e.scope[line.fields[1]]) for e in run])
            for run in u.column.runs()
        ]
        if not all(0 <= end - first < n for n, edges in graphs for edge in edges for end in edge):
            continue
        shape = graph_shape(graphs)
        is_tree = is_tree and shape.is_connected
        if any({u.key, v.key} & (each.low.names | each.high.names) for each in weight):
            return None
        if len(weight) > 1 and any(each.high.names or not each.is_high_stated for each in weight):
            return None  # more likely two points
        is_ordered = v.is_low_stated and bool(v.low.names)
        if is_ordered and not is_tree:
            is_said = re.search(_CONNECTED, statement.whole) and re.search(
                _GRAPH_WORDS, statement.whole
            )
            if is_said and shape.is_connected and shape.is_simple and len(weight) < 2:
                return Graph(vertices, first, False, True, False, False, has_lower_end_first=True)
            return None
        is_ordered |= not is_tree and bool(re.search(_ACYCLIC, statement.whole))
        is_ordered |= len(weight) > 1  # only rows can hold several weights
        # Ranges `l r` look like edges too.
        is_graph = not v.low.names or statement.says(_GRAPH_WORDS)
        is_graph |= shape.is_connected and not statement.text
        is_graph &= not statement.says(_LOOPS_ALLOWED)
        is_connected = shape.is_connected and not is_ordered
        is_connected &= not statement.text or bool(re.search(_CONNECTED, statement.whole))
        is_directed = statement.says(_DIRECTED) or not shape.is_simple
        if is_tree or (is_graph and shape.is_simple_directed and field not in repeat.rounds.fields):
            return Graph(vertices, first, is_tree, is_connected, is_directed, is_ordered)
    return None


def as_ordered_edges(graph: Graph, u: Variable, v: Variable) -> dict[Field, Variable]:
    """Bounds the ends of each edge so that u < v. In a tree, each edge adds the next vertex."""
    if graph.is_tree:
        newest = name(INDEX).plus(graph.first + 1)
        u = u._replace(low=number(graph.first), high=newest.plus(-1))
        v = v._replace(low=newest, high=newest)
    else:
        last = name(graph.vertices.key).plus(graph.first - 1)
        u, v = u._replace(high=last.plus(-1)), v._replace(low=name(u.key).plus(1), high=last)
    return {each.column.field: each._replace(is_high_stated=False) for each in (u, v)}


def with_room_for(graph: Graph, edges: Variable) -> Variable:
    """Narrows the number of edges to what the graph can have."""
    n = name(graph.vertices.key)
    most = product_of([n, n.plus(-1)])
    if not graph.is_directed:
        most = Expr("/", (most, number(2)))
    low = combined([edges.low, *[n.plus(-1)] * graph.is_connected], False)
    return edges._replace(low=low or edges.low, high=combined([most, edges.high], True) or most)


def lists_neighbours(variable: Variable, variables: dict[Field, Variable]) -> bool:
    """Tests whether each of n rows lists some of n things, and never its own number."""
    column, first = variable.column, int(evaluate(variable.low) or 0)
    sizes = [field for field, each in variables.items() if variable.high.names == {each.key}]
    if not (sizes and column.is_repeated and column.array and column.array.fields):
        return False
    return (
        column.array.fields[-1].line == column.field.line
        and all(len(run) == run[0].scope.get(sizes[0]) for run in column.runs())
        and all(each.round + first not in column.measures(each) for each in column.seen)
    )


def fixed_cells(grids: Sequence[Sequence[str]], text: str) -> tuple[str, str]:
    """Returns the characters that every grid has exactly once, and the one around its edge."""
    joined = ["".join(grid) for grid in grids]
    once = "".join(c for c in sorted(set(joined[0])) if all(g.count(c) == 1 for g in joined))
    is_said = any(words in text for words in ("exactly one", "exactly once", "exakt en"))
    if not is_said:
        is_telling = len(grids) > 1 or len(joined[0]) > 8
        is_telling &= len(set("".join(joined)) - set(once)) <= 3 and len(once) <= 3
        once = "".join(c for c in once if c not in ".#0123456789") if is_telling else ""
    if set(joined[0]) <= set(once):
        once = ""
    edges = {c for g in grids for c in g[0] + g[-1] + "".join(row[0] + row[-1] for row in g)}
    has_inside = all(len(grid) > 2 and len(grid[0]) > 2 for grid in grids)
    is_wall = len(edges) == 1 and has_inside and edges <= set("#*X")
    return once, "".join(edges) if is_wall and len(set("".join(joined))) > 1 else ""
