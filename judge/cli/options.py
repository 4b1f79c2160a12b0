"""The options that several commands share."""

import argparse
from contextlib import AbstractContextManager

from judge.api.session import Session, open_session
from judge.formats.overrides import Overrides
from judge.model.problem import CompareMode, Protocol


def add_solutions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-s",
        "--solution",
        dest="solutions",
        action="append",
        default=[],
        metavar="GLOB",
        help="only these solutions; may be repeated",
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="runs at once (default: one a core)"
    )


def add_cluster(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cluster", metavar="ADDRESS", help="do the work on this Dask scheduler")


def add_overrides(parser: argparse.ArgumentParser) -> None:
    """The flags that replace a problem's own settings, and --debug."""
    add = parser.add_argument_group(
        "limits and checking, in place of the problem's own"
    ).add_argument
    add("--time-limit", type=float, metavar="S", help="CPU seconds a case")
    add("--memory-limit", type=float, metavar="MIB", help="resident memory")
    add("--output-limit", type=float, metavar="MIB", help="size of the output")
    add("--compare", type=str.lower, metavar="MODE", help=", ".join(CompareMode))
    add("--float-tolerance", type=float, metavar="E", help="absolute or relative, such as 1e-6")
    add("--checker", metavar="FILE", help="a program or `check` function that judges outputs")
    add("--interactor", metavar="FILE", help="the program that solutions talk to")
    add("--protocol", metavar="NAME", help=f"theirs: {Protocol.TESTLIB} or {Protocol.KATTIS}")
    add("--function", metavar="NAME", help="call this function with each case's arguments")
    add("--reference", metavar="NAME", help="the solution that answers cases with no answer")
    add("--cases-dir", metavar="DIR", help="a folder or zip of cases, for loose files")
    add("--input-file", metavar="NAME", help="the file that solutions read, as at USACO")
    add("--output-file", metavar="NAME", help="the file that they write")
    add("--debug", action="store_true", help="build C and C++ with sanitizers")


def overrides_from(arguments: argparse.Namespace) -> Overrides:
    given = {field: getattr(arguments, field, None) for field in Overrides._fields}
    return Overrides(**{**given, "generators": tuple(given["generators"] or ())})  # type: ignore[arg-type]


def session_from(arguments: argparse.Namespace, *targets: str) -> AbstractContextManager[Session]:
    return open_session(
        targets,
        overrides=overrides_from(arguments),
        jobs=getattr(arguments, "jobs", None),
        cluster=getattr(arguments, "cluster", None),
        debug=getattr(arguments, "debug", False),
        zygote=arguments.zygote,
    )
