"""Runs one Python solution on input after input, each time in a fresh namespace.

What it gives is only a guess at what a fresh process would give: see `stress.screening`.
"""

import atexit
import os
import sys
from contextlib import suppress
from io import TextIOWrapper
from types import ModuleType

from judge.checking.compare.function_values import driver_input
from judge.languages.drivers.python_driver import MODULE_NAME, call, supplied_names

_LONGEST_OUTPUT = 1 << 20  # a longer one is left to a fresh process


class ScreenHost:
    def __init__(self, path: str, function: str | None) -> None:
        with open(path, "rb") as file:
            self._code = compile(file.read(), path, "exec", dont_inherit=True)
        self._path, self._function = path, function
        self._folder = os.path.dirname(path)
        sys.path.insert(0, self._folder)
        sys.argv[:] = [path]
        self._nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(self._nowhere, 1)
        os.dup2(self._nowhere, 2)
        if function:
            sys.set_int_max_str_digits(0)
            supplied_names(self._code)
            sys.modules[MODULE_NAME] = ModuleType(MODULE_NAME)  # each case replaces it
        else:
            self._input, self._output = _nameless_file("input"), _nameless_file("output")
        self._modules = set(sys.modules)

    def start(self) -> None:
        """Does nothing. The first call loads the solution, so this one gets a longer timeout."""

    def run(self, data: bytes) -> bytes | None:
        """Runs the solution on one input. Returns its output, or None if it failed."""
        try:
            output = self._call(self._function, data) if self._function else self._execute(data)
        except BaseException:
            return None
        finally:
            if len(sys.modules) != len(self._modules):
                self._forget_helpers()
        return output if len(output) < _LONGEST_OUTPUT else None

    def _call(self, function: str, data: bytes) -> bytes:
        only_integers = not data.translate(None, b"-0123456789 \n")
        arguments = data.replace(b" ", b"\n") if only_integers else driver_input(data)
        return call(self._code, function, arguments) + b"\n"

    def _execute(self, data: bytes) -> bytes:
        self._attach_streams(data)
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self._path
        recursion_limit = sys.getrecursionlimit()
        try:
            exec(self._code, vars(main))
        except SystemExit as request:
            if request.code not in (None, 0):
                raise
        finally:
            _finish_program()
            vars(main).clear()  # flushes and closes the files that it left open
            sys.setrecursionlimit(recursion_limit)
        return os.pread(self._output, min(os.fstat(self._output).st_size, _LONGEST_OUTPUT), 0)

    def _attach_streams(self, data: bytes) -> None:
        """Puts the input and a new output on descriptors 0 and 1, for `open(0)` and the like."""
        os.pwrite(self._input, data, 0)
        for number, file, size in ((0, self._input, len(data)), (1, self._output, 0)):
            os.ftruncate(file, size)
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, number)
        streams = vars(sys)
        for number, name, mode in ((0, "stdin", "rb"), (1, "stdout", "wb")):
            buffer = open(number, mode, 1 << 13, closefd=False)  # noqa: SIM115
            streams[name] = streams[f"__{name}__"] = TextIOWrapper(buffer, "utf-8", newline="\n")

    def _forget_helpers(self) -> None:
        """Unloads the solution's own modules, so that their state does not reach the next case."""
        for name in sys.modules.keys() - self._modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(self._folder):
                del sys.modules[name]
        self._modules = set(sys.modules)


def _finish_program() -> None:
    if (threading := sys.modules.get("threading")) and threading.active_count() > 1:
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        with suppress(ValueError, AttributeError, OSError):  # closed or replaced
            stream.flush()  # type: ignore[union-attr]


def _nameless_file(name: str) -> int:
    with suppress(AttributeError, OSError):
        return os.memfd_create(name)
    descriptor = os.open(name, os.O_RDWR | os.O_CREAT)
    os.unlink(name)
    return descriptor
