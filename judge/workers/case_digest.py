"""Keys for the content of cases, and the cases that are identical."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from judge import cache
from judge.model.blob import Blob
from judge.model.problem import Case

_DIGESTS = "digests"


def cases_digest(cases: Sequence[Case]) -> str:
    """Returns a key for the cases' names, arguments and data."""
    blobs = [
        blob
        for case in cases
        for blob in (case.input, case.answer, *(blob for _, blob in case.rules.files))
    ]
    arguments = [(c.name, c.rules.checker_arguments, c.rules.solution_arguments) for c in cases]
    return cache.digest(*blob_digests(blobs), repr(arguments))


def with_repeats_marked(cases: tuple[Case, ...]) -> tuple[Case, ...]:
    """Makes cases with the same data share their blobs, and marks those that one run can serve."""
    sizes = [(case.input.size, case.answer and case.answer.size) for case in cases]
    with_size = Counter(sizes)
    suspects = [at for at, size in enumerate(sizes) if with_size[size] > 1]
    if not suspects:
        return cases
    digests = blob_digests(
        [blob for at in suspects for blob in (cases[at].input, cases[at].answer)]
    )
    shared = list(cases)
    firsts: dict[tuple[str, str], Case] = {}
    for at, content in zip(suspects, zip(digests[::2], digests[1::2], strict=True), strict=True):
        first = firsts.setdefault(content, cases[at])
        shared[at] = cases[at]._replace(input=first.input, answer=first.answer)
    with_key = Counter(case.run_key for case in shared)
    return tuple(
        case._replace(is_repeated=True) if with_key[case.run_key] > 1 else original
        for case, original in zip(shared, cases, strict=True)
    )


def blob_digests(blobs: Sequence[Blob | None]) -> list[str]:
    """Returns a key for the content of each blob. Files that have not changed are read once."""

    def fill(folder: Path) -> None:
        digests = (cache.blob_digest(blob) if blob else "" for blob in blobs)
        (folder / _DIGESTS).write_text("".join(f"{digest}\n" for digest in digests))

    stamps = cache.digest(*map(_stamp, blobs))
    return (cache.entry("blob-digests", stamps, fill) / _DIGESTS).read_text().splitlines()


def _stamp(blob: Blob | None) -> str:
    if blob is None:
        return ""
    if blob.data is not None:
        return cache.blob_digest(blob)
    status = os.stat(blob.path)
    return f"{blob.path} {status.st_ino} {status.st_size} {status.st_ctime_ns}"
