"""What a lab shows, as HTML: its figures as vectors, and its words and tables as real text."""

from collections.abc import Callable, Collection
from html import escape
from typing import Protocol, runtime_checkable

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QWidget

from statlearn_app.drawing.points import MOST_LETTERED
from statlearn_app.labkit.playback import PlaybackBar
from statlearn_app.labkit.verdict import VerdictBanner
from statlearn_app.labkit.view import AnyLabView
from statlearn_app.runtime import theme
from statlearn_app.teaching.publishing.markup import markup_html
from statlearn_app.teaching.publishing.prose import Prose
from statlearn_app.teaching.publishing.unseen_labs import rows_to_show
from statlearn_app.teaching.publishing.vectors import UNITS, Vectors
from statlearn_app.text.markup import Cell
from statlearn_app.text.speech import spoken
from statlearn_app.widgets.canvas.canvas import PointCanvas
from statlearn_app.widgets.controls.table import Table
from statlearn_app.widgets.describing import Describable, children_in_sight, points_as_drawn
from statlearn_app.widgets.export.figures import Figure, as_svg
from statlearn_app.widgets.typeset.formula import Formula
from statlearn_app.widgets.typeset.labels import FittedLabel, RichLabel

MOST_ROWS = 40  # of a table
_MOST_DESCRIBED = 30  # lines, for each figure


@runtime_checkable
class _Glowing(Protocol):
    def paint_glow(self, painter: QPainter) -> None: ...


class Camera:
    """It collects the styles of all the figures that it has taken."""

    def __init__(self, prose: Prose) -> None:
        self.vectors, self._prose = Vectors(), prose

    def shot(self, view: AnyLabView, targets: Collection[str], light: Callable[[str], None]) -> str:
        """Each figure holds a hidden halo for each of the `targets` that names a part of it."""
        halos: dict[QWidget, str] = {}
        glowing = [part for part in view.figures if isinstance(part, _Glowing)]
        for target in targets:
            light(target)
            for part in glowing:
                assert isinstance(part, QWidget)
                if halo := self.vectors.rewritten(as_svg(part.size(), part.paint_glow)):
                    opening = f'<g class="halo" data-tie="{self._prose.tie(target)}">'
                    halos[part] = f"{halos.get(part, '')}{opening}{halo}</g>"
        light("")
        return self._whole(view, halos)

    def _whole(self, whole: QWidget, halos: dict[QWidget, str]) -> str:
        """Parts that stand side by side in the lab do so in the page, where it has the room."""
        written: dict[QWidget, str] = {}
        for part in children_in_sight(whole):
            if isinstance(part, Describable):
                written[part] = self._part(part, halos.get(part, ""))
            elif not isinstance(part, PlaybackBar):  # the page has a slider of its own
                written[part] = self._whole(part, halos)
        blocks = {part: html for part, html in written.items() if html}
        layout = whole.layout()
        is_row = (
            isinstance(layout, QBoxLayout) and layout.direction() == layout.Direction.LeftToRight
        )
        if not (is_row and len(blocks) > 1):
            return "".join(blocks.values())
        cells = (
            f'<div style="--width:{_ems(part.width())}">{html}</div>'
            for part, html in blocks.items()
        )
        return f'<div class="across">{"".join(cells)}</div>'

    def _part(self, part: Describable, halos: str) -> str:
        if not (lines := part.describe()) and not isinstance(part, Figure):
            return ""
        if isinstance(part, VerdictBanner):
            verdict = part.verdict
            words = f"<b>{markup_html(verdict.headline)}</b> <p>{markup_html(verdict.detail)}</p>"
            return f'<div class="headline {verdict.tone}">{words}</div>'
        if isinstance(part, Figure):
            return self._figure(part, lines, halos)
        if isinstance(part, Table):
            return _table(part)
        if isinstance(part, Formula):
            return f'<p class="formula">{self._prose.formulas.html(part.latex)}</p>'
        if isinstance(part, RichLabel | FittedLabel):
            return f'<div class="said">{markup_html(part.markup)}</div>'
        return f'<div class="said">{"<br>".join(map(escape, lines))}</div>'

    def _figure(self, figure: Figure, lines: list[str], halos: str) -> str:
        if not (drawn := self.vectors.rewritten(as_svg(figure.size(), figure.paint_figure))):
            return f'<div class="said">{"<br>".join(map(escape, lines))}</div>' if lines else ""
        lines = lines or [figure.accessibleName()]
        if isinstance(figure, PointCanvas):
            lines = [*lines, *points_as_drawn(figure.as_drawn, MOST_LETTERED)]
        said = "; ".join(spoken(line.strip()) for line in lines[: _MOST_DESCRIBED + MOST_LETTERED])
        width, height = figure.size().width(), figure.size().height()
        size = f"--width:{_ems(width)};--ratio:{width / height:.2f}"
        return (
            f'<svg class="figure" role="img" aria-label="{escape(said.replace(":;", ":"))}" '
            f'viewBox="0 0 {width * UNITS} {height * UNITS}" style="{size}">{halos}{drawn}</svg>'
        )


def _ems(pixels: int) -> str:
    return f"{pixels / theme.em(1):.1f}"


def _table(table: Table) -> str:
    rows, count = table.rows, table.rows.rowCount()
    first = (shown := rows_to_show(rows, MOST_ROWS)).start
    head = "".join(f"<th>{escape(header)}</th>" for header in rows.headers)
    opening = {rows.lit: '<tr class="lit">'}
    body = "".join(opening.get(at, "<tr>") + "".join(map(_cell, rows.cells(at))) for at in shown)
    part = f"<p>Rows {first + 1:,} to {shown.stop:,} of {count:,}</p>" if count > len(shown) else ""
    named = f'role="group" aria-label="{escape(table.accessibleName())}" tabindex="0"'
    return f'<div class="table" {named}><table><tr>{head}{body}</table>{part}</div>'


def _cell(cell: Cell) -> str:
    tint = "" if cell.colour == "ink" else f' class="{cell.colour}"'
    return f"<td{tint}{' align=left' if cell.is_words else ''}>{escape(cell.text)}"
