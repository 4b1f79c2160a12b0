"""`judge run --watch`, as a real process that is told of edits only by the file system."""

import json
import os
import pty
import queue
import re
import select
import shutil
import signal
import subprocess
import sys
import termios
import threading
from typing import NamedTuple

import pytest

from judge.commands.watch.snapshot import any_touched

ADD = "print(sum(map(int, input().split())))\n"
SUBTRACT = "a, b = map(int, input().split())\nprint(a - b)\n"
PROBLEM = {
    "cases/add/1.in": "1 2\n",
    "cases/add/1.ans": "3\n",
    "cases/add/more/2.in": "5 0\n",
    "cases/add/more/2.ans": "5\n",
    "solutions/add/a.py": ADD,
    "solutions/add/b.py": ADD,
}
PATIENCE_S = 60


class Drawn(NamedTuple):
    verdicts: dict  # by solution, the verdicts of its cases: "AC WA"
    runs: int
    text: str


class Watch:
    def __init__(self, folder, words):
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, "-m", "judge", "run", *words, "--watch", "--json", "-"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.rounds = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        text = ""
        with self.process.stdout as lines:
            for line in lines:
                if footer := re.match(r"Watching\. (\d+) new", line):
                    self.rounds.put(Drawn(_verdicts(text), int(footer[1]), " ".join(text.split())))
                    text = ""
                else:
                    text += line
        self.rounds.put(Drawn({}, -1, f"it ended: {text}"))

    def next(self, patience=PATIENCE_S):
        return self.rounds.get(timeout=patience)

    def until(self, verdicts):
        """For an edit of several steps, between which the table may be drawn too."""
        while (drawn := self.next()).verdicts != verdicts:
            assert drawn.runs >= 0, drawn.text
        return drawn

    def put(self, name, text):
        """As an editor that saves by renaming."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        (spare := path.with_name(".saving")).write_text(text)
        spare.replace(path)

    def save(self, name, text):
        self.put(name, text)
        return self.next()


def _verdicts(text):
    if not (start := re.search(r"(?m)^\{", text)):
        return {}
    document = json.JSONDecoder().raw_decode(text, start.start())[0]
    return {
        solution["name"]: " ".join(case["verdict"] for case in solution["cases"])
        for problem in document["problems"]
        for solution in problem["solutions"]
    }


@pytest.fixture
def watch(write):
    started = []

    def start(files, *words):
        started.append(Watch(write(files), words or ["add"]))
        return started[-1]

    yield start
    for each in started:
        each.process.terminate()
        each.process.wait(PATIENCE_S)


def test_an_edit_reruns_only_what_it_affects(watch):
    w = watch(PROBLEM)
    assert w.next()[:2] == ({"a.py": "AC AC", "b.py": "AC AC"}, 4)
    assert w.save("solutions/add/b.py", SUBTRACT)[:2] == ({"a.py": "AC AC", "b.py": "WA AC"}, 2)
    assert w.save("cases/add/1.ans", "-1\n")[:2] == ({"a.py": "WA AC", "b.py": "AC AC"}, 2)
    drawn = w.save("solutions/add/c.py", ADD)
    assert (drawn.verdicts["c.py"], drawn.runs) == ("WA AC", 2)
    (w.folder / "solutions/add/a.py").unlink()
    assert w.next()[:2] == ({"b.py": "AC AC", "c.py": "WA AC"}, 0)


def test_it_survives_broken_files(watch):
    w = watch({**PROBLEM, "cases/add/problem.toml": "time_limit = = 1"})
    assert "problem.toml:1: broken TOML" in w.next().text
    assert w.save("cases/add/problem.toml", "").verdicts["a.py"] == "AC AC"
    assert w.save("solutions/add/a.py", "def (").verdicts == {"a.py": "CE CE", "b.py": "AC AC"}
    assert "did you mean 'time_limit'" in w.save("cases/add/problem.toml", "time_limt = 1").text
    assert w.save("cases/add/problem.toml", "").runs == 0
    assert "validator.py" in w.save("cases/add/validator.py", "def validate(text): 1 / 0").text
    assert w.save("cases/add/validator.py", "def validate(text): pass").verdicts["b.py"] == "AC AC"
    (w.folder / "cases/add/1.in").unlink()
    assert "an answer with no input" in w.next().text


def test_it_follows_a_folder_that_is_deleted_and_made_again(watch):
    w = watch(PROBLEM)
    w.next()
    shutil.rmtree(w.folder / "solutions")
    w.put("solutions/add/new.py", ADD)
    w.until({"new.py": "AC AC"})
    (w.folder / "solutions/add/new.py").write_text(SUBTRACT)
    assert w.until({"new.py": "WA AC"}).runs == 2


@pytest.mark.parametrize("padding", [0, 300_000])
def test_an_edit_that_keeps_a_cases_size_and_date_counts(watch, padding):
    ending = "\r\n" + " " * padding
    w = watch({**PROBLEM, "cases/add/1.in": "1 2" + ending}, "add", "-s", "a.py")
    assert w.next().verdicts == {"a.py": "AC AC"}
    path = w.folder / "cases/add/1.in"
    before = path.stat()
    with path.open("r+b") as file:
        file.write(b"7")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert w.until({"a.py": "WA AC"}).runs == 1


def test_helpers_checkers_generators_and_limits_count(watch):
    w = watch(
        {
            "cases/add/problem.toml": 'reference = "a"\n[generate]\ngen = 1',
            "generators/add/gen.py": "def generate(rng): return '5 0'",
            "solutions/add/a.py": ADD,
            "solutions/add/b.py": "import _work",
            "solutions/add/_work.py": ADD,
        }
    )
    assert w.next().verdicts["b.py"] == "AC"
    assert w.save("solutions/add/_work.py", SUBTRACT).verdicts["b.py"] == "AC"
    drawn = w.save("generators/add/gen.py", "def generate(rng): return '5 1'")
    assert drawn.verdicts["b.py"] == "WA"
    assert w.save("solutions/add/a.py", SUBTRACT).verdicts["b.py"] == "AC"
    assert w.save("solutions/add/b.py", "print(9)").verdicts["b.py"] == "WA"
    for returned, verdict in (("out.strip() in ('4', '9')", "AC"), ("out == ans", "WA")):
        drawn = w.save("cases/add/checker.py", f"def check(_, out, ans): return {returned}")
        assert drawn.verdicts["b.py"] == verdict
    drawn = w.save("solutions/add/b.py", "x = b'1' * (40 << 20)\nprint(4)")
    assert drawn.verdicts["b.py"] == "AC"
    drawn = w.save("cases/add/problem.toml", "memory_limit = 32\n[generate]\ngen = 1")
    assert drawn.verdicts["b.py"] == "MLE"


@pytest.mark.needs("gcc")
def test_a_header_far_from_the_solution_counts_even_before_it_exists(watch):
    source = '#include <stdio.h>\n#include "../lib/k.h"\nint main() { printf("%d", K); }'
    w = watch({"work/a.c": source, "work/1.in": "", "work/1.out": "3"}, "work/a.c")
    assert w.next().verdicts == {"a.c": "CE"}
    assert w.save("lib/k.h", "#define K 3").verdicts == {"a.c": "AC"}
    assert w.save("lib/k.h", "#define K 4").verdicts == {"a.c": "WA"}


def test_an_edit_ends_a_slow_run_and_large_answers_outlast_it(watch):
    long = "print('x' * 5000)\n"
    w = watch(
        {
            "cases/add/problem.toml": 'reference = "a"\ntime_limit = 100',
            "cases/add/1.in": "",
            "solutions/add/a.py": long,
            "solutions/add/b.py": long,
        }
    )
    assert w.next()[:2] == ({"a.py": "AC", "b.py": "AC"}, 2)
    w.put("solutions/add/b.py", f"import time\ntime.sleep({2 * PATIENCE_S})")
    with pytest.raises(queue.Empty):
        w.next(patience=0.5)
    assert w.save("solutions/add/b.py", long + "#")[:2] == ({"a.py": "AC", "b.py": "AC"}, 1)
    assert w.save("solutions/add/a.py", long + "#")[:2] == ({"a.py": "AC", "b.py": "AC"}, 1)


def test_what_a_timeout_skipped_runs_once_the_slow_case_is_gone(watch):
    files = {f"cases/add/{n}.{end}": f"{n}\n" for n in range(1, 5) for end in ("in", "ans")}
    files["cases/add/problem.toml"] = "time_limit = 0.1"
    files["solutions/add/a.py"] = "n = input()\nwhile n == '2': pass\nprint(n)"
    w = watch(files, "add", "-j", "1")
    assert w.next().verdicts == {"a.py": "AC TLE SKIP SKIP"}
    assert w.save("cases/add/2.in", "02\n")[:2] == ({"a.py": "AC WA AC AC"}, 3)


def test_its_own_report_is_no_edit_and_an_interrupt_ends_it(watch):
    w = watch(PROBLEM, "add", "--junit", "solutions/add/report.xml")
    w.next()
    assert (w.folder / "solutions/add/report.xml").exists()
    with pytest.raises(queue.Empty):
        w.next(patience=1.3)
    w.process.send_signal(signal.SIGINT)
    assert w.process.wait(PATIENCE_S) == 130


def test_on_a_small_terminal_the_table_stays_in_sight_and_enter_reruns_all(write):
    def screen():
        seen = b""
        while b"Ctrl-C stops" not in seen:
            assert select.select([terminal], (), (), PATIENCE_S)[0], seen
            seen += os.read(terminal, 1 << 16)
        return seen.decode().split("\x1b[2J")[1].splitlines()

    root = write({**PROBLEM, "solutions/add/b.py": SUBTRACT})
    terminal, theirs = pty.openpty()
    termios.tcsetwinsize(terminal, (16, 80))
    # A session's leader that opens a terminal takes it as its own, as a login shell does.
    script = 'exec "$0" -m judge run add --watch <>"$1" >&0 2>&0'
    process = subprocess.Popen(
        ["sh", "-c", script, sys.executable, os.ttyname(theirs)],
        cwd=root,
        env={**os.environ, "TERM": "xterm", "NO_COLOR": "1"},
        start_new_session=True,
    )
    try:
        assert any(re.match(r"b\.py +WA +AC", line) for line in screen()[-16:])
        os.write(terminal, b"\n")
        assert screen()[-1].startswith("Watching. 4 new runs")
    finally:
        process.terminate()
        process.wait(PATIENCE_S)
        os.close(theirs)
        os.close(terminal)


@pytest.mark.parametrize(
    ("words", "said"), [(["ad"], "did you mean 'add'"), (["add", "-j", "0"], "job count")]
)
def test_a_slip_in_the_command_ends_it_at_once(write, judge, words, said):
    write(PROBLEM)
    done = judge("run", *words, "--watch")
    assert done.returncode == 2
    assert said in done.stderr


def test_a_folder_counts_as_touched_by_a_later_write_or_by_its_removal(write):
    folder = write({"cases/1.in": "1"}) / "cases"
    written_ns = max(path.stat().st_ctime_ns for path in (folder, folder / "1.in"))
    assert not any_touched([folder], written_ns)
    assert any_touched([folder], written_ns - 1)
    assert any_touched([folder / "gone"], written_ns)
