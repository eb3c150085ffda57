"""A line, with one handle that moves it and one that turns it."""

from statlearn_app.labs.shattering.classes.base import (
    AROUND_ONE,
    KITE,
    ONE_INSIDE,
    TRIANGLE,
    Cases,
    Handles,
    ShownClass,
    lines_of,
)
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.regions import HalfSpace


class Shown(ShownClass):
    title, noun = "half-planes", "line"
    shattered = TRIANGLE
    is_every_line = True
    argument = Markup(
        "Of any four points, one lies in the convex hull of the others, or two segments cross. "
        "Label those two parts differently: they overlap, so no line separates them."
    )
    growth_formula = "n^2 - n + 2"
    start = ((0.2, -0.3), (0.4, 0.1))
    paired = True
    by_convexity = ""

    def cases(self) -> Cases:
        return {ONE_INSIDE: AROUND_ONE, "the + segment crosses the − segment": KITE}

    def hypothesis(self, handles: Handles) -> HalfSpace:
        return lines_of(handles)[0]
