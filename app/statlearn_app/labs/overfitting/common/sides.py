"""What the pages' side panels share: their settings first, and then what their words mean."""

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import AnyShowing
from statlearn_app.text.markup import Colour, Markup, tint

FULL_CHART = ui.line(ui.Field("full_chart"), ui.Spring(), caption="")


def term(name: str, colour: Colour, meaning: str) -> Markup:
    """A sentence that explains a word of the page, which has the colour of what it names."""
    return Markup(f"<b>{tint(name, colour)}</b> {meaning}")


def side(form: ui.Form, *notes: Markup | None) -> ui.Part:
    words = (ui.Paragraph(note, "muted") if note else None for note in notes)
    return ui.scrolling(ui.column(form, *words, ui.Spring(), gap=12))


def has_room_under_words(now: AnyShowing) -> bool:
    """Whether a chart goes under a slide's words, and leaves the rest to the canvas."""
    return now.on_stage and now.presentation.has_words and not now.presentation.is_narrow


def side_of_canvas(lines: tuple[ui.Line | str | None, ...], *notes: Markup | None) -> ui.Part:
    """The stage leaves all of it out, since a scene has words of its own."""
    return ui.off_stage(
        side(ui.form(*ui.points_lines(), "degree", "ridge", *lines, FULL_CHART), *notes)
    )
