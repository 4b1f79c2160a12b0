"""A run, or a class's grades, as one HTML page that needs no other file and no network."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from judge.model.grade import GradeReport
from judge.model.notes import some_of
from judge.model.result import PAGE_BYTES, RunReport
from judge.model.verdict import FAILURES, Verdict
from judge.report import html_overview, summary
from judge.report.html_data import as_script, problem_data
from judge.report.text import one_line, printable

_SCRIPTS = ("results.js", "address.js", "card.js", "matrix.js", "solutions.js", "page.js")


def run_document(report: RunReport) -> Iterator[str]:
    return _page(report, html_overview.of_run(report))


def grade_document(report: GradeReport) -> Iterator[str]:
    return _page(report.run, html_overview.of_class(report))


def _page(report: RunReport, overview: html_overview.Overview) -> Iterator[str]:
    style = _asset("page.css")
    script = "\n".join(['"use strict";', *map(_asset, _SCRIPTS)])
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(one_line=one_line, printable=printable)
    budget = PAGE_BYTES // max(1, len(report.problems))
    data = {
        "isClass": overview.is_class,
        "verdicts": [(verdict, verdict in FAILURES) for verdict in Verdict],
        "problems": [problem_data(problem, budget) for problem in report.problems],
    }
    # Only this very style and script may run, whatever a user's text might smuggle in.
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allowed(style)}; "
        f"script-src {_allowed(script)}; base-uri 'none'; form-action 'none'"
    )
    return environment.from_string(_asset("page.html")).generate(
        report=report,
        overview=overview,
        summary=summary,
        some_of=some_of,
        policy=policy,
        style=style,
        script=script,
        data=as_script(data),
    )


def _asset(name: str) -> str:
    return (files("judge.report") / "assets" / name).read_text("utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
