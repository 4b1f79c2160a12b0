"""`judge stress`: search for a failing input, shrink it and save it."""

import argparse

from judge.cli import console, options, output
from judge.cli.help import examples
from judge.commands.stress.command import stress
from judge.commands.stress.options import DEFAULT_EXHAUSTIVE_SECONDS, DEFAULT_SECONDS, StressOptions
from judge.model.errors import InputError
from judge.report.stress import render_stress, stress_document


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "judge stress PROBLEM | FILE... REFERENCE [options]"
    parser.epilog = examples(
        "judge stress pair_sum",
        "judge stress fast.cpp brute.py",
        "judge stress fast.cpp brute.py --gen gen.py",
        "judge stress pair_sum --exhaustive --max n=4 --max a=2",
        "judge stress pair_sum --slowest",
    )
    add = parser.add_argument
    add("targets", nargs="+", metavar="TARGET", help="a problem, or files with the reference last")
    options.add_solutions(parser)
    add(
        "-g",
        "--generator",
        dest="generator_globs",
        action="append",
        default=[],
        metavar="GLOB",
        help="only these generators; `random` and `boundary` are the constraints'",
    )
    add(
        "--gen",
        dest="generators",
        action="append",
        metavar="FILE",
        help="draw from this generator or constraints.py, in place of the problem's own",
    )
    add("-n", "--count", type=int, metavar="COUNT", help="stop after this many cases")
    add(
        "--time",
        type=float,
        metavar="S",
        help=f"stop after this long (default: {DEFAULT_SECONDS:g}; "
        f"{DEFAULT_EXHAUSTIVE_SECONDS:g} with --exhaustive; no limit with -n)",
    )
    add("--seed", type=int, metavar="N", help="repeat a search (default: a new one)")
    add("--exhaustive", action="store_true", help="try every input, in order of size")
    add("--slowest", action="store_true", help="search for each solution's slowest input")
    add(
        "--max",
        dest="caps",
        action="append",
        default=[],
        metavar="NAME=N",
        help="cap a variable of the constraints; may be repeated, or be n=4,k=12",
    )
    options.add_jobs(parser)
    options.add_cluster(parser)
    add(
        "--save",
        dest="save_guesses",
        action="store_true",
        help="keep a guessed input as a case too",
    )
    add_outcome_options(parser)
    options.add_overrides(parser)


def add_outcome_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--no-save", dest="save", action="store_false", help="do not keep the input as a case")
    add("--json", metavar="FILE", help="write JSON; `-` prints it in place of the report")


def execute(arguments: argparse.Namespace) -> int:
    documents = output.requested_documents(arguments, json=stress_document)
    caps = dict(_cap(word) for words in arguments.caps for word in words.split(","))
    chosen = StressOptions(
        options.session_options(arguments, *arguments.targets),
        solutions=tuple(arguments.solutions),
        generators=tuple(arguments.generator_globs),
        most_cases=arguments.count,
        seconds=arguments.time,
        seed=arguments.seed,
        exhaustive=arguments.exhaustive,
        slowest=arguments.slowest,
        caps=tuple(caps.items()),
        save=arguments.save,
        save_guesses=arguments.save_guesses,
    )
    with console.progress_bar() as progress:
        report = stress(chosen, progress, arguments.zygote)
    return output.present(report, render_stress, documents)


def _cap(word: str) -> tuple[str, int]:
    name, _, most = word.rpartition("=")
    try:
        return name.strip().removesuffix("<"), int(most)
    except ValueError:
        raise InputError(f"--max {word}: write a variable and an integer, such as n=4") from None
