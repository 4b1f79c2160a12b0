"""Stores files by content key, and splits them into chunks for transfer."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from judge import cache
from judge.model.blob import Blob
from judge.model.errors import JudgeError

CHUNK_BYTES = 4 << 20
_LEAST_WEIGHT = 2048  # so that a chunk of tiny files is not a very long list
# Starts the key of a file that lies in the cache. Its copy goes in the other side's cache, since a
# report may read a generated case after the pool has closed.
_CACHED = "cached-"
_CACHE_KIND, _CACHED_FILE = "received", "data"

Sizes = Mapping[str, int]  # by key


class Span(NamedTuple):
    key: str
    start: int
    end: int
    is_last: bool


def chunks(sizes: Sizes) -> Iterator[list[Span]]:
    """Groups small files and splits large ones, so that neither side holds much at once."""
    chunk: list[Span] = []
    weight = 0
    for key, size in sizes.items():
        for start in range(0, size, CHUNK_BYTES):
            end = min(start + CHUNK_BYTES, size)
            if chunk and weight + end - start > CHUNK_BYTES:
                yield chunk
                chunk, weight = [], 0
            chunk.append(Span(key, start, end, end == size))
            weight += max(end - start, _LEAST_WEIGHT)
    if chunk:
        yield chunk


class Store:
    """One side's files. Received ones go in `folder`, which programs must not read. Thread-safe."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._cache = f"{cache.cache_folder()}/"
        self._paths: dict[str, str] = {}  # by key
        self._keys: dict[tuple[str, int], str] = {}  # by path and time of change

    def add(self, blob: Blob) -> tuple[str, bool]:
        """Registers a blob, leaving a file where it is.

        Returns its key, and whether it is new here.
        """
        if blob.data is not None:
            key = cache.blob_digest(blob)
        elif known := self._keys.get(version := _version(blob.path)):
            return known, False
        else:
            prefix = _CACHED if blob.path.startswith(self._cache) else ""
            key = prefix + cache.blob_digest(blob)
        is_new = key not in self._paths
        if blob.data is None:
            self._paths.setdefault(key, blob.path)
            self._keys[version] = key
        elif is_new:
            self.write([Span(key, 0, blob.size, True)], [blob.data], new_transfer())
        return key, is_new

    def path(self, key: str) -> str:
        return self._paths[key]

    def missing_content(self, sizes: Sizes) -> dict[str, int]:
        return {key: size for key, size in sizes.items() if not self._has(key)}

    def read(self, chunk: Sequence[Span]) -> list[bytes]:
        pieces = []
        for key, start, end, _ in chunk:
            with open(self._paths[key], "rb") as file:
                file.seek(start)
                pieces.append(file.read(end - start))
        return pieces

    def write(self, chunk: Sequence[Span], pieces: Sequence[bytes], transfer: str) -> None:
        """Writes one received chunk. `transfer` tells apart two senders of the same file."""
        for span, piece in zip(chunk, pieces, strict=True):
            partial = f"{self._folder}/{span.key}.{transfer}"
            with open(partial, "ab") as file:
                file.write(piece)
            if span.is_last:
                self._complete(span.key, Blob(span.end, path=partial))

    def _complete(self, key: str, partial: Blob) -> None:
        if cache.blob_digest(partial) != key.removeprefix(_CACHED):
            raise JudgeError("a case file changed while it was being judged; run the command again")
        if key.startswith(_CACHED):

            def fill(folder: Path) -> None:
                shutil.move(partial.path, folder / _CACHED_FILE)

            self._remember(key, str(cache.entry(_CACHE_KIND, key, fill) / _CACHED_FILE))
        else:
            os.replace(partial.path, path := f"{self._folder}/{key}")
            self._remember(key, path)

    def _has(self, key: str) -> bool:
        may_be_cached = key not in self._paths and key.startswith(_CACHED)
        if may_be_cached and (folder := cache.find(_CACHE_KIND, key)):
            self._remember(key, str(folder / _CACHED_FILE))
        return key in self._paths

    def _remember(self, key: str, path: str) -> None:
        self._keys[_version(path)] = key
        self._paths[key] = path


def new_transfer() -> str:
    return os.urandom(8).hex()


def _version(path: str) -> tuple[str, int]:
    return path, os.stat(path).st_mtime_ns
