"""Limits the files that this process and its descendants can open. See landlock(7)."""

from __future__ import annotations

import os
import stat

from judge.process.inside.linux import call, pack

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_RULE_PATH_BENEATH = 1

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1 << 0, 1 << 1, 1 << 2, 1 << 3
_MAKE_CHAR, _MAKE_BLOCK, _TRUNCATE, _IOCTL_DEV = 1 << 6, 1 << 11, 1 << 14, 1 << 15
_READING = _EXECUTE | _READ_FILE | _READ_DIR
_FOR_FILES = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE | _IOCTL_DEV
_RIGHTS_IN_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # 16 from then on
_TCP_BIND_AND_CONNECT = 0b11
_ABSTRACT_SOCKETS_AND_SIGNALS = 0b11

TRUNCATE_VERSION = 3
NETWORK_VERSION = 4
SCOPE_VERSION = 6
FIRST_KEPT = 64  # the descriptors below are left to the launcher and its programs


def version() -> int:
    """Returns the kernel's Landlock ABI version, or 0 if it has none."""
    try:
        return call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def restrict(abi: int, readable: list[str], writable: list[str]) -> int:
    """Confines this process. Returns a number above the descriptors that must stay open.

    Raises OSError if a rule turns out to have no effect.
    """
    handled = (1 << _RIGHTS_IN_VERSION.get(abi, 16)) - 1
    attributes = pack(
        (handled, 8),
        (_TCP_BIND_AND_CONNECT if abi >= NETWORK_VERSION else 0, 8),
        (_ABSTRACT_SOCKETS_AND_SIGNALS if abi >= SCOPE_VERSION else 0, 8),
    )
    ruleset = call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    rules = [(path, _READING) for path in readable]
    rules += [(path, handled & ~(_MAKE_CHAR | _MAKE_BLOCK)) for path in writable]
    for kept_as, (path, rights) in enumerate(rules, FIRST_KEPT):
        _allow(ruleset, path, rights, kept_as)
    call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    for path, _ in rules:
        _require_opens(path)
    return FIRST_KEPT + len(rules)


def _allow(ruleset: int, path: str, rights: int, kept_as: int) -> None:
    try:
        target = os.open(path, os.O_PATH)
    except OSError:
        return  # the lists cover many systems, and none has every path
    if not stat.S_ISDIR(os.fstat(target).st_mode):
        rights &= _FOR_FILES
    call("syscall", _ADD_RULE, ruleset, _RULE_PATH_BENEATH, pack((rights, 8), (target, 4)), 0)
    # A rule belongs to an inode. On 9P, as under /mnt/c in WSL2, that lasts only while it is open.
    try:  # noqa: SIM105
        os.dup2(target, kept_as, inheritable=False)
    except OSError:
        pass  # past the limit on descriptors; `_require_opens` finds out if that matters
    os.close(target)


def _require_opens(path: str) -> None:
    try:
        os.close(os.open(path, os.O_RDONLY | os.O_NONBLOCK))
    except PermissionError:
        if os.access(path, os.R_OK):  # which asks the file's mode, and not Landlock
            raise OSError(
                f"Landlock does not work on the file system of {path}; move that to another one"
            ) from None
    except OSError:
        pass  # it does not exist, or is no file
