"""The fitted polynomial's value at a new x, worked out from its coefficients."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

import numpy as np

from statlearn_app.contract.query import Answer, Query, Scoring, as_meant, within_error
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Region, Rings, vertical
from statlearn_app.labs.overfitting.common.fits import ValidatedFits
from statlearn_app.labs.overfitting.common.twins import rough
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.exact_numbers import Line, Written, polynomial, symbols
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.numbers import rounded, subscript, superscript
from statlearn_app.text.worked_sums import Sum, Writer, joined, stated
from statlearn_core import InputError
from statlearn_core.exact.decimals import decimal_value
from statlearn_core.learners.exact_fit import exact_coefficients
from statlearn_core.learners.polynomials import PolynomialFit

_MOST_EXACT_POINTS, _HIGHEST_EXACT_DEGREE = 20, 5
_DOUBT = 1e-10  # of a value in floats, as a share
_BEYOND = Markup("This x is outside the points’ range, so the fit extrapolates.")


def origin_for(fit: PolynomialFit) -> float:
    """Far from 0, rounded coefficients of plain powers of x would give another curve."""
    return float(rounded(fit.centre, 6)) if abs(fit.centre) > 3 * fit.spread else 0


def _power(name: str, power: int) -> str:
    return name + superscript(power) if power > 1 else name if power else ""


@lru_cache(maxsize=4)
def _in_fractions(points: PointSet, degree: int) -> tuple[list[Fraction], Written] | None:
    """The coefficients and the polynomial, if they are short."""
    x, y = ([*map(as_meant, column)] for column in points.xy.T.tolist())
    found = exact_coefficients(x, y, degree)
    written = polynomial([(found[k], _power("x", k)) for k in range(degree, -1, -1)])
    return (found, written) if written else None


def _exactly(state: State, x: Fraction) -> tuple[Sum, list[Line]] | None:
    if (
        state.ridge
        or len(state.points) > _MOST_EXACT_POINTS
        or state.degree > _HIGHEST_EXACT_DEGREE
    ):
        return None
    if (known := _in_fractions(state.points, state.degree)) is None:
        return None
    (constant, *rest), written = known
    powers = [x**k for k in range(state.degree, 0, -1)]
    return Sum.of(rest[::-1], powers, constant), [symbols("f(x) = ") + written]


def _in_floats(degree: int, fit: PolynomialFit, x: Fraction) -> tuple[Sum, list[Line]]:
    origin = origin_for(fit)
    shifted, name = x - decimal_value(origin), "u" if origin else "x"
    with np.errstate(all="ignore"):
        constant, *rest = fit.coefficients(degree, origin).tolist()
    value = float(fit.by_degree(np.array([float(x)]))[degree, 0])
    if not all(map(math.isfinite, (value, constant, *rest))):
        raise InputError("the polynomial's numbers are too large")
    terms = [f"w{subscript(k)}{_power(name, k)}" for k in sorted({degree, min(degree, 1), 0})[::-1]]
    if degree > 2:
        terms.insert(1, "…")
    form = symbols("f(x) = ") + joined(map(symbols, terms), " + ")
    if origin:
        shift = Writer().number(decimal_value(abs(origin)))
        form += symbols(f", u = x {'−' if origin > 0 else '+'} ") + shift + stated("", shifted, 1)
    powers = [shifted**k for k in range(degree, 0, -1)]
    return Sum(rest[::-1], powers, constant, value, _DOUBT * abs(value)), [form]


def _answer(now: Showing[State, ValidatedFits], query: Query) -> Answer | None:
    state, result, (x,) = now.state, now.result, query
    if result is None or state.degree > result.fit.degree:
        return None
    if exact := _exactly(state, x):
        return _predicted(state, x, *exact)
    worked = _in_floats(state.degree, result.fit, x)
    return within_error(_error(state.degree, result, x), lambda: _predicted(state, x, *worked))


def _error(degree: int, result: ValidatedFits, x: Fraction) -> float:
    """The largest, of the prediction and of the coefficients."""
    origin, place = origin_for(result.fit), np.array([float(x)])

    def numbers(fits: ValidatedFits) -> list[float]:
        return [fits.fit.by_degree(place)[degree, 0], *fits.fit.coefficients(degree, origin)]

    def error_at(at: int) -> float:
        return rough(result, lambda fits: numbers(fits)[at]).error

    return max(map(error_at, range(degree + 2))) if result.twin else math.inf


def _predicted(state: State, x: Fraction, total: Sum, form: list[Line]) -> Answer:
    value = tint(f"<b>y{escape(total.total().text)}</b>", "weight")
    xs = state.points.xy[:, 0]
    beyond = [] if xs.min() <= float(x) <= xs.max() else [_BEYOND]
    picture: Picture = [
        Region(vertical(float(x)), width=1.5, dash="dotted"),
        Rings([(float(x), float(total.value))], 6, colour="weight", fill=1),
    ]
    name = symbols("f(") + Writer(12).number(x) + ")"

    def steps(most: int) -> Sequence[Line]:
        return [*form, total.worked(name, most), *beyond]

    return Answer(Markup(f"The fit predicts {value}."), steps, picture)


SCORING = Scoring(_answer)
