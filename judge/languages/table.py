"""The table of languages: the built-in rows, changed by the user's settings file.

Commands are templates. `docs/languages.md` lists the placeholders.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from judge.languages.flags import with_include_folders
from judge.model.program import Language

OWN_PYTHON = ("{python}", "{source}")
USERS_PYTHON = ("python3", "{source}")  # see `python_interpreter` for when the other stands in
# Not a row: a folder is in this language when it holds a `build` or a `run` script.
SCRIPTS = Language("scripts", (), run=("{folder}/run",), family="scripts")

# Has the C++ library check indexes. A build with this flag also gets libc++'s own checks.
LIBRARY_CHECKS = "-D_GLIBCXX_ASSERTIONS"

_BINARY = ("{binary}",)
_SANITIZERS = (
    "-g",
    "-O1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    LIBRARY_CHECKS,
)
# Contest programs leave their memory to the system, and the leak check needs ptrace.
# A failed assertion of the library aborts, and only a stack trace then names the user's line.
_SANITIZER_OPTIONS = (
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
)


def _words(command: str) -> tuple[str, ...]:
    return tuple(command.split())


_JVM = _words(
    "java -XX:+UseSerialGC -XX:-UsePerfData -Xmx{heap_mib}m -Xss{stack_mib}m"
    " -XX:NewRatio=7 -Xlog:disable"  # room for one large array; no warnings on stdout
    " -Xms{half_heap_mib}m"  # collect before growing, or garbage leaves the stack no room
    # Compile only what is hot for longer than the JVM's own start-up.
    " -XX:Tier3InvocationThreshold=2000 -XX:Tier3MinInvocationThreshold=1000"
    " -XX:Tier3CompileThreshold=15000"
    " -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {binary} {main_class}"
)
_NODE = _words(
    "node --max-old-space-size={old_heap_mib} --max-semi-space-size=4 --stack-size={stack_kib}"
)
_BUILT_IN = (
    Language("python", (".py", ".py3"), USERS_PYTHON, family="python"),
    Language("pypy", (".pypy",), ("pypy3", "{source}"), family="python"),
    Language(
        "c",
        (".c",),
        _BINARY,
        _words("gcc -std=gnu17 -O2 -pipe -pthread -DONLINE_JUDGE -o {binary} {sources} -lm"),
        family="c",
    ),
    Language(
        "cpp",
        (".cpp", ".cc", ".cxx", ".c++", ".C"),
        _BINARY,
        _words("g++ -std={standard} -O2 -pipe -pthread -DONLINE_JUDGE -o {binary} {sources}"),
        family="cpp",
    ),
    Language(
        "java",
        (".java",),
        _JVM,
        _words(
            "javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1"  # too short a run to optimise
            " -encoding UTF-8 -proc:none -XDstringConcat=inline -d {binary} {sources}"
        ),
        family="java",
    ),
    Language("javascript", (".js", ".mjs", ".cjs"), (*_NODE, "{source}"), family="javascript"),
    Language(
        "rust",
        (".rs",),
        _BINARY,
        _words("rustc --edition=2021 -O --crate-name=main -o {binary} {source}"),
        family="rust",
    ),
    Language(
        "go",
        (".go",),
        _BINARY,
        ("go", "build", "-ldflags=-s -w", "-o", "{binary}", "{sources}"),
        family="go",
    ),
    Language(
        "typescript",
        (".ts", ".mts", ".cts"),
        (*_NODE, "--enable-source-maps", "{binary}"),
        _words(
            "esbuild {source} --bundle --platform=node --packages=external --target=node18"
            " --tree-shaking=false --sourcemap --log-level=error --outfile={binary}"
        ),
        family="typescript",
    ),
    Language(
        "kotlin",
        (".kt",),
        _JVM,
        _words(
            "kotlinc -J-Xmx2g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData"
            " -J-Dfile.encoding=UTF-8 -J-Djava.io.tmpdir=. -nowarn -d {binary} {sources}"
        ),
        family="kotlin",
    ),
)


class LanguageTable(NamedTuple):
    rows: tuple[Language, ...]  # where two claim an extension, the first has it

    def named(self, name: str) -> Language | None:
        return next((row for row in self.rows if row.name == name), None)

    def for_path(self, path: str | os.PathLike[str]) -> Language | None:
        """Finds a file's language by its extension, ignoring case except for `.C` (C++)."""
        extension = os.path.splitext(path)[1]
        for spelling in (extension, extension.lower()):
            for row in self.rows:
                if spelling in row.extensions:
                    return row
        return None


def load_languages(*, debug: bool = False, include: Sequence[str] = ()) -> LanguageTable:
    """Reads the language table.

    C and C++ find headers in the `include` folders. With `debug`, they are built with sanitizers.
    """
    rows: tuple[Language, ...] = _BUILT_IN
    if os.path.exists(path := settings_path()):
        from judge.languages.settings import apply_settings

        rows = apply_settings(path, rows)
    rows = tuple(with_include_folders(row, include) for row in rows)
    return LanguageTable(tuple(_with_sanitizers(row) if debug else row for row in rows))


def settings_path() -> str:
    if not (folder := os.environ.get("JUDGE_CONFIG_DIR")):
        from platformdirs import user_config_dir

        folder = user_config_dir("judge")
    return os.path.join(os.path.expanduser(folder), "settings.toml")


def as_java(language: Language) -> Language:
    """Returns Java on the JVM of this language, for the judge's own classes."""
    if language.family == "java":
        return language
    (java,) = (row for row in _BUILT_IN if row.name == "java")
    return language._replace(family="java", compile=java.compile)


def how_to_add() -> str:
    """Returns the advice for a source in a language that the table lacks."""
    return f"add the language in {settings_path()} (docs/languages.md shows how, for C#)"


def _with_sanitizers(row: Language) -> Language:
    if row.family not in ("c", "cpp"):
        return row
    dynamic = tuple(word for word in row.compile if word != "-static")
    return row._replace(
        compile=dynamic + _SANITIZERS, environment=_SANITIZER_OPTIONS + row.environment
    )
