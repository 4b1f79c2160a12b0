"""Screening gives what a fresh process gives, in every language."""

from pathlib import Path

import pytest

from judge.commands.stress.differential import judge_input
from judge.commands.stress.screening import mismatched_programs, screen
from judge.model.blob import Blob
from judge.model.problem import Case, CaseRules, CompareMode, Comparison
from judge.model.verdict import FINISHED

IDIOMS = Path(__file__).parents[2] / "fixtures/idioms"
# One of each size modulo 16, by which the sources choose an idiom. The last idiom fails.
ONE_FOR_EACH_IDIOM = [f"{10 + size} 2\n{'3':<{10 + size}}\n".encode() for size in range(16)]


def needs(program, *values):
    return pytest.param(*values, marks=pytest.mark.needs(program), id=values[0])


def screened_outputs(worker, test, inputs):
    """The first suspect's outputs: None where it failed, and "fresh" where it was not screened."""
    name = test.suspects[0].name
    everything = screen(worker, test, inputs, range(len(inputs)))
    return [screened.outputs.get(name, "fresh") for screened in everything]


def fresh_outputs(worker, test, inputs):
    name = test.suspects[0].name
    cases = [Case("", "", Blob.of(data)) for data in inputs]
    results = [judge_input(worker, test, case).results[name] for case in cases]
    return [result.output.read() if result.verdict in FINISHED else None for result in results]


@pytest.mark.parametrize(
    ("name", "source", "suffix"),
    [
        needs("g++", "a.cpp", "idioms.cpp", ""),
        needs("rustc", "a.rs", "idioms.rs", ""),
        needs("javac", "a.java", "Idioms.java", ""),
        needs("node", "a.js", "idioms.js", ""),
        needs("pypy3", "a.pypy", "idioms.py", ""),
        needs("pypy3", "forked.pypy", "idioms.py", "import errno\n"),
        pytest.param("a.py", "idioms.py", "", id="a.py"),
        pytest.param("forked.py", "idioms.py", "import errno\n", id="forked.py"),
    ],
)
def test_input_and_output_idioms(worker, differential, name, source, suffix):
    test = differential({name: (IDIOMS / source).read_text() + suffix})
    fresh = fresh_outputs(worker, test, ONE_FOR_EACH_IDIOM)
    assert [bool(output) for output in fresh] == [True] * 15 + [False]
    assert screened_outputs(worker, test, ONE_FOR_EACH_IDIOM * 2) == fresh * 2


FUNCTIONS = {
    "a.py": "calls = 0\ndef f(a, s):\n    global calls\n    calls += 1\n    print('noise')\n"
    "    return [calls, a[1], len(s)]\n",
    "a.cpp": "int calls;\nvector<int> f(vector<int> &a, string s) {\n"
    '    puts("noise");\n    return {++calls, a.at(1), (int) s.size()};\n}\n',
    "a.java": "class Solution {\n    static int calls;\n    public int[] f(int[] a, String s) {\n"
    '        System.out.println("noise");\n        return new int[] {++calls, a[1], s.length()};\n'
    "    }\n}\n",
    "a.js": "var f = function (a, s) {\n    globalThis.calls = (globalThis.calls ?? 0) + 1;\n"
    '    console.log("noise");\n    return [calls, a[1].valueOf(), s.length];\n};\n',
}


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.py", FUNCTIONS["a.py"], id="a.py"),
        pytest.param("forked.py", FUNCTIONS["a.py"] + "import errno\n", id="forked.py"),
        needs("pypy3", "a.pypy", FUNCTIONS["a.py"]),
        needs("g++", "a.cpp", FUNCTIONS["a.cpp"]),
        needs("javac", "a.java", FUNCTIONS["a.java"]),
        needs("node", "a.js", FUNCTIONS["a.js"]),
    ],
)
def test_functions(worker, differential, name, source):
    test = differential({name: source}, function="f")
    inputs = [b'[1, 2]\n"abc"\n', b'[1]\n""\n', b'[5,6,7] "x"', b"[1,"]
    assert screened_outputs(worker, test, inputs) == [b"[1,2,3]\n", None, b"[1,6,1]\n", "fresh"]


# Each reads a number. It never ends on 1, takes its process down on 2, and else prints it.
MISBEHAVING = [
    pytest.param(
        "a.py",
        "import os\nn = int(input())\nwhile n == 1: pass\nif n == 2: os.abort()\nprint(n)\n",
        id="a.py",
    ),
    needs(
        "gcc",
        "a.c",
        '#include <stdio.h>\nint main(void) { volatile int n; scanf("%d", &n); while (n == 1);'
        'if (n == 2) *(volatile int *) 0 = 1; printf("%d\\n", n); }\n',
    ),
    needs(
        "javac",
        "a.java",
        "class A { public static void main(String[] a) {"
        "int n = new java.util.Scanner(System.in).nextInt(); while (n == 1);"
        "if (n == 2) System.exit(1); System.out.println(n); } }\n",
    ),
    needs(
        "node",
        "a.mjs",
        "import { readFileSync as read } from 'fs';\nconst n = await Number(read(0));\n"
        "while (n == 1);\nif (n == 2) throw n;\nconsole.log(n);\n",
    ),
]


@pytest.mark.parametrize(("name", "source"), MISBEHAVING)
def test_a_hang_or_a_crash_is_pinned_on_its_case(worker, differential, name, source):
    test = differential({name: source})
    inputs = [b"3\n", b"1\n", b"4\n", b"2\n", b"5\n"]
    assert screened_outputs(worker, test, inputs) == [b"3\n", None, b"4\n", None, b"5\n"]


def test_a_crash_that_a_fresh_process_lacks_is_a_mismatch(worker, differential):
    source = "import sys\nassert sys._getframe().f_back.f_code.co_name != '_run_program'\n"
    test = differential({"a.py": source})
    [screened] = screen(worker, test, [b"1\n"])
    fresh = judge_input(worker, test, Case("", "", Blob.of(b"1\n")))
    assert mismatched_programs(test, screened, fresh) == {"a.py"}


@pytest.mark.needs("gcc")
def test_a_solution_may_use_the_names_of_system_calls(worker, differential):
    source = (
        '#include <stdio.h>\nint open, close, fork;\nint read() { return scanf("%d", &open); }\n'
        'void write() { printf("%d\\n", open); }\nint main() { read(); write(); }\n'
    )
    assert screened_outputs(worker, differential({"a.c": source}), [b"7\n"]) == [b"7\n"]


def test_a_solution_that_keeps_timing_out_is_screened_less(worker, differential):
    test = differential({"a.py": "while True: pass\n"}, time_limit=0.1)
    outputs = screened_outputs(worker, test, [b"1\n"] * 30)
    assert set(outputs) == {None, "fresh"}
    assert outputs.count(None) == 5


def test_outputs_that_differ_only_in_form_are_not_nominated(worker, differential):
    source = "x = float(input())\nprint(x / 3 + (x == 5), '', 'end')\n"
    reference = "print(f'{float(input()) / 3:.9f}\\nend')\n"
    test = differential({"a.py": source}, reference, float_tolerance=1e-6)
    assert [each.position for each in screen(worker, test, [b"3\n", b"4\n", b"5\n"])] == [2]
    exact = test._replace(case_rules=CaseRules(Comparison(CompareMode.EXACT)))
    assert len(list(screen(worker, exact, [b"3\n", b"4\n"]))) == 2


@pytest.mark.parametrize(
    ("source", "reference", "function"),
    [
        ("n = int(input())\nprint(-n + (n == 3) // (n - 5))\n", "print(input())\n", None),
        ("def f(n):\n    return -n + (n == 3) // (n - 5)\n", "def f(n):\n    return n\n", "f"),
    ],
)
def test_a_checker_function_is_screened_too(worker, differential, source, reference, function):
    checker = (
        "calls = []\ndef check(text, output, answer):\n    calls.append(text)\n"
        "    assert answer.strip() == text.strip() != '6'\n"
        "    return len(calls) > 1 or abs(int(output)) == int(answer)\n"
    )
    files = {"a.py": source, "_check.py": checker}
    test = differential(files, reference, checker="_check.py", function=function)
    inputs = [b"%d\n" % n for n in range(8)]
    assert [each.position for each in screen(worker, test, inputs)] == [3, 5, 6]
