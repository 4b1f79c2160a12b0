"""The client's knowledge of a cluster's workers: who is there, and what each of them lacks."""

# mypy: untyped-calls-exclude="distributed"

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from typing import Any, TypeVar

from distributed import Client, Future

from judge.engine.cluster import tenancy
from judge.engine.cluster.release import release
from judge.engine.cluster.tenancy import NoTenancy, NoToolchain, Terms
from judge.model.errors import InputError, JudgeError
from judge.model.program import Language

_NAMED_WORKERS = 3
_Value = TypeVar("_Value")


class WorkerLost(Exception):
    """It has left, or has restarted, so whatever it was doing is to be done again."""


class Member:
    def __init__(self, address: str, threads: int) -> None:
        self.address = self.name = address
        self.threads = threads
        self.left = asyncio.Event()
        self.turn = asyncio.Lock()  # held to enlist it or send it content, so neither is done twice
        self.lease: Future[Any] | None = None
        self.missing_toolchains: dict[Language, NoToolchain] = {}

    def named_in(self, error: JudgeError) -> JudgeError:
        """A failure may be particular to one machine. A mistake in the user's files is not."""
        if isinstance(error, InputError):
            return error
        first, newline, rest = str(error).partition("\n")
        colon = ":" if first.endswith(":") else ""
        return JudgeError(f"{first.removesuffix(':')} (on {self.name}){colon}{newline}{rest}")


class Roster:
    """For the connection's event loop only, apart from `threads` and `notes`."""

    def __init__(self, client: Client, terms: Terms) -> None:
        self._client, self._terms = client, terms
        self._refreshing = asyncio.Lock()
        self._noted: dict[str, dict[str, None]] = {}  # each note's workers, in order
        self.members: dict[str, Member] = {}
        self.threads = 0
        self.notes: tuple[str, ...] = ()

    async def refresh(self) -> None:
        async with self._refreshing:
            present: dict[str, int] = await self._client.nthreads()
            for address in self.members.keys() - present.keys():
                self.members.pop(address).left.set()
            for address in sorted(present.keys() - self.members.keys()):
                self.members[address] = Member(address, present[address])
            self.threads = sum(present.values())

    async def member(self, address: str) -> Member:
        if address not in self.members:
            await self.refresh()
        if address not in self.members:
            raise WorkerLost(address)
        return self.members[address]

    async def enlist(self, member: Member) -> None:
        """Readies a worker for this client's units. Raises JudgeError if it is not fit for them."""
        stale = member.lease
        async with member.turn:
            if member.lease is not stale:
                return
            await require_same_release(f"the worker {member.address}", self.call(member, release))
            scattered = self._client.scatter(0, workers=[member.address], hash=False)
            lease = await self._reach(member, scattered)
            member.name, notes = await self.call(member, tenancy.begin, self._terms, lease.key)
            member.lease = lease
        for note in notes:
            self._note(member, note)

    async def call(self, member: Member, function: Callable[..., Any], *arguments: object) -> Any:
        running = self._client.run(function, *arguments, workers=[member.address])
        answer = (await self._reach(member, running))[member.address]
        if isinstance(answer, NoTenancy):
            raise WorkerLost(member.name)
        if isinstance(answer, JudgeError):
            raise member.named_in(answer)
        return answer

    async def _reach(self, member: Member, request: Awaitable[_Value]) -> _Value:
        try:
            return await while_present([member], request)
        except Exception as error:
            await self.refresh()
            if isinstance(error, OSError) or member.left.is_set():
                raise WorkerLost(member.name) from error
            raise

    def record_missing(self, member: Member, missing: NoToolchain) -> None:
        member.missing_toolchains[missing.language] = missing
        self._note(member, f"{missing.reason}, so {missing.language.name} ran on other workers")

    def able_to_run(self, languages: Collection[Language]) -> list[Member] | None:
        """None if any worker will do. Raises JudgeError if none will."""
        unable = {
            member: missing
            for member in self.members.values()
            for language, missing in member.missing_toolchains.items()
            if language in languages
        }
        if not unable:
            return None
        if able := [member for member in self.members.values() if member not in unable]:
            return able
        missing = next(iter(unable.values()))
        where = _workers([member.name for member in unable])
        raise JudgeError(f"{missing.path} cannot run on the cluster: on {where}, {missing.reason}")

    def _note(self, member: Member, note: str) -> None:
        self._noted.setdefault(note, {})[member.name] = None
        self.notes = tuple(
            f"on {_workers(list(names))}, {note}" for note, names in self._noted.items()
        )


async def while_present(members: Iterable[Member], request: Awaitable[_Value]) -> _Value:
    """Raises WorkerLost once all of them have left, as Dask would wait for them to come back."""

    async def all_leave() -> None:
        for member in members:
            await member.left.wait()

    answered, deserted = asyncio.ensure_future(request), asyncio.ensure_future(all_leave())
    try:
        await asyncio.wait([answered, deserted], return_when=asyncio.FIRST_COMPLETED)
        if not answered.done():
            raise WorkerLost(", ".join(member.name for member in members))
        return answered.result()
    finally:
        answered.cancel()
        deserted.cancel()


async def require_same_release(who: str, asked: Awaitable[str]) -> None:
    fix = "install the same one on every machine, and restart the cluster"
    try:
        theirs = f"judge {await asked}"
    except (OSError, WorkerLost):
        raise
    except Exception:  # it could not import `release`; Dask passes on no more exact a type
        theirs = "no judge, or another version"
    if theirs != f"judge {release()}":
        raise JudgeError(f"{who} has {theirs}, but this is judge version {release()}; {fix}")


def _workers(names: Sequence[str]) -> str:
    listed = ", ".join(sorted(names)[:_NAMED_WORKERS])
    more = f" and {len(names) - _NAMED_WORKERS} more" if len(names) > _NAMED_WORKERS else ""
    return f"the worker{'s' if len(names) > 1 else ''} {listed}{more}"
