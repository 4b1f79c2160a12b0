"""Nothing that one screened case leaves behind is seen by the next."""

import pytest

from tests.commands.stress.test_screening import fresh_outputs, needs, screened_outputs

INPUTS = [b"1\n", b"22\n", b"333\n"]

# Each prints a part of the interpreter's state, and then changes it.
PYTHON = {
    "precision": "import decimal as d\nprint(d.getcontext().prec)\nd.getcontext().prec = 60",
    "default context": "from decimal import *\nprint(Context().prec)\nDefaultContext.prec = 5",
    "digits": "import sys\nprint(sys.get_int_max_str_digits())\nsys.set_int_max_str_digits(0)",
    "recursion": "import sys\nprint(sys.getrecursionlimit())\nsys.setrecursionlimit(5000)",
    "seed": "import random\nprint(random.getstate() == random.Random(1).getstate())\n"
    "random.seed(1)",
    "attribute": "import math\nalias = math\nprint(math.pi)\nalias.pi = 3",
    "builtin": "import builtins\nprint(abs(-1))\nbuiltins.abs = str",
    "builtin, unnamed": "print(abs(-1))\nprint.__self__.abs = str",
    "class": "from fractions import Fraction as F\nprint(F(1, 2))\nF.__str__ = lambda _: ''",
    "sys": "import sys\nprint(hasattr(sys, 'seen'), len(sys.argv))\nsys.seen = sys.argv.append('')",
    "environment": "import os\nprint(os.getenv('SEEN'))\nos.environ['SEEN'] = '1'",
    "function": "import heapq\nprint(vars(heapq.merge))\nheapq.merge.seen = 1",
    "submodule": "import os\nprint(os.path.sep)\nos.path.sep = '|'",
    "main thread": "import threading as t\nprint(t.main_thread().name)\nt.main_thread().name = 'a'",
    "collector": "import gc\nprint(gc.isenabled())\ngc.disable()",
    "another module": "import csv\nprint(csv.field_size_limit(5))",
    "hidden import": "print(__import__('csv').field_size_limit(5))",
    "helper": "import _memo\n_memo.seen.append(1)\nprint(_memo.seen)",
    "package": "from _lib import memo\nmemo.seen.append(1)\nprint(memo.seen)",
    "thread": "import threading as t, time\nprint(t.active_count())\n"
    "t.Thread(target=time.sleep, args=[5], daemon=True).start()",
}
HELPERS = {"_memo.py": "seen = []\n", "_lib/memo.py": "seen = []\n"}


@pytest.mark.parametrize("source", PYTHON.values(), ids=PYTHON)
def test_python_state_is_reset_or_forked_away(worker, differential, source):
    test = differential({"a.py": source + "\n", **HELPERS})
    fresh = fresh_outputs(worker, test, INPUTS[:1])
    assert fresh != [None]
    assert screened_outputs(worker, test, INPUTS) == fresh * 3


USUAL = """import atexit, bisect, copy, gc, heapq, itertools, math, os, random, re, sys, threading
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass
from decimal import Decimal, getcontext
from fractions import Fraction
from functools import lru_cache
from io import BytesIO, IOBase
from typing import List, NamedTuple, Optional

@dataclass
class Node(IOBase):
    dup: Optional[List[int]]

@lru_cache(None)
def main():
    random.seed(1)
    getcontext().prec = 50
    copy.deepcopy([Counter(re.findall(".", input(), re.I | re.S)).most_common(1), Node([])])
    print(os.getpid(), Fraction(1, 2) + 1, Decimal(1) / 3, random.random())

gc.disable()
sys.setrecursionlimit(10**5)
threading.stack_size(1 << 24)
threading.Thread(target=main).start()
"""


@pytest.mark.parametrize("name", ["a.py", needs("pypy3", "a.pypy")])
def test_a_usual_solution_stays_in_one_process(worker, differential, name):
    [output] = set(screened_outputs(worker, differential({name: USUAL}), INPUTS))
    assert output.split()[1] == b"3/2"


def test_a_function_cannot_change_the_modules_that_it_is_given(worker, differential):
    source = (
        "def f(n):\n    Counter.seen = getattr(Counter, 'seen', 0) + 1\n    return Counter.seen"
    )
    test = differential({"a.py": source}, function="f")
    assert screened_outputs(worker, test, INPUTS) == [b"1\n"] * 3


@pytest.mark.parametrize("name", ["a.py", needs("pypy3", "a.pypy")])
def test_a_file_left_open_ends_with_its_case(worker, differential, name):
    source = "import gc\ngc.collect()\nout = open(1, 'w')\nout.write(open(0).read())\n"
    assert screened_outputs(worker, differential({name: source}), INPUTS) == INPUTS


def java(statements):
    return f"class A {{ public static void main(String[] a) throws Exception {{ {statements} }} }}"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("file.py", "open('memo', 'x').close()\n", id="file.py"),
        needs("javac", "zone.java", java("java.util.TimeZone.setDefault(null);")),
        needs(
            "javac",
            "daemon.java",
            java("new java.util.Timer(true).purge(); Thread.sleep(1);"),
        ),
        needs("node", "buffer.js", "Buffer.prototype.seen = true;\n"),
        needs("node", "module.js", "require('fs').readFileSync = null;\n"),
        needs("node", "inspect.js", "require('util').inspect.defaultOptions.depth = null;\n"),
        needs("node", "events.js", "require('events').defaultMaxListeners = 0;\n"),
        needs("node", "stream.js", "process.stdout.constructor.prototype.seen = true;\n"),
        needs("node", "worker.js", "try { require('worker_threads'); } catch {}\n"),
    ],
)
def test_what_cannot_be_isolated_gets_fresh_processes(worker, differential, name, source):
    assert screened_outputs(worker, differential({name: source}), INPUTS) == ["fresh"] * 3


def go(package, statements):
    return f'package main\nimport ("fmt"; "{package}")\nfunc main() {{ {statements} }}\n'


PRIORITY = "var t = Thread.currentThread(); System.out.println(t.getPriority()); t.setPriority(9);"
# Only an old Go starts from seed 1.
FIRST_NUMBER = "fmt.Println(rand.Int63() == rand.New(rand.NewSource(1)).Int63())"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        needs("go", "rand.go", go("math/rand", FIRST_NUMBER)),
        needs("go", "zone.go", go("time", "fmt.Println(time.Local); time.Local = time.UTC")),
        needs("javac", "priority.java", java(PRIORITY)),
    ],
)
def test_the_librarys_state_is_that_of_a_new_process(worker, differential, name, source):
    test = differential({name: source})
    fresh = fresh_outputs(worker, test, INPUTS[:1])
    assert fresh != [None]
    assert screened_outputs(worker, test, INPUTS) == fresh * 3


@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    "constructor",
    [
        'scanf("%d", &n);',
        'scanf("%d", &n); printf("%d\\n", n); exit(0);',
        "struct stat s; fstat(0, &s); n = atoi(mmap(0, s.st_size, PROT_READ, MAP_PRIVATE, 0, 0));",
    ],
)
def test_a_constructor_that_reads_the_input_runs_for_each_case(worker, differential, constructor):
    headers = ("stdio", "stdlib", "sys/mman", "sys/stat")
    source = (
        "".join(f"#include <{header}.h>\n" for header in headers)
        + f"int n;\n__attribute__((constructor)) void early(void) {{ {constructor} }}\n"
        + 'int main(void) { printf("%d\\n", n); }\n'
    )
    assert screened_outputs(worker, differential({"a.c": source}), INPUTS) == INPUTS
