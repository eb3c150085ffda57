"""The polynomials of every degree that fit the canvas's points, and their mean squared errors."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from statlearn_app.labs.overfitting.common.diagnosis import Fault, faults
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.common.twins import Twinned, with_twin
from statlearn_app.labs.overfitting.state import MOST_DEGREE, State
from statlearn_core.arrays import Floats
from statlearn_core.draws import Draws
from statlearn_core.learners.cross_validation import Validation, cross_validate
from statlearn_core.learners.polynomials import PolynomialFit, without_rounding
from statlearn_core.progress import report
from statlearn_core.theory.folds import deal_folds

RESAMPLES = 20


@dataclass(frozen=True, eq=False)
class Fits(Twinned):
    """Each array has an entry for degree 0, 1, …, as far as the points determine."""

    fit: PolynomialFit
    training: Floats
    true: Floats | None  # if the source is known
    faults: tuple[Fault, ...]


@dataclass(frozen=True, eq=False)
class ValidatedFits(Fits):
    """The fits, with the slower results that follow them."""

    validation: Validation | None = None
    resampled: tuple[PolynomialFit, ...] = ()

    @property
    def estimates(self) -> Floats | None:
        return self.validation.estimates if self.validation else None


def fitted(state: State) -> Fits:
    """The fits to the state's points, of which there must be at least one."""
    (x, y), ridge = state.points.xy.T, state.penalty
    fit = ridge.fit(x, y, MOST_DEGREE)
    training = without_rounding(((fit.by_degree(x) - y) ** 2).mean(axis=1), y)
    if not state.curve:
        return Fits(fit, training, None, ())
    true = state.curve.true_errors(fit)
    return Fits(fit, training, true, faults(state.curve, x, true, ridge))


def inputs(state: State) -> object:
    drawing = state.resamples, state.seed, state.folds, state.leave_one_out
    return state.points, state.source, state.ridge, drawing


@with_twin
def analyse(state: State, _previous: ValidatedFits | None) -> Iterator[ValidatedFits]:
    size, (x, y) = len(state.points), state.points.xy.T
    if not size:
        return
    result = ValidatedFits(**vars(fitted(state)))
    yield result
    if size > 1:
        folds = deal_folds(size, size if state.leave_one_out else state.folds, state.seed)
        result = replace(result, validation=cross_validate(x, y, folds, MOST_DEGREE, state.penalty))
        yield result
    if state.resamples:
        yield replace(
            result, resampled=tuple(_resample(state, number) for number in range(RESAMPLES))
        )


def _resample(state: State, number: int) -> PolynomialFit:
    """The fit to a fresh sample of the source, or without one to a draw from the points."""
    report(number / RESAMPLES)
    rng, xy = Draws([state.seed, number + 1]), state.points.xy
    drawn = (
        state.curve.sample(rng, len(xy)) if state.curve else xy[rng.integers(0, len(xy), len(xy))]
    )
    return state.penalty.fit(drawn[:, 0], drawn[:, 1], MOST_DEGREE)


def _columns(_state: State, fits: ValidatedFits) -> Columns:
    return {
        "degree": np.arange(len(fits.training)),
        "training_error": fits.training,
        "true_error": [] if fits.true is None else fits.true,
        "cross_validated": [] if fits.estimates is None else fits.estimates,
    }


EXPORT = numbers_export(_columns)
