"""What a scene's words may quote from this page, and point at."""

from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP
from fractions import Fraction

import numpy as np

from statlearn_app.contract.ties import Drawn, Found, Given, Shown, Ties, Value, written, written_up
from statlearn_app.labs.shattering.common import ties
from statlearn_app.labs.shattering.plane.base import BASE
from statlearn_app.labs.shattering.rademacher.analysis import DELTA, Study, shown_toss
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.numbers import rounded, short, tex
from statlearn_core.theory.rademacher import confidence_term, mean_fit


def _misses(state: State, study: Study) -> int | None:
    return int(study.fits.misses[shown_toss(state)]) if study.fits else None


def _fit(state: State, study: Study) -> Value:
    misses = _misses(state, study)
    return None if misses is None else study.fit_with(misses)


def _mean_so_far(state: State, study: Study) -> Value:
    if not (study.fits and (toss := shown_toss(state))):
        return None
    return mean_fit(np.bincount(study.fits.misses[1 : toss + 1]), study.size)


def _as_known(value: Fraction | float | None, study: Study, rounding: str = ROUND_HALF_UP) -> Value:
    """What rests on an estimate gets only two digits."""
    if value is None or study.is_exact:
        return written(value, rounding)
    return Shown(short(value, 2, rounding), tex(value, 2, rounding), False, value)


def _of_complexity(value: Callable[[Fraction, int], Fraction]) -> Callable[[State, Study], Value]:
    def found(_state: State, study: Study) -> Value:
        if study.complexity is None:
            return None
        return _as_known(value(study.complexity, study.size), study)

    return found


def _end(which: int, rounding: str) -> Callable[[State, Study], Value]:
    """It is rounded outwards, so that the interval stays valid."""
    return lambda _state, study: study.interval and rounded(study.interval[which], 3, rounding)


_SHARED = BASE.ties.numbers_by_name

TIES = Ties[State, Study](
    numbers=(
        _SHARED["n"],
        _SHARED["total"],
        ties.labelling_count(lambda _state, study: study.count if study.is_counted else None),
        _SHARED["vc_dim"],
        _SHARED["k"],
        Given("toss", "The number of the toss that is shown", shown_toss),
        Found("misses", "How many of the labels in sight the best fit misses", _misses),
        Found("fit", "That best fit, 1 − 2·misses/n", _fit),
        Found("mean_fit", "The mean best fit of the tosses so far", _mean_so_far),
        Found("R", "The Rademacher complexity, or its estimate", _of_complexity(lambda r, _n: r)),
        Found(
            "mean_misses",
            "The mean number of misses that goes with it",
            _of_complexity(lambda r, n: (1 - r) * n / 2),
        ),
        Found("low", "The lower end of the estimate's interval", _end(0, ROUND_FLOOR)),
        Found("high", "The upper end of the estimate's interval", _end(1, ROUND_CEILING)),
        Found("massart", "Massart's bound", lambda _state, study: written_up(study.massart)),
        Found(
            "training",
            "The least training error on the points' own labels",
            lambda _state, study: study.training_error,
        ),
        Found(
            "confidence_term",
            "3√(ln(2/δ)/(2n)), for δ = 0.05",
            lambda _state, study: confidence_term(study.size, DELTA) if study.size else None,
        ),
        Found(
            "guarantee",
            "That error, plus R, plus that term",
            lambda _state, study: _as_known(study.guarantee, study, ROUND_CEILING),
        ),
    ),
    objects=(
        BASE.ties.objects_by_name["boundary"],
        Drawn("misses", "The rings on the labels that the best fit misses", "bad"),
        Drawn("histogram", "The bars of the tosses so far", "accent"),
        Drawn("chances", "The outline that the bars are heading for", "muted"),
        Drawn("fit", "The dot at the best fit of the labels in sight", "accent"),
        Drawn("complexity", "The line at R", "best"),
        Drawn("interval", "The band around an estimate of R", "best"),
        Drawn("massart", "The line at Massart's bound", "warning"),
    ),
    has_points=True,
)
