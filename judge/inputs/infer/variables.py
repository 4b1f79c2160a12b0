"""Gives each field of a format a name and bounds: the statement's where it can, or else a guess."""

from typing import NamedTuple

from judge.inputs.infer.choose_format import Reading, counts_tests
from judge.inputs.infer.columns import Column, Kind
from judge.inputs.infer.comparisons import Fact
from judge.inputs.infer.expressions import Expr, evaluate, name, number
from judge.inputs.infer.formats import Field, Line, Seen
from judge.inputs.infer.limits import Solver, combined, without_implied
from judge.inputs.infer.naming import default_name, lengths_as_names
from judge.inputs.infer.python_text import identifier
from judge.inputs.infer.ranges import Reach, guess_range
from judge.inputs.infer.statement import INDEXES, Statement

INDEX = "?row"  # in a bound, the number of the row or element, from 0
_FROM_ZERO = (
    r"(?:numbered|indexed|numrerade|indexerade)(?: from| från)? \$?0|(?:zero|0\$?).(?:based|index)"
)
_CHECKED = 300  # occurrences of a field against which a stated bound is checked


class Variable(NamedTuple):
    column: Column
    key: str  # its name in expressions
    name: str  # and in the draft
    low: Expr  # of a number, or of the length of a word
    high: Expr
    is_low_stated: bool
    is_high_stated: bool
    digits: int = 0  # after the point

    @property
    def guess(self) -> str:
        """Says which of its bounds are guesses."""
        if self.is_low_stated:
            return "" if self.is_high_stated else "maximum"
        return "minimum" if self.is_high_stated else "range"


class Variables(NamedTuple):
    by_field: dict[Field, Variable]
    unused: list[Fact]  # the stated facts that no bound makes true


def variables_of(reading: Reading, statement: Statement, reach: Reach) -> Variables:
    return _Bounder(reading, statement, reach).all()


class _Bounder:
    def __init__(self, reading: Reading, statement: Statement, reach: Reach) -> None:
        self._reading, self._statement, self._reach = reading, statement, reach
        self._columns, names = reading.columns, reading.naming.names
        self._keys = {field: names.get(field, f"?{tuple(field)}") for field in self._columns}
        self._facts = self._stated_facts()
        self._used: set[Fact] = set()
        self._done: dict[Field, Variable] = {}

    def all(self) -> Variables:
        for field, column in self._columns.items():
            self._done[field] = self._variable(column)
        unused = [each for each in self._facts if each not in self._used and each.names - {INDEX}]
        return Variables(self._done, unused)

    def _stated_facts(self) -> list[Fact]:
        keys = set(self._keys.values())
        facts, ranges = self._statement.facts, self._reading.naming.ranges
        bounded = {each for fact in facts if len(fact.names) == 1 for each in fact.names}
        renamed = {  # statements mix up n and N
            each: name(each.swapcase())
            for each in {each for fact in facts for each in fact.names} - keys
            if each.swapcase() in keys and not {each, each.swapcase()} <= bounded
        }
        worded = [
            fact.replaced({own: name(self._keys[field])})
            for field, own in ranges.items()
            for fact in facts
            if own in fact.names
        ]
        worded += [fact for fact in facts if fact.names.isdisjoint(ranges.values())]
        if "i" not in keys:
            renamed["i"] = name(INDEX)
        strings = {self._keys[f] for f, column in self._columns.items() if not column.is_numeric}
        return [
            fact._replace(
                left=lengths_as_names(fact.left, strings),
                right=lengths_as_names(fact.right, strings),
            ).replaced(renamed)
            for fact in worded
            if not _bounds_index(fact, keys) and fact.left != fact.right
        ]

    def _variable(self, column: Column) -> Variable:
        digits = 0
        if column.is_numeric and not column.is_count:
            digits = max(len(word.partition(".")[2]) for word in column.words)
            digits = max(digits, self._statement.decimals_of(self._keys[column.field]))
            column = column._replace(kind=Kind.DECIMAL) if digits else column
        earlier = [field for field in column.seen[0].scope if field in self._done]
        earlier = [field for field in earlier if self._done[field].column.kind is Kind.INTEGER]
        low, high = (self._stated(column, earlier, upper, digits) for upper in (False, True))
        if column.is_count and low and (evaluate(low) or 0) < 0:
            low = None  # that bound is about something else
        if not (low or high) and (twin := self._twin(column, earlier)):
            key, own = self._keys[column.field], self._name(column)
            return Variable(column, key, own, twin.low, twin.high, False, False, digits)
        measures = column.all_measures()
        is_size = column.is_count or not column.is_numeric
        least, most = map(number, guess_range(measures, self._reach, is_size=is_size))
        if column.kind is Kind.INTEGER:
            if _is_a_code(column) and self._reach is not Reach.OBSERVED:
                most = number(max(measures))
            elif not high and (within := self._within(column, earlier)):
                is_observed = self._reach is Reach.OBSERVED and not self._is_varied(within)
                most = combined([within, *[most] * is_observed], True) or within
            if after := self._after(column, earlier, is_stated=bool(low and high)):
                least = after
                low = None if low is None or not low.names else low
            is_index = most.op == "name" and not (low or high)
            if is_index and self._statement.says(_FROM_ZERO):
                known = {self._keys[field]: field for field in earlier}
                if all(_obeys(column, e, most.plus(-1), known, upper=True) for e in column.seen):
                    least, most = number(0), most.plus(-1)
        if low and not high and (evaluate(low) or 0) >= (evaluate(most) or 10**18):
            most = Expr("*", (low, number(10)))
        key = self._keys[column.field]
        stated = low is not None, high is not None
        return Variable(
            column, key, self._name(column), low or least, high or most, *stated, digits
        )

    def _stated(
        self, column: Column, earlier: list[Field], upper: bool, digits: int
    ) -> Expr | None:
        """Returns the tightest stated bound that all the samples obey."""
        known = {self._keys[field]: field for field in earlier}
        has_index = bool(column.array) or len(column.seen) > len(column.runs())
        has_index &= not column.is_count or column.is_repeated
        solver = Solver(self._facts, [*known, *[INDEX] * has_index], 10**-digits if digits else 1)
        exprs = []
        for limit in solver.limits(self._keys[column.field], upper):
            for first in range(3 if INDEX in limit.expr.names else 1):
                expr = limit.expr
                if INDEX in expr.names:
                    expr = _with_index_from(expr, first)
                if all(_obeys(column, e, expr, known, upper) for e in column.seen[:_CHECKED]):
                    exprs.append(expr)
                    self._used.update([limit.fact] * limit.is_exact)
                    break
        bound = combined(exprs, upper)
        return without_implied(bound, upper, self._facts) if bound else None

    def _twin(self, column: Column, earlier: list[Field]) -> Variable | None:
        """Finds the same place on an earlier line of the same shape, whose stated bounds fit.

        Statements describe such a line once, and then say "in the same format".
        """

        def shape(line: int) -> list[object]:
            own = (each for field, each in self._columns.items() if field.line == line)
            return [(e.kind, bool(e.array), e.is_count, e.is_repeated) for e in own]

        known = {self._keys[field]: field for field in earlier}
        for field, other in reversed(self._done.items()):
            is_alike = field[1:] == column.field[1:] and other.is_high_stated
            if is_alike and shape(field.line) == shape(column.field.line):
                bounds = (other.low, False), (other.high, True)
                seen = column.seen[:_CHECKED]
                if all(_obeys(column, e, bound, known, up) for e in seen for bound, up in bounds):
                    return other
        return None

    def _is_varied(self, expr: Expr) -> bool:
        fields = [field for field in self._done if self._keys[field] in expr.names]
        return any(len(set(self._columns[field].words)) > 1 for field in fields)

    def _within(self, column: Column, earlier: list[Field]) -> Expr | None:
        """Finds an earlier size that the values never exceed, as in `k <= n`."""
        values = column.all_measures()
        is_single = len(column.seen) == len(column.runs()) and not column.array
        if min(values) < 0 or (column.is_count and is_single) or column.is_tag:
            return None
        if column.array and column.array.plus == -1 and len(values) > 3 and min(values) == 1:
            parents = name(INDEX).plus(1)
            if all(_obeys(column, each, parents, {}, upper=True) for each in column.seen):
                return parents
        for field in earlier:
            other = self._columns[field]
            is_header = not other.is_repeated and (other.is_count or not is_single)
            is_header &= other.is_count or len(other.seen) == len(other.runs()) or self._has_tests
            if not is_header or (field.line == 0 and self._has_tests):
                continue
            sizes = [each.scope[field] for each in column.seen]
            gaps = [
                s - v for s, e in zip(sizes, column.seen, strict=True) for v in column.measures(e)
            ]
            is_own_length = bool(column.array and field in column.array.fields)
            if is_own_length and (len(values) < 5 or (len(set(sizes)) == 1 and len(sizes) > 9)):
                continue
            is_near = (
                min(gaps) <= (max(sizes) // 2 if column.is_repeated else 1) and max(values) > 1
            )
            if min(gaps) >= 0 and (is_near or (is_single and len(values) < 9)):
                return name(self._keys[field]).plus(-(min(values) == 0 and min(gaps) > 0))
        return None

    def _after(self, column: Column, earlier: list[Field], *, is_stated: bool) -> Expr | None:
        """Finds that a value is never below the one before it on its line, as in `l <= r`."""
        before = column.field._replace(position=column.field.position - 1)
        if before not in earlier or column.array or column.is_count:
            return None
        other = self._done[before]
        if other.column.is_count or other.column.is_tag or other.low.names:
            return None
        gaps = [each.scope[column.field] - each.scope[before] for each in column.seen[:5000]]
        is_index = bool(other.high.names)
        if min(gaps) < 0 or len(gaps) < (12 if is_stated else 2 if is_index else 5):
            return None
        if max(other.column.all_measures()) < min(column.all_measures()) and len(gaps) > 4:
            return None  # the two just have different ranges
        return name(other.key).plus(int(min(gaps) > 0 and len(gaps) > 7))

    @property
    def _has_tests(self) -> bool:
        return counts_tests(self._reading.blocks, self._statement)

    def _name(self, column: Column) -> str:
        field, key = column.field, self._keys[column.field]
        rivals = [v for f, v in self._done.items() if not f.tag or f.tag == field.tag]
        taken = {each.name for each in rivals}
        if key[0] != "?":
            lower = key.lower() if key.swapcase() not in self._keys.values() else key
            return identifier([lower], taken)
        taken |= {each.lower() for each in self._keys.values()}
        if field.line == 0 and self._has_tests:
            return identifier(["t"], taken)
        is_outermost = any(
            isinstance(b, Line) and b.number == field.line for b in self._reading.blocks
        )
        line = [each for f, each in self._columns.items() if f.line == field.line]
        return identifier(default_name(column, is_outermost, line), taken)


def _is_a_code(column: Column) -> bool:
    """Tests whether one of a row's several numbers keeps to a few small values, as a type does."""
    values = column.all_measures()
    is_in_row = column.is_repeated and not column.array
    return is_in_row and not column.is_count and len(values) > 7 and set(values) == {1, 2}


def _bounds_index(fact: Fact, keys: set[str]) -> bool:
    """Tests for the `1 <= i <= n` that only says which rows a constraint is about."""
    indexes = INDEXES - keys
    return fact.left.text in indexes or (fact.right.text in indexes and not fact.left.names)


def _with_index_from(expr: Expr, first: int) -> Expr:
    """Rewrites a bound for a statement that numbers its rows from `first`."""
    if expr.op in ("+", "-") and expr.args[0] == name(INDEX) and not expr.args[1].names:
        return expr.plus(first)
    return expr.replaced({INDEX: name(INDEX).plus(first)})


def _obeys(column: Column, seen: Seen, bound: Expr, known: dict[str, Field], upper: bool) -> bool:
    values: dict[str, float] = {key: seen.scope[f] for key, f in known.items() if f in seen.scope}
    measures = column.measures(seen)
    if INDEX not in bound.names:
        measures = [max(measures) if upper else min(measures)] if measures else []
    for at, measure in enumerate(measures):
        values[INDEX] = seen.round if column.is_repeated or not column.array else at
        limit = evaluate(bound, values)
        if limit is None or (measure > limit if upper else measure < limit):
            return False
    return True
