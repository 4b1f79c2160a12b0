"""Finds which protections this system offers, and applies them to a launcher."""

from __future__ import annotations

import os
import resource
import sys

from judge.process.inside import landlock, linux, seccomp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def probe(switched_off: list[str]) -> dict[str, int]:
    """Returns each protection's version, or 0 if it is missing. Makes the caller a subreaper."""
    features = dict.fromkeys(("landlock", "seccomp", "subreaper", "procfs", "pidfd"), 0)
    if sys.platform == "linux" and "linux" not in switched_off:
        features["landlock"] = landlock.version()
        features["seccomp"] = seccomp.available()
        features["procfs"] = os.path.exists("/proc/self/stat")
        try:
            linux.adopt_orphans()
            features["subreaper"] = features["procfs"]
            os.close(linux.pidfd_open(os.getpid()))
            features["pidfd"] = 1
        except OSError:
            pass
    return {name: 0 if name in switched_off else level for name, level in features.items()}


def confine(setup: dict[str, Any]) -> int:
    """Applies the protections to this process, and returns a number above all its descriptors.

    Raises OSError if a promised protection fails.
    """
    features = setup["features"]
    descriptors = landlock.FIRST_KEPT
    _limit(resource.RLIMIT_CORE, 0, hard_too=True)
    _limit(resource.RLIMIT_FSIZE, max(setup["output"], setup["scratch"]) + 1, hard_too=True)
    # The hard limit stays: solutions often raise their own stack, and fail if that is refused.
    _limit(resource.RLIMIT_STACK, setup["stack"], hard_too=False)
    if features["subreaper"]:
        linux.adopt_orphans()
        linux.set_thread_stack(setup["stack"])
    if features["landlock"] and setup["shared_memory"]:
        try:  # noqa: SIM105
            linux.mount_as_shared_memory(setup["folder"])
        except OSError:
            pass  # no user namespaces here: /dev/shm stays closed, as the docs say
    if features["landlock"] or features["seccomp"]:
        linux.give_up_privileges()
    if features["landlock"]:
        descriptors = landlock.restrict(features["landlock"], setup["readable"], setup["writable"])
    if features["seccomp"]:
        seccomp.restrict(
            [os.getpid(), os.getppid(), *setup["protected"]],
            refuse_truncate=features["landlock"] < landlock.TRUNCATE_VERSION,
        )
    return descriptors


def _limit(kind: int, wanted: int, *, hard_too: bool) -> None:
    hard = resource.getrlimit(kind)[1]
    value = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:  # noqa: SIM105
        resource.setrlimit(kind, (value, value if hard_too else hard))
    except (OSError, ValueError):
        pass  # the watchdog holds the sizes anyway, and the judge reports a smaller stack
