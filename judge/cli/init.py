"""`judge init`: a new workspace, with the bundled problems in it."""

import argparse
import os
import shlex
from collections.abc import Iterator
from pathlib import Path

import judge
from judge.cli.help import examples
from judge.cli.status import Status
from judge.model.errors import InputError
from judge.report.text import counted, one_line

_FOLDERS = ("cases", "generators", "solutions")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = examples("judge init", "judge init practice")
    parser.add_argument("folder", nargs="?", default=".", metavar="DIR", help="default: here")


def execute(arguments: argparse.Namespace) -> int:
    root = Path(arguments.folder)
    files = list(_bundled_files())
    for folder in sorted({above for _, relative in files for above in (root / relative).parents}):
        if os.path.lexists(folder) and not folder.is_dir():
            raise InputError(f"{folder}: is not a folder; move it away, or choose another place")
    kept = 0
    for source, relative in files:
        (root / relative).parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(root / relative, "xb") as file:
                file.write(source.read_bytes())
        except FileExistsError:
            kept += 1
    left = f", and left {kept} that already existed as they were" if kept else ""
    print(one_line(f"Wrote {counted(len(files) - kept, 'file')} in {root.resolve()}{left}."))
    enter = "" if root == Path() else f"cd {shlex.quote(str(root))} && "
    print(one_line(f"Next: {enter}judge run all"))
    return Status.OK


def _bundled_files() -> Iterator[tuple[Path, Path]]:
    package = Path(judge.__file__).parent
    # A wheel carries the problems inside the package; in a checkout they lie beside it.
    home = package / "bundled" if (package / "bundled").is_dir() else package.parent
    for folder in _FOLDERS:
        for path in sorted((home / folder).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                yield path, path.relative_to(home)
