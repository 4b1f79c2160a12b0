"""`judge paste`, on problems of our own that are laid out as each site's pages copy."""

import tomllib

import pytest

from judge.commands.paste.examples import find_examples
from judge.commands.paste.markup import plain_text
from judge.commands.paste.stated_settings import allows_many_answers, stated_settings

CODEFORCES = """B. Even Sum
time limit per test1.5 seconds
memory limit per test64 megabytes
Tell whether two numbers have an even sum.

Input
Two integers a and b.

Output
Print "YES" or "NO". You can output the answer in any case (upper or lower).

Examples
InputCopy
1 3
OutputCopy
YES
Input
Copy
2

5
Output
Copy
NO
Note
In the first example the sum is 4.
"""
ATCODER = """Time Limit: 3 sec / Memory Limit: 1024 MiB
Input
The input is given in the following format:
A B
Output
It is correct when the absolute or relative error is at most 10\x20
−6
 .
Sample Input 1
Copy
1 2
Sample Output 1
Copy
0.5
2.0
Half of the cake is left.

Sample Input 2\x20
4 4
Sample Output 2\x20
1

1
"""
BOJ = """시간 제한\t메모리 제한\t제출\t정답
0.5 초 (추가 시간 없음)\t128 MB\t10\t5
입력
두 수가 주어진다.
출력
합을 출력한다. 절대/상대 오차는 10-9까지 허용한다.
예제 입력 1  복사
1 2
예제 출력 1  복사
  3
출처
어느 대회
"""
PROGRAMMERS = """제한사항
n은 10 이하입니다.
입출력 예
words\tn\tresult
["a b", "c"]\t2\t"c"
[x, y]\t1\tx
입출력 예 설명
입출력 예 #1
둘째 낱말입니다.
"""
LEETCODE = """Return all subsets of size k. You may return the answer in any order.

Example 1:

Input: nums = [1,2,
 3], k = 2
Output: [[1,2],
 [1,3],[2,3]]
Explanation: There are three.
Example 2:
Input: nums = [4], k = 1

Output: [[4]]

Constraints:
1 <= k <= 5
"""
DESIGN = """<p>Answers within <code>10<sup>-5</sup></code> of the actual answer are accepted.</p>
<pre><strong>Input</strong>
[&quot;Box&quot;, &quot;put&quot;]
[[], [&quot;a&lt;b&gt;&quot;]]
<strong>Output</strong>
[null, 1.50000]

<strong>Explanation</strong>
Box box = new Box();</pre>"""


def read(page):
    text = plain_text(page)
    examples = find_examples(text)
    return [example[:2] for example in examples.found], stated_settings(text, examples)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("page", "cases", "settings"),
    [
        (
            CODEFORCES,
            [("1 3", "YES"), ("2\n\n5", "NO")],
            {"time_limit": 1.5, "memory_limit": 64, "ignore_case": True},
        ),
        (
            ATCODER,
            [("1 2", "0.5\n2.0"), ("4 4", "1\n\n1")],
            {"time_limit": 3, "memory_limit": 1024, "float_tolerance": 1e-6},
        ),
        (BOJ, [("1 2", "  3")], {"time_limit": 0.5, "memory_limit": 128, "float_tolerance": 1e-9}),
        (
            PROGRAMMERS,
            [('["a b", "c"]\n2', '"c"'), ('["x", "y"]\n1', '"x"')],
            {"function": "solution"},
        ),
        (
            LEETCODE,
            [
                ("nums = [1,2,\n 3], k = 2", "[[1,2],\n [1,3],[2,3]]"),
                ("nums = [4], k = 1", "[[4]]"),
            ],
            {"compare": "unordered_deep"},
        ),
        (
            DESIGN,
            [('["Box", "put"]\n[[], ["a<b>"]]', "[null, 1.50000]")],
            {"float_tolerance": 1e-5},
        ),
    ],
    ids=["codeforces", "atcoder", "boj", "programmers", "leetcode", "design"],
)
def test_each_site_gives_its_cases_and_settings(page, cases, settings, line_end):
    assert read(page.replace("\n", line_end)) == (cases, settings)


@pytest.mark.parametrize(
    ("sentence", "answer", "settings"),
    [
        ("Return the cells in any order.", "[[1,2],[0,3]]", {"compare": "unordered"}),
        ("Return the combinations in any order.", "[[1,2],[2,1]]", {"compare": "unordered"}),
        ("Do the tasks in any order. Return their times.", "[1,2]", {}),
        ("Return them in any order that keeps them sorted.", "[1,2]", {}),
        ("Return the absolute difference, as in 10 - 3.", "7", {}),
    ],
)
def test_comparison_is_no_looser_than_the_text_allows(sentence, answer, settings):
    assert read(f"{sentence}\nInput: n = 2\nOutput: {answer}\n")[1] == settings


@pytest.mark.parametrize(
    "rest",
    [
        "Boxes \n1\n and \n3\n fit.",
        "1\n+\n2\n is odd.",
        "3\n 個あります。",
        "Ann picks \n2\n.",
        "\n---\n\n## My notes\n1",
    ],
)
def test_what_follows_a_sample_is_not_its_answer(rest):
    page = f"Sample Input 1\nCopy\n5\nSample Output 1\nCopy\n7\n8\n{rest}\n"
    assert read(page)[0] == [("5", "7\n8")]


@pytest.mark.parametrize(
    ("table", "cases"),
    [
        ('[입출력 예]\nno\ts\tresult\n예1\t"a"\t1', [('"a"', "1")]),
        (
            "입출력 예제\n예제\ts\tanswer\t설명\n1\t2B\t4\t둘\n2\t7\t7\t하나",
            [('"2B"', "4"), ('"7"', "7")],
        ),
        ("입출력 예\nn\tresult\n2,500\t31,000\n7\t8", [("2500", "31000"), ("7", "8")]),
        ("입출력 예\ns\tresult\n1 2\t“a”", [('"1 2"', '"a"')]),
        ("입출력 예\n" + "매개변수\t값\nn\t5\na\t[1]\n출력\t6\n" * 2, [("5\n[1]", "6")] * 2),
        (
            "# 제목\n<h4>입출력 예</h4>\n<table><thead><tr><th>n</th><th>answer</th></tr></thead>"
            "<tr><td>1</td><td>2</td></tr></table>",
            [("1", "2")],
        ),
        ("예시\n입력\n\n2\n출력\n\n##\n※ 고친 문제입니다.", [("2", "##")]),
    ],
    ids=["numbered", "remarks", "thousands", "quotes", "transposed", "html", "program"],
)
def test_the_layouts_of_programmers(table, cases):
    assert read(table)[0] == cases


def test_answers_that_are_random_or_partly_ordered_need_a_checker():
    assert allows_many_answers("pick() returns a random card.")
    assert allows_many_answers("List them in any order that keeps them sorted.")
    assert not allows_many_answers("Return them in any order.")


def test_a_problem_in_sql_is_refused(judge):
    page = "| Column Name | Type |\nExample 1:\nInput:\nPets table:\n| id |\nOutput:\n| n |\n"
    done = judge("paste", "a.py", input=page)
    assert done.returncode == 2 and "SQL" in done.stderr


def test_a_value_may_start_with_the_word_of_a_heading():
    assert read('Input: s = "a"\nOutput: "example"\n')[0] == [('s = "a"', '"example"')]


def test_samples_keep_their_tags_and_lose_their_fences():
    assert read("Example\nInput\n<b>x</b></div>\nOutput\nx &lt;\n")[0] == [
        ("<b>x</b></div>", "x &lt;")
    ]
    page = "## 예제 입력 1\n```\n1\n```\n## 예제 출력 1\n```\n2\n```\nwhy\n"
    assert read(page)[0] == [("1", "2")]


@pytest.mark.parametrize(
    ("answer", "mode"), [("2\n1 2\n3 4", "unordered"), ("3\n1 2 4", "unordered_deep")]
)
def test_any_order_of_a_programs_lines_or_words(answer, mode):
    page = f"Print them in any order.\nExample\nInput\n4\nOutput\n{answer}\n"
    assert read(page)[1] == {"compare": mode}


def test_a_pasted_problem_is_judged_by_its_own_rules(judge, write):
    write({"b.py": "print('no' if sum(map(int, open(0).read().split())) % 2 else 'yes')"})
    done = judge("paste", "b.py", input=CODEFORCES)
    assert "Saved 2 cases" in done.stdout
    assert "ignore_case = true" in done.stdout
    assert judge("run", "b.py").returncode == 0


def test_nothing_is_replaced_and_pasting_twice_adds_nothing(judge, write):
    mine = {"sample/1.in": "9 9\n", "statement.txt": "mine\n"}
    root = write(
        {f"cases/p/{name}": text for name, text in mine.items()}
        | {"cases/p/problem.toml": "time_limit = 9\n[generate]\n", "solutions/p/a.py": ""}
        | {"page.txt": CODEFORCES}
    )
    assert "time_limit = 1.5" in judge("paste", "p", "page.txt").stderr
    folder = root / "cases/p"
    assert {name: (folder / name).read_text() for name in mine} == mine
    settings = tomllib.loads((folder / "problem.toml").read_text())
    assert settings == {"time_limit": 9, "memory_limit": 64, "ignore_case": True, "generate": {}}
    before = sorted(folder.rglob("*"))
    assert "Already there: 2 cases" in judge("paste", "p", "page.txt").stdout
    assert sorted(folder.rglob("*")) == before


def test_a_text_with_no_examples_is_refused_and_nothing_is_made(judge, tmp_path):
    done = judge("paste", "p", input="Input\nTwo numbers.\nOutput\nTheir sum.\n")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "has no examples" in done.stderr
