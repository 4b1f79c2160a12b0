"""Changes how programs are built for one run, by the command's flags and the environment."""

import os
import re
from collections.abc import Iterable

from judge.model.errors import InputError
from judge.model.program import Language

# The variables by which GCC and Clang find headers, and the flag that each one stands for.
_INCLUDE_VARIABLES = {
    "c": (("CPATH", "-I"), ("C_INCLUDE_PATH", "-isystem")),
    "cpp": (("CPATH", "-I"), ("CPLUS_INCLUDE_PATH", "-isystem")),
}
_STANDARDS = {
    "c": r"(?:c|gnu)(?:89|90|99|11|17|18|23|2x|2y)",
    "cpp": r"(?:c|gnu)\+\+(?:98|03|11|14|17|20|23|26|2[abc])",
}


def with_include_folders(language: Language, folders: Iterable[str]) -> Language:
    """Has C and C++ search these folders for headers, and then those in the environment.

    They all become flags, so that a build may read them and notices a change in them.
    """
    if language.family not in _INCLUDE_VARIABLES:
        return language
    flags = [word for folder in folders for word in ("-I", folder)]
    for variable, flag in _INCLUDE_VARIABLES[language.family]:
        for folder in filter(None, os.environ.get(variable, "").split(os.pathsep)):
            flags += [flag, os.path.abspath(folder)]
    return language._replace(compile=(*language.compile, *flags))


def include_folder(word: str, cwd: str) -> str:
    """Returns the absolute path for `-I`. Raises InputError if it is no folder."""
    folder = os.path.abspath(os.path.join(cwd, os.path.expanduser(word)))
    if not os.path.isdir(folder):
        raise InputError(f"--include {word}: no such folder; name the folder that holds headers")
    return folder


def with_standard(language: Language, standard: str) -> Language:
    """Sets the standard, if it is one of this language's. A bare number is one of C++."""
    name = f"gnu++{standard}" if standard.isdigit() else standard.lower()
    family = next((each for each in _STANDARDS if re.fullmatch(_STANDARDS[each], name)), None)
    if family is None:
        raise InputError(f"--std {standard}: no such standard; give one like c++17, c++20 or c11")
    if family != language.family:
        return language
    others = (word for word in language.compile if not word.startswith("-std="))
    return language._replace(compile=(*others, f"-std={name}"))


def with_macros(language: Language, macros: Iterable[str]) -> Language:
    """Defines macros, each `NAME` or `NAME=VALUE`, in C and C++."""
    flags = []
    for macro in macros:
        if not re.match(r"[A-Za-z_]\w*(?:[=(]|$)", macro):
            raise InputError(f"--define {macro}: this is no macro; write NAME or NAME=VALUE")
        flags.append(f"-D{macro}")
    if language.family not in ("c", "cpp"):
        return language
    return language._replace(compile=(*language.compile, *flags))
