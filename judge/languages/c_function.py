"""Writes the C file that includes a pasted function and calls it, as Programmers does."""

import os
import re
from typing import NamedTuple

from judge.languages import declarations
from judge.languages.built import compile_error, driver_source
from judge.languages.cpp_function import includable
from judge.languages.job import Job
from judge.languages.python_source import text_of
from judge.languages.signatures import uncommented
from judge.model.program import Program
from judge.model.signature import Parameter, Signature

_SCALARS = (
    r"(?:(?:unsigned|signed|long|short|int|u?int\d+_t|size_t|bool|_Bool|float|double|char) ?)+"
)


class _Type(NamedTuple):
    base: str  # "long long"; "char *" for a string
    depth: int  # of the arrays around it

    def spelled(self) -> str:
        return self.base + "*" * self.depth

    def item(self) -> "_Type":
        return self._replace(depth=self.depth - 1)


def write_caller(job: Job) -> str:
    """Writes the caller of the function, and returns its path."""
    program = job.program
    declared = dict(declarations.functions("c", uncommented(program)))
    if not (found := declared.get(program.function or "")):
        raise compile_error(program, f"cannot find the definition of `{program.function}`")
    macros = sorted(set(re.findall(r"#\s*define\s+([A-Za-z]\w*)", text_of(program.source))))
    lines = [
        '#include "_judge_driver.h"',
        "#define main judge_unused_main",
        f'#include "{includable(job)}"',
        *(f"#undef {macro}" for macro in ("main", *macros)),
        "int main(void) {",
        "judge_start();",
        *_calls(program, found),
        "judge_finish();",
        "}\n",
    ]
    (job.folder / "_judge_driver.h").write_bytes(driver_source("driver.h"))
    caller = job.folder / "_judge_main.c"
    caller.write_bytes(os.fsencode("\n".join(lines)))
    return str(caller)


def _calls(program: Program, found: Signature) -> list[str]:
    """Writes the loop that reads each call's arguments, makes the call, and replies."""
    given: list[Parameter] = []
    lengths: list[str] = []  # of the last array, those that have not been passed yet
    reads, arguments = [], []
    for parameter in found.parameters:
        if parameter.name == "returnSize":
            arguments.append("&judge_count")
        elif declarations.is_c_length(parameter, given) and lengths:
            arguments.append(lengths.pop(0))
        else:
            kind, name = _type_of(program, parameter.type), f"judge_{len(given)}"
            lengths = [f"{name}_length{level}" for level in range(kind.depth)]
            reads += [f"size_t {length} = 0;" for length in lengths]
            reads += [f"{kind.spelled()} {name};", _read(kind, name, lengths)]
            arguments.append(f"(void *){name}" if kind.depth else name)
            given.append(parameter)
    call = f"{program.function}({', '.join(arguments)})"
    first = _write(_type_of(program, given[0].type), "judge_0", "judge_0_length0") if given else ""
    if found.returns == "void":
        result = f"{call}; {first}"
    else:
        kind = _type_of(program, found.returns)
        count = "judge_count" if "&judge_count" in arguments else ""
        result = f"{kind.spelled()} judge_result = ({kind.spelled()}){call};"
        result += _write(kind, "judge_result", count)
    end = "fputc('\\n', judge_out);"
    return [
        f"for (bool judge_prefix; judge_next_call({len(given)}, &judge_prefix);) {{",
        "int judge_count = 0;",
        "judge_reading -= judge_clock();",
        *reads,
        "judge_reading += judge_clock();",
        f"{result} {end} if (judge_prefix) {{ {first} {end} }}",
        "fflush(judge_out);",
        "}",
    ]


def _type_of(program: Program, written: str | None) -> _Type:
    written = written or ""
    base = " ".join(re.sub(r"\bconst\b|\*|\[\s*\]", " ", written).split())
    if not re.fullmatch(_SCALARS, base):
        raise compile_error(
            program,
            f"a function in C cannot take or return `{written}`; "
            "only numbers, strings and arrays of them are supported",
        )
    depth = written.count("*") + written.count("[")
    return _Type("char *", depth - 1) if base == "char" and depth else _Type(base, depth)


def _read(kind: _Type, place: str, lengths: list[str]) -> str:
    """Writes the statements that read a value into `place`, and its dimensions into `lengths`."""
    if kind.depth:
        at, count = f"judge_at{kind.depth}", lengths[0]
        item = _read(kind.item(), f"{place}[{at}]", lengths[1:])
        return (
            f"{count} = judge_open_list(); {place} = malloc({count} * sizeof *{place});"
            f'for (size_t {at} = 0; {at} < {count}; {at}++) {{ {item} judge_take(","); }}'
            'judge_take("]");'
        )
    if kind.base.startswith("char"):
        return f"{place} = {'*' * (kind.base == 'char')}judge_read_text();"
    bounds = "INT_MIN, INT_MAX" if kind.base == "int" else "LLONG_MIN, LLONG_MAX"
    return f"{place} = judge_read_number({int(not _is_real(kind))}, {bounds});"


def _write(kind: _Type, value: str, count: str = "") -> str:
    """Writes the statements that print a value. An array with no `count` is printed whole."""
    if kind.depth:
        at = f"judge_at{kind.depth}"
        condition = f"{at} < {count or f'judge_size_of({value}) / sizeof *{value}'}"
        if not count and kind.item() == _Type("char *", 0):
            condition += f" && judge_is_text({value}[{at}])"
        return (
            f"fputc('[', judge_out); for (size_t {at} = 0; {condition}; {at}++) {{"
            f"if ({at}) fputc(',', judge_out); {_write(kind.item(), f'{value}[{at}]')} }}"
            "fputc(']', judge_out);"
        )
    if kind.base == "char *":
        return f"judge_write_text({value});"
    if kind.base == "char":
        return f"judge_write_text((char[]){{{value}, 0}});"
    if kind.base in ("bool", "_Bool"):
        return f'fputs({value} ? "true" : "false", judge_out);'
    if _is_real(kind):
        return f"judge_write_real({value});"
    if kind.base.startswith("u"):
        return f'fprintf(judge_out, "%llu", (unsigned long long){value});'
    return f'fprintf(judge_out, "%lld", (long long){value});'


def _is_real(kind: _Type) -> bool:
    return kind.base.endswith(("float", "double"))
