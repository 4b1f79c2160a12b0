import pytest

import judge


@pytest.fixture
def run_problem(write):
    """Judges a workspace with one problem, `p` through the API, and gives its report."""

    def run(cases, solutions, generators=None, /, **options):
        folders = {"cases": cases, "solutions": solutions, "generators": generators or {}}
        root = write(
            {f"{top}/p/{name}": text for top in folders for name, text in folders[top].items()}
        )
        return judge.run("p", cwd=root, **options).problems[0]

    return run


@pytest.fixture
def verdicts():
    """A report as {solution: "AC WA ..."}, with a verdict for each case."""
    return lambda report: {
        solution.name: " ".join(result.verdict for result in solution.results)
        for solution in report.solutions
    }
