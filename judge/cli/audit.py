"""`judge audit`: check that the cases and the time limit are good."""

import argparse

from judge.api.audit import DEFAULT_SECONDS, audit
from judge.cli import analysis, console, options
from judge.cli.help import examples
from judge.cli.status import Status
from judge.report.audit import audit_document, render_audit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Every solution is judged; -s chooses which to mutate (default: the reference,\n"
        "or else the quickest accepted Python solution).\n\n"
    ) + examples("judge audit pair_sum", "judge audit maze_escape -s bfs --save")
    options.add_solutions(parser)
    parser.add_argument("--save", action="store_true", help="keep the cases that kill survivors")
    options.add_jobs(parser)
    analysis.add_options(parser, DEFAULT_SECONDS)


def execute(arguments: argparse.Namespace) -> int:
    console.require_writable("--json", arguments.json)
    with console.progress_bar() as progress:
        report = audit(
            *arguments.targets,
            save=arguments.save,
            jobs=arguments.jobs,
            progress=progress,
            **analysis.keywords(arguments),
        )
    analysis.present(report, report.notes, render_audit, audit_document, arguments.json)
    for error in report.errors:
        console.note(f"judge: {error}")
    return Status.ERROR if report.errors else Status.OK if report.ok else Status.FAILED
