import json

import pytest

from judge.commands.package_validators import PackageValidators
from judge.model.blob import Blob
from judge.model.problem import Case, PackageValidator, Protocol
from judge.workers.worker import Worker

PACKAGE = {
    "p/problem.yaml": "name: Double",
    "p/data/secret/1.in": "12\n",
    "p/data/secret/1.ans": "24\n",
    "p/submissions/accepted/a.py": "print(2 * int(input()))",
}
AT_LEAST_TEN = "import sys\nassert int(input()) >= 10\nsys.exit(42)"
UP_TO_ARGUMENT = "import sys\nsys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)"


@pytest.fixture
def worker():
    from judge.process.zygote import Zygote

    started = Worker(Zygote(), 1)
    yield started
    started.close()


@pytest.fixture
def check(write, load, worker):
    def validation(files, text, name="", group=""):
        write({**PACKAGE, **{f"p/{path}": data for path, data in files.items()}})
        case = Case(name, group, Blob.of(text.encode()))
        return PackageValidators.of(load("p")).check(worker, case)

    return validation


@pytest.mark.parametrize(
    "files",
    [
        {"input_validators/v.py": AT_LEAST_TEN, "input_validators/README": "notes"},
        {"input_format_validators/v/main.py": AT_LEAST_TEN},
        {"input_validators/v.ctd": "INT(10, 99) NEWLINE"},
        {"input_validators/v/run": "read n; [ $n -ge 10 ] && exit 42; exit 43"},
    ],
)
def test_each_kind_of_validator_accepts_and_refuses(check, files):
    assert check(files, "10\n").is_confirmed
    refused = check(files, "9\n")
    assert refused.violation.validator.startswith("p/input_")
    assert not refused.not_run


def test_a_failed_assert_is_explained_by_its_line(check):
    reason = check({"input_validators/v.py": AT_LEAST_TEN}, "9\n").violation.reason
    assert "line 2: assert int(input()) >= 10" in reason


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("v.viva", "<x>;", "no known language"),
        ("v.py", "#!/usr/bin/python2\nprint 1", "python2"),
        ("v.py", "print 1", "does not compile"),
        ("v.py", "raw_input()", "NameError"),
        ("v.py", "map(int, input().split())[0]", "refuses the package's own cases"),
        ("v.ctd", "INT(1,", "does not compile"),
    ],
)
def test_a_validator_that_cannot_run_is_named_and_refuses_nothing(check, name, source, reason):
    validation = check({f"input_validators/{name}": source}, "50\n")
    [not_run] = validation.not_run
    assert not_run.path == f"p/input_validators/{name}"
    assert reason in not_run.reason
    assert not validation.violation
    assert not validation.is_confirmed


@pytest.mark.parametrize("flags", ["20", "{name: v, flags: '20'}", "{v: ['20']}"])
def test_a_case_gets_its_groups_arguments_and_a_new_input_may_fit_any_group(check, flags):
    files = {
        "input_validators/v.py": UP_TO_ARGUMENT,
        "data/testdata.yaml": "input_validator_flags: 90",
        "data/secret/small/testdata.yaml": f"input_validator_flags: {flags}",
        "data/secret/small/1.in": "1\n",
        "data/secret/small/1.ans": "2\n",
        "data/secret/1.yaml": "input_validator_args: ['70']",
    }
    assert check(files, "50\n", "secret/small/1", "secret/small").violation
    assert check(files, "80\n", "secret/1", "secret").violation
    assert check(files, "80\n").is_confirmed
    assert check(files, "91\n").violation


def test_a_testlib_validator_accepts_with_zero(write, load, worker):
    write({**PACKAGE, "p/input_validators/v.py": "exit(3 if int(input()) > 20 else 0)"})
    problem = load("p")
    tool = problem.package_validators[0].tool._replace(protocol=Protocol.TESTLIB)
    problem = problem._replace(package_validators=(PackageValidator("v.py", tool),))
    validators = PackageValidators.of(problem)
    assert validators.check(worker, Case("", "", Blob.of(b"20\n"))).is_confirmed
    assert validators.check(worker, Case("", "", Blob.of(b"21\n"))).violation


def test_run_neither_runs_a_validator_nor_minds_a_faulty_one(write, judge):
    root = write({**PACKAGE, "p/input_validators/v.py": "exit(43)", "outside.py": "exit(42)"})
    (root / "p/input_validators/link.py").symlink_to(root / "outside.py")
    done = judge("run", "p")
    assert done.returncode == 0
    assert "validators" not in done.stdout + done.stderr


STRESSED = {
    **PACKAGE,
    "p/input_validators/v.py": AT_LEAST_TEN,
    "mine.py": "print(int(input()) ** 2)",
    "gen.py": "import random\nprint(random.randint(1, 9))",
    "big.txt": "77\n",
    "small.txt": "7\n",
}


def test_stress_blames_the_generator_for_a_failure_on_an_invalid_input(write, judge):
    write(STRESSED)
    done = judge("stress", "p", "mine.py", "--gen", "gen.py", "--time-limit", "5")
    assert done.returncode == 2
    assert "invalid input" in done.stdout + done.stderr


def test_shrinking_stays_within_what_the_validators_accept(write, judge):
    write({**STRESSED, "p/input_validators/w.viva": "<x>;"})
    write({"p/data/secret/2.in": "1\n", "p/data/secret/2.ans": "2\n"})  # widens the learned range
    done = judge("shrink", "p", "mine.py", "big.txt", "--time-limit", "5", "--json", "-")
    [failure] = json.loads(done.stdout)["failures"]
    assert 10 <= int(failure["input"]) < 77
    assert "w.viva: could not be run" in done.stdout


def test_shrink_refuses_an_invalid_input(write, judge):
    write(STRESSED)
    done = judge("shrink", "p", "mine.py", "small.txt", "--time-limit", "5")
    assert done.returncode == 2
    assert "input_validators/v.py" in done.stderr
