from pathlib import Path

from judge.process.zygote import PACKAGE_FOLDER
from judge.workers.cluster.version_check import shared_sources


def test_it_covers_every_package_that_workers_run_and_the_drivers():
    package = Path(PACKAGE_FOLDER)
    covered = {path.relative_to(package).as_posix() for path in shared_sources(package)}
    drivers = (path for path in (package / "languages/drivers").iterdir() if path.is_file())
    assert {f"languages/drivers/{path.name}" for path in drivers} <= covered
    assert {"cache.py", "commands/stress/batch.py", "engine/judge_case.py"} <= covered
    assert not any(name.startswith(("report/", "cli/")) for name in covered)
