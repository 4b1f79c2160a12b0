"""Each protection, and the same program without it, on files and listeners made here."""

import os
import socket
import subprocess
import sys

import pytest

from judge.model.blob import Blob
from judge.model.execution import Stop
from judge.model.limits import Limits
from judge.process.sandbox import Sandbox
from judge.process.zygote import Zygote


@pytest.fixture(autouse=True)
def all_protections(zygote):
    if missing := [each.name for each in zygote.protections if not each.in_force]:
        pytest.skip(f"this system lacks: {', '.join(missing)}")


@pytest.fixture
def attempt(run, script, portable_zygote):
    """Asserts that a statement is refused when confined, and then that it works when not."""

    def both_ways(statement, between=lambda: None):
        command = script(f"import os, socket\n{statement}\n")
        execution, _ = run(command)
        assert b"PermissionError" in execution.stderr
        between()
        execution, _ = run(command, on=portable_zygote)
        assert (execution.status, execution.stderr) == (0, b"")

    return both_ways


@pytest.mark.parametrize(
    "statement",
    [
        "open({file!r}).read()",
        "open({file!r}, 'a').write('x')",
        "open({file!r} + '.new', 'w')",
        "os.unlink({file!r})",
        "os.truncate({file!r}, 0)",
        "os.listdir(os.path.dirname({file!r}))",
        "os.symlink({file!r}, 'link'); open('link').read()",
        "open(__file__, 'a')",
    ],
)
def test_files_outside_the_scratch_folder_are_closed(attempt, tmp_path, statement):
    answer = tmp_path / "1.ans"
    answer.write_text("42")

    def untouched():
        assert answer.read_text() == "42"

    attempt(statement.format(file=str(answer)), untouched)


def test_a_private_folder_is_hidden_inside_a_readable_one(run, script, tmp_path):
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases/1.ans").write_text("42")
    (tmp_path / "library").write_text("shared")
    command = script(f"""
        print(open({str(tmp_path / "library")!r}).read())
        print(open({str(tmp_path / "cases/1.ans")!r}).read())
    """)._replace(readable=(str(tmp_path),))
    assert run(command, private=(str(tmp_path / "cases"),))[1] == b"shared\n"
    assert run(command)[1] == b"shared\n42\n"


def test_modes_cannot_be_changed(run, script, tmp_path, portable_zygote):
    victim = tmp_path / "notes"
    victim.touch(0o600)
    command = script(f"import os; os.chmod({str(victim)!r}, 0o777)")
    run(command)
    assert victim.stat().st_mode & 0o777 == 0o600
    run(command, on=portable_zygote)
    assert victim.stat().st_mode & 0o777 == 0o777


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_no_network(attempt, kind):
    with socket.socket(socket.AF_INET, getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        attempt(f"socket.socket(type=socket.{kind}).connect({listener.getsockname()!r})")


def test_no_unix_sockets(attempt, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(path)
        attempt(f"socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', {path!r})")
        attempt(f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {path!r})")


def test_no_signals_to_the_judge_the_launcher_or_a_bystander(attempt):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        for target in (os.getpid(), "os.getppid()", bystander.pid):
            attempt(f"os.kill({target}, 0)")
        bystander.communicate(b"\n")


def test_seccomp_alone_protects_the_judge(run, script):
    with Zygote("landlock") as older_kernel:
        execution, _ = run(script(f"import os; os.kill({os.getpid()}, 0)"), on=older_kernel)
    assert b"PermissionError" in execution.stderr


def test_the_judges_open_files_and_environment_are_hidden(attempt, tmp_path):
    attempt(f"open('/proc/{os.getpid()}/environ').read()")
    with open(tmp_path / "answer", "w") as held:
        attempt(f"open('/proc/{os.getpid()}/fd/{held.fileno()}').read()")


def test_the_environment_is_clean(run, script, monkeypatch):
    monkeypatch.setenv("PLANTED_TOKEN", "hunter2")
    command = script("import os; print(os.environ, open('/proc/self/environ').read())")
    with Zygote() as started_with_secret:
        _, output = run(command, on=started_with_secret)
    assert b"PATH" in output
    assert b"hunter2" not in output


def test_scratch_starts_empty_whatever_was_left(zygote, script):
    command = script("""
        import os, shutil, tempfile
        print(os.listdir(), tempfile.gettempdir() == os.getcwd())
        open("a", "w").write("x")
        shutil.copy2("a", "b")
        os.symlink("/", "root")
        os.mkdir("closed", 0)
        for _ in range(1500):
            os.mkdir("d")
            os.chdir("d")
    """)
    with Sandbox(zygote, command, Limits()) as sandbox:
        assert [sandbox.run(Blob.of(b""))[1].read() for _ in range(2)] == [b"[] True\n"] * 2


@pytest.mark.parametrize(
    "opener",
    [
        "open(str(n), 'wb')",
        "tempfile.TemporaryFile()",
        "open(ctypes.CDLL(None).memfd_create(b'', 0), 'wb')",
    ],
)
def test_scratch_space_is_limited_in_total(run, script, opener):
    command = script(f"""
        import ctypes, tempfile, time
        files = [{opener} for n in range(12)]
        for file in files:
            file.write(bytes(1 << 20))
        time.sleep(0.3)
    """)
    assert run(command, scratch_mib=4)[0].stopped is Stop.SCRATCH
    assert run(command, scratch_mib=40)[0].stopped is None


def test_processes_are_limited(run, script):
    command = script("""
        import os, time
        for _ in range(20):
            if os.fork() == 0:
                break
        time.sleep(0.3)
    """)
    assert run(command, processes=8)[0].stopped is Stop.PROCESSES
    assert run(command, processes=40)[0].stopped is None


def test_nothing_is_left_running(run, script):
    _, output = run(
        script("""
        import os, time
        reader, writer = os.pipe()
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                os.write(writer, b"%d" % os.getpid())
                time.sleep(10)
            os._exit(0)
        print(int(os.read(reader, 20)))
    """)
    )
    assert not os.path.exists(f"/proc/{int(output)}")


def test_a_process_pool_gets_shared_memory_of_its_own(run, script):
    if subprocess.run(["unshare", "-Um", "true"], capture_output=True).returncode:
        pytest.skip("user namespaces are off")
    source = """
        import multiprocessing, os
        print(os.listdir("/dev/shm"))
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(abs, [-1, -2]))
    """
    assert run(script(source, shared_memory=True))[1] == b"[]\n[1, 2]\n"
    assert b"PermissionError" in run(script(source))[0].stderr
