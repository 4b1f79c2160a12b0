"""A local judge for competitive programming: many solutions, many cases, one table.

    report = judge.run("all")
    assert report.ok

Each name is imported on first use, since the processes that run solutions import this package too.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from judge.api.audit import audit
    from judge.api.export import export
    from judge.api.grade import grade
    from judge.api.infer import infer
    from judge.api.run import run
    from judge.api.scale import scale
    from judge.api.stress import stress
    from judge.loaders.overrides import Overrides
    from judge.model.audit import AuditReport
    from judge.model.draft import InferReport
    from judge.model.errors import InputError, JudgeError
    from judge.model.export import ExportReport
    from judge.model.grade import Grade, GradeReport, NoVerdict
    from judge.model.problem import Case
    from judge.model.result import ProblemReport, Result, RunReport, SolutionReport
    from judge.model.scale import ScaleReport
    from judge.model.stress import StressReport
    from judge.model.verdict import Verdict

__all__ = [
    "AuditReport",
    "Case",
    "ExportReport",
    "Grade",
    "GradeReport",
    "InferReport",
    "InputError",
    "JudgeError",
    "NoVerdict",
    "Overrides",
    "ProblemReport",
    "Result",
    "RunReport",
    "ScaleReport",
    "SolutionReport",
    "StressReport",
    "Verdict",
    "audit",
    "export",
    "grade",
    "infer",
    "run",
    "scale",
    "stress",
]

_HOMES = {
    "audit": "api.audit",
    "export": "api.export",
    "grade": "api.grade",
    "infer": "api.infer",
    "run": "api.run",
    "scale": "api.scale",
    "stress": "api.stress",
    "Overrides": "loaders.overrides",
    "InputError": "model.errors",
    "JudgeError": "model.errors",
    "Grade": "model.grade",
    "GradeReport": "model.grade",
    "NoVerdict": "model.grade",
    "ProblemReport": "model.result",
    "Result": "model.result",
    "RunReport": "model.result",
    "SolutionReport": "model.result",
    "AuditReport": "model.audit",
    "ExportReport": "model.export",
    "InferReport": "model.draft",
    "ScaleReport": "model.scale",
    "StressReport": "model.stress",
    "Case": "model.problem",
    "Verdict": "model.verdict",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'judge' has no attribute {name!r}")
    return getattr(__import__(f"judge.{_HOMES[name]}", fromlist=[name]), name)
