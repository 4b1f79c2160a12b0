import stat
import zipfile

import pytest

from judge.loaders import archives
from judge.loaders.save_case import save_case
from judge.model.errors import InputError

ADD = "print(sum(map(int, input().split())))\n"
CASE = {"1.in": "1 2\n", "1.out": "3\n"}


@pytest.fixture(autouse=True)
def folder(write):
    return write({"a.py": ADD})


@pytest.fixture
def zipped(folder):
    def make(entries, links=()):
        with zipfile.ZipFile(folder / "cases.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, target in links:
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(link, target)
            for name, text in entries.items():
                archive.writestr(name, text)
        return "cases.zip"

    return make


@pytest.mark.parametrize(
    ("input", "answer", "name"),
    [
        ("x.in", "x.out", "x"),
        ("x.y.in", "x.y.ans", "x.y"),
        ("test/sample-1.in", "test/sample-1.out", "test/sample-1"),
        ("Tests/big/1.in", "Tests/big/1.ans", "Tests/big/1"),
        ("input1.txt", "output1.txt", "input1"),
        ("Input_01.TXT", "expected_01.txt", "Input_01"),
        ("input.txt", "output.txt", "input"),
        ("1.in.txt", "1.out.txt", "1"),
        ("max_input.txt", "max_output.txt", "max_input"),
        ("tests/01", "tests/01.a", "tests/01"),
        ("test/in/max.txt", "test/out/max.txt", "test/max"),
        ("test/input/input00.txt", "test/output/output00.txt", "test/input00"),
    ],
)
def test_inputs_are_paired_with_answers(write, load, input, answer, name):
    write({input: "in", answer: "answer", "instructions.txt": "", "CMakeLists.txt": ""})
    (case,) = load("a.py").cases
    assert (case.name, case.origin, case.answer.read()) == (name, input, b"answer")


def test_cases_are_in_natural_order(write, load):
    write({f"input{number}.txt": "" for number in (10, 2, 1)})
    assert [case.name for case in load("a.py").cases] == ["input1", "input2", "input10"]


def test_a_compiled_program_is_not_an_answer_and_a_stray_output_is_no_error(write, load, folder):
    write({"a.in": "1 2", "a.out": b"\x7fELF\2\1", "mine.out": "3"})
    (folder / "a.out").chmod(0o755)
    problem = load("a.py")
    assert problem.cases[0].answer is None
    assert problem.notes == ("mine.out: skipped, as no input goes with it",)


def test_an_answer_under_a_rarer_extension_counts_only_beside_its_input(write, load):
    write({"1.in": "1", "1.sol": "1", "2.in": "2", "2.sol": "2", "token.sol": ""})
    assert [case.answer.read() for case in load("a.py").cases] == [b"1", b"2"]


@pytest.mark.parametrize("name", ["1.in", "1.ans"])
def test_a_case_in_utf_16_is_refused_rather_than_held_against_a_solution(write, load, name):
    write({"1.in": "1", "1.ans": "1", name: "1\r\n".encode("utf-16")})
    with pytest.raises(InputError, match=f"{name}: is saved as UTF-16"):
        load("a.py")


def test_the_current_folders_cases_serve_a_file_that_has_none(write, load):
    write({"src/main.py": ADD, "test/1.in": ""})
    assert [case.name for case in load("src/main.py").cases] == ["test/1"]


def test_namesakes_keep_their_folders_and_tools_are_not_solutions(write, load):
    write(CASE | {"old/a.py": ADD, "check.py": "def check(a, b, c): return True"})
    problem = load("a.py", "old/a.py", "./a.py", "check.py", checker="check.py")
    assert problem.named == problem.target == ("a.py", "old/a.py")


def test_mistakes_are_named(write, refusal):
    assert refusal("a.py").startswith("a.py: no cases are beside it")
    write(CASE | {"b/b.py": "", "b/1.in": "", "empty/readme": ""})
    assert refusal("aa.py") == "aa.py: no such file; did you mean 'a.py'?"
    assert refusal("1.in").startswith("1.in: is in no known language")
    assert refusal("b").startswith("b: is not a problem")
    assert "both have cases" in refusal("a.py", "b/b.py")
    assert refusal("a.py", cases_dir="nowhere").startswith("nowhere: no such folder")
    assert refusal("a.py", cases_dir="empty").startswith("empty: holds no cases")
    assert refusal("a.py", checker="c.cpp").startswith("c.cpp: no such file")


def test_stress_needs_no_cases_and_what_it_saves_is_judged_next_time(write, load, folder):
    write({"brute.py": ADD, "gen.py": "def generate(rng): ..."})
    problem = load("a.py", "brute.py", reference="./brute.py", generators=("gen.py",))
    assert (problem.reference, problem.cases) == ("brute.py", ())
    assert [generator.name for generator in problem.generators] == ["gen"]
    assert problem.case_folder == str(folder)
    save_case(folder / "found", "3fa9", b"1 2\n", b"3\n")
    assert [case.name for case in load(*problem.target).cases] == ["found/3fa9"]


def test_saving_never_overwrites(folder):
    first = save_case(folder, "edge/x", b"1", None)
    assert save_case(folder, "edge/x", b"1", b"one") == first
    assert save_case(folder, "edge/x", b"2", b"two").name == "x-2.in"
    assert save_case(folder, "edge/x", b"1", b"uno").name == "x-3.in"
    assert (first.read_bytes(), first.with_suffix(".ans").read_bytes()) == (b"1", b"one")
    for name in ("../x", "/x", "", "_x", "a.py/x"):
        with pytest.raises(InputError):
            save_case(folder, name, b"1", None)


def test_a_zip_is_read_like_a_folder(zipped, load):
    entries = {"gift\\1.in": "1 2", "gift\\1.out": "3", "__MACOSX/gift/._1.in": ""}
    cases = load("a.py", cases_dir=zipped(entries, [("gift/2.in", "1.in")])).cases
    assert [(case.name, case.origin, case.input.read()) for case in cases] == [
        ("1", "cases.zip/gift/1.in", b"1 2"),
        ("2", "cases.zip/gift/2.in", b"1 2"),
    ]
    assert load("a.py", cases_dir=zipped({"1.in": "changed"})).cases[0].input.read() == b"changed"


@pytest.mark.parametrize(
    ("entries", "links", "cause"),
    [
        ({"../x.in": ""}, [], "'../x.in' leads outside"),
        ({"a\\..\\..\\x.in": ""}, [], "leads outside"),
        ({"/x.in": ""}, [], "leads outside"),
        ({}, [("1.in", "../outside")], "link '1.in' leads outside"),
        ({}, [("here", "."), ("1.in", "here/../outside")], "link '1.in' leads outside"),
        ({"up/x.in": ""}, [("up", "..")], "'up' cannot be unpacked"),
        ({"x": "", "x/1.in": ""}, [], "'x' cannot be unpacked"),
        ({"1.in": "", "./1.in": ""}, [], "is there twice"),
        ({"1.out": ""}, [], "cases.zip/1.out: is an answer with no input"),
    ],
)
def test_a_bad_zip_is_refused(zipped, refusal, entries, links, cause):
    message = refusal("a.py", cases_dir=zipped(entries, links))
    assert message.startswith("cases.zip") and cause in message


def test_a_zip_that_would_unpack_too_far_is_refused(zipped, refusal, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    assert "would unpack to over" in refusal("a.py", cases_dir=zipped({"1.in": "0" * 1001}))


def test_damage_anywhere_in_a_zip_never_changes_a_case(zipped, load, folder):
    sound = (folder / zipped({"1.in": "1 2\n" * 50})).read_bytes()
    for place in range(len(sound)):
        (folder / "cases.zip").write_bytes(sound[:place] + b"\xff" + sound[place + 1 :])
        try:
            (case,) = load("a.py", cases_dir="cases.zip").cases
        except InputError as error:
            assert str(error).startswith("cases.zip")
        else:
            assert case.input.read() == b"1 2\n" * 50


def test_flags_choose_the_comparison(write, judged):
    write({"1.in": "", "1.out": "0.333333\n", "a.py": "print(1 / 3)"})
    assert judged("a.py", status=1)["a.py"]["verdict"] == "WA"
    assert judged("a.py", "--float-tolerance", "1e-5")["a.py"]["verdict"] == "AC"


def test_a_function_is_judged_on_a_zip(write, zipped, judged):
    write({"f.py": "def solution(a, b): return a + b"})
    solutions = judged("f.py", "--function", "solution", "--cases-dir", zipped(CASE))
    assert solutions["f.py"]["verdict"] == "AC"


def test_solutions_may_read_and_write_named_files(write, judged):
    source = "print(sum(map(int, open('sum.in').read().split())), file=open('sum.out', 'w'))"
    left_by_hand = {"sum.in": "1 1", "sum.out": "wrong"}
    settings = 'input_file = "sum.in"\noutput_file = "sum.out"'
    write(CASE | left_by_hand | {"usaco.py": source, "problem.toml": settings})
    for solution in judged("usaco.py", "a.py").values():
        assert [(case["name"], case["verdict"]) for case in solution["cases"]] == [("1", "AC")]
