"""Formats with several tests in a file, each learned from one sample and no statement."""

from random import Random

import pytest

from judge.inputs.constraints.generate import Constraints
from judge.inputs.infer.choose_format import choose_format
from judge.inputs.infer.draft import draft_program
from judge.inputs.infer.formats import UNSTATED, Repeat, Sample, Tagged
from judge.inputs.infer.statement import Statement
from judge.model.blob import Blob

# In a format, a letter is a single word, `[n]` is an array of n words, and `n(...)` is a loop.
FORMATS = {
    "one number": ("4/7/1/100/42", "a(b)"),
    "three numbers": ("4/1 2 3/10 4 7/5 5 5/2 9 1", "a(b c d)"),
    "an array": ("3/3/1 2 3/1/5/4/2 7 1 8", "a(b/[b])"),
    "an array and k": ("3/4 2/1 5 3 2/2 2/7 7/5 1/9 1 1 2 4", "a(b c/[b])"),
    "two arrays": ("2/3/1 2 3/3 2 1/4/5 1 1 2/8 8 2 1", "a(b/[b]/[b])"),
    "two lengths": ("3/2 2/1 2/3 4/3 1/5 6 7/9/1 4/2/1 1 2 2", "a(b c/[b]/[c])"),
    "a first test of one": ("3/1/1/2/2 1/5/3 1 4 1 5", "a(b/[b])"),
    "a string": ("3/abc/z/hello", "a(b)"),
    "a string and its length": ("3/3/abc/1/z/6/banana", "a(b/c)"),
    "two binary strings": ("2/4/0110/1001/2/11/10", "a(b/c/d)"),
    "a grid": ("2/2 2/.#/../3 4/..../.##./#..#", "a(b c/b(d))"),
    "a matrix": ("2/2 3/1 2 3/4 5 6/3 2/7 8/9 1/2 3", "a(b c/b([c]))"),
    "a tree": ("3/2/1 2/4/1 2/1 3/3 4/5/1 2/2 3/2 4/4 5", "a(b/b-1(c d))"),
    "a tree with values": ("2/3/5 1 9/1 2/1 3/4/2 2 7 1/1 2/2 3/2 4", "a(b/[b]/b-1(c d))"),
    "parents": ("3/3/1 1/5/1 2 2 1/2/1", "a(b/[b-1])"),
    "a graph": ("2/3 3/1 2 5/2 3 1/1 3 9/4 2/1 2 7/3 4 7", "a(b c/c(d e f))"),
    "pairs": ("2/3/1 5/2 6/8 9/4/1 2/3 4/5 6/1 9", "a(b/b(c d))"),
    "range queries": ("2/5 3/1 2 3 4 5/1 2/2 5/3 3/3 1/9 9 9/1 3", "a(b c/[b]/c(d e))"),
    "a late count": ("2/4/3 1 4 1/2/1 3/2 4/3/2 7 1/3/1 1/1 2/2 3", "a(b/[b]/c/c(d e))"),
    "tagged queries": (
        "2/3 4/5 1 2/1 1 3/2 2/1 2 3/2 1/4 3/7 7 1 9/2 4/1 1 4/1 2 2",
        "a(b c/[b]/c(tagged))",
    ),
    "twice n": ("3/1/4 5/2/1 3 2 4/3/1 1 2 2 3 3", "a(b/[2b])"),
    "lists with their lengths": ("2/2/3 1 2 3/1 7/3/2 4 5/4 1 2 3 4/1 9", "a(b/b(c [c]))"),
    "no edges at first": ("3/1 0/3 2/1 2/2 3/4 3/1 2/1 3/1 4", "a(b c/c(d e))"),
}


def outline(blocks, names):
    def count(own):
        if own == UNSTATED:
            return "*"
        times = str(own.times) if own.times != 1 or not own.fields else ""
        return (
            times + "".join(names[each] for each in own.fields) + (f"{own.plus:+}" * bool(own.plus))
        )

    parts = []
    for block in blocks:
        if isinstance(block, Repeat):
            parts.append(f"{count(block.rounds)}({outline(block.body, names)})")
        elif isinstance(block, Tagged):
            parts.append("tagged")
        else:
            words = []
            for field in block.fields:
                if block.array and field.position == block.before:
                    words.append(f"[{count(block.array)}]")
                else:
                    words.append(names.setdefault(field, "abcdefghijklmnopqrstuvwxyz"[len(names)]))
            parts.append(" ".join(words))
    return "/".join(parts)


@pytest.mark.parametrize("name", FORMATS)
def test_the_format_is_learned_from_one_sample(name):
    sample, expected = FORMATS[name]
    data = sample.replace("/", "\n").encode() + b"\n"
    best, *_ = choose_format([Sample.of("1.in", data)], Statement())
    assert outline(best.blocks, {}) == f"a/{expected}"

    namespace = {}
    exec(draft_program([("1.in", Blob.of(data))]).function, namespace)
    constraints = Constraints(namespace, function=False)
    assert len({constraints.random(Random(seed), 5) for seed in range(20)}) > 10
