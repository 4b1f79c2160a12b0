"""The limits on one run, and their defaults."""

from typing import NamedTuple


class Limits(NamedTuple):
    time_s: float = 2.0  # CPU, over all threads and child processes
    memory_mib: float = 256  # resident
    output_mib: float = 64
    scratch_mib: float = 256  # all files together
    processes: int = 64
    threads: int = 1024

    @property
    def wall_s(self) -> float:
        return 2 * self.time_s + 1
