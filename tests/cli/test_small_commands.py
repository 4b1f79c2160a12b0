import pytest

from judge.cli.subcommands import COMMANDS
from judge.version import VERSION

WORKSPACE = {
    "cases/p/problem.toml": 'reference = "double"',
    "cases/p/validator.py": "def validate(text):\n    int(text)",
    "solutions/p/double.py": "print(2 * int(input()))",
    "solutions/p/crash.py": "# judge: expect RE\nprint('partial'); 1 / 0",
}


def test_try_prints_only_the_references_output(write, judge):
    write({**WORKSPACE, "saved.txt": b"\xef\xbb\xbf4\r\n"})
    assert judge("try", "p", input="21").stdout == "42\n"
    assert judge("try", "p", "saved.txt").stdout == "8\n"


def test_try_reports_a_crash_and_refuses_an_invalid_input(write, judge):
    write(WORKSPACE)
    crashed = judge("try", "p", "-s", "crash", input="1")
    assert (crashed.returncode, crashed.stdout) == (1, "partial\n")
    assert "ZeroDivisionError" in crashed.stderr
    refused = judge("try", "p", input="x")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "stdin: invalid literal" in refused.stderr


def test_try_saves_a_case_and_never_overwrites_one(write, judge):
    root = write(WORKSPACE)
    assert judge("try", "p", "--save", "edge/one", input="1").returncode == 0
    judge("try", "p", "--save", "edge/one", input="2")
    assert (root / "cases/p/edge/one.in").read_text() == "1\n"


def test_list_shows_what_was_found(write, judge):
    write(WORKSPACE)
    lines = [line.split() for line in judge("list").stdout.splitlines()]
    assert ["crash.py", "python", "RE"] in lines
    assert ["double.py", "(reference)", "python", "AC"] in lines


def test_init_makes_a_workspace_and_keeps_the_users_files(write, judge):
    root = write({"new/solutions/maze_escape/bfs.py": "mine"})
    assert "left 1 that already existed" in judge("init", "new").stdout
    assert (root / "new/solutions/maze_escape/bfs.py").read_text() == "mine"
    assert "recurrent_maze" in judge("list", cwd=root / "new").stdout


def test_outside_a_workspace_says_how_to_make_one(judge):
    done = judge("run", "all")
    assert done.returncode == 2
    assert "judge init" in done.stderr


def test_version(judge):
    assert judge("--version").stdout == f"judge {VERSION}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(judge, command):
    done = judge(command, "--help")
    assert done.returncode == 0
    assert f"judge {command}" in done.stdout.partition("example")[2]
