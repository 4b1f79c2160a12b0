"""Builds Rust, naming the linker by its full path.

To search PATH for it, rustc would open a kind of socket pair that confinement refuses.
"""

from judge.languages import plain, toolchains
from judge.languages.job import Job
from judge.model.program import Program

command = plain.command


def identity(program: Program) -> list[bytes | str]:
    return [toolchains.locate("cc").identity]


def fill(job: Job) -> None:
    template = job.program.language.compile
    if template[0].endswith("rustc") and not any("linker=" in word for word in template):
        template += (f"-Clinker={toolchains.locate('cc').path}",)
    job.compile(template)
    job.make_executable(job.binary)
