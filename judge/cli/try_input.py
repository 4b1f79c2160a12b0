"""`judge try`: one solution on one input, with its output printed as it is."""

import argparse
import sys

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.cli.input_file import read_case
from judge.commands.try_input import TryOptions, try_input
from judge.commands.try_live import Terminal
from judge.model.blob import Blob
from judge.model.try_input import TryReport
from judge.model.verdict import FAILURES
from judge.report.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge try pair_sum input.txt",
        "echo 3 4 | judge try pair_sum -s fast.cpp",
        "judge try pair_sum input.txt --save edge/all_equal",
    )
    add = parser.add_argument
    add("problem", metavar="PROBLEM", help="a problem, a package or a source file")
    add("file", nargs="?", default="-", metavar="FILE", help="the input (default: stdin)")
    add("-s", "--solution", metavar="NAME", help="which to run (default: the reference)")
    add("--save", metavar="NAME", help="keep the input as a case of that name")
    options.add_overrides(parser)


def execute(arguments: argparse.Namespace) -> int:
    session = options.session_options(arguments, arguments.problem)
    chosen = TryOptions(session, arguments.solution, arguments.save)
    is_typed = arguments.file == "-" and sys.stdin.isatty()
    terminal = Terminal(sys.stdin.fileno(), _announce, _show) if is_typed else None
    with try_input(chosen, lambda: read_case(arguments.file), arguments.zygote, terminal) as report:
        _print_run(report)
    return output.present(report, None)


def _announce() -> None:
    console.print_error("Running. Type the input; Ctrl-D ends it.")


def _show(data: bytes) -> None:
    console.print_blob(Blob.of(data))


def _print_run(report: TryReport) -> None:
    """Passes on the solution's two streams, and adds its verdict or its time on stderr."""
    result = report.result
    if result.output:
        console.print_blob(result.output)
    if result.evidence:
        for from_solution, line in result.evidence.transcript:
            print(">" if from_solution else "<", printable(line), flush=True)
    if result.stderr:
        console.print_error(printable(result.stderr).rstrip("\n"))
    measured = f"{result.cpu_s:.3f} s, {result.memory_mib:.0f} MiB"
    if result.verdict in FAILURES:
        console.print_error(f"{report.solution}: {result.verdict}, {result.message}; {measured}")
    elif sys.stderr.isatty():
        console.print_error(f"{report.solution}: {measured}")
    if report.saved_as:
        console.print_error(f"saved as {report.saved_as}")
