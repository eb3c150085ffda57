"""A line, with one handle that moves it and one that turns it."""

from statlearn_app.labs.shattering.classes.base import (
    IN_THE_TRIANGLE,
    KITE,
    TRIANGLE,
    Handles,
    ShownClass,
    lines_of,
)
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.regions import HalfSpace


class Shown(ShownClass):
    title, noun = "half-planes", "line"
    shattered, spare, second_case = TRIANGLE, IN_THE_TRIANGLE, KITE
    is_every_line = True
    argument = Markup(
        "Of any four points, one lies in the convex hull of the others, or two segments cross. "
        "Label those two parts differently: they overlap, so no line separates them."
    )
    growth_formula = "n^2 - n + 2"
    start = ((0.2, -0.3), (0.4, 0.1))
    paired = True
    by_convexity = ""

    def hypothesis(self, handles: Handles) -> HalfSpace:
        return lines_of(handles)[0]
