"""The documents of a run. Each is imported only if asked for: start-up is most of a small run."""

from collections.abc import Iterator

from judge.model.result import RunReport


def _json(report: RunReport) -> Iterator[str]:
    from judge.report.run_json import run_document

    return run_document(report)


def _junit(report: RunReport) -> Iterator[str]:
    from judge.report.junit import run_document

    return run_document(report)


def _html(report: RunReport) -> Iterator[str]:
    from judge.report.html_page import run_document

    return run_document(report)


def markdown(report: RunReport) -> Iterator[str]:
    from judge.report.markdown import run_document

    return run_document(report)


RUN_DOCUMENTS = {"json": _json, "junit": _junit, "html": _html}  # by flag
