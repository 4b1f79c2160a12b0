"""Data that may be too large to hold in memory: an input, an answer or an output."""

import io
from typing import BinaryIO, NamedTuple


class Blob(NamedTuple):
    """Bytes that are held in memory, or else the path of the file that holds them."""

    size: int
    data: bytes | None = None
    path: str = ""
    # Saved by a person: before a run, the engine replaces it with a copy that has no byte-order
    # mark, LF line ends and a last newline. A package's data is marked so only if it has CRLF.
    hand_written: bool = False

    @staticmethod
    def of(data: bytes, *, hand_written: bool = False) -> "Blob":
        return Blob(len(data), data, hand_written=hand_written)

    def open(self) -> BinaryIO:
        return open(self.path, "rb") if self.data is None else io.BytesIO(self.data)

    def read(self, at_most: int | None = None) -> bytes:
        if self.data is not None:
            return self.data[:at_most]
        with open(self.path, "rb", buffering=0) as file:
            return file.readall() if at_most is None else file.read(at_most)
