import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "needs(*programs): skip unless these are on PATH")


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs"):
        for program in marker.args:
            if shutil.which(program) is None:
                pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="session", autouse=True)
def isolated_from_the_user(tmp_path_factory):
    """One fresh cache for the whole test run, and none of the user's own settings."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE_DIR", str(shared / "cache"))
        patch.setenv("JUDGE_CONFIG_DIR", str(shared / "config"))
        patch.delenv("NO_COLOR", raising=False)
        patch.delenv("COLUMNS", raising=False)
        yield


@pytest.fixture(scope="session")
def zygote():
    from judge.process.zygote import Zygote

    with Zygote() as started:
        yield started


@pytest.fixture
def write(tmp_path):
    """Saves files, given as text or bytes by relative path, and returns their folder."""

    def write_files(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write_files


@pytest.fixture
def judge(tmp_path):
    """Runs the real command, in the test's own folder unless told otherwise."""

    def run(*words, cwd=tmp_path, input="", env=None):
        return subprocess.run(
            [sys.executable, "-m", "judge", *map(str, words)],
            cwd=cwd,
            input=input,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=150,
        )

    return run
