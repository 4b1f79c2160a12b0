"""Finds, measures and ends the descendants of this process."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import stat

SIGKILL: int = _signal.SIGKILL
_TICK_S = 1 / os.sysconf("SC_CLK_TCK")
_PAGE_BYTES = os.sysconf("SC_PAGE_SIZE")


class Member:
    """One live process. `reaped_cpu_s` is the time of the children that it has waited for."""

    __slots__ = ("cpu_s", "pid", "reaped_cpu_s", "resident", "threads")

    def __init__(self, pid: int, cpu_s: float, reaped_cpu_s: float, resident: int, threads: int):
        self.pid = pid
        self.cpu_s = cpu_s
        self.reaped_cpu_s = reaped_cpu_s
        self.resident = resident
        self.threads = threads


def _read(path: str) -> bytes:
    """Reads a file under /proc. Returns nothing if the process has just gone."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError:
        return b""


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _status_fields(pid: int | str) -> list[bytes]:
    """Returns the fields of proc_pid_stat(5) after the name, which may hold spaces."""
    return _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()


def children(parent: int) -> list[int]:
    if os.path.exists("/proc/thread-self/children"):
        tasks = f"/proc/{parent}/task"
        return [int(pid) for at in _names(tasks) for pid in _read(f"{tasks}/{at}/children").split()]
    wanted = [b"%d" % parent]
    pids = [name for name in _names("/proc") if name.isdigit()]
    return [int(pid) for pid in pids if _status_fields(pid)[1:2] == wanted]


def members_from_procfs(at_most: int) -> list[Member]:
    members: list[Member] = []
    # Parents are read first, so a child that is reaped meanwhile is missed, never counted twice.
    pending = children(os.getpid())
    while pending and len(members) < at_most:
        pid = pending.pop()
        if fields := _status_fields(pid):
            user, system, reaped_user, reaped_system = map(int, fields[11:15])
            own_s, reaped_s = (user + system) * _TICK_S, (reaped_user + reaped_system) * _TICK_S
            resident = int(fields[21]) * _PAGE_BYTES
            members.append(Member(pid, own_s, reaped_s, resident, int(fields[17])))
            pending += children(pid)
    return members


def members_from_ps(group: int) -> list[Member]:
    """Lists a process group with `ps`: portable, but it misses any process that left."""
    members = []
    with os.popen("ps -A -o pid= -o pgid= -o rss= -o time=") as listing:
        for line in listing:
            pid, pgid, resident_kib, clock = line.split()
            if int(pgid) == group:
                parts = reversed(clock.rpartition("-")[2].split(":"))
                cpu_s = sum(float(part) * 60**place for place, part in enumerate(parts))
                members.append(Member(int(pid), cpu_s, 0.0, int(resident_kib) << 10, 1))
    return members


def seconds_queued(pid: int) -> dict[str, float]:
    """Returns how long each live thread of the process has waited for a core, by thread id."""
    tasks = f"/proc/{pid}/task"
    waits = {task: _read(f"{tasks}/{task}/schedstat").split()[1:2] for task in _names(tasks)}
    return {task: int(wait[0]) / 1e9 for task, wait in waits.items() if wait}


def proportional_memory(pid: int) -> int:
    """Returns resident bytes, with each shared page divided among its sharers."""
    after = _read(f"/proc/{pid}/smaps_rollup").partition(b"\nPss:")[2]
    return int(after.split()[0]) << 10 if after else 0


def nameless_files(pid: int) -> dict[tuple[int, int], int]:
    """Returns the sizes of a process's open but unlinked files, by device and inode."""
    sizes = {}
    for name in _names(f"/proc/{pid}/fd"):
        try:
            status = os.stat(f"/proc/{pid}/fd/{name}")
        except OSError:
            continue
        if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
            sizes[status.st_dev, status.st_ino] = status.st_blocks * 512
    return sizes


def kill(target: int) -> None:
    """Kills a process, or with a negative number its group."""
    try:  # noqa: SIM105
        os.kill(target, SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


def end_adopted() -> tuple[int, float, int]:
    """Kills every descendant. Returns their count, CPU time and greatest `ru_maxrss`."""
    count, cpu_s, peak = 0, 0.0, 0
    while True:
        try:
            pid, _, usage = os.wait4(-1, os.WNOHANG)
            if not pid:
                # Unreaped children keep their ids, so no stranger can be hit. Their own children
                # are adopted as they die, and are killed in the next round.
                for child in children(os.getpid()):
                    kill(-child)
                    kill(child)
                _, _, usage = os.wait4(-1, 0)
        except ChildProcessError:
            return count, cpu_s, peak
        count += 1
        cpu_s += usage.ru_utime + usage.ru_stime
        peak = max(peak, usage.ru_maxrss)
