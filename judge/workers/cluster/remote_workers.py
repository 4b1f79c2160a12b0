"""The client's knowledge of a cluster's workers: who is there, and what each of them lacks."""

# mypy: untyped-calls-exclude="distributed"

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

from distributed import Client, Future

from judge.model.errors import InputError, JudgeError, ToolError
from judge.model.program import Language
from judge.workers.cluster import worker_session
from judge.workers.cluster.version_check import code_version
from judge.workers.cluster.worker_session import NoSession, NoToolchain, SessionSettings

_NAMED_WORKERS = 3
_Value = TypeVar("_Value")


class WorkerLost(Exception):
    """A worker left or restarted, so whatever it was doing must be done again."""


class RemoteWorker:
    def __init__(self, address: str, threads: int) -> None:
        self.address = self.name = address
        self.threads = threads
        self.left = asyncio.Event()
        self.setup_lock = asyncio.Lock()  # so that nothing is opened or sent twice
        self.lease: Future[Any] | None = None
        self.missing_toolchains: dict[Language, NoToolchain] = {}

    def with_name_in(self, error: JudgeError) -> JudgeError:
        """Adds this worker's name to an error, unless the error is about the user's files."""
        if isinstance(error, InputError):
            return error
        if isinstance(error, ToolError):
            return ToolError(f"{error.summary} (on {self.name})", error.details)
        return JudgeError(f"{error} (on {self.name})")


class RemoteWorkers:
    """The connected workers. Only `threads` and `notes` may be read outside the event loop."""

    def __init__(self, client: Client, settings: SessionSettings) -> None:
        self._client, self._settings = client, settings
        self._refreshing = asyncio.Lock()
        self._noted: dict[str, dict[str, None]] = {}  # each note's workers, in order
        self.connected: dict[str, RemoteWorker] = {}
        self.threads = 0
        self.notes: tuple[str, ...] = ()

    async def refresh(self) -> None:
        async with self._refreshing:
            present: dict[str, int] = await self._client.nthreads()
            for address in self.connected.keys() - present.keys():
                self.connected.pop(address).left.set()
            for address in sorted(present.keys() - self.connected.keys()):
                self.connected[address] = RemoteWorker(address, present[address])
            self.threads = sum(present.values())

    async def worker(self, address: str) -> RemoteWorker:
        if address not in self.connected:
            await self.refresh()
        if address not in self.connected:
            raise WorkerLost(address)
        return self.connected[address]

    async def open_session(self, worker: RemoteWorker) -> None:
        """Starts this client's session on a worker. Raises JudgeError if its version differs."""
        stale = worker.lease
        async with worker.setup_lock:
            if worker.lease is not stale:
                return
            await require_same_version(
                f"the worker {worker.address}", self.call(worker, code_version)
            )
            scattered = self._client.scatter(0, workers=[worker.address], hash=False)
            lease = await self._reach(worker, scattered)
            worker.name, notes = await self.call(
                worker, worker_session.begin, self._settings, lease.key
            )
            worker.lease = lease
        for note in notes:
            self._note(worker, note)

    async def call(
        self, worker: RemoteWorker, function: Callable[..., Any], *arguments: object
    ) -> Any:
        running = self._client.run(function, *arguments, workers=[worker.address])
        answer = (await self._reach(worker, running))[worker.address]
        if isinstance(answer, NoSession):
            raise WorkerLost(worker.name)
        if isinstance(answer, JudgeError):
            raise worker.with_name_in(answer)
        return answer

    async def _reach(self, worker: RemoteWorker, request: Awaitable[_Value]) -> _Value:
        try:
            return await while_present([worker], request)
        except Exception as error:
            await self.refresh()
            if isinstance(error, OSError) or worker.left.is_set():
                raise WorkerLost(worker.name) from error
            raise

    def record_missing(self, worker: RemoteWorker, missing: NoToolchain) -> None:
        worker.missing_toolchains[missing.language] = missing
        self._note(worker, f"{missing.reason}, so {missing.language.name} ran on other workers")

    def able_to_run(self, languages: Collection[Language]) -> list[RemoteWorker] | None:
        """Returns the workers that have these toolchains, or None if all of them do.

        Raises JudgeError if none does.
        """
        unable = {
            worker: missing
            for worker in self.connected.values()
            for language, missing in worker.missing_toolchains.items()
            if language in languages
        }
        if not unable:
            return None
        if able := [worker for worker in self.connected.values() if worker not in unable]:
            return able
        missing = next(iter(unable.values()))
        where = _worker_names([worker.name for worker in unable])
        raise JudgeError(f"{missing.path} cannot run on the cluster: on {where}, {missing.reason}")

    def _note(self, worker: RemoteWorker, note: str) -> None:
        self._noted.setdefault(note, {})[worker.name] = None
        self.notes = tuple(
            f"on {_worker_names(list(names))}, {note}" for note, names in self._noted.items()
        )


async def while_present(connected: Iterable[RemoteWorker], request: Awaitable[_Value]) -> _Value:
    """Awaits a request, but raises WorkerLost once all of these workers have left."""

    async def all_leave() -> None:
        for worker in connected:
            await worker.left.wait()

    answered, all_left = asyncio.ensure_future(request), asyncio.ensure_future(all_leave())
    try:
        await asyncio.wait([answered, all_left], return_when=asyncio.FIRST_COMPLETED)
        if not answered.done():
            raise WorkerLost(", ".join(worker.name for worker in connected))
        return answered.result()
    finally:
        answered.cancel()
        all_left.cancel()


async def require_same_version(who: str, asked: Awaitable[str]) -> None:
    fix = "install the same one on every machine, and restart the cluster"
    try:
        theirs = f"judge {await asked}"
    except (OSError, WorkerLost):
        raise
    except Exception:  # it could not import `code_version`; Dask passes on no more exact a type
        theirs = "no judge, or another version"
    if theirs != f"judge {code_version()}":
        raise JudgeError(f"{who} has {theirs}, but this is judge version {code_version()}; {fix}")


def _worker_names(names: Sequence[str]) -> str:
    listed = ", ".join(sorted(names)[:_NAMED_WORKERS])
    more = f" and {len(names) - _NAMED_WORKERS} more" if len(names) > _NAMED_WORKERS else ""
    return f"the worker{'s' if len(names) > 1 else ''} {listed}{more}"
