import json
import os
import pty
import shlex
import subprocess
import sys

import pytest

WORKSPACE = {
    "cases/add/sample/1.in": "100 200\n",
    "cases/add/sample/1.ans": "300\n",
    "cases/add/sample/2.in": "1 2\n",
    "cases/add/sample/2.ans": "3\n",
    "solutions/add/right.py": "print(sum(map(int, input().split())))",
}
CRASH = "def main():\n    return [][0]\n\nmain()\n"


def test_a_green_run_from_a_subfolder(write, judge):
    done = judge("run", "all", cwd=write(WORKSPACE) / "cases/add")
    assert (done.returncode, done.stderr) == (0, "")
    assert "right.py" in done.stdout
    assert "\x1b" not in done.stdout


def test_the_card_shows_the_smallest_input_the_users_frames_and_a_working_rerun(write, judge):
    write({**WORKSPACE, "solutions/add/it's bad.py": CRASH})
    done = judge("run", "all", "--time-limit", "1.5")
    assert done.returncode == 1
    assert "1 2" in done.stdout
    assert "100 200" not in done.stdout
    assert done.stdout.count('File "solutions/add/it\'s bad.py"') == done.stdout.count("File ") == 2
    command = next(line for line in done.stdout.splitlines() if "judge run" in line)
    words = shlex.split(command[command.index("judge run") :])[1:]
    [problem] = json.loads(judge(*words, "--json", "-").stdout)["problems"]
    [solution] = problem["solutions"]
    assert [(case["name"], case["verdict"]) for case in solution["cases"]] == [("sample/2", "RE")]
    assert "1.5" in words


def test_json_follows_the_contract(write, judge):
    root = write(WORKSPACE)
    assert "right.py" in judge("run", "add", "--json", "out.json").stdout
    document = json.loads((root / "out.json").read_text())
    assert (document["schema"], document["ok"]) == (1, True)
    [solution] = document["problems"][0]["solutions"]
    assert (solution["expected"], solution["verdict"], solution["ok"]) == (["AC"], "AC", True)
    assert {"name", "verdict", "cpu_s", "wall_s", "memory_mib", "message"} <= set(
        solution["cases"][0]
    )


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["run", "ad"], "did you mean 'add'"),
        (["run", "all", "-s", "rigth.py"], "-s rigth.py: matches nothing; did you mean 'right.py'"),
        (["run", "all", "-c", "sample/1", "-c", "zzz*"], "-c zzz*: matches nothing"),
        (["run", "all", "-j", "0"], "the job count"),
        (["run", "all", "--time-limit", "nan"], "--time-limit"),
        (["run", "all", "--time-limt", "1"], "did you mean '--time-limit'"),
        (["run", "all", "--json", "nowhere/a.json"], "there is no folder"),
        (["run", "all", "--json", "solutions/add/right.py"], "would be overwritten"),
        (["rnu"], "did you mean 'run'"),
        (["try", "add", "missing.txt"], "missing.txt: No such file"),
    ],
)
def test_a_mistake_gets_one_line(write, judge, words, said):
    write(WORKSPACE)
    done = judge(*words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_unless_refused(write, variables, coloured):
    ours, theirs = pty.openpty()
    subprocess.run(
        [sys.executable, "-m", "judge", "run", "all"],
        cwd=write(WORKSPACE),
        env={**os.environ, "TERM": "xterm", **variables},
        stdout=theirs,
        check=True,
    )
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) is coloured


def test_two_judges_share_an_empty_cache(write, tmp_path):
    generator = "def generate(rng):\n    return f'1 {rng.randint(1, 9)}'"
    root = write({**WORKSPACE, "generators/add/g.py": generator})
    environment = {**os.environ, "JUDGE_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-m", "judge", "run", "all"]
    both = [
        subprocess.Popen(command, cwd=root, env=environment, stdout=subprocess.DEVNULL)
        for _ in range(2)
    ]
    assert [process.wait() for process in both] == [0, 0]
