"""Reads a function's signature from its source, without a compiler."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from judge.languages.python_source import REFUSED, text_of
from judge.model.program import Program

_COMMENT_OR_LITERAL = (
    r'(?s)(?P<comment>//[^\n]*|/\*.*?\*/)|""".*?"""|\bR"(\w*)\(.*?\)\2"|`(?:\\.|[^`\\])*`'
    r"""|"(?:\\.|[^"\\\n])*"|(?:\bu8|(?<!\d))'(?:\\.|[^'\\\n])*'"""
    # JavaScript's regular expression: a slash where no language could be dividing.
    r"|(?:(?<=[(,=:\[!&|?])|(?<==>)|(?<=\breturn))\s*"
    r"/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/"
)
_MAIN = {
    "c": r"\bmain\s*\(",
    "cpp": r"\bmain\s*\(",
    "java": r"\bvoid\s+main\s*\(",
    "go": r"\bfunc\s+main\s*\(",
    "kotlin": r"\bfun\s+main\s*\(",
    "rust": r"\bfn\s+main\s*\(",
}
_PARAMETERS = r"\(((?:[^();]|\([^()]*\))*)\)"
_MODIFIERS = r"@\w+|\b(?:public|private|protected|static|final|inline|constexpr|virtual)\b:?"


class Parameter(NamedTuple):
    name: str
    type: str | None  # as the source spells it
    optional: bool = False  # in C++, it has a default


class Signature(NamedTuple):
    parameters: tuple[Parameter, ...]
    returns: str | None
    owner: str = ""  # the class whose method it is; `Outer$Solution` if that is nested


def signature(program: Program, name: str | None = None) -> Signature | None:
    """Reads the signature of `name`, or else of the program's function.

    Among overloads it is the one with the fewest parameters: the others are its helpers.
    """
    return min(overloads(program, name), key=lambda each: len(each.parameters), default=None)


def overloads(program: Program, name: str | None = None) -> list[Signature]:
    """Reads every signature of a function from the source."""
    if not (name := name or program.function):
        return []
    family = program.language.family
    read = {"python": _python, "javascript": _javascript}.get(family, _typed)
    found = list(read(text_of(program.source), name))
    if family == "cpp":
        found = [each for each in found if each.owner in ("", "Solution")]
    return [each for each in found if each.owner.rpartition("$")[2] == "Solution"] or found


def declares(program: Program, name: str) -> bool:
    """Tests whether the source defines the function.

    In a language with no driver, a file that has a `main` is a program whatever it defines.
    """
    family = program.language.family
    if family in ("cpp", "java", "javascript"):
        # Beside a `main`, a function that takes nothing is a part of the program.
        stands_alone = not has_main(family, program.source)
        return any(each.parameters or stands_alone for each in overloads(program, name))
    if family not in _MAIN or has_main(family, program.source):
        return False
    return bool(re.search(rf"\b{re.escape(name)}\s*[(<]", code_of(text_of(program.source))))


def has_main(family: str, source: bytes) -> bool:
    return family in _MAIN and bool(re.search(_MAIN[family], code_of(text_of(source))))


def code_of(text: str) -> str:
    """Blanks out comments and literals, leaving everything else at the same offset."""
    return re.sub(_COMMENT_OR_LITERAL, lambda found: re.sub(r".", " ", found[0]), text)


def undecodable_line(source: bytes) -> int | None:
    """Finds the first line with bytes that are not UTF-8, outside comments."""
    text = re.sub(
        _COMMENT_OR_LITERAL,
        lambda found: "\n" * found[0].count("\n") if found["comment"] else found[0],
        source.decode(errors="surrogateescape"),
    )
    stray = re.search("[\udc80-\udcff]", text)
    return text.count("\n", 0, stray.start()) + 1 if stray else None


def enclosing_types(code: str, offset: int) -> list[str]:
    """Names the class of each brace that is open at `offset`; "" for one that is no class."""
    opened: list[str] = []
    pattern = r"\b(?:class|struct|interface|enum|record)\s+([\w$]+)[^;{}]*\{|[{}]"
    for found in re.finditer(pattern, code[:offset]):
        if found[0] != "}":
            opened.append(found[1] or "")
        elif opened:
            opened.pop()
    return opened


def _split(listed: str) -> list[str]:
    """Splits a list at the commas that lie outside all brackets."""
    items, depth = [""], 0
    for character in listed:
        depth += (character in "<([{") - (character in ">)]}")
        if character == "," and depth == 0:
            items.append("")
        else:
            items[-1] += character
    names = (" ".join(item.split()) for item in items)
    return [name for name in names if name not in ("", "void")]


def _typed(text: str, name: str) -> Iterator[Signature]:
    code = re.sub(r"(?m)^[ \t]*#(?:.*\\\n)*.*", "", code_of(text))
    pattern = rf"\b{re.escape(name)}\s*{_PARAMETERS}[\w\s,.:<>*&-]*\{{"
    for found in re.finditer(pattern, code):
        owners = enclosing_types(code, found.start())
        start = max(code.rfind(mark, 0, found.start()) for mark in ";{}") + 1
        returns = " ".join(re.sub(_MODIFIERS, "", code[start : found.start()]).split())
        if returns.endswith("Solution::"):
            returns, owners = returns.removesuffix("Solution::").strip(), ["Solution"]
        if returns and all(owners) and (len(owners) <= 1 or owners[-1] == "Solution"):
            listed = _split(re.sub(_MODIFIERS, "", found[1]))
            yield Signature(tuple(map(_typed_parameter, listed)), returns, "$".join(owners))


def _typed_parameter(written: str) -> Parameter:
    declaration, default, _ = map(str.strip, written.partition("="))
    if found := re.fullmatch(r"(.*[^\w:])(\w+)\s*((?:\[\w*\])*)", declaration):
        return Parameter(found[2], found[1].strip() + found[3], bool(default))
    return Parameter("", declaration, bool(default))


def _javascript(text: str, name: str) -> Iterator[Signature]:
    code, name = code_of(text), re.escape(name)
    pattern = (
        rf"(?<![\w$])(?:(?:function\s+{name}|{name}\s*=\s*(?:async\s*)?(?:function\s*[\w$]*)?)"
        rf"\s*(?:{_PARAMETERS}\s*(?==>|\{{)|([\w$]+)\s*=>)|{name}\s*{_PARAMETERS}\s*\{{)"
    )
    for found in re.finditer(pattern, code):
        owners = enclosing_types(code, found.start())
        if owners != ["Solution"] and (owners or found[3] is not None):
            continue
        # Types come from the comment just above, as LeetCode writes it.
        opening = text.rfind("/**", 0, found.start())
        is_above = opening >= 0 and not re.search(r"[;{}]", code[opening : found.start()])
        comment = text[opening : found.start()] if is_above else ""
        types = {word: kind for kind, word in re.findall(r"@param\s*\{(.*?)\}\s*(\S+)", comment)}
        returns = re.search(r"@returns?\s*\{(.*?)\}", comment)
        written = _split(found[1] or found[2] or found[3] or "")
        names = [each.partition("=")[0].strip() for each in written]
        listed = tuple(Parameter(word, types.get(word)) for word in names)
        yield Signature(listed, returns[1] if returns else None, "".join(owners))


def _python(text: str, name: str) -> Iterator[Signature]:
    import ast

    try:
        module = ast.parse(text)
    except REFUSED:
        return
    classes = [n for n in module.body if isinstance(n, ast.ClassDef) and n.name == "Solution"]
    for owner, body in [("", module.body), *((node.name, node.body) for node in classes)]:
        for node in body:
            if isinstance(node, ast.FunctionDef) and node.name == name:
                listed = tuple(
                    Parameter(each.arg, ast.unparse(each.annotation) if each.annotation else None)
                    for each in (*node.args.posonlyargs, *node.args.args)
                    if not (owner and each.arg in ("self", "cls"))
                )
                yield Signature(listed, ast.unparse(node.returns) if node.returns else None, owner)
