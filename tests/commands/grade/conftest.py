import pytest

import judge as api

CASES = {
    "tests/1.in": "1 2\n",
    "tests/1.out": "3\n",
    "tests/2.in": "20 22\n",
    "tests/2.out": "42\n",
}


@pytest.fixture
def graded(write):
    """Grades these files on two cases of a + b, and gives each grade by name."""

    def grade(files, submissions="class", **options):
        options.setdefault("overrides", api.Overrides(cases_dir="tests"))
        report = api.grade(submissions, cwd=write(CASES | files), **options)
        return {each.name: each for each in report.grades}

    return grade


@pytest.fixture
def rows(graded):
    """The same, as {name: "AC 2"}."""
    return lambda *words, **options: {
        name: f"{each.verdict} {each.passed}" for name, each in graded(*words, **options).items()
    }
