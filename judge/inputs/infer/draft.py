"""Drafts a whole constraints.py from cases and, if there is one, a statement."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from judge.checking.compare.function_values import parse_arguments
from judge.inputs.infer.choose_format import Unexplained, choose_format
from judge.inputs.infer.formats import Sample
from judge.inputs.infer.function_draft import Undeclarable, declare_function
from judge.inputs.infer.function_places import Argument
from judge.inputs.infer.function_statement import (
    FunctionRules,
    names_in_examples,
    read_function_rules,
)
from judge.inputs.infer.program_draft import declare_program
from judge.inputs.infer.python_text import Code, function_text, one_line
from judge.inputs.infer.ranges import Reach
from judge.inputs.infer.statement import Statement, read_statement
from judge.model.blob import Blob

MOST_STATEMENT_BYTES = 60_000
_CASE_BYTES, _TOTAL_BYTES, _FIRST_CASE_BYTES = 32_000, 200_000, 2_500_000
_MOST_LINES = 250_000

_HEADER = """\
# While DRAFT is set, this file refuses no case, and a failure on its inputs is marked as a guess.
# Check it against the statement, and then delete that line.
DRAFT = True


"""
STARTER = """\
def constraints(i):
    n = i.int("n", 1, 100)
    i.newline()
    i.ints("a", n, 1, 100)
"""

Example = tuple[str, Blob]  # where an input is from, and the input


class Draft(NamedTuple):
    function: str  # the source of `constraints`
    todos: tuple[str, ...] = ()  # constraints of the statement that it does not enforce
    doubt: str = ""  # says that another format fits as well

    @property
    def text(self) -> str:
        """The whole file."""
        return _HEADER + self.function


class NoFormat(Exception):
    """No input format fits the cases. The message says where matching failed."""


def draft_program(
    examples: Iterable[Example], statement: str = "", reach: Reach = Reach.NEARBY
) -> Draft:
    """Drafts the declaration of a program's input. Raises NoFormat."""
    # To shrink the first example, the draft must read all of it.
    is_exact = reach is Reach.OBSERVED
    samples = _samples(list(examples) if is_exact else sorted(examples, key=_size_if_large))
    if not samples:
        raise NoFormat("there is no case with an input to learn from")
    read = read_statement(statement[:MOST_STATEMENT_BYTES]) if statement.strip() else Statement()
    try:
        best, *rivals = choose_format(samples, read, _FIRST_CASE_BYTES if is_exact else 3000)
    except Unexplained as error:
        raise NoFormat(_unexplained(error.sample, error.line)) from None
    lines, todos = declare_program(best, read, reach)
    doubts = (_doubt(lines, declare_program(each, read, reach)[0]) for each in rivals)
    doubt = next(filter(None, doubts), "")
    return Draft(function_text(lines, [*todos, *filter(None, [doubt])]), tuple(todos), doubt)


def draft_function(
    examples: Iterable[Example],
    parameters: Sequence[tuple[str, str]],
    statement: str = "",
    reach: Reach = Reach.NEARBY,
) -> Draft:
    """Drafts the declaration of a function's arguments. Raises NoFormat.

    `parameters` has each one's name and type, where a solution gives them.
    """
    calls, left = [], 10 * _TOTAL_BYTES
    for origin, blob in sorted(examples, key=lambda each: each[1].size):
        left -= blob.size
        if left < 0:
            break
        try:
            calls.append(parse_arguments(blob.read()))
        except ValueError as error:
            raise NoFormat(f"{origin}: {error}") from None
        if len(calls[-1]) != len(calls[0]):
            raise NoFormat(f"{origin}: has {len(calls[-1])} arguments, and another {len(calls[0])}")
    if not calls or not calls[0]:
        raise NoFormat("there is no small case with arguments to learn from")
    unnamed = [(f"argument{at + 1}", "") for at in range(len(parameters), len(calls[0]))]
    # The constraints use the statement's names, which a solution is free to change.
    stated = names_in_examples(statement[:MOST_STATEMENT_BYTES])
    parameters = [*parameters, *unnamed]
    if len(set(stated)) == len(stated) == len(calls[0]):
        parameters = [(own, kind) for own, (_, kind) in zip(stated, parameters, strict=False)]
    arguments = [
        Argument(name, kind, list(values))
        for (name, kind), *values in zip(parameters, *calls, strict=False)
    ]
    rules = FunctionRules()
    if statement.strip():
        names = [each.name for each in arguments]
        rules = read_function_rules(statement[:MOST_STATEMENT_BYTES], names)
    try:
        lines, todos = declare_function(arguments, rules, reach)
    except Undeclarable as error:
        raise NoFormat(f"no declaration fits the values of the argument {error}") from None
    return Draft(function_text(lines, todos), tuple(dict.fromkeys(todos)))


def _size_if_large(example: Example) -> int:
    return max(example[1].size, _CASE_BYTES)


def _samples(examples: Sequence[Example]) -> list[Sample]:
    """Reads the first case, and the start of each other one until enough has been read."""
    samples: dict[bytes, Sample] = {}
    left = _TOTAL_BYTES
    for origin, blob in examples:
        data = blob.read(_CASE_BYTES if samples else _FIRST_CASE_BYTES)
        if data.count(b"\n") > _MOST_LINES:
            data = b"\n".join(data.split(b"\n", _MOST_LINES)[:-1])
        if data.strip() and data not in samples:
            samples[data] = Sample.of(origin, data, is_cut=blob.size > len(data))
            left -= min(len(data) + 20 * data.count(b"\n"), _TOTAL_BYTES // 3)
            if left < 0:
                break
    return [each for each in samples.values() if each.lines]


def _unexplained(sample: Sample, line: int) -> str:
    if line >= len(sample.lines):
        return f"{sample.origin}: ends sooner than any format that fits the other cases"
    shown = one_line(" ".join(sample.lines[line]))[:40]
    return f"{sample.origin}, line {sample.numbers[line]}: no format explains {shown!r}"


def _doubt(chosen: Sequence[Code], other: Sequence[Code]) -> str:
    own = {line.text for line in chosen}
    different = [line.text for line in other if line.text not in own]
    if not different:
        return ""
    shown = next((text for text in different if not text.startswith("i.int(")), different[0])
    return (
        f"another format fits the cases as well, with {shown.removesuffix(':')}; "
        "add a case whose sizes differ"
    )
