"""`judge doctor`: tests each toolchain, and lists the protections in force."""

import argparse

from judge.cache import cache_folder
from judge.cli.help import examples
from judge.commands.doctor import Health, problem_test, self_test
from judge.languages.table import load_languages, settings_path
from judge.model.status import exit_status
from judge.process.zygote import Zygote
from judge.report.text import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge doctor")


def execute(arguments: argparse.Namespace) -> int:
    """Prints each check. Exits 2 if an installed toolchain is broken, but not if one is missing."""
    languages = load_languages().rows
    any_broken = False
    with Zygote() as zygote:
        print("Languages")
        for language in languages:
            health = self_test(language, zygote)
            any_broken |= health.state == "broken"
            _print_health(language.name, health, (language.compile or language.run)[0])
        print("\nCommands")
        health = problem_test()
        any_broken |= health.state == "broken"
        _print_health("run and stress", health, "with a function, constraints and a checker")
        print("\nProtections: a solution...")
        for each in zygote.protections:
            state, detail = (
                ("on", each.promise) if each.in_force else ("OFF", f"needs {each.needs}")
            )
            print(f"  {each.name:<16} {state:<8} {detail}")
    print(f"\nSettings: {printable(settings_path())}\nCache: {printable(str(cache_folder()))}")
    return exit_status(ok=True, broken=any_broken)


def _print_health(name: str, health: Health, usual_detail: str) -> None:
    detail = " ".join(health.detail.split())[:300] or usual_detail
    print(printable(f"  {name:<16} {health.state:<8} {detail}"), flush=True)
