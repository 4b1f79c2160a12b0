import json
from xml.etree import ElementTree

from markdown_it import MarkdownIt

from judge.report import junit, markdown, run_json
from tests.report.reports import cases, hostile, problem, run, solution, typical


def written(module, report):
    return "".join(module.run_document(report)).encode()


def test_json_has_the_promised_fields():
    document = json.loads(written(run_json, typical()))
    greedy = document["problems"][0]["solutions"][2]
    assert (document["schema"], document["ok"]) == (1, False)
    assert (greedy["expected"], greedy["verdict"], greedy["ok"]) == (["AC"], "WA", False)
    promised = {"name": "sample/2", "verdict": "WA", "cpu_s": 0.002, "memory_mib": 9.5}
    assert promised.items() <= greedy["cases"][1].items()


def test_json_is_strict_and_comes_in_small_pieces():
    assert b"\\udcff" not in written(run_json, hostile())
    many = solution("a.py", ["AC"] * 1000, score=float("nan"))
    pieces = list(run_json.run_document(run(problem(cases({"a": 1000}), [many]))))
    assert max(map(len, pieces)) < 500
    assert json.loads("".join(pieces))["problems"][0]["solutions"][0]["score"] is None


def test_junit_fails_only_what_was_unexpected():
    root = ElementTree.fromstring(written(junit, typical()))
    counts = [(suite.get("failures"), suite.get("skipped")) for suite in root]
    assert counts == [("0", "0"), ("0", "0"), ("3", "0"), ("0", "2")]
    assert "dllrr" in root.find(".//failure").text


def test_junit_is_valid_with_any_bytes():
    root = ElementTree.fromstring(written(junit, hostile()))
    assert [failure.get("type") for failure in root.iter("failure")] == ["WA", "unmet"]
    assert r"\x00" in root.find(".//error").get("message")


def test_markdown_keeps_users_text_as_text():
    html = MarkdownIt().enable("table").render(written(markdown, hostile()).decode())
    root = ElementTree.fromstring(f"<body>{html}</body>")
    assert not {"script", "a", "em"} & {element.tag for element in root.iter()}
    name, *cells = root.find(".//tbody/tr")
    assert name.find("code").text.startswith("<script>window.planted=1</script>\"'&|`*_[a](b)")
    assert [cell.text for cell in cells] == ["WA", "WA", "NO", "0.002", "9.5"]
