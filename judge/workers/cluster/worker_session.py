"""What a Dask worker keeps for one client, and the functions that the client calls there.

They return errors rather than raise them: Dask would log a failure, and lose its type.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from distributed import Status, get_worker
from distributed import Worker as DaskWorker

from judge.languages.build import MissingToolchain
from judge.model.errors import JudgeError
from judge.model.program import Language, Program
from judge.process.zygote import Zygote
from judge.workers.cluster.serialize import Payload, Serializer
from judge.workers.cluster.store import Sizes, Store
from judge.workers.exclusive_lock import ExclusiveLock
from judge.workers.worker import BuildOutcome, Worker

_LEASE_CHECK_S = 0.1
_Value = TypeVar("_Value")


class SessionSettings(NamedTuple):
    """What a client asks of every worker."""

    client: str
    private: tuple[str, ...]  # hidden on workers too, since one may share the client's disk
    memory_mib: float


class NoSession(Exception):
    """The worker has no session for this client: it is new, has restarted, or is closing."""


class NoToolchain(Exception):
    """This worker lacks a program's toolchain, so the task must move to another worker.

    It is not a JudgeError, since tasks catch those.
    """

    def __init__(self, language: Language, path: str, reason: str) -> None:
        super().__init__(language, path, reason)
        self.language, self.path, self.reason = language, path, reason


class MissingContent(NamedTuple):
    sizes: Sizes


class Reply(NamedTuple):
    address: str
    answer: Payload | MissingContent | NoSession | NoToolchain | JudgeError


class _ClusterWorker(Worker):
    def build(self, program: Program) -> BuildOutcome:
        outcome = super().build(program)
        if isinstance(outcome, MissingToolchain):
            raise NoToolchain(program.language, program.path, outcome.reason)
        return outcome


class _WorkerSession:
    """One client's state on one worker.

    It lasts while the worker holds its `lease`: a value that the client put there, and that Dask
    drops as soon as the client closes or dies.
    """

    def __init__(self, host: DaskWorker, settings: SessionSettings, lease: str) -> None:
        self.lease = lease
        self.is_closed = False
        zygote = Zygote()  # its folder is hidden from programs, and goes when it does
        private = (*settings.private, host.local_directory)
        self.worker = _ClusterWorker(zygote, host.state.nthreads, private)
        self.worker.cpu_lock = _CPU_LOCK
        self.serializer = Serializer(Store(zygote.folder), worker_name(host))
        self._watcher = asyncio.create_task(self._end_with_lease(host, settings.client))

    async def _end_with_lease(self, host: DaskWorker, client: str) -> None:
        try:
            while self.lease in host.data and host.status not in (Status.closing, Status.closed):
                await asyncio.sleep(_LEASE_CHECK_S)
        finally:
            self.is_closed = True
            del _SESSIONS[host.address, client]
        await asyncio.to_thread(self.worker.close)

    @contextmanager
    def while_open(self) -> Iterator[None]:
        """Discards results that finish after the session closed, as their programs were killed."""
        try:
            yield
        except OSError as error:  # a full disk, say
            raise JudgeError(str(error)) from error
        finally:
            if self.is_closed:
                raise NoSession

    def perform(self, payload: Payload) -> Payload | MissingContent:
        """Performs a task, or returns the content that it still needs."""
        with self.while_open():
            if missing_content := self.serializer.receive(payload):
                return MissingContent(missing_content)
            task = self.serializer.deserialize(payload)
            with self.worker.cpu_lock.shared():
                outcome = task.perform(self.worker)
            return self.serializer.serialize(outcome)


# Dask calls plain functions, so what lasts between calls belongs to the process.
_SESSIONS: dict[tuple[str, str], _WorkerSession] = {}  # by worker address and client
_CPU_LOCK = ExclusiveLock()  # a run that is timed alone must be free of other clients' chunk too


def worker_name(host: DaskWorker) -> str:
    return host.name if isinstance(host.name, str) else host.address


async def begin(
    settings: SessionSettings, lease: str, dask_worker: DaskWorker
) -> tuple[str, tuple[str, ...]] | Exception:
    """Starts or renews a session. Returns the worker's name, and what its machine lacks."""
    place = dask_worker.address, settings.client
    try:
        if place not in _SESSIONS:
            _SESSIONS[place] = _WorkerSession(dask_worker, settings, lease)
        session = _SESSIONS[place]
        session.lease = lease
        with session.while_open():
            notes = await asyncio.to_thread(
                session.worker.zygote.machine_limitations, settings.memory_mib
            )
    except (NoSession, JudgeError) as error:
        return error
    except OSError as error:
        return JudgeError(f"cannot start the judge: {error}")
    return worker_name(dask_worker), notes


async def use_store(
    client: str, method: Callable[..., _Value], *arguments: Any, dask_worker: DaskWorker
) -> _Value | Exception:
    """Calls a method of the session's `Store`, without waiting for a free slot."""
    try:
        session = _session(dask_worker, client)
        with session.while_open():
            return await asyncio.to_thread(method, session.serializer.store, *arguments)
    except (NoSession, JudgeError) as error:
        return error


def perform(client: str, payload: Payload) -> Reply:
    """Performs a task in the client's session on this worker. Dask calls it for each task."""
    host = get_worker()
    try:
        return Reply(host.address, _session(host, client).perform(payload))
    except (NoSession, NoToolchain, JudgeError) as error:
        return Reply(host.address, error.with_traceback(None))


def _session(host: DaskWorker, client: str) -> _WorkerSession:
    if session := _SESSIONS.get((host.address, client)):
        return session
    raise NoSession
