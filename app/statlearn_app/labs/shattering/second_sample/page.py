"""The proof of the VC bound by a second sample, on the user's own points."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Export
from statlearn_app.contract.page import GLIDE, Canvas, Page, Playback
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Drawn, Found, Given, Ties, Value, setting, typed, written_up
from statlearn_app.contract.timeline import resolved
from statlearn_app.labkit import watched_proof
from statlearn_app.labs.shattering.common import first_step, ties
from statlearn_app.labs.shattering.common.sides import class_lines
from statlearn_app.labs.shattering.examples import CLOUDS
from statlearn_app.labs.shattering.second_sample import analysis, charts, narration, samples
from statlearn_app.labs.shattering.second_sample.analysis import Dealing, Result
from statlearn_app.labs.shattering.second_sample.figures import DELTA, Figures
from statlearn_app.labs.shattering.state import State, worth_seeing
from statlearn_app.text.exports import as_csv
from statlearn_app.text.markup import Markup, Verdict

Now = Showing[State, Result]


class Step(NamedTuple):
    title: str
    telling: Callable[[Figures], watched_proof.Telling]
    picture: Callable[[Figures, float], ui.Part]  # given how much of its move is done


STEPS = (
    Step("The problem", narration.sample, samples.sample),
    Step("A second sample", narration.second, samples.both_samples),
    Step("Why it can stand in", narration.stand_in, charts.stand_in),
    Step("Only labellings count", narration.labellings, samples.labellings),
    Step("Deal again", narration.deal_again, samples.deals),
    Step("One labelling", narration.one_labelling, charts.one_labelling),
    Step("The worst labelling", narration.worst_rule, samples.worst_rule),
    Step("The worst of each deal", narration.worst_of_each, charts.worst_of_each),
    Step("The union bound", narration.union, charts.union),
    Step("The VC bound", narration.vc_bound, charts.vc_bound),
)
_TIMELINE = watched_proof.Steps.titled(step.title for step in STEPS)
_PLAYBACK: Playback[State, Result] = watched_proof.playback(
    lambda now: _TIMELINE if isinstance(now.result, Dealing) else None,
    lambda now: now.state.second_step,
    lambda at: {"second_step": at},
)


def _step(now: Now) -> Step:
    return STEPS[resolved(now.state.second_step, _TIMELINE)]


def _verdict(now: Now) -> Verdict:
    if isinstance(now.result, Dealing):
        told = _step(now).telling(Figures(now.state, now.result))
        return told.verdict(is_pending=not now.result.is_complete)
    return now.result or Verdict(Markup("Dealing the points…"), is_pending=True)


def _has_canvas(now: Now) -> bool:
    return first_step.has_canvas(now, now.state.second_step)


def _picture(now: Now) -> Canvas | ui.Part:
    step, with_canvas = _step(now), _has_canvas(now)
    if isinstance(now.result, Dealing):
        figures = Figures(now.state, now.result)
        drawn = samples.sample_alone(figures) if with_canvas else step.picture(figures, now[GLIDE])
        figure = watched_proof.figure(now, drawn, step.telling(figures))
    else:
        figure = watched_proof.figure(now, ui.Blank(), None)
    return first_step.beside_canvas(now, figure) if with_canvas else figure


def _left_out(state: State) -> Markup | None:
    given, most = len(state.points), analysis.most_points(state.shown)
    if given > most + 1:
        return Markup(
            f"With this class the page deals at most {most:,} points, so it takes that many of "
            f"your {given:,}, at random."
        )
    if given > 1 and given % 2:
        return Markup("The halves must be equal, so one point is left out, at random.")
    return None


def _side(now: Now) -> ui.Part:
    state, left_out = now.state, _left_out(now.state)
    form = ui.form(
        *class_lines(state),
        *first_step.points_lines(_has_canvas(now), "second_step"),
        "gap",
        "deals",
        "deal_seed",
    )
    return ui.column(
        form,
        ui.Paragraph(left_out, "muted") if left_out else None,
        (watched_proof.outline(now, _PLAYBACK), 1),
    )


def _is_dealt(now: Now) -> bool:
    return isinstance(now.result, Dealing) and now.result.is_complete


def _as_csv(now: Figures) -> bytes:
    rows = zip(range(1, now.deals + 1), now.of_one / now.n, now.of_worst / now.n, strict=True)
    return as_csv([("deal", "difference for one labelling", "difference for the worst"), *rows])


def _of(value: Callable[[Figures], Value]) -> Callable[[State, Result], Value]:
    def found(state: State, result: Result) -> Value:
        is_dealt = isinstance(result, Dealing) and result.is_complete
        return value(Figures(state, result)) if isinstance(result, Dealing) and is_dealt else None

    return found


def _found(name: str, meaning: str, value: Callable[[Figures], Value]) -> Found[State, Result]:
    return Found(name, meaning, _of(value))


def _worst_difference(now: Figures) -> Fraction:
    first, second = now.dealing.errors(now.dealing.worst)
    return abs(first - second)


_TIES = Ties[State, Result](
    numbers=(
        _found("n", "The number of points in each half", lambda now: now.n),
        Given("epsilon", "The gap ε", lambda state: typed(state.gap)),
        Given("half_epsilon", "ε/2", lambda state: typed(state.gap) / 2),
        setting(State, "deals"),
        ties.labelling_count(
            _of(lambda now: now.dealing.count if now.dealing.is_counted else None)
        ),
        _found(
            "training",
            "The first rule's error on S",
            lambda now: now.dealing.errors(now.dealing.trained)[0],
        ),
        _found(
            "second",
            "Its error on the second sample",
            lambda now: now.dealing.errors(now.dealing.trained)[1],
        ),
        _found("mistakes", "Its mistakes on all 2n points", lambda now: now.dealing.mistakes),
        _found("supposed", "The true error that step 3 supposes", lambda now: now.supposed_error),
        _found(
            "near", "The chance that S′ is within ε/2 of it", lambda now: now.chance_near_supposed
        ),
        _found("worst", "The worst difference on the first two samples", _worst_difference),
        _found(
            "mean_one", "The mean difference of one labelling", lambda now: now.mean(now.of_one)
        ),
        _found(
            "mean_worst", "The mean of the worst difference", lambda now: now.mean(now.of_worst)
        ),
        _found(
            "deals_one",
            "The deals in which one labelling passes ε/2",
            lambda now: now.far_apart(now.of_one),
        ),
        _found(
            "deals_worst", "Those in which the worst does", lambda now: now.far_apart(now.of_worst)
        ),
        _found("exact", "The exact chance that one labelling does", lambda now: now.chance_for_one),
        _found(
            "for_one", "Hoeffding's bound on that chance", lambda now: written_up(now.bound_for_one)
        ),
        _found("union", "The union bound", lambda now: written_up(now.union_bound)),
        _found(
            "promised",
            f"The difference at which it is {DELTA}",
            lambda now: written_up(now.promised),
        ),
        _found(
            "needed",
            f"The least n at which the VC bound is at most {DELTA}",
            lambda now: now.needed,
        ),
    ),
    objects=(
        Drawn("boundary", "The edge of the hypothesis that is drawn", "weight"),
        Drawn("first", "The sample S, in steps 1, 2, 4, 5 and 7", "ink"),
        Drawn("second", "The second sample, in steps 2, 4, 5 and 7", "ink"),
        Drawn("mistakes", "The mistakes, in steps 1, 2, 5 and 7", "bad"),
        Drawn("on_sample", "The error on S, in step 3", "weight"),
        Drawn("supposed", "The supposed true error, in step 3", "best"),
        Drawn("near", "What is within ε/2 of it, in step 3", "best"),
        Drawn("chances", "The chances of the second sample's errors, in step 3", "accent"),
        Drawn("threshold", "The line at ε/2, in steps 6, 8 and 9", "ink"),
        Drawn("one", "The differences of one labelling, in steps 6, 8 and 9", "weight"),
        Drawn("worst", "The worst differences, in steps 8 and 9", "focus"),
        Drawn(
            "for_one", "The bound for one labelling in step 9, and twice that in step 10", "warning"
        ),
        Drawn("union", "The union bound in step 9, and the VC bound in step 10", "best"),
        Drawn("most", "The most labellings of 2n points, in step 10", "accent"),
        Drawn("n", "The line at your n, in step 10", "ink"),
    ),
    has_points=True,
)

PAGE = Page[State, Result](
    title="Second sample",
    question=Markup("How can a union bound cover a class with infinitely many rules?"),
    keywords=(
        "ghost sample",
        "symmetrisation",
        "symmetrization",
        "double sample",
        "proof of the VC bound",
        "permutation argument",
        "deal into halves",
    ),
    taught_in="Why the bound holds",
    where={"page": "second"},
    example=lambda: {"points": CLOUDS.points(seed=4)},
    inputs=analysis.inputs,
    analyse=analysis.analyse,
    verdict=_verdict,
    has_long_verdict=lambda _state: True,
    picture=_picture,
    side=_side,
    worth_seeing=worth_seeing,
    playback=_PLAYBACK,
    exports=[
        Export(
            "The deals as CSV",
            "deals.csv",
            lambda now: _as_csv(Figures(now.state, now.result)),
            _is_dealt,
        )
    ],
    ties=_TIES,
    code=["second_sample"],
)
