import runpy
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def load():
    """The namespace of a bundled file, with its siblings importable while it loads."""

    @cache
    def namespace(relative):
        path = ROOT / relative
        limit = sys.getrecursionlimit()
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(path.parent)
            try:
                return runpy.run_path(str(path))
            finally:
                sys.setrecursionlimit(limit)  # the depth-first solutions raise it

    return namespace


@pytest.fixture(scope="session")
def walk(tmp_path_factory):
    """Runs a Python walker as a real process."""
    scratch = tmp_path_factory.mktemp("scratch")

    def run(name, *arguments, input=b"", cwd=scratch, options=()):
        command = [sys.executable, "-B", *options, ROOT / "solutions/recurrent_maze" / name]
        return subprocess.run(
            [*command, *arguments],
            input=input,
            cwd=cwd,
            env={"TMPDIR": str(scratch)},
            capture_output=True,
            timeout=60,
        )

    return run
