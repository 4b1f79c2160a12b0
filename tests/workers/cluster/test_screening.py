from pathlib import Path

import pytest

import judge as api
from judge.workers.cluster.version_check import shared_sources

SUM = '#include <stdio.h>\nint a, b;\nint main() { scanf("%d%d", &a, &b); printf("%d", a + b); }\n'
WORKSPACE = {
    "cases/add/problem.toml": 'reference = "good.c"\n',
    "generators/add/small.py": "def generate(rng):\n    return f'{rng.randint(1, 99)} 1'\n",
    "solutions/add/good.c": SUM,
    "solutions/add/other.js": "const [a, b] = `${require('fs').readFileSync(0)}`.split(' ');\n"
    "console.log(+a + +b + (module.paths ? 0 : 1));\n",
}


@pytest.mark.needs("gcc", "node")
def test_workers_screen_other_languages(cluster, write):
    """`other.js` is wrong only in a server's context, which lacks `module.paths`."""
    report = api.stress("add", count=40, save=False, cwd=write(WORKSPACE), cluster=cluster.address)
    assert (report.ok, report.cases_run) == (True, 40)
    [note] = report.notes
    assert "other.js behaves differently" in note


def test_the_servers_are_part_of_the_version():
    package = Path(api.__file__).parent
    servers = {path for path in (package / "languages/screen/servers").iterdir() if path.is_file()}
    assert servers <= set(shared_sources(package))
