"""Shapes that real submissions take, most of them adding up an array and a number."""

import pytest

import judge

SHAPES = {
    "default_argument": """class Solution { public: int f(vector<int>& a, int k, size_t at = 0) {
        return at == a.size() ? k : a[at] + f(a, k, at + 1); } };""",
    "private_overload": """class Solution { int f(int x) { return x; } public:
        auto f(vector<int>& a, int k) -> long {
            return accumulate(a.begin(), a.end(), f(k)); } };""",
    "private_alias": """class Solution { using V = vector<int>; public:
        int f(const V& a, int k) const { return accumulate(a.begin(), a.end(), k); } };""",
    "part_of_main": """#include <cstdio>
        void f() { puts("10"); }
        int main() { f(); }""",
}


@pytest.mark.needs("g++")
@pytest.mark.parametrize("source", SHAPES.values(), ids=SHAPES)
def test_it_is_accepted(write, source):
    assert judged(write, "a.cpp", source) == "AC"


@pytest.mark.needs("g++")
def test_a_compile_error_does_not_speak_of_the_driver(make):
    output = make({"a.cpp": "int f(int a) { return b; }"}, function="f")[1].output
    assert b"a.cpp:1:" in output
    assert b"_judge" not in output


@pytest.mark.needs("javac")
def test_a_compile_error_does_not_quote_the_supplied_imports(make):
    line = "class Solution { int f(Pattern a) { return b; } }"
    output = make({"a.java": line}, function="f")[1].output.decode()
    assert f"\n{line}\n{' ' * line.index('b')}^\n" in output
    assert "1 error" in output


SUM = "function f(a, k) { return a.reduce((x, y) => x + y, k); }"
SCRIPTS = {
    "brace_in_a_regex": r"const r = s => s.replace(/\{/g, '').split(/[/'{]/);" + SUM,
    "comment_mark_in_a_regex": r"const r = () => /\/*x/;" + f"\n{SUM} /* */",
    "division": "const h = (4) / 2; { const t = h / 2; }" + SUM,
    "escaped_backtick": r"const t = `\`{`;" + SUM + "``",
    "timer_left_running": SUM + "setInterval(() => {}, 1000);",
    "variable_of_a_program": "const f = (4 + 6); console.log(f);",
    "comment_in_cp949": f"// 합계\n{SUM}".encode("cp949"),
}


@pytest.mark.needs("node")
@pytest.mark.parametrize("source", SCRIPTS.values(), ids=SCRIPTS)
def test_javascript_is_accepted(write, source):
    assert judged(write, "a.js", source) == "AC"


@pytest.mark.needs("javac")
def test_a_nested_java_solution_is_called_and_its_trace_names_the_users_file(run, tmp_path):
    source = """package week.one; public class Outer { public static void main(String[] a) {}
        class Solution { public int f(int k) { return 1 / k; } } }"""
    assert run({"mine.java": source}, "1\n", function="f")[0] == "1\n"
    trace = run({"mine.java": source}, "0\n", function="f")[1]
    assert f"Outer$Solution.f({tmp_path}/mine.java:2)" in trace


@pytest.mark.parametrize(
    "name",
    [
        pytest.param("a.js", marks=pytest.mark.needs("node")),
        pytest.param("a.java", marks=pytest.mark.needs("javac")),
    ],
)
def test_a_string_in_another_encoding_is_refused_rather_than_changed(make, name):
    _, outcome = make({name: '/* 가\n */ f("가");'.encode("cp949")})
    assert b"line 2 is not UTF-8" in outcome.output


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def f(p: TreeNode): return 1"),
        pytest.param(
            "a.js", "/** @param {TreeNode} p */ var f = p => 1", marks=pytest.mark.needs("node")
        ),
    ],
)
def test_a_number_is_no_node(run, name, source):
    assert "but the case has 5" in run({name: source}, "5\n", function="f")[1]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", "def f(a) -> Optional[ListNode]: return a"),
        pytest.param(
            "a.js", "/** @return {ListNode} */ var f = a => a", marks=pytest.mark.needs("node")
        ),
    ],
)
def test_a_list_of_values_does_not_pass_for_nodes(run, name, source):
    assert "declared to return a" in run({name: source}, "[1,2]\n", function="f")[1]


def test_arguments_may_be_named_as_in_leetcodes_examples(write):
    source = "def f(a, k): return sum(a) + len(k)"
    assert judged(write, "a.py", source, case='nums = [1,2,3], k="a = "') == "AC"


def test_ending_without_a_result_is_said_so(write, judge):
    root = write({"1.in": "1", "1.ans": "1", "a.py": "def f(a): exit()"})
    assert "ended without a result" in judge("run", "a.py", "--function", "f", cwd=root).stdout


def judged(write, name, source, case="[1,2,3], 4"):
    root = write({"1.in": case, "1.ans": "10", name: source})
    report = judge.run(name, cwd=root, overrides=judge.Overrides(function="f"))
    return report.problems[0].solutions[0].verdict
