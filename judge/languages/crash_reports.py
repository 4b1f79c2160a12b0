"""Shortens a long crash report so that its cause is among the lines that a card shows."""

import re

_SHOWN_LINES = 12
_LINE_BYTES = 240  # so that all of those lines fit in what a result keeps of stderr
# The line that names the cause, by the language's family. The last match is the one that counts.
_NATIVE = (
    rb"ERROR: \w+Sanitizer: (?!ABRT)|: runtime error: |Assertion .*failed"
    rb"|terminate called |abi: terminating "
)
_HEADLINES = {
    "c": _NATIVE,
    "cpp": _NATIVE,
    "java": rb'Exception in thread "',
    "javascript": rb"^(?:Uncaught )?\w*(?:Error|Exception)\b",
    "python": rb"^(?:\w+\.)*\w*(?:Error|Exception)(?::|$)",
    "go": rb"^(?:panic|fatal error): ",
    "rust": rb" panicked at ",
}
_HEADLINES |= {"kotlin": _HEADLINES["java"], "typescript": _HEADLINES["javascript"]}
_CAUSES = (b"Caused by: ", b"SUMMARY: ", b"freed by ", b"previously allocated by ")


def with_cause_in_view(stderr: bytes, family: str, own_files: list[bytes]) -> bytes:
    """Drops the least useful lines after the one that names a crash's cause, if there are many."""
    if family not in _HEADLINES:
        return stderr
    lines = stderr.rstrip(b"\n").split(b"\n")
    headline = re.compile(_HEADLINES[family])
    starts = [at for at, line in enumerate(lines) if headline.search(line)]
    if not starts:
        return stderr
    before, report = lines[: starts[-1]], lines[starts[-1] :]
    if len(report) <= _SHOWN_LINES and sum(map(len, report)) <= _SHOWN_LINES * _LINE_BYTES:
        return stderr
    chosen: set[int] = set()
    for at in _by_importance(report, own_files)[: 4 * _SHOWN_LINES]:
        if len(_excerpt(report, chosen | {at})) <= _SHOWN_LINES:
            chosen.add(at)
    return b"\n".join([*before, *_excerpt(report, chosen), b""])


def _by_importance(report: list[bytes], own_files: list[bytes]) -> list[int]:
    """Orders line numbers: the causes, the first own frame of each, the end, and the rest."""
    causes = [at for at, line in enumerate(report) if line.startswith(_CAUSES)]
    own = [at for at, line in enumerate(report) if any(name + b":" in line for name in own_files)]
    order = []
    for cause in (0, *reversed(causes[-3:])):
        order += [cause, *[at for at in own if at > cause][:1]]
    return list(
        dict.fromkeys([*order, 1 % len(report), len(report) - 1, *own, *range(len(report))])
    )


def _excerpt(report: list[bytes], chosen: set[int]) -> list[bytes]:
    """Returns the chosen lines, each cut to size, with a line that counts each gap."""
    lines, expected = [], 0
    for at in (*sorted(chosen), len(report)):
        if at == expected + 1:
            lines.append(report[expected])
        elif at > expected:
            lines.append(b"\t... (%d more lines)" % (at - expected))
        lines += report[at : at + 1]
        expected = at + 1
    return [line if len(line) <= _LINE_BYTES else line[:_LINE_BYTES] + b"..." for line in lines]
