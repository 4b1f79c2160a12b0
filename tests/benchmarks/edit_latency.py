"""Times `judge run` on three cases, from an edit to its verdict, in Go and TypeScript.

python -m tests.benchmarks.edit_latency [EDITS]
"""

import itertools
import os
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.stress_speed import GO_SUM, TYPESCRIPT_SUM, cpu_seconds
from tests.benchmarks.timing import JUDGE, Job, medians, once, write

PROGRAM_CASE, FUNCTION_CASE = "2\n1 2\n", "nums = [1,2]\n"
SOURCES = {
    "program.go": (GO_SUM, PROGRAM_CASE),
    "function.go": ("func add(nums []int) int { return nums[0] + nums[1] }\n", FUNCTION_CASE),
    "program.ts": (TYPESCRIPT_SUM, PROGRAM_CASE),
    "function.ts": ("function add(nums: number[]) { return nums[0] + nums[1]; }\n", FUNCTION_CASE),
}


def measure(folder, name, edits):
    source, case = SOURCES[name]
    numbers = itertools.count()
    for number in range(3):
        write(folder, {f"{number}.in": case, f"{number}.ans": "3\n"})

    def edit():  # not of a comment, after which Go would reuse what it had linked
        write(folder, {name: f"{source}var edited = {next(numbers)}\n"})

    job = Job([JUDGE, "run", name], folder, before=edit)
    once(job)  # fills the caches that builds share
    before = cpu_seconds()
    [timing] = medians([job], edits, warm_up=False)
    cpu_s = (cpu_seconds() - before) / edits
    print(f"{name:<12} median {timing.seconds:.2f} s (target 1); {cpu_s:.2f} s of CPU an edit")


def main(edits="7"):
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["JUDGE_CACHE_DIR"] = f"{scratch}/cache"
        for name in SOURCES:
            measure(Path(scratch, name.replace(".", "_")), name, int(edits))


if __name__ == "__main__":
    main(*sys.argv[1:])
