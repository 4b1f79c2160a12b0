"""Predicts, from a series of measurements, whether a solution fits the limits at full size."""

from judge.commands.scale.fit import MEMORY_NOISE, fit
from judge.commands.scale.series import Series
from judge.model.limits import Limits
from judge.model.scale import Curve, Fit, Point
from judge.model.verdict import Verdict

_BEYOND = 4  # with no largest size, the prediction is at this multiple of the last one measured


def predict(name: str, series: Series, largest: int | None, limits: Limits) -> Curve:
    curve = _fitted(name, series, largest)
    known = list(series.points)
    if largest and curve.predicted:
        known.append(curve.predicted)

    if series.failure:
        size, result = series.failure
        if result.verdict is not Verdict.TLE:
            note = f"{result.verdict} at size {size:,}: {result.message}"
            return curve._replace(fits=False, breaks=result.verdict, note=note)
        known.append(Point(size, result.cpu_s, result.memory_mib))
        if not curve.predicted or 1.5 * curve.time.at(size) < result.cpu_s:
            # The curve does not explain this run, so it can give no more than a lower bound.
            note = f"its time jumps: a run at size {size:,} was stopped after {result.wall_s:.1f} s"
            curve = curve._replace(time=Fit(result.cpu_s), predicted=None, note=note)

    if largest is None:
        return curve
    if any(point.cpu_s > limits.time_s for point in known):
        return curve._replace(fits=False, breaks=Verdict.TLE)
    if any(point.memory_mib > limits.memory_mib for point in known):
        return curve._replace(fits=False, breaks=Verdict.MLE)
    return curve._replace(fits=True) if curve.predicted else curve


def _fitted(name: str, series: Series, largest: int | None) -> Curve:
    points = series.points
    if not points:
        return Curve(name, note=series.note)
    time = fit([(each.size, each.cpu_s) for each in points])
    memory = fit([(each.size, each.memory_mib) for each in points], MEMORY_NOISE)
    size = largest or _BEYOND * points[-1].size
    predicted = None
    if size <= points[-1].size:
        predicted = points[-1]
    elif time.classes:
        predicted = Point(size, time.at(size), memory.at(size))
    return Curve(name, points, time, memory, predicted, note=series.note)
