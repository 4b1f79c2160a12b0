"""What a site supplies and the judge does not is refused by name, and never made a verdict."""

import pytest

LIST = "Option<Box<ListNode>>"
RUST_LIST = "Rust's `ListNode` cannot form a cycle or a shared tail"


def rust(parameters, returns="bool", body="todo!()"):
    return f"impl Solution {{ pub fn f({parameters}) -> {returns} {{ {body} }} }}"


REFUSED = {
    "rust_cycle": ("a.rs", rust(f"head: {LIST}"), "head = [1,2], pos = 0", RUST_LIST),
    "rust_shared_tail": ("a.rs", rust(f"a: {LIST}, b: {LIST}"), "8,[1,8],[8],1,0", RUST_LIST),
    "rust_node": ("a.rs", rust("root: Option<Rc<RefCell<Node>>>"), "[1]", "`Node` in Rust"),
    "rust_crate": ("a.rs", rust("n: i32", body="rand::random()"), "1", "the crate `rand`"),
    "c_list": ("a.c", "int f(struct ListNode* head) { return 1; }", "[1]", "`ListNode` in C"),
    "c_node": ("a.c", "int f(struct Node* root) { return 1; }", "[1]", "`Node` in C"),
    "c_design": (
        "a.c",
        "Box* boxCreate(int n) { return 0; }\nint boxGet(Box* box) { return 1; }",
        '["Box","get"]\n[[1],[]]',
        "a design problem in C",
    ),
    "harness_in_go": (
        "a.go",
        "type SparseVector struct{}\nfunc Constructor(a []int) SparseVector { panic(a) }"
        "\nfunc (v *SparseVector) dotProduct(w SparseVector) int { return 0 }",
        "nums1 = [1], nums2 = [1]",
        "`SparseVector`",
    ),
    "gods": ("a.go", "func f(n int) int { return treemap.NewWith(nil).Size() }", "1", "`treemap`"),
    "lodash": ("a.js", "var f = (a) => _.chunk(a.map((_, at) => at));", "[1]", "`_.chunk`"),
    "package": (
        "a.ts",
        "import { Trie } from '@datastructures-js/trie';\nfunction f(n: number) { return n; }",
        "1",
        "`@datastructures-js`",
    ),
}


@pytest.mark.parametrize(("name", "source", "case", "need"), REFUSED.values(), ids=REFUSED)
def test_it_is_refused_by_name(write, refusal, name, source, case, need):
    write({name: source, "1.in": case, "1.out": "1"})
    message = refusal(name)
    assert need in message and "not supported" in message


def test_the_refusal_has_status_2(write, judge):
    name, source, case, need = REFUSED["rust_cycle"]
    write({name: source, "1.in": case, "1.out": "true"})
    done = judge("run", name)
    assert done.returncode == 2 and need in done.stderr


LOOK_ALIKE = {
    "go_variable": ("a.go", "func f(n int) int { treemap := T{}; return treemap.NewKey(n) }"),
    "rust_module": ("a.rs", "mod rand {}\n" + rust("n: i32", body="rand::next()")),
    "own_underscore": ("a.js", "const _ = { twice: (n) => 2 * n };\nvar f = (n) => _.twice(n);"),
    "commented_import": ("a.js", "// const _ = require('lodash');\nvar f = (n) => n;"),
    "both_recursive": (
        "a.go",
        "func g(a int) bool { return g(a) }\nfunc f(a int) bool { if g(a) { return f(a) } }",
    ),
    "codec_as_helpers": (
        "a.js",
        "var f = (n) => decode(encode(n));\nvar encode = (n) => n;\nvar decode = (n) => n;",
    ),
}


@pytest.mark.parametrize(("name", "source"), LOOK_ALIKE.values(), ids=LOOK_ALIKE)
def test_a_solutions_own_names_are_not_mistaken_for_the_sites(write, load, name, source):
    write({name: source, "1.in": "n = 1", "1.out": "1"})
    assert load(name).solutions[0].program.function == "f"
