"""Prints a command's notes, errors and report, writes its documents, and gives its exit status."""

import argparse
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from judge.cli import console
from judge.languages.table import load_languages
from judge.model.errors import InputError
from judge.model.notes import Note
from judge.model.status import Status

STDOUT = "-"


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

    Raises InputError for a path that cannot be written, or must not be.
    """
    documents = []
    for flag, render in renderers.items():
        if path := getattr(arguments, flag):
            _require_writable(f"--{flag}", path)
            documents.append(Document(path, render))
    if len({document.path for document in documents}) < len(documents):
        raise InputError("two reports would be written to the same place; give each its own file")
    return documents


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
    print_notes(report.notes)
    if not (render_text and text_has_errors):
        for error in report.errors:
            console.print_error(f"judge: {error}")
    if render_text:
        print(render_text(report, width=console.width(), colour=console.colour()))
    for document in documents:
        _write(document.path, document.render(report))
    return report.status


def print_notes(notes: Iterable[Note]) -> None:
    for note in notes:
        console.print_error(f"{'warning' if note.is_warning else 'note'}: {note}")


def preload_tables() -> None:
    """Starts importing tabulate, which is slow, so that it loads while the solutions run."""
    threading.Thread(target=__import__, args=["tabulate"], daemon=True).start()


def _require_writable(flag: str, path: str) -> None:
    if path == STDOUT:
        return
    if os.path.isdir(path):
        raise InputError(f"{flag} {path}: is a folder; name a file")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise InputError(f"{flag} {path}: there is no folder {folder}; make it first")
    is_case = path.lower().endswith((".in", ".ans", ".toml", ".yaml"))
    if os.path.isfile(path) and (is_case or load_languages().for_path(Path(path))):
        raise InputError(f"{flag} {path}: would be overwritten by the report; name a new file")


def _write(path: str, parts: Iterable[str]) -> None:
    target = sys.stdout.fileno() if path == STDOUT else path
    sys.stdout.flush()
    with open(
        target, "w", encoding="utf-8", errors="backslashreplace", closefd=path != STDOUT
    ) as file:
        file.writelines(parts)
