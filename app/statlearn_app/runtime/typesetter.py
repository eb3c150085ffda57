"""Formulas in the present theme, ready for Qt to paint."""

from functools import lru_cache

from PySide6.QtSvg import QSvgRenderer

from statlearn_app.drawing.formulas import SIZE as SIZE
from statlearn_app.drawing.formulas import typeset
from statlearn_app.runtime import theme
from statlearn_app.runtime.sans_formulas import in_sans
from statlearn_app.text.notations import Latex


def drawn(latex: Latex, inline: bool = False, sans: bool = False) -> QSvgRenderer:
    """Or an InputError."""
    return _renderer(latex, inline, sans, tuple(theme.current().colours.items()))


@lru_cache(80)  # Qt needs 70 kB for each, and a text keeps those that it shows
def _renderer(
    latex: Latex, inline: bool, sans: bool, colours: tuple[tuple[str, str], ...]
) -> QSvgRenderer:
    formula = typeset(latex, inline)
    return QSvgRenderer((in_sans(formula) if sans else formula).svg(dict(colours)))
