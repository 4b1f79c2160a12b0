"""A run as one HTML page that needs no other file and no network."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from judge.model.grade import GradeReport
from judge.model.notes import some_of
from judge.model.result import RunReport
from judge.model.verdict import FAILURES, Verdict
from judge.report import summary
from judge.report.html_data import as_script, problem_data
from judge.report.text import one_line, printable

_DATA_BUDGET = 4_000_000  # bytes, shared by the problems


def run_document(report: RunReport) -> Iterator[str]:
    template, style, script = (
        (files("judge.report") / "assets" / name).read_text("utf-8")
        for name in ("page.html", "page.css", "page.js")
    )
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(one_line=one_line, printable=printable)
    budget = _DATA_BUDGET // max(1, len(report.problems))
    data = {
        "verdicts": [(verdict, verdict in FAILURES) for verdict in Verdict],
        "problems": [problem_data(problem, budget) for problem in report.problems],
    }
    # Only this very style and script may run, whatever a user's text might smuggle in.
    policy = (
        f"default-src 'none'; img-src data:; style-src {_allowed(style)}; "
        f"script-src {_allowed(script)}; base-uri 'none'; form-action 'none'"
    )
    return environment.from_string(template).generate(
        report=report,
        summary=summary,
        some_of=some_of,
        failures=FAILURES,
        policy=policy,
        style=style,
        script=script,
        data=as_script(data),
    )


def grade_document(report: GradeReport) -> Iterator[str]:
    return run_document(report.run)


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
