"""Programs in Go, TypeScript and Kotlin: builds, messages and screening."""

from contextlib import closing

import pytest

from judge.languages.built import Built, CompileFailure
from judge.languages.screen import choose
from judge.model.limits import Limits
from judge.workers.screen_client import ScreenClient, Unfinished
from judge.workers.worker import Worker

GO, TYPESCRIPT = pytest.mark.needs("go"), pytest.mark.needs("esbuild", "node")
# Each adds its input to a global and prints that, and crashes on 0.
PROGRAMS = {
    "a_test.go": """package main
import "fmt"
var total = 10
func main() { var n int; fmt.Scan(&n)
    if n == 0 { panic("zero") }
    total += n; fmt.Println(total) }""",
    "a.ts": """import * as fs from "fs";
enum Start { Total = 10 }
let total: number = Start.Total;
const n = Number(fs.readFileSync(0, "utf8"));
if (n === 0) throw new Error("zero");
console.log(total += n);""",
    "1 a.kt": """package contest
var total = 10
fun main() {
    val n = readLine()!!.trim().toInt()
    if (n == 0) error("zero")
    total += n; println(total); kotlin.system.exitProcess(0) }""",
}
NAMES = [
    pytest.param("a_test.go", marks=GO),
    pytest.param("a.ts", marks=TYPESCRIPT),
    pytest.param("1 a.kt", marks=pytest.mark.needs("kotlinc", "javac")),
]


@pytest.mark.parametrize("name", NAMES)
def test_a_program_runs_crashes_at_its_own_line_and_is_screened(make, run, zygote, name):
    files = {name: PROGRAMS[name]}
    assert run(files, "5\n")[0] == "15\n"
    errors = run(files, "0\n")[1]
    assert "zero" in errors and f"{name}:5" in errors and "/builds/" not in errors

    program, _ = make(files)
    for outcomes in screened(zygote, program, [b"1\n", b"0\n", b"200\n", b"1\n"]):
        assert outcomes == [b"11\n", Unfinished.CRASHED, b"210\n", b"11\n"]


def screened(zygote, program, inputs):
    """The outcomes of the inputs on each of the program's servers."""
    worker = Worker(zygote, 1)
    assert choose.can_screen(program)
    found = []
    for server in choose.servers(program, worker.build):
        with closing(ScreenClient(worker, server, Limits())) as client:
            found.append(outcomes := [])
            while len(outcomes) < len(inputs):
                outcomes += client.run(inputs[len(outcomes) :], 20)
    assert found
    return found


GLOBALS = """package main
import (
    "bufio"
    . "fmt"
    "os"
)
var (
    in, out = bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout) // var x = (
    seen [10]int
    label string = "a;\\"" +
        `)`
    table = map[int]int{
        1: 1,
    }
)
var n, unused int; var next = func() int { n++; return n }
func init() { table[1] *= 2 }
func main() { defer out.Flush(); var at int; Fscan(in, &at); seen[at]++; label += "!"
    Fprint(out, seen[at], table[1], next(), label) }
"""


@GO
@pytest.mark.parametrize(
    ("source", "function", "output", "servers"),
    [
        (GLOBALS, None, b'1 2 1a;")!', 2),
        ("var calls int\nfunc f(a int) int { calls++; println(a); return calls }", "f", b"1\n", 2),
        (
            "var a = g()\nvar b = 4\nfunc g() int { return b }\n"
            "func f(n int) int { b++; return a }",
            "f",
            b"4\n",
            1,
        ),
        (
            'package main\nimport ("fmt"; "os")\n'
            'func main() { defer fmt.Print("late"); fmt.Print("os.Exit"); os.Exit(0) }',
            None,
            b"os.Exit",
            2,
        ),
    ],
    ids=["program", "function", "out of order", "exit"],
)
def test_go_starts_each_screened_case_anew(make, zygote, source, function, output, servers):
    program, _ = make({"a.go": source}, function=function)
    assert screened(zygote, program, [b"3\n"] * 3) == [[output] * 3] * servers


@GO
def test_a_failing_exit_in_go_ends_only_its_own_screened_case(make, zygote):
    source = 'package main\nimport ("fmt"; "os")\nfunc main() { n := 0; fmt.Scan(&n); os.Exit(n) }'
    program, _ = make({"a.go": source})
    for failed, passed in screened(zygote, program, [b"3\n", b"0\n"]):
        assert not isinstance(failed, bytes) and passed == b""


@GO
def test_go_has_min_and_max_in_any_version(call):
    source = (
        'func f(a int, x float64) []any { return []any{max(1, a, 2), min(x, 1), min("b", "a")} }'
    )
    assert call("a.go", source, 7, 0.5) == [7, 0.5, "a"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        pytest.param("a.go", "package main\nfunc main() { x }", "a.go:2", marks=GO),
        pytest.param("a.go", "package other\nfunc main() {}", "package main", marks=GO),
        pytest.param("a.ts", "\nlet x: = 1", "a.ts:2", marks=TYPESCRIPT),
    ],
)
def test_a_compile_error_names_the_users_file(make, name, source, words):
    _, failure = make({name: source})
    assert isinstance(failure, CompileFailure)
    assert words.encode() in failure.output and b"builds/" not in failure.output


@TYPESCRIPT
def test_typescript_imports_its_neighbours_and_awaits_at_the_top_level(run):
    files = {
        "a.ts": 'import { seven } from "./lib/numbers"; console.log(await seven());',
        "lib/numbers.ts": "export const seven = async (): Promise<number> => 7;",
    }
    assert run(files)[0] == "7\n"


@pytest.mark.needs("go")
def test_a_feature_that_the_compiler_lacks_is_put_down_to_its_age(make):
    source = "func f(n int) (sum int) { for i := range n { sum += i }; return }"
    _, outcome = make({"a.go": source}, function="f")
    assert isinstance(outcome, Built) or b"needs Go 1.22" in outcome.output
