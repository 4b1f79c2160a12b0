"""Refuses the system calls that reach past Landlock. See seccomp(2).

The filter is assembled here because the libraries for it need libseccomp, which pip cannot install.
"""

from __future__ import annotations

import ctypes
import errno
import os

from judge.process.inside.linux import call, pack

# Each call is given by its numbers on (x86-64, ARM64); None where it does not exist.
_MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}
_SECCOMP = (317, 277)

_REFUSED = {
    "socket": (41, 198),
    "io_uring_setup": (425, 425),  # a ring makes calls that no filter sees
    "ptrace": (101, 117),
    "process_vm_readv": (310, 270),
    "process_vm_writev": (311, 271),
    "pidfd_send_signal": (424, 424),
    "pidfd_getfd": (438, 438),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # These make or reach objects that outlive the process.
    "shmget": (29, 194),
    "shmat": (30, 196),
    "shmctl": (31, 195),
    "semget": (64, 190),
    "semop": (65, 193),
    "semctl": (66, 191),
    "semtimedop": (220, 192),
    "msgget": (68, 186),
    "msgsnd": (69, 189),
    "msgrcv": (70, 188),
    "msgctl": (71, 187),
    "mq_open": (240, 180),
    "mq_unlink": (241, 181),
}

# Landlock does not guard a file's attributes. These report success and do nothing, so that
# copying a file within the scratch folder still works.
_IGNORED = {
    "chmod": (90, None),
    "fchmod": (91, 52),
    "fchmodat": (268, 53),
    "fchmodat2": (452, 452),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setxattrat": (463, 463),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "removexattrat": (466, 466),
    "file_setattr": (469, 469),
}

_SIGNALLING = {
    "kill": (62, 129),
    "tkill": (200, 130),
    "tgkill": (234, 131),
    "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240),
}

# Allowed only with 0, "myself", as the process.
_ON_ITSELF = {
    "prlimit64": (302, 261),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
}

_SETPRIORITY, _SETPGID, _SOCKETPAIR = (141, 140), (109, 154), (53, 199)
_FCNTL, _IOCTL, _TRUNCATE = (72, 25), (16, 29), (76, 45)
_F_SETOWN_AND_EX = [8, 15]  # the owner of a file is sent signals
_FIOSETOWN_SIOCSPGRP_TIOCSTI = [0x8901, 0x8902, 0x5412]
# SOCK_STREAM and SOCK_SEQPACKET, with or without SOCK_NONBLOCK and SOCK_CLOEXEC
_CONNECTED_KINDS = [kind | flags for kind in (1, 5) for flags in (0, 0o4000, 0o2000000, 0o2004000)]

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16
_ALLOW, _PRETEND = 0x7FFF0000, 0x00050000
_REFUSE = _PRETEND | errno.EPERM
_X32_CALLS = 0x40000000
_SET_MODE_FILTER, _GET_ACTION_AVAIL = 1, 2
_KEEP_SPECULATION = 4  # without it, older kernels slow the program down


def available() -> bool:
    machine = _MACHINES.get(os.uname().machine)
    if machine is None or ctypes.sizeof(ctypes.c_void_p) != 8:
        return False
    try:
        call("syscall", _SECCOMP[machine[0]], _GET_ACTION_AVAIL, 0, pack((_PRETEND, 4)))
    except OSError:
        return False
    return True


def restrict(protected: list[int], *, refuse_truncate: bool) -> None:
    """Installs the filter. The `protected` processes and groups can then not be signalled."""
    column, architecture = _MACHINES[os.uname().machine]
    targets = [-1, *protected, *[-pid for pid in protected]]
    rules: list[tuple[tuple[int, int | None], list[bytes]]] = [
        *[(numbers, [_step(_RETURN, _REFUSE)]) for numbers in _REFUSED.values()],
        *[(numbers, [_step(_RETURN, _PRETEND)]) for numbers in _IGNORED.values()],
        *[(numbers, _by_argument(0, targets, _REFUSE, _ALLOW)) for numbers in _SIGNALLING.values()],
        *[(numbers, _by_argument(0, [0], _ALLOW, _REFUSE)) for numbers in _ON_ITSELF.values()],
        (_SETPRIORITY, [_step(_RETURN, _PRETEND)]),
        # A member of a protected group could signal it as "my own group".
        (_SETPGID, _by_argument(1, protected, _REFUSE, _ALLOW)),
        # A datagram pair can also send to any named socket.
        (_SOCKETPAIR, _by_argument(1, _CONNECTED_KINDS, _ALLOW, _REFUSE)),
        (_FCNTL, _by_argument(1, _F_SETOWN_AND_EX, _REFUSE, _ALLOW)),
        (_IOCTL, _by_argument(1, _FIOSETOWN_SIOCSPGRP_TIOCSTI, _REFUSE, _ALLOW)),
        (_TRUNCATE, [_step(_RETURN, _REFUSE if refuse_truncate else _ALLOW)]),
    ]
    steps = [
        _step(_LOAD, _ARCHITECTURE),
        _step(_JUMP_IF_EQUAL, architecture, 1, 0),
        _step(_RETURN, _REFUSE),
        _step(_LOAD, _NUMBER),
        _step(_JUMP_IF_AT_LEAST, _X32_CALLS, 0, 1),
        _step(_RETURN, _REFUSE),
    ]
    for numbers, body in rules:
        if (number := numbers[column]) is not None:
            steps += [_step(_JUMP_IF_EQUAL, number, 0, len(body)), *body]
    steps.append(_step(_RETURN, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(steps))
    program = pack((len(steps), 8), (ctypes.addressof(code), 8))
    call("syscall", _SECCOMP[column], _SET_MODE_FILTER, _KEEP_SPECULATION, program)


def _by_argument(index: int, values: list[int], if_listed: int, otherwise: int) -> list[bytes]:
    """Builds filter code that branches on the low 32 bits of a call's argument."""
    tests = [_step(_JUMP_IF_EQUAL, value, len(values) - at, 0) for at, value in enumerate(values)]
    load = _step(_LOAD, _ARGUMENTS + 8 * index)
    return [load, *tests, _step(_RETURN, otherwise), _step(_RETURN, if_listed)]


def _step(code: int, operand: int, skip_if_true: int = 0, skip_if_false: int = 0) -> bytes:
    fields = code | skip_if_true << 16 | skip_if_false << 24 | (operand & 0xFFFFFFFF) << 32
    return fields.to_bytes(8, "little")
