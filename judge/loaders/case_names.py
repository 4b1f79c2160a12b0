"""The naming schemes of case files: whether a name is an input's or an answer's, and whose."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.loaders.near_names import OTHER_SOURCES, UNRELATED_ENDINGS, meant, without_txt

INPUT_WORDS = ("in", "input", "inputs", "inp")
ANSWER_WORDS = ("ans", "out", "answer", "answers", "output", "outputs", "expected")
_WORDS = INPUT_WORDS + ANSWER_WORDS
# Other kinds of file have these extensions too.
_UNSURE_EXTENSIONS = {"dat": True} | dict.fromkeys(
    ("a", "exp", "sol", "res", "result", "ok", "cor", "ou", "oup"), False
)
_WORD = "(?P<word>(?:expected|correct)[-_ ]?(?:output|out)|" + "|".join(_WORDS) + ")"
_NUMBER = r"[-_. ]?\d[\w-]*(?:\.\d\w*)*"
_SURE_PATTERNS = (
    rf"(?P<before>){_WORD}(?P<after>|[-_. ]?\d.*)\.txt",  # input1.txt
    rf"(?P<before>.+?)[-_]{_WORD}(?P<after>)\.txt",  # max_input.txt
)
_UNSURE_PATTERNS = (
    rf"(?P<before>|.*?[^a-z]){_WORD}(?P<after>|{_NUMBER})(?:\.txt|\.dat)?",  # a.in.1a, in1
    rf"(?P<before>){_WORD}(?P<after>[-_.](?!format|spec|desc).+)\.txt",  # input_large.txt
    r"(?P<before>|.+\.)(?P<word>i|o|ou)(?P<after>\.?\d+[a-z]?)(?:\.txt)?",  # I.1, a.o1
)


class Role(NamedTuple):
    """What a file's name says that it is."""

    is_input: bool
    key: str  # an input and its answer share it
    name: str  # of the case
    is_sure: bool = True  # if not, an unrelated file could well have this name


def role_of(file: str) -> Role | None:
    """Reads a file's name as that of an input or an answer."""
    stem, _, extension = file.rpartition(".")
    if stem and (word := extension.casefold()) in _WORDS:
        return Role(word in INPUT_WORDS, stem, stem)
    if (shorter := without_txt(file)) != file and (role := role_of(shorter)):
        return role
    # A browser numbers repeated downloads: `test_input (1).txt`.
    copy = re.fullmatch(r"(.+?)( ?\(\d+\))(\.\w+)?", file)
    if copy and (role := role_of(copy[1] + (copy[3] or ""))):
        return role._replace(key=role.key + copy[2], name=role.name + copy[2])
    for pattern in (*_SURE_PATTERNS, *_UNSURE_PATTERNS):
        if parts := re.fullmatch(pattern, file, re.IGNORECASE):
            is_input = parts["word"].casefold() in (*INPUT_WORDS, "i")
            key = "/" + parts["before"].rstrip("-_. ") + parts["after"].lstrip("-_. ")
            name = stem if extension.casefold() in ("txt", "dat") else file
            return Role(is_input, key, name, is_sure=pattern in _SURE_PATTERNS)
    if stem and extension.casefold() in _UNSURE_EXTENSIONS:
        return Role(_UNSURE_EXTENSIONS[extension.casefold()], stem, stem, is_sure=False)
    return None


def corrected(file: str) -> Iterator[tuple[str, Role]]:
    """Yields each case file's name that this one could be a slip of, as `1.asn` is of `1.ans`."""
    if file.casefold().endswith((*UNRELATED_ENDINGS, *OTHER_SOURCES)):
        return
    if undotted := re.fullmatch(r"(.+?)(in|ans|out)", file.replace(".", "")):
        stem, word = undotted.groups()  # the dot is missing or misplaced
        yield f"{stem}.{word}", Role(word == "in", stem, stem, is_sure=False)
    for letters in re.finditer("[a-zA-Z]+", file):
        for word in (*_WORDS, "txt"):
            if meant(letters[0], [word]):
                name = file[: letters.start()] + word + file[letters.end() :]
                if role := role_of(name):
                    yield name, role


def relaxed(key: str) -> str:
    """Returns a key without letter case, separators, leading zeros and words such as `input`."""
    parts = re.findall(r"[0-9]+|[^\W0-9_]+", key.casefold())
    return " ".join(part.lstrip("0") or "0" for part in parts if part not in _WORDS)


def series(key: str) -> str:
    """Returns what the keys of numbered cases share: `big-#` for `big-1` and `big-2`."""
    return re.sub(r"[0-9]+[a-z]?", "#", key.casefold())


def is_answer_path(relative_path: str) -> bool:
    """Tests whether a file among a solution's helpers is named as an answer under any scheme."""
    *folders, file = (part.lstrip("_.") for part in relative_path.split("/"))
    if role := role_of(file):
        return not role.is_input
    is_data = "." not in file or file.casefold().endswith(".txt")
    return is_data and any(folder.casefold() in ANSWER_WORDS for folder in folders)
