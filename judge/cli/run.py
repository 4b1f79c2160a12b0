"""`judge run`: the verdict table."""

import argparse

from judge.cli import console, interruption, options, output
from judge.cli.help import examples
from judge.cli.run_documents import RUN_DOCUMENTS, markdown
from judge.commands.run.command import run
from judge.commands.run.options import RunOptions
from judge.report.run_text import render_run


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "judge run [all | PROBLEM... | PACKAGE_DIR | FILE...] [options]"
    parser.epilog = examples(
        "judge run all",
        "judge run pair_sum -s 'fast*' -c 'sample/*'",
        "judge run a.py b.cpp --cases-dir tests.zip --float-tolerance 1e-6",
    )
    add = parser.add_argument
    add(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="`all`, problems, a package or files (default: here)",
    )
    options.add_solutions(parser)
    options.add_cases(parser)
    options.add_jobs(parser)
    add("--seed", type=int, default=0, metavar="N", help="for the generated cases (default: 0)")
    add("--all-cases", action="store_true", help="go on with a group after a TLE")
    add("--watch", action="store_true", help="run again whenever a file is saved")
    options.add_cluster(parser)
    add = parser.add_argument_group("reports").add_argument
    add("--format", choices=("text", "markdown"), default="text", help="of what is printed")
    add("--json", metavar="FILE", help="write JSON; `-` prints it in place of the table")
    add("--junit", metavar="FILE", help="write JUnit XML, for CI systems")
    add("--html", metavar="FILE", help="write one self-contained page")
    options.add_overrides(parser)


def execute(arguments: argparse.Namespace) -> int:
    documents = output.requested_documents(arguments, **RUN_DOCUMENTS)
    has_stdout = any(document.path == output.STDOUT for document in documents)
    if arguments.format == "markdown" and not has_stdout:
        documents.insert(0, output.Document(output.STDOUT, markdown))
    chosen = RunOptions(
        options.session_options(arguments, *arguments.targets),
        solutions=tuple(arguments.solutions),
        cases=tuple(arguments.cases),
        seed=arguments.seed,
        all_cases=arguments.all_cases,
        pictures=arguments.html is not None,
    )
    interruption.ignore_repeats()
    if arguments.watch:
        from judge.cli.watch import watch

        return watch(chosen, documents, arguments)
    if arguments.format == "text" and not has_stdout:
        output.preload_tables()
    with console.progress_bar() as progress:
        report = run(chosen, progress, arguments.zygote, report_interruption=True)
    if report.interrupted:
        console.print_error("judge: interrupted")
    return output.present(report, render_run, documents, text_has_errors=True)
