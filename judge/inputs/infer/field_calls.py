"""Writes the call that declares one field of a program's input."""

import re
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase

from judge.inputs.constraints.notation import letters
from judge.inputs.infer import relations
from judge.inputs.infer.columns import Kind
from judge.inputs.infer.expressions import Expr, evaluate, name, number, product_of, source
from judge.inputs.infer.formats import UNSTATED, Count, Field
from judge.inputs.infer.python_text import Code, call, literal
from judge.inputs.infer.ranges import Reach, guess_range
from judge.inputs.infer.statement import Statement
from judge.inputs.infer.variables import INDEX, Variable
from judge.inputs.infer.words import alphabet_of, options_of, pattern_of, quoted_in

_NAME = re.compile("[A-Z][a-z]+")
_FIRST_LETTERS = (
    r"first \S+ (?:\w+ )?letters|första bokstäverna|\$\W{0,2}(?:th|te|e) (?:letter|bokstav)"
)


class FieldCalls:
    def __init__(
        self, variables: dict[Field, Variable], statement: Statement, reach: Reach
    ) -> None:
        self._variables, self._statement, self._reach = variables, statement, reach
        self._spelling = {INDEX: "row"} | {
            each.key: each.name if each.column.is_numeric else f"len({each.name})"
            for each in variables.values()
        }
        self.word_lists: list[Variable] = []  # lists of distinct words that have been declared

    def source(self, expr: Expr) -> str:
        return source(expr, self._spelling)

    def bounds(self, variable: Variable) -> tuple[str, str]:
        return self.source(variable.low), self.source(variable.high)

    def count(self, count: Count, seen: Sequence[int] = ()) -> str:
        """Returns the Python source of a count, or of a guessed range if the count is unstated.

        `seen` has the lengths in the samples, from which the range is guessed.
        """
        if count == UNSTATED and len(seen) > 1 and len(set(seen)) == 1:
            return str(seen[0])
        if count == UNSTATED:
            low, high = guess_range(seen, self._reach, is_size=True)
            return f"({low}, {self.source(number(high))})"
        factors = [name(self._variables[field].key) for field in count.fields]
        if count.times != 1 or not factors:
            factors.insert(0, number(count.times))
        return self.source(product_of(factors).plus(count.plus))

    def declare(self, variable: Variable) -> list[Code]:
        column, label = variable.column, variable.name
        if column.array:
            return self._array(variable, column.array)
        if column.kind is Kind.INTEGER:
            return [Code(call("int", label, *self.bounds(variable)), label, (variable.guess,))]
        if column.kind is Kind.DECIMAL:
            text = call("float", label, *self.bounds(variable), digits=variable.digits)
            return [Code(text, label, (variable.guess,))]
        if options := self.options(variable):
            return [Code(call("choice", label, options), label, ("options",))]
        if pattern := self.pattern(variable):
            return [Code(call("word", label, literal(pattern)), label, ("pattern",))]
        (length, guess), (alphabet, other) = self.length(variable), self.alphabet(variable)
        return [Code(call("string", label, length, alphabet), label, (guess, other))]

    def options(self, variable: Variable) -> str:
        """Returns the source of the list that a word is taken from, or ""."""
        column = variable.column
        is_quoted = set(column.words) <= set(quoted_in(self._statement.text))
        if column.kind is not Kind.WORD or (column.word_length and not is_quoted):
            return ""
        for each in self.word_lists:
            if each is not variable and set(column.words) <= set(each.column.words):
                return each.name
        options = not variable.is_high_stated and options_of(column.words, self._statement.text)
        return literal(options) if options else ""

    def pattern(self, variable: Variable) -> str | None:
        column = variable.column
        if column.kind is not Kind.WORD or column.word_length:
            return None
        longest = evaluate(variable.high) or 0
        if variable.is_high_stated and 1 < longest < 60 and all(map(_NAME.fullmatch, column.words)):
            shortest = max(evaluate(variable.low) or 1, 1)
            return f"[A-Z][a-z]{{{shortest - 1},{longest - 1}}}"
        return pattern_of(column.words)

    def form(self, variable: Variable) -> str:
        """Returns the source of a word's options or pattern, or "" if it is a free string."""
        options, pattern = self.options(variable), self.pattern(variable)
        return literal(pattern) if pattern and not options.isidentifier() else options

    def length(self, variable: Variable) -> tuple[str, str]:
        """Writes the length of a string, and says what of it is a guess."""
        lengths = variable.column.all_measures()
        if count := variable.column.word_length:
            is_said = self._variables[count.fields[0]].key in self._statement.item_counts
            return self.count(count), "" if is_said or len(set(lengths)) > 1 else "length"
        if len(set(lengths)) == 1 and set(lengths) <= self._statement.word_lengths:
            return str(lengths[0]), "length"
        if len(set(lengths)) == 1 and len(lengths) > 2 and not variable.is_high_stated:
            is_fixed = self._reach is not Reach.OBSERVED or lengths[0] <= 10
            if is_fixed or variable.column.is_repeated:
                return str(lengths[0]), "length"
        low, high = self.bounds(variable)
        return f"({low}, {high})", "" if variable.is_high_stated else "length"

    def alphabet(self, variable: Variable) -> tuple[str, str]:
        words = variable.column.words + [" "] * (variable.column.kind is Kind.TEXT)
        widen = self._reach is not Reach.OBSERVED
        alphabet, is_stated = alphabet_of(words, self._statement.text, widen=widen)
        # Where there are several strings, each has a sentence of its own.
        for sentence in self._statement.each_sentence():
            own, is_covered = alphabet_of(words, sentence, widen=False)
            if is_covered and (not is_stated or self._has_other_string(variable, alphabet, own)):
                alphabet, is_stated = own, True
        if self._statement.says(_FIRST_LETTERS) and (count := self._letter_count(variable)):
            return count, "alphabet"
        return literal(alphabet), "" if is_stated else "alphabet"

    def _has_other_string(self, variable: Variable, wide: str, narrow: str) -> bool:
        """Tests whether the characters that only the wider alphabet has are another field's."""
        extra = set(letters(wide).characters) - set(letters(narrow).characters)
        others = (e.column for e in self._variables.values() if e.key != variable.key)
        return any(extra & set("".join(each.words)) for each in others if not each.is_numeric)

    def _letter_count(self, variable: Variable) -> str:
        """Writes the first k letters of the alphabet, if the words keep to those for some k."""
        seen = [each for each in variable.column.seen if each.words]
        alphabet = ascii_uppercase if seen[0].words[0].isupper() else ascii_lowercase
        for field in seen[0].scope:
            count = self._variables[field]
            is_count = count.is_high_stated and (evaluate(count.high) or 99) <= len(alphabet)
            if (
                is_count
                and not count.column.is_count
                and field < variable.column.field
                and all(
                    set("".join(each.words)) <= set(alphabet[: each.scope.get(field, 0)])
                    for each in seen
                )
            ):
                return f"{literal(alphabet)}[:{count.name}]"
        return ""

    def says(self, relation: str) -> bool:
        return self._statement.says(relations.WORDS[relation])

    def order(self, lists: Sequence[Sequence[float]]) -> tuple[bool, bool]:
        """Returns whether to make some lists distinct, and whether to sort them."""
        is_distinct = relations.are_distinct(lists) and (
            self.says("distinct")
            or (not self._statement.text and relations.distinctness_is_no_accident(lists))
        )
        longest, is_varied = max(map(len, lists)), any(len(set(each)) > 1 for each in lists)
        is_sorted = relations.are_sorted(lists) and (
            (
                self.says("sorted")
                and (is_varied or (self._statement.says("strictly") and longest == 1))
            )
            or relations.order_is_no_accident(lists)
        )
        # Positions and times that are listed in order seldom repeat, unless a sample shows it.
        is_strict = is_sorted and self.says("sorted") and relations.are_distinct(lists)
        is_strict &= not self._statement.says("non-?decreasing")
        return is_distinct or is_strict, is_sorted

    def _array(self, variable: Variable, count: Count) -> list[Code]:
        column, label = variable.column, variable.name
        length = self.count(count, [len(each.words) for each in column.seen])
        guesses = ["length" * (not count.fields)]
        if not column.is_numeric:
            return [self._words(variable, length, guesses)]
        lists = [column.measures(each) for each in column.seen]
        if INDEX in variable.low.names | variable.high.names and not column.is_repeated:
            element = call("int", label, *self.bounds(variable))
            rounds = self.count(count) if count != UNSTATED else str(len(lists[0]))
            return [Code(f"for row in range({rounds}):"), Code(element, "", (variable.guess,), 1)]
        first = relations.permutation_start(lists)
        is_shuffled = not relations.are_sorted(lists) and sum(map(len, lists)) > 3
        is_likely = self.says("permutation") or (is_shuffled and not self._statement.text)
        if first is not None and is_likely and column.kind is Kind.INTEGER:
            text = call("permutation", label, length, first="0" * (first == 0))
            return [Code(text, label, (*guesses, "permutation" * (not self._statement.text)))]
        is_distinct, is_sorted = self.order(lists)
        # A row that lists some of n things, such as a vertex's neighbours, lists each once.
        lists_items = (
            column.is_repeated
            and variable.high.names
            and count.fields[-1:] > (Field(column.field.line, -1),)
        )
        is_distinct |= (
            bool(lists_items)
            and relations.are_distinct(lists)
            and self._reach is not Reach.OBSERVED
        )
        text = call(
            "ints" if column.kind is Kind.INTEGER else "floats",
            *(label, length, *self.bounds(variable)),
            digits=variable.digits,
            distinct=is_distinct,
            sorted=is_sorted,
        )
        guesses += [variable.guess, "distinct" * is_distinct, "sorted" * is_sorted]
        return [Code(text, label, tuple(guesses))]

    def _words(self, variable: Variable, count: str, guesses: list[str]) -> Code:
        label, lists = variable.name, [each.words for each in variable.column.seen]
        is_distinct = relations.are_distinct(lists) and self.says("distinct")
        guesses.append("distinct" * is_distinct)
        if form := self.form(variable):
            text = call("words", label, count, form, distinct=is_distinct)
            return Code(text, label, (*guesses, "words"))
        (length, guess), (alphabet, other) = self.length(variable), self.alphabet(variable)
        text = call("strings", label, count, length, alphabet, distinct=is_distinct, inline=True)
        return Code(text, label, (*guesses, guess, other))
