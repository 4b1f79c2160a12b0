import pytest

from judge.languages.build import CompileFailure
from judge.languages.signatures import signature

needs = pytest.mark.needs
PYTHON_NODES = """
class Solution:
    def f(self, lists: List[Optional[ListNode]], root: Optional[TreeNode]) -> Optional[TreeNode]:
        return TreeNode(lists[1].next.val + pow(2, 3, 8) + len(deque()), None, root)
"""
NODES = [
    pytest.param("a.py", PYTHON_NODES),
    pytest.param("a.pypy", PYTHON_NODES, marks=needs("pypy3")),
    pytest.param(
        "a.cpp",
        """// struct TreeNode { int val; };
        struct ListNode { int val; ListNode *next; ListNode(int x) : val(x), next(NULL) {} };
        class Solution { int f(ListNode *l, int a, int b) { return l->next->val; }
        public: TreeNode* f(vector<ListNode*>& lists, TreeNode* root) {
            return new TreeNode(f(lists[1], 0, 0), nullptr, root); } };""",
        marks=needs("g++"),
    ),
    pytest.param(
        "a.java",
        """package p; class Solution { public TreeNode f(ListNode[] lists, TreeNode root) {
            List<Pair<Integer, Integer>> seen = new ArrayList<>();
            return new TreeNode(lists[1].next.val, null, root); } }""",
        marks=needs("javac"),
    ),
    pytest.param(
        "a.js",
        """/**\n * @param {ListNode[]} lists\n * @param {TreeNode} root\n * @return {TreeNode}\n */
        var f = function(lists, root) { return new TreeNode(lists[1].next.val, null, root); };""",
        marks=needs("node"),
    ),
]
# Each has its own main, prints, and globals with names that a driver might use.
SCALARS = [
    pytest.param(
        "a.py",
        "json = sys = call = values = 0\n"
        "def f(out, n, x, c, s) -> None:\n"
        "    out += [s + c, str(n + 1), str(x == 0.1 + 0.2).lower()]\n"
        "print(f([], 1, 1, '', ''))\nif __name__ == '__main__':\n    raise SystemExit(1)\n",
    ),
    pytest.param(
        "a.cpp",
        """#include <string>\n#include <vector>\n#include <cstdio>\n#define int long long
        using namespace std; int y1, reader, input, run;
        void f(vector<string>& out, int n, double x, char c, const string& s) { puts("debug");
            out = {s + c, to_string(n + 1), x == 0.1 + 0.2 ? "true" : "false"}; }
        signed main() { return 1; }""",
        marks=needs("g++"),
    ),
    pytest.param(
        "a.java",
        """public class Renamed { public void f(List<String> out, long n, double x, char c,
            String s) { System.out.println("debug");
            out.addAll(List.of(s + c, "" + (n + 1), "" + (x == 0.1 + 0.2))); }
            public static void main(String[] a) { System.exit(1); } }""",
        marks=needs("javac"),
    ),
    pytest.param(
        "a.js",
        """const fs = 0, run = 0;\n/** @param {bigint} n\n @return {void} */
        function f(out, n, x, c, s) { out.push(s + c, `${n + 1n}`, `${x === 0.1 + 0.2}`); }
        console.log(f([], 1n)); if (require.main === module) process.exit(1);""",
        marks=needs("node"),
    ),
]


@pytest.mark.parametrize(("name", "source"), NODES)
def test_lists_and_trees_with_no_imports(call, name, source):
    assert call(name, source, [[], [4, 5]], [1, None, 2, 3]) == [5, None, 1, None, 2, 3]


@pytest.mark.parametrize(("name", "source"), SCALARS)
def test_scalars_reach_an_in_place_function_exactly(call, name, source):
    text = 'λ한😀"\\\n'
    result = call(name, source, [], 2**63 - 2, 0.1 + 0.2, "c", text)
    assert result == [text + "c", str(2**63 - 1), "true"]


@needs("g++")
def test_cpp_results_keep_their_precision_and_types(call):
    source = "auto f(long long n) { return pair(pair(0.1 + 0.2, n), vector<bool>{true}); }"
    assert call("a.cpp", source, -(2**63)) == [[0.1 + 0.2, -(2**63)], [True]]


def test_a_traceback_shows_only_the_users_frames(run, tmp_path):
    errors = run({"a.py": "def f():\n    return 1 / 0\n"}, function="f")[1]
    assert f'"{tmp_path}/a.py", line 2' in errors
    assert errors.count("File") == 1


def test_parameters_come_from_the_signature(make):
    program, _ = make({"a.py": "def f(a: list[int], b): pass"}, function="f")
    assert [each[:2] for each in signature(program).parameters] == [("a", "list[int]"), ("b", None)]


@needs("gcc")
def test_a_type_that_c_cannot_be_given_is_explained(make):
    outcome = make({"a.c": "int f(struct Node *n) { return 0; }"}, function="f")[1]
    assert isinstance(outcome, CompileFailure)
    assert b"cannot take or return `struct Node *`" in outcome.output


@needs("rustc")
def test_rust_may_spell_the_named_function_in_snake_case(write, judged):
    rust = "impl Solution { pub fn add_one(n: i32) -> i32 { n + 1 } }"
    write({"a.rs": rust, "b.py": "def addOne(n):\n    return n + 1", "1.in": "1", "1.out": "2"})
    solutions = judged("a.rs", "b.py", "--function", "addOne")
    assert [each["verdict"] for each in solutions.values()] == ["AC", "AC"]
