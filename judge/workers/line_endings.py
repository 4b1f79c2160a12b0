"""Normalises a hand-written case file: no BOM, LF line endings, and a final newline."""

from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from judge.model.blob import Blob
from judge.process.streams import INLINE_BYTES

_CHUNK_BYTES = 1 << 20


def clean_bytes(data: bytes) -> bytes:
    if data.endswith(b"\n") and b"\r" not in data and not data.startswith(BOM_UTF8):
        return data  # nearly always, and on the path of every run
    return b"".join(_clean([data]))


def clean_if_small(blob: Blob) -> Blob:
    """Cleans a case for display. A large one is returned as it was saved."""
    if blob.hand_written and blob.size <= INLINE_BYTES:
        return Blob.of(clean_bytes(blob.read()))
    return blob


def clean_file(blob: Blob, spare_path: str) -> Blob:
    """Returns the blob if it is clean already, or else a clean copy written to `spare_path`."""
    if all(a == b for a, b in zip_longest(_chunks(blob), _clean(_chunks(blob)))):
        return blob._replace(hand_written=False)
    with open(spare_path, "wb") as file:
        file.writelines(_clean(_chunks(blob)))
        return Blob(file.tell(), path=spare_path)


def _chunks(blob: Blob) -> Iterator[bytes]:
    with blob.open() as file:
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk + file.read(1) if chunk.endswith(b"\r") else chunk


def _clean(chunks: Iterable[bytes]) -> Iterator[bytes]:
    chunk = b""
    for number, raw in enumerate(chunks):
        chunk = raw if number else raw.removeprefix(BOM_UTF8)
        if b"\r" in chunk:
            chunk = chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        yield chunk
    if chunk and not chunk.endswith(b"\n"):
        yield b"\n"
