"""Keeps the end of a program's stderr, and the start of a crash report that is longer than that."""

from __future__ import annotations

KEPT_BYTES = 1 << 16
_REPORT_BYTES = 2000
_REPORT_STARTS = (
    b'Exception in thread "',
    b"Traceback (most recent call last):",
    b"ERROR: AddressSanitizer",
    b" panicked at ",
    b"terminate called ",
    b"libc++abi: terminating ",
)


def shortened(stderr: bytes, report: bytes) -> tuple[bytes, bytes]:
    """Cuts `stderr` to its end. Returns that, and the start of the last report that was cut.

    `report` is what an earlier call returned, and stands if no later one is cut.
    """
    cut = len(stderr) - KEPT_BYTES
    start = max([stderr.rfind(text, 0, cut + len(text) - 1) for text in _REPORT_STARTS])
    if start >= 0:
        report = stderr[start : start + _REPORT_BYTES] + b"\n...\n"
    return stderr[cut:], report
