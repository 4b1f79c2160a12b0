"""Pickles a task or an outcome, with content keys in place of its programs and data."""

import io
import pickle
from typing import Any, NamedTuple

from judge.model.blob import Blob
from judge.model.program import Language, Program
from judge.model.result import Result
from judge.workers.cluster.store import Sizes, Span, Store, new_transfer

_UNKEYED_BYTES = 512  # for data this small, a key and a file cost more than sending it again
_INLINE_CONTENT_BYTES = 1 << 19


class Payload(NamedTuple):
    pickled: bytes
    sizes: Sizes  # of all the content that it refers to
    inline_content: dict[str, bytes]  # small content that nobody has been sent yet: it saves a trip
    languages: frozenset[Language]  # of its programs


class _BlobKey(NamedTuple):
    key: str
    size: int
    hand_written: bool
    inline: bool


class Serializer:
    """Serializes for the other side. On a worker it names that worker in every result."""

    def __init__(self, store: Store, worker_name: str = "") -> None:
        self.store = store
        self.worker_name = worker_name
        self._program_keys: dict[Program, tuple[str, int]] = {}
        self._programs: dict[str, Program] = {}

    def serialize(self, value: object) -> Payload:
        buffer = io.BytesIO()
        pickler = _Pickler(buffer, self)
        pickler.dump(value)
        room, chunk = _INLINE_CONTENT_BYTES, []
        for key in pickler.new_keys:
            if (size := pickler.sizes[key]) <= room:
                room -= size
                chunk.append(Span(key, 0, size, True))
        inline_content = dict(
            zip((span.key for span in chunk), self.store.read(chunk), strict=True)
        )
        return Payload(
            buffer.getvalue(), pickler.sizes, inline_content, frozenset(pickler.languages)
        )

    def receive(self, payload: Payload) -> Sizes:
        """Stores a payload's inline content, and returns the keys that are still missing."""
        missing_content = self.store.missing_content(payload.sizes)
        for key, data in payload.inline_content.items():
            if size := missing_content.pop(key, 0):
                self.store.write([Span(key, 0, size, True)], [data], new_transfer())
        return missing_content

    def deserialize(self, payload: Payload) -> Any:
        return _Unpickler(io.BytesIO(payload.pickled), self).load()

    def add_program(self, program: Program) -> tuple[str, int, bool]:
        """Stores a program. Returns its key, its size, and whether it is new here."""
        if known := self._program_keys.get(program):
            return *known, False
        blob = Blob.of(pickle.dumps(program))
        key, is_new = self.store.add(blob)
        self._program_keys[program] = key, blob.size
        self._programs[key] = program
        return key, blob.size, is_new

    def program(self, key: str) -> Program:
        if key not in self._programs:
            with open(self.store.path(key), "rb") as file:
                self._programs[key] = pickle.load(file)
        return self._programs[key]


class _Pickler(pickle.Pickler):
    def __init__(self, buffer: io.BytesIO, serializer: Serializer) -> None:
        super().__init__(buffer, pickle.HIGHEST_PROTOCOL)
        self._serializer = serializer
        self.sizes: dict[str, int] = {}
        self.new_keys: list[str] = []
        self.languages: set[Language] = set()

    def persistent_id(self, value: Any) -> str | _BlobKey | None:
        if type(value) is Program:
            key, size, is_new = self._serializer.add_program(value)
            self.languages.add(value.language)
            self._refer(key, size, is_new)
            return key
        if type(value) is Blob and value.size > _UNKEYED_BYTES:
            key, is_new = self._serializer.store.add(value)
            self._refer(key, value.size, is_new)
            return _BlobKey(key, value.size, value.hand_written, value.data is not None)
        return None

    def reducer_override(self, value: Any) -> Any:
        if type(value) is Blob and value.data is None:
            data = value.read()
            return Blob, (len(data), data, "", value.hand_written)
        if type(value) is Result and not value.worker:
            return Result, tuple(value._replace(worker=self._serializer.worker_name))
        return NotImplemented

    def _refer(self, key: str, size: int, is_new: bool) -> None:
        self.sizes[key] = size
        if is_new:
            self.new_keys.append(key)


class _Unpickler(pickle.Unpickler):
    def __init__(self, buffer: io.BytesIO, serializer: Serializer) -> None:
        super().__init__(buffer)
        self._serializer = serializer

    def persistent_load(self, reference: str | _BlobKey) -> Program | Blob:
        if isinstance(reference, str):
            return self._serializer.program(reference)
        key, size, hand_written, inline = reference
        blob = Blob(size, path=self._serializer.store.path(key), hand_written=hand_written)
        return Blob.of(blob.read(), hand_written=hand_written) if inline else blob
