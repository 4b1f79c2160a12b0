"""The rules and the rarer shapes that do not depend on a solution's language."""

import pytest

import judge


@pytest.fixture
def verdicts(write):
    def run(source, *cases, name="a.py", **options):
        files = {name: source}
        for number, (case, answer) in enumerate(cases, 1):
            files |= {f"{number}.in": case, f"{number}.out": answer}
        [solution] = judge.run(write(files) / name, **options).solutions
        return [result.verdict for result in solution.results]

    return run


def method(head, *body):
    return f"class Solution:\n    def {head}:\n" + "".join(f"        {line}\n" for line in body)


def test_floats_get_the_sites_tolerance_and_integers_do_not(verdicts):
    source = method("same(self, x)", "return x")
    cases = [("0.333333333", "0.33333"), ("0.3334", "0.33333"), ("2000000.5", "2000001.00000")]
    cases += [("2000000", "2000001"), ("[0.5,2000000]", "[0.5,2000001]")]
    assert verdicts(source, *cases) == ["AC", "WA", "AC", "WA", "WA"]
    assert verdicts(source, *cases, overrides=judge.Overrides(float_tolerance=1e-9))[0] == "WA"


@pytest.mark.parametrize(("name", "second"), [("solution", "AC"), ("count", "WA")])
def test_only_leetcodes_functions_share_a_process(verdicts, name, second):
    source = method(f"{name}(self, n, seen=[])", "seen.append(n)", "return 1 // (2 - len(seen))")
    assert verdicts(source, ("5", "1"), ("6", "1")) == ["AC", second]


def test_state_in_the_object_does_not_outlive_a_case(verdicts):
    source = method("count(self, n)", "self.n = getattr(self, 'n', 0) + 1", "return self.n")
    assert verdicts(source, ("5", "1"), ("6", "1")) == ["AC", "AC"]


def test_every_star_import_is_supplied_but_hides_no_builtin(verdicts):
    source = method("f(self, n)", "return [capwords('a b'), ldexp(1, n), pow(2, 3, 5), is_(n, n)]")
    assert verdicts(source, ("2", '["A B",4,3,true]')) == ["AC"]


def test_remove_element_may_leave_its_prefix_in_any_order(verdicts):
    source = method("removeElement(self, a, v)", "a.sort(key=lambda x: (x == v, -x))", "return 2")
    cases = [("[1,3,2] 3", "2, nums = [1,2,_]"), ("[1,3,2] 3", "2, nums = [1,3,_]")]
    assert verdicts(source, *cases, ("[1,3,2] 3", "2")) == ["AC", "WA", "AC"]


def test_a_node_to_delete_is_judged_by_its_list(verdicts):
    source = method("f(self, n: ListNode) -> None", "n.val, n.next = n.next.val, n.next.next")
    assert verdicts(source, ("[4,5,1], 5", "[4,1]"), ("[4,5,1], 4", "[4,1]")) == ["AC", "WA"]


def test_a_tree_with_parents_is_given_by_its_nodes(verdicts):
    source = method("up(self, node: 'Node') -> 'Node'", "return node.parent")
    cases = [("[3,5,1,6], 6", "5"), ("[3,5], 3", "null"), ("[3,5,1,6], 6", "3")]
    assert verdicts(source, *cases) == ["AC", "AC", "WA"]


def test_a_flattened_list_must_have_its_links_in_order(verdicts):
    source = method(
        "flatten(self, head: 'Node') -> 'Node'",
        "last = head.next",
        "last.next, last.child = last.child, None",
        "last.next.prev = last if head.val == 1 else None",
        "return head",
    )
    cases = [("[1,2,null,null,3]", "[1,2,3]"), ("[4,2,null,null,3]", "[4,2,3]")]
    assert verdicts(source, *cases) == ["AC", "WA"]


def test_only_the_leaves_of_a_quad_tree_have_values_that_count(verdicts):
    source = method(
        "construct(self, grid) -> 'Node'",
        "return Node(False, False, *(Node(cell, True) for row in grid for cell in row))",
    )
    answer = "[[0,1],[1,0],[1,1],[1,1],[1,0]]"
    assert verdicts(source, ("[[0,1],[1,0]]", answer), ("[[1,1],[1,0]]", answer)) == ["AC", "WA"]


def test_node_may_be_a_name_for_another_type(verdicts):
    source = "Node = int\n" + method("after(self, node: Node) -> Node", "return node + 1")
    assert verdicts(source, ("4", "5")) == ["AC"]


def test_a_codec_is_judged_by_a_round_trip(verdicts):
    source = (
        "class Codec:\n    def encode(self, words): return ' '.join(words)\n"
        "    def decode(self, text): return text.split()\n"
    )
    assert verdicts(source, ('["a","b"]', '["a","b"]'), ('["a b"]', '["a b"]')) == ["AC", "WA"]


@pytest.mark.needs("node")
@pytest.mark.parametrize("taken", ["queue.dequeue()", "queue.dequeue().element"])
def test_javascript_has_both_versions_of_the_sites_queues(verdicts, taken):
    source = (
        "var sorted = function (a) { const queue = new MaxPriorityQueue();"
        f" a.forEach((x) => queue.enqueue(x)); return a.map(() => {taken}); }};"
    )
    assert verdicts(source, ("a = [3,10,1,7,7,2]", "[10,7,7,3,2,1]"), name="a.js") == ["AC"]


@pytest.mark.needs("node")
def test_javascript_has_the_common_functions_of_lodash(verdicts):
    source = "var f = (a) => [_.sortedIndex(a, 2), _.sortedLastIndex(a, 2), _.max(a), _.sum(a)];"
    assert verdicts(source, ("a = [1,2,2,5]", "[1,3,5,10]"), name="a.js") == ["AC"]


@pytest.mark.needs("node")
def test_lodash_sorts_by_several_keys(verdicts):
    source = "var f = (a) => _.sortedUniq(_.sortBy(a, [(x) => x % 2, (x) => -x]));"
    assert verdicts(source, ("a = [1,2,10,2,5]", "[10,2,5,1]"), name="a.js") == ["AC"]


@pytest.mark.needs("node")
@pytest.mark.parametrize(("name", "first"), [("digit", "AC"), ("solution", "WA")])
def test_only_leetcode_takes_a_numeral_for_a_declared_number(verdicts, name, first):
    source = f"/** @return {{number}} */\nvar {name} = function (n) {{ return String(n)[0]; }};"
    assert verdicts(source, ("n = 31", "3"), ("n = 41", "3"), name="a.js") == [first, "WA"]


def test_stress_screens_functions_that_need_a_script(write):
    right = method("hasCycle(self, head: ListNode) -> bool", "return head.next.next is not None")
    folder = write(
        {
            "right.py": right,
            "wrong.py": right.replace("is not None", "is head"),
            "g.py": "def generate(rng):\n    return [rng.randint(0, 99), 2], rng.randint(-1, 1)\n",
            "1.in": "[1,2], 0",
            "1.out": "true",
        }
    )
    overrides = judge.Overrides(generators=("g.py",))
    report = judge.stress("wrong.py", "right.py", cwd=folder, overrides=overrides, save=False)
    assert not report.ok
    assert report.status == 1
