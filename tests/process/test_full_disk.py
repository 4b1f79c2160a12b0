"""A full disk is the judge's failure. Each test mounts a small one that only its judge sees."""

import os
import subprocess
import sys

import pytest

needs = pytest.mark.needs
pytestmark = needs("unshare")
CASE = {"1.in": "1\n", "1.out": "2\n"}
WRITES = {
    "a.py": "open('f', 'wb').write(bytes(4 << 20)); print(2)",
    "nameless.py": "import tempfile\nwith tempfile.TemporaryFile() as f: f.write(bytes(4 << 20))",
    "unchecked.py": "import os; print(os.write(os.open('f', 65), bytes(4 << 20)) >> 21)",
}


@pytest.fixture
def run_on_small_disk(tmp_path):
    def run(variable, options, name):
        (tmp_path / ".disk").mkdir(exist_ok=True)
        mount = f'mount -t tmpfs -o {options} small "$0" && exec "$@"'
        namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, tmp_path / ".disk"]
        if subprocess.run([*namespace, "true"], capture_output=True).returncode:
            pytest.skip("this system allows no private mounts")
        return subprocess.run(
            [*namespace, sys.executable, "-m", "judge", "run", name],
            cwd=tmp_path,
            env={**os.environ, variable: str(tmp_path / ".disk")},
            capture_output=True,
            text=True,
        )

    return run


def assert_blames_the_disk(done, variable):
    said = done.stdout + done.stderr
    assert done.returncode == 2, said
    assert "space" in said
    assert variable in said
    assert not {"CE", "RE", "WA", "Traceback"} & set(said.split())


@pytest.mark.parametrize("options", ["size=8k", "size=36k", "nr_inodes=7"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.c", 'int puts(); int main() { puts("2"); }', marks=needs("gcc")),
        pytest.param("a.rs", 'fn main() { println!("2"); }', marks=needs("rustc")),
        pytest.param(
            "A.java", "class A { public static void main(String[] a) {} }", marks=needs("javac")
        ),
    ],
)
def test_a_full_cache_is_no_compile_error(write, run_on_small_disk, options, name, source):
    write({**CASE, name: source})
    assert_blames_the_disk(run_on_small_disk("JUDGE_CACHE_DIR", options, name), "JUDGE_CACHE_DIR")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.c", "char large[1 << 20] = {1}; int main() {}", marks=needs("gcc")),
        pytest.param("a.rs", "fn main() {}", marks=needs("rustc")),
        pytest.param("A.java", "class A { static void main(String[] a) {} }", marks=needs("javac")),
    ],
)
def test_a_tool_that_fills_the_cache_is_no_compile_error(write, run_on_small_disk, name, source):
    write({**CASE, name: source})
    done = run_on_small_disk("JUDGE_CACHE_DIR", "size=500k", name)
    assert_blames_the_disk(done, "JUDGE_CACHE_DIR")


@needs("gcc")
def test_a_full_temporary_folder_is_no_compile_error(write, run_on_small_disk):
    write({**CASE, "a.c": "char large[1 << 20] = {1}; int main() {}"})
    assert_blames_the_disk(run_on_small_disk("TMPDIR", "size=200k", "a.c"), "TMPDIR")


@pytest.mark.parametrize("name", WRITES)
def test_less_scratch_space_than_promised_is_no_verdict(write, run_on_small_disk, name):
    write({**CASE, name: WRITES[name]})
    assert_blames_the_disk(run_on_small_disk("TMPDIR", "size=1m", name), "TMPDIR")


def test_no_room_for_a_large_case_is_no_verdict(write, run_on_small_disk):
    write({**CASE, "1.in": "1\r\n" * 10**6, "a.py": "print(2)"})
    assert_blames_the_disk(run_on_small_disk("TMPDIR", "size=1m", "a.py"), "TMPDIR")


@pytest.mark.parametrize(
    ("name", "source", "verdict"),
    [
        ("a.py", "open('/dev/full', 'wb', 0).write(b'x')", "RE"),
        pytest.param("a.c", "#error No space left on device", "CE", marks=needs("gcc")),
    ],
)
def test_the_words_alone_excuse_no_solution(write, judged, name, source, verdict):
    write({**CASE, name: source})
    assert judged(name, status=1)[name]["verdict"] == verdict
