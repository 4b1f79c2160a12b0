"""Which function is called when none is named, and what is refused."""

import pytest

CASE = {"1.in": "nums = [1,2], k = 3", "1.out": "3"}


def methods(*heads):
    return "class Solution:\n" + "".join(f"    def {head}\n" for head in heads)


@pytest.mark.parametrize(
    ("name", "source", "function"),
    [
        ("a.py", methods("one(self, a): pass", "two(self, a, b): pass"), "two"),
        ("a.py", methods("go(self, a, b): pass", "top(self, a, b): self.go(a, b)"), "top"),
        ("a.py", methods("f(self, a, b): pass", "g(self, nums, k): pass"), "g"),
        ("a.py", methods("_f(self, a, b): pass", "g(self, a, b): pass"), "g"),
        ("a.cpp", "class Solution { int f(int a, int b) {} public: int g(int a, int b) {} };", "g"),
        ("a.java", "class Solution { int f(int a, int b) {} public int g(int a, int b) {} }", "g"),
        ("a.js", "function go(a, b) {}\nvar top = function (a, b) { return go(a, b); };", "top"),
        ("a.py", "def solution(a, b): pass\nprint(solution(1, 2))", "solution"),
        ("a.py", methods("f(self, nums, k): pass") + "if __name__ == '__main__': input()", "f"),
        ("a.py", "def solution(a, b): pass\nprint(solution(*input()))", None),
        ("a.py", methods("f(self, a, b): pass") + "print(input())", None),
        ("a.cpp", "struct Solution { int f(int a, int b) {} }; int main() { cin >> x; }", None),
        ("a.js", "function f(a, b) {}\nrequire('fs').readFileSync(0);", None),
        ("a.js", "function f(a, b) {}\nconsole.log(f(1, 2));", None),
    ],
)
def test_the_function_is_inferred_only_for_pasted_code(write, load, name, source, function):
    write({name: source, "1.in": "1 2" if function is None else CASE["1.in"], "1.out": "3"})
    assert load(name).judging.function == function


def test_two_methods_that_fit_equally_are_named(write, refusal):
    write({"a.py": methods("f(self, a, b): pass", "g(self, a, b): pass"), **CASE})
    assert "could be f or g; name it with --function" in refusal("a.py")


@pytest.mark.parametrize(
    ("name", "source", "named"),
    [
        ("a.py", methods("first(self, n): return isBadVersion(n)"), "`isBadVersion`"),
        ("a.py", methods("find(self, a: 'MountainArray', k): pass"), "`MountainArray`"),
        ("a.py", "class SparseVector:\n    def dotProduct(self, v): pass", "`SparseVector`"),
        ("a.py", methods("f(self, head, k): return head.next"), "`head` is used as a node"),
        ("a.js", "var f = (root, k) => root?.left;", "`root` is used as a node"),
        ("a.c", "int f(int** a, int aSize, int* aColSize, int k) { return k; }", "`aColSize`"),
        ("a.java", "class Solution { public void clean(Robot robot) {} }", "`Robot`"),
        ("a.cpp", "class FooBar { public: void bar(function<void()> f) {} };", "threads"),
    ],
)
def test_what_only_the_site_has_is_refused_by_name(write, refusal, name, source, named):
    write({name: source, **CASE})
    assert named in refusal(name)


def test_a_solution_may_define_a_name_that_the_site_also_has(write, load):
    write({"a.py": "def guess(n): return n\n" + methods("f(self, a, b): guess(a)"), **CASE})
    assert load("a.py").judging.function == "f"
