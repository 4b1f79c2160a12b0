"""Listens for changes in some folders."""

import threading
from collections.abc import Callable

# A save is often several events. They are gathered until a step passes without one.
_STEP_MS, _LONGEST_BURST_MS = 5, 50
_FIRST_CALL_MS = 20


class FileEvents:
    """Calls `notify`, from a thread of its own, when something happens in a watched folder.

    A call is only a hint: nothing may have changed, and some file systems send no events.
    """

    def __init__(self, notify: Callable[[], None]) -> None:
        self._notify = notify
        self.folders: frozenset[str] = frozenset()
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None

    def watch(self, folders: frozenset[str]) -> None:
        """Watches these folders, without their subfolders, in place of the previous ones."""
        if folders == self.folders and not self._stop.is_set():
            return
        self.close()
        self.folders, self._stop = folders, threading.Event()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()

    def _listen(self) -> None:
        import watchfiles

        bursts = watchfiles.watch(
            *self.folders,
            watch_filter=None,
            debounce=_LONGEST_BURST_MS,
            step=_STEP_MS,
            stop_event=self._stop,
            rust_timeout=_FIRST_CALL_MS,
            yield_on_timeout=True,
            recursive=False,
            ignore_permission_denied=True,
        )
        try:
            for number, changes in enumerate(bursts):
                # A folder that is deleted and made again has to be followed anew.
                if any(kind.name == "deleted" and path in self.folders for kind, path in changes):
                    self._stop.set()
                # The first call covers whatever happened while this was starting.
                if changes or number == 0:
                    self._notify()
        except (OSError, RuntimeError, UnicodeError):  # a folder has gone, or too many are watched
            self._stop.set()

    def close(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join()
