"""The top of the side panel on the pages that have points."""

from collections.abc import Sequence

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import LoadPoints
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.state import MOST_POINTS, State
from statlearn_app.text.markup import Markup
from statlearn_core.experiments import datasets

_CAUTION = Markup("Hollow points are no fair test once you tune by them.")


def side(
    state: State,
    settings: Sequence[ui.Line | str | None],
    *items: ui.Item,
    holds_out: bool = True,
    has_canvas: bool = True,
    offers_the_line: bool = False,
) -> ui.Part:
    """The points and the page's `settings` in one form, and then its other `items`.

    Any page offers the line while the points lie on one, or while there are none.
    """
    sample = ui.Button(
        f"Keep a sample of {MOST_POINTS:,} points",
        lambda: LoadPoints(_sampled(state.points, state.seed), "Keep a sample"),
    )
    held_out = "held_out" if holds_out and state.can_hold_out else None
    caution = ui.off_stage(ui.Paragraph(_CAUTION, "muted"))
    example, editing = ui.points_lines()
    is_offered = has_canvas and (offers_the_line or state.on_a_line or not len(state.points))
    the_line = ui.line(ui.Field("on_a_line"), caption="") if is_offered else None
    return ui.column(
        ui.form(example, editing if has_canvas else None, the_line, *settings, held_out),
        sample if len(state.points) > MOST_POINTS else None,
        caution if holds_out and has_canvas and state.held.any() else None,
        *items,
    )


def _sampled(points: PointSet, seed: int) -> PointSet:
    kept, old = datasets.subsample(seed, len(points), MOST_POINTS), points.caption
    caption = replace(old, source=f"Sample of {old.source or 'your points'}", seed=None, note="")
    return PointSet.of(points.xy[kept], points.labels[kept], caption)
