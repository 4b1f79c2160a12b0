"""Checks that each toolchain works, and that a tiny problem can be judged and stress-tested."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from judge.commands.options import SessionOptions
from judge.commands.run.command import run
from judge.commands.run.options import RunOptions
from judge.commands.stress.command import stress
from judge.commands.stress.options import StressOptions
from judge.languages.build import CompileFailure, MissingToolchain, build, with_limits
from judge.languages.built import write_files
from judge.languages.python_interpreter import with_interpreter
from judge.model.blob import Blob
from judge.model.errors import JudgeError
from judge.model.limits import Limits
from judge.model.program import Language, Program
from judge.process.sandbox import Sandbox
from judge.process.zygote import Zygote

# Each doubles the number on its input.
_PROGRAMS = {
    "python": "print(2 * int(input()))",
    "c": '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }',
    "cpp": "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
    "java": "class Main { public static void main(String[] words) {"
    " System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
    "javascript": 'console.log(2 * require("fs").readFileSync(0, "utf8"));',
    "typescript": 'const n: number = +require("fs").readFileSync(0, "utf8"); console.log(2 * n);',
    "go": 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }',
    "kotlin": "fun main() = println(2 * readLine()!!.toInt())",
    "rust": "fn main() { let mut line = String::new();"
    " std::io::stdin().read_line(&mut line).unwrap();"
    ' println!("{}", 2 * line.trim().parse::<i32>().unwrap()); }',
}
# Judging this takes a function's driver, screening, and the processes that hold users' tools.
_WORKSPACE = {
    "cases/p/1.in": "21\n",
    "cases/p/1.ans": "42\n",
    "cases/p/constraints.py": 'def constraints(i):\n    i.int("n", 1, 99)\n',
    "cases/p/checker.py": "def check(input, output, answer):\n"
    "    return output.split() == answer.split()\n",
    "cases/p/problem.toml": 'function = "double"\n',
    "solutions/p/add.py": "def double(n):\n    return n + n\n",
    "solutions/p/multiply.py": "def double(n):\n    return 2 * n\n",
}
_STRESS_CASES = 20


class Health(NamedTuple):
    state: str  # "ok", "missing", "broken" or "untested"
    detail: str = ""


def self_test(language: Language, zygote: Zygote) -> Health:
    if language.family not in _PROGRAMS:
        return Health("untested", "the judge has no test program in this language")
    name = "main" + "".join(language.extensions[:1])
    program = Program(name, language, name, ((name, _PROGRAMS[language.family].encode()),))
    program = with_interpreter(program)
    limits = Limits(time_s=10)
    try:
        built = build(program, zygote)
        if isinstance(built, MissingToolchain):
            return Health("missing", built.reason)
        if isinstance(built, CompileFailure):
            return Health("broken", built.output.decode(errors="replace"))
        with Sandbox(zygote, with_limits(built.command, limits), limits) as box:
            execution, output = box.run(Blob.of(b"21\n"))
            printed = output.read(200)
    except JudgeError as error:
        return Health("broken", str(error))
    if execution.status == 0 and printed.strip() == b"42":
        return Health("ok", program.language.interpreter)
    words = (execution.stderr or printed).decode(errors="replace")
    return Health("broken", f"the test program ended with status {execution.status}: {words}")


def problem_test() -> Health:
    """Judges a problem with constraints and a checker, and then stress-tests it."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), ((name, text.encode()) for name, text in _WORKSPACE.items()))
        session = SessionOptions(("p",), cwd=folder)
        try:
            judged = run(RunOptions(session))
            searched = stress(StressOptions(session, most_cases=_STRESS_CASES, save=False))
        except JudgeError as error:
            return Health("broken", str(error))
    if judged.ok and searched.ok:
        return Health("ok")
    messages = (result.message for each in judged.solutions for result in each.results)
    causes = (*judged.errors, *filter(None, messages), *searched.errors, "its solutions failed")
    return Health("broken", causes[0])
