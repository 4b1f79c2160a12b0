"""Makes the inputs and answers that a standard Polygon package lacks, and caches them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from judge import cache
from judge.checking.verdicts.limits import failure
from judge.engine.judge_case import Submission, judge_case
from judge.engine.progress import Progress
from judge.engine.tool_calls import EMPTY, tool_error
from judge.model.blob import Blob
from judge.model.errors import ToolError
from judge.model.limits import Limits
from judge.model.problem import Case, CaseRecipe, Problem
from judge.model.program import Program
from judge.model.verdict import FAILURES
from judge.process.streams import copy
from judge.version import VERSION
from judge.workers.case_digest import cases_digest
from judge.workers.pool import Pool, perform_all
from judge.workers.worker import Worker

_Call = tuple[Program, tuple[str, ...]]


def with_made_cases(pool: Pool, problem: Problem, progress: Progress) -> Problem:
    """Returns the problem with every input and answer. Raises ToolError if one cannot be made."""
    recipe = problem.recipe
    if recipe is None:
        return problem
    progress.stage(f"{problem.name}: generating its tests")
    inputs = _inputs(pool, recipe, problem.judging.tool_limits)
    cases = [case._replace(input=inputs.get(case.name, case.input)) for case in problem.cases]
    if recipe.main:
        progress.stage(f"{problem.name}: making the answers")
        judging = problem.judging._replace(limits=recipe.limits)
        submission = Submission(judging, recipe.main, keep_output=True, is_trusted=True)
        answers = _answers(pool, submission, [case for case in cases if case.answer is None])
        cases = [case._replace(answer=answers.get(case.name, case.answer)) for case in cases]
    return problem._replace(cases=tuple(cases), recipe=None)


def _inputs(pool: Pool, recipe: CaseRecipe, limits: Limits) -> dict[str, Blob]:
    """Returns the generated inputs by case. A command that writes several is run once."""
    wanted: dict[_Call, dict[str, str]] = {}  # the file of each case
    for name, (program, arguments, file) in recipe.inputs:
        wanted.setdefault((program, arguments), {})[name] = file
    tasks = [_Generate(*call, tuple(files.values()), limits) for call, files in wanted.items()]
    digests = {program: cache.program_digest(program) for program, _ in wanted}
    key = [repr((digests[task.program], task.arguments, task.files)) for task in tasks]
    names = [name for files in wanted.values() for name in files]
    return _cached(names, key, lambda: [b for blobs in perform_all(pool, tasks) for b in blobs])


def _answers(pool: Pool, submission: Submission, cases: Sequence[Case]) -> dict[str, Blob]:
    judging = submission.judging
    tools = [tool.program for tool in (*judging.checkers, judging.interactor) if tool]
    key = [cases_digest(cases), repr(judging._replace(checkers=(), interactor=None))]
    key += map(cache.program_digest, (submission.program, *tools))
    tasks = [_Answer(submission, case) for case in cases]
    return _cached([case.name for case in cases], key, lambda: perform_all(pool, tasks))


def _cached(names: list[str], key: list[str], make: Callable[[], list[Blob]]) -> dict[str, Blob]:
    """Returns a blob for each name, calling `make` only if the cache does not hold them."""

    def fill(folder: Path) -> None:
        for number, blob in enumerate(make()):
            with open(folder / str(number), "wb") as file:
                copy(blob, file)

    folder = cache.entry("package-cases", cache.digest(VERSION, *key), fill)
    paths = (folder / str(number) for number in range(len(names)))
    blobs = (Blob(path.stat().st_size, path=str(path)) for path in paths)
    return dict(zip(names, blobs, strict=True))


class _Generate(NamedTuple):
    """Runs a generator, and returns each of `files`, in which "" stands for its stdout."""

    program: Program
    arguments: tuple[str, ...]
    files: tuple[str, ...]
    limits: Limits

    def perform(self, worker: Worker) -> list[Blob]:
        called = f"with the arguments {' '.join(self.arguments)!r}"
        with worker.sandbox(self.program, self.limits) as sandbox:
            execution, stdout = sandbox.run(EMPTY, self.arguments)
            if failed := failure(execution, self.limits):
                what = f"failed {called}: {failed.message}"
                raise tool_error(worker, self.program, what, execution.stderr)
            blobs = []
            for name in self.files:
                blob = sandbox.left_file(name) if name else stdout
                if blob is None:
                    what = f"wrote no file named {name!r} {called}"
                    raise tool_error(worker, self.program, what, execution.stderr)
                blobs.append(worker.keep(blob))
            return blobs


class _Answer(NamedTuple):
    """Returns the main solution's output, once the checker has accepted it as its own answer."""

    submission: Submission
    case: Case

    def perform(self, worker: Worker) -> Blob:
        result = judge_case(worker, self.submission, self.case)
        if result.verdict in FAILURES or result.output is None:
            raise ToolError(
                f"{self.submission.program.path} got {result.verdict} on {self.case.name} "
                f"({result.message}), so that test has no answer",
                result.stderr.decode(errors="replace"),
            )
        return result.output
