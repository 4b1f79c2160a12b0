"""Says in one line why a program crashed, from what it wrote to stderr."""

import os
import re

from judge.checking.verdicts.uncaught_exceptions import uncaught_exception
from judge.model.execution import Execution

_LONGEST_CAUSE = 300
# A program runs from a copy in the cache, whose place means nothing to its author.
_COPY_FOLDER = r"/[^'\"\n:]*/builds/[0-9a-f]{32}/[0-9a-f]{8}/(?:src/)?"
_RUST_PANIC = r"(?m) panicked at (.*):\d+:\n(.*)"
_GO_PANIC = r"(?ms)^((?:panic|fatal error): [^\n]*)\n.*^goroutine \d+ "
_CPP_EXCEPTION = r"terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?"
_LIBCXX_EXCEPTION = r"terminating \w+(?: to)? uncaught exception of type (.*?)(?:: (.*))?(?m:$)"
_ASSERTION = r"(?m)\bAssertion (?:[`'].*' failed|failed: .*)"

_NETWORK_RULE = "blocked: a program cannot open a socket or use the network"
_FILE_RULE = "blocked: a program reads only its own files, and writes only in its scratch folder"
_PROCESS_RULE = "blocked: a program cannot use the network, or reach a process outside its own"
_FOLDER_RULE = "a program runs in a scratch folder of its own, not beside your files"
_NOT_PERMITTED = r"Operation not permitted|\bEPERM\b"
_NO_NAME_SERVER = r"failure in name resolution|UnknownHostException|\bEAI_AGAIN\b|\bgaierror\b"
_DENIED = r"Permission denied|AccessDeniedException|\bEACCES\b"
_NOT_FOUND = r"No such file or directory|NoSuchFileException|\bENOENT\b"


def sanitizer_line(stderr: bytes) -> str | None:
    """Finds a sanitizer's finding, such as "a.c:2:9: runtime error: division by zero"."""
    text = _readable(stderr)
    if found := re.search(r"(?m)([^/\n]*:\d+(?::\d+)?: runtime error: .*)", text):
        return _short(found[1])
    # After a failed assertion, the address sanitizer only reports the abort.
    if found := re.search(r"(?m)^SUMMARY: (\w+Sanitizer: (?!ABRT)\S+)", text):
        # The summary's own place is often inside the library, so take the program's first frame.
        frames = stderr.decode(errors="replace").partition("Sanitizer: ")[2]
        place = re.search(rf"(?m)^ +#\d+ .*?{_COPY_FOLDER}(?<=/src/)(.*)", frames)
        return _short(f"{found[1]} at {place[1]}" if place else found[1])
    return None


def crash_cause(execution: Execution) -> str | None:
    """Finds the exception, panic or assertion that ended a run, and any rule that led to it."""
    text = _readable(execution.stderr)
    cause = _reported_cause(execution, text)
    # A C program that gives up usually ends with `perror`.
    line = cause or text.rstrip().rpartition("\n")[2]
    if rule := _rule_behind(line, text):
        return f"{_short(line)}; {rule}"
    return cause and _short(cause)


def _reported_cause(execution: Execution, text: str) -> str | None:
    if exception := uncaught_exception(execution._replace(stderr=text.encode())):
        last_report = text.rpartition('Exception in thread "')[2]
        if wrapped := re.findall(r"(?m)^Caused by: (.*)", last_report):
            return str(wrapped[-1])
        return None if exception.startswith("Node.js v") else exception
    if panics := re.findall(_RUST_PANIC, text):
        place, message = panics[0]  # any later one is the main thread passing it on
        return f"panicked at {os.path.basename(place)}: {message}"
    if found := re.search(_GO_PANIC, text):
        return found[1]
    if found := re.search(_CPP_EXCEPTION, text) or re.search(_LIBCXX_EXCEPTION, text):
        return f"{found[1]}: {found[2]}" if found[2] else f"uncaught {found[1]}"
    if found := re.search(_ASSERTION, text):
        return found[0]
    return None


def _rule_behind(line: str, text: str) -> str | None:
    """Returns the sandbox rule that would explain an error message, or None.

    Each rule is recognised by the system error that it causes, such as "permission denied".
    """
    if re.search(_NO_NAME_SERVER, line):
        return _NETWORK_RULE
    if re.search(_NOT_PERMITTED, line):
        is_socket = re.search(r"(?i)socket|connect|listen|urlopen", text)
        return _NETWORK_RULE if is_socket else _PROCESS_RULE
    if re.search(_DENIED, line):
        return _FILE_RULE
    if re.search(_NOT_FOUND, line):
        return _FOLDER_RULE
    return None


def _readable(stderr: bytes) -> str:
    """Decodes stderr, without the cache's folders and with long lines cut."""
    lines = stderr.decode(errors="replace").split("\n")
    cut = (line[: 4 * _LONGEST_CAUSE] for line in lines)
    return "\n".join(re.sub(_COPY_FOLDER, "", line) if "/builds/" in line else line for line in cut)


def _short(line: str) -> str:
    line = line.strip()
    return line if len(line) <= _LONGEST_CAUSE else f"{line[:_LONGEST_CAUSE]}..."
