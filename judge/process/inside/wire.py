"""Messages of plain data, with open files, over a Unix socket."""

from __future__ import annotations

import _socket
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

HEADER_BYTES = 8
MARSHAL_VERSION = 4  # the two sides may be different Pythons
_DESCRIPTOR_BYTES = 4
_ROOM_FOR_DESCRIPTORS = _socket.CMSG_SPACE(4 * _DESCRIPTOR_BYTES)
_CLOSE_ON_EXEC = getattr(_socket, "MSG_CMSG_CLOEXEC", 0)


def frame(message: Any) -> bytes:
    body = marshal.dumps(message, MARSHAL_VERSION)
    return len(body).to_bytes(HEADER_BYTES, "big") + body


def send(channel: _socket.socket, message: Any, descriptors: Sequence[int] = ()) -> None:
    data = frame(message)
    if descriptors:
        packed = b"".join([fd.to_bytes(_DESCRIPTOR_BYTES, sys.byteorder) for fd in descriptors])
        data = data[channel.sendmsg([data], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, packed)]) :]
    if data:
        channel.sendall(data)


def receive(channel: _socket.socket) -> tuple[Any, list[int]]:
    """Reads the next message and its descriptors. Raises EOFError if the other side has gone.

    The sides take turns, so one read never reaches into the following message.
    """
    data, ancillary, _, _ = channel.recvmsg(400, _ROOM_FOR_DESCRIPTORS, _CLOSE_ON_EXEC)
    descriptors = [fd for _, _, packed in ancillary for fd in memoryview(packed).cast("i")]
    if not _CLOSE_ON_EXEC:
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
    if len(data) < HEADER_BYTES:
        raise EOFError
    missing = int.from_bytes(data[:HEADER_BYTES], "big") + HEADER_BYTES - len(data)
    parts = [data[HEADER_BYTES:]]
    while missing > 0:
        parts.append(channel.recv(missing, _socket.MSG_WAITALL))
        if not parts[-1]:
            raise EOFError
        missing -= len(parts[-1])
    return marshal.loads(b"".join(parts)), descriptors
