"""Builds Java from files of any name, with a class archive that shortens every start."""

import os
import re
import shutil
from pathlib import Path

from judge import cache
from judge.languages import toolchains
from judge.languages.built import compile_error, driver_source, write_files
from judge.languages.job import Job
from judge.languages.node_classes import java_node
from judge.languages.python_source import text_of
from judge.model.execution import Command
from judge.model.program import Language, Program

MAIN_CLASS = "main-class"  # a file in the entry, so that a warm lookup parses no source
_TYPE = r"\b(?:class|interface|enum|record)\s+([\w$]+)"
_PACKAGE = r"\bpackage\s+([\w.]+)\s*;"
_IMPORTS = (
    "import java.util.*;import java.util.function.*;import java.util.stream.*;"
    "import java.util.regex.*;import java.util.concurrent.*;import java.util.concurrent.atomic.*;"
    "import java.math.*;import java.io.*;"
)
_SUPPLIED = ("ListNode", "TreeNode", "Pair")


def identity(program: Program) -> list[bytes | str]:
    names = ("JudgeDriver", *_SUPPLIED) if program.function else ()
    return [driver_source(f"{name}.java") for name in names]


def fill(job: Job) -> None:
    from judge.languages.signatures import code_of

    program = job.program
    texts = _texts(program)
    codes = {name: code_of(text) for name, text in texts.items()}
    package = re.search(_PACKAGE, codes[program.start or program.entry])
    if program.function:
        at = package.end() if package else 0  # on an existing line, to keep the line numbers
        texts[program.entry] = texts[program.entry][:at] + _IMPORTS + texts[program.entry][at:]
    # javac wants a file to be named after its public class.
    copies = {
        f"java/{place}/{_public_type(codes[name])}.java": name for place, name in enumerate(texts)
    }
    contents = {copy: texts[name].encode() for copy, name in copies.items()}
    if program.function:
        contents |= supplied_files(
            program, "\n".join(codes.values()), package[0] if package else ""
        )
    write_files(job.folder, contents.items())
    os.mkdir(job.binary)
    sources = [str(job.folder / copy) for copy in contents]
    execution, output = job.attempt(job.command(program.language.compile, sources=sources))
    for copy, name in copies.items():
        output = output.replace(bytes(job.folder / copy), bytes(job.sources_folder / name))
    job.require(execution, _without_imports(output))
    if program.function:
        add_driver(job, program.language)
    (job.folder / MAIN_CLASS).write_bytes(main_class(program).encode())


def command(job: Job) -> Command:
    program = job.program
    starting = (job.folder / MAIN_CLASS).read_bytes().decode()
    run = job.command(main_class="JudgeDriver" if program.function else starting)
    if program.function:
        run = run._replace(argv=(*run.argv, starting, program.function))
    if os.path.basename(run.argv[0]) != "java":
        return run
    archive = _class_archive(job)
    flags = (f"-XX:SharedArchiveFile={archive}",) if archive.exists() else ()
    return run._replace(
        argv=(run.argv[0], *flags, *run.argv[1:]), readable=(*run.readable, str(archive.parent))
    )


def _without_imports(output: bytes) -> bytes:
    """Removes the imports that the judge added from the lines that javac quotes."""
    return re.sub(rb"%s(.*\n) {%d}" % (re.escape(_IMPORTS).encode(), len(_IMPORTS)), rb"\1", output)


def _texts(program: Program) -> dict[str, str]:
    """Returns the sources to compile: the entry, its units, and the helpers that it uses."""
    sources = {name: text_of(data) for name, data in program.files if name.endswith(".java")}
    texts = {program.entry: text_of(program.source)}
    texts |= {name: sources[name] for name in program.units if name in sources}
    while True:
        chosen = "\n".join(texts.values())
        lacking = set(re.findall(r"[\w$]+", chosen)) - set(re.findall(_TYPE, chosen))
        wanted = [name for name in sources if lacking & set(re.findall(_TYPE, sources[name]))]
        if not wanted:
            return texts
        texts[wanted[0]] = sources[wanted[0]]


def _public_type(code: str) -> str:
    from judge.languages.signatures import enclosing_types

    for found in re.finditer(r"\bpublic\s+(?:[a-z-]+\s+)*?" + _TYPE, code):
        if not enclosing_types(code, found.start()):
            return found[1]
    return "Main"


def main_class(program: Program) -> str:
    """Returns the full name of the class at which a program starts."""
    from judge.languages.signatures import code_of

    code = code_of(text_of(dict(program.files)[program.start or program.entry]))
    package = re.search(_PACKAGE, code)
    return (f"{package[1]}." if package else "") + _starting_class(program, code)


def _starting_class(program: Program, code: str) -> str:
    from judge.languages.signatures import class_methods, enclosing_types, signature

    if program.function and program.shape.is_class:
        return next(iter(class_methods(program, program.function).values()))[0].owner
    if program.function and (called := signature(program)):
        return called.owner
    owners = [
        "$".join(enclosing_types(code, found.start()))
        for found in re.finditer(r"\bvoid\s+main\s*\(", code)
    ]
    if not owners:
        raise compile_error(program, "no class has `public static void main(String[] args)`")
    return next((name for name in (_public_type(code), "Main") if name in owners), owners[0])


def add_driver(job: Job, java: Language) -> None:
    """Copies in the driver's classes, which are compiled once for all functions."""
    driver = driver_source("JudgeDriver.java")

    def compile_driver(folder: Path) -> None:
        inside = job._replace(folder=folder)
        write_files(folder, [("JudgeDriver.java", driver)])
        os.mkdir(inside.binary)
        inside.compile(java.compile, sources=[str(folder / "JudgeDriver.java")])

    key = cache.digest(toolchains.locate(java.compile[0]).identity, repr(java.compile), driver)
    compiled = job._replace(folder=cache.entry("java-drivers", key, compile_driver))
    shutil.copytree(compiled.binary, job.binary, dirs_exist_ok=True)


def supplied_files(program: Program, code: str, package_line: str) -> dict[str, bytes]:
    """Returns those of the site's classes that the code uses and lacks."""
    files = {}
    for name in _SUPPLIED:
        declared = name in re.findall(_TYPE, code) or re.search(rf"\bimport\b.*\.{name};", code)
        if name in code and not declared:
            files[f"java/{name}.java"] = package_line.encode() + driver_source(f"{name}.java")
    if program.shape.node_type == "Node" and "Node" not in re.findall(_TYPE, code):
        files["java/Node.java"] = (package_line + java_node(program.shape.node_kind)).encode()
    return files


def _class_archive(job: Job) -> Path:
    """Builds a JVM archive of common library classes, which shortens start-up.

    The file is absent if the JVM refuses to make it.
    """
    language = job.program.language
    rehearsal = driver_source("Rehearsal.java")

    def dump(folder: Path) -> None:
        inside = job._replace(folder=folder)
        source = folder / "Rehearsal.java"
        source.write_bytes(rehearsal)
        os.mkdir(inside.binary)
        java = (language.run[0], "-XX:-UsePerfData", "-Xmx256m")
        listed, archive = f"{folder}/classes.txt", folder / "classes.jsa"
        for step in (
            language.compile,
            (*java, f"-XX:DumpLoadedClassList={listed}", "-cp", "{binary}", "Rehearsal"),
            (
                *java,
                "-Xshare:dump",
                f"-XX:SharedClassListFile={listed}",
                f"-XX:SharedArchiveFile={archive}",
            ),
        ):
            if inside.attempt(inside.command(step, sources=[str(source)]))[0].status != 0:
                archive.unlink(missing_ok=True)
                return

    key = cache.digest(toolchains.locate(language.run[0]).identity, rehearsal)
    return cache.entry("class-archives", key, dump) / "classes.jsa"
