"""Checkers, validators and generators, each in both forms."""

import pytest

import judge
from judge import InputError, JudgeError, Verdict
from judge.commands.run.command import run_problems
from judge.commands.run.options import RunOptions
from judge.languages.table import load_languages
from judge.loaders.targets import load_targets
from judge.process.zygote import Zygote
from judge.workers.local import LocalPool

ECHO = {"a.py": "print(input())", "b.py": "print(input())"}
CASES = {"1.in": "4", "2.in": "6"}
HALVES = {"half.py": "print(int(input()) // 2)", "three.py": "print(3)"}
DIVIDES = {
    "function": "def check(text, output, answer):\n    return int(text) % int(output) == 0",
    "testlib": "import sys\ni, o = (int(open(p).read()) for p in sys.argv[1:3])\nexit(i % o and 1)",
    "kattis": "import sys\nexit(43 if int(open(sys.argv[1]).read()) % int(input()) else 42)",
}


def with_checker(protocol, source):
    settings = "" if protocol == "function" else f'protocol = "{protocol}"'
    return {**CASES, "checker.py": source, "problem.toml": settings}


@pytest.mark.parametrize("protocol", DIVIDES)
def test_a_checker_judges_with_no_answer(run_problem, verdicts, protocol):
    report = run_problem(with_checker(protocol, DIVIDES[protocol]), HALVES)
    assert verdicts(report) == {"half.py": "AC AC", "three.py": "WA AC"}


def test_a_checker_judges_the_reference_too_and_gets_its_answer(run_problem, verdicts):
    checker = "def check(text, output, answer):\n    assert output == answer != '3\\n', 'no threes'\n    return True"  # noqa: E501
    cases = {**CASES, "checker.py": checker, "problem.toml": 'reference = "half"'}
    report = run_problem(cases, HALVES)
    assert verdicts(report) == {"half.py": "RAN WA", "three.py": "WA JE"}
    assert report.solutions[0].results[1].message == "no threes"


@pytest.mark.parametrize(
    ("protocol", "source", "said"),
    [
        ("function", "def check(*_):\n    raise KeyError('slip')", "KeyError: 'slip'"),
        ("function", "def check(*_):\n    pass", "returned None"),
        ("function", "def check(*_):\n    return 1", "returned 1"),
        ("function", "import os\ndef check(*_):\n    os._exit(0)", "exited with status 0"),
        ("testlib", "raise KeyError('slip')", "KeyError: 'slip'"),
        ("kattis", "import sys; sys.stderr.write('slip')", "exit code 0"),
    ],
)
def test_a_broken_checker_is_je_once(run_problem, verdicts, protocol, source, said):
    report = run_problem(with_checker(protocol, source), {"a.py": "print(1)"})
    assert verdicts(report) == {"a.py": "JE SKIP"}
    result = report.solutions[0].results[0]
    assert "cases/p/checker.py" in result.message
    assert said in result.message
    assert b"judge/engine" not in result.evidence.stderr


def test_a_hanging_checker_is_je(write):
    checker = (
        "import time\ndef check(text, *_):\n    time.sleep(15 * (text == '6\\n'))\n    return True"
    )
    root = write({"1.in": "4", "2.in": "6", "a.py": "", "check.py": checker})
    [problem] = load_targets(["a.py"], root, load_languages(), judge.Overrides(checker="check.py"))
    impatient = problem.judging._replace(tool_limits=problem.judging.limits._replace(time_s=0.3))
    with LocalPool(Zygote(), 1) as pool:
        [report] = run_problems(pool, [problem._replace(judging=impatient)], RunOptions())
    first, second = report.solutions[0].results
    assert (first.verdict, second.verdict) == (Verdict.AC, Verdict.JE)
    assert "no result after" in second.message


@pytest.mark.parametrize(
    "files",
    [
        {"validator.py": "def validate(text):\n    if int(text) > 5: raise ValueError('n over 5')"},
        {
            "validator.py": "import sys\nif int(input()) > 5: sys.exit('n over 5')",
            "problem.toml": 'protocol = "testlib"',
        },
    ],
)
def test_an_invalid_case_is_refused_with_its_file_and_cause(run_problem, files):
    with pytest.raises(InputError, match=r"cases/p/2.in: n over 5 .*validator.py"):
        run_problem({**CASES, **files}, ECHO)


def test_a_validator_that_returns_false_does_not_pass_everything(run_problem):
    with pytest.raises(JudgeError, match="returned False; raise ValueError"):
        run_problem({**CASES, "validator.py": "def validate(text):\n    return False"}, ECHO)


def generated(report):
    return [case.input.read() for case in report.cases]


@pytest.mark.parametrize(
    "source",
    [
        "def generate(rng):\n    return f'{rng.random()} {set(\"abcdefgh\")}'",
        "import sys\nprint(sys.argv[1], set('abcdefgh'))",
    ],
)
def test_generated_cases_follow_the_seed_alone(run_problem, monkeypatch, tmp_path, source):
    def made(**options):
        return generated(run_problem({"problem.toml": ""}, ECHO, {"g.py": source}, **options))

    first = made()
    assert len(set(first)) == 20
    assert made(seed=1) != first
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "other-cache"))
    assert made(jobs=1) == first


def test_a_changed_helper_regenerates_cases_and_answers(run_problem):
    for value in ("1", "2"):
        generators = {
            "g.py": "from _size import N\ndef generate(rng):\n    return str(N)",
            "_size.py": f"N = {value}",
        }
        solutions = {"ref.py": "from _n import N\nprint(N)", "_n.py": f"N = {value}", **ECHO}
        report = run_problem(
            {"problem.toml": 'reference = "ref"\n[generate]\ng = 1'}, solutions, generators
        )
        assert set(generated(report)) == {f"{value}\n".encode()}
        assert report.ok


@pytest.mark.parametrize("source", ["def generate(rng):\n    return 1 / 0", "1 / 0"])
def test_a_broken_generator_is_je_with_its_seed(run_problem, source):
    with pytest.raises(JudgeError, match=r"(?s)JE: generators/p/g.py .*seed \d+.*ZeroDivision"):
        run_problem({"problem.toml": ""}, ECHO, {"g.py": source})


def test_named_files_serve_as_input_and_output_but_a_link_does_not(run_problem, verdicts, tmp_path):
    settings = 'input_file = "p.in"\noutput_file = "p.out"'
    solutions = {
        "files.py": "open('p.out', 'w').write(open('p.in').read())",
        "link.py": f"import os; os.symlink({str(tmp_path / 'cases/p/1.ans')!r}, 'p.out')",
        "streams.py": "print(input())",
    }
    report = run_problem({"1.in": "7", "1.ans": "7", "problem.toml": settings}, solutions)
    assert verdicts(report) == {"files.py": "AC", "link.py": "WA", "streams.py": "AC"}
