"""What every page's side panel has: the learner's settings, and two rows of tabs."""

from statlearn_app.contract import parts as ui
from statlearn_app.labs.overfitting.state import State
from statlearn_app.text.markup import Markup

# Either form has three lines, so that the tabs below it stay where they are.
POLYNOMIALS = ui.form(*ui.points_lines(), "degree", "ridge")
UNIONS = ui.form("intervals", "noise", "k")


def side(state: State, learner: ui.Form, own: ui.Part) -> ui.Part:
    """Each section keeps its open page in a field of its own, such as `fit_topic`."""
    return ui.column(ui.column(learner), (own, 1), gap=2)


def form_with_note(form: ui.Form, note: Markup) -> ui.Part:
    return ui.scrolling(ui.column(form, ui.Paragraph(note, "muted"), ui.Spring(), gap=12))


def line_with_seed(field: str) -> ui.Line:
    return ui.line((ui.Field(field), 1), ui.Caption(" Seed"), ui.Field("seed"))


def switches_with_seed(*fields: str) -> ui.Part:
    switches = map(ui.Field, fields)
    return ui.off_stage(ui.row(*switches, ui.Spring(), ui.Caption("Seed"), ui.Field("seed")))
