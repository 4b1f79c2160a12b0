"""The script with which a launcher carries on in another Python, such as PyPy.

The launcher has confined itself and then replaced its program, so this process keeps its id, its
protections and its channel. If anything fails before it says that it is ready, the judge starts the
program plainly. This file and all that it imports keep to Python 3.8, and do without `ctypes`.
"""

import os
import sys


def _serve(channel_descriptor: int, packed_setup: str, modules_at_start: "set[str]") -> None:
    import _socket
    import marshal

    setup = marshal.loads(bytes.fromhex(packed_setup))
    folder = sys.path.pop(0)
    # A wrapper may have started this as its child, and a setting may keep scripts off the path.
    if os.getpid() != setup["launcher"] or folder != os.path.dirname(os.path.realpath(__file__)):
        return
    size_at_start = _resident_bytes() if setup["features"]["procfs"] else 0
    # The real packages above this one are written for the judge's own Python.
    for name in ("judge", "judge.process", "judge.process.inside"):
        sys.modules[name] = type(sys)(name)
        sys.modules[name].__path__ = [folder]
    from judge.process.inside import wire
    from judge.process.inside.launcher import Launcher

    # A fork does not map the part of the interpreter that only start-up needs, 18 MiB in PyPy.
    # Counting that gives a program the same memory verdict whichever way it is started.
    setup["unseen_memory"] = max(size_at_start - _size_of_a_fork(), 0)
    setup["memory"] -= setup["unseen_memory"]
    os.set_inheritable(channel_descriptor, False)
    os.dup2(0, 3, inheritable=False)
    channel = _socket.socket(fileno=channel_descriptor)
    if "LD_BIND_NOW" not in setup["environment"]:
        del os.environ["LD_BIND_NOW"]
    if sys.version_info >= (3, 10):  # noqa: UP036
        sys.orig_argv[1:] = setup["argv"]
    launcher = Launcher(channel, setup, modules_at_start, confine=None, pidfd_open=None)
    _kept.append(launcher)
    wire.send(channel, True)
    launcher.serve()


def _resident_bytes() -> int:
    with open("/proc/self/statm", "rb") as file:
        return int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _size_of_a_fork() -> int:
    """Returns the peak memory of a fork that does next to nothing, in bytes on Linux."""
    if not (pid := os.fork()):
        print(sys.stdin.read().split())  # both streams are /dev/null
        sys.exit()
    return os.wait4(pid, 0)[2].ru_maxrss << 10


# A fork may exit through `_serve`. A collected socket would then close the program's descriptor.
_kept: "list[object]" = []

if __name__ == "__main__":
    _serve(int(sys.argv[1]), sys.argv[2], set(sys.modules))
