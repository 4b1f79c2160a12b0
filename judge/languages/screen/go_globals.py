"""Rewrites a Go source so that one process can run it many times, each from the start."""

import re
from collections.abc import Iterator

_COMMENT_OR_LITERAL = (
    r"""(?s)(//[^\n]*|/\*.*?\*/)|`[^`]*`|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*[']"""
)


def restartable(text: str, prefix: str) -> tuple[str, list[str]] | None:
    """Returns the source, and the functions that together do all that its process would.

    They clear the globals, initialise them, and stand for each `init` and for `main`. Returns
    None if the globals would not be initialised in the order of the source.
    """
    code = re.sub(_COMMENT_OR_LITERAL, _masked, text)
    clearing, assignments, started = [], [], []
    uses: dict[str, set[str]] = {}  # the words in each function or method, and each initialiser
    initialised: list[list[str]] = []
    pieces, copied = [], 0
    for start, end in _statements(code, 0, len(code)):
        statement = code[start:end]
        if function := re.match(r"\s*func\s*(\([^()]*\))?\s*(\w+)", statement):
            uses.setdefault(function[2], set()).update(re.findall(r"\w+", statement))
            if not function[1] and function[2] in ("init", "main"):
                started.append((function[2] == "main", start, f"{prefix}Step{start}"))
                pieces += [text[copied : start + function.start(2)], started[-1][2]]
                copied = start + function.end(2)
        elif keyword := re.match(r"\s*var\b\s*(\()?", statement):
            inner_end = start + statement.rindex(")") if keyword[1] else end
            for first, last in _statements(code, start + keyword.end(), inner_end):
                declared, has_value, value = code[first:last].partition("=")
                listed = re.match(r"\s*\w+(?:\s*,\s*\w+)*", declared)
                names = re.findall(r"\w+", listed[0] if listed else "")
                clearing += [f"judgeClear(&{name})" for name in names if name != "_"]
                if has_value:
                    assignments.append(f"{', '.join(names)} = {text[last - len(value) : last]}")
                    initialised.append(names)
                    for name in names:
                        uses.setdefault(name, set()).update(re.findall(r"\w+", value))
    for place, names in enumerate(initialised):
        later = {name for each in initialised[place + 1 :] for name in each} - {"_"}
        if later & _reached(set(names), uses):
            return None
    body = "\n".join([*clearing, *assignments])
    source = f"{''.join(pieces)}{text[copied:]}\nfunc {prefix}Globals() {{\n{body}\n}}\n"
    return source, [f"{prefix}Globals", *(name for _, _, name in sorted(started))]


def with_exit_redirected(text: str) -> str:
    """Returns a source that imports `os` with the server's function in place of `os.Exit`."""
    pattern = rf"{_COMMENT_OR_LITERAL}|(?P<exit>(?<![\w.])os\.Exit\b)"
    text = re.sub(pattern, lambda found: "judgeExit" if found["exit"] else found[0], text)
    return f"{text}\nvar _ *os.File\n"  # Go refuses an import that is no longer used


def _masked(found: re.Match[str]) -> str:
    """Blanks a comment, and turns a literal into a word of the same length."""
    return re.sub(".", " ", found[0]) if found[1] else "0" * len(found[0])


def _statements(code: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Yields the spans between the semicolons, written or implied, outside all brackets."""
    depth = 0
    for mark in re.compile(r"[(\[{}\]);]|(?<=[\w)\]}])[ \t\r]*\n|\Z").finditer(code, start, end):
        if mark[0] and mark[0] in "([{}])":
            depth += 1 if mark[0] in "([{" else -1
        elif depth == 0:
            if code[start : mark.start()].strip():
                yield start, mark.start()
            start = mark.end()


def _reached(names: set[str], uses: dict[str, set[str]]) -> set[str]:
    """Returns the names, and all those that they use, directly or not."""
    while more := {word for name in names for word in uses.get(name, ())} - names:
        names = names | more
    return names
