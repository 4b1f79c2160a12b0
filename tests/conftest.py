import json
import os
import shutil
import subprocess
import sys

import pytest
from hypothesis import settings

import judge as api
from judge.languages.table import load_languages
from judge.loaders.overrides import Overrides
from judge.loaders.targets import load_targets
from judge.model.errors import InputError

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


@pytest.fixture
def load_all(tmp_path):
    def load_problems(*words, cwd=".", **flags):
        return load_targets(words, tmp_path / cwd, load_languages(), Overrides(**flags))

    return load_problems


@pytest.fixture
def load(load_all):
    def load_problem(*words, **options):
        (problem,) = load_all(*words, **options)
        return problem

    return load_problem


@pytest.fixture
def refusal(load_all):
    """The one line with which these words are refused."""

    def message(*words, **options):
        with pytest.raises(InputError) as caught:
            load_all(*words, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return message


@pytest.fixture
def judged(judge):
    """Runs `judge run` for real, and gives the one problem's solutions by name."""

    def solutions(*words, status=0):
        done = judge("run", *words, "--json", "-")
        assert done.returncode == status, done.stdout + done.stderr
        (problem,) = json.loads(done.stdout)["problems"]
        return {solution["name"]: solution for solution in problem["solutions"]}

    return solutions


@pytest.fixture
def run_problem(write):
    """Judges a workspace with one problem, `p` through the API, and gives its report."""

    def run(cases, solutions, generators=None, /, **options):
        folders = {"cases": cases, "solutions": solutions, "generators": generators or {}}
        root = write(
            {f"{top}/p/{name}": text for top in folders for name, text in folders[top].items()}
        )
        return api.run("p", cwd=root, **options).problems[0]

    return run


@pytest.fixture
def verdicts():
    """A report as {solution: "AC WA ..."}, with a verdict for each case."""
    return lambda report: {
        solution.name: " ".join(result.verdict for result in solution.results)
        for solution in report.solutions
    }
