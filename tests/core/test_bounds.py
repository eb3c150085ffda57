import math
from decimal import Decimal

import mpmath as mp
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statlearn_core import InputError, bounds
from statlearn_core.exact.digits import precision
from statlearn_core.theory.bounds import BOUNDS
from support import reference

mp.mp.dps = 400
TIGHT = BOUNDS["consistent"].tighter

# Each bound as the syllabus states it: true where n examples suffice.
HOLDS = {
    "consistent": lambda n, e, p, c: n >= (c + mp.log(1 / p)) / e,
    "hoeffding": lambda n, e, p, c: 2 * mp.exp(c) * mp.exp(-2 * n * e**2) <= p,
    "vapnik": lambda n, e, p, d: (
        n >= d and mp.sqrt((d * (mp.log(2 * n / d) + 1) - mp.log(p / 4)) / n) <= e
    ),
    "vc_growth": lambda n, e, p, d: mp.sqrt(8 / n * mp.log(4 * ((2 * n) ** d + 1) / p)) <= e,
    "vc_consistent": lambda n, e, p, d: n >= (4 * mp.log(2 / p, 2) + 8 * d * mp.log(13 / e, 2)) / e,
    "hoeffding_one_sided": lambda n, e, p, c: mp.exp(c) * mp.exp(-2 * n * e**2) <= p,
    "rademacher": lambda n, e, p, d: (
        mp.sqrt(2 * mp.log(2 * n * (n**d + 1)) / n) + mp.sqrt(2 / n * mp.log(1 / p)) + 1 / n <= e
    ),
    "parrondo": lambda n, e, p, d: mp.sqrt((2 * e + mp.log(6 * ((2 * n) ** d + 1) / p)) / n) <= e,
    "devroye": lambda n, e, p, d: (
        mp.sqrt((4 * e * (1 + e) + mp.log(4 * ((n**2) ** d + 1) / p)) / (2 * n)) <= e
    ),
    "tight": lambda n, e, p, c: mp.exp(c) * (1 - e) ** n <= p,
}


def holds(bound, *quantities):
    return HOLDS[bound](*(mp.mpf(str(value)) for value in quantities))


def capacity(bound, value):
    return {"vc_dim" if BOUNDS[bound].uses_vc_dim else "ln_h": value}


names = st.sampled_from(list(BOUNDS))
probabilities = st.sampled_from([1e-9, 1e-4, 0.01, 0.05, 0.1, 0.37, 0.9])
capacities = st.sampled_from([1, 2, 3, 17, 1000, 10**6])


@pytest.mark.parametrize("case", reference("sample_sizes"))
def test_reference_sample_sizes(case):
    given = {key: case[key] for key in ("epsilon", "delta", "ln_h", "vc_dim") if key in case}
    n = bounds.sample_size(case["bound"], **given)
    assert type(n) is int
    assert n == case["n"]


@given(names, probabilities, probabilities, capacities)
def test_the_sample_size_is_the_least_that_suffices(bound, epsilon, delta, c):
    n = bounds.sample_size(bound, epsilon=epsilon, delta=delta, **capacity(bound, c))
    assert holds(bound, n, epsilon, delta, c)
    assert not holds(bound, n - 1, epsilon, delta, c)


@given(names, probabilities, probabilities, capacities)
def test_solving_and_substituting_back_agree(bound, epsilon, delta, c):
    n = bounds.sample_size(bound, epsilon=epsilon, delta=delta, **capacity(bound, c))
    reached = bounds.epsilon(bound, n=n, delta=delta, **capacity(bound, c))
    assert reached <= epsilon
    assert holds(bound, n, reached * (1 + 1e-12), delta, c)
    assert not holds(bound, n, reached * (1 - 1e-12), delta, c)


@given(st.sampled_from([*BOUNDS.values(), TIGHT]), probabilities, probabilities, capacities)
def test_delta_and_capacity_sit_on_the_edge_of_the_bound(bound, epsilon, delta, c):
    with precision(90):
        e, ln_delta, c = Decimal(str(epsilon)), Decimal(str(delta)).ln(), Decimal(c)
        n = Decimal(bound.sample_size(e, ln_delta, c) + 5)
        risk, most = bound.ln_delta(n, e, c).exp(), bound.capacity(n, e, ln_delta)
        nudge = Decimal("1e-30")
        assert holds(bound.id, n, e, risk * (1 + nudge), c)
        assert not holds(bound.id, n, e, risk * (1 - nudge), c)
        assert holds(bound.id, n, e, delta, most if bound.uses_vc_dim else most - nudge)
        assert not holds(bound.id, n, e, delta, most + (1 if bound.uses_vc_dim else nudge))


@pytest.mark.parametrize(
    ("bound", "epsilon"),
    [("vc_growth", 0.632), ("rademacher", 0.331), ("parrondo", 0.224), ("devroye", 0.215)],
)
def test_four_bounds_at_ten_thousand_examples(bound, epsilon):
    assert round(bounds.epsilon(bound, n=10_000, delta=0.05, vc_dim=50), 3) == epsilon


@pytest.mark.parametrize("bound", BOUNDS)
@pytest.mark.parametrize("c", [1, 2, 7])
def test_no_smaller_sample_suffices_where_a_bound_first_rises(bound, c):
    n = bounds.sample_size(bound, epsilon=0.999, delta=0.999, **capacity(bound, c))
    with mp.workdps(30):
        enough = [size for size in range(1, n + 20) if holds(bound, size, 0.999, 0.999, c)]
    assert enough == list(range(n, n + 20))


def test_a_shortfall_is_not_squared_into_a_guarantee():
    with precision(50):
        assert BOUNDS["rademacher"].ln_delta(Decimal(100), Decimal("0.1"), Decimal(50)) > 0


def test_a_sample_size_beyond_floats_is_right_to_its_last_digit():
    n = bounds.sample_size("consistent", epsilon=1e-12, delta=0.05, ln_h=7.4e300)
    assert n == 74 * 10**311 + 2995732273554


def test_exact_ties_are_not_rounded_up():
    # (4·log₂4 + 8·3·log₂16)/0.8125 = 128, and 2⁻³ = 0.125.
    assert bounds.sample_size("vc_consistent", epsilon=0.8125, delta=0.5, vc_dim=3) == 128
    with precision(60):
        assert TIGHT.sample_size(Decimal("0.5"), Decimal("0.125").ln(), Decimal(0)) == 3


def test_a_bound_that_says_nothing_is_infinite():
    assert bounds.epsilon("vapnik", n=10, delta=0.05, vc_dim=100) == math.inf
    assert {bounds.epsilon("devroye", n=n, delta=0.05, vc_dim=1) for n in (1, 2, 3)} == {math.inf}
    assert bounds.epsilon("consistent", n=3, delta=0.05, ln_h=10) == math.inf


@pytest.mark.parametrize(
    ("bound", "arguments", "message"),
    [
        ("vapnik", {"ln_h": 3}, "vc_dim alone, got ln_h"),
        ("consistent", {}, "ln_h alone, got neither"),
        ("consistent", {"ln_h": -1}, "at least 0, got -1"),
        ("consistent", {"ln_h": 1, "epsilon": 1}, "epsilon must be above 0 and below 1, got 1"),
        ("consistent", {"ln_h": 1, "delta": math.nan}, "delta must be a finite number"),
        ("vapnik", {"vc_dim": 2.5}, "vc_dim must be a whole number"),
        ("occam", {"ln_h": 1}, "bound must be one of"),
    ],
)
def test_bad_arguments(bound, arguments, message):
    with pytest.raises(InputError, match=message):
        bounds.sample_size(bound, **{"epsilon": 0.1, "delta": 0.1, **arguments})
