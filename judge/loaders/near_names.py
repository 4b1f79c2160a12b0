"""Recognises a name that was mistyped, or that an editor saved with `.txt` added."""

from collections.abc import Iterable

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl")
# Sources in languages that the table may lack.
OTHER_SOURCES = (
    *(".cs", ".d", ".go", ".hs", ".kt", ".lua", ".pas", ".php", ".pl", ".rb", ".sh", ".zig"),
    *(".scala", ".swift", ".ts", ".ml", ".nim", ".jl", ".dart", ".lisp", ".fs", ".py2", ".cr"),
    ".p",
)
# Documents, pictures, backups and build products. Some are one letter from an ending that counts.
UNRELATED_ENDINGS = (
    *(".md", ".rst", ".tex", ".pdf", ".odt", ".html", ".css", ".desc", ".hint", ".log", ".err"),
    *(".png", ".jpg", ".svg", ".csv", ".json", ".ini", ".zip", "~", "#", ".bak", ".orig", ".old"),
    *(".swp", ".tmp", ".o", ".so", ".exe", ".bin", ".class", ".jar", ".pyc", ".pyi", ".gch"),
    *HEADERS,
)


def without_txt(name: str) -> str:
    """Removes the `.txt` that Notepad and browsers add after a file's own extension."""
    while name[-4:].casefold() == ".txt" and "." in name[:-4]:
        name = name[:-4]
    return name


def without_compression(name: str) -> str:
    """Removes an ending such as `.gz` from the name of a single compressed file."""
    stem, _, extension = name.rpartition(".")
    return stem if extension in ("gz", "xz", "bz2", "zst") else name


def meant(word: str, known: Iterable[str]) -> str | None:
    """Returns the known word that `word` is, or is a slip of: one edit, or two in a long word."""
    word = word.casefold()
    known = tuple(known)
    if word in known:
        return word
    return next((each for each in known if _within(word, each, 2 if len(each) > 8 else 1)), None)


def _within(first: str, second: str, edits: int) -> bool:
    """Tests whether so many insertions, deletions, changes or swaps make two words equal."""
    if first == second:
        return True
    if edits == 0 or abs(len(first) - len(second)) > edits:
        return False
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[:2][::-1]:
        rests.append((first[2:], second[2:]))
    return any(_within(one, other, edits - 1) for one, other in rests)
