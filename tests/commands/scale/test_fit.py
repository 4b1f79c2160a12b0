import math
from random import Random

import pytest

from judge.commands.scale.fit import fit

CURVES = {
    "log n": (lambda n: 0.01 * math.log(n), [4**k for k in range(15)]),
    "n": (lambda n: 1e-7 * n, [2**k for k in range(24)]),
    "n log n": (lambda n: 1e-8 * n * math.log(n), [2**k for k in range(23)]),
    "n^2": (lambda n: 1e-8 * n * n + 1e-6 * n, [round(1.5**k) for k in range(1, 24)]),
    "n^3": (lambda n: 1e-8 * n**3, [round(1.3**k) for k in range(2, 24)]),
    "exponential": (lambda n: 1e-7 * 2**n, range(1, 24)),
}


def noisy(curve, sizes, seed=0):
    rng = Random(seed)
    return [(n, (0.001 + curve(n)) * rng.uniform(1, 1.1)) for n in sizes]


@pytest.mark.parametrize("growth", CURVES)
@pytest.mark.parametrize("seed", range(5))
def test_names_the_class_and_predicts_beyond_it(growth, seed):
    curve, sizes = CURVES[growth]
    fitted = fit(noisy(curve, sizes, seed))
    assert fitted.classes[0] == growth or {*fitted.classes} == {"n", "n log n"}
    assert 0.5 < fitted.at(4 * sizes[-1]) / curve(4 * sizes[-1]) < 2


def test_a_short_range_leaves_close_classes_undecided():
    fitted = fit(noisy(lambda n: 1e-7 * n, [1, 2, 4, 50_000, 100_000, 200_000]))
    assert {*fitted.classes} == {"n", "n log n"}


def test_flat_times_are_constant_only_if_linear_growth_would_have_shown():
    assert fit(noisy(lambda n: 0, [1, 10, 100, 1000])).classes == ()
    assert fit(noisy(lambda n: 0.05, [1, 10**3, 10**6, 10**9])).classes[0] == "1"


def test_growth_between_the_classes_is_predicted_by_its_exponent():
    fitted = fit(noisy(lambda n: 1e-6 * n**0.5, [4**k for k in range(21)]))
    assert fitted.is_loose
    assert fitted.at(10**18) == pytest.approx(1000, rel=0.5)


def test_an_exponential_prediction_stays_finite():
    assert math.isfinite(fit(noisy(*CURVES["exponential"])).at(10**9))
