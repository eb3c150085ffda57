"""The network as a diagram, in pixels from its lower left corner, with the numbers known so far."""

from dataclasses import dataclass, replace

import numpy as np

from statlearn_app.drawing.shapes import Arrow, Picture, Polygon, Segments, Text
from statlearn_app.labs.kernels.backprop.walk import Beat, Weight, number, weights
from statlearn_app.text.markup import Colour, label_sign
from statlearn_app.text.numbers import subscript
from statlearn_core.arrays import Floats
from statlearn_core.learners.network import GradientStep

_MOST_DRAWN = 6
_LEAST_WIDTH = 37  # ems
_STEEP = 0.6  # the slope from which an edge is long enough to run through its label
_CENTRED = 0, 0
_FORWARD = "Forward →  each unit weighs the values that reach it"
_BACK = "← Back:  a unit’s δ is the slope of the loss in its weighted sum"
_PLATE = (-2.3, -1.2), (2.3, -1.2), (2.3, 1.2), (-2.3, 1.2)  # behind a weight, in ems


@dataclass(frozen=True)
class Diagram:
    step: GradientStep
    beat: Beat
    unit: int  # the one whose weights are written out
    width: float
    height: float
    usual_em: float

    @property
    def em(self) -> float:
        """In a small room the whole diagram shrinks, so that weights fit between the units."""
        rows = min(len(self.step.hidden), _MOST_DRAWN)
        return min(
            self.usual_em, self.width / _LEAST_WIDTH, self.height / max(5.2 + 3.3 * rows, 17)
        )

    @property
    def units(self) -> dict[int, Floats]:
        """Where they are. Of many, only those around the followed one."""
        count = len(self.step.hidden)
        first = max(min(self.unit // _MOST_DRAWN * _MOST_DRAWN, count - _MOST_DRAWN), 0)
        shown = range(first, min(first + _MOST_DRAWN, count))
        room = (self.height - 5.2 * self.em) / len(shown)
        return {
            unit: np.array([self.width / 2, room * (len(shown) - at - 0.5) + 2.4 * self.em])
            for at, unit in enumerate(shown)
        }

    def picture(self) -> Picture:
        step, beat, units, em = self.step, self.beat, self.units, self.em
        middle, edge = np.mean([*units.values()], axis=0)[1], self._half[0] + 0.8 * em
        inputs = [np.array([edge, middle + way * self.height / 5]) for way in (1, -1)]
        output = np.array([self.width - edge, middle])
        loss, again = output - (0, self.height / 4), beat == Beat.AGAIN
        shapes: Picture = []
        for unit in sorted(units, key=lambda unit: unit == self.unit):
            first, second, _, out, _ = weights(step, unit)
            for start, weight, way in zip(inputs, (first, second), (1, -1), strict=True):
                ends = start, units[unit]
                shapes += self._link(*ends, weight, unit, Beat.HIDDEN, Beat.GRADIENT, way)
            shapes += self._link(units[unit], output, out, unit, Beat.SCORE, Beat.HIDDEN_DELTAS)
        ends = output - (0, self._half[1]), loss + np.array([0, self._half[1]])
        shapes.append(self._flow(*ends, Beat.LOSS, Beat.OUTPUT_DELTA, 2.5))
        for name, at, value in zip(("x₁", "x₂"), inputs, step.x, strict=True):
            shapes += self._node(at, name, value, Beat.INPUT)
        for unit, at in units.items():
            j, value = subscript(unit + 1), (step.hidden_after if again else step.hidden)[unit]
            shapes += self._node(at, f"h{j}", value, Beat.HIDDEN)
            shapes += self._delta(at, f"δ{j}", weights(step, unit)[2].slope, Beat.HIDDEN_DELTAS)
        shapes += self._node(output, "f", step.score_after if again else step.score, Beat.SCORE)
        shapes += self._delta(output, "δ", weights(step, 0)[4].slope, Beat.OUTPUT_DELTA)
        shapes += self._node(loss, "L", step.loss_after if again else step.loss, Beat.LOSS)
        label = f"loss, for y = {label_sign(step.y)}1"
        shapes.append(Text(loss - (0, 1.8 * em), label, _CENTRED, True, colour="muted"))
        shapes += self._captions(edge)
        scale = em / self.usual_em
        shapes = [replace(one, scale=scale) if isinstance(one, Text) else one for one in shapes]
        # Numbers go last, so that no line crosses one.
        return sorted(shapes, key=lambda shape: shape.above_points)

    def _captions(self, edge: float) -> Picture:
        """What the columns are, and what the colours mean."""
        units, count, top = self.units, len(self.step.hidden), self.height - self.em
        some = f" {min(units) + 1} to {max(units) + 1} of {count}" if len(units) < count else ""
        columns = {
            edge: "inputs",
            self.width / 2: f"hidden units{some}",
            self.width - edge: "score",
        }
        captions: Picture = [
            Text((across, top), name, _CENTRED, True, colour="muted")
            for across, name in columns.items()
        ]
        is_back = Beat.OUTPUT_DELTA <= self.beat < Beat.AGAIN
        key = _BACK if is_back else _FORWARD
        place = self.width / 2, 1.1 * self.em
        return [*captions, Text(place, key, _CENTRED, colour="bad" if is_back else "accent")]

    @property
    def _half(self) -> Floats:
        """Of a node's width and height."""
        return np.array([3.8 * self.em, 0.9 * self.em])

    def _node(self, at: Floats, name: str, value: float, known: Beat) -> Picture:
        lit = self.beat == known or (self.beat == Beat.AGAIN and known != Beat.INPUT)
        corners = at + self._half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        text = f"{name} ≈ {number(value)}" if self.beat >= known else name
        return [
            Polygon(corners, colour="accent" if lit else "muted", width=2.5 if lit else 1),
            Text(at, text, _CENTRED, lit, colour="accent" if lit else "ink"),
        ]

    def _delta(self, node: Floats, name: str, value: float, known: Beat) -> Picture:
        above, text = node + np.array([0, 1.6 * self.em]), f"{name} ≈ {number(value)}"
        due = known <= self.beat < Beat.AGAIN
        return [Text(above, text, _CENTRED, self.beat == known, colour="bad")] if due else []

    def _flow(
        self, start: Floats, end: Floats, forward: Beat, back: Beat, width: float
    ) -> Arrow | Segments:
        if self.beat in (forward, Beat.AGAIN):
            return Arrow(start, end, colour="accent", width=width)
        if back <= self.beat:
            return Arrow(end, start, colour="bad", width=width)
        return Segments([start], [end], colour="muted", width=width)

    def _link(
        self,
        start: Floats,
        end: Floats,
        weight: Weight,
        unit: int,
        forward: Beat,
        back: Beat,
        way: int = 1,
    ) -> Picture:
        """The label of a short edge stands above it, or below it if `way` is −1."""
        side, followed = np.array([self._half[0], 0]), unit == self.unit
        line = self._flow(start + side, end - side, forward, back, 2.5 if followed else 0.8)
        if not followed:
            return [line]
        colour: Colour = "weight"
        name, value = weight.name, weight.after if self.beat >= Beat.UPDATE else weight.before
        if self.beat == Beat.GRADIENT:
            name, value, colour = f"∂L/∂{name}", weight.slope, "bad"
        elif self.beat >= Beat.UPDATE:
            name = f"new {name}"
        middle, apart = (start + end) / 2, np.array([0, 0.6 * self.em])
        across, up = end - start - 2 * side
        if abs(up) < _STEEP * across:
            middle[1] += way * self.em * (1.5 + _PLATE[1][0] * abs(up) / across)
        return [
            line,
            Polygon(middle + self.em * np.array(_PLATE), colour="paper", width=0, fill=0.9),
            Text(middle + apart, name, _CENTRED, colour=colour),
            Text(middle - apart, number(value), _CENTRED, True, colour=colour),
        ]
