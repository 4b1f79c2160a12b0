"""Holds one running program to its limits, by looking at it every few milliseconds."""

from __future__ import annotations

import os

from judge.process.inside import family, scratch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SHORTEST_PAUSE_S, _LONGEST_PAUSE_S, _PAUSE_FOR_PS_S = 0.004, 0.025, 0.05
_FASTEST_GROWTH = 4 << 30  # bytes a second at which a program can touch new memory
_MOST_QUEUED = 10  # in wall caps
_FIRST_QUEUE_LOOK = 0.1  # of the wall cap; each look reads a file for every thread
_NEGLIGIBLE_BYTES = 16 << 20


class Watchdog:
    def __init__(self, setup: dict[str, Any], pid: int, streams: list[int], scratch_room: int):
        self._setup = setup
        self._pid = pid
        self._output = streams[1]
        self._stream_files = {(each.st_dev, each.st_ino) for each in map(os.fstat, streams)}
        self._scratch_room = scratch_room
        self._cpu_by_pid: dict[int, float] = {}
        self._queued_by_thread: dict[str, float] = {}
        self._queued_s = 0.0
        self._last_shared = 0
        self.cpu_s = 0.0
        self.memory = 0
        self.pause_s = _SHORTEST_PAUSE_S

    def broken_limit(self, reaped_cpu_s: float, elapsed_s: float) -> str | None:
        """Measures the program once, and returns the `Stop` value of any limit that it broke."""
        setup = self._setup
        procfs = setup["features"]["procfs"]
        if procfs:
            members = family.members_from_procfs(setup["processes"] + 1)
        else:
            members = family.members_from_ps(self._pid)
        self._add_cpu(members, reaped_cpu_s)
        memory = self._memory_of(members)
        self.memory = max(self.memory, memory)
        until_a_limit = min(
            (setup["memory"] - memory) / _FASTEST_GROWTH, setup["cpu_s"] - self.cpu_s
        )
        self.pause_s = min(max(until_a_limit, _SHORTEST_PAUSE_S), _LONGEST_PAUSE_S)
        if not procfs:
            self.pause_s = _PAUSE_FOR_PS_S

        if self.cpu_s > setup["cpu_s"]:
            return "cpu"
        if memory > setup["memory"]:
            return "memory"
        if os.fstat(self._output).st_size > setup["output"]:
            return "output"
        threads = sum([member.threads for member in members])
        if len(members) > setup["processes"] or threads > setup["threads"]:
            return "processes"
        nameless = self._nameless_bytes(members) if procfs else 0
        if scratch.exceeds(setup["folder"], self._scratch_room - nameless):
            return "scratch"
        if procfs and elapsed_s > _FIRST_QUEUE_LOOK * setup["wall_s"]:
            self._add_queued(members, elapsed_s)
        # Time that a busy machine kept it waiting is not the program's doing.
        if elapsed_s - min(self._queued_s, _MOST_QUEUED * setup["wall_s"]) > setup["wall_s"]:
            return "wall"
        return None

    def _add_queued(self, members: list[family.Member], elapsed_s: float) -> None:
        """Adds the time that the program's threads have waited for a core since the last look."""
        # Threads hand work to each other, as a JVM's do for each collection, so their waits add
        # up. The kernel forgets a thread's wait when it ends, so the sum is kept here.
        for member in members:
            for thread, queued_s in family.seconds_queued(member.pid).items():
                self._queued_s += max(queued_s - self._queued_by_thread.get(thread, 0.0), 0.0)
                self._queued_by_thread[thread] = queued_s
        # Threads that waited side by side earn no allowance for time that is still to come.
        self._queued_s = min(self._queued_s, elapsed_s)

    def _add_cpu(self, members: list[family.Member], reaped_cpu_s: float) -> None:
        # The kernel's own sums miss the children of a parent that ignores SIGCHLD, and ours miss
        # those that came and went between two looks. Neither overcounts, so take the greater.
        self._cpu_by_pid.update({member.pid: member.cpu_s for member in members})
        by_kernel = reaped_cpu_s + sum([each.cpu_s + each.reaped_cpu_s for each in members])
        self.cpu_s = max(self.cpu_s, by_kernel, sum(self._cpu_by_pid.values()))

    def _memory_of(self, members: list[family.Member]) -> int:
        sizes = [member.resident for member in members]
        largest = max(sizes, default=0)
        if sum(sizes) - largest < _NEGLIGIBLE_BYTES:
            return largest
        # Forks share pages, so their resident sizes cannot be added. Between vfork and exec even
        # the proportional sizes count double, so a figure must be seen twice running.
        shared = sum([family.proportional_memory(member.pid) for member in members])
        confirmed, self._last_shared = min(shared, self._last_shared), shared
        return max(largest, confirmed)

    def _nameless_bytes(self, members: list[family.Member]) -> int:
        sizes: dict[tuple[int, int], int] = {}
        for member in members:
            sizes.update(family.nameless_files(member.pid))
        return sum([size for file, size in sizes.items() if file not in self._stream_files])
