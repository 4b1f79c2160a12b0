"""The nameless files that hold a program's input and output."""

import os
import select
from collections.abc import Sequence
from typing import BinaryIO

from judge.model.blob import Blob

INLINE_BYTES = 1 << 16  # larger data stays in a file
_CHUNK_BYTES = 1 << 20


class Stream:
    """A temporary file, in memory or on disk, that holds a program's input or output.

    It is a regular file whose path does not lead to the workspace. Landlock lets a program open it
    again as /dev/stdin, which it would not allow for a real case.
    """

    def __init__(self, folder: str, *, in_memory: bool) -> None:
        self._named = not in_memory
        if in_memory:
            self.descriptor = _memory_file("stream")
            self.path = f"/proc/self/fd/{self.descriptor}"
        else:
            import tempfile

            self.descriptor, self.path = tempfile.mkstemp(dir=folder)

    def fill(self, blob: Blob) -> None:
        if blob.data is not None and blob.size <= INLINE_BYTES:
            os.write(self.descriptor, blob.data)
        else:
            with open(self.descriptor, "wb", closefd=False) as file:
                copy(blob, file)
        os.lseek(self.descriptor, 0, os.SEEK_SET)

    def content(self) -> Blob:
        """Returns the stream's data.

        If it is large, it is valid only until the stream is closed.
        """
        size = os.lseek(self.descriptor, 0, os.SEEK_END)
        if size > INLINE_BYTES:
            return Blob(size, path=self.path)
        return Blob.of(os.pread(self.descriptor, size, 0))

    def close(self) -> None:
        os.close(self.descriptor)
        if self._named:
            try:  # noqa: SIM105
                os.unlink(self.path)
            except FileNotFoundError:
                pass  # the zygote has already removed its folder


def _memory_file(name: str) -> int:
    if hasattr(os, "memfd_create"):
        return os.memfd_create(name)
    from judge.process.inside.linux import memfd_create

    return memfd_create(name)


def copy(blob: Blob, target: BinaryIO) -> None:
    with blob.open() as source:
        while chunk := source.read(_CHUNK_BYTES):
            target.write(chunk)


def ready_to_read(descriptors: Sequence[int], seconds: float | None = None) -> list[int]:
    """Waits until any descriptor is readable. Unlike `select`, it takes those above 1,023."""
    poller = select.poll()
    for descriptor in descriptors:
        poller.register(descriptor, select.POLLIN)
    return [descriptor for descriptor, _ in poller.poll(seconds and seconds * 1000)]
