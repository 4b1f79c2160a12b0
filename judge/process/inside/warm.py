"""Runs a Python script in a forked interpreter, as `python script` would."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import gc
import os
import resource
import sys
from _frozen_importlib_external import SourceFileLoader
from _io import _IOBase
from time import process_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, NoReturn

_Module = type(sys)
_FLUSH_FAILED, _INTERRUPTED = 120, -2  # the second is death by SIGINT
_REHEARSALS = 12  # the interpreter specialises a function after eight calls
_REHEARSAL = """
import sys
print(1, 2, end="\\n", flush=True)
sys.stdout.write(f"{sum(map(int, input().strip().split()))}\\n")
sys.stdout.flush()
" ".join(sys.stdin.readline().split())
"""
_BRIEF_S = 0.01
_COLLECT_EVERY_S = 5.0
_PLAIN_TYPES = {dict, list, tuple, set, type(lambda: 0), type(len), _Module}


def preload(script: str, names: list[str], at_start: set[str]) -> list[object]:
    """Imports `names`, and removes from `sys.modules` what a new interpreter would lack.

    Returns the removed modules, so that they stay alive.

    This comes before confinement and before the script's folder is on the path, so it never runs
    the user's code. The caller keeps the rest alive.
    """
    keeps_judge = any(name.startswith("judge.") for name in names)
    hidden: list[object] = [
        sys.modules.pop(name)
        for name in list(sys.modules)
        if name not in at_start and not (keeps_judge and name.partition(".")[0] == "judge")
    ]
    hidden.append(sys.modules["__main__"])
    sys.modules["atexit"] = atexit  # before Python 3.10, a second copy would keep its own list
    beside = {name.partition(".")[0] for name in os.listdir(os.path.dirname(script))}
    for name in names:
        if name not in beside:
            __import__(name)
    for name in set(sys.modules) - at_start:
        top = name.partition(".")[0]
        if top in beside and top not in sys.builtin_module_names:
            hidden.append(sys.modules.pop(name))  # the user's own module of that name wins
    return hidden


class Script:
    """A Python script that is prepared once in the launcher, and then run in each fork.

    A tiny case costs little but the pages that its fork touches, at some microseconds each.
    """

    _code: CodeType | None

    def __init__(self, argv: list[str], preloaded: list[str], frames_below: int) -> None:
        path = self._path = argv[0]
        # `os.wait4` imports modules in the launcher, where they must never be the user's own files.
        sys.modules["resource"] = resource
        self._shadows_resource = os.path.exists(f"{os.path.dirname(path)}/resource.py")
        try:  # noqa: SIM105
            os.wait4(-1, os.WNOHANG)
        except ChildProcessError:
            pass
        sys.path.insert(0, os.path.dirname(path))
        sys.dont_write_bytecode = True
        for name in preloaded:  # those that lie beside the script
            __import__(name)
        self._modules_before = len(sys.modules)
        self._globals: dict[str, object] = {
            "__file__": path,
            "__loader__": SourceFileLoader("__main__", path),
            "__builtins__": builtins,
        }
        if sys.version_info < (3, 14):
            self._globals["__annotations__"] = {}
        if sys.version_info < (3, 15):
            self._globals["__cached__"] = None
        self._prepare_interpreter(frames_below)
        sys.modules["resource"] = resource
        sys.argv = argv
        try:
            self._code = self._compile()
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self._code = None  # each run compiles it again, and reports that in the usual way

    def _compile(self) -> CodeType:
        with open(self._path, "rb") as file:
            return compile(file.read(), self._path, "exec", dont_inherit=True)

    def _prepare_interpreter(self, frames_below: int) -> None:
        """Warms the interpreter's caches before forking, so that no fork has to fill them."""
        # Before Python 3.11, the call of `exec` counts as one more.
        _discount_own_frames(frames_below + (sys.version_info < (3, 11)))
        self._code = compile(_REHEARSAL, "<rehearsal>", "exec")
        reader, writer = os.pipe()
        with open(reader) as stdin, open(writer, "w") as stdout:
            for _ in range(_REHEARSALS):
                sys.stdin, sys.stdout = stdin, stdout
                gc.freeze()
                self.run([], rehearsing=True)
        sys.stdin = sys.__stdin__

    def before_fork(self) -> None:
        # The collector never visits frozen objects, so their pages stay shared with the child.
        gc.freeze()

    def between_runs(self, wall_s: float) -> None:
        """Tidies the launcher after a run of this length. CPython frees its garbage at once."""

    def exit(self, status: int) -> NoReturn:
        """Ends the fork with the status that `run` returned."""
        os._exit(status)

    def run(self, arguments: list[str], rehearsing: bool = False) -> int:
        """Runs the script in a forked child whose streams are in place. Returns the exit status."""
        if arguments:
            sys.argv += arguments
        if self._shadows_resource:
            sys.modules.pop("resource", None)
        sys.modules["__main__"] = _Module("__main__")
        sys.modules["__main__"].__dict__.update(self._globals)
        try:
            exec(self._code or self._compile(), sys.modules["__main__"].__dict__)
            status = 0
        except SystemExit as request:
            status = _exit_status(request.code)
        except BaseException as error:
            status = _report(error)

        return self._shut_down(status, rehearsing)

    def _shut_down(self, status: int, rehearsing: bool) -> int:
        """Takes the steps of the interpreter's shutdown that a program can notice, in their order.

        The real one also takes apart every preloaded module, which triples the cost of a case.
        """
        if not rehearsing:
            if "threading" in sys.modules:
                sys.modules["threading"]._shutdown()
            atexit._run_exitfuncs()
        if not _flush(sys.stdout, sys.stderr):
            status = _FLUSH_FAILED
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
        # A brief run that left nothing with a finalizer has no shutdown to see or to measure.
        if _finalizers_wait() or (process_time() > _BRIEF_S and not rehearsing):
            self._drop_objects()
        if "ctypes" in sys.modules:
            sys.modules["ctypes"].CDLL(None).fflush(None)
        _flush(sys.__stdout__, sys.__stderr__)
        if status == _INTERRUPTED:
            _signal.signal(-_INTERRUPTED, _signal.SIG_DFL)
            os.kill(os.getpid(), -_INTERRUPTED)
        return status

    def _drop_objects(self) -> None:
        """Closes the files that the program left open, and runs its `__del__` methods."""
        folder = os.path.dirname(self._path)
        for name in ["__main__", *list(sys.modules)[self._modules_before :]]:
            if str(getattr(sys.modules.get(name), "__file__", "")).startswith(folder):
                del sys.modules[name]
        gc.collect()
        _flush(*[each for each in gc.get_objects() if isinstance(each, _IOBase)])


class PyPyScript(Script):
    """A `Script` for PyPy: manages its JIT and garbage collector, and uses its cheap shutdown."""

    def _prepare_interpreter(self, frames_below: int) -> None:
        _discount_own_frames(frames_below)
        self._set_jit = __import__("pypyjit").set_param
        # Or the launcher's loop would turn hot, and a fork could begin in the middle of a trace.
        self._set_jit("off")
        self._watched_s = 0.0

    def before_fork(self) -> None:
        pass

    def between_runs(self, wall_s: float) -> None:
        # The watchdog's garbage would otherwise count toward the memory of later forks.
        self._watched_s += wall_s
        if self._watched_s > _COLLECT_EVERY_S:
            self._watched_s = 0.0
            gc.collect()

    def run(self, arguments: list[str], rehearsing: bool = False) -> int:
        self._set_jit("default")
        return super().run(arguments)

    def _shut_down(self, status: int, rehearsing: bool) -> int:
        return status

    def exit(self, status: int) -> NoReturn:
        # Only the real shutdown can find the files that are still open without a walk of the heap.
        if status != _INTERRUPTED:
            raise SystemExit(status)
        sys.excepthook = lambda *_: None  # it has been reported
        raise KeyboardInterrupt


def _discount_own_frames(frames: int) -> None:
    """Raises the recursion limit by the frames that the judge's own code takes up."""
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    largest_passing = 2**31 - 1

    shown = get_limit()

    def setrecursionlimit(limit: int, /) -> None:
        nonlocal shown
        set_limit(limit)  # refuses or lowers what it should
        shown = get_limit()
        set_limit(min(shown + frames, largest_passing))

    def getrecursionlimit() -> int:
        return shown

    setrecursionlimit(shown)
    sys.setrecursionlimit, sys.getrecursionlimit = setrecursionlimit, getrecursionlimit


def _finalizers_wait() -> bool:
    for kind in set(map(type, gc.get_objects())) - _PLAIN_TYPES:  # noqa: SIM110
        if hasattr(kind, "__del__"):
            return True
    return False


def _exit_status(code: object) -> int:
    if code is None:
        return 0
    if isinstance(code, int):
        return code & 0xFF if -(2**63) <= code < 2**63 else 0xFF
    print(code, file=sys.stderr)
    return 1


def _report(error: BaseException) -> int:
    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    try:
        sys.excepthook(type(error), error.with_traceback(trace), trace)
    except SystemExit as request:
        return _exit_status(request.code)
    except BaseException:
        sys.__excepthook__(type(error), error, trace)
    return _INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1


def _flush(*streams: Any) -> bool:
    flushed = True
    for stream in streams:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            flushed = False
    return flushed
