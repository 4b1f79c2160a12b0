"""Writes the declaration of a program's input, from its format and its variables."""

import re
from collections.abc import Sequence

from judge.inputs.infer.choose_format import Reading, counts_tests
from judge.inputs.infer.columns import Kind
from judge.inputs.infer.comparisons import Fact
from judge.inputs.infer.expressions import Expr, evaluate, number_source
from judge.inputs.infer.field_calls import FieldCalls
from judge.inputs.infer.formats import (
    UNSTATED,
    Block,
    Count,
    Field,
    Line,
    Repeat,
    Tagged,
    blocks_in,
    integer,
)
from judge.inputs.infer.naming import lengths_as_names
from judge.inputs.infer.promises import (
    conditions_on,
    conditions_on_array,
    differing_on_line,
    rounding_of,
)
from judge.inputs.infer.python_text import Code, call, identifier, indented, literal, witness
from judge.inputs.infer.ranges import Reach
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.structures import (
    Graph,
    as_ordered_edges,
    graph_in,
    lists_neighbours,
    with_room_for,
)
from judge.inputs.infer.tables import Tables
from judge.inputs.infer.variables import INDEX, Variable, variables_of


def declare_program(
    reading: Reading, statement: Statement, reach: Reach
) -> tuple[list[Code], list[str]]:
    """Returns the lines of the function, and the statement's constraints that are not in them."""
    return _Writer(reading, statement, reach).write()


class _Writer:
    def __init__(self, reading: Reading, statement: Statement, reach: Reach) -> None:
        self._blocks, self._statement = reading.blocks, statement
        self._variables, self._unused = variables_of(reading, statement, reach)
        self._totals = list(statement.totals)
        self._labels = {each.name for each in self._variables.values()}
        self._graphs: dict[Repeat, Graph] = {}
        for block in blocks_in(self._blocks):
            if isinstance(block, Repeat) and (graph := graph_in(block, self._variables, statement)):
                self._add_graph(block, graph)
        self._calls = FieldCalls(self._variables, statement, reach)
        self._tables = Tables(self._calls, statement, self._label)
        self._may_narrow = reach is not Reach.OBSERVED

    def write(self) -> tuple[list[Code], list[str]]:
        if counts_tests(self._blocks, self._statement):
            count, loop = self._variables[Field(0, 0)], self._blocks[1]
            assert isinstance(loop, Repeat)
            head = call("tests", count.name, *self._calls.bounds(count), total=self._total(loop))
            if any(count.key in v.low.names | v.high.names for v in self._variables.values()):
                lines = self._sequence(self._blocks)
            else:
                lines = self._loop(head, loop, (count.guess,))
        else:
            lines = self._sequence(self._blocks)
        todos = [fact.text for fact in self._unused] + [words for _, _, words in self._totals]
        return lines, todos + list(self._statement.promises)

    def _add_graph(self, repeat: Repeat, graph: Graph) -> None:
        if graph.is_ordered:
            self._variables |= as_ordered_edges(graph, *self._own(repeat.body[0])[:2])
        self._graphs[repeat] = graph
        field, vertices = repeat.rounds.fields[0], graph.vertices
        if repeat.rounds == Count((field,)) and vertices.column.field < field:
            self._variables[field] = with_room_for(graph, self._variables[field])
        if not vertices.is_low_stated and min(vertices.column.all_measures()) > 1:
            two = Expr("number", number=2)
            self._variables[vertices.column.field] = vertices._replace(low=two)
        ends = {each.key for each in self._own(repeat.body[0])[:2]}
        self._unused = [fact for fact in self._unused if fact.names != ends]

    def _own(self, block: Block) -> list[Variable]:
        lines = {each.number for each in blocks_in([block]) if not isinstance(each, Repeat)}
        return [each for field, each in self._variables.items() if field.line in lines]

    def _label(self, *wanted: str) -> str:
        label = identifier(wanted, self._labels)
        self._labels.add(label)
        return label

    def _sequence(self, blocks: Sequence[Block]) -> list[Code]:
        lines: list[Code] = []
        for at, block in enumerate(blocks):
            if isinstance(block, Repeat):
                lines += self._repeat(block)
            elif isinstance(block, Tagged):
                lines += self._tagged(block)
            else:
                if at and isinstance(blocks[at - 1], Line):  # loops start and end their own lines
                    lines.append(Code("i.newline()"))
                lines += self._fields(self._own(block))
        return lines

    def _fields(self, variables: Sequence[Variable]) -> list[Code]:
        lines: list[Code] = []
        for each in variables:
            lines += self._rounded(each, self._calls.declare(each))
            for fact in self._conditions(each):
                left, right = self._calls.source(fact.left), self._calls.source(fact.right)
                lines.append(Code(f"i.require({left} {fact.sign} {right})"))
                self._unused.remove(fact)
            lines += self._not_own_index(each) + self._promises(each, each.name, is_table=False)
        for test in differing_on_line(variables, self._statement):
            lines.append(Code(f"i.require({test})", "", ("this holds",)))
        return lines

    def _rounded(self, variable: Variable, declared: list[Code]) -> list[Code]:
        """Requires even values or the like, and adds a witness that rounds to them if need be."""
        rounding, label = rounding_of(variable, self._statement), variable.name
        if not rounding or len(declared) > 1:
            return declared
        test, repair = (e.format("value" if variable.column.array else label) for e in rounding)
        if variable.column.array:
            test, repair = f"all({test} for value in {label})", f"[{repair} for value in {label}]"
        drawn = [declared[0]._replace(guesses=())]
        built = witness(label, drawn, repair, checked=True) if repair else []
        return [*built, *declared, Code(f"i.require({test})", "", ("this holds",))]

    def _promises(self, variable: Variable, target: str, *, is_table: bool) -> list[Code]:
        tests = list(conditions_on(variable, target, self._statement, is_table=is_table))
        column = variable.column
        is_list = INDEX not in variable.low.names | variable.high.names  # otherwise it is a loop
        if column.array and column.is_numeric and is_list:
            earlier = [self._variables[f] for f in column.seen[0].scope if f < column.field]
            tests += conditions_on_array(variable, earlier, self._statement)
        return [
            Code(f"i.require({each})", "", ("this holds",)) for each in tests if self._may_narrow
        ]

    def _not_own_index(self, variable: Variable) -> list[Code]:
        """Requires `a_i != i`, where it is stated or a row lists the neighbours of a vertex."""
        stated = [e for e in self._unused if e.sign == "!=" and e.names == {variable.key, INDEX}]
        first, column = evaluate(variable.low), variable.column
        if first not in (0, 1) or column.kind is not Kind.INTEGER:
            return []
        if not stated and not (self._may_narrow and lists_neighbours(variable, self._variables)):
            return []
        self._unused = [each for each in self._unused if each not in stated]
        if column.array and not column.is_repeated:
            first += column.array.plus == -1  # as in p_2, ..., p_n
            test = f"all(value != at for at, value in enumerate({variable.name}, {first}))"
        else:
            index = "row + 1" if first else "row"
            test = f"{index} {'not in' if column.array else '!='} {variable.name}"
        return [Code(f"i.require({test})", "", ("this holds" * (not stated),))]

    def _conditions(self, last: Variable) -> list[Fact]:
        """Finds the unused facts that the samples obey, and that can be tested after a field."""
        seen = last.column.seen
        keys = {self._variables[f].key: f for f in seen[0].scope if f <= last.column.field}
        if not any(last.key in fact.names for fact in self._unused):
            return []
        scopes: list[dict[str, float]] = [
            {key: each.scope.get(f, 0) for key, f in keys.items()} for each in seen
        ]
        for field, each in self._variables.items():  # a string stands for its length
            column = each.column
            is_string = not (column.is_numeric or column.array or column.is_repeated)
            if is_string and field <= last.column.field and len(column.seen) == len(seen):
                for scope, length in zip(scopes, column.all_measures(), strict=True):
                    scope[each.key] = length
        found = (fact for fact in self._unused if last.key in fact.names)
        return [fact for fact in dict.fromkeys(found) if all(_holds(fact, e) for e in scopes)]

    def _tagged(self, line: Tagged) -> list[Code]:
        first, *rest = self._own(line)
        tags = sorted(set(first.column.words))
        are_numbers = all(str(integer(tag)) == tag for tag in tags)
        values = [int(tag) if are_numbers else tag for tag in tags]
        lines = [Code(call("choice", first.name, literal(values)), first.name)]
        keyword = "if"
        for tag, value in zip(tags, values, strict=True):
            if own := [each for each in rest if each.column.field.tag == tag]:
                lines.append(Code(f"{keyword} {first.name} == {literal(value)}:"))
                lines += indented(self._fields(own))
                keyword = "elif"
        return lines

    def _total(self, repeat: Repeat) -> str:
        """Writes the stated bounds on sums over a loop."""
        own = {each.key: each for each in self._own(repeat)}
        strings = {key for key, each in own.items() if not each.column.is_numeric}
        bounds: dict[str, int] = {}
        for total in self._totals.copy():
            summed = lengths_as_names(total[0], strings)
            factors = [
                own.get(each.text) for each in (summed.args if summed.op == "*" else [summed])
            ]
            if all(each and not each.column.array for each in factors):
                label = "*".join(each.name for each in factors if each)
                bounds[label] = min(bounds.get(label, total[1]), total[1])
                self._totals.remove(total)
        items = (f"{literal(label)}: {number_source(most)}" for label, most in bounds.items())
        return "{" + ", ".join(items) + "}" if bounds else ""

    def _loop(self, head: str, repeat: Repeat, guesses: tuple[str, ...]) -> list[Code]:
        body = self._sequence(repeat.body)
        is_indexed = any(re.search(r"(?<!for )\brow\b", e.text) for e in body if not e.depth)
        return [
            Code(f"for {'row' if is_indexed else '_'} in {head}:", "", guesses),
            *indented(body),
        ]

    def _repeat(self, repeat: Repeat) -> list[Code]:
        own, line = self._own(repeat), repeat.body[0]
        count = self._calls.count(repeat.rounds, [len(run) for run in own[0].column.runs()])
        guess = "" if repeat.rounds.fields else "number of lines"
        until = literal(repeat.until) if repeat.until else ""
        total = self._total(repeat)
        is_plain = len(repeat.body) == 1 and not total
        if is_plain and isinstance(line, Line):
            if (graph := self._graphs.get(repeat)) and graph.has_lower_end_first:
                return self._tables.lower_end_first(graph, count, own)
            if repeat.rounds.fields and (intervals := self._tables.disjoint_intervals(own, count)):
                return intervals
            if table := self._table(repeat, line, count, until):
                target = table.target
                promises = self._promises(own[0], target, is_table=True) if target else []
                return [table._replace(guesses=(guess, *table.guesses)), *promises]
        label = self._label("queries" if isinstance(line, Tagged) else "lines", "items")
        return self._loop(call("repeat", label, count, total=total, until=until), repeat, (guess,))

    def _table(self, repeat: Repeat, line: Line, count: str, until: str) -> Code | None:
        """Declares a loop of one line in one call, if there is a call for it."""
        own, tables = self._own(line), self._tables
        first, keys = own[0], {each.key for each in own}
        if (graph := self._graphs.get(repeat)) and not graph.is_ordered:
            return tables.graph(graph, count, own[2:])
        if any(INDEX in each.low.names | each.high.names for each in own):
            return None
        if any(
            INDEX in fact.names and fact.sign == "!=" and fact.names & keys for fact in self._unused
        ):
            return None
        if line.array and not line.is_text:
            is_even = len(own) == 1 and line.array != UNSTATED and not until
            return tables.matrix(first, count, self._calls.count(line.array)) if is_even else None
        if len(own) == 1 and not first.column.is_numeric:
            is_name = not self._calls.options(first) and first.is_high_stated
            if is_name or not self._calls.form(first):
                return tables.strings(first, count, until)
        if any(self._conditions(each) or rounding_of(each, self._statement) for each in own):
            return None
        return tables.rows(own, count, until)


def _holds(fact: Fact, values: dict[str, float]) -> bool:
    left, right = evaluate(fact.left, values), evaluate(fact.right, values)
    if left is None or right is None:
        return False
    return {"<": left < right, "<=": left <= right, "!=": left != right}.get(fact.sign, False)
