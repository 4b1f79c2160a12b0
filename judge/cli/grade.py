"""`judge grade`: a row for each submitter of a class."""

import argparse
import os
from collections.abc import Iterable, Iterator

from judge.cli import console, interruption, options, output, report_files
from judge.cli.help import examples
from judge.commands.grade.command import grade
from judge.commands.grade.options import GradeOptions
from judge.commands.run.options import RunOptions
from judge.model.errors import InputError
from judge.model.grade import GradeReport
from judge.model.status import Status
from judge.report import grade_files
from judge.report.grade_text import render_grades, submitter_cards

_WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "judge grade SUBMISSIONS [PROBLEM | --cases-dir DIR] [options]"
    parser.epilog = examples(
        "judge grade submissions.zip pair_sum --csv grades.csv",
        "judge grade hw1/ --cases-dir tests --cards feedback --html class.html",
    )
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", help="a folder or zip, as Moodle or Canvas gives it")
    add("problem", nargs="?", metavar="PROBLEM", help="a problem, a package or your own solution")
    add("--entry", metavar="GLOB", help="the main file, where someone sent several programs")
    options.add_solutions(parser, "only these submitters")
    options.add_cases(parser)
    options.add_jobs(parser)
    add("--seed", type=int, default=0, metavar="N", help="for the generated cases (default: 0)")
    options.add_cluster(parser)
    add = parser.add_argument_group("reports").add_argument
    add("--csv", metavar="FILE", help="write the grades, for a spreadsheet; `-` prints them")
    add("--cards", metavar="DIR", help="write each submitter's cards to a file of their own")
    add("--json", metavar="FILE", help="write JSON; `-` prints it in place of the summary")
    add("--html", metavar="FILE", help="write one self-contained page")
    options.add_overrides(parser)


def execute(arguments: argparse.Namespace) -> int:
    if (arguments.csv or "").lower().endswith(_WORKBOOK_SUFFIXES):
        raise InputError(f"--csv {arguments.csv}: would not open under this name; end it in .csv")
    if arguments.cards:
        _make_folder(arguments.cards, apart_from=(arguments.submissions, arguments.cases_dir))
    documents = output.requested_documents(
        arguments, csv=grade_files.csv_document, json=grade_files.json_document_of, html=_html
    )
    run = RunOptions(
        options.session_options(arguments, *filter(None, [arguments.problem])),
        solutions=tuple(arguments.solutions),
        cases=tuple(arguments.cases),
        seed=arguments.seed,
        pictures=bool(arguments.html or arguments.cards),
    )
    outputs = (*(document.path for document in documents), *filter(None, [arguments.cards]))
    chosen = GradeOptions(arguments.submissions, run, arguments.entry, outputs)
    interruption.ignore_repeats()
    output.preload_tables()
    with console.progress_bar() as progress:
        report = grade(chosen, progress, arguments.zygote, report_interruption=True)
    if report.run.interrupted:
        console.print_error("judge: interrupted")
    status = output.present(report, render_grades, documents, text_has_errors=True)
    if arguments.cards and not _write_cards(report, arguments.cards):
        return max(status, Status.ERROR)
    return status


def _html(report: GradeReport) -> Iterator[str]:
    from judge.report.html_page import grade_document

    return grade_document(report)


def _make_folder(folder: str, apart_from: Iterable[str | None]) -> None:
    if os.path.realpath(folder) in map(os.path.realpath, filter(None, apart_from)):
        raise InputError(f"--cards {folder}: holds the submissions or cases; name another folder")
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise InputError(f"--cards {folder}: {error.strerror}; name a folder") from None


def _write_cards(report: GradeReport, folder: str) -> bool:
    """Writes a file for each submitter. Returns False, having said why, if any was refused."""
    all_written = True
    for each, name in zip(report.grades, grade_files.file_names(report), strict=True):
        try:
            report_files.write(os.path.join(folder, name), [submitter_cards(report, each)])
        except InputError as error:
            console.print_error(f"judge: {error}")
            all_written = False
    return all_written
