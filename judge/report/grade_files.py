"""A class's grades as CSV and as JSON, and the names of the submitters' own files."""

import csv
import io
import re
from collections.abc import Iterator

from judge.model.grade import Grade, GradeReport
from judge.model.verdict import FAILURES, Verdict
from judge.report import run_json, summary
from judge.report.json_writer import json_document
from judge.report.text import one_line

_COLUMNS = ("name", "verdict", "passed", "cases", "score")
_OWN_VERDICTS = FAILURES - {Verdict.JE} | {Verdict.AC}
# At the start of a cell, or after a semicolon, at which some locales' spreadsheets split it.
_FORMULA_START = r"(^|;)(?=[\s\"]*[-=+@\uff0d\uff1d\uff0b\uff20])"
_LONGEST_NAME_BYTES = 200


def csv_document(report: GradeReport) -> Iterator[str]:
    text = io.StringIO()
    text.write("\ufeff")  # or Excel reads it in the system's own code page
    writer = csv.writer(text)
    cases = (f"case {name}" if name in _COLUMNS else name for name in report.cases)
    writer.writerow([*_COLUMNS, *map(_as_text, cases)])
    for grade in report.grades:
        score = "" if grade.score is None else summary.score_text(grade.score)
        figures = [grade.verdict, grade.passed, len(report.cases), score]
        writer.writerow([_as_text(grade.name), *figures, *_case_cells(grade, len(report.cases))])
    yield text.getvalue()


def _as_text(name: str) -> str:
    """Puts an apostrophe before what a spreadsheet would take for a formula."""
    return re.sub(_FORMULA_START, r"\1'", one_line(name))


def _case_cells(grade: Grade, cases: int) -> list[str]:
    if grade.solution is None:
        return [""] * cases
    verdicts = (result.verdict for result in grade.solution.results)
    return [verdict if verdict in _OWN_VERDICTS else "" for verdict in verdicts]


def json_document_of(report: GradeReport) -> Iterator[str]:
    return json_document(
        {
            "ok": report.ok,
            "seed": report.run.seed,
            "seconds": report.run.seconds,
            "interrupted": report.run.interrupted,
            "problem": report.problem.name,
            "cases": report.cases,
            "notes": report.notes,
            "errors": report.errors,
            "submitters": (_submitter(report, grade) for grade in report.grades),
        }
    )


def _submitter(report: GradeReport, grade: Grade) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": grade.name,
        "origin": grade.origin,
        "verdict": grade.verdict,
        "passed": grade.passed,
        "score": grade.score,
        "notes": grade.notes,
    }
    if grade.solution is None:
        return fields | {"file": None, "language": None, "compiler_output": "", "cases": []}
    solution = run_json.solution_fields(report.problem, grade.solution)
    fields["file"] = grade.solution.solution.program.path
    return fields | {key: solution[key] for key in ("language", "compiler_output", "cases")}


def file_names(report: GradeReport) -> list[str]:
    """Returns a name for each submitter's file, which is safe and distinct on any system."""
    names: dict[str, str] = {}
    for grade in report.grades:
        stem = re.sub(r'[/\\:*?"<>|]|^[-.]', "_", one_line(grade.name))
        stem = stem.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
        name, number = f"{stem}.txt", 1
        while name.casefold() in names:
            number += 1
            name = f"{stem} ({number}).txt"
        names[name.casefold()] = name
    return list(names.values())
