"""Writes the declaration of a program's input, from its format and its variables."""

from collections.abc import Sequence

from judge.inputs.infer import relations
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
from judge.inputs.infer.python_text import Code, call, identifier, indented, literal
from judge.inputs.infer.ranges import Reach
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.structures import Graph, fixed_cells, graph_in, with_room_for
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
            lines += self._calls.declare(each)
            parity = self._statement.parity_of(each.key)
            is_number = each.column.kind is Kind.INTEGER and not each.column.array
            if is_number and {value % 2 for value in each.column.all_measures()} == {parity}:
                lines.append(Code(f"i.require({each.name} % 2 == {parity})"))
            for fact in self._conditions(each):
                left, right = self._calls.source(fact.left), self._calls.source(fact.right)
                lines.append(Code(f"i.require({left} {fact.sign} {right})"))
                self._unused.remove(fact)
        return lines

    def _conditions(self, last: Variable) -> list[Fact]:
        """Finds the unused facts that the samples obey, and that can be tested after a field."""
        seen = last.column.seen
        keys = {self._variables[f].key: f for f in seen[0].scope if f <= last.column.field}
        found = []
        for fact in self._unused:
            if last.key in fact.names and fact.names <= keys.keys():
                scopes = ({key: each.scope.get(f, 0) for key, f in keys.items()} for each in seen)
                if all(_holds(fact, scope) for scope in scopes):
                    found.append(fact)
        return list(dict.fromkeys(found))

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
        bounds = []
        for total in self._totals.copy():
            summed = lengths_as_names(total[0], strings)
            factors = [
                own.get(each.text) for each in (summed.args if summed.op == "*" else [summed])
            ]
            if all(each and not each.column.array for each in factors):
                label = "*".join(each.name for each in factors if each)
                bounds.append(f"{literal(label)}: {number_source(total[1])}")
                self._totals.remove(total)
        return "{" + ", ".join(bounds) + "}" if bounds else ""

    def _loop(self, head: str, repeat: Repeat, guesses: tuple[str, ...]) -> list[Code]:
        own = [
            each for block in repeat.body if isinstance(block, Line) for each in self._own(block)
        ]
        own = [each for each in own if each.column.is_repeated or not each.column.array]
        index = "row" if any(INDEX in v.low.names | v.high.names for v in own) else "_"
        return [
            Code(f"for {index} in {head}:", "", guesses),
            *indented(self._sequence(repeat.body)),
        ]

    def _repeat(self, repeat: Repeat) -> list[Code]:
        own, line = self._own(repeat), repeat.body[0]
        count = self._calls.count(repeat.rounds, [len(run) for run in own[0].column.runs()])
        guess = "" if repeat.rounds.fields else "number of lines"
        until = literal(repeat.until) if repeat.until else ""
        total = self._total(repeat)
        is_plain = len(repeat.body) == 1 and not total
        if (
            is_plain
            and isinstance(line, Line)
            and (table := self._table(repeat, line, count, until))
        ):
            return [table._replace(guesses=(guess, *table.guesses))]
        label = self._label("queries" if isinstance(line, Tagged) else "lines", "items")
        return self._loop(call("repeat", label, count, total=total, until=until), repeat, (guess,))

    def _table(self, repeat: Repeat, line: Line, count: str, until: str) -> Code | None:
        """Declares a loop of one line in one call, if there is a call for it."""
        own = self._own(line)
        first = own[0]
        if graph := self._graphs.get(repeat):
            return self._graph(graph, count, own[2:])
        if any(INDEX in each.low.names | each.high.names for each in own):
            return None
        if line.array and not line.is_text:
            is_even = len(own) == 1 and line.array != UNSTATED and not until
            return self._matrix(first, count, self._calls.count(line.array)) if is_even else None
        is_string = not (first.column.is_numeric or self._calls.pattern(first))
        if len(own) == 1 and is_string and not self._calls.options(first):
            return self._strings(first, count, until)
        return self._rows(own, count, until)

    def _graph(self, graph: Graph, count: str, weights: list[Variable]) -> Code:
        keywords = {
            "first": "0" * (graph.first == 0),
            "weights": "({}, {})".format(*self._calls.bounds(weights[0])) if weights else "",
        }
        guess = "weights" if weights and weights[0].guess else ""
        label, vertices = self._label("edges"), graph.vertices.name
        if graph.is_tree:
            is_said = self._statement.says("tree|träd|트리")
            text = call("tree", label, vertices, **keywords)
            return Code(text, "", ("a tree" * (not is_said), guess))
        kinds = {"connected": graph.is_connected, "directed": graph.is_directed}
        text = call("graph", label, vertices, count, **kinds, **keywords)
        return Code(text, "", ("no loops or repeats", "connected" * graph.is_connected, guess))

    def _matrix(self, cell: Variable, rows: str, columns: str) -> Code | None:
        lists = [each.words for each in cell.column.seen]
        if cell.column.kind is not Kind.INTEGER or self._calls.says("permutation"):
            return None
        if relations.are_distinct(lists) and self._calls.says("distinct"):
            return None
        text = call("matrix", cell.name, rows, columns, *self._calls.bounds(cell))
        return Code(text, "", (cell.guess,))

    def _strings(self, string: Variable, count: str, until: str) -> Code:
        (length, guess), (alphabet, other) = (
            self._calls.length(string),
            self._calls.alphabet(string),
        )
        runs = [[" ".join(each.words) for each in run] for run in string.column.runs()]
        is_distinct = relations.are_distinct(runs) and self._calls.says("distinct")
        if length.startswith("(") or until or (is_distinct and "a-z" in alphabet):
            text = call(
                "strings", string.name, count, length, alphabet, distinct=is_distinct, until=until
            )
            return Code(text, "", (guess, other, "distinct" * is_distinct))
        once, border = fixed_cells(runs, self._statement.text)
        label = self._label("grid") if string.key[0] == "?" else string.name
        cells = {"once": once and literal(once), "border": border and literal(border)}
        text = call("grid", label, count, length, alphabet, **cells)
        return Code(text, "", (guess, other, "fixed cells" * bool(once or border)))

    def _rows(self, own: list[Variable], count: str, until: str) -> Code | None:
        keys = {each.key: each.name for each in own}
        if any(
            fact.names & keys.keys() and self._conditions(each)
            for each in own
            for fact in self._unused
        ):
            return None
        columns, guesses = {}, []
        for each in own:
            if each.column.kind is Kind.INTEGER:
                low, high = (self._column_bound(bound, keys) for bound in (each.low, each.high))
                columns[each.name] = f"({low}, {high})"
                guesses.append(each.guess and f"{each.guess} of {each.name}")
            elif form := self._calls.pattern(each) or self._calls.options(each):
                columns[each.name] = literal(form)
                guesses.append(f"words of {each.name}")
            else:
                return None
        runs = zip(*(each.column.runs() for each in own), strict=True)
        tables = [[tuple(s.words[0] for s in row) for row in zip(*r, strict=True)] for r in runs]
        is_distinct = relations.are_distinct(tables) and self._calls.says("distinct")
        is_sorted, key = False, ""
        if own[0].column.kind is Kind.INTEGER:
            firsts = [[int(row[0]) for row in table] for table in tables]
            is_distinct_alone, is_sorted = self._calls.order(firsts)
            is_distinct |= is_distinct_alone and (len(own) == 1 or is_sorted)
            key = literal(own[0].name) if is_distinct_alone and is_sorted and len(own) > 1 else ""
        label = self._label("rows", "items") if len(own) > 1 else self._label("values", "items")
        text = call(
            "rows",
            label,
            count,
            **columns,
            distinct=key or is_distinct,
            sorted=is_sorted,
            until=until,
        )
        return Code(text, "", (*guesses, "distinct" * is_distinct, "sorted" * is_sorted))

    def _column_bound(self, bound: Expr, columns: dict[str, str]) -> str:
        text = self._calls.source(bound)
        used = sorted(columns[each] for each in bound.names & columns.keys())
        if not used:
            return text
        is_offset = bound.op in ("+", "-") and bound.args[0].text and not bound.args[1].names
        if bound.op == "name" or is_offset:
            return literal(text.replace(" ", ""))
        return f"lambda {', '.join(used)}: {text}"


def _holds(fact: Fact, values: dict[str, int]) -> bool:
    left, right = evaluate(fact.left, values), evaluate(fact.right, values)
    if left is None or right is None:
        return False
    return {"<": left < right, "<=": left <= right, "!=": left != right}.get(fact.sign, False)
