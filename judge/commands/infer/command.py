"""Writes a draft of constraints.py, from a problem's cases and statement."""

import os
from pathlib import Path
from typing import NamedTuple

from judge.commands.infer.drafts import draft_of
from judge.commands.infer.statement_file import (
    find_statement,
    read_statement_file,
    unread_statement_notes,
)
from judge.commands.options import SessionOptions
from judge.inputs.infer.ranges import Reach
from judge.languages.table import load_languages
from judge.loaders.save_case import write_new
from judge.loaders.targets import load_targets
from judge.model.draft import InferReport
from judge.model.errors import InputError
from judge.model.notes import Note


class InferOptions(NamedTuple):
    session: SessionOptions
    statement: str | None = None  # None to look for one
    save: bool = True


def infer(options: InferOptions) -> InferReport:
    """Runs `judge infer`. No program is run, and no file is overwritten."""
    session = options.session
    problems = load_targets(
        session.targets, Path(session.cwd), load_languages(), session.overrides, files_together=True
    )
    if len(problems) != 1:
        names = ", ".join(each.name for each in problems[:8])
        raise InputError(f"this command takes one problem at a time; choose from {names}")
    [problem] = problems
    if problem.recipe:  # its generated cases would need programs to be run
        unmade = dict(problem.recipe.inputs)
        problem = problem._replace(cases=tuple(c for c in problem.cases if c.name not in unmade))
    if options.statement is None:
        statement = find_statement(problem, session.cwd)
    else:
        statement = read_statement_file(options.statement, session.cwd)
    draft = draft_of(problem, statement, Reach.NEARBY)

    notes = [Note(draft.doubt, is_warning=True)] if draft.doubt else []
    if statement is None:
        notes += unread_statement_notes(problem, session.cwd)
    saved_as = None
    if options.save and problem.case_folder is None:
        notes.append(Note(f"{problem.name} is read-only, so the draft is only printed"))
    elif options.save and problem.case_folder:
        saved_as = _save(Path(problem.case_folder, "constraints.py"), draft.text, session.cwd)
    path = statement.path if statement else None
    return InferReport(draft.text, saved_as, len(problem.cases), path, draft.todos, tuple(notes))


def _save(path: Path, text: str, cwd: str) -> str:
    shown = os.path.relpath(path, cwd)
    try:
        path.parent.mkdir(exist_ok=True)
        is_new = write_new(path, text.encode())
    except OSError as error:
        raise InputError(f"{shown}: cannot be saved: {error.strerror}; use --print") from None
    if not is_new:
        raise InputError(f"{shown}: is already there; move it away, or use --print")
    return shown
