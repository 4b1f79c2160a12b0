"""Sends a task to some worker, with the content that it needs, and fetches its outcome."""

# mypy: untyped-calls-exclude="distributed"

import asyncio
import itertools
from typing import Any

from distributed import Client, KilledWorker

from judge.model.errors import JudgeError
from judge.workers.cluster import worker_session
from judge.workers.cluster.remote_workers import (
    RemoteWorker,
    RemoteWorkers,
    WorkerLost,
    while_present,
)
from judge.workers.cluster.serialize import Payload, Serializer
from judge.workers.cluster.store import Sizes, Store, chunks, new_transfer
from judge.workers.cluster.worker_session import MissingContent, NoSession, NoToolchain, Reply
from judge.workers.pool import Task

_MOST_LOSSES = 5  # for one task; past that, it may well be what ends the workers
_LOSS_PAUSE_S = 0.5  # for the scheduler to notice too
_CHUNKS_AT_ONCE = 4  # bounds the client's memory, however many workers there are


class Dispatcher:
    """Submits tasks to Dask, which chooses the worker, and retries if that worker dies.

    The client has a copy of all content. A worker that lacks some says so, and is sent it.
    """

    def __init__(self, client: Client, workers: RemoteWorkers, serializer: Serializer) -> None:
        self._client, self._workers, self._serializer = client, workers, serializer
        self._numbers = itertools.count()
        self._transfer_slots = asyncio.Semaphore(_CHUNKS_AT_ONCE)

    async def dispatch(self, task: Task[Any]) -> Any:
        payload = await asyncio.to_thread(self._serializer.serialize, task)
        for _ in range(_MOST_LOSSES):
            try:
                outcome = await self._attempt(payload)
            except WorkerLost as loss:
                lost = str(loss)
                await asyncio.sleep(_LOSS_PAUSE_S)
            except KilledWorker as loss:
                lost = loss.last_worker.address
                break  # Dask has tried several workers already
            else:
                return await asyncio.to_thread(self._serializer.deserialize, outcome)
        raise JudgeError(
            f"workers keep dying or dropping out on the same work, the last being {lost}; "
            "see their logs"
        )

    async def _attempt(self, payload: Payload) -> Payload:
        """Runs a task on some worker, and downloads all the content of its outcome."""
        prepared: RemoteWorker | None = None
        while True:
            address, answer = await self._submit(payload, prepared)
            prepared = worker = await self._workers.worker(address)
            if isinstance(answer, NoSession):
                await self._workers.open_session(worker)
                continue
            payload = payload._replace(inline_content={})
            if isinstance(answer, Payload):
                await self._download(
                    worker, await asyncio.to_thread(self._serializer.receive, answer)
                )
                return answer
            if isinstance(answer, MissingContent):
                await self._upload(worker, answer.sizes)
            elif isinstance(answer, NoToolchain):
                self._workers.record_missing(worker, answer)
            else:
                raise worker.with_name_in(answer)

    async def _submit(self, payload: Payload, prepared: RemoteWorker | None) -> Reply:
        able = self._workers.able_to_run(payload.languages)
        chosen = [prepared] if prepared and (able is None or prepared in able) else able
        future = self._client.submit(
            worker_session.perform,
            self._client.id,
            payload,
            key=(f"judge-{self._client.id}", next(self._numbers)),
            workers=chosen and [worker.address for worker in chosen],
            allow_other_workers=bool(chosen and not able),
        )
        try:
            # Even a mere preference strands a task, if at some moment there is no worker at all.
            reply: Reply = await (while_present(chosen, future) if chosen else future)
        finally:
            future.release()
        return reply

    async def _upload(self, worker: RemoteWorker, sizes: Sizes) -> None:
        async with worker.setup_lock:
            # Another task may have had some of it sent in the meantime.
            missing_content = await self._use_store(worker, Store.missing_content, sizes)
            transfer = new_transfer()
            for chunk in chunks(missing_content):
                async with self._transfer_slots:
                    pieces = await asyncio.to_thread(self._serializer.store.read, chunk)
                    await self._use_store(worker, Store.write, chunk, pieces, transfer)
                    del pieces

    async def _download(self, worker: RemoteWorker, sizes: Sizes) -> None:
        transfer = new_transfer()
        for chunk in chunks(sizes):
            async with self._transfer_slots:
                pieces = await self._use_store(worker, Store.read, chunk)
                await asyncio.to_thread(self._serializer.store.write, chunk, pieces, transfer)
                del pieces

    async def _use_store(self, worker: RemoteWorker, *call: object) -> Any:
        return await self._workers.call(worker, worker_session.use_store, self._client.id, *call)
