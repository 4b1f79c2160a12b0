"""Shapes that real C++ submissions take, each adding up an array and a number."""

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
    root = write({"1.in": "[1,2,3], 4", "1.ans": "10", "a.cpp": source})
    report = judge.run("a.cpp", cwd=root, overrides=judge.Overrides(function="f"))
    assert report.problems[0].solutions[0].verdict == "AC"
