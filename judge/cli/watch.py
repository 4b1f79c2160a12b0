"""`judge run --watch`: redraws the table after every save."""

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence

from judge.cli import console, output, standard_streams
from judge.commands.run.options import RunOptions
from judge.commands.watch.watcher import Round, Watcher
from judge.model.errors import InputError
from judge.model.failure import describe_failure
from judge.model.result import RunReport
from judge.model.status import Status
from judge.report.run_text import render_remarks, render_run
from judge.report.text import Style, clip, counted, paint
from judge.report.verdict_table import render_verdicts

_CLEAR_SCREEN, _CLEAR_LINE = "\x1b[H\x1b[2J", "\r\x1b[K"


def watch(
    options: RunOptions, documents: Sequence[output.Document], arguments: argparse.Namespace
) -> Status:
    """Shows a report after every edit, until it is interrupted or nobody reads stdout any more."""
    paths = [document.path for document in documents]
    if signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # closing the window clears up too
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    redraws = console.is_interactive(sys.stdout) and console.is_interactive(sys.stderr)
    shows_tables = redraws and output.STDOUT not in paths
    with Watcher(options, paths, arguments.zygote) as watcher:
        reads_enter = redraws and _listen_for_enter(watcher.start_over)
        while True:
            with console.progress_bar() as progress:
                finished = watcher.judge(progress)
            if finished is None:
                continue
            try:
                if redraws:
                    print(_CLEAR_SCREEN, end="", flush=True)
                status = _draw(finished, documents, arguments)
                if standard_streams.stdout_has_closed():
                    return status
                if shows_tables and finished.report:
                    _reprint_tables(finished.report)
                # On a screen this line stays open, so that the next one can replace it.
                _status(f"\n{_dim(_watching(finished, reads_enter))}", end="" if redraws else "\n")
                del finished  # its cases may take much memory, and an edit loads them anew
                watcher.await_edit()
            except KeyboardInterrupt:
                # No round was cut short, so the documents are true as they stand.
                _status(f"{_CLEAR_LINE if redraws else ''}judge: interrupted")
                return Status.INTERRUPTED
            if redraws:
                _status(_CLEAR_LINE + _dim("Judging again; what is above is out of date."))


def _draw(
    finished: Round, documents: Sequence[output.Document], arguments: argparse.Namespace
) -> Status:
    """Shows a round and writes its documents, and returns its status."""
    status, error = Status.ERROR, finished.error
    if finished.report:
        try:
            status = output.present(finished.report, render_run, documents, text_has_errors=True)
        except (InputError, OSError) as failure:  # such as when a report's folder has been moved
            error = describe_failure(failure)
    if error:
        output.write_failure(arguments, error)
        _print_error(error)
    sys.stdout.flush()
    return status


def _print_error(message: str) -> None:
    width, colour = console.width(sys.stderr), console.colour(sys.stderr)
    print(
        render_remarks("error", [message], Style.BAD, width=width, colour=colour), file=sys.stderr
    )


def _reprint_tables(report: RunReport) -> None:
    """If the cards have pushed the failing tables off the screen, shows them again below."""
    if report.ok:
        return
    width, colour = console.width(), console.colour()
    if render_run(report, width=width).count("\n") + 3 > os.get_terminal_size().lines > 0:
        for problem in report.problems:
            if not problem.ok:
                print(f"\n{render_verdicts(problem, width=width, colour=colour)}", flush=True)


def _watching(finished: Round, reads_enter: bool) -> str:
    keys = "Enter reruns all, Ctrl-C stops" if reads_enter else "Ctrl-C stops"
    return f"Watching. {counted(finished.runs, 'new run')} at {time.strftime('%X')}. {keys}."


def _dim(text: str) -> str:
    return paint(clip(text, console.width(sys.stderr) - 1), Style.DIM, console.colour(sys.stderr))


def _status(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def _listen_for_enter(pressed: Callable[[], None]) -> bool:
    """Calls `pressed` on each Enter. Returns False if this is not a foreground terminal."""
    try:
        if os.tcgetpgrp(0) != os.getpgrp():
            return False
    except OSError:
        return False

    def listen() -> None:
        try:
            while os.read(0, 4096):
                pressed()
        except OSError:
            return  # the terminal has gone

    threading.Thread(target=listen, daemon=True).start()
    return True
