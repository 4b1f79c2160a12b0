"""`judge infer`: draft a constraints.py from the cases and the statement."""

import argparse

from judge.cli import output
from judge.cli.help import examples
from judge.commands.infer.command import InferOptions, infer
from judge.commands.options import SessionOptions
from judge.loaders.overrides import Overrides
from judge.report.infer import render_infer


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples(
        "judge infer pair_sum",
        "judge infer fast.cpp --statement problem.txt",
        "judge infer path/to/package --print",
    )
    add = parser.add_argument
    add("targets", nargs="+", metavar="TARGET", help="a problem, a package, or solution files")
    add("--statement", metavar="FILE", help="its text (default: a statement.* beside the cases)")
    add("--print", dest="save", action="store_false", help="print the file, and save nothing")
    add("--function", metavar="NAME", help="the cases are arguments of this function")
    add("--cases-dir", metavar="DIR", help="learn from the cases in this folder or zip")


def execute(arguments: argparse.Namespace) -> int:
    overrides = Overrides(function=arguments.function, cases_dir=arguments.cases_dir)
    session = SessionOptions(tuple(arguments.targets), overrides=overrides)
    report = infer(InferOptions(session, arguments.statement, arguments.save))
    return output.present(report, render_infer)
