"""The points in their folds, each of which is held out in turn."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.epoch_timeline import EpochTimeline
from statlearn_app.contract.page import Canvas, Page, playback_of
from statlearn_app.contract.showing import Showing
from statlearn_app.contract.ties import Found, Given, Value
from statlearn_app.drawing import shapes
from statlearn_app.drawing.shapes import Picture, Rings
from statlearn_app.labs.overfitting.common import fits, sides, ties
from statlearn_app.labs.overfitting.common.charts import degree_chart
from statlearn_app.labs.overfitting.common.fit_pictures import error_chart, source_and_fit
from statlearn_app.labs.overfitting.common.fits import ValidatedFits
from statlearn_app.labs.overfitting.common.goals import DEGREE
from statlearn_app.labs.overfitting.state import State
from statlearn_app.labs.overfitting.validation.folds import narration
from statlearn_app.labs.overfitting.validation.folds.goals import SWAY
from statlearn_app.text.markup import Colour
from statlearn_core.learners.cross_validation import Validation

Now = Showing[State, ValidatedFits]

_FOLD_COLOURS: tuple[Colour, ...]
_FOLD_COLOURS = "negative", "best", "focus", "accent", "muted", "weight", "ink", "warning"


def _held_fold(state: State, validation: Validation) -> int | None:
    """The index of the fold that is shown held out, or None while all are shown alike."""
    count = validation.errors.shape[1]
    return None if state.fold == 0 else min(state.fold or count, count) - 1


def _picture(now: Now) -> Canvas:
    state, result, window = now.state, now.result, now.frame.window
    if result is None:
        return Canvas()
    xy, fit = state.points.xy, result.fit
    if result.validation is None:
        return Canvas(source_and_fit(state, fit, window, xy if state.residuals else None))
    folds, fold = result.validation.folds, _held_fold(state, result.validation)
    radius, tested = min(shapes.marker_radius(len(xy)), 5) + 1.5, None
    rings: Picture = [
        Rings(xy[folds % len(_FOLD_COLOURS) == at], radius, colour=colour, width=0, fill=1)
        for at, colour in enumerate(_FOLD_COLOURS)
    ]
    if fold is not None:
        tested, rest = xy[folds == fold], xy[folds != fold]
        fit = state.penalty.fit(rest[:, 0], rest[:, 1], state.degree)
        rings.append(Rings(tested, radius + 5, colour="ink", legend="held out"))
    return Canvas([*rings, *source_and_fit(state, fit, window, tested)])


def _side(now: Now) -> ui.Part:
    state, result = now.state, now.result
    chart = line = None
    if result and (validation := result.validation):
        chart = error_chart(state, result, validation.estimates, validation.choice)
        line = narration.fold_line(validation, state.degree, _held_fold(state, validation))
    elif result:
        chart = error_chart(state, result)
    own = ui.column(
        ui.form(ui.Field("folds", enabled=not state.leave_one_out)),
        sides.switches_with_seed("leave_one_out"),
        ui.Label(line, 2),
        (degree_chart(state, chart), 1),
        # Off the stage, a tab leads to the whole story.
        ui.Label(narration.OVERLAP, 3, 0.93, "muted") if now.on_stage else None,
        gap=3,
    )
    return sides.side(state, sides.POLYNOMIALS, own)


def _timeline(now: Now) -> EpochTimeline | None:
    validation = now.result.validation if now.result else None
    return EpochTimeline(validation.errors.shape[1], "Fold") if validation else None


def _picked(_state: State, result: ValidatedFits) -> Value:
    return result.validation.choice if result.validation else None


def _fold_count(state: State) -> Value:
    return min(state.shown_folds, len(state.points))


PAGE = Page[State, ValidatedFits](
    title="Folds",
    where={"page": "validation", "validation_topic": "folds"},
    inputs=fits.inputs,
    analyse=fits.analyse,
    verdict=narration.verdict,
    picture=_picture,
    side=_side,
    playback=playback_of("fold", {"1": "by fold"}, _timeline, speed=1),
    exports=[fits.EXPORT],
    goals={"degree": DEGREE, "sway": SWAY},
    ties=ties.of_validated_fits(
        Found("picked", "The degree that cross-validation picks", _picked),
        Given("folds", "The number of folds", _fold_count),
    ),
    code=["cross_validation"],
)
