"""Treats interrupt signals that arrive within one second as a single Ctrl-C."""

import math
import signal
import time

_BURST_S = 1.0


def ignore_repeats() -> None:
    """Makes SIGINT and SIGTERM raise KeyboardInterrupt at most once a second.

    `timeout` sends its signal twice, and the second would cut short the report of the first.
    """
    last = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last > _BURST_S:
            last = time.monotonic()
            raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is signal.default_int_handler:
            signal.signal(number, interrupt)
