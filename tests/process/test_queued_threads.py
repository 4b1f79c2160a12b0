import os

import pytest

from judge.model.blob import Blob
from judge.model.limits import Limits
from judge.process.sandbox import Sandbox


@pytest.mark.skipif(not os.path.exists("/proc/self/schedstat"), reason="needs scheduler statistics")
def test_the_waits_of_threads_that_have_ended_do_not_count_toward_the_wall_cap(zygote, script):
    # As in a JVM, the thread that lives longest only sleeps while others come, queue and go.
    command = script("""
        import hashlib, os, threading, time
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        def work(data=bytes(1 << 20)):
            while time.thread_time() < 0.1:
                hashlib.md5(data)  # releases the interpreter's lock
        for _ in range(4):
            threads = [threading.Thread(target=work) for _ in range(4)]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
    """)
    limits = Limits(time_s=0.05)
    with Sandbox(zygote, command, limits, overrun=99) as box:
        execution, _ = box.run(Blob.of(b""))
    assert execution.wall_s > limits.wall_s
    assert (execution.stopped, execution.status) == (None, 0)
