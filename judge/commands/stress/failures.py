"""Turns a failing input into the report's failures: one shrunk input for each solution."""

from collections.abc import Iterator

from judge.commands.failure_details import Run, with_details
from judge.commands.stress.differential import DifferentialTest, InputResults
from judge.commands.stress.events import FailingInput
from judge.commands.stress.shrink import Shrink, Shrunk, StopRequest, editable_source
from judge.engine.progress import Progress
from judge.model.draft import is_draft
from judge.model.errors import JudgeError
from judge.model.problem import Problem
from judge.model.program import Program
from judge.model.stress import Failure, StressReport
from judge.workers.pool import Pool, TaskGroup


def with_failures(
    pool: Pool,
    report: StressReport,
    test: DifferentialTest,
    found: FailingInput,
    shrink_seconds: float,
    progress: Progress,
) -> StressReport:
    """Shrinks the input for each suspect that failed on it. After Ctrl-C, keeps the best so far."""
    found_bytes = found.judged.case.input.size
    failures = {each.solution: each for each in _failures(test, found.judged, found_bytes)}
    unshrunk = set(failures) if shrink_seconds else set()
    stop = StopRequest()
    try:
        for suspect in test.suspects:
            if suspect.name not in unshrunk:
                continue
            task = Shrink(test, suspect, found, shrink_seconds, stop)
            shrunk, is_editable = _shrink_somehow(pool, report.problem, task, progress)
            is_smaller = shrunk.judged.case.input.size < found_bytes
            # Peers that differ from each other all fail on the one input.
            for failure in _failures(test, shrunk.judged, found_bytes):
                if failure.solution in unshrunk:
                    unshrunk.remove(failure.solution)
                    failures[failure.solution] = failure._replace(
                        note=shrunk.note, was_shrunk=is_editable and is_smaller
                    )
            if stop.is_set():
                raise KeyboardInterrupt

        programs = {program.name: program for program in test.suspects}
        runs = [Run(programs[name], each.case, each.result) for name, each in failures.items()]
        results, notes = with_details(pool, report.problem, runs)
        for name, result in zip(failures, results, strict=True):
            failures[name] = failures[name]._replace(result=result)
        report = report._replace(notes=(*report.notes, *notes))
    except (KeyboardInterrupt, JudgeError) as error:
        cause = str(error) or "interrupted"
        for name in unshrunk:
            failures[name] = failures[name]._replace(note=f"not shrunk: {cause}")
        report = report._replace(interrupted=isinstance(error, KeyboardInterrupt))
    return report._replace(failures=tuple(failures.values()))


def _shrink_somehow(
    pool: Pool, problem: Problem, task: Shrink, progress: Progress
) -> tuple[Shrunk, bool]:
    """Shrinks by the constraints or the generator's choices, or else by a learned format.

    Also returns whether the input was edited, and is not just the smallest of several.
    """
    found, constraints = task.found, task.test.input_rules.constraints
    if is_draft(constraints) and not (found.source and found.source.generator.is_constraints):
        task = _with_constraints(task, None)  # a draft may not be able to read this input
    own = None
    if source := editable_source(task.test, found):
        own = _shrink(pool, task, progress)
        is_stuck = own.note and own.judged.case.input == found.judged.case.input
        if source.generator.is_constraints or not is_stuck or task.stop.is_set():
            return own, True

    from judge.commands.stress.learned_format import learn_format
    from judge.inputs.infer.draft import NoFormat

    progress.stage(f"{task.suspect.name} failed; learning the format of the input")
    try:
        learned = learn_format(pool, problem, found)
    except NoFormat as error:
        if own is None:
            own = (
                _shrink(pool, task, progress)
                if found.source
                else Shrunk(found.judged, "not shrunk")
            )
        return own._replace(note=f"{own.note}: {error}; add a constraints.py"), False
    shrunk = _shrink(pool, _with_constraints(task, learned.constraints), progress)
    return shrunk._replace(note=shrunk.note or learned.note), True


def _with_constraints(task: Shrink, constraints: Program | None) -> Shrink:
    rules = task.test.input_rules._replace(constraints=constraints)
    found = task.found._replace(test=task.found.test._replace(input_rules=rules))
    return task._replace(test=task.test._replace(input_rules=rules), found=found)


def _shrink(pool: Pool, task: Shrink, progress: Progress) -> Shrunk:
    """Waits for the task. A first Ctrl-C asks it to finish early, and a second one raises."""
    tasks: TaskGroup[None, Shrunk] = TaskGroup(pool)
    tasks.submit(task, None)
    try:
        progress.stage(f"{task.suspect.name} failed; shrinking the input")
        return tasks.take()[1]
    except KeyboardInterrupt:
        task.stop.set()
        if not tasks.pending:
            raise
        progress.stage("confirming the smallest input so far; Ctrl-C again skips this")
        return tasks.take()[1]


def _failures(test: DifferentialTest, judged: InputResults, found_bytes: int) -> Iterator[Failure]:
    for suspect in test.suspects:
        if result := judged.failure_of(suspect):
            yield Failure(suspect.name, judged.case, result, found_bytes)
