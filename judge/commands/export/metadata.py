"""problem.yaml, the time limit, and a statement that holds the title."""

import math
import re
from uuid import uuid4

from judge.commands.export.files import Files, as_yaml
from judge.model.result import ProblemReport

_USUAL_MULTIPLIER = 5
_DEFAULT_CODE_KIB = 128
_TEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}


def metadata_files(
    run: ProblemReport, default_flags: list[str] | None, *, checker_scores: bool
) -> Files:
    """Returns the files. `default_flags` is None if the package has its own output validator."""
    problem, limits = run.problem, run.problem.judging.limits
    title = problem.title or problem.name
    values: dict[str, object] = {"name": title, "uuid": str(uuid4())}
    if problem.scoring:
        values |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
    if default_flags is None:
        kinds = {"custom": True, "interactive": problem.judging.interactor, "score": checker_scores}
        values["validation"] = " ".join(kind for kind, applies in kinds.items() if applies)
    elif default_flags:
        values["validator_flags"] = " ".join(default_flags)
    code_bytes = max(sum(len(f) for _, f in each.solution.program.files) for each in run.solutions)
    values["limits"] = {
        "memory": math.ceil(limits.memory_mib),
        "output": math.ceil(limits.output_mib),
        "code": max(_DEFAULT_CODE_KIB, math.ceil(code_bytes / 1024)),
        "time_multiplier": _time_multiplier(run),
    }
    tex_title = re.sub(r"[\\~^{}$&#%_]", lambda found: _TEX.get(found[0], f"\\{found[0]}"), title)
    return {
        "problem.yaml": as_yaml(values),
        ".timelimit": f"{limits.time_s:g}\n".encode(),
        "problem_statement/problem.en.tex": f"\\problemname{{{tex_title}}}\n".encode(),
    }


def _time_multiplier(run: ProblemReport) -> int:
    """Returns a multiplier that keeps the limit which problemtools derives near the real one."""
    accepted = [each for each in run.solutions if each.solution.must_not_fail]
    slowest_s = max((result.cpu_s for each in accepted for result in each.results), default=0)
    room = run.problem.judging.limits.time_s / max(slowest_s, 0.001)
    return max(1, min(_USUAL_MULTIPLIER, int(room)))
