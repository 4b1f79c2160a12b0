"""Runs that check only part of what they might: no answers, filters, broken problems, Ctrl-C."""

import json
import signal
import subprocess
import sys
import threading
import time
from xml.etree import ElementTree

import pytest

import judge as api
from judge.commands.options import SessionOptions
from judge.commands.run import command
from judge.commands.run.options import RunOptions
from judge.commands.run.problem import run_problem
from judge.engine import schedule
from judge.engine.judge_case import judge_case
from judge.report.run_text import render_run

ECHO = "print(input())"


def problem(name, cases=("1",)):
    files = {f"cases/{name}/{case}.{end}": f"{case}\n" for case in cases for end in ("in", "ans")}
    return {**files, f"solutions/{name}/{name}.py": ECHO}


def package(name):
    return {
        f"contest/{name}/problem.yaml": f"name: {name}\n",
        f"contest/{name}/data/secret/1.in": "1\n",
        f"contest/{name}/data/secret/1.ans": "1\n",
        f"contest/{name}/submissions/accepted/echo.py": ECHO,
    }


def test_one_checked_case_of_three_is_no_plain_pass(write, judge):
    root = write({"a.py": ECHO, "1.in": "1\n", "1.out": "1\n", "2.in": "2\n", "3.in": "3\n"})
    reports = ("--json", "r.json", "--junit", "r.xml", "--html", "r.html")
    table = judge("run", "a.py", *reports).stdout
    markdown = judge("run", "a.py", "--format", "markdown").stdout
    for text in (table, markdown, (root / "r.html").read_text()):
        assert "AC 1/3" in text
        assert "1 partly checked; 2 runs not checked" in text
    document = json.loads((root / "r.json").read_text())
    [solution] = document["problems"][0]["solutions"]
    assert (document["all_checked"], document["unchecked"]) == (False, 2)
    assert (solution["verdict"], solution["partly_checked"], solution["checked"]) == ("AC", True, 1)
    assert len(ElementTree.parse(root / "r.xml").findall(".//skipped")) == 2
    shown = judge("show", "a.py", "2")
    assert (shown.returncode, shown.stdout.splitlines()[-1]) == (0, "1 run not checked")


def test_what_filters_leave_out_is_counted(write, judge):
    root = write({**problem("p", "123"), "solutions/p/other.py": ECHO})
    done = judge("run", "p", "-c", "1", "-s", "other.py", "--junit", "r.xml")
    assert done.stdout.endswith("1 solution filtered out, 2 cases filtered out\n")
    assert "2 cases" in ElementTree.parse(root / "r.xml").find(".//skipped").get("message")
    assert not api.run("p", cases="1", cwd=root).all_checked
    assert api.run("p", cases="*", cwd=root).all_checked


def test_there_is_a_score_only_if_every_scored_case_was_judged(write):
    toml = "[subtasks]\nsmall = 40\nlarge = 60\n"
    root = write({**problem("p", ["small/1", "small/2", "large/1"]), "cases/p/problem.toml": toml})

    def score(**filters):
        return api.run("p", cwd=root, **filters).solutions[0].score

    assert (score(), score(cases="*"), score(cases="*/1")) == (100, 100, None)
    write({"cases/p/sample/1.in": "worth nothing\n"})
    assert score() == 100
    (root / "cases/p/small/2.ans").unlink()
    assert score() is None


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("cases/bad/problem.toml", "time_limit = ["),
        ("cases/bad/7.ans", "no input\n"),
        ("cases/bad/checker.py", "def check(:"),
        ("cases/bad/constraints.py", "def constraints(c):\n    c.int('n', 5, 6)\n"),
        ("generators/bad/g.py", "def generate(rng):\n    raise ValueError"),
    ],
)
def test_a_broken_problem_is_reported_beside_the_others(write, judge, path, content):
    root = write({**problem("bad"), **problem("good"), path: content})
    done = judge("run", "all", "--json", "r.json", "--junit", "r.xml", "--html", "r.html")
    assert done.returncode == 2
    assert "good.py" in done.stdout
    assert done.stdout.splitlines()[-1].startswith("ERROR")
    bad, good = json.loads((root / "r.json").read_text())["problems"]
    assert (bad["name"], bad["ok"], len(bad["errors"]), good["ok"]) == ("bad", False, 1, True)
    assert ElementTree.parse(root / "r.xml").find("testsuite[@name='bad']//error") is not None
    assert "not judged" in (root / "r.html").read_text()
    with pytest.raises(api.JudgeError):
        api.run("bad", cwd=root)


def test_a_broken_package_is_listed_and_reported_under_any_filter(write, judge):
    root = write({**package("a"), **package("b"), "contest/a/problem.yaml": "name: ["})
    listed = judge("list", "contest")
    assert listed.returncode == 2
    assert "contest/a/problem.yaml" in listed.stdout
    assert "echo.py" in listed.stdout
    broken, judged = api.run("contest", solutions="echo.py", cwd=root).problems
    assert "contest/a/problem.yaml" in broken.errors[0]
    assert judged.ok


SLEEPS_ON_2 = "import time\ncase = input()\ntime.sleep(20 * (case == '2'))\nprint(case)"
SLOW = {"solutions/b/b.py": SLEEPS_ON_2, "cases/b/problem.toml": "time_limit = 30"}


def test_ctrl_c_keeps_what_had_finished(write, verdicts, monkeypatch):
    def interrupt_at_the_slow_case(worker, submission, case):
        if case.name == "2":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return judge_case(worker, submission, case)

    def run_and_tell(pool, problem, *arguments):
        if problem.name == "b":
            first_problem_ended.wait()
        try:
            return run_problem(pool, problem, *arguments)
        finally:
            first_problem_ended.set()

    first_problem_ended = threading.Event()
    monkeypatch.setattr(schedule, "judge_case", interrupt_at_the_slow_case)
    monkeypatch.setattr(command, "run_problem", run_and_tell)
    root = write({**problem("a"), **problem("b", "123"), **SLOW})
    options = RunOptions(SessionOptions(("all",), cwd=str(root), jobs=1))
    report = command.run(options, report_interruption=True)
    first, second = report.problems
    assert verdicts(first) == {"a.py": "AC"}
    assert verdicts(second) == {"b.py": "AC SKIP SKIP"}
    assert (report.status, report.ok, second.interrupted) == (130, False, True)
    assert render_run(report).splitlines()[-1].startswith("INTERRUPTED")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_leaves_no_green_report(write, judge, number):
    root = write(problem("b", "12"))
    assert judge("run", "b", "--json", "r.json").returncode == 0
    write(SLOW)
    words = [sys.executable, "-m", "judge", "run", "b", "--json", "r.json"]
    with subprocess.Popen(words, cwd=root, stdout=subprocess.DEVNULL) as process:
        while json.loads((root / "r.json").read_text())["ok"] and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(number)
    document = json.loads((root / "r.json").read_text())
    assert not document["ok"]
    assert document["interrupted"] is (number == signal.SIGINT)
    assert process.returncode == (130 if number == signal.SIGINT else -number)


def test_a_signal_that_comes_twice_still_gives_the_table(write):
    root = write({**problem("b", "12"), **SLOW})
    program = """
import signal, sys, threading, time
from judge.cli.main import main
from judge.engine import schedule

def judge_case(worker, submission, case, real=schedule.judge_case):
    for _ in range(20 * (case.name == "2")):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        time.sleep(0.001)
    return real(worker, submission, case)

schedule.judge_case = judge_case
sys.exit(main(["run", "b", "-j", "1"]))
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "judge: interrupted\n")
    assert "AC 1/2" in done.stdout
