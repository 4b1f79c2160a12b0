"""Completes a pasted Go function: its package, its imports, the nodes, and a `main`."""

import re

from judge.languages.built import compile_error, driver_source
from judge.languages.python_source import text_of
from judge.languages.signatures import class_methods, code_of, functions
from judge.model.program import Program
from judge.model.shape import LIST_FIELDS, NODE_FIELDS, NodeKind, plain_name

# The packages that LeetCode imports as needed. Each comes with a type or a value of its own, to
# use in case only a local variable had its name.
_PACKAGES = {
    "bufio": "bufio.Reader",
    "bytes": "bytes.Buffer",
    "cmp": "= cmp.Less[int]",
    "container/heap": "heap.Interface",
    "container/list": "list.List",
    "container/ring": "ring.Ring",
    "errors": "= errors.New",
    "fmt": "fmt.Stringer",
    "index/suffixarray": "suffixarray.Index",
    "maps": "= maps.Clone[map[int]int]",
    "math": "= math.Pi",
    "math/big": "big.Int",
    "math/bits": "= bits.Len",
    "math/rand": "rand.Rand",
    "os": "os.File",
    "reflect": "reflect.Kind",
    "regexp": "regexp.Regexp",
    "runtime/debug": "= debug.SetGCPercent",
    "slices": "= slices.Max[[]int]",
    "sort": "sort.Interface",
    "strconv": "strconv.NumError",
    "strings": "strings.Builder",
    "sync": "sync.Mutex",
    "time": "time.Time",
    "unicode": "= unicode.IsUpper",
    "unicode/utf8": "= utf8.RuneLen",
    "unsafe": "unsafe.Pointer",
}


def completed(program: Program, line_directive: bytes) -> bytes:
    """Returns the main source as a file of package `main`, with the imports that it lacks."""
    text = text_of(program.source)
    code = code_of(text)
    if own_main := re.search(r"\bfunc\s+main\b", code):
        text = f"{text[: own_main.end() - 4]}_   {text[own_main.end() :]}"
    if package := re.search(r"\bpackage\s+\w+;?", code):
        text = text[: package.start()] + re.sub(".", " ", package[0]) + text[package.end() :]
    lacking = [path for path in _PACKAGES if _lacks(text, code, path.rpartition("/")[2])]
    imports = "".join(f'import "{path}"\n' for path in lacking)
    uses = "".join(f"\nvar _ {_PACKAGES[path]}" for path in lacking)
    return f"package main\n{imports}".encode() + line_directive + f"{text}{uses}\n".encode()


def driver(program: Program) -> bytes:
    """Returns the file that calls the function."""
    name, shape = program.function or "", program.shape
    code = "\n".join(code_of(text_of(data)) for _, data in program.files)
    methods: dict[str, str] = {}
    if shape.is_class:
        for method in sorted(class_methods(program, name), reverse=True):  # `Get` wins over `get`
            methods[plain_name(method)] = f'"{plain_name(method)}": (*{name}).{method}'
        name = _constructor(program, name)
    kinds = {"ListNode": NodeKind.LIST, "TreeNode": NodeKind.TREE}
    if shape.node_type == "Node":
        kinds["Node"] = shape.node_kind
    lines = [_node(node, kind) for node, kind in kinds.items() if not _declares(code, node)]
    node = f"{shape.node_type}{{}}" if shape.node_type else "nil"
    table = f"map[string]interface{{}}{{{', '.join(methods.values())}}}"
    lines.append(f"func main() {{ judgeRun({name}, {node}, {table}) }}\n")
    return driver_source("driver.go") + "\n".join(lines).encode()


def _constructor(program: Program, name: str) -> str:
    makers = [
        maker
        for maker, each in functions(program)
        if not each.owner and each.returns in (name, f"*{name}")
    ]
    if not makers:
        raise compile_error(program, f"there is no `func Constructor` that returns a {name}")
    return "Constructor" if "Constructor" in makers else makers[0]


def _lacks(text: str, code: str, package: str) -> bool:
    """Tests whether the code uses a package, and neither imports it nor has that name itself."""
    if not re.search(rf"(?<![\w.]){package}\.[A-Z]", code) or _declares(code, package):
        return False
    declarations = re.search(r"\b(?:func|type|var|const)\b|\Z", code)
    header = text[: declarations.start()] if declarations else text
    imported = (
        rf'(?m)^(?:\s*import\b[^\n]*?|[\s(]*)(?:"(?:[^"\n]*/)?{package}(?:/v\d)?"|{package}\s+")'
    )
    return not re.search(imported, header)


def _declares(code: str, name: str) -> bool:
    if re.search(rf"(?m)^(?:func|var|const|type)\s+{name}\b", code):
        return True
    return name[0].isupper() and bool(re.search(rf"\b{name}\s+struct\b", code))


def _node(name: str, kind: NodeKind) -> str:
    types = {"val": "bool" if kind is NodeKind.QUAD else "int", "isLeaf": "bool"}
    types |= dict.fromkeys(LIST_FIELDS, f"[]*{name}")
    fields = (
        f"{field[0].upper()}{field[1:]} {types.get(field, f'*{name}')}"
        for field in NODE_FIELDS[kind]
    )
    return f"type {name} struct {{ {'; '.join(fields)} }}"
