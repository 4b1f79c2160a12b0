"""`judge audit`: check that the cases, the checker and the time limit are good."""

import argparse

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.commands.audit.command import audit
from judge.commands.audit.options import DEFAULT_SECONDS, AuditOptions
from judge.report.audit import audit_document, render_audit


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "Every solution is judged; -s chooses which to mutate (default: the reference,\n"
        "or else the quickest accepted Python solution).\n\n"
    ) + examples("judge audit pair_sum", "judge audit maze_escape -s bfs --save")
    options.add_solutions(parser)
    parser.add_argument("--save", action="store_true", help="keep the cases that kill survivors")
    options.add_jobs(parser)
    options.add_analysis_options(parser, DEFAULT_SECONDS)


def execute(arguments: argparse.Namespace) -> int:
    documents = output.requested_documents(arguments, json=audit_document)
    chosen = AuditOptions(
        options.session_options(arguments, *arguments.targets),
        solutions=tuple(arguments.solutions),
        seconds=arguments.time,
        seed=arguments.seed,
        save=arguments.save,
    )
    with console.progress_bar() as progress:
        report = audit(chosen, progress, arguments.zygote)
    return output.present(report, render_audit, documents)
