import subprocess
import textwrap

import pytest

from judge.model.blob import Blob
from judge.model.execution import Command
from judge.model.limits import Limits
from judge.process.sandbox import Sandbox
from judge.process.zygote import Zygote


@pytest.fixture(scope="session")
def portable_zygote():
    with Zygote("linux") as started:
        yield started


@pytest.fixture
def script(tmp_path):
    """The command for a Python program, saved in a folder that only it may read."""

    def save(source, **options):
        folder = tmp_path / "program"
        folder.mkdir(exist_ok=True)
        (folder / "main.py").write_text(textwrap.dedent(source))
        return Command((str(folder / "main.py"),), (str(folder),), warm=True, **options)

    return save


@pytest.fixture
def binary(tmp_path):
    def build(source):
        path = tmp_path / "binary"
        subprocess.run(
            ["gcc", "-O1", "-x", "c", "-", "-o", path], input=source.encode(), check=True
        )
        return Command((str(path),), (str(path),))

    return build


@pytest.fixture
def run(zygote):
    """Runs a command once, giving its facts and its output."""

    def run_once(command, stdin=b"", *, on=zygote, private=(), **limits):
        with Sandbox(on, command, Limits(**limits), private) as sandbox:
            execution, output = sandbox.run(Blob.of(stdin))
            return execution, output.read()

    return run_once
