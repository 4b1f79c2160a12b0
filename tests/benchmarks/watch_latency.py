"""Times `judge run --watch` from saving a Python solution to the redrawn table, on a terminal.

python tests/benchmarks/watch_latency.py [--cases 100] [--saves 30] [--others 2]
"""

import argparse
import os
import pty
import select
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLUTION = "print(sum(map(int, input().split())))\n"
TARGET_MS = 150


def make_workspace(root, cases, others):
    files = {f"solutions/add/{name}.py": SOLUTION for name in ("edited", *range(others))}
    for number in range(cases):
        files[f"cases/add/{number}.in"] = f"{number} 1\n"
        files[f"cases/add/{number}.ans"] = f"{number + 1}\n"
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def await_table(terminal, runs):
    """Returns once a table has been drawn for which that many runs were made, and all passed."""
    seen = b""
    while f"Watching. {runs:,} new run".encode() not in seen:
        if not select.select([terminal], (), (), 600)[0]:
            sys.exit(f"no table was drawn; the terminal has: {seen!r}")
        seen += os.read(terminal, 1 << 16)
    assert b"OK: " in seen, seen


def peak_memory(pid):
    status = Path(f"/proc/{pid}/status")
    if not status.exists():
        return "unknown"
    return f"{int(status.read_text().split('VmHWM:')[1].split()[0]) / 1024:.0f} MiB"


def measure(root, cases, saves, others):
    terminal, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "judge", "run", "add", "--watch"],
        cwd=root,
        env={**os.environ, "JUDGE_CACHE_DIR": str(root / ".cache"), "TERM": "xterm"},
        stdin=subprocess.DEVNULL,
        stdout=theirs,
        stderr=theirs,
    )
    os.close(theirs)
    try:
        await_table(terminal, (1 + others) * cases)
        for number in range(saves):
            time.sleep(0.3)
            started = time.perf_counter()
            (root / "solutions/add/edited.py").write_text(f"{SOLUTION}# save {number}\n")
            await_table(terminal, cases)
            yield (time.perf_counter() - started) * 1000
        print("peak memory:", peak_memory(process.pid))
    finally:
        process.terminate()
        process.wait()
        os.close(terminal)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--saves", type=int, default=30)
    parser.add_argument("--others", type=int, default=2, help="solutions that are not edited")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        make_workspace(Path(folder), arguments.cases, arguments.others)
        times = list(measure(Path(folder), arguments.cases, arguments.saves, arguments.others))
    print(
        f"save to table, {arguments.cases} cases, {len(times)} saves: "
        f"median {statistics.median(times):.0f} ms, least {min(times):.0f}, most {max(times):.0f} "
        f"(the target for 100 cases is {TARGET_MS})"
    )


if __name__ == "__main__":
    main()
