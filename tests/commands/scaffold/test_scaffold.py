"""`judge new` and `judge add`: what they write must build, run and never replace anything."""

import json

import pytest

from judge.commands.scaffold.create import add_variant, new_problem
from judge.languages.table import load_languages
from judge.loaders.reader import Reader
from judge.model.errors import InputError

TOOLCHAINS = {
    "py": [],
    "pypy": ["pypy3"],
    "c": ["gcc"],
    "cpp": ["g++"],
    "java": ["javac", "java"],
    "js": ["node"],
    "mjs": ["node"],
    "rs": ["rustc"],
    "go": ["go"],
    "ts": ["esbuild", "node"],
}
EXTENSIONS = [pytest.param(e, marks=pytest.mark.needs(*tools)) for e, tools in TOOLCHAINS.items()]


@pytest.fixture
def reader(tmp_path):
    return Reader(tmp_path, load_languages())


@pytest.fixture
def stub(write, reader):
    """The text of a new variant of a function problem that has these files."""

    def made(name, files):
        write({"cases/p/problem.toml": 'function = "f"', "solutions/p/_": "", **files})
        return add_variant(reader, "p", name).read_text()

    return made


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def verdicts(done):
    problems = json.loads(done.stdout)["problems"]
    return {(p["name"], s["name"]): s["verdict"] for p in problems for s in p["solutions"]}


@pytest.mark.parametrize(
    "words", [["최대 합"], ["soma_máxima", "--function", "max"], ["guess", "--interactive"]]
)
def test_a_new_problem_is_green_at_once(judge, words):
    assert judge("new", *words).returncode == 0
    done = judge("run", words[0], "--json", "-")
    assert done.returncode == 0, done.stderr
    assert list(verdicts(done).values()) == ["AC"]


def test_the_function_example_agrees_with_a_known_method(judge, write):
    judge("new", "p", "--function", "f")
    kadane = "def f(a):\n  return max(accumulate(a, lambda best, x: max(best + x, x)))"
    write({"solutions/p/kadane.py": kadane})
    assert set(verdicts(judge("run", "p", "--json", "-")).values()) == {"AC"}


def test_inside_a_workspace_it_adds_to_that_workspace(judge, tmp_path):
    judge("new", "first")
    inner = tmp_path / "solutions/first"
    assert judge("new", "second", cwd=inner).returncode == 0
    assert judge("add", ".", "b.py", cwd=inner).returncode == 0
    assert (tmp_path / "cases/second/problem.toml").exists()
    assert sorted(path.name for path in inner.iterdir()) == ["b.py", "brute.py"]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_variant_builds_and_runs_in_every_language(judge, reader, extension):
    new_problem(reader, "program")
    new_problem(reader, "function", function="solve")
    name = f"빠른 solução.{extension}"
    for problem in ("program", "function"):
        add_variant(reader, problem, name)
    done = judge("run", "all", "-s", name, "-c", "sample", "--json", "-")
    assert verdicts(done) == {("program", name): "WA", ("function", name): "WA"}, done.stderr


@pytest.mark.parametrize("extension", [e for e in EXTENSIONS if e.values[0] in ("py", "mjs")])
def test_an_interactive_variant_talks(judge, reader, extension):
    new_problem(reader, "guess", interactive=True)
    add_variant(reader, "guess", f"mine.{extension}")
    shown = judge("show", "guess", "sample/1", "-s", "mine").stdout
    assert "WA: mine" in shown
    assert "solution   > 0" in shown


@pytest.mark.parametrize("name", ["", " a", "../up", "a/b", "_a", ".a", "-a", "a\nb", "x" * 300])
def test_an_unsafe_name_is_refused_and_nothing_is_made(reader, tmp_path, name):
    with pytest.raises(InputError, match="cannot name a problem"):
        new_problem(reader, name)
    assert not contents(tmp_path)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["new", "Ação"], "ação: this problem already exists"),
        (["new", "ac\u0327a\u0303o"], "already exists"),
        (["new", "all"], "every problem"),
        (["new", "blocked"], "solutions/blocked: is in the way"),
        (["new", "q", "--function", "two words"], "not a function's name"),
        (["new", "q", "--function", "f", "--interactive"], "not allowed with"),
        (["add", "ação", "Brute.py"], "brute.py: already exists"),
        (["add", "ação", "../out.py"], "cannot name a solution"),
        (["add", "ação", "fast"], ".py .pypy .c .cpp"),
        (["add", "açao", "fast.py"], "did you mean 'ação'"),
        (["add", "ação", "fast.py", "--from", "brut"], "did you mean 'brute.py'"),
        (["add", "ação", "fast.cpp", "--from", "brute"], "is not in cpp"),
        (["add", "ação", "brute.cpp"], 'write reference = "brute.py" first'),
    ],
)
def test_a_mistake_changes_nothing(judge, write, reader, words, said):
    new_problem(reader, "ação")
    root = write({"solutions/blocked": "", "cases/ação/problem.toml": 'reference = "brute"'})
    before = contents(root)
    done = judge(*words)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert said in done.stderr
    assert contents(root) == before


def test_a_variant_can_start_as_a_copy_or_replace_a_lost_reference(reader, tmp_path):
    brute = new_problem(reader, "p")[-1]
    assert add_variant(reader, "p", "b.py", copy_of="brute").read_bytes() == brute.read_bytes()
    brute.unlink()
    assert add_variant(reader, "p", "brute.py") == brute


def test_types_come_from_all_the_cases_together(stub):
    cases = {
        "cases/p/1.in": '[] 1 "a" [[true]]',
        "cases/p/1.ans": "[]",
        "cases/p/2.in": '[[1, 2]] 2.5 "b" []',
        "cases/p/2.ans": '["x"]',
        "cases/p/3.in": "[broken",
    }
    expected = "String[] f(long[][] arg1, double arg2, String arg3, boolean[][] arg4)"
    assert expected in stub("a.java", cases)


def test_names_come_from_the_constraints_if_no_solution_has_them(stub):
    constraints = "def constraints(i):\n  i.grid('rows', 2, 2, '.#')\n  k = i.int('new', 1, 5)"
    text = stub("a.cpp", {"cases/p/constraints.py": constraints, "solutions/p/b.py": "def f(:"})
    assert "f(vector<string>& rows, long long new_)" in text


def test_names_come_from_a_solution_less_its_own_extra_parameters(stub):
    files = {"solutions/p/b.py": "def f(n, moves, memo=None): pass", "cases/p/1.in": '3 "ud"'}
    assert stub("a.py", files).startswith("def f(n: int, moves: str):")


def test_a_leetcode_method_stays_one(stub):
    method = "class Solution:\n  def f(self, root: Optional[TreeNode], ks: List[int]) -> bool: pass"
    files = {"solutions/p/b.py": method, "cases/p/1.in": "[1,null,2] [3]"}
    text = stub("a.cpp", files)
    assert "class Solution {\npublic:\n    bool f(TreeNode* root, vector<long long>& ks)" in text


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        (
            "b.cpp",
            "// f(int x) {\nvector<int> f(const vector<vector<char>> &grid, long long k) {}",
            "int[] f(char[][] grid, long k)",
        ),
        (
            "b.java",
            "class Solution { public static boolean f(List<String> words, int ks[]) { } }",
            "boolean f(String[] words, int[] ks)",
        ),
        ("b.js", "var f = function(nums, target) { };", "f(long nums, long target)"),
        ("b.js", "const f = (nums, target) => nums;", "f(long nums, long target)"),
    ],
)
def test_a_solution_in_any_language_gives_its_signature(stub, name, source, expected):
    assert expected in stub("a.java", {f"solutions/p/{name}": source})
