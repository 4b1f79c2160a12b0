"""`judge show`: one case, with every solution's output."""

import argparse
from contextlib import ExitStack

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.commands.show import ShowOptions, case_input, show
from judge.model.status import Status
from judge.report.show import render_case


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge show pair_sum sample/1",
        "judge show pair_sum random/7 --seed 3 -s 'fast*'",
        "judge show pair_sum random/7 --input-only > input.txt",
    )
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem, a package or a source file")
    add("case", metavar="CASE", help="its name as in a report, or its file")
    options.add_solutions(parser)
    add("--seed", type=int, default=0, metavar="N", help="for a generated case (default: 0)")
    add("--input-only", action="store_true", help="print the whole input, and nothing else")
    options.add_jobs(parser)
    options.add_overrides(parser)


def execute(arguments: argparse.Namespace) -> int:
    session = options.session_options(arguments, arguments.problem)
    chosen = ShowOptions(session, arguments.case, tuple(arguments.solutions), arguments.seed)
    if arguments.input_only:
        console.print_blob(case_input(chosen, arguments.zygote))
        return Status.OK
    with ExitStack() as outputs:
        with console.progress_bar() as progress:
            report = outputs.enter_context(show(chosen, progress, arguments.zygote))
        return output.present(report, render_case)
