"""The query about a value that seems to be 1 minus what was meant."""

from dataclasses import dataclass

from msgspec.structs import replace

from statlearn_app.contract import parts as ui
from statlearn_app.contract.commands import Edit
from statlearn_app.labs.pac import entries
from statlearn_app.labs.pac.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import percent, rounded


@dataclass(frozen=True)
class Suspect:
    """A field whose values between `low` and `high` were likely meant the other way round."""

    field: str
    symbol: str
    low: float
    high: float
    reason: str  # with {typed} and {meant}


def query(state: State, suspect: Suspect) -> ui.Part | None:
    """Asks whether the complement was meant. What was typed stays in force meanwhile."""
    value = entries.exact(getattr(state, suspect.field))
    if suspect.field == state.unknown or not suspect.low < value < suspect.high:
        return None
    typed, meant = percent(value, 6), percent(1 - value, 6)
    reason = suspect.reason.format(typed=typed, meant=meant)
    words = ui.Paragraph(Markup(f"{reason} Did you mean {suspect.symbol} = {meant}?"), "warning")
    mended = replace(state, **{suspect.field: float(rounded(1 - value, 6))})
    accept = ui.Button("Yes", lambda: Edit(mended, "Take what was meant"))
    return ui.off_stage(ui.row((words, 1), accept))
