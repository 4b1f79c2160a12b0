"""The terminal: its width, its colour, a progress bar, and where a report is written."""

import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from judge.engine.progress import SILENT, Progress
from judge.model.errors import InputError

_PLAIN_WIDTH, _NARROWEST, _WIDEST = 100, 40, 160
_BAR_DELAY_S = 0.3  # a quicker run needs no bar, and does not pay for importing one


def width(stream: TextIO | None = None) -> int:
    stream = stream or sys.stdout
    if (asked := os.environ.get("COLUMNS", "")).isdecimal():
        columns = int(asked)
    else:
        columns = os.get_terminal_size(stream.fileno()).columns if stream.isatty() else 0
    return min(max(columns or _PLAIN_WIDTH, _NARROWEST), _WIDEST)


def colour(stream: TextIO | None = None) -> bool:
    return _is_live(stream or sys.stdout) and not os.environ.get("NO_COLOR")


def _is_live(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def note(text: str) -> None:
    from judge.report.text import printable

    print(printable(text), file=sys.stderr)


def require_writable(flag: str, path: str | None) -> None:
    """Refuses before the work is done, and never lets a report replace a source or a case."""
    if path is None or path == "-":
        return
    if os.path.isdir(path):
        raise InputError(f"{flag} {path}: is a folder; name a file")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise InputError(f"{flag} {path}: there is no folder {folder}; make it first")
    if os.path.isfile(path):
        from pathlib import Path

        from judge.languages.table import load_languages

        is_case = path.lower().endswith((".in", ".ans", ".toml", ".yaml"))
        if is_case or load_languages().for_path(Path(path)):
            raise InputError(f"{flag} {path}: would be overwritten by the report; name a new file")


def write_document(path: str, parts: Iterable[str]) -> None:
    """To a file, or for `-` to stdout."""
    target = sys.stdout.fileno() if path == "-" else path
    sys.stdout.flush()
    with open(
        target, "w", encoding="utf-8", errors="backslashreplace", closefd=path != "-"
    ) as file:
        file.writelines(parts)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On stderr, if that is a terminal. It leaves no trace."""
    if not _is_live(sys.stderr):
        yield SILENT
        return
    bar = _Bar()
    painter = threading.Thread(target=bar.paint_until_done, daemon=True)
    painter.start()
    try:
        yield bar
    finally:
        bar.done.set()
        painter.join()


class _Bar(Progress):
    def __init__(self) -> None:
        self.done = threading.Event()
        self._lock = threading.Lock()
        self._doing, self._total, self._count = "", 0, 0

    def stage(self, doing: str) -> None:
        self._doing = doing

    def expect(self, steps: int) -> None:
        with self._lock:
            self._total += steps

    def advance(self, steps: int) -> None:
        with self._lock:
            self._count += steps

    def paint_until_done(self) -> None:
        if self.done.wait(_BAR_DELAY_S):
            return
        from rich import progress
        from rich.console import Console

        from judge.report.text import one_line

        with progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True, color_system="auto" if colour(sys.stderr) else None),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        ) as display:
            task = display.add_task("", total=None)
            while not self.done.is_set():
                doing, total = one_line(self._doing), self._total or None
                display.update(
                    task, description=doing, total=total, completed=self._count, refresh=True
                )
                self.done.wait(0.1)
