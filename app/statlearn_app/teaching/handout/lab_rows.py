"""What a lab shows, without its widgets: its figures, and its results and settings as words."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtWidgets import QWidget

from statlearn_app.labkit.verdict import VerdictBanner
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.runtime import theme
from statlearn_app.teaching.handout.blocks import Block, Drawn, label, note
from statlearn_app.teaching.handout.rows import Row
from statlearn_app.teaching.publishing.unseen_labs import rows_to_show, settings_in_sight
from statlearn_app.text.markup import Markup, escape, tint
from statlearn_app.text.notations import Markdown
from statlearn_app.text.numbers import counted
from statlearn_app.widgets.controls.fields import NumberField
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.describing import Describable, parts_of
from statlearn_app.widgets.export.figures import Figure
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel

SMALL = 0.9  # the size of a caption
_STRIP = 10  # ems: a figure that is no higher on screen is as low on paper
_MOST_ROWS = 16  # of a table


def row_of(view: AnyLabView, ems: float) -> tuple[Row, list[Block]]:
    """Give the pictures, so many ems high, with their caption, and the words of the lab's panel."""
    row, panel, parts = Row(), [], [*parts_of(view)]
    figures = [one for one in parts if isinstance(one, Figure) and not getattr(one, "message", "")]
    stacks: dict[object, list[Block]] = {figure: [] for figure in figures}
    row.pictures = [*stacks.values()]
    for part, following in zip_longest(parts, parts[1:]):
        if isinstance(part, Figure) and part in stacks:
            stacks[part].append(_drawn(part, view, ems))
        elif not (words := _in_words(part)):
            continue
        elif figure := _labelled_by(part, following, figures):
            stacks[figure].append(words)
        elif isinstance(part, VerdictBanner | NumberField) or _is_in_playback(part, view):
            row.caption.append(words)
        else:
            panel.append(words)
    if settings := "; ".join(settings_in_sight(view).values()):
        row.caption.insert(0, label(escape(settings), SMALL, "muted"))
    return row, panel


def _labelled_by(part: Describable, following: object, figures: Sequence[object]) -> object:
    """Find the figure that shares a box with this label alone, or that the label heads."""
    holder = part.parentWidget() if isinstance(part, FittedLabel | RichLabel) else None
    widgets = (one for one in figures if isinstance(one, QWidget))
    held = [one for one in widgets if holder and holder.isAncestorOf(one)]
    if len(held) == 1:
        return held[0]
    return following if following in held and isinstance(part, FittedLabel) else None


def _is_in_playback(part: Describable, view: AnyLabView) -> bool:
    return bool(view.playback and isinstance(part, QWidget) and view.playback.isAncestorOf(part))


def _drawn(figure: Figure, view: AnyLabView, ems: float) -> Block:
    is_strip = figure.size().height() <= theme.em(_STRIP)
    return Drawn(figure, theme.em(_STRIP if is_strip else ems), lambda: view.busy)


def _in_words(part: Describable) -> Block | None:
    """None for what is no result, such as a hint for the mouse."""
    if not (lines := part.describe()):
        return None
    if isinstance(part, VerdictBanner):
        verdict = part.verdict
        return label(Markup(f"<b>{verdict.headline}</b> {verdict.detail}"), SMALL)
    if isinstance(part, FittedLabel | RichLabel):
        return label(part.markup, SMALL)
    if isinstance(part, Formula):
        return note(Markdown(rf"\(\displaystyle {part.latex}\)"), scale=SMALL)
    if isinstance(part, Table):
        return label(_table(part), SMALL)
    return label(Markup("<br>".join(map(escape, lines))), SMALL)


def _table(table: Table) -> Markup:
    model, count = table.rows, table.rows.rowCount()
    first = (shown := rows_to_show(model, _MOST_ROWS)).start
    sides = ["left" if cell.is_words else "right" for cell in model.cells(first)]
    heads = zip(model.headers, sides, strict=True)
    rows = ["<tr>", *(f"<th align={side}>{escape(head)}</th>" for head, side in heads), "</tr>"]
    for at in shown:
        cells = (tint(escape(cell.text), cell.colour) for cell in model.cells(at))
        rows.append('<tr class="lit">' if at == model.lit else "<tr>")
        rows += [f"<td align={side}>{cell}</td>" for cell, side in zip(cells, sides, strict=True)]
        rows.append("</tr>")
    which = f"These are rows {first + 1:,} to {shown.stop:,} of {counted(count, 'row')}."
    more = tint(which, "muted") if len(shown) < count else ""
    style = 'class="rows" cellspacing=0 style="border-collapse: collapse"'
    return Markup(f"<table {style}>{''.join(rows)}</table>{more}")
