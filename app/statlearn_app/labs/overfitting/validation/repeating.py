"""Three ways to cross-validate, repeated on many samples. Two pages share this experiment."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Ties
from statlearn_app.drawing.shapes import Bars, Picture, Segments
from statlearn_app.labs.overfitting.common import sides, ties
from statlearn_app.labs.overfitting.common.numbers import Columns, numbers_export
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Colour, Markup, Verdict
from statlearn_core.experiments.repeated_validation import Method, Observed, repeat

Methods = list[Method]
Now = Showing[State, Methods]

NAMES = "2-fold", "10-fold", "leave-one-out"
_HEADERS = "2_fold", "10_fold", "leave_one_out"
_TASK = "Each sample is noisy points on a line, and the learner fits at most k intervals."


def _inputs(state: State) -> object:
    return state.union, state.seed, state.repeated_size, state.k


def _analyse(state: State, _previous: Methods | None) -> Iterator[Methods]:
    return repeat(state.union, state.repeated_size, state.k, state.seed)


def three_places(value: float, sign: str = "") -> str:
    return format(value, f"{sign}z.3f").replace("-", "−")


def bar(at: float, observed: Observed, colour: Colour, legend: str = "") -> Picture:
    value, low, high = observed
    starts = [(at, low), (at - 0.04, low), (at - 0.04, high)]
    ends = [(at, high), (at + 0.04, low), (at + 0.04, high)]
    return [
        Bars(
            np.array([at]), np.array([value]), 0.36, colour=colour, width=0, fill=0.6, legend=legend
        ),
        Segments(starts, ends, width=1.6, legend="95% interval"),
    ]


def _side(state: State, note: Markup) -> ui.Part:
    form = ui.form(sides.line_with_seed("repeated_size"))
    own = sides.form_with_note(form, Markup(f"{_TASK}<br><br>{note}"))
    return sides.side(state, sides.UNIONS, own)


def _columns(_state: State, methods: Methods) -> Columns:
    true = methods[0].true
    columns: dict[str, ArrayLike] = {"sample": np.arange(len(true)) + 1, "true_error": true}
    for name, method in zip(_HEADERS, methods, strict=True):
        columns[f"estimate_{name}"] = method.estimates
        columns[f"naive_standard_error_{name}"] = np.sqrt(method.naive_variances)
    return columns


_EXPORT = numbers_export(_columns)


def page(
    title: str,
    topic: str,
    verdict: Callable[[Now], Verdict],
    picture: Callable[[Now], ui.Part],
    note: Markup,
) -> Page[State, Methods]:
    """A page on this experiment. All such pages share its result."""
    return Page(
        title=title,
        where={"page": "validation", "validation_topic": topic},
        inputs=_inputs,
        analyse=_analyse,
        verdict=verdict,
        picture=picture,
        side=lambda now: _side(now.state, note),
        exports=[_EXPORT],
        ties=Ties(ties.UNION_SETTINGS),
        code=["cross_validation"],
    )
