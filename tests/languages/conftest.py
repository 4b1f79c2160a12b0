import json

import pytest

from judge.languages.build import Built, build, with_limits
from judge.languages.diagnostics import as_shown
from judge.languages.sources import load_program
from judge.languages.table import load_languages
from judge.model.blob import Blob
from judge.model.limits import Limits
from judge.process.sandbox import Sandbox


@pytest.fixture
def make(write, zygote):
    """Saves files and builds the first, or the path given. Gives the program and the outcome."""

    def build_files(files, *, path=None, function=None, debug=False):
        location = write(files) / (path or next(iter(files)))
        program = load_program(location, load_languages(debug=debug), function=function)
        return program, build(program, zygote)

    return build_files


@pytest.fixture
def run(make, zygote):
    """Builds and runs once. Gives the output, and the errors as the user sees them."""

    def run_files(files, stdin="", **options):
        program, built = make(files, **options)
        assert isinstance(built, Built), built
        limits = Limits(time_s=10)
        with Sandbox(zygote, with_limits(built.command, limits), limits) as box:
            execution, output = box.run(Blob.of(stdin.encode()))
            return output.read().decode(), as_shown(execution.stderr, program, built).decode()

    return run_files


@pytest.fixture
def call(run):
    """Calls the function `f` of one pasted file."""

    def call_function(name, source, *values):
        stdin = "".join(json.dumps(value) + "\n" for value in values)
        output, errors = run({name: source}, stdin, function="f")
        assert output, errors
        return json.loads(output)

    return call_function
