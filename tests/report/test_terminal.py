import re
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from judge.model.blob import Blob
from judge.model.problem import Case
from judge.model.result import Result
from judge.model.verdict import Verdict
from judge.report.card import render_card
from judge.report.run_text import MOST_CARDS, render_run
from judge.report.table_layout import render_table
from judge.report.text import shell_command
from tests.report.reports import cases, hostile, problem, run, solution, typical, wrong

CASE = Case("sample/1", "sample", Blob.of(b"1\n"))


def row(text, name):
    return next(re.split(r"\s\s+", line) for line in text.split("\n") if line.startswith(name))


def card(result, case=CASE):
    return render_card("a.py", case, result, command=(), width=80, colour=False)


def pointed_at(text):
    """What is on the screen from each caret onwards."""
    lines = text.split("\n")
    for above, line in pairwise(lines):
        if re.match(r" +(\^ line|line .* \^$)", line):
            starts = [at for at in range(len(above)) if wcswidth(above[:at]) == line.index("^")]
            yield above[starts[-1] :] if starts else ""


def test_the_table_and_the_card():
    text = render_run(typical())
    assert row(text, "greedy.py") == ["greedy.py", "WA x1", "WA x2", "WA", "NO", "0.012", "9.5"]
    assert row(text, "closed_form.py")[0] == "closed_form.py *"
    assert "judge run maze -s greedy.py -c sample/2" in text
    assert "-s slow.py" not in text
    assert text.endswith("3 as expected, 1 not as expected; 2 runs skipped")


@pytest.mark.parametrize("width", [60, 80, 100])
@pytest.mark.parametrize("groups", [2, 7, 40])
@pytest.mark.parametrize("name", ["a.py", "너비_우선_탐색" * 9, "solução_ingênua" * 9])
def test_it_fits(width, groups, name):
    many = cases({f"{name}/{number}": 3 for number in range(groups)})
    results = ["AC"] * (len(many) - 1) + [wrong()]
    report = run(problem(many, [solution(f"{name}{n}{name}", results, score=5) for n in (1, 2)]))
    lines = render_run(report, width=width).split("\n")
    assert max(wcswidth(line) for line in lines if not line.startswith("  rerun")) <= width


@pytest.mark.parametrize("groups", [1, 40])
@pytest.mark.parametrize("verdict", ["RAN", "SKIP"])
def test_unchecked_cases_are_not_hidden(groups, verdict):
    many = cases(dict.fromkeys(map(str, range(groups)), 3))
    report = run(problem(many, [solution("a.py", ["AC"] * (len(many) - 1) + [verdict])]))
    assert verdict in " ".join(row(render_run(report), "a.py"))


def test_names_like_numbers_stay_text():
    text = render_run(run(problem(cases({"1e5": 1}), [solution("007", ["AC"])])))
    assert row(text, "solution")[1] == "1e5"
    assert row(text, "007")[0] == "007"


def test_colour_adds_nothing_else_and_users_text_is_escaped():
    for report in (typical(), hostile()):
        plain, coloured = render_run(report), render_run(report, colour=True)
        assert plain.replace("\n", "").isprintable()
        assert coloured != plain == re.sub(r"\x1b\[[\d;]+m", "", coloured)


@pytest.mark.parametrize(
    ("answer", "output", "marked"),
    [
        (b"a" * 2490 + b"lr\n", b"a" * 2490 + b"rl\n", ["lr", "rl"]),
        (("한" * 500 + "가").encode(), ("한" * 500 + "각").encode(), ["가", "각"]),
        (b"1\t2", b"1\t3", ["2", "3"]),
        (b"3\n", b"3\r\n", ["", r"\r"]),
        (b"\xff\x1b[0ma", b"\xff\x1b[0m\xfe", ["a", r"\xfe"]),
        (b"1\n2\n", b"1\n", ["2", ""]),
        (b"1 2", b"1 2 3", ["", " 3"]),
    ],
)
def test_the_mark_is_under_the_first_difference(answer, output, marked):
    assert list(pointed_at(card(wrong(answer, output)))) == marked


@given(st.binary(max_size=400), st.binary(max_size=40), st.binary(max_size=40))
def test_any_bytes_give_a_printable_card_that_fits(shared, answer, output):
    result = wrong(shared + answer, shared + output, stderr=shared)
    for line in card(result, CASE._replace(input=Blob.of(shared))).split("\n"):
        assert line.isprintable()
        assert wcswidth(line) <= 80


def test_a_huge_input_is_not_read_whole(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(1 << 36)
    case = CASE._replace(input=Blob(1 << 36, path=file.name))
    assert "65536.0 MiB in all" in card(wrong(), case)


def test_cards_are_shared_and_capped():
    broken = Result(Verdict.JE, message="the checker crashed")
    solutions = [solution(f"je{n}", [broken]) for n in range(9)]
    solutions += [solution(f"wa{n}", [wrong()]) for n in range(300)]
    text = render_run(run(problem((CASE,), solutions)))
    assert text.count("the checker crashed") == 1
    assert text.count("  rerun ") == MOST_CARDS
    assert "281 more solutions failed" in text


def test_a_name_with_a_dash_is_not_an_option():
    assert " -s=-a.py " in render_run(run(problem((CASE,), [solution("-a.py", [wrong()])])))


@pytest.mark.needs("bash")
def test_a_shell_reads_the_command_back():
    words = ["it's $HOME", "a\nb\x1b1\\", "한*"]
    command = shell_command(["printf", "%s|", *words])
    assert subprocess.check_output(["bash", "-c", command]).decode() == "|".join(words) + "|"


def test_any_table_wraps_to_fit():
    text = render_table(["name", "about"], [["007", "word " * 40]], width=40)
    assert max(map(len, text.split("\n"))) <= 40
    assert text.count("word") == 40


def test_tabulate_is_left_as_it_was_for_its_other_users():
    script = """
import sys
from judge.report.table_layout import render_table
render_table(["a"], [["b"]])
import tabulate
print(tabulate.MIN_PADDING, bool(tabulate.__version__), tabulate.wcwidth.__name__)
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"2 True wcwidth\n"
