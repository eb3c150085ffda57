"""The truth table so far, and the chance of failure against the number of examples."""

import math

import numpy as np

from statlearn_app.drawing.charts import ChartSpec
from statlearn_app.drawing.shapes import (
    Markers,
    Picture,
    Polygon,
    Segments,
    Text,
)
from statlearn_app.labs.experiments.common.boxes import corners, shaded
from statlearn_app.labs.experiments.common.chances import failure_chart, falling_chance, useful_part
from statlearn_app.labs.experiments.common.panes import KeyedPicture
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.truth_table.arrivals import shown_trial
from statlearn_app.text.markup import Markup, label_sign, tint
from statlearn_app.text.numbers import short
from statlearn_core.arrays import Floats
from statlearn_core.experiments.boolean import BooleanGame
from statlearn_core.experiments.painted import boxes_between

_MOST_SPELLED, _MOST_ASKED = 5, 6  # variables, for a row to show its bits, or a question mark


def filled_table(state: State) -> KeyedPicture:
    """The rows run down each column in turn."""
    (game, table, n), k = shown_trial(state), state.arity
    columns = 2 ** max(k - 3, 0) if k <= _MOST_SPELLED else 2 ** (k // 2)
    across, up = (np.linspace(0, 1, parts + 1) for parts in (columns, math.ceil(2**k / columns)))
    cells = boxes_between(across, up)[:, ::-1].reshape(-1, 2, 2)[: game.size]
    seen, wrong, spelled = table.arrivals <= n, table.wrong(n), k <= _MOST_SPELLED
    centres, reach = cells.mean(axis=1), np.array([across[1], 0])
    places = centres + 0.34 * reach * spelled
    picture: Picture = [
        shaded(cells[~seen & ~wrong], "muted", 0.15),
        shaded(cells[wrong], "bad", 0.25),
        Segments(
            [*((x, 0) for x in across), *((0, y) for y in up)],
            [*((x, 1) for x in across), *((1, y) for y in up)],
            colour="border",
            width=1,
        ),
        Markers(places[seen], table.values[seen], 9 if spelled else 80 * up[1]),
    ]
    if k <= _MOST_ASKED:
        room = across[1] * (0.3 if spelled else 1), up[1]
        picture += [Text(at, "?", (0, 0), bold=True, room=room) for at in places[~seen]]
    if spelled:
        picture += [
            Text(at, f"{row:0{k}b}", (0, 0), room=(0.66 * across[1], up[1]))
            for row, at in enumerate(centres - 0.13 * reach)
        ]
    words = "No example has come yet."
    if n:
        row = int(game.examples(state.seed, state.trials - 1, n)[-1])
        picture.append(Polygon(corners(cells[row]), colour="weight", width=3))
        latest = f"Example {n:,}: {row:0{k}b} is {label_sign(table.values[row])}"
        words = tint(latest, "weight") + (", as we knew." if table.arrivals[row] < n else ".")
    if seen.all():
        tosses = f"No row is left to a coin toss: {tint('error 0', 'bad')}."
    else:
        error = f"{wrong.sum():,} fell wrong: error {short(wrong.mean(), 3)}"
        tosses = f"Shaded rows are unseen, so coin tosses, of which {tint(error, 'bad')}."
    return KeyedPicture(Markup(f"{words}<br>{tosses}"), picture)


def failures(state: State, game: BooleanGame, needed: Floats, n: int) -> ChartSpec:
    end = 1.04 * game.asked
    exact = falling_chance(game.exact_failure, int(end))
    bound = useful_part(game.failure_bound, game.size * math.log(2) / game.epsilon, end)
    return failure_chart(state, needed, exact, bound, game.exact_enough, n)
