"""Lines of results, which follow the mouse as text and are copied as mathematics."""

from collections.abc import Sequence

from statlearn_app.text.exact_numbers import Line
from statlearn_app.text.exports import latex_text
from statlearn_app.text.markup import Colour, Markup, escape, plain, tint
from statlearn_app.widgets.typeset.labels import FittedLabel


class Statements(FittedLabel):
    def __init__(self, lines: int, colour: Colour) -> None:
        super().__init__(lines, 1.1)
        self._shown: Sequence[Line] = ()
        self._emphasis: Colour = colour

    def show_lines(self, lines: Sequence[Line]) -> None:
        self._shown = lines
        self.show_markup(Markup("<br>".join(map(self._markup, lines))))

    def as_latex(self) -> str:
        return "\n".join(
            latex_text(plain(line)) if isinstance(line, str) else rf"\[ {line.latex} \]"
            for line in self._shown
        )

    def _markup(self, line: Line) -> str:
        if isinstance(line, str):
            return line
        return tint(escape(line.text), self._emphasis)
