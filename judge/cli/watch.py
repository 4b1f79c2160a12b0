"""`judge run --watch`: redraws the table after every save."""

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from judge.api.watch import Round, Watcher
from judge.cli import console, options
from judge.engine.selection import Selection
from judge.formats.snapshot import Targets
from judge.model.result import RunReport
from judge.report.table import render_verdicts
from judge.report.terminal import render_remarks, render_run
from judge.report.text import Style, clip, counted, paint

Present = Callable[[RunReport, argparse.Namespace], None]

_CLEAR_SCREEN, _CLEAR_LINE = "\x1b[H\x1b[2J", "\r\x1b[K"


def watch(arguments: argparse.Namespace, present: Present) -> NoReturn:
    """Ends only by an interrupt."""
    reports = [path for path in (arguments.json, arguments.junit, arguments.html) if path]
    targets = Targets(
        tuple(arguments.targets),
        Path.cwd(),
        options.overrides_from(arguments),
        arguments.debug,
        tuple(reports),
    )
    selection = Selection(
        tuple(arguments.solutions), tuple(arguments.cases), arguments.seed, arguments.all_cases
    )
    if signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:  # closing the window clears up too
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    redraws = sys.stdout.isatty() and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    shows_tables = redraws and arguments.format == "text" and "-" not in reports
    with Watcher(
        targets,
        selection,
        jobs=arguments.jobs,
        cluster=arguments.cluster,
        pictures=arguments.html is not None,
        zygote=arguments.zygote,
    ) as watcher:
        hears_enter = redraws and _listen_for_enter(watcher.start_over)
        while True:
            with console.progress_bar() as progress:
                finished = watcher.judge(progress)
            if finished is None:
                continue
            if redraws:
                print(_CLEAR_SCREEN, end="", flush=True)
            _draw(finished, arguments, present)
            if shows_tables and finished.report:
                _keep_tables_in_sight(finished.report)
            # On a screen this line stays open, so that the next one can replace it.
            _status(f"\n{_dim(_watching(finished, hears_enter))}", end="" if redraws else "\n")
            try:
                watcher.await_edit()
            finally:
                _status(_CLEAR_LINE if redraws else "", end="")
            if redraws:
                _status(_dim("Judging again; what is above is out of date."))


def _draw(finished: Round, arguments: argparse.Namespace, present: Present) -> None:
    if finished.report:
        try:
            present(finished.report, arguments)
        except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
            _complain(f"{error.filename}: {error.strerror}")  # a report's folder has been moved
    else:
        _complain(finished.error)
    sys.stdout.flush()


def _complain(message: str) -> None:
    width, colour = console.width(sys.stderr), console.colour(sys.stderr)
    print(
        render_remarks("error", [message], Style.BAD, width=width, colour=colour), file=sys.stderr
    )


def _keep_tables_in_sight(report: RunReport) -> None:
    """If the cards have pushed the failing tables off the screen, shows them again below."""
    if report.ok:
        return
    width, colour = console.width(), console.colour()
    if render_run(report, width=width).count("\n") + 3 > os.get_terminal_size().lines > 0:
        for problem in report.problems:
            if not problem.ok:
                print(f"\n{render_verdicts(problem, width=width, colour=colour)}", flush=True)


def _watching(finished: Round, hears_enter: bool) -> str:
    keys = "Enter reruns all, Ctrl-C stops" if hears_enter else "Ctrl-C stops"
    return f"Watching. {counted(finished.runs, 'new run')} at {time.strftime('%X')}. {keys}."


def _dim(text: str) -> str:
    return paint(clip(text, console.width(sys.stderr) - 1), Style.DIM, console.colour(sys.stderr))


def _status(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def _listen_for_enter(pressed: Callable[[], None]) -> bool:
    """False if there is no keyboard to read. A job in the background would be stopped for it."""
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
