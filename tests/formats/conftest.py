import json

import pytest

from judge.formats.overrides import Overrides
from judge.formats.targets import load_targets
from judge.languages.table import load_languages
from judge.model.errors import InputError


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
