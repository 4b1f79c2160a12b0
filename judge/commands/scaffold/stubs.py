"""The first text of a new solution, in each language. It builds and runs, but solves nothing."""

import keyword
from collections.abc import Callable, Collection
from pathlib import Path
from string import Template

from judge.commands.scaffold import typed_stubs
from judge.commands.scaffold.infer_signature import Base, Kind, Signature
from judge.model.program import Language

TEMPLATES = Path(__file__).with_name("templates")

# Each base type in Python, C++, Java and JavaScript.
_SPELLINGS = {
    Base.INT: ("int", "int", "int", "number"),
    Base.LONG: ("int", "long long", "long", "number"),
    Base.FLOAT: ("float", "double", "double", "number"),
    Base.BOOL: ("bool", "bool", "boolean", "boolean"),
    Base.CHAR: ("str", "char", "char", "string"),
    Base.STRING: ("str", "string", "String", "string"),
    Base.LIST_NODE: ("ListNode", "ListNode*", "ListNode", "ListNode"),
    Base.TREE_NODE: ("TreeNode", "TreeNode*", "TreeNode", "TreeNode"),
    Base.VOID: ("None", "void", "void", "void"),
    Base.UNKNOWN: ("object", "long long", "long", "*"),
}
_NODES = (Base.LIST_NODE, Base.TREE_NODE)
# Words that are fair names in one language, and that another keeps for itself.
_RESERVED_ELSEWHERE = (
    "and auto bool boolean byte case catch char class const default delete do double enum export "
    "final float function goto in int let long native new not null operator or package private "
    "public register short signed static string super switch template this throw union unsigned "
    "using var vector void xor"
)


def program_stub(language: Language, name: str, *, interactive: bool) -> str:
    if interactive:
        purpose = "Talks to the interactor on stdin and stdout. Flush after each line."
    else:
        purpose = "Reads the input from stdin, and prints the answer."
    return _program(language, name, purpose, interactive=interactive)


def function_stub(language: Language, name: str, signature: Signature) -> str:
    if writer := _FUNCTION_WRITERS.get(language.family):
        return writer(signature)
    names = ", ".join(parameter.name for parameter in signature.parameters) or "the arguments"
    purpose = f"Reads {names} from stdin, as a case has them, and prints the result as JSON."
    return _program(language, name, purpose, interactive=False)


def _program(language: Language, name: str, purpose: str, *, interactive: bool) -> str:
    """Fills in a program's template. Returns "" for a language that has no template."""
    choices = [f"{language.family}.tmpl"]
    if interactive:
        choices.insert(0, f"{language.family}.interactive.tmpl")
    for choice in choices:
        if (template := TEMPLATES / "variants" / choice).is_file():
            is_module = name.lower().endswith(".mjs")
            load = 'import {0} from "{0}";' if is_module else 'const {0} = require("{0}");'
            return Template(template.read_text("utf-8")).substitute(
                purpose=purpose, load_fs=load.format("fs"), load_readline=load.format("readline")
            )
    return ""


def _parameters(signature: Signature, reserved: Collection[str]) -> list[tuple[str, Kind]]:
    return [(f"{name}_" if name in reserved else name, kind) for name, kind in signature.parameters]


def _default_literal(kind: Kind, empty_list: str, false: str, null: str, char: str = '""') -> str:
    """Returns a literal of this type, for the stub to return."""
    if kind.depth:
        return empty_list
    values = {Base.BOOL: false, Base.STRING: '""', Base.CHAR: char, **dict.fromkeys(_NODES, null)}
    return values.get(kind.base, "0")


def _python(signature: Signature) -> str:
    def hint(before: str, kind: Kind) -> str:
        base = _SPELLINGS[kind.base][0]
        base = f"Optional[{base}]" if kind.base in _NODES else base
        return "" if kind == Kind() else before + "list[" * kind.depth + base + "]" * kind.depth

    listed = [name + hint(": ", kind) for name, kind in _parameters(signature, keyword.kwlist)]
    result = signature.result
    body = f"return {_default_literal(result, '[]', 'False', 'None')}"
    if result.base is Base.VOID:
        body = "pass  # what is judged is the first argument, changed in place"
    if signature.in_class:
        listed.insert(0, "self")
    head = f"def {signature.function}({', '.join(listed)})"
    function = f"{head}{hint(' -> ', result)}:\n    {body}\n"
    return f"class Solution:\n{_indented(function)}" if signature.in_class else function


def _cpp(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        return "vector<" * kind.depth + _SPELLINGS[kind.base][1] + ">" * kind.depth

    listed = ", ".join(
        f"{spelled(kind)}{'&' if kind.depth else ''} {name}"
        for name, kind in _parameters(signature, _RESERVED_ELSEWHERE.split())
    )
    value = _default_literal(signature.result, "{}", "false", "nullptr", "' '")
    function = _braced(
        f"{spelled(signature.result)} {signature.function}({listed})", signature, value
    )
    if signature.in_class:
        function = f"class Solution {{\npublic:\n{_indented(function)}}};\n"
    return f"#include <bits/stdc++.h>\nusing namespace std;\n\n{function}"


def _java(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        return _SPELLINGS[kind.base][2] + "[]" * kind.depth

    parameters = _parameters(signature, _RESERVED_ELSEWHERE.split())
    listed = ", ".join(f"{spelled(kind)} {name}" for name, kind in parameters)
    result = spelled(signature.result)
    value = _default_literal(signature.result, f"new {result} {{}}", "false", "null", "' '")
    function = _braced(f"public {result} {signature.function}({listed})", signature, value)
    return f"import java.util.*;\n\nclass Solution {{\n{_indented(function)}}}\n"


def _javascript(signature: Signature) -> str:
    def spelled(kind: Kind) -> str:
        return f"{{{_SPELLINGS[kind.base][3]}{'[]' * kind.depth}}}"

    parameters = _parameters(signature, _RESERVED_ELSEWHERE.split())
    tags = [f"@param {spelled(kind)} {name}" for name, kind in parameters]
    comment = "".join(f" * {tag}\n" for tag in (*tags, f"@return {spelled(signature.result)}"))
    head = f"function {signature.function}({', '.join(name for name, _ in parameters)})"
    value = _default_literal(signature.result, "[]", "false", "null")
    return f"/**\n{comment} */\n{_braced(head, signature, value)}"


def _braced(head: str, signature: Signature, value: str) -> str:
    if signature.result.base is Base.VOID:
        return f"{head} {{\n    // What is judged is the first argument, changed in place.\n}}\n"
    return f"{head} {{\n    return {value};\n}}\n"


def _indented(text: str) -> str:
    return "".join(f"    {line}\n" for line in text.splitlines())


_FUNCTION_WRITERS: dict[str, Callable[[Signature], str]] = {
    "python": _python,
    "cpp": _cpp,
    "java": _java,
    "javascript": _javascript,
    **typed_stubs.WRITERS,
}
