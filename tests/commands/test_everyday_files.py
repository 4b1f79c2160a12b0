"""Neighbouring files, hints on cards, templates, and `judge try` with nothing stored."""

import os
import select
import subprocess
import sys

import pytest

CASE = {"1.in": "1 2\n", "1.out": "3\n"}


def test_python_finds_its_library_and_data_but_no_answer(write, judged):
    start = "import os, sys\n"
    beside = "sys.path.append(os.path.join(os.path.dirname(__file__), 'lib'))\n"
    write(CASE | {"lib/k.py": "from j import K", "lib/j.py": "K = 3", "lib/1.out": "3"})
    write({"_three.txt": "3", "_1.out": "3"})
    solutions = {
        "file.py": start + beside + "from k import K\nprint(K)",
        "relative.py": start + "sys.path.insert(0, './lib')\nimport k\nprint(k.K)",
        "data.py": "print(open('_three.txt').read())",
        "answer.py": "print(open('1.out').read())",
        "hidden.py": "print(open('_1.out').read())",
        "inner.py": start + beside + "import k\nprint(open('lib/1.out').read())",
    }
    write(solutions)
    found = judged(*solutions, status=1)
    assert [found[name]["verdict"] for name in solutions] == ["AC"] * 3 + ["RE"] * 3


def test_java_takes_the_classes_that_it_names_and_not_other_solutions(write, load):
    main = "import util.Sum; class Main { Helper h; Stack<Sum> s; /* Other */ }"
    write(CASE | {"Main.java": main, "Helper.java": "class Helper { Deep d; }"})
    write({"Deep.java": "", "Other.java": "", "util/Sum.java": "package util;"})
    write({"Stack.java": "class Stack { public static void main(String[] a) {} }"})
    names = [name for name, _ in load("Main.java").solutions[0].program.files]
    assert names == ["Deep.java", "Helper.java", "Main.java", "util/Sum.java"]


@pytest.mark.parametrize(
    ("answer", "output", "flags"),
    [
        ("YES", "yes", ["--ignore-case"]),
        ("1 2\n3 4", "3 4\n1 2", ["--compare", "unordered"]),
        ("1 2\n3 4", "4 3\n1 2", ["--compare", "unordered_deep"]),
        ("a\n" * 900 + "b", "B\n" + "a\n" * 900, ["--compare", "unordered", "--ignore-case"]),
    ],
    ids=["case", "lines", "words", "long"],
)
def test_the_card_names_the_comparison_that_would_pass(write, judge, answer, output, flags):
    write({"1.in": "", "1.out": answer, "a.py": f"print({output!r})"})
    done = judge("run", "a.py")
    assert done.returncode == 1
    assert f"would pass with {' '.join(flags)}," in " ".join(done.stdout.split())
    assert judge("run", "a.py", *flags).returncode == 0


def test_a_wrong_answer_gets_no_hint(write, judge):
    write(CASE | {"a.py": "if 0: open('input.txt')\nprint(4)"})
    done = judge("run", "a.py", "--ignore-case")
    assert "hint" not in done.stdout.split()
    assert "True" not in done.stdout  # the flag in the command to rerun takes no value


def test_the_card_names_the_flags_for_named_files(write, judge):
    source = "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"
    write(CASE | {"a.py": source})
    assert "--input-file sum.in --output-file sum.out" in " ".join(
        judge("run", "a.py").stdout.split()
    )


def test_add_starts_from_the_users_template(write, judge):
    root = write({"cases/p/1.in": "", "solutions/p/a.py": "", "config/mine.py": "# mine $x\n"})
    write({"config/settings.toml": "[languages.python]\ntemplate = 'mine.py'"})
    env = {"JUDGE_CONFIG_DIR": str(root / "config")}
    judge("add", "p", "b.py", env=env)
    assert (root / "solutions/p/b.py").read_text() == "# mine $x\n"
    (root / "config/mine.py").unlink()
    assert "mine.py is not a file" in judge("add", "p", "c.py", env=env).stderr


def test_try_needs_no_stored_case(write, judge):
    write({"a.py": "print(input() * 2)"})
    assert judge("try", "a.py", input="ab\n").stdout == "abab\n"


def test_try_on_a_terminal_answers_each_line_as_it_is_typed(write):
    root = write({"a.py": "import sys\nfor line in sys.stdin: print(int(line) * 2)"})
    keyboard, terminal = os.openpty()
    command = [sys.executable, "-m", "judge", "try", "a.py"]
    with subprocess.Popen(command, cwd=root, stdin=terminal, stdout=subprocess.PIPE) as process:
        try:
            for typed, shown in ((b"4\n", b"8\n"), (b"21\n", b"42\n")):
                os.write(keyboard, typed)
                assert select.select([process.stdout], [], [], 60)[0]
                assert process.stdout.readline() == shown
            os.write(keyboard, b"\x04")
            assert process.wait(60) == 0
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
