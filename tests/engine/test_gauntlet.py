"""Thirty programs that other judges get wrong; each states its verdict."""

from pathlib import Path

import pytest

import judge

GAUNTLET = Path(__file__).parents[1] / "fixtures/gauntlet"


@pytest.mark.needs("gcc", "g++", "javac", "java")
def test_every_program_gets_its_stated_verdict():
    [report] = judge.run("all", cwd=GAUNTLET, jobs=4).problems
    assert len(report.solutions) == 30
    assert {s.name: s.verdict for s in report.solutions} == {
        s.name: s.expected[0] for s in report.solutions
    }
    assert report.ok
