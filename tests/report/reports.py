"""Builds reports from the model's types."""

from judge.model.blob import Blob
from judge.model.problem import Case, Problem, Solution
from judge.model.program import Language, Program
from judge.model.result import (
    Evidence,
    Excerpt,
    ProblemReport,
    Result,
    RunReport,
    SolutionReport,
)
from judge.model.verdict import FAILURES, Expectation, Verdict, strongest

PYTHON = Language("python", (".py",), ("python",))
HOSTILE = "<script>window.planted=1</script>\"'&|`*_[a](b)\x1b[31m\x00\r\n\udcff\ufffe\u202e]]>"


def cases(groups):
    """Cases from the size of each group."""
    return tuple(
        Case(f"{group}/{number}", group, Blob.of(b"3 4 %d\n" % number), origin=f"seed {number}")
        for group, size in groups.items()
        for number in range(1, size + 1)
    )


def wrong(answer=b"dllrl\n", output=b"dllrr\n", **evidence):
    """A wrong answer, with up to 200 bytes on each side of its first difference."""
    pairs = enumerate(zip(answer, output, strict=False))
    at = next((index for index, (a, b) in pairs if a != b), min(len(answer), len(output)))
    start = max(0, at - 200)
    expected, actual = (
        Excerpt(data[start : at + 200], start, len(data), data[:start].count(b"\n") + 1, at - start)
        for data in (answer, output)
    )
    proof = Evidence(expected, actual, **evidence)
    return Result(Verdict.WA, 0.002, 0.003, 9.5, "token 1 differs", evidence=proof)


def solution(name, results, expect=(), **fields):
    """`results` holds Results, or verdicts by name."""
    results = tuple(
        Result(Verdict(r), 0.012, 0.015, 9.5) if isinstance(r, str) else r for r in results
    )
    expect = tuple(map(Verdict, expect))
    rule = Expectation(frozenset({Verdict.AC, *expect}), frozenset(expect))
    unexpected = FAILURES - rule.permitted
    culprit = next((i for i, result in enumerate(results) if result.verdict in unexpected), None)
    return SolutionReport(
        Solution(Program(name, PYTHON, name, ((name, b""),)), (rule,)),
        results,
        strongest(result.verdict for result in results),
        expect or (Verdict.AC,),
        ok=culprit is None,
        culprit=culprit,
    )._replace(**fields)


def problem(cases, solutions, name="maze", title="", reference=None, **fields):
    stored = Problem(name, tuple(s.solution for s in solutions), cases)
    stored = stored._replace(title=title, reference=reference)
    return ProblemReport(stored, cases, tuple(solutions), rerun=("judge", "run", name), **fields)


def run(*problems, **fields):
    return RunReport(problems, seconds=0.25, **fields)


def typical(**evidence):
    failure = wrong(**evidence)
    solutions = [
        solution("bfs.py", ["AC"] * 6),
        solution("closed_form.py", ["AC"] * 6),
        solution("greedy.py", ["AC", failure, "AC", failure, "AC", failure]),
        solution(
            "slow.py", ["AC"] * 3 + [Result(Verdict.TLE, 2.1, 2.2, 30), "SKIP", "SKIP"], ["TLE"]
        ),
    ]
    groups = cases({"sample": 2, "large": 4})
    return run(problem(groups, solutions, title="Maze escape", reference="closed_form.py"))


def hostile():
    """Markup, control bytes and bad UTF-8 in every place that a user's text can reach."""
    data = HOSTILE.encode("utf-8", "surrogateescape")
    failure = wrong(data, b"x" + data, stderr=data, transcript=((True, data), (False, data)))
    failure = failure._replace(message=HOSTILE, worker=HOSTILE)
    case = Case(HOSTILE, HOSTILE, Blob.of(data), origin=HOSTILE)
    solutions = [
        solution(HOSTILE, [failure]),
        solution(HOSTILE + "2", ["AC"], ["TLE"], ok=False, unmet=HOSTILE),
    ]
    texts = {"notes": (HOSTILE,), "errors": (HOSTILE,)}
    return run(problem((case,), solutions, HOSTILE, HOSTILE, HOSTILE, **texts), notes=(HOSTILE,))
