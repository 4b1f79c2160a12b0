"""Packing needs no Dask: two stores stand for the two sides."""

import os

import pytest

from judge.cache import cache_folder
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.program import Language, Program
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.workers.cluster.serialize import Serializer
from judge.workers.cluster.store import CHUNK_BYTES, Store, chunks, new_transfer

PROGRAM = Program("a.sh", Language("sh", (".sh",), ("sh",)), "a.sh", (("a.sh", b"#" * 9000),))


@pytest.fixture
def sides(tmp_path):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    return Serializer(Store(f"{tmp_path}/here"), "here"), Serializer(Store(f"{tmp_path}/there"))


def saved(path, data, **marks):
    path.write_bytes(data)
    return Blob(len(data), path=str(path), **marks)


def cross(value, sender, receiver):
    """What arrives, and how many bytes it took."""
    payload, transfer = sender.serialize(value), new_transfer()
    sent = len(payload.pickled) + sum(map(len, payload.inline_content.values()))
    for chunk in chunks(receiver.receive(payload)):
        pieces = sender.store.read(chunk)
        assert sum(map(len, pieces)) <= CHUNK_BYTES
        sent += sum(map(len, pieces))
        receiver.store.write(chunk, pieces, transfer)
    return receiver.deserialize(payload), sent


@pytest.mark.parametrize("size", [0, 1, 512, 513, CHUNK_BYTES, 2 * CHUNK_BYTES + 1])
def test_a_file_arrives_whole_and_needs_nothing_of_the_sender(sides, tmp_path, size):
    data = os.urandom(size)
    arrived, _ = cross(saved(tmp_path / "1.in", data, hand_written=True), *sides)
    (tmp_path / "1.in").unlink()
    assert (arrived.size, arrived.read(), arrived.hand_written) == (size, data, True)


def test_inline_data_stays_inline(sides):
    value = [Blob.of(b"x" * 70_000, hand_written=True), Blob.of(b"y"), PROGRAM]
    assert cross(value, *sides)[0] == value


def test_content_travels_once_under_any_name_and_does_not_travel_back(sides, tmp_path):
    data = os.urandom(1 << 20)
    arrived, first = cross((PROGRAM, saved(tmp_path / "a", data)), *sides)
    _, second = cross((PROGRAM, saved(tmp_path / "b", data), Blob.of(data)), *sides)
    _, back = cross(arrived, *reversed(sides))
    assert first > len(data) + len(PROGRAM.source)
    assert max(second, back) < 500


def test_a_file_from_the_cache_outlives_the_store(sides, tmp_path):
    cache_folder().mkdir(parents=True, exist_ok=True)
    data = os.urandom(2000)
    arrived, _ = cross(saved(cache_folder() / data[:8].hex(), data), *sides)
    assert arrived.path.startswith(f"{cache_folder()}/received/")
    assert arrived.read() == data


def test_a_file_that_changes_on_the_way_is_refused(sides, tmp_path):
    sender, receiver = sides
    payload = sender.serialize(saved(tmp_path / "1.in", b"a" * (1 << 20)))
    (tmp_path / "1.in").write_bytes(b"b")
    (chunk,) = chunks(receiver.receive(payload))
    with pytest.raises(JudgeError, match="changed while"):
        receiver.store.write(chunk, sender.store.read(chunk), new_transfer())


def test_results_are_stamped_wherever_they_lie_and_only_once(sides):
    arrived, _ = cross({"deep": [Result(Verdict.AC), Result(Verdict.WA, worker="other")]}, *sides)
    assert [result.worker for result in arrived["deep"]] == ["here", "other"]
