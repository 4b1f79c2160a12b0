"""What some targets are on disk at one moment. Two snapshots are equal only if nothing changed."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.formats import workspace
from judge.formats.overrides import Overrides
from judge.formats.reader import shown
from judge.formats.targets import load_targets
from judge.languages.table import load_languages
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.model.program import Program

# How long a file's clock may stand still: a kernel tick, or more where it counts whole seconds.
_TICK_S, _COARSE_TICK_S = 0.012, 2.0


class Stamp(NamedTuple):
    """`changed_ns` moves with every write, even one that keeps the size and the file's date."""

    inode: int
    size: int
    modified_ns: int
    changed_ns: int


class Snapshot(NamedTuple):
    problems: tuple[Problem, ...] = ()  # these hold their programs' content, but not their cases'
    stamps: Mapping[str, Stamp] = {}  # by the path of each file of a case
    error: str = ""  # why the targets cannot be read


class Targets(NamedTuple):
    """The words after `judge run`, with all that decides how they are read."""

    words: tuple[str, ...]
    cwd: Path
    overrides: Overrides = Overrides()
    debug: bool = False
    reports: tuple[str, ...] = ()  # files that the judge itself writes, which are no edits

    def snapshot(self) -> Snapshot:
        try:
            table = load_languages(debug=self.debug)
            problems = load_targets(self.words, self.cwd, table, self.overrides)
            stamps = {path: _stamp(path) for path in _case_files(problems)}
        except (JudgeError, OSError) as error:
            return Snapshot(error=str(error))
        _let_clock_move_on(stamps)
        own = tuple(f"{shown(path, self.cwd)}: " for path in self.reports)
        problems = tuple(
            problem._replace(notes=tuple(n for n in problem.notes if not n.startswith(own)))
            for problem in problems
        )
        return Snapshot(problems, stamps)

    def exist(self) -> bool:
        """False if a word names nothing at all, which is a slip in the command, not in a file."""
        root = workspace.enclosing_workspace(self.cwd)
        names = workspace.problem_names(root) if root else []
        return all(
            (word == "all" and root) or word.rstrip("/") in names or (self.cwd / word).exists()
            for word in self.words
        )

    def folders(self, snapshot: Snapshot) -> frozenset[str]:
        """Where an edit is likely: the folders of the known files, and of files yet to be added."""
        named = [self.cwd / word for word in self.words]
        likely = {self.cwd, *named, *(path.parent for path in named)}
        if root := workspace.enclosing_workspace(self.cwd):
            names = ("", *self.words, *(problem.name for problem in snapshot.problems))
            tops = (workspace.CASES, workspace.SOLUTIONS, workspace.GENERATORS)
            likely.update(root / top / name for top in tops for name in names)
        likely.update(map(Path, {os.path.dirname(path) for path in snapshot.stamps}))
        for problem in snapshot.problems:
            likely.add(Path(problem.case_folder or self.cwd))
            for program in _programs(problem):
                inner = {os.path.dirname(name) for name, _ in program.files}
                likely.update(self.cwd / program.folder / folder for folder in inner)
        return frozenset(os.path.realpath(folder) for folder in likely if os.path.isdir(folder))


def _stamp(path: str) -> Stamp:
    status = os.stat(path)
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _let_clock_move_on(stamps: Mapping[str, Stamp]) -> None:
    """A second write within one tick would keep the stamp, so no file is run until that is over."""
    newest_ns = max((stamp.changed_ns for stamp in stamps.values()), default=0)
    tick_s = _TICK_S if newest_ns % 10**9 else _COARSE_TICK_S
    if 0 <= (age_s := time.time() - newest_ns / 1e9) < tick_s:
        time.sleep(tick_s - age_s)


def _case_files(problems: Sequence[Problem]) -> Iterator[str]:
    for problem in problems:
        for case in problem.cases:
            for blob in (case.input, case.answer, *(blob for _, blob in case.rules.files)):
                if blob and blob.data is None:
                    yield blob.path


def _programs(problem: Problem) -> list[Program]:
    judging = problem.judging
    tools = (*judging.checkers, judging.interactor, *problem.validators)
    holders = (*problem.solutions, *problem.generators, *tools)
    programs = (problem.constraints, problem.visualizer, *(h.program for h in holders if h))
    return [program for program in programs if program]
