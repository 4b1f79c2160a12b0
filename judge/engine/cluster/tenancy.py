"""What a Dask worker keeps for one client, and the functions that the client calls there.

They return a setback and do not raise it: Dask would log it as a failure, and lose its type.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from distributed import Status, get_worker
from distributed import Worker as DaskWorker

from judge.engine.cluster.parcels import Packer, Parcel
from judge.engine.cluster.store import Sizes, Store
from judge.engine.gate import Gate
from judge.engine.worker import BuildOutcome, Worker
from judge.languages.build import MissingToolchain
from judge.model.errors import JudgeError
from judge.model.program import Language, Program
from judge.process.zygote import Zygote

_LEASE_CHECK_S = 0.1
_Value = TypeVar("_Value")


class Terms(NamedTuple):
    """What a client asks of every worker."""

    client: str
    private: tuple[str, ...]  # hidden on workers too, since one may share the client's disk
    memory_mib: float


class NoTenancy(Exception):
    """The worker is new to this client, has restarted, or is closing."""


class NoToolchain(Exception):
    """Not a JudgeError, which a unit may catch: the unit has to move to another worker."""

    def __init__(self, language: Language, path: str, reason: str) -> None:
        super().__init__(language, path, reason)
        self.language, self.path, self.reason = language, path, reason


class Lacking(NamedTuple):
    sizes: Sizes


class Reply(NamedTuple):
    address: str
    answer: Parcel | Lacking | NoTenancy | NoToolchain | JudgeError


class _ClusterWorker(Worker):
    def build(self, program: Program) -> BuildOutcome:
        outcome = super().build(program)
        if isinstance(outcome, MissingToolchain):
            raise NoToolchain(program.language, program.path, outcome.reason)
        return outcome


class _Tenancy:
    """Lasts while the worker holds its `lease`: a value that the client has put there, and that
    Dask drops as soon as that client closes or dies."""

    def __init__(self, host: DaskWorker, terms: Terms, lease: str) -> None:
        self.lease = lease
        self.is_over = False
        zygote = Zygote()  # its folder is hidden from programs, and goes when it does
        private = (*terms.private, host.local_directory)
        self.worker = _ClusterWorker(zygote, host.state.nthreads, private)
        self.worker.gate = _GATE
        self.packer = Packer(Store(zygote.folder), worker_name(host))
        self._watcher = asyncio.create_task(self._end_with_lease(host, terms.client))

    async def _end_with_lease(self, host: DaskWorker, client: str) -> None:
        try:
            while self.lease in host.data and host.status not in (Status.closing, Status.closed):
                await asyncio.sleep(_LEASE_CHECK_S)
        finally:
            self.is_over = True
            del _TENANCIES[host.address, client]
        await asyncio.to_thread(self.worker.close)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Nothing counts that ends after the tenancy does: its programs were killed."""
        try:
            yield
        except OSError as error:  # a full disk, say
            raise JudgeError(str(error)) from error
        finally:
            if self.is_over:
                raise NoTenancy

    def perform(self, parcel: Parcel) -> Parcel | Lacking:
        with self.in_force():
            if lacking := self.packer.receive(parcel):
                return Lacking(lacking)
            unit = self.packer.unpack(parcel)
            with self.worker.gate.working():
                outcome = unit.perform(self.worker)
            return self.packer.pack(outcome)


# Dask calls plain functions, so what lasts between calls belongs to the process.
_TENANCIES: dict[tuple[str, str], _Tenancy] = {}  # by worker address and client
_GATE = Gate()  # a run that is timed alone must be free of other clients' load too


def worker_name(host: DaskWorker) -> str:
    return host.name if isinstance(host.name, str) else host.address


async def begin(
    terms: Terms, lease: str, dask_worker: DaskWorker
) -> tuple[str, tuple[str, ...]] | Exception:
    """Starts or renews a tenancy. Gives the worker's name, and what its machine lacks."""
    place = dask_worker.address, terms.client
    try:
        if place not in _TENANCIES:
            _TENANCIES[place] = _Tenancy(dask_worker, terms, lease)
        tenancy = _TENANCIES[place]
        tenancy.lease = lease
        with tenancy.in_force():
            notes = await asyncio.to_thread(tenancy.worker.zygote.shortcomings, terms.memory_mib)
    except (NoTenancy, JudgeError) as setback:
        return setback
    except OSError as error:
        return JudgeError(f"cannot start the judge: {error}")
    return worker_name(dask_worker), notes


async def use_store(
    client: str, method: Callable[..., _Value], *arguments: Any, dask_worker: DaskWorker
) -> _Value | Exception:
    """Calls a method of the tenancy's `Store`, without waiting for a free slot."""
    try:
        tenancy = _tenancy(dask_worker, client)
        with tenancy.in_force():
            return await asyncio.to_thread(method, tenancy.packer.store, *arguments)
    except (NoTenancy, JudgeError) as setback:
        return setback


def perform(client: str, parcel: Parcel) -> Reply:
    """The Dask task."""
    host = get_worker()
    try:
        return Reply(host.address, _tenancy(host, client).perform(parcel))
    except (NoTenancy, NoToolchain, JudgeError) as setback:
        return Reply(host.address, setback.with_traceback(None))


def _tenancy(host: DaskWorker, client: str) -> _Tenancy:
    if tenancy := _TENANCIES.get((host.address, client)):
        return tenancy
    raise NoTenancy
