"""The top of every page's side panel: the points, and the tabs."""

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import LoadPoints
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.kernels.state import MOST_POINTS, State
from statlearn_core.experiments import datasets

UNDER_TABS = (0, 4, 0, 0)


def side(
    state: State, *items: ui.Item, gap: int = 4, holds_out: bool = True, has_points: bool = True
) -> ui.Part:
    sample = ui.Button(
        f"Keep a sample of {MOST_POINTS:,} points",
        lambda: LoadPoints(_sampled(state.points, state.seed), "Keep a sample"),
    )
    return ui.column(
        ui.form(*(ui.points_lines() if has_points else ()), ui.Field("held_out", holds_out)),
        sample if has_points and len(state.points) > MOST_POINTS else None,
        (ui.column(*items, margins=(0, 8, 0, 0), gap=gap), 1),
        gap=2,
    )


def network_side(state: State, own: ui.Part, uses_epochs: bool = True) -> ui.Part:
    """For the network's two pages."""
    epochs = ui.line((ui.Field("epochs", uses_epochs), 1), ui.Caption(" Seed"), ui.Field("seed"))
    return side(state, ui.form("units", "rate", epochs), (own, 1), gap=0)


def _sampled(points: PointSet, seed: int) -> PointSet:
    kept, old = datasets.subsample(seed, len(points), MOST_POINTS), points.caption
    caption = replace(old, source=f"Sample of {old.source or 'your points'}", seed=None, note="")
    return PointSet.of(points.xy[kept], points.labels[kept], caption)
