import json
import os
import subprocess
import sys

import pytest


@pytest.fixture(scope="session")
def loopback():
    pytest.importorskip("distributed", reason="the `cluster` extra is not installed")
    from tests.workers.cluster import loopback

    return loopback


@pytest.fixture(scope="session")
def cluster(loopback, tmp_path_factory):
    """Shared, so leave it as it is: two workers that cannot open any test's files.

    Only `one` has the toolchain `rare-shell`, and `two` has two threads.
    """
    folder = tmp_path_factory.mktemp("cluster")
    (tools := folder / "bin").mkdir()
    (tools / "rare-shell").write_text('#!/bin/sh\nexec /bin/sh "$@"\n')
    (tools / "rare-shell").chmod(0o755)
    with loopback.Cluster(folder, hidden=[f"{tmp_path_factory.getbasetemp()}/test_"]) as started:
        started.add_workers("one", env={"PATH": f"{tools}:{os.environ['PATH']}"})
        started.add_workers("two", threads=2)
        yield started


@pytest.fixture
def start_judge(tmp_path):
    """Starts the real command in the background; `finish()` gives its status, JSON and stderr."""
    started = []

    def start(*words):
        process = subprocess.Popen(
            [sys.executable, "-m", "judge", *words, "--json", "-"],
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

        def finish():
            out, err = process.communicate(timeout=120)
            return process.returncode, json.loads(out) if out else None, err

        process.finish = finish
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()
