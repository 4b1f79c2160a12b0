import os
import signal
import subprocess
import sys

import pytest

from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.execution import Command, Stop
from judge.model.limits import Limits
from judge.process.sandbox import Sandbox

SPIN = "import time\nwhile time.process_time() < {}: pass\n"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")


@pytest.fixture(params=["native", "portable"])
def either(request, zygote, portable_zygote):
    return zygote if request.param == "native" else portable_zygote


@linux_only
def test_a_limit_below_one_second_is_held(run, script):
    execution, _ = run(script(SPIN.format(0.6)), time_s=0.3)
    assert execution.stopped is Stop.CPU
    assert 0.3 < execution.cpu_s < 0.55


@pytest.mark.needs("ps")
def test_the_portable_path_holds_every_limit(run, script, portable_zygote):
    def stop(source, **limits):
        return run(script(source), on=portable_zygote, **limits)[0].stopped

    assert stop(SPIN.format(5), time_s=0.2) in (Stop.CPU, Stop.WALL)
    assert stop("import time; a = b'x' * (80 << 20); time.sleep(3)", memory_mib=40) is Stop.MEMORY
    assert stop("import time; print('x' * (2 << 20)); time.sleep(3)", output_mib=1) is Stop.OUTPUT


def test_the_wall_cap_stops_a_sleeper(run, script, either):
    execution, _ = run(script("import time; time.sleep(10)"), time_s=0.05, on=either)
    assert execution.stopped is Stop.WALL
    assert execution.cpu_s < 0.05


@pytest.mark.skipif(not os.path.exists("/proc/self/schedstat"), reason="needs scheduler statistics")
def test_waiting_for_a_core_does_not_count_toward_the_wall_cap(zygote, script):
    pair = "import os\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\nos.fork()\n"
    limits = Limits(time_s=0.05)
    with Sandbox(zygote, script(pair + SPIN.format(0.8)), limits, overrun=99) as box:
        execution, _ = box.run(Blob.of(b""))
    assert execution.wall_s > limits.wall_s
    assert (execution.stopped, execution.status) == (None, 0)


@linux_only
@pytest.mark.parametrize("prelude", ["", "signal.signal(signal.SIGCHLD, signal.SIG_IGN)"])
def test_cpu_time_covers_children_that_nobody_waits_for(run, script, prelude):
    command = script(f"""
        import os, signal, time
        {prelude}
        reader, writer = os.pipe()
        if os.fork() == 0:
            while time.process_time() < 0.3:
                pass
            os._exit(0)
        os.close(writer)
        os.read(reader, 1)
    """)
    assert 0.22 < run(command)[0].cpu_s < 0.4


@linux_only
def test_memory_of_several_processes_is_added_but_shared_pages_count_once(run, script):
    source = """
        import os, time
        before = b"x" * ({before} << 20)
        os.fork()
        os.fork()
        after = b"y" * ({after} << 20)
        time.sleep(1)
    """
    assert run(script(source.format(before=40, after=0)), memory_mib=100)[0].stopped is None
    assert run(script(source.format(before=0, after=40)), memory_mib=100)[0].stopped is Stop.MEMORY


@linux_only
@pytest.mark.needs("time")
def test_memory_agrees_with_gnu_time(run, script):
    command = script("a = list(range(2_000_000))")
    timed = subprocess.run(["time", "-f", "%M", sys.executable, *command.argv], capture_output=True)
    assert run(command)[0].memory_mib == pytest.approx(int(timed.stderr) / 1024, abs=12)


@pytest.mark.needs("gcc")
def test_a_large_judge_does_not_show_in_a_small_program(run, binary):
    from judge.process.zygote import Zygote

    ballast = b"x" * (300 << 20)
    with Zygote() as started_by_large_judge:
        execution, _ = run(binary("int main() {}"), on=started_by_large_judge)
    assert execution.memory_mib < 20 < len(ballast) >> 20


@pytest.mark.needs("gcc")
def test_programs_start_with_default_signals_and_only_their_own_descriptors(run, binary, either):
    command = binary("""
        #include <fcntl.h>
        #include <signal.h>
        #include <stdio.h>
        int main() {
            int open = 0;
            for (int fd = 0; fd < 100; fd++) open += fcntl(fd, F_GETFD) >= 0;
            printf("%d %d %d", signal(SIGPIPE, SIG_DFL) == SIG_DFL, signal(SIGXFSZ, SIG_DFL) == SIG_DFL, open);
        }""")  # noqa: E501
    assert run(command, on=either)[1] == b"1 1 3"


def test_large_streams_do_not_deadlock(run, script, either):
    command = script("import sys; print('o' * 2_000_000); sys.stderr.write('e' * 2_000_000 + '!')")
    execution, output = run(command, b"i" * 2_000_000, on=either)
    assert (execution.status, execution.output_bytes, len(output)) == (0, 2_000_001, 2_000_001)
    assert execution.stderr == b"e" * (2**16 - 1) + b"!"


def test_a_signal_is_reported(run, script, either):
    assert run(script("import os; os.abort()"), on=either)[0].status == -signal.SIGABRT


def test_a_separate_result_keeps_prints_out_of_the_output(run, script):
    command = script("import os; print('debug'); os.write(3, b'7')", separate_result=True)
    execution, output = run(command)
    assert (output, execution.stderr) == (b"7", b"debug\n")


def test_a_program_that_cannot_start_is_the_judges_failure(run, tmp_path):
    with pytest.raises(JudgeError, match="could not start missing"):
        run(Command((os.fspath(tmp_path / "missing"),)))
