"""A damaged entry is made again, whatever its kind."""

import os
import shutil
import zipfile

import pytest

from judge import cache

needs = pytest.mark.needs


def overwrite(path):
    path.write_bytes(b"\0" * path.stat().st_size)
    os.utime(path, (1, 1))


DAMAGES = {
    "emptied": lambda path: os.truncate(path, 0),
    "cut": lambda path: os.truncate(path, max(path.stat().st_size - 1, 0)),
    "deleted": os.unlink,
    "overwritten": overwrite,
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / ".cache"))
    return tmp_path / ".cache"


def fill(folder):
    (folder / "a b").mkdir()
    (folder / "a b/line\nbreak").write_text("data")
    (folder / "link").symlink_to("nowhere")


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
@pytest.mark.parametrize("name", ["a b/line\nbreak", "../manifest"])
def test_one_damaged_file_is_enough(folder, damage, name):
    first = cache.entry("tests", "key", fill)
    assert cache.entry("tests", "key", fill) == cache.find("tests", "key") == first
    damage(first / name)
    assert cache.find("tests", "key") is None
    second = cache.entry("tests", "key", fill)
    assert second != first
    assert (second / "a b/line\nbreak").read_text() == "data"


def test_a_copy_that_followed_links_is_made_again(folder):
    first = cache.entry("tests", "key", fill)
    (first.parent / "ready").unlink()
    shutil.copytree(first, first.parent / "ready", symlinks=True)
    assert cache.entry("tests", "key", fill) != first


def test_an_outdated_entry_stays_for_whoever_is_using_it(folder):
    first = cache.entry("tests", "key", fill)
    second = cache.entry("tests", "key", fill, is_current=lambda folder: False)
    assert first.exists()
    cache.entry("tests", "key", fill, is_current=lambda folder: False)
    assert (first.exists(), second.exists()) == (False, True)


def damage_all(folder, damage):
    """Damages the entries' own files, so that the manifests have to notice."""
    for path in folder.glob("*/*/????????/**/*"):
        # A link may lead to an installed tool, such as the interpreter behind a shim.
        if path.is_file() and not path.is_symlink() and "ready" not in path.parts:
            damage(path)


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_generated_cases_still_find_the_wrong_solution(folder, write, judged, damage):
    write(
        {
            "cases/p/problem.toml": "[generate]\ng = 2\n",
            "generators/p/g.py": "def generate(rng): return 'y' * rng.randint(700, 800)",
            "solutions/p/a.py": "print(len(input()))",
            "solutions/p/b.py": "print(len(input()) % 100)",
        }
    )
    judged("p", status=1)
    damage_all(folder, damage)
    judged("p", status=1)


def test_an_unpacked_archive_is_unpacked_again(folder, tmp_path, judge):
    with zipfile.ZipFile(tmp_path / "p.zip", "w") as archive:
        archive.writestr("problem.yaml", "name: p\n")
        archive.writestr("data/secret/1.in", "1\n")
        archive.writestr("data/secret/1.ans", "2\n")
        archive.writestr("submissions/accepted/a.py", "print(2)")
        archive.writestr("submissions/wrong_answer/b.py", "pass")
    assert judge("run", "p.zip").returncode == 0
    damage_all(folder, DAMAGES["emptied"])
    assert judge("run", "p.zip").returncode == 0


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param(
            "a.cpp", '#include <bits/stdc++.h>\nint main() { puts("2"); }', marks=needs("g++")
        ),
        pytest.param(
            "A.java",
            "class A { public static void main(String[] a) { System.out.println(2); } }",
            marks=needs("javac"),
        ),
    ],
)
def test_a_build_and_what_builds_share_are_made_again(folder, write, judged, name, source):
    write({name: source, "1.in": "1\n", "1.out": "2\n"})
    judged(name)
    damage_all(folder, lambda path: os.truncate(path, path.stat().st_size // 2))
    assert judged(name)[name]["verdict"] == "AC"
