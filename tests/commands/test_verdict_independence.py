"""A verdict depends only on the solution, the case and the problem."""

from hypothesis import given, settings
from hypothesis import strategies as st

import judge
from judge import Verdict
from judge.commands.options import SessionOptions
from judge.commands.show import ShowOptions, show
from judge.engine.progress import SILENT

NUMBERS = (1, 2, 3)
BEHAVIOURS = {
    "right": "print(n)",
    "wrong": "print(n + 10)",
    "crash": "raise SystemExit(3)",
    "slow": "for _ in range(10**9): pass",
}
CHECKERS = {
    "none": None,
    "alone": "def check(text, output, answer): return output.split() == text.split()",
    "with answer": "def check(_, output, answer): return output.split() == (answer or '').split()",
}

behaviours = st.sampled_from(["right"] * 6 + list(BEHAVIOURS))
solutions = st.tuples(st.tuples(*[behaviours] * len(NUMBERS)), st.booleans())
workspaces = st.fixed_dictionaries(
    {
        "solutions": st.lists(solutions, min_size=2, max_size=3),
        "answered": st.sets(st.sampled_from(NUMBERS), max_size=2),
        "checker": st.sampled_from(list(CHECKERS)),
        "has_reference": st.booleans(),
    }
)


def save(root, solutions, answered, checker, has_reference):
    files = {"cases/p/problem.toml": "time_limit = 0.1\n"}
    if has_reference:
        files["cases/p/problem.toml"] += 'reference = "s0"\n'
    if CHECKERS[checker]:
        files["cases/p/checker.py"] = CHECKERS[checker]
    files |= {f"cases/p/g/{n}.in": f"{n}\n" for n in NUMBERS}
    files |= {f"cases/p/g/{n}.ans": f"{n}\n" for n in answered}
    for index, (by_case, may_fail) in enumerate(solutions):
        lines = ["# judge: expect AC WA RE TLE"] if may_fail and index else []
        lines.append("n = int(input())")
        for number, behaviour in zip(NUMBERS, by_case, strict=True):
            lines.append(f"if n == {number}:\n    {BEHAVIOURS[behaviour]}")
        files[f"solutions/p/s{index}.py"] = "\n".join(lines)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def judged(problem):
    """The verdict of each solution on each case that it ran on."""
    return {
        (solution.name, case.name): result.verdict
        for solution in problem.solutions
        for case, result in zip(problem.cases, solution.results, strict=True)
        if result.verdict is not Verdict.SKIP
    }


@settings(max_examples=25)
@given(workspaces, st.integers(0, 1), st.sampled_from(NUMBERS))
def test_filters_jobs_and_commands_change_no_verdict(tmp_path_factory, workspace, chosen, number):
    root = tmp_path_factory.mktemp("workspace")
    save(root, **workspace)
    name, case = f"s{chosen}.py", f"g/{number}"
    whole = judged(judge.run("p", cwd=root, all_cases=True, jobs=2).problems[0])

    for options in (
        {"jobs": 1},
        {"solutions": name, "jobs": 4},
        {"solutions": name, "cases": case},
    ):
        part = judged(judge.run("p", cwd=root, **options).problems[0])
        assert part and part.items() <= whole.items(), options

    with show(ShowOptions(SessionOptions(("p",), str(root)), case), SILENT) as shown:
        assert judged(shown.run) == {key: each for key, each in whole.items() if key[1] == case}

    if number not in workspace["answered"]:  # stress never has an answer file
        assert_stress_agrees(root, name, number, whole)


def assert_stress_agrees(root, name, number, whole):
    (root / "generators/p").mkdir(parents=True)
    (root / "generators/p/only.py").write_text(
        f"def generate(rng): return '{number}' + ' ' * rng.randrange(4)"
    )
    try:
        report = judge.stress("p", solutions=name, cwd=root, count=3, seed=1, save=False)
    except judge.InputError as error:
        assert "is the reference" in str(error) or "nothing to compare with" in str(error)
        return
    in_run = whole[name, f"g/{number}"]
    if report.failures:
        assert report.failures[0].result.verdict is in_run
    elif report.errors:  # there was no answer
        assert in_run in (Verdict.JE, Verdict.RAN)
    else:
        assert in_run in (Verdict.AC, Verdict.RAN)
