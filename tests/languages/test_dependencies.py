"""A build is made again when anything that the compiler read has changed, and only then."""

import json

import pytest

needs = pytest.mark.needs
PRINTS_K = '#include <stdio.h>\n%s\nint main() { printf("%%d", K); }'


@pytest.fixture
def library(write, monkeypatch):
    """Sets a language's compile command, in which LIB is a folder with an awkward name."""
    folder = write({"my $lib #1/unused": ""}) / "my $lib #1"

    def configure(language, command):
        words = [word.replace("LIB", str(folder)) for word in command.split()]
        settings = f"compile = {json.dumps(words)}\nreadable = {json.dumps([str(folder)])}"
        write({"config/settings.toml": f"[languages.{language}]\n{settings}"})
        monkeypatch.setenv("JUDGE_CONFIG_DIR", str(folder.parent / "config"))
        return folder

    return configure


@needs("gcc")
@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("-iquote LIB", '#include "k.h"'),
        ("-isystem LIB", "#include <k.h>"),
        ("-idirafter LIB", "#include <k.h>"),
        ("-include LIB/k.h", ""),
        ("", '#include "LIB/k.h"'),
    ],
)
def test_an_edit_to_a_header_rebuilds_however_it_was_found(library, make, run, flags, line):
    folder = library("c", f"gcc {flags} -o {{binary}} {{sources}}")
    files = {"p/m.c": PRINTS_K % line.replace("LIB", str(folder))}
    (folder / "k.h").write_text('#include "inner.h"')
    for value in "12":
        (folder / "inner.h").write_text(f"#define K {value}")
        assert run(files)[0] == value
    built = make(files)[1]
    (folder / "unused").write_text("edited")
    assert make(files)[1] == built


@needs("gcc")
def test_a_new_header_earlier_on_the_search_path_rebuilds(library, run, write):
    folder = library("c", "gcc -I LIB/a -I LIB/b -o {binary} {sources}")
    files = {"p/m.c": PRINTS_K % "#include <sub/k.h>"}
    write({folder / "a/sub/other.h": "", folder / "b/sub/k.h": "#define K 1"})
    assert run(files)[0] == "1"
    write({folder / "a/sub/k.h": "#define K 2"})
    assert run(files)[0] == "2"


@needs("gcc")
@pytest.mark.parametrize("includer", ["a.c", "z.c"])
def test_the_headers_of_every_source_count(library, run, includer):
    folder = library("c", "gcc -iquote LIB -o {binary} {sources}")
    files = {"p/a.c": "", "p/main.c": PRINTS_K % "extern int K;", "p/z.c": ""}
    files[f"p/{includer}"] = '#include "k.h"'
    for value in "12":
        (folder / "k.h").write_text(f"int K = {value};")
        assert run(files, path="p")[0] == value


@needs("g++")
def test_a_header_inside_the_precompiled_one_counts(library, run):
    folder = library("cpp", "g++ -std=c++11 -I LIB -o {binary} {sources}")
    (folder / "bits").mkdir()
    for value in "12":
        (folder / "bits/stdc++.h").write_text(f"#include <cstdio>\n#define K {value}")
        source = '#include <bits/stdc++.h>\nint main() { printf("%d", K); }'
        assert run({"p/m.cpp": source})[0] == value


@needs("rustc")
def test_a_file_that_rust_includes_counts(library, run):
    folder = library("rust", "rustc -o {binary} {source}")
    source = f'fn main() {{ print!("{{}}", include_str!("{folder}/k.txt")); }}'
    for value in "12":
        (folder / "k.txt").write_text(value)
        assert run({"p/m.rs": source})[0] == value
