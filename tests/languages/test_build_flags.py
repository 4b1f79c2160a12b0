"""The C++ standard, include folders, the flags for one run, and where toolchains may lie."""

import os
import re
import shutil
from pathlib import Path

import pytest

from judge.languages import toolchains

CASE = {"1.in": "\n", "1.out": "7\n"}
PRINTS = '#include <cstdio>\n{}\nint main() {{ std::printf("%d", {}); }}'


@pytest.mark.needs("g++")
def test_cpp_is_newer_than_20_unless_the_flag_says_otherwise(write, judge):
    write(CASE | {"a.cpp": PRINTS.format("", "__cplusplus > 202002 ? 7 : 0")})
    assert judge("run", "a.cpp").returncode == 0
    older = judge("run", "a.cpp", "--std", "c++17")
    assert older.returncode == 1 and "WA" in older.stdout and "--std c++17" in older.stdout


@pytest.mark.needs("g++")
def test_an_older_compiler_gets_the_newest_standard_that_it_has(write, judge, tmp_path):
    script = (
        f'#!/bin/sh\ncase "$*" in *++23*|*++2b*) exit 1;; esac\nexec {shutil.which("g++")} "$@"'
    )
    write(CASE | {"a.cpp": PRINTS.format("", "__cplusplus == 202002 ? 7 : 0"), "old/g++": script})
    (tmp_path / "old/g++").chmod(0o755)
    done = judge("run", "a.cpp", env={"PATH": f"{tmp_path}/old:{os.environ['PATH']}"})
    assert done.returncode == 0, done.stdout


@pytest.mark.needs("g++")
def test_headers_are_found_by_flag_or_variable_and_an_edit_is_noticed(write, judge, tmp_path):
    write({f"src/{name}": text for name, text in CASE.items()})
    write({"src/a.cpp": PRINTS.format("#include <my/all>", "N + M"), "lib/my/all": "#define N 5"})
    assert judge("run", "src/a.cpp", "-I", "lib", "-D", "M=2").returncode == 0
    variable = {"CPLUS_INCLUDE_PATH": f":{tmp_path}/lib"}
    assert judge("run", "src/a.cpp", "-DM=2", env=variable).returncode == 0
    write({"lib/my/all": "#define N 6"})
    assert "WA" in judge("run", "src/a.cpp", "-DM=2", env=variable).stdout


@pytest.mark.needs("pypy3")
def test_pypy_is_a_flag_and_is_repeated_in_the_rerun_line(write, judge):
    write(CASE | {"a.py": "import sys\nprint(0 if 'PyPy' in sys.version else 7)"})
    done = judge("run", "a.py", "--pypy")
    assert done.returncode == 1 and re.search(r"rerun .*--pypy(?! True)", done.stdout)


@pytest.mark.parametrize("flag", ["--std=c++19", "--define=1x", "--include=nowhere"])
def test_a_bad_flag_is_refused_by_name(write, judge, flag):
    write(CASE | {"a.cpp": ""})
    done = judge("run", "a.cpp", flag)
    assert done.returncode == 2 and flag.replace("=", " ") in done.stderr


@pytest.mark.needs("mcs", "mono")
def test_an_unknown_extension_points_to_settings_and_the_manuals_example_works(write, judge):
    folder = write(CASE | {"a.cs": "class A { static void Main() { System.Console.Write(7); } }"})
    environment = {"JUDGE_CONFIG_DIR": str(folder / "config")}
    refused = judge("run", "a.cs", env=environment)
    assert refused.returncode == 2 and "config/settings.toml" in refused.stderr
    manual = (Path(__file__).parents[2] / "docs/languages.md").read_text()
    write({"config/settings.toml": re.search(r"\[languages\.csharp\][^`]*", manual)[0]})
    done = judge("run", "a.cs", env=environment)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("tool", ["/usr/local/kit/bin/tool", "/usr/local/kit/tool"])
def test_a_toolchain_in_its_own_folder_of_usr_local_is_readable(monkeypatch, tool):
    monkeypatch.setattr(os.path, "exists", lambda path: path in (tool, "/usr/local/kit"))
    monkeypatch.setattr(os.path, "isdir", lambda path: path == "/usr/local/kit/lib")
    monkeypatch.setattr(toolchains, "_on_path", lambda name: tool)
    assert "/usr/local/kit" in toolchains.locate("tool").readable
