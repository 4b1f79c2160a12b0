"""The text of `judge infer`."""

from judge.model.draft import InferReport
from judge.report.text import counted, one_line, paragraph


def render_infer(report: InferReport, *, width: int, colour: bool) -> str:
    """Shows the draft. One that was not saved stands alone, so that it can be redirected."""
    if report.saved_as is None:
        return report.text.rstrip()
    learned = " and ".join(filter(None, (counted(report.cases, "case"), report.statement)))
    summary = f"Made {report.saved_as} from {learned}."
    if report.todos:
        summary += f" It leaves {counted(len(report.todos), 'constraint')} as TODO."
    return "\n".join([report.text, *paragraph(one_line(summary), width)])
