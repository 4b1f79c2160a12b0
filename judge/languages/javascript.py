"""Builds JavaScript: checks the syntax and, for a function, adds the driver."""

import re

from judge.languages.built import compile_error, driver_source
from judge.languages.job import Job
from judge.model.execution import Command
from judge.model.program import Program

_DRIVER = "_judge_driver.cjs"


def identity(program: Program) -> list[bytes | str]:
    return [
        driver_source(name)
        for name in ("driver.cjs", "queues.cjs", "lodash_subset.cjs")
        if program.function
    ]


def fill(job: Job) -> None:
    language = job.program.language
    # Node would otherwise take its settings from a package.json above the cache.
    (job.folder / "package.json").write_text("{}")
    if language.compile:
        job.compile(language.compile)
    elif "node" in language.run[0]:
        job.compile((language.run[0], "--check", "{source}"), source=job.source)
    if job.program.function:
        _add_driver(job)


def command(job: Job) -> Command:
    return job.command(source=str(job.folder / _DRIVER)) if job.program.function else job.command()


def _add_driver(job: Job) -> None:
    (job.folder / _DRIVER).write_bytes(driver_text(job.program, job.source))


def driver_text(program: Program, source: str) -> bytes:
    """Returns the script that loads the JavaScript at `source` and calls the program's function."""
    import json

    from judge.languages.signatures import Signature, class_methods, signature, uncommented

    def types_of(found: Signature) -> dict[str, object]:
        types = [parameter.type or "" for parameter in found.parameters]
        return {"types": types, "returns": found.returns or ""}

    name, code = program.function or "", uncommented(program)
    methods = {key: each[0] for key, each in class_methods(program, name).items()}
    found = methods.get("constructor") or signature(program)
    if not (found or methods):
        raise compile_error(program, f"cannot find the definition of `{name}`")
    node_type = program.shape.node_type
    plan = {
        "source": source,
        "name": name,
        "isMethod": bool(found and found.owner and not methods),
        "nodeType": "_Node" if node_type == "Node" and "_Node" in code else node_type,
        # LeetCode writes a result by its declared type, so "3" passes there for a number.
        "readsNumerals": program.shape.shares_process and bool(found and found.returns == "number"),
        "methods": {key: types_of(each) for key, each in methods.items()},
        "freeMethods": ",".join(key for key, each in methods.items() if not each.owner),
        **(types_of(found) if found else {}),
    }
    parts = [driver_source("driver.cjs")]
    if "Queue" in code or "Deque" in code:
        # Until version 6 of the site's library, a queue's items were `{priority, element}`.
        has_items = re.search(r"\.(?:element|priority)\b|\{\s*(?:element|priority)\b", code)
        parts += [driver_source("queues.cjs"), b"supplyQueues(%d);\n" % bool(has_items)]
    if re.search(r"(?<![\w$.])_\.\w", code):
        parts += [driver_source("lodash_subset.cjs"), b"supplyLodash();\n"]
    return b"".join([*parts, f"run({json.dumps(plan)});\n".encode()])
