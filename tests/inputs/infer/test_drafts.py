"""What a draft declares, from cases alone and with each site's way of writing a statement."""

from random import Random

import pytest

from judge.inputs.constraints.generate import Constraints
from judge.inputs.infer.draft import NoFormat, draft_function, draft_program
from judge.model.blob import Blob


def examples(*texts):
    inputs = (text.replace("/", "\n").encode() + b"\n" for text in texts)
    return [(f"{at}.in", Blob.of(data)) for at, data in enumerate(inputs, 1)]


def check(draft, cases, expected, *, function=False):
    """The draft has the expected lines, reads the cases, and reads what it generates."""
    for line in expected:
        assert line in draft.function
    namespace = {}
    exec(draft.function, namespace)
    constraints = Constraints(namespace, function=function)
    generated = [constraints.random(Random(size), size) for size in (1, 3, 9)]
    for data in (*(blob.read() for _, blob in cases), *generated):
        assert constraints.error(data) is None


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["5/3 1 5 2 4"], 'i.permutation("a", n)'),
        (["8/1 4 9 9 20 31 70 71"], "sorted=True"),
        (["4/1 2/3 1/3 4"], 'i.tree("edges", n)'),
        (["4 5/1 2/3 1/3 4/4 2/1 4"], 'i.graph("edges", n, m, connected=True)'),
        (["5 3/9 9 8 1 9/1 2/2 5/3 3"], 'x=(1, n), y=("x", n)'),
        (["2 3/S.#/..T", "1 2/TS"], 'i.grid("grid", n, m, ".#ST", once="ST")'),
        (["4/add 5/pop/add 7/pop"], 'if kind == "add":'),
        (["3 4/5 6/7 1/0 0", "9 9/0 0"], 'until="0 0"'),
        (["12:30", "09:45"], 'i.word("s", "(09|1[0-2]):(3[0-9]|4[0-5])")'),
    ],
)
def test_structure_is_learned_from_the_cases(texts, expected):
    cases = examples(*texts)
    check(draft_program(cases), cases, [expected, "# guessed"])


STATEMENTS = {
    "pasted from Codeforces": """Input
The first line contains t (1≤t≤104) — the number of test cases.
Each test case begins with two integers n and k (1≤k≤n≤2⋅105).
The next line has n integers a1,a2,…,an (−109≤ai≤109).
It is guaranteed that the sum of n over all test cases does not exceed 2⋅105.
Output
Print x (1≤n≤5).""",
    "LaTeX": r"""\section*{Input}
An integer $T$ ($1 \le T \le 10\,000$), the number of test cases. Each has $N$ and $K$,
$1 \leq K \leq N \leq 2 \cdot 10^{5}$, and then $a_1, \ldots, a_N$ with $|a_i| \le 10^9$.
The sum of $N$ is at most $200\,000$.
\section*{Output}""",
    "AtCoder": r"""### Constraints
- $1 \leq T \leq 10^4$
- $1 \leq K \leq N \leq 2 \times 10^5$
- $-10^9 \leq A_i \leq 10^9$
- The sum of $N$ over all test cases is at most $2 \times 10^5$.
### Input
$T$ test cases follow, each in this format:
$N$ $K$
$A_1$ $A_2$ $\dots$ $A_N$
### Output""",
}


@pytest.mark.parametrize("site", STATEMENTS)
def test_names_bounds_and_sums_are_read_from_the_statement(site):
    cases = examples("1/3 2/5 1 4")
    draft = draft_program(cases, STATEMENTS[site])
    expected = [
        'for _ in i.tests("t", 1, 10_000, total={"n": 200_000}):\n',
        'n = i.int("n", 1, 200_000)\n',
        'i.int("k", 1, n)\n',
        'i.ints("a", n, -10**9, 10**9)\n',
    ]
    check(draft, cases, expected)
    assert not draft.todos


def test_an_unread_promise_becomes_a_comment_and_never_code():
    statement = "Input\nn (1 <= n <= 9). It is guaranteed that n is\x0cprime\rimport os"
    draft = draft_program(examples("7"), statement)
    assert draft.function.splitlines()[2:] == [
        "    # TODO: It is guaranteed that n is prime import os"
    ]


def test_equal_sizes_ask_for_another_case():
    assert "add a case" in draft_program(examples("3 3/5 9 8")).doubt
    assert not draft_program(examples("3 3/5 9 8", "2 7/6 6")).doubt


def test_the_line_that_fits_no_format_is_named():
    with pytest.raises(NoFormat, match=r"\.in, line \d: no format explains"):
        draft_program(examples("1 2/3/4 5 6/7", "9", "8 8 8/1/2 2"))


LEETCODE = """<p><strong>Input:</strong> nums = [1,2], queries = [[0,1]], s = "ab"
<strong>Output:</strong> 1</p><p><strong>Constraints:</strong></p><ul>
<li><code>n == nums.length</code></li><li><code>1 &lt;= n &lt;= 10<sup>5</sup></code></li>
<li><code>-2<sup>31</sup> &lt;= nums[i] &lt;= 2<sup>31</sup> - 1</code></li>
<li>All the values of <code>nums</code> are <strong>unique</strong>.</li>
<li><code>1 &lt;= queries.length, s.length &lt;= 100</code></li>
<li><code>queries[i] = [l<sub>i</sub>, r<sub>i</sub>]</code></li>
<li><code>0 &lt;= l<sub>i</sub> &lt;= r<sub>i</sub> &lt; n</code></li>
<li><code>s</code> consists of lowercase English letters.</li>
<li>Only one valid answer exists.</li></ul>"""


def test_a_function_s_constraints_are_read_as_leetcode_lists_them():
    cases = examples('[1,2]/[[0,1]]/"ab"')
    draft = draft_function(cases, [], LEETCODE)
    expected = [
        'nums = i.ints("nums", (1, 100_000), -2**31, 2**31 - 1, distinct=True)\n',
        'i.rows("queries", (1, 100), l=(0, len(nums) - 1), r=("l", len(nums) - 1))\n',
        'i.string("s", (1, 100), "a-z")\n',
    ]
    check(draft, cases, expected, function=True)
    assert draft.todos == ("Only one valid answer exists",)


def test_a_function_s_constraints_are_read_as_programmers_writes_them():
    statement = """제한사항
numbers의 길이는 2 이상 100,000 이하입니다.
numbers의 원소는 0 이상 1,000 이하입니다.
1 ≤ k ≤ numbers의 길이
입출력 예"""
    cases = examples("[6,10,2]/2")
    draft = draft_function(cases, [("numbers", ""), ("k", "")], statement)
    expected = ['i.ints("numbers", (2, 100_000), 0, 1000)\n', 'i.int("k", 1, len(numbers))\n']
    check(draft, cases, expected, function=True)


def test_a_signature_tells_a_tree_from_a_list():
    cases = examples("[1,null,2]")
    draft = draft_function(cases, [("root", "TreeNode*")])
    check(draft, cases, ['i.binary_tree("root"'], function=True)
