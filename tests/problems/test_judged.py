"""The bundled problems under the real judge."""

import json
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
INVALID = sorted((ROOT / "tests/fixtures/walker_invalid").iterdir())


@pytest.fixture
def workspace(tmp_path):
    for folder in ("cases", "generators", "solutions"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    return tmp_path


@pytest.mark.needs("g++")
def test_every_solution_gets_its_verdict_on_at_least_100_cases(judge):
    result = judge("run", "all", "--json", "-", cwd=ROOT)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    problems = json.loads(result.stdout)["problems"]
    solutions = [solution for problem in problems for solution in problem["solutions"]]
    assert {solution["name"]: solution["verdict"] for solution in solutions} == {
        "bfs.py": "AC",
        "closed_form.py": "AC",
        "dfs.cpp": "AC",
        "dfs.py": "AC",
        "dfs_unmarked.py": "TLE",
        "shortest_first.py": "WA",
        "four_directions.py": "WA",
        "in_memory.py": "AC",
        "on_disk.py": "AC",
        "walker.cpp": "AC",
    }
    assert min(len(solution["cases"]) for solution in solutions) >= 100


@pytest.mark.parametrize("path", INVALID, ids=lambda path: path.stem)
def test_try_refuses_an_invalid_maze_with_the_validators_cause(judge, load, path):
    with pytest.raises(ValueError) as refusal:
        load("cases/recurrent_maze/validator.py")["validate"](path.read_text())
    result = judge("try", "recurrent_maze", path, cwd=ROOT)
    assert (result.returncode, result.stdout) == (2, "")
    assert path.name in result.stderr and str(refusal.value) in result.stderr


def test_try_prints_the_walk(judge):
    example = ROOT / "cases/recurrent_maze/sample/example.in"
    result = judge("try", "recurrent_maze", example, cwd=ROOT)
    assert (result.returncode, result.stdout) == (0, example.with_suffix(".ans").read_text())


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("maze_escape/closed_form.py", "min(y, c) - 1", "min(y, c)"),
        ("maze_escape/dfs.py", "column == c", "column >= c"),
        ("maze_escape/bfs.py", "stride = m + 1", "stride = m"),
        ("recurrent_maze/in_memory.py", "column in (0, width - 1)", "column == width - 1"),
        ("recurrent_maze/on_disk.py", "self.lives < 10", "self.lives <= 10"),
    ],
)
def test_a_breaking_edit_turns_the_run_red(judge, workspace, file, right, wrong):
    path = workspace / "solutions" / file
    path.write_text(path.read_text().replace(right, wrong))
    result = judge("run", path.parent.name, "-s", path.name, "-c", "edge/*")
    assert result.returncode == 1, result.stderr
    assert "WA" in result.stdout and "edge/" in result.stdout
