"""Runs a program while a person types its input, and passes its output on as it comes."""

import codecs
import os
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress

from judge.model.execution import Execution
from judge.process.sandbox import Sandbox
from judge.process.streams import ready_to_read

_CHUNK_BYTES = 4096  # what a terminal gives at once


def run_live(
    sandbox: Sandbox, keyboard: int, show: Callable[[bytes], None], most_bytes: int
) -> Execution:
    """Runs the program to its end, passing it the keyboard's input and its output to `show`.

    Output beyond `most_bytes` is counted, but not shown. The program never gets the person's own
    terminal. Its output goes to a new one, so that it is flushed at each line.
    """
    with ExitStack() as stack:
        screen, program_output = os.openpty()
        stack.callback(os.close, screen)
        stack.callback(os.close, program_output)
        tty.setraw(program_output)
        program_input, writer = os.pipe()
        stack.callback(os.close, program_input)
        typed = stack.enter_context(open(writer, "wb", buffering=0))
        os.set_blocking(writer, False)  # a program that does not read must not hold up its output
        sandbox.start(program_input, program_output)
        total, unsent = 0, b""
        # It holds back the start of a character until the rest has come.
        decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        while True:
            watched = [screen, sandbox.fileno(), *([] if typed.closed or unsent else [keyboard])]
            ready = ready_to_read(watched, 0.01 if unsent else None)
            if keyboard in ready:
                with suppress(OSError):  # the terminal is gone, which ends the input too
                    unsent = os.read(keyboard, _CHUNK_BYTES)
                if not unsent:
                    typed.close()
            if unsent:
                unsent = unsent[typed.write(unsent) or 0 :]
            if screen in ready or (sandbox.fileno() in ready and ready_to_read([screen], 0.02)):
                data = os.read(screen, _CHUNK_BYTES)
                show(
                    decoder.decode(data[: max(0, most_bytes - total)]).encode(
                        errors="surrogateescape"
                    )
                )
                total += len(data)
            elif sandbox.fileno() in ready:
                show(decoder.getstate()[0])
                return sandbox.wait()._replace(output_bytes=total)
