"""CPU time and memory to generate full-size inputs, and the time for small ones.

python -m tests.benchmarks.generation_speed
"""

import time
import tracemalloc
from random import Random

from judge.inputs.constraints.generate import Constraints

FULL = 200_000


def array(i, most):
    n = i.int("n", 1, most)
    i.newline()
    i.ints("a", n, 1, 10**9)


def tree(i, most):
    i.tree("edges", i.int("n", 2, most))


def ranges(i, most):
    n = i.int("n", 1, most)
    i.rows("q", n, l=(1, n), r=("l", n))


def scalars(i, most):
    for name in "abcdefg":
        i.int(name, 1, most)


def load(declare, most, **narrowing):
    namespace = {"constraints": lambda i: declare(i, most)}
    return Constraints(namespace, function=False, narrowing=narrowing)


def cpu_seconds(make, seeds):
    started = time.process_time()
    for seed in seeds:
        make(seed)
    return (time.process_time() - started) / len(seeds)


def full_size(declare, length):
    constraints = load(declare, length, n=(length, length))

    def make(seed):
        return constraints.random(Random(seed), 100)

    seconds = cpu_seconds(make, range(10))
    tracemalloc.start()
    make(0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{declare.__name__:<8}{length:>10,}{seconds:>9.3f} s{peak / 2**20:>7.0f} MiB")


def small(declare, size):
    constraints, rng = load(declare, FULL), Random(0)
    runs = [cpu_seconds(lambda _: constraints.random(rng, size), range(2000)) for _ in range(7)]
    print(f"{declare.__name__:<8} size {size:<4}{min(runs) * 1e6:>9.1f} µs")


if __name__ == "__main__":
    for declare in (scalars, array, tree):
        for size in (3, 10):
            small(declare, size)
    for declare in (array, tree, ranges):
        for length in (FULL, 10 * FULL):
            full_size(declare, length)
