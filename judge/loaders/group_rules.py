"""The validators and constraints in a group's folder, which hold for it and the groups below."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from judge.loaders.problem_toml import SETTINGS_FILE
from judge.loaders.reader import Reader
from judge.loaders.role_files import CHECKER, CONSTRAINTS, INTERACTOR, VALIDATOR, RoleFiles
from judge.model.problem import CaseRules, Tool
from judge.model.program import Program


def rules_by_group(
    reader: Reader,
    files: Mapping[str, RoleFiles],
    groups: Collection[str],
    load_validator: Callable[[Path], Tool],
    load_constraints: Callable[[Path], Program],
) -> dict[str, CaseRules]:
    """Returns the rules of each group that has any. The group "" is above all the others."""
    own = {}
    for group, found in files.items():
        for role in (SETTINGS_FILE, CHECKER, INTERACTOR):
            if role in found and role not in reader.replaced_roles:
                raise reader.error(
                    found[role][0],
                    "cannot hold for only one group of cases; move it up to the problem's folder",
                )
        validators, constraints = found.get(VALIDATOR, []), found.get(CONSTRAINTS, [])
        if not (validators or constraints):
            continue
        if group and group not in groups and "generators" not in reader.replaced_roles:
            raise reader.error(
                (validators or constraints)[0],
                f"applies to nothing, as no case or generator is in {group!r}; move or remove it",
            )
        own[group] = CaseRules(
            validators=tuple(map(load_validator, validators)),
            constraints=tuple(map(load_constraints, constraints)),
        )
    inherited = {}
    for group in ("", *sorted(groups)) if own else ():
        if above := [own[name] for name in own if not name or f"{group}/".startswith(f"{name}/")]:
            inherited[group] = CaseRules(
                validators=tuple(tool for rules in above for tool in rules.validators),
                constraints=tuple(program for rules in above for program in rules.constraints),
            )
    return inherited
