"""Each shape of function in Go, TypeScript, Rust and Kotlin, and Programmers' C.

A fixture holds one solution for each shape. With BUG set, each is its own wrong twin, so the two
share a build.
"""

import json
import re
from pathlib import Path

import pytest

import judge
from judge.checking.compare.function_values import driver_input
from judge.checking.shapes.scripts import script_among_others, script_for
from judge.languages.build import Built, build, with_limits
from judge.languages.sources import load_program
from judge.languages.table import load_languages
from judge.model.blob import Blob
from judge.model.limits import Limits
from judge.model.shape import plain_name
from judge.process.sandbox import Sandbox

FIXTURES = Path(__file__).parents[1] / "fixtures/functions"
NEEDS = {"go": ["go"], "ts": ["esbuild", "node"], "rs": ["rustc"], "kt": ["kotlinc", "javac"]}
CASES = {
    "describe": (
        '[["z"],["a","b"]]\n"é😀\\"\\n"\n4000000000\n-1\n1.25',
        '["abé😀\\"\\n","3999999999","2.5"]',
    ),
    "flip": ("[[1,2],[]]", "[[],[1,2]]"),
    "rest": ("[1,2,3]", "[2,3]"),
    "mirror": ("[1,2,null,3]", "[1,null,2,3]"),
    "keeplast": ("[1,2,3]", "1,[3,_,_]"),
    "tally": ('["Tally","addAll","get"]\n[[1],[[2,3]],[]]', "[null,null,6]"),
    "codec": ("[7]", "[7]"),
    "detectcycle": ("head = [1,2,3], pos = 1", "tail connects to node index 1"),
    "getintersectionnode": ("8\n[1,2,8]\n[3,8]\n2\n1", "Intersected at '8'"),
    "lowestcommonancestor": ("[1,2,3]\n2\n3", "1"),
    "width": ("[1,null,2,3,null,4]", "2"),
    "clonegraph": ("[[2],[1]]", "[[2],[1]]"),
    "copyrandomlist": ("[[5,0]]", "[[5,0]]"),
    "connect": ("[1,2,3]", "[1,#,2,3,#]"),
    "construct": ("[[0,1],[1,0]]", "[[0,_],[1,0],[1,1],[1,1],[1,0]]"),
    "above": ("[3,5,1,6]\n6", "5"),
    "flatten": ("[1,null,2]", "[1,2]"),
    "dropfirst": ("[1,2,3]", "[2,3]"),
    "insert": ("[1,2]\n3", "[1,2,3]"),
    "treetodoublylist": ("[2,1]", "[1,2]"),
}


def solutions(extension):
    start, *parts = re.split(r"// == (\w+)\n", (FIXTURES / f"functions.{extension}").read_text())
    return {name: start + text for name, text in zip(parts[::2], parts[1::2], strict=True)}


def load(folder, extension, name):
    source = solutions(extension)[name]
    if extension == "kt":  # its own part of the file is enough to tell the shape
        source = re.sub(r"(?s)class Node.*?\n}", "", source)
        source = source if "class " in source else f"class Solution {{ {source} }}"
    (path := folder / f"a.{extension}").write_text(source)
    return load_program(path, load_languages(), function=name)


@pytest.fixture(scope="module")
def kotlin_build(zygote):
    """One build for every shape, as the compiler is slow. The driver's arguments pick the call."""
    return build(load_program(FIXTURES / "functions.kt", load_languages(), function="rest"), zygote)


@pytest.mark.parametrize(
    ("extension", "name"),
    [
        pytest.param(extension, name, marks=pytest.mark.needs(*tools))
        for extension, tools in NEEDS.items()
        for name in solutions(extension)
    ],
)
def test_a_right_solution_passes_and_its_twin_fails(request, tmp_path, zygote, extension, name):
    program = load(tmp_path, extension, name)
    built = request.getfixturevalue("kotlin_build") if extension == "kt" else build(program, zygote)
    assert isinstance(built, Built), built.output.decode()
    command = built.command
    if extension == "kt":
        owner = name if program.shape.is_class else "Solution"
        command = command._replace(argv=(*command.argv[:-2], owner, name))
    given, expected = CASES[plain_name(name)]
    shape = program.shape._replace(reports_prefix=plain_name(name) == "keeplast")
    arguments = driver_input(given.encode())

    def result(bug, script):
        twin = command._replace(environment=(*command.environment, ("BUG", bug)))
        limits = Limits(time_s=20)
        with Sandbox(zygote, with_limits(twin, limits), limits) as box:
            execution, output = box.run(Blob.of(script.text if script else arguments))
            assert execution.status == 0, execution.stderr.decode()
            return comparable((script.result(output.read()) if script else output.read()).decode())

    assert result("", script_for(shape, arguments)) == comparable(expected)
    assert result("x", script_among_others(shape, arguments)) != comparable(expected)


@pytest.mark.needs("kotlinc", "javac")
def test_kotlin_is_given_the_nodes_of_a_quad_tree(write):
    """The fixture's one `Node` cannot serve here, as `val` is a Boolean."""
    source = """class Solution { fun construct(grid: Array<IntArray>): Node? {
        val (a, b, c, d) = grid.flatMap { row -> row.map { Node(it == 1, true) } }
        return Node(a.`val`, !a.isLeaf, a, b, c, d) } }"""
    answer = "[[0,1],[1,0],[1,1],[1,1],[1,0]]"
    write({"a.kt": source, "1.in": "[[0,1],[1,0]]", "2.in": "[[0,13],[1,0]]"})
    root = write({"1.out": answer, "2.out": answer})
    [solution] = judge.run(root / "a.kt").solutions
    assert [result.verdict for result in solution.results] == ["AC", "WA"]


COUNTERS = {
    "go": "var calls int\nfunc isNew(n int) bool { calls += n; return calls == 1 }",
    "ts": "let calls = 0;\nfunction isNew(n: number) { return (calls += n) === 1; }",
    "rs": "static mut CALLS: i32 = 0;\n"
    "impl Solution { pub fn is_new(n: i32) -> bool { unsafe { CALLS += n; CALLS == 1 } } }",
    "kt": "var calls = 0\nclass Solution { fun isNew(n: Int): Boolean = ++calls == n }",
}


@pytest.mark.parametrize(
    "extension",
    [pytest.param(key, marks=pytest.mark.needs(*tools)) for key, tools in NEEDS.items()],
)
def test_state_kept_between_calls_is_found(write, extension):
    write({"1.in": "n = 1", "1.out": "true", "2.in": "n = 1", "2.out": "true"})
    root = write({f"a.{extension}": COUNTERS[extension]})
    [solution] = judge.run(root / f"a.{extension}").solutions
    assert [result.verdict for result in solution.results] == ["AC", "WA"]
    assert "state kept between calls" in solution.results[1].message


def comparable(text):
    try:
        return json.loads(text)
    except ValueError:
        return "".join(text.split())


@pytest.mark.needs("go", "esbuild", "node", "rustc")
def test_the_function_is_inferred_and_a_misfit_is_named(write, judged):
    files = {
        "a.go": 'package solution\nimport "fmt"\ntype heap struct{ Size int }\n'
        "func addUp(list []int) int { sort := heap{list[0]}; return sort.Size + list[1] }\n"
        "func main() { fmt.Println(addUp(nil)) }",
        "a.rs": "impl Solution { pub fn add_up(list: Vec<i32>) -> i32 { list[0] + list[1] } }",
        "a.ts": "function addUp(list: number[]): number { return list[0] + list[1]; }",
    }
    write(files | {"1.in": "list = [1,2]", "1.out": "3"})
    assert {each["verdict"] for each in judged(*files).values()} == {"AC"}
    write({"1.in": "list = [1.5,1.5]"})
    for each in judged("a.go", "a.rs", status=1).values():
        assert each["verdict"] == "RE" and "but the case has" in str(each)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param(
            "a.ts",
            "type T = any;\n\n\nfunction f(a: T) {\nreturn a.b.c; }",
            marks=pytest.mark.needs("esbuild", "node"),
        ),
        pytest.param(
            "a.go",
            "// sort.Ints\n\nfunc f(a []int) int {\nsort.Ints(a)\nreturn a[1] }",
            marks=pytest.mark.needs("go"),
        ),
    ],
    ids=["ts", "go"],
)
def test_a_crash_names_the_line_as_it_was_pasted(run, name, source):
    errors = run({name: source}, "[1]\n", function="f")[1]
    assert f"{name}:5" in errors and "judge_driver" not in errors


C_SOLUTIONS = [
    (
        """int* solution(int** grid, size_t grid_rows, size_t grid_cols, const char* s, bool on) {
            int* answer = malloc(100 * sizeof(int));
            answer[0] = grid[grid_rows - 1][grid_cols - 1]; answer[1] = strlen(s) + on + BUG;
            return answer; }
        int main(void) { puts("mine"); }""",
        '[[1,2,3],[4,5,6]], "é,\\"", true',
        "[6,5]",
    ),
    (
        """char** solution(const char* words[], size_t words_len, long long n, double x) {
            char** answer = malloc(9 * sizeof(char*));
            memset(answer, 1, 9 * sizeof(char*));
            answer[0] = (char*)words[words_len - 1 - BUG];
            sprintf(answer[1] = malloc(40), "%lld %g", n, x);
            return answer; }""",
        '["a]","😀"], 5000000000, 0.5',
        '["😀","5000000000 0.5"]',
    ),
    (
        "double solution(int a[], size_t(a_len)) { return a_len / 2.0 + BUG; }",
        "[1,2,3]",
        "1.5",
    ),
    (
        "int solution(int* nums, int numsSize) { nums[BUG] = nums[numsSize - 1]; return 1; }",
        "[1,2,3]",
        "1, nums = [3,_,_]",
    ),
]


@pytest.mark.needs("gcc")
@pytest.mark.parametrize(
    ("source", "given", "expected"), C_SOLUTIONS, ids=["ints", "texts", "real", "prefix"]
)
def test_c_is_called_as_on_programmers(write, judged, source, given, expected):
    twins = {"right.c": source.replace("BUG", "0"), "wrong.c": source.replace("BUG", "1")}
    write(twins | {"1.in": given, "1.out": expected})
    found = judged(*twins, "--function", "solution", status=1)
    assert [found[name]["verdict"] for name in twins] == ["AC", "WA"]
