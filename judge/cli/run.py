"""`judge run`: the verdict table."""

import argparse
from importlib import import_module

from judge.api.run import run
from judge.cli import console, options
from judge.cli.help import examples
from judge.cli.status import Status
from judge.model.errors import InputError
from judge.model.result import RunReport
from judge.model.verdict import Verdict

_DOCUMENTS = {"json": "as_json", "junit": "junit", "html": "page"}  # flag: module of `report`


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "judge run all | PROBLEM... | PACKAGE_DIR | FILE... [options]"
    parser.epilog = examples(
        "judge run all",
        "judge run pair_sum -s 'fast*' -c 'sample/*'",
        "judge run a.py b.cpp --cases-dir tests.zip --float-tolerance 1e-6",
    )
    add = parser.add_argument
    add("targets", nargs="+", metavar="TARGET", help="`all`, problems, a package, or source files")
    options.add_solutions(parser)
    add(
        "-c",
        "--case",
        dest="cases",
        action="append",
        default=[],
        metavar="GLOB",
        help="only these cases or groups; may be repeated",
    )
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
    for flag in _DOCUMENTS:
        console.require_writable(f"--{flag}", getattr(arguments, flag))
    paths = [path for flag in _DOCUMENTS if (path := getattr(arguments, flag))]
    if len(set(paths)) < len(paths):
        raise InputError("two reports would be written to the same place; give each its own file")
    if arguments.watch:
        from judge.cli.watch import watch

        return watch(arguments, present)
    with console.progress_bar() as progress:
        report = run(
            *arguments.targets,
            solutions=arguments.solutions,
            cases=arguments.cases,
            seed=arguments.seed,
            all_cases=arguments.all_cases,
            jobs=arguments.jobs,
            cluster=arguments.cluster,
            debug=arguments.debug,
            overrides=options.overrides_from(arguments),
            pictures=arguments.html is not None,
            progress=progress,
            zygote=arguments.zygote,
        )
    present(report, arguments)
    return exit_status(report)


def present(report: RunReport, arguments: argparse.Namespace) -> None:
    for line in report.notes:
        console.note(f"note: {line}")
    if "-" in (getattr(arguments, flag) for flag in _DOCUMENTS):
        for problem in report.problems:
            for error in problem.errors:
                console.note(f"judge: {problem.name}: {error}")
    elif arguments.format == "markdown":
        from judge.report import markdown

        console.write_document("-", markdown.run_document(report))
    else:
        from judge.report.terminal import render_run

        print(render_run(report._replace(notes=()), width=console.width(), colour=console.colour()))
    for flag, module in _DOCUMENTS.items():
        if path := getattr(arguments, flag):
            console.write_document(
                path, import_module(f"judge.report.{module}").run_document(report)
            )


def exit_status(report: RunReport) -> Status:
    for problem in report.problems:
        if problem.errors or any(each.verdict is Verdict.JE for each in problem.solutions):
            return Status.ERROR
    return Status.OK if report.ok else Status.FAILED
