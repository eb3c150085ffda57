"""What the lab's charts have in common: how each error is drawn, and what a click does."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from statlearn_app.contract.commands import Command, Edit
from statlearn_app.drawing.shapes import Curve
from statlearn_app.labs.overfitting.state import State, range_of
from statlearn_app.text.markup import Colour, Markup, Verdict
from statlearn_core.arrays import Floats

Pick = Callable[[float, float], Command]


@dataclass(frozen=True)
class Quantity:
    """Something that is charted. It has the same words and colour on every page."""

    words: str
    colour: Colour
    name: str = ""  # by which a scene points at its curve

    def curve(self, points: Floats, width: float = 2.8) -> Curve:
        return Curve(
            points,
            colour=self.colour,
            width=width,
            legend=self.words,
            on_curve=True,
            name=self.name,
        )


TRAINING = Quantity("training error", "positive", "training")
TRUE = Quantity("true error", "bad", "true")
BIAS = Quantity("bias²", "negative", "bias")
ESTIMATE = Quantity("cross-validated", "best", "estimate")

SAMPLING = Verdict(Markup("Sampling and fitting…"), is_pending=True)


def picking(state: State, field: str, is_log: bool = False) -> Pick:
    """What a click on a chart does, where its horizontal axis shows this whole-numbered field."""

    def pick(across: float, _height: float) -> Command:
        value = round(float(f"{10**across:.2g}") if is_log else across)
        if not range_of(field).holds(value):
            return None
        return Edit(replace(state, **{field: value}), f"Change {field}")

    return pick
