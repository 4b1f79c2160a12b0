"""Each shape in each language. A right case and a wrong twin share one build."""

import re
from pathlib import Path

import pytest

import judge

FIXTURES = Path(__file__).parents[1] / "fixtures" / "shapes"
LANGUAGES = [
    pytest.param("py"),
    pytest.param("js", marks=pytest.mark.needs("node")),
    pytest.param("java", marks=pytest.mark.needs("javac")),
    pytest.param("cpp", marks=pytest.mark.needs("g++")),
]
QUAD_TREE = "[[0,1],[1,0],[1,1],[1,1],[1,0]]"
CLASSES = {"Shelf", "Codec"}
# By function: a case that passes, and one that takes the solution's wrong branch.
CASES = {
    "height": (("root = [1,null,2,3,null,null,4]", "3"), ("root = [13,null,2]", "2")),
    "cloneGraph": (("[[2,3],[1],[1]]", "[[2,3],[1],[1]]"), ("[[2],[1]]", "[[2],[1]]")),
    "copyRandomList": (("[[7,1],[7,null]]", "[[7,1],[7,null]]"), ("[[13,0]]", "[[13,0]]")),
    "connect": (("[1,2,3]", "[1, #, 2, 3, #]"), ("[13,2,3]", "[13,#,2,3,#]")),
    "detectCycle": (
        ("head = [3,3,0], pos = 1", "tail connects to node index 1"),
        ("head = [13,13], pos = 1", "tail connects to node index 1"),
    ),
    "getIntersectionNode": (
        ("8, [4,1,8,5], [1,8,5], 2, 1", "Intersected at '8'"),
        ("13, [13,13], [2,13], 1, 1", "Intersected at '13'"),
    ),
    "ancestor": (("[3,5,1,6,2], p = 6, q = 2", "5"), ("[13,5,1,6,2], p = 6, q = 2", "5")),
    "removeDuplicates": (("[1,1,2]", "2, nums = [1,2,_]"), ("[13,13,14]", "2, nums = [13,14,_]")),
    "construct": (("[[0,1],[1,0]]", QUAD_TREE), ("[[0,13],[1,0]]", QUAD_TREE)),
    "above": (("[3,5,1,6], node = 6", "5"), ("[3,5,1,13], node = 13", "5")),
    "flatten": (("[1,null,2]", "[1,2]"), ("[13,null,2]", "[13,2]")),
    "dropFirst": (("[1,2,3]", "[2,3]"), ("[13,2,3]", "[2,3]")),
    "insert": (("[1,2], 3", "[1,2,3]"), ("[1,2], 13", "[1,2,13]")),
    "treeToDoublyList": (("[2,1]", "[1,2]"), ("[13,1]", "[1,13]")),
    "Codec": (("root = [7]", "[7]"), ("root = [13]", "[13]")),
    "isNew": (("n = 1", "true"), ("n = 1", "true")),
    "Shelf": (
        (
            '["Shelf","put","all","put","share"]\n[[[4],1],[5],[],[6],[]]',
            "[null,null,[4,5],null,0.33333]",
        ),
        ('["Shelf","put","all"]\n[[[4],1],[13],[]]', "[null,null,[4,13]]"),
    ),
}


def pasted(language, name):
    """Returns the fixture with none of the other functions, as if only this one was pasted."""
    source = (FIXTURES / f"functions.{language}.txt").read_text()
    for other in CASES.keys() - {name, *CLASSES}:
        definition = {
            "py": rf"    def {other}\(.*?\n\n",
            "js": rf"(?:/\*\*[^/]*\*/\n)?var {other} = (?:function.*?\n\}};|[^\n]*)\n",
        }.get(language, rf"    [^\n]*\b{other}\([^\n]*\{{\n.*?\n    \}}\n\n")
        source = re.sub(definition, "", source, count=1, flags=re.DOTALL)
    if name not in CLASSES:
        return re.split(r"class Shelf|/\*\* @param \{TreeNode\} root \*/", source)[0]
    return source


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_shape_passes_and_its_wrong_twin_fails(write, language, name):
    files = {f"a.{language}": pasted(language, name)}
    for number, (case, answer) in enumerate(CASES[name], 1):
        files |= {f"{number}.in": case, f"{number}.out": answer}
    [solution] = judge.run(write(files) / f"a.{language}").solutions
    assert [result.verdict for result in solution.results] == ["AC", "WA"], solution.results
    assert ("state kept between calls" in solution.results[1].message) == (name == "isNew")
