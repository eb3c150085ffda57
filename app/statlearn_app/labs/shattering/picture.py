"""A proof, or the user's own hypothesis, drawn."""

from dataclasses import replace

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Rings, Text, marker_radius
from statlearn_app.labs.shattering.classes.base import Handles, ShownClass
from statlearn_core.hypotheses.regions import EMPTY
from statlearn_core.shattering import Explanation


def proof(points: PointSet, explanation: Explanation, shown: ShownClass) -> Picture:
    drawn: Picture = []
    if explanation.witness:
        drawn = shown.conflict(points, explanation.witness)
    elif len(points):
        empty = explanation.hypothesis == EMPTY
        drawn = [*shown.nowhere] if empty else _region(shown, explanation.hypothesis)
    return [*drawn, *shown.backdrop(points)]


def _region(shown: ShownClass, hypothesis: object) -> Picture:
    """Of its shapes, those with an outline are its boundary."""
    return [
        replace(shape, name="boundary") if shape.width else shape
        for shape in shown.region(hypothesis)
    ]


def invitation() -> Picture:
    """Beside the three points that the lab opens on."""
    place = (2, 2)
    return [
        Rings([place], 11, colour="accent", dash="dashed", for_the_mouse=True),
        Text(
            place,
            "Click to add a fourth point",
            (0, -20),
            True,
            colour="accent",
            for_the_mouse=True,
        ),
    ]


def attempt(points: PointSet, shown: ShownClass, handles: Handles, wrong: list[int]) -> Picture:
    region, radius = _region(shown, shown.hypothesis(handles)), marker_radius(len(points)) + 6
    rings = Rings(points.xy[wrong], radius, colour="bad", width=3 if radius > 10 else 1)
    return [*region, *shown.backdrop(points), *shown.levers(handles), rings]
