"""Every page's side panel: the list of experiments, the trials, and the page's own settings."""

from statlearn_app.contract import parts as ui
from statlearn_app.text.markup import Markup


def side(settings: ui.Form, about: Markup) -> ui.Part:
    trials = ui.line((ui.Field("trials"), 1), ui.Caption(" Seed"), ui.Field("seed"))
    own = ui.column(settings, ui.Paragraph(about, "muted"), ui.Spring(), gap=12)
    return ui.column(ui.form(trials), (ui.scrolling(own), 1), gap=7)
