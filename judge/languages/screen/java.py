"""Screens Java: one JVM loads the solution's classes anew for each case."""

import os
import re
from pathlib import Path

from judge.languages.screen.class_file import redirect, references
from judge.languages.screen.server import (
    Build,
    Server,
    output_descriptor,
    server_program,
    serving,
)
from judge.languages.table import as_java
from judge.model.program import Program

_SERVER = "ScreenServer"
_DRIVER = "JudgeDriver"
# The server has a member of the same name for each of these.
_REDIRECTED = ("java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out")
_REDIRECTED_IN_DRIVER = (*_REDIRECTED, "java/lang/Class.forName")
# What ends the JVM, or changes it in a way that the server does not undo.
_LASTING_EFFECTS = re.compile(
    r"java/lang/Runtime\.(?:exit|halt|exec|addShutdownHook)"
    r"|java/lang/(?:Process|ClassLoader|ThreadGroup|reflect/(?!Array\.)|invoke/MethodHandles)"
    r"|java/lang/System\.(?:setSecurityManager|load)|java/io/FileDescriptor\.err"
    r"|java/util/(?:TimeZone\.setDefault|logging/|prefs/)|java/security/Security\."
    r"|(?:javax|jdk|sun|com/sun|java/net)/"
)
# Compile the library soon and cheaply. The solution's classes do not last long enough for more.
_JIT_OPTIONS = (
    *("-XX:TieredStopAtLevel=1", "-XX:Tier3InvocationThreshold=200"),
    *("-XX:Tier3MinInvocationThreshold=100", "-XX:Tier3CompileThreshold=2000"),
)
_CLASSES_MIB = 256  # the old cases' classes, compiled code, and a heap that has grown
_WARM_UP_S = 1.0  # the first case loads the library's classes for all


def can_screen(program: Program) -> bool:
    return program.language.run[-3:] == ("-cp", "{binary}", "{main_class}")


def servers(program: Program, build: Build) -> list[Server]:
    if not (solution := build(program)):
        return []
    argv = solution.command.argv
    class_path, *starting = argv[argv.index("-cp") + 1 :]
    folder, *libraries = class_path.split(os.pathsep)
    classes = {
        str(path.relative_to(folder)).replace(os.sep, "."): path.read_bytes()
        for path in sorted(Path(folder).rglob("*.class"))
    }
    drivers = {name for name in classes if program.function and name.startswith(_DRIVER)}
    used = {member for name in classes.keys() - drivers for member in references(classes[name])}
    if any(map(_LASTING_EFFECTS.match, used)):
        return []
    if not (server := build(server_program(f"{_SERVER}.java", as_java(program.language)))):
        return []

    # The driver keeps no state, so it is loaded only once.
    files = []
    for name, data in classes.items():
        if name in drivers:
            files.append((f"shared/{name}", redirect(data, _REDIRECTED_IN_DRIVER, _SERVER)))
        else:
            files.append((f"own/{name}", redirect(data, _REDIRECTED, _SERVER)))
    command = serving(server, solution, output_descriptor(program), *starting)
    at = command.argv.index("-cp")
    with_libraries = os.pathsep.join([command.argv[at + 1], *libraries])
    options = (*_JIT_OPTIONS, "-cp", with_libraries)
    command = command._replace(argv=(*command.argv[:at], *options, *command.argv[at + 2 :]))
    return [Server(command, tuple(files), _CLASSES_MIB, _WARM_UP_S, has_timer=False)]
