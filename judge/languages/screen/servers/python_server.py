"""The screening server for Python: docs/screening.md has the protocol.

    python_server.py MODE SOURCE FUNCTION MODULE...

MODE is "fork" for a process for each case, or "reset" for a new namespace in this process, or
"reset-and-seed" to seed `random` anew as well. FUNCTION is empty for a program. PyPy runs this
file too, so it imports nothing from the judge, and keeps to Python 3.8.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import io
import os
import sys
from _struct import Struct
from time import monotonic

TYPE_CHECKING = False  # importing `typing` would make every fork of this process dearer
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FINISHED, _CRASHED, _TIMED_OUT = range(3)
_LONGEST_OUTPUT = 1 << 20
_REQUEST, _SIZE, _REPLY = Struct("=III"), Struct("=I"), Struct("=BI")
_STREAMS = ("stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__")
_IMMUTABLE_TYPE, _HEAP_TYPE = 1 << 8, 1 << 9
_Module, _Function = type(sys), type(lambda: None)
_open = open  # see `_record_opened_files`


class _Timeout(BaseException):
    """Raised in the solution when its time is up."""


class _Solution:
    """Runs the solution in a new namespace, with the input and output of one case."""

    def __init__(self, path: str, function: str) -> None:
        with open(path, "rb") as file:
            self.code = compile(file.read(), path, "exec", dont_inherit=True)
        self._path, self._function = path, function
        self._input, self._output = os.dup(0), os.dup(3 if function else 1)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(nowhere, descriptor)
        if function:
            self._driver = __import__("_judge_driver")
            self._driver.supplied_names(self.code)
            sys.modules[self._driver.MODULE_NAME] = _Module("")  # each case replaces it
            if hasattr(sys, "set_int_max_str_digits"):
                sys.set_int_max_str_digits(0)
        sys.path[0] = os.path.dirname(path)
        sys.argv[:] = [path]
        self._opened = [] if sys.implementation.name == "cpython" else _record_opened_files()

    def run(self, data: bytes) -> bytes:
        """Returns the output. Whatever the solution raises passes through."""
        if self._function:
            return self._driver.call(self.code, self._function, data) + b"\n"  # type: ignore[no-any-return]
        self._run_program(data)
        return self.written_output()

    def run_to_file(self, data: bytes) -> None:
        """Runs the solution, and leaves its output for `written_output`."""
        if self._function:
            os.ftruncate(self._output, 0)
            os.write(self._output, self.run(data))
        else:
            self._run_program(data)

    def written_output(self) -> bytes:
        size = os.lseek(self._output, 0, os.SEEK_END)
        return os.pread(self._output, min(size, _LONGEST_OUTPUT), 0)

    def _run_program(self, data: bytes) -> None:
        self._attach_streams(data)
        main = sys.modules["__main__"] = _Module("__main__")
        main.__file__ = self._path
        try:
            exec(self.code, vars(main))
        except SystemExit as request:
            if request.code not in (None, 0):
                raise
        finally:
            _finish_program()
            vars(main).clear()  # flushes and closes the files that it left open
            while self._opened:
                _close(self._opened.pop(0))

    def _attach_streams(self, data: bytes) -> None:
        """Puts the input and a new output on descriptors 0 and 1, for `open(0)` and the like."""
        os.pwrite(self._input, data, 0)
        for number, file, size in ((0, self._input, len(data)), (1, self._output, 0)):
            os.ftruncate(file, size)
            os.lseek(file, 0, os.SEEK_SET)
            os.dup2(file, number)
        streams = vars(sys)
        for number, name, mode in ((0, "stdin", "rb"), (1, "stdout", "wb")):
            buffer = _open(number, mode, 1 << 13, closefd=False)
            streams[name] = streams[f"__{name}__"] = io.TextIOWrapper(buffer, "utf-8", newline="\n")
        streams["stderr"] = streams["__stderr__"]


def _close(file: Any) -> None:
    try:  # noqa: SIM105
        file.close()
    except (OSError, ValueError):
        pass  # another file on the same descriptor was closed first


def _record_opened_files() -> list[Any]:
    """Returns a list that gets each file that is opened from now on.

    PyPy closes a dropped file late, so one case's `open(0)` would close a later case's input.
    """
    opened = []

    def open_and_record(*arguments: Any, **options: Any) -> Any:
        opened.append(file := _open(*arguments, **options))
        return file

    builtins.open = io.open = open_and_record
    return opened


def _finish_program() -> None:
    """Takes the steps of the interpreter's shutdown that a program can notice."""
    threading = sys.modules.get("threading")
    if threading and threading.active_count() > 1:
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    atexit._run_exitfuncs()
    atexit._clear()
    for stream in (sys.stdout, sys.__stdout__):
        try:  # noqa: SIM105
            stream.flush()  # type: ignore[union-attr]
        except (ValueError, AttributeError, OSError):
            pass  # closed or replaced


class _ForkEachCase:
    def __init__(self, solution: _Solution) -> None:
        self._solution = solution
        if hasattr(gc, "freeze"):
            gc.freeze()  # the collector then leaves this process's pages shared

    def run(self, data: bytes, timeout_s: float) -> tuple[int, bytes]:
        child = os.fork()
        if child == 0:
            try:
                _signal.setitimer(_signal.ITIMER_PROF, timeout_s)
                self._solution.run_to_file(data)
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitpid(child, 0)[1]
        if status == 0:
            return _FINISHED, self._solution.written_output()
        is_late = os.WIFSIGNALED(status) and os.WTERMSIG(status) == _signal.SIGPROF
        return (_TIMED_OUT if is_late else _CRASHED), b""

    def was_isolated(self) -> bool:
        return True


class _ResetAfterCase:
    """Undoes the usual changes to the interpreter after each case, and notices the others."""

    def __init__(self, solution: _Solution, watched: list[str], *, seed: bool) -> None:
        self._solution = solution
        self._folder = sys.path[0]
        self._modules = set(sys.modules)
        self._resets = _resets(seed=seed)
        self._watched = _shared_containers(watched)
        self._snapshot = self._take_snapshot()
        self._is_running = self._is_late = self._left_threads = False
        _signal.signal(_signal.SIGPROF, self._interrupt)

    def run(self, data: bytes, timeout_s: float) -> tuple[int, bytes]:
        self._is_late = False
        # It repeats, since the solution may catch the exception.
        _signal.setitimer(_signal.ITIMER_PROF, timeout_s, timeout_s)
        try:
            try:
                self._is_running = True
                reply = _FINISHED, self._solution.run(data)
            finally:
                self._is_running = False
        except BaseException:
            reply = _CRASHED, b""
        for reset, value in self._resets:
            reset(value)
        if len(sys.modules) != len(self._modules):
            self._forget_helpers()
        if "threading" in self._modules and sys.modules["threading"].active_count() > 1:
            self._left_threads = True
        return (_TIMED_OUT, b"") if self._is_late else reply

    def was_isolated(self) -> bool:
        """Tests whether the cases so far left nothing behind that a later one could see."""
        return not self._left_threads and self._take_snapshot() == self._snapshot

    def _interrupt(self, *_: object) -> None:
        if self._is_running:
            self._is_late = True
            raise _Timeout

    def _take_snapshot(self) -> list[object]:
        settings = {name: value for name, value in vars(sys).items() if name not in _STREAMS}
        is_stderr_closed = sys.__stderr__ is None or sys.__stderr__.closed
        copies = [each.copy() for each in self._watched]
        for copy in copies:
            if "_abc_negative_cache" in copy:  # PyPy's, which any `isinstance` may renew
                del copy["_abc_negative_cache"], copy["_abc_negative_cache_version"]
        return [settings, is_stderr_closed, copies]

    def _forget_helpers(self) -> None:
        """Unloads the solution's own modules, so that their state does not reach the next case."""
        for name in sys.modules.keys() - self._modules:
            module = sys.modules[name]
            places = [
                getattr(module, "__file__", ""),
                *getattr(module, "__dict__", {}).get("__path__", ()),
            ]
            if any(str(place).startswith(self._folder) for place in places):
                del sys.modules[name]
        self._modules = set(sys.modules)


def _resets(*, seed: bool) -> list[tuple[Callable[[Any], object], object]]:
    """Lists the calls, each with its argument, that restore the settings that solutions change."""
    resets: list[tuple[Callable[[Any], object], object]] = []
    resets.append((sys.setrecursionlimit, sys.getrecursionlimit()))
    resets.append((lambda _: gc.enable(), None))
    if hasattr(sys, "set_int_max_str_digits"):
        resets.append((sys.set_int_max_str_digits, sys.get_int_max_str_digits()))
    if decimal := sys.modules.get("decimal"):
        resets.append((decimal.setcontext, decimal.DefaultContext))  # it installs a copy
    if threading := sys.modules.get("threading"):
        resets.append((threading.stack_size, 0))
    if seed and (random := sys.modules.get("random")):
        resets.append((random.seed, None))
    return resets


def _shared_containers(modules: list[str]) -> list[Any]:
    """Lists the namespaces of these modules and of what they define, and their lists and dicts."""
    containers: list[Any] = [sys.path, sys.argv, sys.meta_path]
    if "threading" in modules:
        containers.append(vars(sys.modules["threading"].main_thread()))
    submodules = [name for name in sys.modules if name.rpartition(".")[0] in modules]
    for module in {"builtins", *modules, *submodules} - {"sys"}:
        namespace = vars(sys.modules[module])
        containers.append(namespace)
        for name, value in namespace.items():
            if isinstance(value, _Function) or (isinstance(value, type) and _can_be_patched(value)):
                containers.append(vars(value))
            elif value is os.environ or (type(value) in (list, dict, set) and name[0] != "_"):
                containers.append(value)
    return containers


def _can_be_patched(kind: type) -> bool:
    return kind.__flags__ & (_IMMUTABLE_TYPE | _HEAP_TYPE) == _HEAP_TYPE


def _serve(mode: str, path: str, function: str, *modules: str) -> None:
    for name in modules:
        __import__(name)
    solution = _Solution(path, function)
    watched = list(modules)
    if function:
        supplied = sys.modules["_judge_driver"].supplied_names(solution.code).values()
        watched += [_home(each) for each in supplied if _home(each) in sys.modules]
    runner: _ForkEachCase | _ResetAfterCase
    if mode == "fork":
        runner = _ForkEachCase(solution)
    else:
        runner = _ResetAfterCase(solution, watched, seed=mode == "reset-and-seed")

    requests = _open("requests", "rb")
    replies = os.open("replies", os.O_WRONLY | os.O_APPEND)
    done = os.open("done", os.O_WRONLY)
    while True:
        os.write(done, b"." if runner.was_isolated() else b"!")
        size, timeout_ms, batch_ms = _REQUEST.unpack(requests.read(_REQUEST.size))
        batch, end = requests.read(size), 0
        deadline = monotonic() + batch_ms / 1000
        while end < size:
            start = end + _SIZE.size
            end = start + _SIZE.unpack_from(batch, end)[0]
            ending, output = runner.run(batch[start:end], timeout_ms / 1000)
            output = output[:_LONGEST_OUTPUT]
            os.write(replies, _REPLY.pack(ending, len(output)) + output)
            if ending == _TIMED_OUT or monotonic() > deadline:
                break


def _home(value: object) -> str:
    """Returns the name of a module, or of the module that defines a class or a function."""
    return value.__name__ if isinstance(value, _Module) else getattr(value, "__module__", "")


if __name__ == "__main__":
    _serve(*sys.argv[1:])
