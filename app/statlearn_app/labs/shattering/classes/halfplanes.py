"""A line, with one handle that moves it and one that turns it."""

from statlearn_app.labs.shattering.classes.base import TRIANGLE, Handles, ShownClass, lines_of
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.regions import HalfSpace


class Shown(ShownClass):
    title, noun = "half-planes", "line"
    shattered = TRIANGLE
    is_every_line = True
    argument = Markup(
        "Of any four points, one lies in the hull of the others, or two segments cross. "
        "Label the two parts differently, and no line separates them."
    )
    growth_formula = "n^2 - n + 2"
    start = ((0.2, -0.3), (0.4, 0.1))
    paired = True
    by_convexity = ""

    def hypothesis(self, handles: Handles) -> HalfSpace:
        return lines_of(handles)[0]
