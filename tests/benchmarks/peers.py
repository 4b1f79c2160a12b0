"""Installs the other judges, and gives them the interpreter and flags that ours uses."""

import json
import subprocess
import sys
import time
from pathlib import Path

from timing import Job, write

from judge.languages.table import load_languages

JOBS = "2"
_FLAGS = " ".join(load_languages().named("cpp").compile[1:-3]).format(standard="gnu++23")
RUN = {
    "python3": f"{sys.executable} {{mainfile}}",
    "cpp": "{binary}",
    "java": "java -XX:+UseSerialGC -Xss64m -cp {path} {mainclass}",
    "javascript": "node {mainfile}",
}
COMPILE = {
    "python3": f"{sys.executable} -m py_compile {{files}}",
    "cpp": f"g++ {_FLAGS} -static -o {{binary}} {{files}}",
    "java": "javac -d {path} {files}",
    "javascript": "node -c {files}",
}
_FILES = {"python3": "*.py *.py3", "cpp": "*.cc *.cpp *.C", "java": "*.java", "javascript": "*.js"}
_LANGUAGES = {
    # problemtools lifts its limit on address space by the name "Java".
    name: {"name": name.title(), "priority": 9000 + at, "files": files}
    | {"compile": COMPILE[name], "run": RUN[name]}
    for at, (name, files) in enumerate(_FILES.items())
}


class Peers:
    def __init__(self, environment, scratch):
        self._bin = Path(environment, "bin").absolute()
        if not (self._bin / "oj").exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            install = [self._bin / "pip", "install", "-q"]
            needed = ["online-judge-tools", "setuptools<80", "problemtools"]
            subprocess.run([*install, *needed], check=True)
            subprocess.run([*install, "bapctools"], check=False)
        # A fresh entry in its cache keeps oj from looking for updates.
        fresh = {"time": time.time() + 86400, "version": "0"}
        updates = dict.fromkeys(("online-judge-tools", "online-judge-api-client"), fresh)
        files = {
            "cache/online-judge-tools/pypi.json": json.dumps(updates),
            "config/problemtools/languages.yaml": json.dumps(_LANGUAGES),
        }
        write(scratch, files)
        self._environment = {
            "XDG_CACHE_HOME": str(scratch / "cache"),
            "XDG_CONFIG_HOME": str(scratch / "config"),
        }

    def oj(self, cwd, *words):
        return Job([self._bin / "oj", *words, "-j", JOBS], cwd, self._environment)

    def problemtools(self, package, *words):
        command = [self._bin / "verifyproblem", package, "-p", "submissions", "-j", JOBS, *words]
        return Job(command, package, self._environment)

    def bapctools(self, package):
        """None if it did not install."""
        if not (self._bin / "bt").exists():
            return None
        write(package.parent, {"languages.yaml": json.dumps(_LANGUAGES)})
        words = ["run", "--no-generate", "--no-test-case-sanity-checks", "--no-bar", "-j", JOBS]
        return Job([self._bin / "bt", *words], package, self._environment)
