"""The perceptron as one neuron, with a point's numbers on its wires."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from statlearn_app.drawing.shapes import Arrow, Circle, Curve, Markers, Picture, Rings, Text
from statlearn_app.labs.perceptron.common.moment import RunMoment
from statlearn_app.labs.perceptron.state import State
from statlearn_app.text.markup import Markup, label_colour, label_sign, tint
from statlearn_app.text.numbers import equals, factor, relation, short, subscript
from statlearn_core.arrays import Floats
from statlearn_core.exact.decimals import settled

BOX = np.array([[0, -3.3], [11, 3.3]])
_INPUTS, _SUM, _SIGN, _OUTPUT, _NODE = 2.2, 6.4, 8.6, 10.7, 0.55
_MOST_WIRES = 4  # of features


@dataclass(frozen=True)
class Wire:
    source: str
    weight: str
    carries: Fraction


@dataclass(frozen=True)
class Firing:
    point: int
    wires: list[Wire]
    score: Fraction
    says: int


def firing(state: State, step: RunMoment, point: int) -> Firing:
    (w, b), x = step.shown, step.run.history.examples.points.fractions(point)
    products = [weight * value for weight, value in zip(w, x, strict=True)]
    drawn = len(w) if len(w) <= _MOST_WIRES else _MOST_WIRES - 1
    wires = [
        Wire(f"x{name} {equals(x[at], 3)}", f"w{name} {equals(w[at], 3)}", products[at])
        for at, name in enumerate(map(subscript, range(1, drawn + 1)))
    ]
    if rest := products[drawn:]:
        wires.append(Wire(f"{len(rest):,} more", "", sum(rest, Fraction(0))))
    score = settled(sum(products, b), step.tolerance)
    says = 1 if score > 0 or (score == 0 and state.ties == "positive") else -1
    return Firing(point, [*wires, Wire("1", f"b {equals(b, 3)}", b)], score, says)


def diagram(fired: Firing, done: float = 1) -> Picture:
    """While `done` goes from 0 to 1, the signals travel through it."""
    picture: Picture = []
    centre, reach = np.array([_SUM, 0]), min(2.8, 1.4 * (len(fired.wires) - 1))
    strongest = max(abs(wire.carries) for wire in fired.wires) or 1
    signals: list[Floats] = []
    for wire, height in zip(fired.wires, np.linspace(reach, -reach, len(fired.wires)), strict=True):
        start, bend = np.array([_INPUTS, height]), np.array([_INPUTS + 2.4, height])
        end = centre + (bend - centre) * _NODE / np.hypot(*(bend - centre))
        width = 1.2 + 4 * float(abs(wire.carries) / strongest)
        colour = label_colour(1 if wire.carries > 0 else -1) if wire.carries else "muted"
        picture += [
            Curve([start, bend, end], colour=colour, width=width),
            Rings([start], 5, colour="focus", fill=1),
            Text(start, wire.source, (-12, 0), colour="focus"),
            Text((start + bend) / 2, wire.weight, (0, 9), True, colour="weight"),
        ]
        signals.append(_along([start, bend, end], 2 * done))
    stair = np.array([[-0.35, -0.25], [0, -0.25], [0, 0.25], [0.35, 0.25]]) + np.array([_SIGN, 0])
    picture += [
        *(Circle((across, 0), _NODE, colour="ink", fill=0.05) for across in (_SUM, _SIGN)),
        Arrow((_SUM + _NODE, 0), (_SIGN - _NODE, 0), colour="ink"),
        Arrow((_SIGN + _NODE, 0), (_OUTPUT - 0.45, 0), colour="ink"),
        Curve(stair, colour="ink"),
        Text(centre, "Σ", (0, 0), True),
        Text((_SIGN, -_NODE), "sign", (0, -10), colour="muted"),
    ]
    if done >= 0.5:
        signals = [_along([centre, np.array([_OUTPUT, 0])], 2 * done - 1)]
        picture.append(Text((_SUM + 0.9, _NODE), f"sum {equals(fired.score, 3)}", (0, 10), True))
    if done < 1:
        return [*picture, Rings(signals, 6, colour="focus", fill=1)]
    output = Markers(np.array([[_OUTPUT, 0]]), np.array([fired.says]), 14)
    said = f"{label_sign(fired.says)}1"
    return [*picture, output, Text((_OUTPUT, -_NODE), said, (0, -10), True, colour="ink")]


def _along(path: list[Floats], share: float) -> Floats:
    marks = np.linspace(0, 1, len(path))
    return np.array([np.interp(share, marks, axis) for axis in np.transpose(path)])


def sentence(state: State, fired: Firing) -> Markup:
    name, y = state.points.tinted_name(fired.point), int(state.points.labels[fired.point])
    terms = " + ".join(factor(wire.carries) for wire in fired.wires)
    judged = tint("right", "good") if fired.says == y else tint("wrong", "bad")
    if fired.says == y and not fired.score and state.ties == "mistake":
        judged = Markup(f"{judged}, but a score of 0 still counts as a mistake")
    shown = [wire.carries for wire in fired.wires]
    return Markup(
        f"For {name}, the weighted inputs add up to {terms} {relation(*shown, fired.score)} "
        f"<b>{short(fired.score)}</b>. "
        f"So the neuron says {label_sign(fired.says)}1, which is {judged}."
    )
