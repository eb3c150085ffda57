"""The VC bound, as the pages on the gap and on structural risk set it and speak of it."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.ties import Drawn, setting
from statlearn_app.labs.overfitting.common import sides, ties
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import upper
from statlearn_core.theory.structural_risk import SRM_BOUNDS

SETTINGS = setting(State, "n"), *ties.UNION_SETTINGS, setting(State, "delta")
CURVE = Drawn("phi", "The curve of Φ", "warning")


def guarantee(bound: float) -> str:
    """A bound on an error, rounded up. One that is not below 1 says nothing."""
    return upper(bound, 3) if bound < 1 else "vacuous"


def symbol(state: State) -> str:
    return SRM_BOUNDS[state.bound].symbol


def side(*notes: Markup | None, switch: ui.Line | None = None) -> ui.Part:
    form = ui.form("n", "k", "intervals", "noise", "bound", "delta", "seed", switch)
    return sides.side(form, *notes)
