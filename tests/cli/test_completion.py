"""Completion, by pressing Tab in a real bash on a terminal."""

import os
import pty
import re
import select
import shlex
import subprocess
import sys

import pytest

pytestmark = pytest.mark.needs("bash")

FILES = {
    "bin/judge": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m judge "$@"\n',
    "cases/pair_sum/sample/first.in": "",
    "cases/pair_sum/edge/x.in": "",
    "solutions/pair_sum/fast one.py": "",
    "solutions/미로/brute.py": "",
    "solutions/$(touch planted)/a.py": "",
    "generators/pair_sum/tiny.py": "def generate(rng): ...",
    "cases/broken/problem.toml": "= =",
    "notes/input.txt": "",
}
COMPLETED = {
    "judge sho\t": "judge show",
    "judge compl\tz\t": "judge completion zsh",
    "judge run al\t": "judge run all",
    "judge run pa\t--wat\t": "judge run pair_sum --watch",
    "judge run pair_sum 미\t": "judge run pair_sum 미로",
    "judge run pair_sum -s f\t": "judge run pair_sum -s 'fast one.py'",
    "judge run all -s b\t": "judge run all -s b",  # one of the problems is broken
    "judge run pair_sum --compare un\t": "judge run pair_sum --compare unordered",
    "judge show pair_sum s\t\t": "judge show pair_sum sample/first",
    "judge run pair_sum -c ti\t17\t": "judge run pair_sum -c tiny/17",
    "judge stress pair_sum -g t\t": "judge stress pair_sum -g tiny",
    "judge try pair_sum no\t\t": "judge try pair_sum notes/input.txt",
    "judge add 미\tb.py --from b\t": "judge add 미로 b.py --from brute.py",
    "judge run \\$\t": "judge run '$(touch planted)'",
}


def read_until(terminal, pattern):
    seen = b""
    while not (found := re.search(pattern, seen)):
        assert select.select([terminal], (), (), 60)[0], seen
        seen += os.read(terminal, 4096)
    return found


def test_tab_completes_commands_flags_and_names(write):
    root = write(FILES)
    (root / "bin/judge").chmod(0o755)
    terminal, theirs = pty.openpty()
    settings = {"PATH": f"{root}/bin:{os.environ['PATH']}", "LC_ALL": "C.UTF-8", "TERM": "dumb"}
    shell = subprocess.Popen(
        ["bash", "--norc", "--noprofile", "-i"],
        cwd=root,
        env={**os.environ, **settings, "PS1": "ready> ", "HISTFILE": "", "INPUTRC": os.devnull},
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    )
    os.close(theirs)
    try:
        read_until(terminal, b"ready> ")
        os.write(terminal, b'eval "$(judge completion bash)"\n')
        read_until(terminal, b"ready> ")
        completed = {}
        for typed in COMPLETED:
            # Ctrl-A goes back to the start of the line, so that it is printed and not run.
            os.write(terminal, f"{typed}\x01printf '<<%s>>' \n".encode())
            printed = read_until(terminal, b"(<<judge>>.*)ready> ")[1].decode()
            completed[typed] = re.findall("<<(.*?)>>", printed)
    finally:
        shell.kill()
        shell.wait()
        os.close(terminal)
    assert completed == {typed: shlex.split(line) for typed, line in COMPLETED.items()}
    assert not (root / "planted").exists()


@pytest.mark.parametrize(("shell", "word"), [("zsh", "compdef"), ("fish", "complete --command")])
def test_the_other_shells_get_their_own_script(judge, shell, word):
    assert word in judge("completion", shell).stdout
