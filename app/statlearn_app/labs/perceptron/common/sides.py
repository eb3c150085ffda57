"""Every page's side panel: the points, the rule of the run, and what the page adds below them."""

from collections.abc import Collection

from statlearn_app.contract import parts as ui
from statlearn_app.labs.perceptron.common import working
from statlearn_app.labs.perceptron.common.analysis import Now
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup
from statlearn_app.text.numbers import equals, relation


def side(
    now: Now,
    *own: ui.Item,
    spells_out_rule: bool = False,
    without: Collection[str] = (),
    asks: ui.Line | None = None,
) -> ui.Part:
    """“More” unfolds the other settings in place, above the page's `own` parts.

    A page that `spells_out_rule` has all their values in its pseudocode, so it folds the rule away
    too. The fields that it is `without` do not apply to it, or are chosen elsewhere on it.
    What it `asks` besides is the last line of the form.
    """
    state, is_unfolded = now.state, now[ui.MORE_IS_OPEN]

    def toggle() -> None:
        now[ui.MORE_IS_OPEN] = not is_unfolded

    def field(name: str) -> ui.Field | None:
        return None if name in without else ui.Field(name)

    more = ui.Button("More", toggle, tip="Show or hide the other settings", is_down=is_unfolded)
    seed = None if state.order == "cyclic" else ui.Field("seed")
    rate = (ui.Caption(" η"), field("eta")) if field("eta") else ()
    steps = ui.line((ui.Field("bias"), 1), *rate) if field("bias") else ui.line(field("eta"))
    order = ui.line((ui.Field("order"), 1), seed) if field("order") else None
    rule = (steps, order) if is_unfolded or not spells_out_rule else (None, None)
    start = ui.line((ui.Field("w0"), 1), ui.Caption(" b"), ui.Field("b0")) if field("w0") else None
    others = ui.column(
        ui.form(field("ties"), start, "budget", "scale", None if order else "seed"),
        field("pocket"),
        field("overview"),
        ui.row(ui.Field("hidden"), ui.Spring()),
    )
    unusual = "" if spells_out_rule or "w0" in without else departures(state)
    whole = ui.column(
        ui.form(*ui.points_lines(more), *rule, asks),
        ui.off_stage(others) if is_unfolded else None,
        ui.off_stage(ui.Paragraph(Markup(unusual))) if unusual and not is_unfolded else None,
        (ui.column(*own, gap=8), 1),
        gap=10,
    )
    return whole if now.on_stage else ui.scrolling(whole)


def departures(state: State) -> str:
    """The folded settings that decide the run, where they are not the usual ones."""
    said = []
    if not state.starts_at_zero:
        w = f"w {relation(*state.start)} {working.vector(state.start)}"
        said.append(f"The run starts at {w} and b {equals(state.b0)}.")
    if state.ties != "mistake":
        said.append(f"A score of 0 predicts {'+1' if state.ties == 'positive' else '−1'}.")
    return " ".join(said)


def notes(markup: Markup) -> tuple[ui.Item, ...]:
    """What the page's symbols mean, as the last of its parts. The stage has its own words."""
    return ui.off_stage(ui.Paragraph(markup, "muted")), ui.Spring()
