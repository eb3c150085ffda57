"""The page that gives the interval for the true error, and draws its two tails."""

from decimal import ROUND_CEILING, ROUND_FLOOR

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Command, Edit
from statlearn_app.contract.handover import IntervalTest
from statlearn_app.contract.page import Page
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn, Found, Ties, Value, setting, written
from statlearn_app.labs.pac.common import layout
from statlearn_app.labs.pac.common.complements import Suspect, query
from statlearn_app.labs.pac.interval import narration
from statlearn_app.labs.pac.interval.analysis import Interval, analyse
from statlearn_app.labs.pac.interval.goals import GOALS
from statlearn_app.labs.pac.interval.picture import tails_chart
from statlearn_app.labs.pac.state import State, example
from statlearn_app.text.markup import Markup, Verdict

Now = Showing[State, Interval]

_HINT = Markup("Drag in the chart to change the number of errors")
_CONFIDENCE = Suspect(
    "confidence",
    "confidence",
    0,
    0.25,
    "At {typed} confidence, the interval may miss {meant} of the time.",
)


def _verdict(now: Now) -> Verdict:
    if objection := narration.too_many_errors(now.state):
        return Verdict(Markup("There is no such test."), objection, "warning")
    return narration.verdict(now.state, now.result) if now.result else layout.SOLVING


def _picture(now: Now) -> ui.Part:
    state, interval = now.state, now.result

    def pick(errors: float, _height: float) -> Command:
        count = min(max(round(errors), 0), state.trials)
        return Edit(replace(state, errors=count), "Change test")

    ends = narration.conditions(state, interval) if interval else None
    spec = tails_chart(state, interval) if interval else None
    return ui.column(
        ui.Formula(ends, 3, 1.4),
        (ui.Chart("Both tails of the binomial distribution", spec, pick), 1),
        margins=layout.AROUND_PICTURE,
        gap=2,
    )


def _side(now: Now) -> ui.Part:
    state = now.state
    errors = ui.Field("errors", values=(narration.too_many_errors(state),))
    test = IntervalTest(state.trials, state.confidence) if now.result else None
    return layout.side(
        ui.form(errors, "trials", "confidence"),
        query(state, _CONFIDENCE),
        layout.experiment_button(test),
        ui.column(ui.Paragraph(narration.ABOUT_LAW), ui.Formula(narration.LAW, 3.2, 1.1), gap=2),
        ui.Paragraph(narration.NOTE, "muted"),
    )


def _low(_state: State, interval: Interval) -> Value:
    return written(interval.low or 0, ROUND_FLOOR)


def _high(_state: State, interval: Interval) -> Value:
    return written(interval.high, ROUND_CEILING)


PAGE = Page[State, Interval](
    title="Confidence interval",
    question=narration.QUESTION,
    keywords=(
        "true error from test error",
        "Clopper–Pearson",
        "binomial distribution",
        "test set size",
        "error bars",
        "holdout estimate",
        "binomial tail",
        "sample error",
        "evaluating hypotheses",
        "accuracy",
    ),
    taught_in="Seven mistakes in fifty",
    where={"page": "interval"},
    example=example,
    inputs=lambda state: (state.errors, state.trials, state.confidence),
    analyse=analyse,
    verdict=_verdict,
    picture=_picture,
    side=_side,
    footer=lambda _now: ui.Hint(_HINT),
    goals=GOALS,
    ties=Ties(
        numbers=(
            Found("low", "The lower end of the interval", _low),
            Found("high", "The upper end of the interval", _high),
            *(setting(State, name) for name in ("errors", "trials", "confidence")),
        ),
        objects=(
            Drawn("low", "The tail under the lower end", "positive"),
            Drawn("high", "The tail under the upper end", "negative"),
        ),
    ),
)
