"""`judge try`: one solution on one input, with its output printed as it is."""

import argparse
import os
import stat
import sys
from pathlib import Path

from judge.api.single import Tried, try_input
from judge.cli import console, options
from judge.cli.help import examples
from judge.cli.status import Status
from judge.engine.cleaning import clean_bytes
from judge.model.blob import Blob
from judge.model.errors import InputError
from judge.model.problem import Case, Problem
from judge.model.verdict import FAILURES, Verdict
from judge.process.streams import copy
from judge.report.text import printable

_MOST_PIPED_BYTES = 1 << 30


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
    with options.session_from(arguments, arguments.problem) as session:
        problem = session.problem
        if arguments.save is not None and problem.case_folder is None:
            raise InputError(f"--save: {problem.name} is read-only, so no case can be added to it")
        case = read_case(arguments.file)
        tried = try_input(session, case, arguments.solution)
        for line in session.notes:
            console.note(f"note: {line}")
        _show(tried)
        if arguments.save is not None:
            _save(problem, arguments.save, case)
    if tried.result.verdict is Verdict.JE:
        return Status.ERROR
    return Status.FAILED if tried.result.verdict in FAILURES else Status.OK


def read_case(file: str) -> Case:
    """A case from a file that the user named, or for `-` from stdin."""
    if file != "-" and stat.S_ISREG((status := os.stat(file)).st_mode):
        blob = Blob(status.st_size, path=os.path.abspath(file), hand_written=True)
        return Case(file, "", blob, origin=file)
    if file == "-" and sys.stdin.isatty():
        console.note("Type the input, then press Ctrl-D.")
    name = "stdin" if file == "-" else file
    with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
        data = stream.read(_MOST_PIPED_BYTES + 1)
    if len(data) > _MOST_PIPED_BYTES:
        raise InputError(f"{name}: is over 1 GiB; save it as a file, and name that")
    return Case(name, "", Blob.of(data, hand_written=True), origin=name)


def _show(tried: Tried) -> None:
    result, evidence = tried.result, tried.result.evidence
    if result.output and sys.stdout.isatty():
        print(printable(result.output.read()), end="", flush=True)
    elif result.output:
        copy(result.output, sys.stdout.buffer)
        sys.stdout.buffer.flush()
    for from_solution, line in evidence.dialogue if evidence else ():
        print(">" if from_solution else "<", printable(line), flush=True)
    if evidence and evidence.stderr:
        console.note(printable(evidence.stderr).rstrip("\n"))
    outcome = f"{result.verdict}, {result.message}; " if result.verdict in FAILURES else ""
    measured = f"{result.cpu_s:.3f} s, {result.memory_mib:.0f} MiB"
    if outcome or sys.stderr.isatty():
        console.note(f"{tried.solution.name}: {outcome}{measured}")


def _save(problem: Problem, name: str, case: Case) -> None:
    """With no answer file: nobody has checked the output, so it must not become the truth."""
    from judge.formats.saving import save_case

    assert problem.case_folder
    path = save_case(Path(problem.case_folder), name, clean_bytes(case.input.read()), None)
    console.note(f"saved as {os.path.relpath(path)}")
