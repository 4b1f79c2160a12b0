"""The text of `judge export`."""

from judge.model.export import ExportReport
from judge.report.table_layout import render_table
from judge.report.text import counted, one_line, paragraph


def render_export(report: ExportReport, *, width: int, colour: bool) -> str:
    table = render_table(["solution", "submission"], report.submissions, width=width, colour=colour)
    summary = (
        f"Wrote {report.folder} with {counted(report.cases, 'case')} and "
        f"{counted(len(report.submissions), 'submission')}, and judged it. Its statement, "
        "problem_statement/problem.en.tex, holds only the title."
    )
    return "\n".join([table, "", *paragraph(one_line(summary), width)])
