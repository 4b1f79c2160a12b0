"""Reads the functions that a source in Go, Rust, Kotlin, TypeScript or C declares."""

import re
from collections.abc import Iterator
from functools import lru_cache

from judge.model.signature import Parameter, Signature

Function = tuple[str, Signature]

_PARAMETERS = r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"
_GENERICS = r"(?:<[^(){};]*>\s*)?"
_OWNERS = {
    "rust": r"\bimpl\b\s*(?:<[^{]*?>\s*)?(?:[^{;]*\bfor\s+)?(\w+)[^{;]*\{",
    "kotlin": r"\b(?:class|object)\s+(\w+)(?:\((?:[^()]|\([^()]*\))*\)|[^{}()\n])*\s*\{",
    "typescript": r"\bclass\s+([\w$]+)[^{};]*\{",
}
# A parameter that C adds after an array, for its length.
_C_LENGTH = re.compile(r"(?i).*(?:len|length|size|sizes|rows?|cols?)")


@lru_cache(maxsize=16)
def functions(family: str, code: str) -> list[Function]:
    """Lists the free functions and the methods, each with its name. Local ones are left out.

    `code` is a source without its comments and literals.
    """
    return list(_READERS[family](code))


def signatures(family: str, code: str, name: str) -> list[Signature]:
    """Returns the signatures of one name, with only the parameters that a case gives."""
    found = [each for own, each in functions(family, code) if own == name]
    return list(map(_without_lengths, found)) if family == "c" else found


def _without_lengths(found: Signature) -> Signature:
    """Returns a C function's signature with only the parameters that a case gives."""
    kept: list[Parameter] = []
    for parameter in found.parameters:
        if not is_c_length(parameter, kept):
            kept.append(parameter)
    return found._replace(parameters=tuple(kept))


def is_c_length(parameter: Parameter, given: list[Parameter]) -> bool:
    """Tests whether a parameter is a length of the array that comes last in `given`."""
    if parameter.name in ("returnSize", "returnColumnSizes"):
        return True
    if not given or not re.search(r"[*\[]", given[-1].type or ""):
        return False
    is_named_so = parameter.name.startswith(given[-1].name) and _C_LENGTH.fullmatch(parameter.name)
    return bool(is_named_so) or parameter.type == "size_t"


def _split(listed: str) -> list[str]:
    """Splits a list at the commas that lie outside all brackets."""
    items, depth = [""], 0
    for piece in re.findall(r"(?s)[-=]>|.", listed):
        depth += (piece in "<([{") - (piece in ">)]}")
        if piece == "," and depth == 0:
            items.append("")
        else:
            items[-1] += piece
    return [" ".join(item.split()) for item in items if item.strip()]


def _owner_at(family: str, code: str, offset: int) -> str | None:
    """Names the class that `offset` lies directly in: "" at the top level, None in a body."""
    opened: list[str | None] = []
    for found in re.finditer(_OWNERS.get(family, r"(?!)()") + r"|[{}]", code[:offset]):
        if found[0] != "}":
            opened.append(found[1])
        elif opened:
            opened.pop()
    if len(opened) > 1:
        return None
    return opened[0] if opened else ""


def _named(written: str) -> Parameter:
    """Reads `name: type = default`, after any modifiers."""
    declaration, default = re.split(r"(=(?!>).*|$)", written, maxsplit=1)[:2]
    name, _, kind = declaration.partition(":")
    name = "".join(name.split()[-1:])
    return Parameter(name.rstrip("?"), kind.strip() or None, bool(default) or name.endswith("?"))


def _go(code: str) -> Iterator[Function]:
    receiver = r"(?:\(\s*(?:\w+\s+|\w+(?=\*))?\*?\s*(\w+)\s*\)\s*)?"
    for found in re.finditer(
        rf"\bfunc\b\s*{receiver}(\w+)\s*{_PARAMETERS}([^\n]*?)\{{(?!\}}\s*\{{)", code
    ):
        if _owner_at("go", code, found.start()) != "":
            continue
        parameters: list[Parameter] = []
        kind = None
        for written in reversed(_split(found[3])):  # in `a, b int`, the type comes last
            name, own_kind = re.split(r"(?<=\w)\b", written, maxsplit=1)
            kind = own_kind.strip() or kind
            parameters.insert(0, Parameter(name, kind))
        returns = re.sub(r"^\((?:\w+\s+)?(.*)\)$", r"\1", found[4].strip()) or "void"
        yield found[2], Signature(tuple(parameters), returns, found[1] or "")


def _rust(code: str) -> Iterator[Function]:
    pattern = rf"(\bpub\s+)?\bfn\s+(\w+)\s*{_GENERICS}{_PARAMETERS}\s*(?:->([^{{;]*))?\{{"
    for found in re.finditer(pattern, code):
        if (owner := _owner_at("rust", code, found.start())) is not None:
            listed = [each for each in _split(found[3]) if not re.search(r"\bself$", each)]
            returns = " ".join((found[4] or "()").split())
            is_public = bool(found[1]) or owner != "Solution"
            yield found[2], Signature(tuple(map(_named, listed)), returns, owner, is_public)


def _kotlin(code: str) -> Iterator[Function]:
    pattern = rf"(\bprivate\s+(?:\w+ +)*?)?\bfun\s+(\w+)\s*{_PARAMETERS}\s*(?::([^{{=]*))?([{{=])"
    for found in re.finditer(pattern, code):
        if (owner := _owner_at("kotlin", code, found.start())) is not None:
            returns = found[4].strip() if found[4] else {"{": "Unit", "=": None}[found[5]]
            listed = tuple(map(_named, _split(found[3])))
            yield found[2], Signature(listed, returns, owner, not found[1])


def _typescript(code: str) -> Iterator[Function]:
    pattern = (
        r"(?<![\w$.])(?:(private|protected)\s+)?(function\s+)?([\w$]+)"
        r"\s*(=\s*(?:async\b\s*)?(?:function\b\s*[\w$]*\s*)?)?"
        rf"{_GENERICS}{_PARAMETERS}\s*(?::([^{{;=]*))?(?=\{{|=>)"
    )
    for found in re.finditer(pattern, code):
        owner = _owner_at("typescript", code, found.start())
        if owner or (owner == "" and (found[2] or found[4])):
            listed = (_named(each) for each in _split(found[5]))
            parameters = tuple(each._replace(type=_as_in_jsdoc(each.type)) for each in listed)
            yield found[3], Signature(parameters, _as_in_jsdoc(found[6]), owner or "", not found[1])


def _as_in_jsdoc(kind: str | None) -> str | None:
    """Spells a type as the JavaScript driver knows it: `Array<T | null>` is `T[]`."""
    if kind is None:
        return None
    kind = re.sub(r"\|(?:null|undefined)|null\||readonly|[()]", "", "".join(kind.split()))
    return kind.replace("Array<", "").replace(">", "[]") if "Array<" in kind else kind


def _c(code: str) -> Iterator[Function]:
    code = re.sub(r"(?m)^[ \t]*#(?:.*\\\n)*.*", "", code)
    for found in re.finditer(rf"\b(\w+)\s*{_PARAMETERS}\s*\{{", code):
        if _owner_at("c", code, found.start()) != "":
            continue
        start = max(code.rfind(mark, 0, found.start()) for mark in ";}") + 1
        returns = " ".join(
            re.sub(r"\b(?:static|inline)\b", "", code[start : found.start()]).split()
        )
        written = _split(re.sub(r"\((\w+)\)", r" \1", found[2]))  # `int(n)` is `int n`
        declared = (re.fullmatch(r"(.*\W)(\w+)\s*(\[.*\])?", each) for each in written)
        listed = (
            Parameter(each[2], each[1].strip() + (each[3] or "")) for each in declared if each
        )
        yield found[1], Signature(tuple(listed), returns)


_READERS = {"go": _go, "rust": _rust, "kotlin": _kotlin, "typescript": _typescript, "c": _c}
FAMILIES = tuple(_READERS)
