"""A file that was meant to count is used, or stops the run. Unrelated files do neither."""

import pytest

ADD = "print(sum(map(int, input().split())))\n"
CHECK = "def check(text, output, answer):\n    return output == answer\n"
SMALL = "def validate(text):\n    if len(text) > 4:\n        raise ValueError('too long')\n"
LOOSE = {"a.py": ADD, "1.in": "1 2\n", "1.out": "3\n"}
WORKSPACE = {"solutions/p/a.py": ADD, "cases/p/1.in": "1 2\n", "cases/p/1.ans": "3\n"}
PACKAGE = {"k/submissions/accepted/a.py": ADD, "k/data/secret/1.in": "", "k/data/secret/1.ans": ""}


@pytest.mark.parametrize(
    "names",
    [
        *("2.in|2.expected", "2.in|02.out", "3.input|3.output", "I.2|O.2", "a.in.1a|a.out.1a"),
        *("test_input (1).txt|test_output (1).txt", "input2.in|output2.out", "in/x|out/x"),
    ],
)
def test_common_naming_schemes_are_paired(write, load, names):
    write({"a.py": ADD} | dict(zip(names.split("|"), ("in", "answer"), strict=True)))
    (case,) = load("a.py").cases
    assert (case.input.read(), case.answer.read()) == (b"in", b"answer")


@pytest.mark.parametrize(
    "name",
    [
        *(
            "2.asn",
            "2o.ut",
            "3.ni",
            "3.out",
            "chekcer.py",
            "checker.py.txt",
            "check.py",
            "checker.yp",
        ),
        *("problme.toml", "problem.toml.txt", "config.yaml", "tests/checker.py"),
    ],
)
def test_a_slip_stops_the_run(write, refusal, name):
    files = LOOSE | {"2.in": "2 2\n", name: "checker: x" if name == "config.yaml" else CHECK}
    write({f"loose/{path}": text for path, text in files.items()})
    assert refusal("loose/a.py").startswith(f"loose/{name}: ")
    write({f"cases/p/{path}": text for path, text in files.items()} | {"solutions/p/a.py": ADD})
    for target in ("p", "solutions/p/a.py"):
        assert refusal(target).startswith(f"cases/p/{name}: ")


@pytest.mark.parametrize("name", ["solutions/p/b.py.txt", "solutions/p/b.hs", "generators/p/g.py"])
def test_a_program_that_would_not_run_stops_the_run(write, refusal, name):
    write(WORKSPACE | {name: ""})
    assert refusal("p").startswith(f"{name}: ")


@pytest.mark.parametrize(
    "name",
    [
        *(
            "problme.yaml",
            "submissions/accepted/b.yp",
            "data/secrte/1.in",
            "data/secret/2.in.txt",
            "output_validators/v.py",
        ),
        *("output_valdiator/v.py", "submissions/wrong_anwser/b.py", "data/testdata.yaml.txt"),
    ],
)
def test_a_slip_in_a_package_stops_the_run(write, refusal, name):
    write(PACKAGE | {f"k/{name}": ""})
    assert f"k/{name}".startswith(refusal("k").partition(":")[0])


def test_a_dangling_link_among_the_cases_stops_the_run(write, refusal):
    (write(WORKSPACE) / "cases/p/secret").symlink_to("nowhere")
    assert refusal("p").startswith("cases/p/secret: is a link to nothing")


def test_unrelated_files_are_harmless(write, load):
    names = "README.md notes.txt checkers.cpp check.py input.py a.out 1.in~ 1.out.bak 1.cpp 2.png"
    write(LOOSE | dict.fromkeys([*names.split(), "Cargo.toml", "checker.py~", "config.yaml"], ADD))
    problem = load("a.py")
    assert ([case.name for case in problem.cases], problem.tools) == (["1"], ())


def test_a_checker_beside_loose_files_is_used_unless_the_flag_names_another(write, load):
    write(LOOSE | {"checker.py": CHECK, "other.py": CHECK})
    assert load("a.py").notes == ("checker.py: is used as the checker",)
    assert load("a.py").tools[0].program.name == "checker.py"
    assert load("a.py", checker="other.py").tools[0].program.name == "other.py"


def test_one_solutions_settings_do_not_hold_for_all(write, load, refusal):
    write({"x/a.py": ADD, "y/a.py": ADD, "x/problem.toml": "time_limit = 9", "t/1.in": ""})
    assert refusal("x/a.py", "y/a.py", cases_dir="t").startswith("x/problem.toml: ")
    write({"problem.toml": "time_limit = 1"})
    assert load("x/a.py", "y/a.py", cases_dir="t").judging.limits.time_s == 1


@pytest.mark.parametrize(
    ("files", "status"),
    [
        ({"cases/p/small/deep/1.in": "50 50\n"}, 2),
        ({"generators/p/small.py": "def generate(rng): return f'{rng.randint(50, 99)} 1'"}, 2),
        ({"cases/p/small/1.in": "1 1\n", "cases/p/smaller/1.in": "50 50\n"}, 0),
    ],
)
def test_a_groups_validator_holds_for_that_group(write, judge, files, status):
    write(WORKSPACE | files | {"cases/p/small/validator.py": SMALL})
    done = judge("run", "p")
    assert (done.returncode, "too long" in done.stderr) == (status, status == 2)


def test_answers_are_not_helpers(write, load):
    cases = {"_t/input1.txt": "", "_t/output1.txt": "", "_old/out/1.txt": "", "_words.txt": ""}
    write({"a.py": ADD} | cases)
    assert list(dict(load("a.py", cases_dir="_t").solutions[0].program.files)) == [
        "_words.txt",
        "a.py",
    ]


@pytest.mark.parametrize(
    ("source", "is_given"),
    [
        ('"""\nimport b\n"""', False),
        ("if False:\n    import b", False),
        ("def f():\n    import b", False),
        ("exit()\nimport b", False),
        ("def f():\n    import b\nf()", True),
        ("import _calls\ndef f():\n    import b", True),
        ("try:\n    from b import *\nexcept ImportError:\n    pass", True),
    ],
)
def test_only_an_import_that_can_run_brings_in_a_sibling(write, load, source, is_given):
    write(LOOSE | {"a.py": source, "b.py": ADD, "_calls.py": "from __main__ import f\nf()"})
    assert ("b.py" in dict(load("a.py").solutions[0].program.files)) == is_given
