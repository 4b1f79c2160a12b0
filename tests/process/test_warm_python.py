"""A forked interpreter must be indistinguishable from `python file < input`."""

import os
import shutil
import subprocess
import sys

import pytest

from judge.process.zygote import BASE_ENVIRONMENT

INPUT = "3 4\n1 2 3\nação 한글\n".encode()

IDIOMS = {
    "input": "print(sum(map(int, input().split())))",
    "prompt": "print(input('n? '))",
    "readline": "import sys; input = sys.stdin.readline; print(repr(input()))",
    "read_all": "import sys; print(sys.stdin.read().split())",
    "buffer": "import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())",
    "iterate": "import sys\nfor line in sys.stdin: print(len(line))",
    "fileinput": "import fileinput; print(list(fileinput.input()))",
    "open_zero": "print(*open(0))",
    "dev_stdin": "print(open('/dev/stdin').read())",
    "dev_stdout": "open('/dev/stdout', 'w').write('x')",
    "fstat": "import io, os; print(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline())",
    "mmap": "import mmap; print(mmap.mmap(0, 0, access=mmap.ACCESS_READ).readline())",
    "seek": "import sys; input(); sys.stdin.seek(0); print(input())",
    "end_of_file": "while True: print(input())",
    "unflushed_file": "out = open(1, 'w'); out.write('kept')",
    "unflushed_in_builtins": "import builtins; builtins.o = open(1, 'w'); o.write('kept')",
    "two_writers": "import os; print('late'); os.write(1, b'early')",
    "replaced_stdout": "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print(1)",
    "detached": "import io, sys as s; s.stdout = io.TextIOWrapper(s.stdout.detach());print(1)",
    "closed_stdout": "import sys; print(1); sys.stdout.close()",
    "closed_descriptor": "import os; print(1); os.close(1)",
    "collected_at_exit": (
        "import atexit, io, os, sys\nsys.stdout = held = io.StringIO()\n"
        "atexit.register(lambda: os.write(1, held.getvalue().encode()))\nprint(5)"
    ),
    "fast_io": (
        "import os, sys\nclass Out:\n    parts = []\n    write = parts.append\n"
        "    def flush(self): os.write(1, ''.join(self.parts).encode()); self.parts.clear()\n"
        "sys.stdout = Out()\nprint(1, 2)"
    ),
    "destructor": "class A:\n    def __del__(self): print('gone')\na = A()",
    "generator_finally": "def g():\n    try: yield\n    finally: print('end')\nx = g(); next(x)",
    "exit": "print(1); exit()",
    "quit_code": "print(1); quit(3)",
    "exit_message": "import sys; sys.exit('why')",
    "exit_256": "raise SystemExit(256)",
    "hard_exit": "import os; print('lost'); os._exit(0)",
    "exception": "print(1); [][0]",
    "excepthook": "import sys; sys.excepthook = lambda *_: print('hook'); 1 / 0",
    "interrupt": "print(1); raise KeyboardInterrupt",
    "syntax_error": "print(1",
    "thread": "import threading, time; threading.Timer(0.02, print, ['late']).start()",
    "big_thread": (
        "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(1 << 26)\n"
        "f = lambda n: n and f(n - 1) + 1\nthreading.Thread(target=lambda: print(f(10**5))).start()"
    ),
    "daemon": "import threading, time; threading.Thread(target=time.sleep, args=[9], daemon=True).start()",  # noqa: E501
    "recursion_depth": (
        "import sys\ndef f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\n"
        "print(f(0), sys.getrecursionlimit()); sys.setrecursionlimit(2000); print(f(0))"
    ),
    "raise_stack": (
        "import resource as r\nhard = r.getrlimit(r.RLIMIT_STACK)[1]\n"
        "print(r.setrlimit(r.RLIMIT_STACK, (hard, hard)))"
    ),
    "main_module": "import __main__, sys; x = 1; print(__name__, __main__.x, sys.argv, __file__)",
    "globals": "print(sorted(globals()), __doc__, __spec__, __package__)",
    "path": "import sys; print(sys.path[0], sys.flags.optimize, __debug__)",
    "modules": "import sys; print([name for name in sys.modules if name.startswith('judge.')])",
    "pickle": "import pickle\nclass A: pass\nprint(type(pickle.loads(pickle.dumps(A()))))",
    "dataclass": "from dataclasses import dataclass\n@dataclass\nclass P: x: int\nprint(P(1))",
    "set_order": "print({'pear', 'apple', 'fig', 'plum'})",
    "long_integer": "print(10**5000)",
    "encodings": "import sys; print(sys.stdin.encoding, sys.stdout.errors, sys.stdin.isatty())",
    "alarm": (
        "import signal, time\nsignal.signal(signal.SIGALRM, lambda *_: exit(4))\n"
        "signal.setitimer(0, 0.01); time.sleep(5)"
    ),
    "fork": "import os; print('twice'); os.fork() and os.wait()",
    "subprocess": "import subprocess; print(subprocess.run(['cat']).returncode)",
    "c_stdio": "import ctypes; ctypes.CDLL(None).printf(b'from C')",
    "seeded_random": "import random; random.seed(1); print(random.random())",
    "collector": "import gc; print(gc.isenabled(), gc.get_threshold())",
    "environment": "import os; print(os.environ.get('LD_BIND_NOW'), os.environ['LANG'])",
    "child_signal": "import signal as s; print(s.getsignal(s.SIGCHLD), s.set_wakeup_fd(-1))",
    "descriptors": "import os; print(os.dup(0))",
    "huge_limit": "import sys as s; s.setrecursionlimit(10**9); print(s.getrecursionlimit())",
}
IN_PYPY = {
    # PyPy limits the bytes of stack, so the depth is only roughly the limit.
    "recursion_depth": (
        "import sys\ndef f(n):\n    try: return f(n + 1)\n    except RecursionError: return n\n"
        "print(f(0) > 1000, sys.getrecursionlimit())\n"
        "sys.setrecursionlimit(9000); print(f(0) > 9000)"
    ),
    "collector": "import gc; print(gc.isenabled())",
}


# The judge's own Python as it is usually run, then the same one and PyPy as other interpreters.
# OTHER_PYTHON names another version to try in the second place.
@pytest.fixture(params=["own", "other", pytest.param("pypy", marks=pytest.mark.needs("pypy3"))])
def interpreter(request):
    if request.param == "other":
        return os.environ.get("OTHER_PYTHON", sys.executable)
    return shutil.which("pypy3") if request.param == "pypy" else ""


@pytest.fixture
def script(script, interpreter):
    def save(source, **options):
        command = script(source, interpreter=interpreter, **options)
        installation = [os.path.dirname(os.path.dirname(interpreter))] if interpreter else []
        return command._replace(readable=(*command.readable, *installation))

    return save


def test_the_script_runs_in_a_fork(run, script):
    source = "import sys; print(sys._getframe(1).f_code.co_name)"
    assert run(script(source))[1] == b"run\n"


@pytest.mark.parametrize("name", IDIOMS)
def test_same_output_and_status(run, script, interpreter, tmp_path, name):
    source = IDIOMS[name]
    if "pypy" in interpreter:
        source = IN_PYPY.get(name, source)
    command = script(source, preload=("random",) if "random" in source else ())
    (tmp_path / "input").write_bytes(INPUT)
    with open(tmp_path / "input") as stdin, open(tmp_path / "output", "w") as stdout:
        plain = subprocess.run(
            [interpreter or sys.executable, *command.argv],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=BASE_ENVIRONMENT,
        )
    execution, output = run(command, INPUT)
    assert (output, execution.status) == ((tmp_path / "output").read_bytes(), plain.returncode)
    if plain.returncode == 1:
        assert execution.stderr == plain.stderr


def test_preloaded_random_is_seeded_anew_for_each_case(zygote, script):
    from judge.model.blob import Blob
    from judge.model.limits import Limits
    from judge.process.sandbox import Sandbox

    command = script("import random; print(random.random())", preload=("random",))
    with Sandbox(zygote, command, Limits()) as sandbox:
        assert len({sandbox.run(Blob.of(b""))[1].read() for _ in range(3)}) == 3


def test_the_users_own_module_wins_over_a_preloaded_one(run, script, tmp_path):
    command = script("import heapq, resource; print(heapq.OWN + resource.OWN)", preload=("heapq",))
    for name in ("heapq", "resource"):
        (tmp_path / f"program/{name}.py").write_text("OWN = 1")
    assert run(command)[1] == b"2\n"
