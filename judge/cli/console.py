"""The terminal: its width, its colour, and a progress bar."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from judge.engine.progress import SILENT, Progress
from judge.model.blob import Blob
from judge.process.streams import copy
from judge.report.text import one_line, printable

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
    return is_interactive(stream or sys.stdout) and not os.environ.get("NO_COLOR")


def is_interactive(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def print_error(text: str) -> None:
    """Prints a line on stderr, with control characters escaped."""
    print(printable(text), file=sys.stderr)


def print_blob(blob: Blob) -> None:
    """Writes a program's data to stdout: escaped on a terminal, and otherwise byte for byte."""
    if sys.stdout.isatty():
        print(printable(blob.read()), end="", flush=True)
    else:
        copy(blob, sys.stdout.buffer)
        sys.stdout.buffer.flush()


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows a progress bar on stderr, if that is a terminal, and erases it afterwards."""
    if not is_interactive(sys.stderr):
        yield SILENT
        return
    bar = _ProgressBar()
    drawer = threading.Thread(target=bar.draw_until_done, daemon=True)
    drawer.start()
    try:
        yield bar
    finally:
        bar.done.set()
        drawer.join()


class _ProgressBar(Progress):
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

    def draw_until_done(self) -> None:
        if self.done.wait(_BAR_DELAY_S):
            return
        from rich import progress
        from rich.console import Console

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
