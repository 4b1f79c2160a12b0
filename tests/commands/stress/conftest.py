import pytest

from judge import Overrides
from judge.commands.options import SessionOptions
from judge.commands.stress import command
from judge.commands.stress.differential import DifferentialTest
from judge.commands.stress.options import StressOptions
from judge.engine.oracle import Oracle
from judge.engine.validation import InputRules
from judge.process.zygote import Zygote
from judge.workers.worker import Worker


@pytest.fixture
def worker():
    started = Worker(Zygote(), 2)
    yield started
    started.close()


@pytest.fixture
def differential(write, load):
    """Makes a test of the first of these files, against a Python reference if there is one."""

    def make(files, reference=None, **flags):
        write({**files, "1.in": "1\n", **({"reference.py": reference} if reference else {})})
        name = next(iter(files))
        problem = load(name, *["reference.py"] * bool(reference), **flags)
        programs = {solution.name: solution.program for solution in problem.solutions}
        oracle = Oracle(programs.get("reference.py"))
        return DifferentialTest(problem.judging, (programs[name],), oracle, InputRules.of(problem))

    return make


@pytest.fixture
def stress_briefly(write):
    """Searches with seed 1, saves nothing, and gives shrinking little time."""

    def search(files, *targets, gen=(), count=None, shrink_seconds=1):
        session = SessionOptions(targets, cwd=write(files), overrides=Overrides(generators=gen))
        options = StressOptions(
            session, most_cases=count, seed=1, save=False, shrink_seconds=shrink_seconds
        )
        return command.stress(options)

    return search
