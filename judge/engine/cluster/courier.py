"""Takes a unit to some worker, with the content that it needs, and brings back its outcome."""

# mypy: untyped-calls-exclude="distributed"

import asyncio
import itertools
from typing import Any

from distributed import Client, KilledWorker

from judge.engine.cluster import tenancy
from judge.engine.cluster.parcels import Packer, Parcel
from judge.engine.cluster.roster import Member, Roster, WorkerLost, while_present
from judge.engine.cluster.store import Sizes, Store, loads, new_transfer
from judge.engine.cluster.tenancy import Lacking, NoTenancy, NoToolchain, Reply
from judge.engine.pool import Unit
from judge.model.errors import JudgeError

_MOST_LOSSES = 5  # for one unit; past that, it may well be what ends the workers
_LOSS_PAUSE_S = 0.5  # for the scheduler to notice too
_LOADS_AT_ONCE = 4  # bounds the client's memory, however many workers there are


class Courier:
    """Dask chooses the worker, and runs a task again if its worker dies. The client has a copy of
    all content, so a worker that lacks some says so, and is sent it."""

    def __init__(self, client: Client, roster: Roster, packer: Packer) -> None:
        self._client, self._roster, self._packer = client, roster, packer
        self._numbers = itertools.count()
        self._carrying = asyncio.Semaphore(_LOADS_AT_ONCE)

    async def deliver(self, unit: Unit[Any]) -> Any:
        parcel = await asyncio.to_thread(self._packer.pack, unit)
        for _ in range(_MOST_LOSSES):
            try:
                outcome = await self._attempt(parcel)
            except WorkerLost as loss:
                lost = str(loss)
                await asyncio.sleep(_LOSS_PAUSE_S)
            except KilledWorker as loss:
                lost = loss.last_worker.address
                break  # Dask has tried several workers already
            else:
                return await asyncio.to_thread(self._packer.unpack, outcome)
        raise JudgeError(
            f"workers keep dying or dropping out on the same work, the last being {lost}; "
            "see their logs"
        )

    async def _attempt(self, parcel: Parcel) -> Parcel:
        """The outcome, with all of its content in the client's store."""
        prepared: Member | None = None
        while True:
            address, answer = await self._submit(parcel, prepared)
            prepared = member = await self._roster.member(address)
            if isinstance(answer, NoTenancy):
                await self._roster.enlist(member)
                continue
            parcel = parcel._replace(enclosed={})
            if isinstance(answer, Parcel):
                await self._fetch(member, await asyncio.to_thread(self._packer.receive, answer))
                return answer
            if isinstance(answer, Lacking):
                await self._supply(member, answer.sizes)
            elif isinstance(answer, NoToolchain):
                self._roster.record_missing(member, answer)
            else:
                raise member.named_in(answer)

    async def _submit(self, parcel: Parcel, prepared: Member | None) -> Reply:
        able = self._roster.able_to_run(parcel.languages)
        chosen = [prepared] if prepared and (able is None or prepared in able) else able
        future = self._client.submit(
            tenancy.perform,
            self._client.id,
            parcel,
            key=(f"judge-{self._client.id}", next(self._numbers)),
            workers=chosen and [member.address for member in chosen],
            allow_other_workers=bool(chosen and not able),
        )
        try:
            # Even a mere preference strands a task, if at some moment there is no worker at all.
            reply: Reply = await (while_present(chosen, future) if chosen else future)
        finally:
            future.release()
        return reply

    async def _supply(self, member: Member, sizes: Sizes) -> None:
        async with member.turn:
            # Another unit may have had some of it sent in the meantime.
            lacking = await self._use_store(member, Store.lacking, sizes)
            transfer = new_transfer()
            for load in loads(lacking):
                async with self._carrying:
                    pieces = await asyncio.to_thread(self._packer.store.read, load)
                    await self._use_store(member, Store.write, load, pieces, transfer)
                    del pieces

    async def _fetch(self, member: Member, sizes: Sizes) -> None:
        transfer = new_transfer()
        for load in loads(sizes):
            async with self._carrying:
                pieces = await self._use_store(member, Store.read, load)
                await asyncio.to_thread(self._packer.store.write, load, pieces, transfer)
                del pieces

    async def _use_store(self, member: Member, *call: object) -> Any:
        return await self._roster.call(member, tenancy.use_store, self._client.id, *call)
