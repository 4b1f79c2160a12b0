"""Cuts excerpts and computes fingerprints: what is kept of an output after judging."""

from judge.checking.compare.window_reader import WindowReader, single_spaced
from judge.model.blob import Blob
from judge.model.result import Excerpt

_BEFORE, _AFTER = 240, 400  # bytes around the mark
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))  # of UTF-8


def excerpt(blob: Blob, offset: int | None) -> Excerpt:
    """Cuts out the part around `offset`, or the start if it is None, on character boundaries."""
    if blob.size <= _BEFORE + _AFTER:
        data = blob.read()
        return Excerpt(data, 0, blob.size, 1, None if offset is None else min(offset, len(data)))
    mark = min(offset or 0, blob.size)
    start = max(0, mark - _BEFORE)
    with WindowReader(blob) as reader:
        if start:
            lead = reader.read(start - 1, mark - start + 1)
            newline = lead.find(b"\n")
            start += newline if newline >= 0 else _rest_of_character(lead[1:])
        end = max(mark, _BEFORE) + _AFTER
        end += _rest_of_character(reader.read(end, 3))
        data = reader.read(start, end - start)
        line = reader.count(b"\n", 0, start) + 1
    return Excerpt(data, start, blob.size, line, None if offset is None else mark - start)


def fingerprint(output: Blob) -> int:
    """Hashes an output's tokens, to the same value in every process and on every machine."""
    from hashlib import blake2b

    digest = blake2b(digest_size=8)
    with WindowReader(output) as reader:
        for piece in single_spaced(reader.chunks()):
            digest.update(piece)
    return int.from_bytes(digest.digest(), signed=True)


def _rest_of_character(data: bytes) -> int:
    return len(data[:3]) - len(data[:3].lstrip(_CONTINUATION_BYTES))
