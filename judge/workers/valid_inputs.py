"""Remembers on disk which inputs have passed which validators, so that none is validated twice."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress

from judge import cache
from judge.model.problem import Case
from judge.model.program import Program
from judge.version import VERSION
from judge.workers.case_digest import blob_digests


class ValidInputs:
    """The record of some cases under some validators. `manner` is how those are called."""

    def __init__(self, validators: Iterable[Program], manner: str, cases: Sequence[Case]) -> None:
        key = cache.digest(VERSION, sys.version, manner, *map(cache.program_digest, validators))
        self._path = cache.entry("valid-inputs", key, lambda _: None) / "digests"
        digests = blob_digests([case.input for case in cases])
        # A case with files of its own has no key, since a validator may read those too.
        self._keys = [
            "" if case.rules.files else f"{digest}:{case.input.hand_written}"
            for case, digest in zip(cases, digests, strict=True)
        ]

    def unknown(self) -> list[int]:
        """Returns the indexes of the cases that have not been found valid before."""
        known: set[str] = set()
        with suppress(OSError, ValueError):
            known.update(self._path.read_text().split())
        return [index for index, key in enumerate(self._keys) if key not in known]

    def add(self, indexes: Iterable[int]) -> None:
        with suppress(OSError), open(self._path, "a") as file:  # the cache may be read-only
            file.write("".join(f"{self._keys[index]}\n" for index in indexes))
