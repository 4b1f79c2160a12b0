from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import cache
from judge.languages.build import CompileFailure, MissingToolchain
from judge.languages.table import load_languages
from judge.model.errors import InputError

needs = pytest.mark.needs
JAVA = "public class Main {\n public static void main(String[] a) {\n System.out.println(%s);\n}}\n"
PROGRAMS = [
    pytest.param("py", "print(42)\n"),
    pytest.param("pypy", "print(42)\n", marks=needs("pypy3")),
    pytest.param("c", '#include <stdio.h>\nint main() { puts("42"); }\n', marks=needs("gcc")),
    pytest.param("cpp", '#include <cstdio>\nint main() { puts("42"); }\n', marks=needs("g++")),
    pytest.param("java", "package a.b;\n" + JAVA % 42, marks=needs("javac")),
    pytest.param(
        "js",
        'require("fs").readFileSync("/dev/stdin");\nconsole.log(42);\n',
        marks=needs("node"),
    ),
    pytest.param("rs", 'fn main() {\n println!("42");\n}\n', marks=needs("rustc")),
]


@pytest.fixture
def settings(write, monkeypatch):
    def save(text):
        monkeypatch.setenv("JUDGE_CONFIG_DIR", str(write({"settings.toml": text})))

    return save


@pytest.mark.parametrize(("extension", "source"), PROGRAMS)
def test_runs_with_an_odd_name_as_saved_on_windows(run, extension, source):
    saved = "\ufeff" + source.replace("\n", "\r\n")
    assert run({f"it's λ (1).{extension}": saved}) == ("42\n", "")


@pytest.mark.parametrize(("extension", "source"), PROGRAMS)
def test_a_syntax_error_names_the_users_file(make, tmp_path, extension, source):
    _, outcome = make({f"bad.{extension}": source + ")\n"})
    assert isinstance(outcome, CompileFailure)
    assert f"{tmp_path}/bad.{extension}" in outcome.output.decode()


@needs("gcc")
def test_a_changed_header_or_flag_rebuilds(run, settings):
    source = '#include <stdio.h>\n#include "../lib/x.h"\nint main() { printf("%d", X); }'
    assert run({"a/m.c": source, "lib/x.h": "#define X 1"})[0] == "1"
    assert run({"a/m.c": source, "lib/x.h": "#ifndef X\n#define X 2\n#endif"})[0] == "2"
    settings('[languages.c]\ncompile = "gcc -DX=3 -o {binary} {sources}"')
    assert run({"a/m.c": source})[0] == "3"


@needs("gcc")
def test_a_changed_compiler_rebuilds(run, settings, write, tmp_path):
    settings(f'[languages.c]\ncompile = "{tmp_path}/cc -o {{binary}} {{sources}}"')
    for value in ("1", "22"):
        (write({"cc": f'#!/bin/sh\nexec gcc -DX={value} "$@"'}) / "cc").chmod(0o755)
        assert run({"m.c": '#include <stdio.h>\nint main() { printf("%d", X); }'})[0] == value


@needs("gcc")
@pytest.mark.parametrize("include", ["1.ans", "{}/1.ans", "link.h"])
def test_an_include_cannot_bring_in_an_answer(make, tmp_path, include):
    (tmp_path / "link.h").symlink_to("1.ans")
    source = f'int main() {{ return\n#include "{include.format(tmp_path)}"\n; }}'
    assert isinstance(make({"m.c": source, "1.ans": "0"})[1], CompileFailure)


@needs("gcc")
def test_debug_shows_the_sanitizers_report(run, tmp_path):
    source = "int a[2];\nint main(int n, char **v) { return a[n + 1]; }"
    assert f"{tmp_path}/m.c:2" in run({"m.c": source}, debug=True)[1]


@needs("gcc")
def test_the_cause_of_a_bad_access_is_among_the_last_lines_of_the_report(run, tmp_path):
    source = "#include <stdlib.h>\nint main() { int *volatile p = malloc(8); return p[2]; }"
    ending = "\n".join(run({"m.c": source}, debug=True)[1].splitlines()[-8:])
    assert "ERROR: AddressSanitizer: heap-buffer-overflow" in ending
    assert f"in main {tmp_path}/m.c:2" in ending


@needs("g++")
def test_a_macro_before_the_precompiled_header_keeps_its_meaning(run):
    body = '#include <bits/stdc++.h>\nint main() { assert(false); puts("on"); }'
    assert run({"m.cpp": body})[0] == ""
    assert run({"m.cpp": "#define NDEBUG\n" + body})[0] == "on\n"


@needs("javac")
def test_two_java_files_that_declare_main_are_built_apart(run):
    files = {"a.java": JAVA % "new int[45_000_000].length", "b.java": JAVA % "new int[1 << 30]"}
    assert run(files, path="a.java")[0] == "45000000\n"
    assert "java.lang.OutOfMemoryError" in run(files, path="b.java")[1]


GARBAGE = {
    "m.java": """public class Main {
        static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public static void main(String[] a) {
            long[][] kept = new long[5000][];
            for (int i = 0; i < 60000; i++) kept[i % 5000] = new long[1000];
            System.out.println(depth(1000000) / 1000000); } }""",
    "m.js": "let k; for (let i = 0; i < 8; i++) k = new Array(5e6).fill(0.5); console.log(1);",
}


@pytest.mark.parametrize(
    "name",
    [pytest.param("m.java", marks=needs("javac")), pytest.param("m.js", marks=needs("node"))],
)
def test_garbage_is_collected_before_the_memory_limit(run, name):
    assert run({name: GARBAGE[name]})[0] == "1\n"


@needs("node")
def test_node_has_a_deep_stack(run):
    source = "const f = (n) => (n ? f(n - 1) + 1 : 0);\nconsole.log(f(500000));"
    assert run({"m.js": source})[0] == "500000\n"


@needs("gcc")
def test_folders_of_sources_and_of_scripts(run):
    files = {"p/a.c": 'int puts(); int f() { puts("1"); }', "p/b.c": "int f(); int main() { f(); }"}
    assert run(files, path="p")[0] == "1\n"
    assert run({"p/build": "#!/bin/sh\r\ngcc -o run a.c b.c\r\n"}, path="p")[0] == "1\n"


def test_python_gets_its_siblings_but_not_one_named_after_a_module(run):
    files = {
        "random.py": "import random, bisect, lib\nprint(bisect.bisect([1], lib.X), random.sample)",
        "bisect.py": "print('another solution')",
        "lib.py": "from _deep.x import X",
        "_deep/x.py": "X = 5",
    }
    assert run(files)[0].startswith("1 <bound method")


def test_settings_add_a_language_whose_toolchain_is_missing(make, settings):
    settings('\ufeff[languages.zz]\r\nextensions = [".zz"]\r\nrun = "no-such-tool {source}"\r\n')
    assert isinstance(make({"a.zz": ""})[1], MissingToolchain)


def test_a_mistyped_setting_suggests_the_nearest(settings):
    settings('[languages.cpp]\ncompiler = "g++"')
    with pytest.raises(InputError, match=r"settings.toml.*did you mean 'compile'"):
        load_languages()


def test_an_entry_is_filled_once_and_never_by_half(tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    key, fills = cache.digest(str(tmp_path)), []
    with pytest.raises(KeyboardInterrupt):
        cache.entry("tests", key, interrupted)
    with ThreadPoolExecutor(4) as pool:
        folders = set(pool.map(lambda _: cache.entry("tests", key, fills.append), range(8)))
    assert list(folders) == fills
    assert not list(fills[0].iterdir())


def test_doctor_tests_toolchains_and_lists_protections(judge):
    result = judge("doctor")
    assert "run and stress   ok" in result.stdout
    assert result.returncode == 0, result.stdout
    assert ["python", "ok"] in [line.split()[:2] for line in result.stdout.splitlines()]
    assert "network" in result.stdout
