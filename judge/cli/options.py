"""The options that several commands share."""

import argparse

from judge.commands.options import SessionOptions
from judge.loaders.overrides import Overrides
from judge.model.problem import PROGRAM_PROTOCOLS, CompareMode


def add_solutions(parser: argparse.ArgumentParser, meaning: str = "only these solutions") -> None:
    parser.add_argument(
        "-s",
        "--solution",
        dest="solutions",
        action="append",
        default=[],
        metavar="GLOB",
        help=f"{meaning}; may be repeated",
    )


def add_cases(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-c",
        "--case",
        dest="cases",
        action="append",
        default=[],
        metavar="GLOB",
        help="only these cases or groups; may be repeated",
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="runs at once (default: one a core)"
    )


def add_cluster(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cluster", metavar="ADDRESS", help="do the work on this Dask scheduler")


def add_overrides(parser: argparse.ArgumentParser) -> None:
    """Adds the flags that replace a problem's own settings, and those for builds."""
    add = parser.add_argument_group(
        "limits and checking, in place of the problem's own"
    ).add_argument
    add("--time-limit", type=float, metavar="S", help="CPU seconds a case")
    add("--memory-limit", type=float, metavar="MIB", help="resident memory")
    add("--output-limit", type=float, metavar="MIB", help="size of the output")
    add("--compare", type=str.lower, metavar="MODE", help=", ".join(CompareMode))
    add("--float-tolerance", type=float, metavar="E", help="absolute or relative, such as 1e-6")
    add("--ignore-case", action="store_const", const=True, help="accept yes for YES")
    add("--checker", metavar="FILE", help="a program or `check` function that judges outputs")
    add("--interactor", metavar="FILE", help="the program that solutions talk to")
    add("--grader", action="append", metavar="FILE", help="the jury's main, linked with solutions")
    add("--protocol", metavar="NAME", help=f"theirs: {', '.join(PROGRAM_PROTOCOLS)}")
    add("--function", metavar="NAME", help="call this function with each case's arguments")
    add("--reference", metavar="NAME", help="the solution that answers cases with no answer")
    add("--cases-dir", metavar="DIR", help="a folder or zip of cases, for loose files")
    add("--input-file", metavar="NAME", help="the file that solutions read, as at USACO")
    add("--output-file", metavar="NAME", help="the file that they write")
    add = parser.add_argument_group("building, for this run").add_argument
    add("--debug", action="store_true", help="build C and C++ with sanitizers")
    add("--std", metavar="NAME", help="the solutions' standard, such as c++17 or c11")
    add("-D", "--define", action="append", metavar="MACRO", help="NAME or NAME=VALUE, in C and C++")
    add("-I", "--include", action="append", metavar="DIR", help="a folder of C or C++ headers")
    add("--pypy", action="store_true", default=None, help="run Python solutions in PyPy")


def add_analysis_options(parser: argparse.ArgumentParser, seconds: float) -> None:
    """Adds the options that `scale` and `audit` share."""
    add = parser.add_argument
    add("targets", nargs="+", metavar="TARGET", help="a problem, a package or files")
    add(
        "--gen",
        dest="generators",
        action="append",
        metavar="FILE",
        help="a generator or constraints.py, for loose files",
    )
    add(
        "--time",
        type=float,
        default=seconds,
        metavar="S",
        help=f"take about this long at most (default: {seconds:g})",
    )
    add("--seed", type=int, default=0, metavar="N", help="for generated inputs (default: 0)")
    add(
        "--json",
        nargs="?",
        const="-",
        metavar="FILE",
        help="write JSON; with no FILE, or `-`, print it in place of the report",
    )
    add_overrides(parser)


def session_options(arguments: argparse.Namespace, *targets: str) -> SessionOptions:
    """Collects the shared options. A command that lacks one of them gets its default."""
    given = vars(arguments)
    overrides = Overrides(
        **{field: given[field] for field in Overrides._fields if given.get(field) is not None}
    )
    return SessionOptions(
        targets,
        overrides=overrides._replace(
            generators=tuple(overrides.generators),
            define=tuple(overrides.define),
            include=tuple(overrides.include),
            grader=tuple(overrides.grader or ()) or None,
        ),
        jobs=given.get("jobs"),
        cluster=given.get("cluster"),
        debug=arguments.debug,
    )
