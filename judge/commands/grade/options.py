"""The options of `judge grade`."""

from typing import NamedTuple

from judge.commands.run.options import RunOptions


class GradeOptions(NamedTuple):
    submissions: str  # a folder or a zip
    run: RunOptions  # its target, if it has one, is the problem; its `solutions` are submitters
    entry: str | None = None  # a glob for the main file, where a submission holds several programs
    outputs: tuple[str, ...] = ()  # the reports' paths, which are nobody's submission
