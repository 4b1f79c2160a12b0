"""Which paths a confined program may open."""

import glob
import os
import site
import sys
from collections.abc import Iterator
from functools import cache

_SYSTEM = (
    *("/usr/bin", "/usr/sbin", "/usr/include", "/usr/share", "/usr/libexec", "/usr/lib*"),
    *("/usr/local/bin", "/usr/local/include", "/usr/local/share", "/usr/local/lib*"),
    *("/bin", "/sbin", "/lib*", "/nix/store"),
    *("/etc/ld.so.*", "/etc/ld-musl-*", "/etc/localtime", "/etc/timezone", "/etc/alternatives"),
    *("/etc/java*", "/etc/pypy*", "/etc/python*", "/etc/ssl/openssl.cnf", "/etc/crypto-policies"),
    *("/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/etc/os-release"),
    # Landlock itself hides the memory, environment and open files of processes outside.
    *("/proc", "/sys/devices/system/cpu", "/sys/fs/cgroup", "/sys/kernel/mm"),
    *("/dev/random", "/dev/urandom"),
)
DEVICES = ("/dev/null", "/dev/zero", "/dev/full")


@cache
def _always_readable() -> tuple[str, ...]:
    python = [
        f"{glob.escape(prefix)}/{part}"
        for prefix in (sys.prefix, sys.base_prefix)
        for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    if site.ENABLE_USER_SITE:
        python.append(glob.escape(site.getusersitepackages()))
    found = [path for pattern in (*_SYSTEM, *python) for path in glob.glob(pattern)]
    return tuple(dict.fromkeys(map(os.path.realpath, found)))


def readable_paths(needed: tuple[str, ...], private: tuple[str, ...]) -> list[str]:
    """Lists the system's paths and `needed`, without any private folder inside them."""
    hidden = [os.path.realpath(path) for path in private]
    roots = (*_always_readable(), *map(os.path.realpath, needed))
    return [path for root in roots for path in _around(root, hidden)]


def _around(root: str, hidden: list[str]) -> Iterator[str]:
    """Yields everything under `root` except the hidden folders, since Landlock can only grant."""
    within = [path for path in hidden if path.startswith(root + "/")]
    if not within:
        yield root
        return
    with os.scandir(root) as entries:
        beside = [entry.path for entry in entries if not entry.is_symlink()]
    for path in beside:
        if path not in within:
            yield from _around(path, within)
