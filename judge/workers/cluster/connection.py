"""One connection to a Dask scheduler: opening it, checking on it, and closing it."""

# mypy: untyped-calls-exclude="distributed"

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError as DaskCancelled
from contextlib import asynccontextmanager, suppress
from typing import Any

from distributed import Client
from distributed.comm.addressing import get_address_host_port
from distributed.utils import silence_logging_cmgr

from judge.model.errors import InputError, JudgeError
from judge.workers.cluster.dispatch import Dispatcher
from judge.workers.cluster.remote_workers import (
    RemoteWorker,
    RemoteWorkers,
    WorkerLost,
    require_same_version,
)
from judge.workers.cluster.serialize import Serializer
from judge.workers.cluster.store import Store
from judge.workers.cluster.version_check import code_version
from judge.workers.cluster.worker_session import SessionSettings
from judge.workers.pool import Task

_WATCH_S = 0.25
_LEAVE_S = 1.0
# As multiples of the timeout: a nanny needs time to restart a worker, and one that answered
# before may be only busy.
_RESTART_WAIT, _ANSWER_WAIT = 2, 6


class Connection:
    def __init__(
        self, address: str, client: Client, settings: SessionSettings, folder: str, timeout_s: float
    ):
        self._address, self._client, self._timeout_s = address, client, timeout_s
        self.workers = RemoteWorkers(client, settings)
        self._dispatcher = Dispatcher(client, self.workers, Serializer(Store(folder)))
        self._last_had_workers = time.monotonic()

    async def prepare(self) -> None:
        """Refuses a cluster that cannot do the work, before any is sent."""
        async with self._asking_scheduler():
            asked = self._client.run_on_scheduler(code_version)
            await require_same_version(f"the scheduler at {self._address}", asked)
        while not await self._has_workers():
            self._give_up_after(self._timeout_s, "has no workers")
            await asyncio.sleep(_WATCH_S)
        await asyncio.gather(*map(self._open_session, list(self.workers.connected.values())))

    async def watch(self) -> None:
        """Sleeps briefly, and then checks that the cluster still has workers.

        Raises JudgeError if it has had none for too long.
        """
        await asyncio.sleep(_WATCH_S)
        if not await self._has_workers():
            self._give_up_after(_RESTART_WAIT * self._timeout_s, "has lost all its workers")

    async def perform(self, task: Task[Any]) -> Any:
        try:
            return await self._dispatcher.dispatch(task)
        except Exception as error:
            if isinstance(error, DaskCancelled) or self._client.status != "running":
                raise self._scheduler_lost() from error
            if isinstance(error, OSError) and error.filename:
                raise JudgeError(f"{error.filename}: {error.strerror}") from error
            raise

    async def _open_session(self, worker: RemoteWorker) -> None:
        try:
            async with asyncio.timeout(_ANSWER_WAIT * self._timeout_s):
                await self.workers.open_session(worker)
        except WorkerLost:
            pass  # if it comes back, its session opens when a task reaches it
        except TimeoutError:
            await self.workers.refresh()
            if not worker.left.is_set():
                raise JudgeError(
                    f"the worker {worker.address} does not answer its scheduler; restart or stop it"
                ) from None

    async def _has_workers(self) -> bool:
        async with self._asking_scheduler():
            await self.workers.refresh()
        if self.workers.connected:
            self._last_had_workers = time.monotonic()
        return bool(self.workers.connected)

    def _give_up_after(self, seconds: float, cause: str) -> None:
        if time.monotonic() - self._last_had_workers > seconds:
            raise JudgeError(
                f"the cluster at {self._address} {cause}; "
                f"start one with `dask worker {self._address}`"
            )

    @asynccontextmanager
    async def _asking_scheduler(self) -> AsyncIterator[None]:
        if self._client.status != "running":
            raise self._scheduler_lost()
        try:
            async with asyncio.timeout(_ANSWER_WAIT * self._timeout_s):
                yield
        except OSError as error:
            raise self._scheduler_lost() from error

    def _scheduler_lost(self) -> JudgeError:
        return JudgeError(
            f"the scheduler at {self._address} has stopped, or has dropped this run; see its log"
        )


@asynccontextmanager
async def connect(
    address: str, private: tuple[str, ...], memory_mib: float, folder: str, timeout_s: float
) -> AsyncIterator[Connection]:
    """Connects to a scheduler. Leaving the block ends all of this client's programs."""
    _require_address(address)
    # Dask's own thread can log the closed connection after the block below has ended.
    logging.getLogger("distributed.batched").setLevel(logging.WARNING)
    with silence_logging_cmgr(logging.CRITICAL):  # each failure is raised, in one line
        client = None
        try:
            try:
                client = Client(
                    address,
                    timeout=timeout_s,
                    asynchronous=True,
                    set_as_default=False,
                    direct_to_workers=False,  # only the scheduler need be within the client's reach
                )
                # Dask's own limit, which gives the better message, does not cover the greeting.
                async with asyncio.timeout(1.25 * timeout_s):
                    await client
            except Exception as error:
                raise _unreachable(address, error) from error
            settings = SessionSettings(client.id, private, memory_mib)
            connection = Connection(address, client, settings, folder, timeout_s)
            await connection.prepare()
            yield connection
        finally:
            if client is not None:
                with suppress(OSError):
                    await client.close(timeout=_LEAVE_S)


def _require_address(address: str) -> None:
    try:
        host, port = get_address_host_port(address)
    except (ValueError, NotImplementedError):
        host, port = "", 0
    if not host or not 0 < port < 1 << 16:
        raise InputError(
            f"--cluster {address}: is not a scheduler's address; write it as tcp://HOST:PORT, "
            "or as tls://HOST:PORT"
        )


def _unreachable(address: str, error: BaseException) -> JudgeError:
    while error.__cause__:
        error = error.__cause__
    cause = " ".join(str(error).split()) or "it does not answer"
    tls = ", and Dask's TLS settings" if address.startswith("tls:") else ""
    return JudgeError(
        f"cannot reach a scheduler at {address} ({cause}); "
        f"check the address, that `dask scheduler` is running there{tls}"
    )
