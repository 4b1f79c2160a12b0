"""Packs any unit or outcome for the other side, with keys in place of its programs and data."""

import io
import pickle
from typing import Any, NamedTuple

from judge.engine.cluster.store import Sizes, Span, Store, new_transfer
from judge.model.blob import Blob
from judge.model.program import Language, Program
from judge.model.result import Result

_UNKEYED_BYTES = 512  # for data this small, a key and a file cost more than sending it again
_ENCLOSED_BYTES = 1 << 19


class Parcel(NamedTuple):
    pickled: bytes
    sizes: Sizes  # of all the content that it refers to
    enclosed: dict[str, bytes]  # small content that nobody has been sent yet: it saves a trip
    languages: frozenset[Language]  # of its programs


class _BlobKey(NamedTuple):
    key: str
    size: int
    hand_written: bool
    inline: bool


class Packer:
    """Thread-safe. On a worker, it writes `worker_name` into every result that it packs."""

    def __init__(self, store: Store, worker_name: str = "") -> None:
        self.store = store
        self.worker_name = worker_name
        self._program_keys: dict[Program, tuple[str, int]] = {}
        self._programs: dict[str, Program] = {}

    def pack(self, value: object) -> Parcel:
        buffer = io.BytesIO()
        pickler = _Pickler(buffer, self)
        pickler.dump(value)
        room, load = _ENCLOSED_BYTES, []
        for key in pickler.new_keys:
            if (size := pickler.sizes[key]) <= room:
                room -= size
                load.append(Span(key, 0, size, True))
        enclosed = dict(zip((span.key for span in load), self.store.read(load), strict=True))
        return Parcel(buffer.getvalue(), pickler.sizes, enclosed, frozenset(pickler.languages))

    def receive(self, parcel: Parcel) -> Sizes:
        """Stores what is enclosed. Gives the content that must still come before `unpack`."""
        lacking = self.store.lacking(parcel.sizes)
        for key, data in parcel.enclosed.items():
            if size := lacking.pop(key, 0):
                self.store.write([Span(key, 0, size, True)], [data], new_transfer())
        return lacking

    def unpack(self, parcel: Parcel) -> Any:
        return _Unpickler(io.BytesIO(parcel.pickled), self).load()

    def add_program(self, program: Program) -> tuple[str, int, bool]:
        """Its key, its size, and whether it is new here."""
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
    def __init__(self, buffer: io.BytesIO, packer: Packer) -> None:
        super().__init__(buffer, pickle.HIGHEST_PROTOCOL)
        self._packer = packer
        self.sizes: dict[str, int] = {}
        self.new_keys: list[str] = []
        self.languages: set[Language] = set()

    def persistent_id(self, value: Any) -> str | _BlobKey | None:
        if type(value) is Program:
            key, size, is_new = self._packer.add_program(value)
            self.languages.add(value.language)
            self._refer(key, size, is_new)
            return key
        if type(value) is Blob and value.size > _UNKEYED_BYTES:
            key, is_new = self._packer.store.add(value)
            self._refer(key, value.size, is_new)
            return _BlobKey(key, value.size, value.hand_written, value.data is not None)
        return None

    def reducer_override(self, value: Any) -> Any:
        if type(value) is Blob and value.data is None:
            data = value.read()
            return Blob, (len(data), data, "", value.hand_written)
        if type(value) is Result and not value.worker:
            return Result, tuple(value._replace(worker=self._packer.worker_name))
        return NotImplemented

    def _refer(self, key: str, size: int, is_new: bool) -> None:
        self.sizes[key] = size
        if is_new:
            self.new_keys.append(key)


class _Unpickler(pickle.Unpickler):
    def __init__(self, buffer: io.BytesIO, packer: Packer) -> None:
        super().__init__(buffer)
        self._packer = packer

    def persistent_load(self, reference: str | _BlobKey) -> Program | Blob:
        if isinstance(reference, str):
            return self._packer.program(reference)
        key, size, hand_written, inline = reference
        blob = Blob(size, path=self._packer.store.path(key), hand_written=hand_written)
        return Blob.of(blob.read(), hand_written=hand_written) if inline else blob
