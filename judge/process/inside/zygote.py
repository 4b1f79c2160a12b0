"""Forks launchers on request, and clears up after them and after the judge."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import marshal
import os
import resource
import select
import time

from judge.process.inside import family, landlock, linux, scratch, wire
from judge.process.inside.confine import confine, probe
from judge.process.inside.launcher import Launcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SWEEP_EVERY_S = 0.2
_GRACE_S = 0.5
_CHANNEL = 4  # in a launcher; 0 to 3 are kept for the program's own streams
_GUEST = f"{os.path.dirname(os.path.realpath(__file__))}/guest.py"
_pidfd_open = getattr(os, "pidfd_open", linux.pidfd_open)


def serve(channel_descriptor: int, switched_off: str, modules_at_start: set[str]) -> None:
    _forget_inherited_signal_settings()
    channel = _socket.socket(fileno=channel_descriptor)
    features = probe(switched_off.split(","))
    launchers: set[int] = set()
    root = ""
    try:
        root = wire.receive(channel)[0]
        wire.send(channel, (features, resource.getrlimit(resource.RLIMIT_STACK)[0]))
        while True:
            if select.select([channel], (), (), _SWEEP_EVERY_S)[0]:
                setup, (descriptor,) = wire.receive(channel)
                launchers.add(
                    _fork_launcher(setup, descriptor, channel_descriptor, modules_at_start)
                )
                os.close(descriptor)
                wire.send(channel, None)
            _sweep(launchers, adopts=features["subreaper"])
    except (EOFError, ConnectionError):
        pass  # the judge has finished, or has been killed
    finally:
        # Each launcher sees its own channel close, and ends its program.
        deadline = time.monotonic() + _GRACE_S
        while _sweep(launchers, adopts=features["subreaper"]) and time.monotonic() < deadline:
            time.sleep(0.0005)
        if features["subreaper"]:
            family.end_adopted()
        _remove(root)
    os._exit(0)


def _remove(root: str) -> None:
    for _ in range(20):
        try:
            scratch.empty(root)
            return os.rmdir(root)
        except OSError:
            if not os.path.isdir(root):
                break
            time.sleep(0.01)  # an interrupted judge's threads are still tidying in it
    return None


def _forget_inherited_signal_settings() -> None:
    """Resets ignored and blocked signals, so that programs start clean."""
    _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
    for number in _signal.valid_signals() - {_signal.SIGPIPE, _signal.SIGXFSZ}:
        if _signal.getsignal(number) == _signal.SIG_IGN:
            _signal.signal(number, _signal.SIG_DFL)
    _signal.signal(_signal.SIGINT, _signal.default_int_handler)


def _sweep(launchers: set[int], *, adopts: int) -> bool:
    """Reaps the ended launchers, and kills what a killed one left. True while any is left."""
    try:
        while pid := os.waitpid(-1, os.WNOHANG)[0]:
            launchers.discard(pid)
    except ChildProcessError:
        return False
    for pid in family.children(os.getpid()) if adopts else ():
        if pid not in launchers:
            family.kill(pid)
    return True


def _fork_launcher(
    setup: dict[str, Any], descriptor: int, own_channel: int, modules_at_start: set[str]
) -> int:
    if pid := os.fork():
        return pid
    try:
        os.setsid()
        os.dup2(0, 2)
        os.dup2(descriptor, _CHANNEL)
        os.set_inheritable(_CHANNEL, False)
        os.dup2(0, 3, inheritable=False)
        # These two are all that the zygote has. The system's limit may be too large to count to.
        os.closerange(_CHANNEL + 1, max(descriptor, own_channel) + 1)
        channel = _socket.socket(fileno=_CHANNEL)
        try:
            os.chdir(setup["folder"])
            if setup["interpreter"]:
                _become_interpreter(setup)
            os.environ.clear()
            os.environ.update(setup["environment"])
            pidfd_open = _pidfd_open if setup["features"]["pidfd"] else None
            Launcher(channel, setup, modules_at_start, confine, pidfd_open).serve()
        except Exception as error:
            wire.send(channel, f"{type(error).__name__}: {error}")
    finally:
        os._exit(0)


def _become_interpreter(setup: dict[str, Any]) -> None:
    """Confines this launcher, and replaces its program with another Python that carries on."""
    descriptors = confine(setup)
    for kept in range(landlock.FIRST_KEPT, descriptors):
        try:  # noqa: SIM105
            os.set_inheritable(kept, True)
        except OSError:
            pass  # its path does not exist
    needed = {**setup, "readable": [], "writable": []}
    needed |= {"launcher": os.getpid(), "descriptors": descriptors}
    arguments = [_GUEST, str(_CHANNEL), marshal.dumps(needed, wire.MARSHAL_VERSION).hex()]
    os.set_inheritable(_CHANNEL, True)
    # With lazy binding, every fork would look up the same C functions again.
    environment = {"LD_BIND_NOW": "1", **setup["environment"]}
    os.execve(setup["interpreter"], [setup["interpreter"], *arguments], environment)
