"""Reads a function's signature from its source, without a compiler."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from judge.languages import declarations
from judge.languages.python_source import REFUSED, text_of
from judge.model.program import Program
from judge.model.shape import CODEC, CODEC_METHODS
from judge.model.signature import Parameter as Parameter
from judge.model.signature import Signature as Signature

_COMMENT_OR_LITERAL = (
    r'(?s)(?P<comment>//[^\n]*|/\*.*?\*/)|""".*?"""|\bR"(\w*)\(.*?\)\2"|`(?:\\.|[^`\\])*`'
    r"""|"(?:\\.|[^"\\\n])*"|(?:\bu8|(?<!\d))'(?:\\.|[^'\\\n])*'"""
    # JavaScript's regular expression: a slash where no language could be dividing.
    r"|(?:(?<=[(,=:\[!&|?])|(?<==>)|(?<=\breturn))\s*"
    r"/(?![/*])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\[\n])+/"
)
_PYTHON_COMMENT_OR_LITERAL = (
    r"(?s)#[^\n]*|\"\"\".*?\"\"\"|'''.*?'''"
    r"""|(?<!f)"(?:\\.|[^"\\\n])*"|(?<!f)'(?:\\.|[^'\\\n])*'"""
)
_MAIN = {
    "c": r"\bmain\s*\(",
    "cpp": r"\bmain\s*\(",
    "java": r"\bvoid\s+main\s*\(",
    "go": r"\bfunc\s+main\s*\(",
    "kotlin": r"\bfun\s+main\s*\(",
    "rust": r"\bfn\s+main\s*\(",
}
_READS_STDIN = (
    r"(?i)stdin|scan(?:f|ln)?\s*\(|getchar|gets\b|\bread(?:ln|line|\s*\()|System\s*\.\s*`in`"
    r"|from_raw_fd|mmap|fopen|fdopen|NewFile"
)
_KEYWORDS = ("if", "for", "while", "switch", "catch", "function")
_PARAMETERS = r"\(((?:[^();]|\([^()]*\))*)\)"
_MODIFIERS = r"@\w+|\b(?:public|private|protected|static|final|inline|constexpr|virtual)\b:?"


def signature(program: Program, name: str | None = None) -> Signature | None:
    """Reads the signature of `name`, or else of the program's function.

    Among overloads it is the one with the fewest parameters: the others are its helpers.
    """
    return min(overloads(program, name), key=lambda each: len(each.parameters), default=None)


def overloads(program: Program, name: str | None = None) -> list[Signature]:
    """Reads every signature of a function from the source."""
    if not (name := name or program.function):
        return []
    found = _definitions(program, name)
    if program.language.family not in ("java", "kotlin"):
        found = [each for each in found if each.owner in ("", "Solution")]
    return [each for each in found if each.owner.rpartition("$")[2] == "Solution"] or found


@lru_cache(maxsize=16)
def functions(program: Program) -> tuple[tuple[str, Signature], ...]:
    """Reads the name and signature of every function, method and constructor in the source."""
    names = dict.fromkeys(re.findall(r"([A-Za-z_$][\w$]*)\s*[(=<:]", uncommented(program)))
    return tuple((name, each) for name in names for each in _definitions(program, name))


def class_methods(program: Program, name: str) -> dict[str, list[Signature]]:
    """Reads the methods of a class, with its constructors. Returns none if it is no class."""
    if not name[:1].isupper():
        return {}
    methods: dict[str, list[Signature]] = {}
    for method, each in functions(program):
        if each.owner.rpartition("$")[2] == name:
            methods.setdefault(method, []).append(each)
    if name == CODEC and not methods and program.language.family in ("javascript", "typescript"):
        return _free_codec(program)
    return methods


def _free_codec(program: Program) -> dict[str, list[Signature]]:
    """Finds a codec that is two free functions, unless they only serve another function."""
    free = {name: each for name, each in functions(program) if not each.owner}
    words = re.findall(r"[\w$]+", uncommented(program))
    unused = {name for name in free if words.count(name) == 1}
    for pair in CODEC_METHODS:
        if free.keys() >= set(pair) and (not unused or unused & set(pair)):
            return {name: [free[name]] for name in pair}
    return {}


def _definitions(program: Program, name: str) -> list[Signature]:
    if (family := program.language.family) in declarations.FAMILIES:
        return declarations.signatures(family, uncommented(program), name)
    return list(_READERS.get(program.language.family, _typed)(text_of(program.source), name))


def declares(program: Program, name: str) -> bool:
    """Tests whether the source defines the function.

    In C, Go, Kotlin and Rust, a file whose `main` can read the case is a program whatever it
    defines.
    """
    family = program.language.family
    if class_methods(program, name):
        return True
    if family in ("cpp", "java", "javascript", "typescript"):
        # Beside a `main`, a function that takes nothing is a part of the program.
        stands_alone = not has_main(family, program.source)
        return any(each.parameters or stands_alone for each in overloads(program, name))
    if family not in _MAIN:
        return False
    reads_case = any(re.search(_READS_STDIN, text_of(data)) for _, data in program.files)
    return not (reads_case and has_main(family, program.source)) and bool(overloads(program, name))


def has_main(family: str, source: bytes) -> bool:
    return family in _MAIN and bool(re.search(_MAIN[family], code_of(text_of(source))))


def uncommented(program: Program) -> str:
    """Returns the main source without its comments and literals."""
    text = text_of(program.source)
    if program.language.family == "python":
        return re.sub(_PYTHON_COMMENT_OR_LITERAL, " ", text)
    if program.language.family == "rust":  # a lifetime only looks like the start of a literal
        text = re.sub(r"'[A-Za-z_]\w*+(?!')", lambda found: " " * len(found[0]), text)
    return code_of(text)


@lru_cache(maxsize=16)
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
    # What follows the parameters is a body, or a C++ constructor's initializers.
    pattern = rf"\b{re.escape(name)}\s*{_PARAMETERS}(?:[\w\s,.:<>*&-]*\{{|\s*:(?!:))"
    for found in re.finditer(pattern, code):
        owners = enclosing_types(code, found.start())
        start = max(code.rfind(mark, 0, found.start()) for mark in ";{}") + 1
        before = code[start : found.start()]
        returns = " ".join(re.sub(_MODIFIERS, "", before).split())
        if returns.endswith("Solution::"):
            returns, owners = returns.removesuffix("Solution::").strip(), ["Solution"]
        is_constructor = owners[-1:] == [name] and returns in ("", "explicit")
        is_function = returns and found[0][-1] == "{" and not re.search(r"[,:=~]$|\bnew$", returns)
        if not (is_function or is_constructor):
            continue
        if all(owners) and (len(owners) <= 1 or owners[-1] == "Solution"):
            listed = tuple(map(_typed_parameter, _split(re.sub(_MODIFIERS, "", found[1]))))
            is_public = not owners or _is_public(code[: found.start()], before, owners[-1])
            yield Signature(listed, returns or None, "$".join(owners), is_public)


def _is_public(code: str, modifiers: str, owner: str) -> bool:
    """Tests whether the member at the end of `code` is public, by Java's rule or by C++'s."""
    if word := re.search(r"\b(public|private|protected)\b(?!\s*:)", modifiers):
        return word[1] == "public"
    openings = list(re.finditer(rf"\b(class|struct)\s+{re.escape(owner)}\b[^;{{}}]*\{{", code))
    if not openings:
        return True
    is_public, depth = openings[-1][1] == "struct", 0
    for mark in re.findall(
        r"[{}]|\b(?:public|private|protected)(?=\s*:)", code[openings[-1].end() :]
    ):
        depth += (mark == "{") - (mark == "}")
        if depth == 0 and mark != "}":
            is_public = mark == "public"
    return is_public or depth < 0  # outside its class, the declaration's access is not seen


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
        is_method = len(owners) == 1 and bool(owners[0])
        if not is_method and (owners or found[3] is not None):
            continue
        if name in _KEYWORDS:
            continue
        if prototype := re.search(r"([\w$]+)\.prototype\.$", code[: found.start()][-200:]):
            owners = [prototype[1]]
        # Types come from the comment just above, as LeetCode writes it.
        opening = text.rfind("/**", 0, found.start())
        is_above = opening >= 0 and not re.search(r"[;{}]", code[opening : found.start()])
        comment = text[opening : found.start()] if is_above else ""
        types = {word: kind for kind, word in re.findall(r"@param\s*\{(.*?)\}\s*(\S+)", comment)}
        returns = re.search(r"@returns?\s*\{(.*?)\}", comment)
        written = _split(found[1] or found[2] or found[3] or "")
        parts = [each.partition("=") for each in written]
        listed = tuple(
            Parameter(word.strip(), types.get(word.strip()), bool(default))
            for word, default, _ in parts
        )
        yield Signature(listed, returns[1] if returns else None, "".join(owners))


def _python(text: str, name: str) -> Iterator[Signature]:
    return (each for defined, each in _python_functions(text) if defined == name)


@lru_cache(maxsize=16)
def _python_functions(text: str) -> list[tuple[str, Signature]]:
    import ast
    import warnings

    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(text)
    except REFUSED:
        return []

    def read(node: ast.FunctionDef, owner: str) -> Signature:
        # Python 2's templates give the types in the docstring.
        docstring = ast.get_docstring(node) or ""
        types = dict(re.findall(r":type (\w+): *(\S+)", docstring))
        types.update(("return", kind) for kind in re.findall(r":rtype: *(\S+)", docstring))
        arguments = (*node.args.posonlyargs, *node.args.args)
        types.update(
            (each.arg, ast.unparse(each.annotation)) for each in arguments if each.annotation
        )
        if node.returns:
            types["return"] = ast.unparse(node.returns)
        required = len(arguments) - len(node.args.defaults)
        listed = tuple(
            Parameter(each.arg, types.get(each.arg), place >= required)
            for place, each in enumerate(arguments)
            if not (owner and each.arg in ("self", "cls"))
        )
        return Signature(listed, types.get("return"), owner, not node.name.startswith("_"))

    classes = [(node.name, node.body) for node in module.body if isinstance(node, ast.ClassDef)]
    return [
        (node.name, read(node, owner))
        for owner, body in [("", module.body), *classes]
        for node in body
        if isinstance(node, ast.FunctionDef)
    ]


# Each yields the signatures of the functions and methods, of any class, that have a given name.
_READERS: dict[str, Callable[[str, str], Iterator[Signature]]] = {
    "python": _python,
    "javascript": _javascript,
}
