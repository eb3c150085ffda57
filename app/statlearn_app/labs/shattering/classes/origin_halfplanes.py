"""A line through the origin. Its one handle is the tip of w."""

from statlearn_app.drawing.shapes import Picture, Segments
from statlearn_app.labs.shattering.classes.base import Handles, ShownClass, lines_of
from statlearn_app.text.markup import Markup
from statlearn_core.hypotheses.regions import HalfSpace


class Shown(ShownClass):
    title, noun = "half-planes through 0", "line"
    shattered = ((2, 1), (-1, 2))
    spare = (0.5, 2)
    argument = Markup(
        "Of any three vectors in the plane, one is a combination of the others. "
        "So some labels for those two force the label of the third."
    )
    growth_formula = "2n"
    start = ((0.3, 0.4),)
    about_origin = True

    def hypothesis(self, handles: Handles) -> HalfSpace:
        return lines_of(((0, 0), *handles))[0]

    def is_shape(self, handles: Handles) -> bool:
        return len(handles) == 1 and any(handles[0])

    def levers(self, handles: Handles) -> Picture:
        return [Segments([(0, 0)], handles, colour="weight", width=1.5)]
