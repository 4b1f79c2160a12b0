"""The card of a crash gives its cause as the reason, and among the lines of stderr."""

import re

import pytest

NEEDS = {"java": "javac", "js": "node", "rs": "rustc", "c": "gcc", "cpp": "g++"}
JAVA = "public class Main { %s\n public static void main(String[] a) throws Exception { %s } }"
LONG = "f" * 100


def crash(name, source, *said, flags=()):
    tool = NEEDS.get(name.rpartition(".")[2])
    marks = [pytest.mark.needs(tool)] if tool else []
    return pytest.param(name, source, said, flags, marks=marks, id=f"{name}-{said[-1][:30]}")


@pytest.fixture
def card(write, judge):
    """Gives the reason on a card, and its stderr, each as one line."""

    def parts(name, source, flags):
        write({name: source, "1.in": "1\n", "1.out": "2\n"})
        done = judge("run", name, *flags, env={"COLUMNS": "400"})
        assert done.returncode == 1, done.stdout + done.stderr
        assert "/builds/" not in done.stdout
        found = re.search(r"(?s)\n +why (.*?)\n +input .*\n +stderr (.*)", done.stdout)
        assert found, done.stdout
        return " ".join(found[1].split()), " ".join(found[2].split())

    return parts


@pytest.mark.parametrize(
    ("name", "source", "said", "flags"),
    [
        crash("a.py", "{}[3]", "KeyError: 3"),
        crash("a.py", "raise ValueError('start' + 'x' * 10**5)", "ValueError: start"),
        crash("a.py", "raise ValueError('first' + '\\nmore' * 50)", "ValueError: first"),
        crash(
            "Main.java",
            JAVA % ("static int f(int n) { return 1 / n + f(n - 1); }", "f(50);"),
            "ArithmeticException: / by zero",
        ),
        crash(  # 1,024 of these frames are more than is kept of stderr
            "Main.java",
            JAVA
            % (f"static int {LONG}(int n) {{ return 1 / n + {LONG}(n - 1); }}", f"{LONG}(2000);"),
            "java.lang.ArithmeticException",
        ),
        crash(
            "Main.java",
            JAVA % ("static int f(int n) { return 1 / n + f(n - 1); } static int x = f(50);", ""),
            "/ by zero",
        ),
        crash(
            "a.js",
            "Error.stackTraceLimit = 99; const f = (n) => (n ? f(n - 1) : null.x); f(50);",
            "TypeError: Cannot read",
        ),
        crash("a.rs", "fn main() { let v = vec![1]; v[v[0]]; }", "a.rs:1", "index out of bounds"),
        crash(
            "a.cpp", "#include <vector>\nint main() { std::vector<int>().at(1); }", "out_of_range"
        ),
        crash("a.c", "#include <assert.h>\nint main(int n) { assert(n > 5); }", "n > 5"),
        crash(
            "a.c",
            "int main(int n, char **v) { int x = 2147483647; x += n; return x > 0; }",
            "a.c:1",
            "runtime error: signed integer overflow",
            flags=["--debug"],
        ),
        crash(
            "a.c",
            "#include <stdlib.h>\n"
            "int f(int *p, int n) { return n ? f(p, n - 1) + f(p, 0) : p[0]; }\n"
            "int main(int n) { int *volatile p = malloc(8); free(p); return f(p, 40 + n); }",
            "a.c:2",
            "AddressSanitizer: heap-use-after-free",
            flags=["--debug"],
        ),
    ],
)
def test_the_cause_is_the_reason_and_is_in_view(card, name, source, said, flags):
    reason, stderr = card(name, source, flags)
    for words in said:
        assert words in reason
        assert words in stderr


@pytest.mark.parametrize(
    ("name", "source", "said", "flags"),
    [
        crash("a.py", "open('HERE/1.out')", "reads only its own files"),
        crash("a.py", "open('HERE/new', 'w')", "writes only in its scratch folder"),
        crash("a.py", "open('1.in')", "not beside your files"),
        crash("a.py", "import socket; socket.socket()", "cannot open a socket"),
        crash("a.js", "require('fs').readFileSync('HERE/1.out')", "reads only its own files"),
        crash(
            "a.js", "require('net').createServer().listen(0, '127.0.0.1')", "cannot open a socket"
        ),
        crash("Main.java", JAVA % ("", 'new java.io.FileReader("HERE/1.out");'), "its own files"),
        crash("Main.java", JAVA % ("", "java.nio.channels.SocketChannel.open();"), "a socket"),
        crash(
            "a.c",
            '#include <stdio.h>\nint main() { fopen("HERE/1.out", "r"); perror("in"); return 3; }',
            "reads only its own files",
        ),
    ],
)
def test_the_blocking_rule_is_named(card, zygote, tmp_path, name, source, said, flags):
    if not (zygote.features["landlock"] and zygote.features["seccomp"]):
        pytest.skip("this system confines neither files nor sockets")
    assert said[0] in card(name, source.replace("HERE", str(tmp_path)), flags)[0]
