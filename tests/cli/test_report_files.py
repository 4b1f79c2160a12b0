"""A report replaces only an earlier report, and is never left green by a run that was not."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from judge.cli import report_files
from judge.model.errors import InputError

FILES = {"a.py": "print(input())", "1.in": "5\n", "1.out": "5\n"}
ALL_REPORTS = ("--json", "r.json", "--junit", "r.xml", "--html", "r.html")
JUDGE = (sys.executable, "-m", "judge")


def assert_not_green(root, reason):
    document = json.loads((root / "r.json").read_text())
    assert not document["ok"]
    assert reason in document["errors"][0]
    assert reason in ElementTree.parse(root / "r.xml").find(".//error").get("message")
    page = (root / "r.html").read_text()
    assert "<h1>ERROR" in page
    assert reason in page


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("1.out", "5\n"),
        ("lib.h", "int f();"),
        ("notes.txt", "mine"),
        ("package.json", '{"schema": 1, "name": "mine"}'),
        ("pom.xml", '<?xml version="1.0"?>\n<testsuites name="pytest">'),
        ("statement.html", "<!doctype html><title>judge: a statement</title>"),
        ("output2.txt", ""),
        ("out/first", ""),
        ("01.a", ""),
        ("empty.py", ""),
        ("empty.hpp", ""),
    ],
)
def test_another_file_is_refused_directly_and_through_a_link(write, name, content):
    root = write({**FILES, name: content})
    (root / "link.json").symlink_to(name)
    for path in (root / name, root / "link.json"):
        with pytest.raises(InputError, match="would be overwritten"):
            report_files.write(str(path), ["report"])
    assert (root / name).read_text() == content


@pytest.mark.parametrize("command", ["run", "stress", "scale", "audit"])
def test_no_command_writes_over_an_answer(write, judge, command):
    root = write(FILES)
    done = judge(command, "a.py", "--json", "1.out")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert (root / "1.out").read_text() == "5\n"


def test_earlier_reports_and_empty_files_are_replaced_through_links(write, judge):
    root = write({**FILES, "kept/result": "", "r.xml": ""})
    (root / "r.json").symlink_to("kept/result")
    (root / "kept/result").chmod(0o640)
    for _ in range(2):
        assert judge("run", "a.py", *ALL_REPORTS).returncode == 0
    assert json.loads((root / "kept/result").read_text())["ok"]
    assert (root / "r.json").is_symlink()
    assert (root / "kept/result").stat().st_mode & 0o777 == 0o640
    assert os.listdir(root / "kept") == ["result"]


def test_devices_are_written_to(write, judge):
    write(FILES)
    done = judge("run", "a.py", "--json", "/dev/stderr", "--junit", "/dev/null")
    assert json.loads(done.stderr)["ok"]


def test_two_names_for_one_file_are_refused(write, judge):
    write(FILES)
    assert "same place" in judge("run", "a.py", "--json", "r", "--junit", "./r").stderr


def test_a_write_that_is_cut_short_leaves_no_part(tmp_path):
    def parts():
        yield "half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        report_files.write(str(tmp_path / "r.json"), parts())
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["gone.py"], "gone.py"),
        (["a.py", "-j", "many"], "invalid int"),
        (["a.py", "--time-limt", "1"], "no such option"),
        (["a.py", "-c", "9"], "matches nothing"),
    ],
)
def test_an_error_leaves_no_green_report(write, judge, words, reason):
    root = write(FILES)
    assert judge("run", "a.py", *ALL_REPORTS).returncode == 0
    done = judge("run", *words, *ALL_REPORTS)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert_not_green(root, reason)


@pytest.mark.parametrize("command", ["stress", "scale", "audit"])
def test_every_command_reports_an_error_in_its_json(write, judge, command):
    root = write(FILES)
    assert judge(command, "gone.py", "--json", "r.json").returncode == 2
    assert "gone.py" in json.loads((root / "r.json").read_text())["errors"][0]


@pytest.mark.parametrize("redirection", [">&-", "2>&-", "<&- >&- 2>&-"])
@pytest.mark.parametrize(("answer", "status"), [("5\n", 0), ("6\n", 1)])
def test_a_closed_stream_changes_nothing(write, redirection, answer, status):
    root = write({**FILES, "1.out": answer})
    words = ["sh", "-c", f'exec "$@" {redirection}', "sh", *JUDGE, "run", "a.py", "--json", "r"]
    assert subprocess.run(words, cwd=root, capture_output=True).returncode == status
    assert json.loads((root / "r").read_text())["ok"] is (status == 0)


@pytest.mark.parametrize("words", [[], ["--junit", "-"], ["--watch"]])
def test_a_closed_pipe_changes_nothing(write, words):
    root = write(FILES)
    reader, writer = os.pipe()
    os.close(reader)
    command = [*JUDGE, "run", "a.py", "--json", "r.json", *words]
    done = subprocess.run(command, cwd=root, stdout=writer, stderr=writer, timeout=100)
    os.close(writer)
    assert done.returncode == 0
    assert json.loads((root / "r.json").read_text())["ok"]


def test_watch_replaces_green_reports_when_loading_fails(write):
    root = write({"cases/p/1.in": "5\n", "cases/p/1.ans": "5\n", "solutions/p/a.py": "print(5)"})
    command = [*JUDGE, "run", "p", "--watch", *ALL_REPORTS]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=root, **streams) as process:
        rounds = (line for line in process.stderr if line.startswith("Watching"))
        try:
            next(rounds)
            assert json.loads((root / "r.json").read_text())["ok"]
            write({".next": "time_limit = ["})
            (root / ".next").rename(root / "cases/p/problem.toml")
            next(rounds)
        finally:
            process.terminate()
    assert_not_green(root, "problem.toml")
