"""Keys for the content of cases."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge import cache
from judge.model.blob import Blob
from judge.model.problem import Case

_DIGEST = "digest"


def cases_digest(cases: Sequence[Case]) -> str:
    """Returns a key for the cases' names, arguments and data. An unchanged file is read once."""
    blobs = [
        blob
        for case in cases
        for blob in (case.input, case.answer, *(blob for _, blob in case.rules.files))
    ]

    def fill(folder: Path) -> None:
        digests = (cache.blob_digest(blob) if blob else "" for blob in blobs)
        (folder / _DIGEST).write_text(cache.digest(*digests))

    stamps = cache.digest(*map(_stamp, blobs))
    content = (cache.entry("case-digests", stamps, fill) / _DIGEST).read_text()
    arguments = [(c.name, c.rules.checker_arguments, c.rules.solution_arguments) for c in cases]
    return cache.digest(content, repr(arguments))


def _stamp(blob: Blob | None) -> str:
    if blob is None:
        return ""
    if blob.data is not None:
        return cache.blob_digest(blob)
    status = os.stat(blob.path)
    return f"{blob.path} {status.st_ino} {status.st_size} {status.st_ctime_ns}"
