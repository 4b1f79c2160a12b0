"""Records the state of the targets' files. A snapshot's `summary` changes with any edit."""

import os
import time
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge.commands.options import SessionOptions
from judge.commands.session import load_problems
from judge.loaders import workspace
from judge.loaders.reader import shown
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.process.streams import INLINE_BYTES

# How long a file's clock may stand still: a kernel tick, or more where it counts whole seconds.
_TICK_S, _COARSE_TICK_S = 0.012, 2.0


class Snapshot(NamedTuple):
    problems: tuple[Problem, ...] = ()  # these hold their programs' content, but not their cases'
    stamps: Mapping[str, int] = {}  # by the path of each file of a case; any write changes one
    copied_stamp: int = 0  # the same for all the files of which a pool keeps a copy
    error: str = ""  # why the targets cannot be read
    started_ns: int = 0

    def summary(self) -> Hashable:
        """Returns a value to compare with a later snapshot's, which holds none of the cases."""
        problems = tuple((each._replace(cases=()), hash(each.cases)) for each in self.problems)
        return problems, sum(map(hash, self.stamps.items())), self.error


def take_snapshot(options: SessionOptions, reports: Sequence[str]) -> Snapshot:
    """Loads the problems. The judge's own `reports` are left out, as writing one is no edit."""
    # A pool copies the large cases. On a cluster, it takes no file to change.
    least_copied = 0 if options.cluster else INLINE_BYTES
    stamps, copied_stamp, newest_ns = {}, 0, 0
    started_ns = time.time_ns()
    try:
        problems = load_problems(options)
        for path in _case_files(problems):
            status = os.stat(path)
            # The time of change moves with every write, even one that keeps the file's date.
            facts = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
            stamps[path] = hash(facts)  # a quarter of the memory, with 200,000 files
            copied_stamp += stamps[path] if status.st_size > least_copied else 0
            newest_ns = max(newest_ns, status.st_ctime_ns)
    except (JudgeError, OSError) as error:
        return Snapshot(error=str(error))
    _wait_for_clock_tick(newest_ns)
    own_files = {shown(path, Path(options.cwd)) for path in reports}
    problems = tuple(
        problem._replace(notes=tuple(note for note in problem.notes if note.path not in own_files))
        for problem in problems
    )
    return Snapshot(problems, stamps, copied_stamp, started_ns=started_ns)


def targets_exist(options: SessionOptions) -> bool:
    """Tests whether every target is an existing path, a problem's name or `all`.

    If not, the mistake is in the command line and not in a file.
    """
    cwd = Path(options.cwd).absolute()
    root = workspace.enclosing_workspace(cwd)
    names = ["all", *workspace.problem_names(root)] if root else []
    return all(word.rstrip("/") in names or (cwd / word).exists() for word in options.targets)


def folders_to_watch(options: SessionOptions, snapshot: Snapshot) -> frozenset[str]:
    """Returns the folders of the known files, and those where new files are likely to appear."""
    cwd = Path(options.cwd).absolute()
    named = [cwd / word for word in options.targets]
    likely = {cwd, *named, *(path.parent for path in named)}
    if root := workspace.enclosing_workspace(cwd):
        names = ("", *options.targets, *(problem.name for problem in snapshot.problems))
        tops = (workspace.CASES, workspace.SOLUTIONS, workspace.GENERATORS)
        likely.update(root / top / name for top in tops for name in names)
    likely.update(map(Path, {os.path.dirname(path) for path in snapshot.stamps}))
    for problem in snapshot.problems:
        likely.add(Path(problem.case_folder or cwd))
        for program in problem.programs:
            inner = {os.path.dirname(name) for name, _ in program.files}
            likely.update(cwd / program.folder / folder for folder in inner)
    return frozenset(os.path.realpath(folder) for folder in likely if os.path.isdir(folder))


def any_touched(folders: Iterable[str], since_ns: int) -> bool:
    """Tests whether these folders or their files bear a later time of change."""
    try:
        for folder in folders:
            if os.stat(folder).st_ctime_ns > since_ns:
                return True
            with os.scandir(folder) as entries:
                if any(os.stat(each).st_ctime_ns > since_ns for each in entries):
                    return True
    except OSError:
        return True
    return False


def _wait_for_clock_tick(newest_ns: int) -> None:
    """Waits until a further write to the newest file would change its stamp."""
    tick_s = _TICK_S if newest_ns % 10**9 else _COARSE_TICK_S
    if 0 <= (age_s := time.time() - newest_ns / 1e9) < tick_s:
        time.sleep(tick_s - age_s)


def _case_files(problems: Sequence[Problem]) -> Iterator[str]:
    for problem in problems:
        for case in problem.cases:
            for blob in (case.input, case.answer, *(blob for _, blob in case.rules.files)):
                if blob and blob.data is None:
                    yield blob.path
