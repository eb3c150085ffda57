"""Formulas as small pictures that share their glyphs, and that a screen reader can say. No Qt."""

import re
from html import escape

from statlearn_app.drawing.formulas import EM, IN_TEXT, Mark, typeset
from statlearn_app.drawing.palettes import LIGHT
from statlearn_app.text.formula_words import formula_words
from statlearn_app.text.notations import Latex
from statlearn_core import InputError

_CODE = re.compile(r"#[0-9a-fA-F]{3,8}|[A-Za-z]+")


class Formulas:
    """It collects the glyphs of all the formulas that it has written."""

    def __init__(self) -> None:
        self._glyphs: dict[tuple[str, float], str] = {}
        self._written: dict[tuple[Latex, bool], str] = {}

    @property
    def glyphs(self) -> str:
        paths = (
            f'<path id="{name}" transform="scale({scale:g} {-scale:g})" d="{outline}"/>'
            for (outline, scale), name in self._glyphs.items()
        )
        return f'<svg id="glyphs" aria-hidden="true"><defs>{"".join(paths)}</defs></svg>'

    def html(self, latex: Latex, inline: bool = False) -> str:
        if (latex, inline) not in self._written:
            self._written[latex, inline] = self._html(latex, inline)
        return self._written[latex, inline]

    def _html(self, latex: Latex, inline: bool) -> str:
        try:
            drawn = typeset(latex, inline)
        except InputError as error:
            return f'<span class="bad">[{escape(str(error))}]</span>'
        left, bottom, right, top = drawn.box
        box = f"{left:.0f} {-top:.0f} {right - left:.0f} {top - bottom:.0f}"
        size = f"--width:{drawn.width * IN_TEXT:.2f};vertical-align:{bottom / EM * IN_TEXT:.2f}em"
        said = escape(formula_words(latex))
        marks = "".join(map(self._mark, drawn.marks))
        return (
            f'<svg class="f" role="img" aria-label="{said}" viewBox="{box}" style="{size}">'
            f"{marks}</svg>"
        )

    def _mark(self, mark: Mark) -> str:
        if mark.colour in LIGHT:
            tint = "" if mark.colour == "ink" else f' class="{mark.colour}"'
        else:
            tint = f' color="{mark.colour}"' if _CODE.fullmatch(mark.colour) else ""
        if (glyph := mark.glyph) is None:
            return f'<g transform="scale(1 -1)"{tint}>{mark.element}="currentColor"/></g>'
        name = self._glyphs.setdefault((glyph.outline, glyph.scale), f"g{len(self._glyphs):x}")
        place = (f' {axis}="{at:.0f}"' for axis, at in (("x", glyph.x), ("y", -glyph.y)) if at)
        return f'<use href="#{name}"{"".join(place)}{tint}/>'
