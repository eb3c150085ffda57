"""Every page's side panel: its own settings, how its game goes, and the settings of the trials."""

from statlearn_app.contract import parts as ui
from statlearn_app.text.markup import Markup

EPSILON = ui.line(ui.Field("epsilon"), caption="Error limit ε")
DELTA = ui.line(ui.Field("delta"), caption="Risk δ")


def side(settings: ui.Form, about: Markup, has_details: bool = True) -> ui.Part:
    trials = ui.line((ui.Field("trials"), 1), ui.Caption(" Seed"), ui.Field("seed"))
    own = ui.column(settings, ui.Paragraph(about, "muted"), ui.Spring(), gap=12)
    shared = ui.form(trials, "shows_details" if has_details else None)
    return ui.column((ui.scrolling(own), 1), shared, gap=7)
