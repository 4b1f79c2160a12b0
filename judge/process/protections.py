"""What confinement promises, given the features that the system has."""

from collections.abc import Mapping
from typing import NamedTuple


class Protection(NamedTuple):
    name: str
    promise: str
    in_force: bool
    needs: str


def protections_from(features: Mapping[str, int]) -> tuple[Protection, ...]:
    """Lists each protection, and whether these system features put it in force."""
    landlock, seccomp = features["landlock"], bool(features["seccomp"])
    return (
        Protection(
            "files",
            "writes only in its scratch folder; reads only its own files and its runtime",
            landlock > 0,
            "Landlock (Linux 5.13)",
        ),
        Protection(
            "file attributes",
            "cannot change the mode, owner or times of any file",
            seccomp,
            "seccomp on x86-64 or ARM64",
        ),
        Protection("network", "cannot open a socket", seccomp, "seccomp on x86-64 or ARM64"),
        Protection(
            "signals",
            "cannot signal the judge or any other process outside its own",
            seccomp and landlock >= 6,
            "seccomp, and Landlock from Linux 6.12",
        ),
        Protection(
            "leftovers",
            "leaves nothing running, and all its processes count toward its limits",
            bool(features["subreaper"]),
            "Linux with /proc",
        ),
        Protection("environment", "sees none of your environment variables", True, "any system"),
        Protection(
            "limits",
            "is stopped past its time, memory, output, scratch space or process count",
            True,
            "any system",
        ),
    )
