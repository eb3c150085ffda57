"""The VC bound, as both of these pages set it and speak of it."""

from decimal import ROUND_CEILING

from statlearn_app.contract import parts as ui
from statlearn_app.contract.ties import Drawn, setting
from statlearn_app.labs.overfitting.common import sides, ties
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import short

SETTINGS = setting(State, "n"), *ties.UNION_SETTINGS, setting(State, "delta")
CURVE = Drawn("phi", "The curve of Φ", "warning")


def guarantee(bound: float) -> str:
    return short(bound, 3, ROUND_CEILING) if bound < 1 else "vacuous"


def side(state: State, note: Markup) -> ui.Part:
    form = ui.form("n", "bound", sides.line_with_seed("delta"))
    return sides.side(state, sides.UNIONS, sides.form_with_note(form, note))
