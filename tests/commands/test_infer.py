"""`judge infer`, and the draft that it saves."""

import pytest

import judge as api

SOLUTION = "input()\nprint(sum(map(int, input().split())))\n"
PROBLEM = {
    "solutions/p/a.py": SOLUTION,
    "cases/p/sample/1.in": "3\n1 2 2\n",
    "cases/p/sample/1.ans": "5\n",
}
STATEMENT = "Input\nAn integer n (2 ≤ n ≤ 50), then n integers b1, b2, …, bn (0 ≤ bi ≤ 109).\n"


def test_it_reads_the_statement_beside_the_cases_and_never_overwrites(write, judge):
    root = write({**PROBLEM, "cases/p/statement.txt": STATEMENT})
    assert judge("infer", "p").returncode == 0
    saved = (root / "cases/p/constraints.py").read_text()
    assert 'i.ints("b", n, 0, 10**9)\n' in saved

    again = judge("infer", "p")
    assert again.returncode == 2 and "already there" in again.stderr
    assert judge("infer", "p", "--print").stdout == saved


@pytest.mark.parametrize(("target", "folder"), [("p", "cases/p/"), ("a.py", "")])
def test_a_saved_draft_refuses_no_case_until_it_is_confirmed(write, target, folder):
    loose = {"a.py": SOLUTION, "1.in": "3\n1 2 2\n", "1.ans": "5\n"}
    root = write(PROBLEM if folder else loose)
    draft = root / api.infer(target, cwd=root, save=True).saved_as
    write({f"{folder}big.in": "1\n-5000\n", f"{folder}big.ans": "-5000\n"})
    assert api.run(target, cwd=root).ok
    assert api.stress(target, cwd=root, count=5).is_guess

    draft.write_text(draft.read_text().replace("DRAFT = True", ""))
    with pytest.raises(api.InputError, match="below its minimum"):
        api.run(target, cwd=root)


def test_a_package_s_statement_is_used_and_nothing_is_written(write):
    root = write(
        {
            "p/problem.yaml": "name: Sum\n",
            "p/problem_statement/problem.en.tex": r"\section*{Input} $K$ ($3 \le K \le 1\,000$)",
            "p/data/sample/1.in": "7\n",
            "p/data/sample/1.ans": "7\n",
            "p/data/secret/1.in": "8\n",
            "p/data/secret/1.ans": "8\n",
            "p/submissions/accepted/a.py": "print(input())\n",
        }
    )
    report = api.infer("p", cwd=root, save=True)
    assert 'i.int("k", 3, 1000)\n' in report.text
    assert report.saved_as is None


def test_a_statement_that_is_missing_or_not_text_is_refused(write):
    root = write({**PROBLEM, "p.pdf": b"%PDF-1.4"})
    for name, message in (("p.pdf", "is not text"), ("none.txt", "No such file")):
        with pytest.raises(api.InputError, match=message):
            api.infer("p", cwd=root, statement=name)


def test_a_statement_that_cannot_be_read_is_named(write, judge):
    write({**PROBLEM, "cases/p/statement.pdf": b"%PDF-1.4"})
    assert "cases/p/statement.pdf: is not read" in judge("infer", "p", "--print").stderr


def test_shrink_does_not_take_the_reference_for_the_forgotten_input(write, judge):
    write({"a.py": "print(int(input()))", "b.py": "print(1)", "1.in": "1\n"})
    done = judge("shrink", "a.py", "b.py")
    assert (done.returncode, "b.py: is a source file" in done.stderr) == (2, True)
