"""Prints a command's notes, errors and report, writes its documents, and gives its exit status."""

import argparse
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from judge.cli import console, report_files
from judge.cli.run_documents import RUN_DOCUMENTS
from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.problem import Problem
from judge.model.result import ProblemReport, RunReport
from judge.model.status import Status

STDOUT = report_files.STDOUT


class Report(Protocol):
    @property
    def notes(self) -> Sequence[Note]: ...

    @property
    def errors(self) -> Sequence[str]: ...

    @property
    def status(self) -> Status: ...


class Document(NamedTuple):
    """A form of the report that the user asked for, such as JSON."""

    path: str
    render: Callable[[Any], Iterable[str]]


def requested_documents(
    arguments: argparse.Namespace, **renderers: Callable[[Any], Iterable[str]]
) -> list[Document]:
    """Returns a document for each of these flags that was given. Call it before any work is done.

    An earlier report at such a path is at once replaced by one that says "not finished", so that
    none stays green even if the judge is killed. Raises InputError for a path that cannot be
    written, or must not be.
    """
    documents = []
    for flag, render in renderers.items():
        if path := getattr(arguments, flag):
            report_files.require_writable(f"--{flag}", path)
            documents.append(Document(path, render))
    places = [report_files.place(document.path) for document in documents]
    if any(places.count(place) > 1 for place in places if place != os.devnull):
        raise InputError("two reports would be written to the same place; give each its own file")
    write_failure(arguments, "the run has not finished, or was killed", only_replace=True)
    return documents


def write_failure(
    arguments: argparse.Namespace,
    error: str,
    *,
    interrupted: bool = False,
    only_replace: bool = False,
) -> None:
    """Writes each document that the arguments ask for as a run that is not ok, and says why.

    A path that is refused or fails is passed over, as the caller has an error to show already.
    With `only_replace`, it writes only where there is an earlier report.
    """
    given = vars(arguments)
    words = given.get("targets") or [given.get("problem") or "judge"]
    problem = Problem(" ".join(words), (), ())
    failed = ProblemReport(problem, (), (), errors=(error,), interrupted=interrupted)
    report = RunReport((failed,), given.get("seed") or 0)
    for flag, render in RUN_DOCUMENTS.items():
        path = given.get(flag)
        if path == STDOUT and not interrupted:
            continue  # after an error, stdout stays empty
        if path and (report_files.holds_report(path) or not only_replace):
            with suppress(InputError, OSError):
                report_files.require_writable(f"--{flag}", path)
                report_files.write(path, render(report))


def present(
    report: Report,
    render_text: Callable[..., str] | None,
    documents: Sequence[Document] = (),
    *,
    text_has_errors: bool = False,
) -> Status:
    """Shows a report. A document on stdout takes the place of the text."""
    if any(document.path == STDOUT for document in documents):
        render_text = None
    files = [document for document in documents if not report_files.is_stream(document.path)]
    try:
        # Files come first, as a pager may hold up the text for as long as it likes.
        for document in files:
            report_files.write(document.path, document.render(report))
    finally:
        print_notes(report.notes)
        if not (render_text and text_has_errors):
            for error in report.errors:
                console.print_error(f"judge: {error}")
        if render_text:
            print(render_text(report, width=console.width(), colour=console.colour()))
    for document in documents:
        if document not in files:
            report_files.write(document.path, document.render(report))
    return report.status


def print_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        console.print_error(f"{'warning' if note.is_warning else 'note'}: {note}")


def preload_tables() -> None:
    """Starts importing tabulate, which is slow, so that it loads while the solutions run."""
    threading.Thread(target=__import__, args=["tabulate"], daemon=True).start()
