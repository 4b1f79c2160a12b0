"""`judge show`: one case, with every solution's output."""

import argparse
import sys

from judge.api.session import Session
from judge.cli import console, options
from judge.cli.help import examples
from judge.cli.status import Status
from judge.engine.inspection import find_case, gather_one, inspect
from judge.engine.selection import Selection
from judge.model.verdict import Verdict
from judge.process.streams import copy
from judge.report.show import render_case
from judge.report.text import printable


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
    with options.session_from(arguments, arguments.problem) as session:
        name = find_case(session.problem, arguments.case)
        if arguments.input_only:
            case = gather_one(session.pool, session.problem, name, arguments.seed)
            if sys.stdout.isatty():
                print(printable(case.input.read()), end="")
            else:
                copy(case.input, sys.stdout.buffer)
            return Status.OK
        return _show(session, name, Selection(tuple(arguments.solutions), seed=arguments.seed))


def _show(session: Session, name: str, selection: Selection) -> Status:
    with console.progress_bar() as progress:
        inspection = inspect(session.pool, session.problem, name, selection, progress)
    for line in session.notes:
        console.note(f"note: {line}")
    print(render_case(inspection, width=console.width(), colour=console.colour()))
    solutions = inspection.report.solutions
    if any(solution.verdict is Verdict.JE for solution in solutions):
        return Status.ERROR
    return Status.OK if all(solution.ok for solution in solutions) else Status.FAILED
