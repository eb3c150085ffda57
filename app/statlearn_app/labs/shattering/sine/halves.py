"""The points 1/2, 1/4, 1/8, …, with the ω for their labels."""

from fractions import Fraction
from functools import partial

import numpy as np

from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Curve, Markers, Picture, Rings, Text, shaded_sides
from statlearn_app.labs.shattering.common.variants import Variant
from statlearn_app.labs.shattering.space import common
from statlearn_app.labs.shattering.space.flipping import HINT, Flipping
from statlearn_app.labs.shattering.state import State
from statlearn_app.text.markup import Cell, Markup, Verdict, label_colour, label_sign, tint
from statlearn_app.text.numbers import superscript
from statlearn_core.arrays import Floats
from statlearn_core.theory.sine_waves import frequency_for, sine_sign

Now = Showing[State, int]  # the result is ω/π

_HEADERS = ("x", "y", "ωx/π in binary", "sin ωx")
_CODE = f"{tint('0 for each +', 'positive')} and {tint('1 for each −', 'negative')}"
_PROOF = {
    "Write the labels": Markup(
        f"The point 2⁻ⁱ gets the digit dᵢ: {tint('0&nbsp;for&nbsp;+', 'positive')}, "
        f"{tint('1&nbsp;for&nbsp;−', 'negative')}. Take "
        f"{tint('<b>ω&nbsp;=&nbsp;π(1&nbsp;+&nbsp;Σ&nbsp;dᵢ2ⁱ)</b>', 'weight')}, so that ω/π "
        "is dₙ…d₁1 in binary."
    ),
    "Shift the digits": Markup(
        "At x&nbsp;=&nbsp;2⁻ⁱ, ωx/π is dₙ…dᵢ<b>.</b>…1 in binary. So its whole part ends in dᵢ, "
        "and something is left over."
    ),
    "Read the sign": Markup(
        "The sine is + after an even number of π, and − after an odd one. "
        "<b>So for every n, these n points are shattered.</b>"
    ),
}
_MOST_HALF_TURNS = 70  # that the chart's width could show
_MOST_SPELLED, _MOST_NAMED = 8, 12


def points(state: State) -> Flipping:
    return Flipping(state, state.sine_size)


def _name(i: int) -> str:
    return f"1/{2**i}" if i <= 6 else f"2⁻{superscript(i)}"


def _digits(multiple: int, size: int) -> str:
    return f"{multiple:0{size + 1}b}"


def _verdict(state: State, multiple: int | None) -> Verdict:
    if multiple is None:
        return Verdict(Markup("Finding ω…"), is_pending=True)
    digits = _digits(multiple, state.sine_size)
    coloured = "".join(tint(digit, label_colour(1 - 2 * int(digit))) for digit in digits[:-1])
    omega = tint(f"ω = {multiple:,}π" if multiple > 1 else "ω = π", "weight")
    return Verdict(
        Markup("The VC dimension of sign(sin ωx) is infinite."),
        Markup(
            f"From left to right, write {_CODE}, and then a last 1. This gives <b>{coloured}1</b>, "
            f"which is {multiple:,} in binary, so take {omega}. "
            "It works for any labels and any n."
        ),
        "good",
    )


def _wave(multiple: int, size: int) -> tuple[Picture, bool]:
    """The wave over log₂ x, and whether some of it is too fast to draw and is left out.

    From a point to the next one on its right the angle doubles. Whole turns are taken off it
    exactly, before any float is made.
    """
    picture, is_cut = Picture(), False
    for i in range(size + 1, 0, -1):
        angle = Fraction(multiple, 2**i)
        start, end = float(angle % 2), float(2 * angle % 2)
        along = np.linspace(0.5 if i > size else 0, 0.3 if i == 1 else 1, 240)
        pieces = [(along, start + float(angle) * (2**along - 1))]
        if min(angle, Fraction(multiple, 4)) > max(2, _MOST_HALF_TURNS / size):
            near, is_cut = np.linspace(0, 1, 30), True
            pieces = [(0.3 * near, start + near), (1 - 0.3 * near, end - near)][: min(i, 2)]
            picture += [Text((0.5 - i, 0), "…", (0, 0), colour="weight")] if i > 1 else []
        picture += [
            Curve(np.column_stack([u - i, np.sin(np.pi * turns)]), colour="weight")
            for u, turns in pieces
        ]
    return picture, is_cut


def _chart(state: State, multiple: int | None) -> ChartSpec:
    size, chosen = state.sine_size, points(state)
    wave, is_cut = _wave(multiple, size) if multiple else ([], False)
    powers = range(1, size + 1)
    angles = [float(Fraction(multiple or 0, 2**i) % 2) for i in powers]
    xy = np.column_stack([-np.array(powers), np.sin(np.pi * np.array(angles))])
    named = powers if size <= _MOST_NAMED else powers[chosen.ringed % 2 :: 2]
    picture: Picture = [
        *shaded_sides((0, 1, 0), 0.08),
        *wave,
        Markers(xy, np.array(chosen.labels), 9),
        Rings(xy[[chosen.ringed]], 15, colour="focus", for_the_mouse=True),
        *(Text((-i, -1.32), _name(i), (0, 0), bold=True) for i in named),
    ]
    scale = "with waves left out at each …" if is_cut else "on a logarithmic scale"
    across = Axis(f"x, {scale}", -size - 0.5, -0.5 if size < 10 else -0.2, "bare")
    return ChartSpec(across, Axis("sin ωx", -1.5, 1.25, "whole"), picture)


def _row(state: State, multiple: int | None, at: int) -> list[Cell]:
    i, label = at + 1, points(state).labels[at]
    start = [Cell(_name(i)), Cell(f"{label_sign(label)}1", label_colour(label))]
    if multiple is None:
        return [*start, Cell(""), Cell("")]
    digits, sign = _digits(multiple, state.sine_size), sine_sign(Fraction(multiple, 2**i))
    whole, rest = digits[:-i], digits[-i:]
    whole = f"…{whole[-_MOST_SPELLED:]}" if whole[_MOST_SPELLED:] else whole
    rest = f"{rest[: _MOST_SPELLED - 1]}…1" if rest[_MOST_SPELLED:] else rest
    reason = "even, so > 0" if sign > 0 else "odd, so < 0"
    return [*start, Cell(f"{whole}.{rest}", "weight"), Cell(reason, label_colour(sign))]


def _handling(state: State) -> common.Handling:
    def nearest(place: Floats, _frame: Frame) -> int:
        return min(max(round(-float(place[0])), 1), state.sine_size) - 1

    return common.Handling(nearest, points(state).ring_and_flip)


def _picture(now: Now) -> ui.Part:
    return common.points_picture(now, _chart(now.state, now.result), _handling(now.state), _PROOF)


def _side(now: Now) -> ui.Part:
    chosen, cells = points(now.state), partial(_row, now.state, now.result)
    rows = ui.Rows(_HEADERS, chosen.count, cells, chosen.ringed, {0: 3, 1: 2.2, 3: 7})
    table = common.points_table(rows, _handling(now.state))
    return ui.column(ui.form("sine_points", "sine_size"), chosen.button(), (table, 1))


VARIANT = Variant[int](
    question=Markup("How many points can “+ where sin ωx > 0” shatter, with its one parameter?"),
    inputs=lambda state: points(state).labels,
    solve=lambda state: frequency_for(points(state).labels),
    verdict=_verdict,
    picture=_picture,
    side=_side,
    hint=HINT,
    step=lambda state, count: points(state).step(count),
)
