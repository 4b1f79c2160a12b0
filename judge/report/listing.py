"""A problem's files and settings, as `judge list` shows them."""

from collections import Counter

from judge.model.broken_problem import BrokenProblem
from judge.model.problem import Problem, Solution
from judge.model.verdict import FAILURES, Verdict
from judge.report.table_layout import render_table
from judge.report.text import counted, labelled, one_line, paragraph

_LABEL_WIDTH = 11


def render_problem(problem: Problem, width: int) -> str:
    if isinstance(problem, BrokenProblem):
        error = labelled("error", paragraph(problem.error, width - _LABEL_WIDTH), _LABEL_WIDTH)
        return "\n".join([one_line(problem.name), *error])
    judging = problem.judging
    tools = [tool.program for tool in (*judging.checkers, judging.interactor) if tool]
    tools += filter(None, (problem.constraints, *[v.program for v in problem.validators]))
    stored = Counter(case.group or "(top level)" for case in problem.cases)
    time_limit = "derived time" if problem.time_rule else f"{judging.limits.time_s:g} s"
    kind = "interactive" if judging.interactor else "stdin and stdout"
    if judging.passes > 1:
        kind += f", up to {judging.passes} passes"
    facts = [
        ("style", f"function {judging.function}" if judging.function else kind),
        ("limits", f"{time_limit}, {judging.limits.memory_mib:g} MiB"),
        ("cases", ", ".join(f"{group} ({count:,})" for group, count in stored.items()) or "none"),
        ("generated", ", ".join(f"{each.name} ({each.cases:,})" for each in problem.generators)),
        ("tools", ", ".join(tool.name for tool in (*tools, problem.visualizer) if tool)),
        *[("note", note) for note in problem.notes],
    ]
    lines = [one_line(": ".join(dict.fromkeys(filter(None, (problem.name, problem.title)))))]
    for label, text in facts:
        if text:
            lines += labelled(label, paragraph(text, width - _LABEL_WIDTH), _LABEL_WIDTH)
    rows = [
        (
            f"{solution.name} (reference)" if solution.name == problem.reference else solution.name,
            solution.program.language.name,
            _expected(solution),
        )
        for solution in problem.solutions
    ]
    headers = (counted(len(rows), "solution"), "language", "expected")
    return "\n".join([*lines, "", render_table(headers, rows, width=width)])


def _expected(solution: Solution) -> str:
    general = [rule.permitted for rule in solution.expectations if rule.cases is None]
    permitted = FAILURES.intersection(*general)
    return " ".join(verdict for verdict in Verdict if verdict in permitted) or Verdict.AC
