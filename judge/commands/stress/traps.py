"""Says what a C or C++ solution trapped on, and where."""

from judge.commands.stress.differential import Check, DifferentialTest, InputResults
from judge.engine.judge_case import Submission, judge_case
from judge.languages.built import Built
from judge.languages.screen.traps import can_trap, diagnosing_program, find_trap
from judge.model.problem import Case
from judge.model.program import Program
from judge.model.result import Evidence, Result
from judge.model.verdict import Verdict
from judge.workers.worker import Worker

# The sanitizers' own time and memory must not end the run before the trap.
_TIME_FACTOR = 5
_MEMORY_FACTOR = 4


def with_traps(
    worker: Worker, test: DifferentialTest, judged: InputResults, trapped: frozenset[str]
) -> InputResults:
    """Fails each suspect that trapped, unless something that did not trap confirms its output."""
    if not (trapped and judged.all_passed):
        return judged
    judges = {each.name for each in test.oracle.programs}
    results = dict(judged.results)
    for suspect in test.suspects:
        others = judges - {suspect.name}
        is_confirmed = results[suspect.name].verdict is Verdict.AC and not (
            others and others <= trapped
        )
        if suspect.name in trapped and not is_confirmed:
            results[suspect.name] = (
                trap_result(worker, test, suspect, judged.case) or results[suspect.name]
            )
    if results == judged.results:
        return judged
    return judged._replace(results=results, check=Check.TRAP)


def trap_result(
    worker: Worker, test: DifferentialTest, program: Program, case: Case
) -> Result | None:
    """Runs a diagnosing build in a fresh process. Returns None unless it traps on the case.

    The result is an RE whose message has the kind of trap, and the user's file and line.
    """
    if not can_trap(program):
        return None
    diagnosing = diagnosing_program(program)
    if not isinstance(worker.build(diagnosing), Built):
        return None  # the sanitizers' libraries are not installed
    limits = test.judging.limits
    limits = limits._replace(
        time_s=limits.time_s * _TIME_FACTOR, memory_mib=limits.memory_mib * _MEMORY_FACTOR
    )
    judging = test.judging.without_checkers()._replace(limits=limits)
    result = judge_case(worker, Submission(judging, diagnosing), case._replace(answer=None))
    if result.verdict is not Verdict.RE or not (trap := find_trap(result.stderr, program)):
        return None
    return Result(Verdict.RE, message=trap.message, evidence=Evidence(stderr=result.stderr))
