import shutil

import pytest

from judge.model.limits import Limits
from judge.model.problem import Judging, Problem
from judge.model.result import Evidence, Picture, ProblemReport, Result
from judge.model.verdict import Verdict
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
    page = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    complaints = []
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: complaints.append(message.text))

    def open_report(report=None):
        path = tmp_path / "report.html"
        if report:  # or else the command has written it
            path.write_text("".join(run_document(report)), "utf-8")
        page.goto(path.as_uri())
        return page

    yield open_report
    page.context.close()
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


CRASH = Result(Verdict.RE, 0.01, 0.01, 9, "exit code 1", evidence=Evidence(stderr=b"boom\n" * 99))


def in_view(page, locator):
    box, view = locator.bounding_box(), page.viewport_size
    return all(
        0 <= box[start] <= view[size] - box[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def listed(page):
    return [text.split()[0] for text in page.locator(".solutions tbody th").all_inner_texts()]


def forty():
    """Every third solution fails four of the 30 cases."""
    solutions = [
        solution(f"s{n}.py", [wrong() if n % 3 == 0 and 9 < at < 14 else "AC" for at in range(30)])
        for n in range(40)
    ]
    return run(problem(cases({"random": 30}), solutions))


def test_a_crash_in_the_second_problem_is_named_at_the_top(show):
    slow = solution("slow.py", [Result(Verdict.TLE, 2.4, 2.5)] * 60, ["TLE"])
    second = problem(cases({"a": 1}), [solution("crash.py", [CRASH])], "pairs")
    page = show(run(problem(cases({"a": 60}), [slow]), second))
    link = page.locator("header").get_by_role("link", name="pairs: crash.py")
    assert in_view(page, link)
    assert page.locator(".problem").first.locator(".unexpected").count() == 0
    link.click()
    assert page.inner_text("dialog h2") == "RE crash.py on a/1"


def test_the_address_holds_the_card_and_the_filters(show):
    page = show(typical())
    page.get_by_label("Failures only").check()
    page.get_by_label("Case name").fill("large")
    page.click(".matrix .unexpected")
    shared = page.context.new_page()
    shared.goto(page.url)
    page.reload()
    for each in (page, shared):
        assert each.inner_text("dialog[open] h2") == "WA greedy.py on large/2"
        each.go_back()
        each.locator("dialog").wait_for(state="hidden")
        assert each.get_by_label("Failures only").is_checked()
        assert each.locator(".matrix tbody th").all_inner_texts() == ["large/2", "large/4"]
    page.go_forward()
    page.get_by_role("button", name="Close").click()
    page.wait_for_url(lambda address: "solution=" not in address)
    assert "failures=1" in page.url


def test_the_slowest_case_is_named_and_linked_and_both_tables_sort_by_time(show):
    times = {"quick.py": (0.1, 0.2, 0.1), "slow.py": (0.1, 0.3, 1.5)}
    solutions = [solution(n, [Result(Verdict.AC, s) for s in each]) for n, each in times.items()]
    page = show(run(problem(cases({"a": 3}), solutions)))
    page.get_by_role("button", name="Slowest").click()
    assert listed(page) == ["slow.py", "quick.py"]
    page.get_by_label("Order of cases").select_option("Slowest first")
    assert page.locator(".matrix tbody th").all_inner_texts() == ["a/3", "a/2", "a/1"]
    assert page.inner_text("td.slowest") == "1.500 s on a/3"
    page.click("td.slowest a")
    assert page.inner_text("dialog h2") == "AC slow.py on a/3"


def test_forty_solutions_fit_and_can_be_filtered_searched_and_sorted(show):
    page = show(forty())
    assert page.locator(".tall").evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_role("button", name="Passed").click()
    assert listed(page)[:2] == ["s0.py", "s3.py"]
    page.get_by_label("Failures only").check()
    failing = [f"s{n}.py" for n in range(0, 40, 3)]
    assert listed(page) == page.locator(".matrix thead th").all_inner_texts()[1:] == failing
    assert set(page.locator(".tally").all_inner_texts()) == {"26 of 30"}
    page.get_by_label("Solution name").fill("S2")
    assert listed(page) == ["s21.py", "s24.py", "s27.py"]
    assert page.inner_text(".listed") == "3 of 40 solutions"


def test_the_112th_wrong_answer_has_its_picture(show, write, judge):
    files = {f"cases/p/{n}.{end}": f"{n}\n" for n in range(112) for end in ("in", "ans")}
    files["cases/p/visualizer.py"] = "def draw_text(text, *_): return 'drawn ' + text"
    write(files | {"solutions/p/a.py": "print(-1)"})
    assert judge("run", "p", "--html", "report.html").returncode == 1
    page = show()
    page.click(".next")
    page.locator(".matrix button").last.click()
    assert "drawn 111" in page.inner_text("dialog")


def test_a_picture_that_is_too_large_is_explained(show):
    page = show(typical(picture=Picture(svg=f"<svg>{' ' * 4_000_000}</svg>")))
    page.click(".culprit")
    assert "does not fit in the page's 4 MB" in page.inner_text("dialog")


def test_on_a_phone_the_link_and_the_difference_are_in_view(show):
    failure = wrong(b"12 " * 99 + b"7 " * 99, b"12 " * 99 + b"8 " * 99)
    page = show(run(problem(cases({"a": 1}), [solution("a_long_name_" * 5 + ".py", [failure])])))
    page.set_viewport_size({"width": 390, "height": 844})
    assert in_view(page, page.locator(".culprit"))
    page.click(".culprit")
    assert page.locator("mark").all_inner_texts() == ["7", "8"]
    assert all(in_view(page, mark) for mark in page.locator("mark").all())
    too_wide = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert page.locator("html, dialog, dialog pre").evaluate_all(too_wide) == 0


def test_the_command_can_be_copied(show):
    page = show(typical())
    page.click(".culprit")
    page.get_by_role("button", name="Copy").click()
    page.get_by_role("button", name="Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "judge run maze -s greedy.py -c sample/2"


def test_it_says_what_was_expected_and_why_a_case_was_skipped(show):
    page = show(typical())
    assert page.locator(".expectation").all_inner_texts()[2:] == ["AC ✗ not met", "TLE ✓"]
    page.get_by_role("button", name="SKIP").last.click()
    assert "TLE on large/2 ended its group" in page.inner_text("dialog")


def test_a_compile_error_has_no_case(show):
    error = Result(Verdict.CE, evidence=Evidence(stderr=b"a.c:1: error"))
    page = show(run(problem(cases({"a": 2}), [solution("a.c", [error] * 2)])))
    page.locator(".matrix button").last.click()
    assert page.inner_text("dialog h2") == "CE a.c"
    assert page.locator("dt").all_inner_texts() == ["compiler", "rerun"]


def test_the_case_header_and_the_close_button_stay_in_view(show):
    page = show(
        run(problem(cases({"a": 60}), [solution(f"{n}.py", [CRASH] * 60) for n in range(8)]))
    )
    page.set_viewport_size({"width": 600, "height": 300})
    corner = page.locator(".matrix thead th").first
    corner.scroll_into_view_if_needed()
    page.locator(".tall").evaluate("box => box.scrollTo(300, 500)")
    on_top = """each => {
        const { x, y } = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(x + 30, y + 10));
    }"""
    assert corner.evaluate(on_top)
    page.click(".culprit")
    assert page.locator("dialog").evaluate("box => (box.scrollTo(0, 9999), box.scrollTop)") > 100
    assert page.locator(".close").evaluate(on_top)


def test_limits_and_wall_times_read_plainly(show):
    report = problem(cases({"a": 2}), [solution("a.py", ["AC", Result(Verdict.TLE, 0.001, 5.02)])])
    limited = report.problem._replace(judging=Judging(Limits(time_s=2.01)))
    page = show(run(report._replace(problem=limited)))
    assert page.inner_text(".matrix .unexpected small").strip() == "5.02 s wall"
    page.click(".matrix button")
    assert "12 ms of 2.01 s" in page.inner_text("dialog")


def test_a_class_s_page_has_everyone(show, write, judge):
    files = {f"class/s{n}.pdf": "" for n in range(41)} | {"t/1.in": "1", "t/1.out": "1"}
    write(files | {"class/zed.py": "print(2)", "class/ada.py": "print(1)"})
    assert judge("grade", "class", "--cases-dir", "t", "--html", "report.html").returncode == 0
    page = show()
    assert page.inner_text("h1") == "1 of 43 submitters passed every case"
    assert page.locator("td.slowest a").first.inner_text() == "case 1"
    page.get_by_label("Later rows").click()
    assert listed(page) == ["s39", "s40", "zed"]
    page.get_by_role("link", name="1 submitter failed every case").click()
    assert "judge grade class --cases-dir t -s zed -c 1" in page.inner_text("dialog")


def test_a_class_s_page_says_why_each_group_fails_and_how_many_fail_each_case(show, write, judge):
    files = {f"t/{name}.{end}": name for name in "ab" for end in ("in", "out")}
    files |= {"class/ada.py": "print(input())", "class/bo.py": "print('a')", "class/cy.pdf": ""}
    write(files)
    assert judge("grade", "class", "--cases-dir", "t", "--html", "report.html").returncode == 0
    page = show()
    assert page.title() == "judge: class · t"
    failed, unrun = page.locator(".findings li").all_inner_texts()
    assert "1 submitter failed case b line 1: expected b, got a" in failed
    assert "cy (no source found)" in unrun
    assert page.inner_text(".scores") == "median score 50, mean 50"
    counts = "all => all.map(each => each.dataset.failures)"
    assert page.locator(".matrix tbody th").evaluate_all(counts) == ["", "1"]


def test_on_a_phone_six_solutions_fit_side_by_side(show):
    page = show(run(problem(cases({"a": 2}), [solution(f"{n}.py", ["AC"] * 2) for n in range(6)])))
    page.set_viewport_size({"width": 390, "height": 844})
    page.locator(".dense").wait_for()
    assert page.locator(".tall").evaluate("box => box.scrollWidth <= box.clientWidth")


def test_the_command_of_a_case_that_passed_names_only_its_own_file(show, write, judge):
    write({"1.in": "1", "1.out": "1", "a.py": "print(1)", "b.py": "print(input())"})
    assert judge("run", "a.py", "b.py", "--html", "report.html").returncode == 0
    page = show()
    page.click(".matrix button")
    assert page.inner_text("[data-field=rerun] pre") == "judge run a.py -c 1"
