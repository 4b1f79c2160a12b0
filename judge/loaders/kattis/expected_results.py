"""Reads DOMjudge's `@EXPECTED_RESULTS@: A, B`, which a submission may hold in any of its files."""

import re
from pathlib import Path

from judge.loaders.kattis import file_tree
from judge.loaders.kattis.expectations import ANY_VERDICT, VERDICTS
from judge.loaders.reader import Reader
from judge.model.errors import suggestion
from judge.model.verdict import Expectation, Verdict

_TAG = rb"(?i)@EXPECTED_RESULTS@[ \t]*:([\w \t,-]*)"
_RESULTS = {
    **dict.fromkeys(("ACCEPTED", "CORRECT"), VERDICTS["AC"]),
    **dict.fromkeys(("WRONG_ANSWER", "NO_OUTPUT", "PRESENTATION_ERROR"), VERDICTS["WA"]),
    **dict.fromkeys(("TIME_LIMIT_EXCEEDED", "TIMELIMIT"), VERDICTS["TLE"]),
    **dict.fromkeys(("RUN_TIME_ERROR", "RUN_ERROR"), VERDICTS["RTE"]),
    "MEMORY_LIMIT": {Verdict.MLE},
    "OUTPUT_LIMIT": {Verdict.OLE},
    "COMPILER_ERROR": {Verdict.CE},
    "CHECK_MANUALLY": {*ANY_VERDICT},
}


def read_tag(reader: Reader, submission: Path) -> Expectation | None:
    """Returns what the tag expects. Raises InputError if it names an unknown result."""
    files = list(file_tree.files_below(reader, submission)) if submission.is_dir() else [submission]
    if not any(reader.table.for_path(path) or path.name == "run" for path in files):
        return None
    for path in files:
        source = reader.head(path)
        if not (found := re.search(_TAG, source)):
            continue
        listed: set[Verdict] = set()
        for word in found[1].decode().strip(" \t,-").split(","):
            result = re.sub(r"[\s-]+", "_", word.strip().upper())
            if result not in _RESULTS:
                cause = f"@EXPECTED_RESULTS@ cannot expect {word.strip()!r}"
                line = source.count(b"\n", 0, found.start()) + 1
                raise reader.error(path, f"{cause}; {suggestion(result, _RESULTS)}", line)
            listed |= _RESULTS[result]
        required = frozenset() if Verdict.AC in listed else frozenset(listed)
        return Expectation(frozenset({Verdict.AC, *listed}), required)
    return None
