"""Runs the commands in README.md and docs/tutorial.md, taken from the Markdown itself.

The convention:

- Every fenced block marked `sh` or `bash` is run; any other, such as `text` or `toml`, is not.
- A block is skipped if it sets up or tests the project (it has the word venv, pip, pipx, uv or
  pytest, or `git clone`), or if the line before it is `<!-- not run -->`.
- A line is one command; a here-document or a last `\\` continues it.
- A command must exit with 0, or with N if its line has the comment `# exits N`.
- A command with `--watch` is stopped once it has drawn its table, and `judge stress` is seeded.
- A page's blocks run in order in one shell, with `judge` on the PATH. The tutorial starts in an
  empty folder, and the README in a copy of the repository's cases, solutions and generators.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.needs("bash")

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?ms)^(<!-- not run -->\s*)?^```(\w*)[^\n]*\n(.*?)^```$")
SET_UP = re.compile(r"\b(venv|pip|pipx|uv|pytest|git clone)\b")
COMMAND = re.compile(r"(?ms)^[^\n]*<<-? ?['\"]?(\w+).*?^\1$|^[^#\s](?:\\\n|[^\n])*")
JUDGE = f"""#!{sys.executable}
import os, subprocess, sys
command = [sys.executable, "-m", "judge", *sys.argv[1:]]
if "stress" in command and "--seed" not in command:
    command += ["--seed", "1"]
if "--watch" not in command:
    os.execv(command[0], command)
with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watching:
    line = next(line for line in watching.stderr if line.startswith(("Watching", "error", "judge")))
    watching.terminate()
sys.exit(0 if line.startswith("Watching") else line)
"""


def blocks(markdown):
    """The commands of each block that is to be run."""
    return [
        [command[0] for command in COMMAND.finditer(body)]
        for marked, language, body in BLOCK.findall(markdown)
        if language in ("sh", "bash") and not marked and not SET_UP.search(body)
    ]


def run_all(commands, tmp_path, *, copying=()):
    """What they print. It fails at the first command with another exit status than is stated."""
    folder, program = tmp_path / "work", tmp_path / "bin/judge"
    for made in (folder, program.parent):
        made.mkdir()
    for name in copying:
        shutil.copytree(ROOT / name, folder / name)
    program.write_text(JUDGE)
    program.chmod(0o755)
    script = ["set -o pipefail"]
    for number, command in enumerate(commands):
        stated = re.search(r"# exits (\d+)", command)
        status = stated[1] if stated else 0
        script += [command, f"[ $? = {status} ] || {{ echo; echo {number}; exit 1; }}"]
    done = subprocess.run(
        ["bash", "-c", "\n".join(script)],
        cwd=folder,
        env={**os.environ, "PATH": f"{program.parent}:{os.environ['PATH']}", "COLUMNS": "80"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=600,
    )
    printed, _, last = done.stdout.rstrip().rpartition("\n")
    culprit = commands[int(last)] if done.returncode and last.isdecimal() else last
    assert done.returncode == 0, f"{culprit}\n{printed[-3000:]}"
    return done.stdout


def test_the_tutorial(tmp_path):
    found = blocks((ROOT / "docs/tutorial.md").read_text("utf-8"))
    assert found, "the tutorial has no commands"
    assert len(found[0]) <= 5
    assert found[0][0].startswith("judge new")
    assert found[0][-1].startswith("judge stress")
    printed = run_all([command for block in found for command in block], tmp_path)
    assert re.search(r"input +1\n +-1\n +expected +-1\n", printed), "no shrunk counterexample"


def test_the_readme(tmp_path):
    found = blocks((ROOT / "README.md").read_text("utf-8"))
    if not found:
        pytest.skip("README.md has no commands to run")
    commands = [command for block in found for command in block]
    assert run_all(commands, tmp_path, copying=("cases", "generators", "solutions"))


def test_the_convention_picks_and_checks_commands(tmp_path):
    markdown = (
        "```sh\npython3 -m venv .venv\n```\n```text\nfalse\n```\n"
        "<!-- not run -->\n```sh\nfalse\n```\n"
        "```sh\n# a comment\ncat <<'EOF'\na\n\nb\nEOF\n"
        "echo c \\\n  d\nfalse  # exits 1\nfalse\n```\n"
    )
    commands = ["cat <<'EOF'\na\n\nb\nEOF", "echo c \\\n  d", "false  # exits 1", "false"]
    assert blocks(markdown) == [commands]
    with pytest.raises(AssertionError, match=r"^false\n\s*a\s+b\s+c d"):
        run_all(commands, tmp_path)
