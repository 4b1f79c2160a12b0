"""Turns a failing input into the report's failures: one shrunk input for each solution."""

from collections.abc import Iterator

from judge.commands.failure_details import Run, with_details
from judge.commands.stress.batch import FailingInput
from judge.commands.stress.differential import DifferentialTest, InputResults
from judge.commands.stress.shrink import Shrink, Shrunk, StopRequest, editable_source
from judge.engine.progress import Progress
from judge.model.errors import JudgeError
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
    is_editable = editable_source(test, found) is not None
    stop = StopRequest()
    try:
        for suspect in test.suspects:
            if suspect.name not in unshrunk:
                continue
            shrunk = _shrink(pool, Shrink(test, suspect, found, shrink_seconds, stop), progress)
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
