"""Which Python and Java are used, and compilers that lack something."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

CASE = {"1.in": "4 6\n", "1.ans": "2\n"}
JAVA = "class Main { public static void main(String[] words) { System.out.println(2); } }"


@pytest.fixture
def first_on_path(monkeypatch):
    return lambda folder: monkeypatch.setenv("PATH", f"{folder}:{os.environ['PATH']}")


@pytest.fixture
def fake_tool(tmp_path_factory, first_on_path):
    def install(name, script):
        path = tmp_path_factory.mktemp("tools") / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        first_on_path(path.parent)

    return install


@pytest.fixture
def users_python(tmp_path_factory, first_on_path):
    """Another environment, whose `python3` is the user's, with one package of its own."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "installed_by_the_user.py").write_text("from math import gcd\n")
    first_on_path(folder / "bin")
    return folder / "bin/python3"


def test_a_solution_has_the_packages_of_the_users_python(write, judge, judged, users_python):
    source = "from installed_by_the_user import gcd\nprint(gcd(*map(int, input().split())))\n"
    write({**CASE, "a.py": source, "b.py": "import math\n" + source.replace("(gcd", "(math.gcd")})
    solution = judged("a.py")["a.py"]
    assert solution["verdict"] == "AC"
    assert solution["interpreter"].endswith(f"({users_python})")
    assert "environment" in judge("run", "a.py").stdout
    assert judge("stress", "a.py", "b.py", "-n", "50").returncode == 0


def test_a_package_that_only_the_judge_has_still_works(write, judged, users_python):
    source = "class Solution:\n    def least(self, a, b):\n"
    write({**CASE, "a.py": source + "        return SortedList([a, b])[0] - 2\n"})
    solution = judged("a.py", "--function", "least")["a.py"]
    assert solution["verdict"] == "AC"
    assert solution["interpreter"].endswith("(the judge's own)")


def test_python3_may_be_a_script_that_starts_another(write, judged, fake_tool, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=False)
    fake_tool("python3", f'exec {folder}/bin/python3 "$@"')
    write({**CASE, "a.py": "print(2)"})
    solution = judged("a.py")["a.py"]
    assert solution["verdict"] == "AC"
    assert "judge's own" not in solution["interpreter"]


def test_the_judges_python_stands_in_for_a_broken_one(write, judged, fake_tool):
    fake_tool("python3", "exit 1")
    write({**CASE, "a.py": "print(2)"})
    assert judged("a.py")["a.py"]["interpreter"].endswith("(the judge's own)")


@pytest.mark.parametrize(
    "words",
    [
        "The operation couldn’t be completed. Unable to locate a Java Runtime.",
        "No Java runtime present, requesting install.",
    ],
)
def test_the_stub_of_a_compiler_counts_as_missing(write, judged, fake_tool, monkeypatch, words):
    monkeypatch.delenv("JAVA_HOME", raising=False)
    for name in ("java", "javac"):
        fake_tool(name, f"echo '{words}' >&2; exit 1")
    write({**CASE, "Main.java": JAVA, "a.py": "print(2)"})
    assert judged("Main.java", "a.py", status=2)["Main.java"]["verdict"] == "SKIP"


@pytest.mark.needs("javac")
def test_java_home_comes_before_the_path(write, judged, fake_tool, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(Path(shutil.which("javac")).resolve().parents[1]))
    for name in ("java", "javac"):
        fake_tool(name, "exit 1")
    write({**CASE, "Main.java": JAVA})
    assert judged("Main.java")["Main.java"]["verdict"] == "AC"


@pytest.fixture
def libcxx(fake_tool):
    """Makes `g++` clang with libc++, as it is on a Mac."""
    compiler = [shutil.which("clang++"), "-stdlib=libc++"]
    probe = [*compiler, "-fsyntax-only", "-xc++", "-"]
    if subprocess.run(probe, input=b"#include <vector>", capture_output=True).returncode:
        pytest.skip("libc++ is not installed")
    fake_tool("g++", f'exec {" ".join(compiler)} "$@"')


@pytest.mark.needs("clang++")
def test_libcxx_names_an_exception_and_traps_a_bad_index(write, judge, libcxx):
    source = "#include <vector>\nint main() {\n  std::vector<int> v(1); v.reserve(9);\n  v%s;\n}\n"
    generator = "def generate(rng):\n    return str(rng.random())\n"
    write({**CASE, "at.cpp": source % ".at(2)", "a.cpp": source % "[2] = 1", "gen.py": generator})
    assert (
        "why       killed by SIGABRT (aborted): std::out_of_range" in judge("run", "at.cpp").stdout
    )
    assert "index out of bounds" in judge("stress", "a.cpp", "-n", 5, "--no-save").stdout


@pytest.mark.needs("clang++")
def test_gccs_header_works_with_libcxx(write, judged, libcxx):
    source = "#include <bits/stdc++.h>\nusing namespace std;\n"
    source += "int main() { int a, b; cin >> a >> b; cout << __gcd(a, b) * __lg(3); }\n"
    write({**CASE, "a.cpp": source})
    assert judged("a.cpp")["a.cpp"]["verdict"] == "AC"


@pytest.mark.parametrize("script", ["exit 1", "echo 'libz.so.1: cannot open'; exit 127"])
def test_a_broken_compiler_is_no_compile_error(write, judge, fake_tool, script):
    fake_tool("gcc", script)
    write({**CASE, "a.c": "int main() {}"})
    done = judge("run", "a.c")
    assert (done.returncode, "CE" in done.stdout) == (2, False)
    assert "the compiler for c could not work" in done.stdout + done.stderr
