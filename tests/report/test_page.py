import shutil

import pytest

from judge.model.problem import Problem
from judge.model.result import Picture, ProblemReport
from judge.report.html_page import run_document
from tests.report.reports import cases, hostile, problem, run, solution, typical, wrong

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
pytestmark = pytest.mark.needs("chromium")


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and afterwards checks that the browser had no complaint."""
    page = browser.new_page()
    complaints = []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))

    def open_report(report):
        path = tmp_path / "report.html"
        path.write_text("".join(run_document(report)), "utf-8")
        page.goto(path.as_uri())
        return page

    yield open_report
    page.close()
    assert complaints == []


def test_a_broken_problem_does_not_stop_the_others_from_being_drawn(show):
    broken = ProblemReport(Problem("bad", (), ()), (), (), errors=("problem.toml: line 1",))
    page = show(run(broken, *typical().problems))
    assert "problem.toml: line 1" in page.locator(".problem").first.inner_text()
    assert page.locator(".matrix tbody tr").count() == 6


def test_filters(show):
    page = show(typical())
    names = page.locator(".matrix tbody th")
    assert names.count() == 6
    page.get_by_label("Failures only").check()
    assert names.all_inner_texts() == ["sample/2", "large/2", "large/4"]
    page.get_by_label("Case name").fill("SAMPLE")
    assert names.all_inner_texts() == ["sample/2"]


def test_the_keyboard_reaches_a_card_and_comes_back(show):
    page = show(typical())
    page.get_by_label("Case name").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert "judge run maze -s greedy.py -c sample/2" in page.inner_text("dialog")
    page.keyboard.press("Escape")
    assert page.inner_text(":focus").startswith("WA !")


def test_a_click_shows_the_picture_whose_script_does_not_run(show):
    svg = '<svg width="40" height="30"><script>top.planted=1</script></svg>'
    page = show(typical(picture=Picture(svg=svg)))
    page.click(".matrix .unexpected")
    width = page.locator("dialog img").evaluate("i => i.decode().then(() => i.naturalWidth)")
    assert width == 40
    assert page.evaluate("window.planted") is None


def test_the_caret_follows_wide_letters(show):
    failure = wrong(("한" * 20 + "a").encode(), ("한" * 20 + "b").encode())
    page = show(run(problem(cases({"a": 1}), [solution("a.py", [failure])])))
    page.click(".culprit")
    assert page.locator(".pointer .unseen").all_text_contents() == ["한" * 20] * 2


def test_planted_markup_stays_text(show):
    page = show(hostile())
    page.click(".culprit")
    assert "<script>window.planted=1</script>" in page.inner_text("dialog dl")
    assert page.locator("script").count() == 2
    assert page.evaluate("window.planted") is None


def test_a_large_failing_run_stays_small(show, tmp_path):
    failures = [wrong(b"<" * 99, b"%d" % n * 40, stderr=b"<%d>" % n * 30) for n in range(5000)]
    solutions = [solution(f"{n}.py", failures[n:] + failures[:n]) for n in range(20)]
    page = show(run(problem(cases({"random": 5000}), solutions)))
    assert (tmp_path / "report.html").stat().st_size < 5_000_000
    page.click(".next")
    assert page.inner_text(".shown") == "Cases 101 to 200 of 5000"
