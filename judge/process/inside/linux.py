"""The Linux calls that Python does not wrap."""

from __future__ import annotations

import ctypes
import os

libc = ctypes.CDLL(None, use_errno=True)

_PR_SET_CHILD_SUBREAPER = 36
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_OVERRIDE = 1 << 1
_CLONE_NEWNS = 0x00020000
_CLONE_NEWUSER = 0x10000000
_MS_BIND = 0x1000
_PIDFD_OPEN = 434
_MFD_CLOEXEC = 1


def call(function: str, *arguments: int | bytes | ctypes.Array[ctypes.c_char] | None) -> int:
    """Calls into the C library, and raises OSError if that fails."""
    words = [ctypes.c_long(word) if isinstance(word, int) else word for word in arguments]
    result: int = getattr(libc, function)(*words)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{function}: {os.strerror(code)}")
    return result


def pack(*fields: tuple[int, int]) -> bytes:
    """Builds a C structure with no padding, from (value, size in bytes) pairs."""
    return b"".join([value.to_bytes(size, "little") for value, size in fields])


def adopt_orphans() -> None:
    """Makes every descendant that loses its parent a child of this process."""
    call("prctl", _PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def pidfd_open(pid: int) -> int:
    """Calls pidfd_open(2) directly, since some builds of Python, such as conda's, lack it."""
    return call("syscall", _PIDFD_OPEN, pid, 0)


def memfd_create(name: str) -> int:
    return call("memfd_create", name.encode(), _MFD_CLOEXEC)


def give_up_privileges() -> None:
    """Drops all of root's capabilities except opening other users' files.

    Landlock then narrows that one.
    """
    call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    header = pack((_CAPABILITY_VERSION_3, 4), (0, 4))
    held = ctypes.create_string_buffer(24)
    call("capget", header, held)
    kept = held.raw[0] & _CAP_DAC_OVERRIDE
    call("capset", header, pack((kept, 4), (kept, 4), (0, 16)))


def set_thread_stack(size: int) -> None:
    """Sets the default stack size of new threads, which libc fixed when the zygote started."""
    attributes = ctypes.create_string_buffer(128)
    call("pthread_attr_init", attributes)
    call("pthread_attr_setstacksize", attributes, size)
    call("pthread_setattr_default_np", attributes)


def mount_as_shared_memory(folder: str) -> None:
    """Mounts `folder` at /dev/shm, for this process and its descendants only."""
    user, group = os.geteuid(), os.getegid()
    call("unshare", _CLONE_NEWUSER | _CLONE_NEWNS)
    for name, text in (
        ("setgroups", "deny"),
        ("uid_map", f"{user} {user} 1"),
        ("gid_map", f"{group} {group} 1"),
    ):
        with open(f"/proc/self/{name}", "w") as file:
            file.write(text)
    call("mount", os.fsencode(folder), b"/dev/shm", None, _MS_BIND, None)
