"""Checks a prediction against inputs in which the lengths that were kept minimal are maximal."""

from judge.commands.scale.measure import Measure
from judge.commands.scale.sized_inputs import SizedInputs
from judge.model.program import Program
from judge.model.scale import Curve
from judge.model.verdict import RUN_FAILURES
from judge.workers.pool import Pool, perform_all

_SECONDS = 0.3  # after which no further shape is begun


def confirm_fit(pool: Pool, inputs: SizedInputs, program: Program, curve: Curve) -> Curve:
    """Rechecks a prediction that the solution fits the limits, and returns the updated curve.

    Some lengths, such as the number of tests, were kept at their minimum while the size grew. This
    runs the solution with those at their maximum. `fits` becomes False if that run fails, and None
    if there is no such valid input.
    """
    axis = inputs.axis
    if not (curve.fits and axis and axis.held_low):
        return curve
    swapped = inputs._replace(axis=axis._replace(is_swapped=True))
    judging, shapes = inputs.source.judging, tuple(range(inputs.shapes))
    task = Measure(swapped, judging, program, inputs.largest, shapes, _SECONDS, 0)
    [measurement] = perform_all(pool, [task])
    where = f"with {' and '.join(axis.held_low)} as large as allowed"
    if measurement is None:
        return curve._replace(fits=None, other_extreme=f"no valid input was found {where}")
    result = measurement.result
    if result.verdict in RUN_FAILURES:
        remark = f"{where}, it got {result.verdict}"
        return curve._replace(fits=False, breaks=result.verdict, other_extreme=remark)
    return curve._replace(other_extreme=f"{where}, it took {result.cpu_s:.2f} s")
