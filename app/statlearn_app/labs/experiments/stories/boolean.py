"""An arbitrary Boolean function: its truth table fills as the examples arrive."""

import math
from bisect import bisect_right
from dataclasses import dataclass

import numpy as np

from statlearn_app.contract.timeline import resolved
from statlearn_app.drawing import shapes
from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import (
    Curve,
    Markers,
    Picture,
    Polygon,
    Region,
    Rings,
    Segments,
    Text,
)
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.base import Finding, Layout, Report, Setting, Story
from statlearn_app.labs.experiments.stories.boxes import corners, shaded
from statlearn_app.labs.experiments.stories.cells import chance_bound, enough, exactly, rate
from statlearn_app.labs.experiments.stories.pac_game import DELTA, EPSILON
from statlearn_app.text.markup import Markup, Verdict, label_sign, tint
from statlearn_app.text.numbers import counted, short, superscript
from statlearn_core.arrays import Floats
from statlearn_core.estimation import binomial_interval
from statlearn_core.experiments.boolean import BooleanGame, TruthTable
from statlearn_core.experiments.painted import boxes_between

STEPS = {"1": "example", "10": "ten", "100": "hundred"}
_MOST_SPELLED, _MOST_ASKED = 5, 6  # variables, for a row to show its bits, or a question mark


@dataclass(frozen=True)
class Arrivals:
    """The examples, up to as many as the bound asks for."""

    stops: list[int]

    @property
    def end(self) -> int:
        return self.stops[-1]

    @property
    def marks(self) -> int:
        return len(self.stops) - 1

    def step(self, position: int, unit: str, count: int) -> int:
        return min(max(position + int(unit) * count, 0), self.end)

    def mark_at(self, position: int) -> int:
        return bisect_right(self.stops, position) - 1

    def position_of(self, mark: int) -> int:
        return self.stops[mark]

    def caption(self, position: int) -> Markup:
        return Markup(f"n = {position:,} of the bound's {self.end:,}")


def _game(state: State) -> BooleanGame:
    return BooleanGame(state.arity, state.epsilon, state.delta)


def timeline(state: State) -> Arrivals:
    asked = _game(state).asked
    return Arrivals([0, *(n for n in whole_stops(0, 6) if n < asked), asked])


def _now(state: State) -> tuple[BooleanGame, TruthTable, int]:
    game = _game(state)
    return game, game.trial(state.seed, state.trials - 1), resolved(state.seen, timeline(state))


def _table(state: State) -> tuple[Markup, Picture]:
    """The rows run down each column in turn."""
    (game, table, n), k = _now(state), state.arity
    columns = max(k - 2, 1) if k <= _MOST_SPELLED else 2 ** (k // 2)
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
        picture += [Text(at, "?", (0, 0), bold=True) for at in places[~seen]]
    if spelled:
        picture += [
            Text(at, f"{row:0{k}b}", (0, 0)) for row, at in enumerate(centres - 0.13 * reach)
        ]
    words = "No example has come yet."
    if n:
        row = int(game.examples(state.seed, state.trials - 1, n)[-1])
        picture.append(Polygon(corners(cells[row]), colour="weight", width=3))
        latest = f"Example {n:,}: {row:0{k}b} is {label_sign(table.values[row])}"
        words = tint(latest, "weight") + (", as we knew." if table.arrivals[row] < n else ".")
    if seen.all():
        return Markup(
            f"{words}<br>No row is left to a coin toss: {tint('error 0', 'bad')}."
        ), picture
    error = f"{wrong.sum():,} fell wrong: error {short(wrong.mean(), 3)}"
    return Markup(
        f"{words}<br>Shaded rows are coin tosses, of which {tint(error, 'bad')}."
    ), picture


def _chart(state: State, game: BooleanGame, needed: Floats, n: int) -> ChartSpec:
    fine = np.unique(np.linspace(0, game.asked, 400).round().astype(int)).tolist()
    coarse = np.unique(np.linspace(0, 1.2 * game.exact_enough, 7).round())
    failed = (needed > coarse[:, None]).sum(axis=1)
    lows, highs = np.transpose([binomial_interval(count, len(needed)) for count in failed.tolist()])
    picture: Picture = [
        Region(shapes.horizontal(state.delta), colour="muted", width=1, dash="dashed"),
        Region(shapes.vertical(n), colour="weight", width=1),
        Curve(
            [(at, game.failure_bound(at)) for at in fine],
            colour="warning",
            legend="bound",
            name="bound",
        ),
        Curve(
            [(at, game.exact_failure(at)) for at in fine],
            colour="best",
            legend="exact",
            name="exact",
        ),
        Segments(np.column_stack([coarse, lows]), np.column_stack([coarse, highs]), colour="focus"),
        Rings(
            np.column_stack([coarse, failed / len(needed)]),
            3,
            colour="focus",
            fill=1,
            legend="observed",
            name="observed",
        ),
        Text((0.7 * game.asked, state.delta), "δ", (0, 6), colour="muted"),
    ]
    across = Axis("examples n", 0, 1.04 * game.asked, "whole")
    return ChartSpec(across, Axis("chance of error > ε", -0.02, 1.35), picture, "top")


def _report(state: State, game: BooleanGame, rows: Floats, _last: TruthTable) -> Report:
    _, table, n = _now(state)
    needed, unseen = rows[:, 0], int((table.arrivals > n).sum())
    bound = game.failure_bound(n)
    findings = [
        Finding(
            "chance of error > ε",
            rate(needed > n),
            exactly(game.exact_failure(n)),
            chance_bound(bound) if bound < 1 else "vacuous",
        ),
        Finding(
            "n that is enough",
            enough(needed, state.delta, max(int(needed.max()) - 1, 0)),
            f"{game.exact_enough:,}",
            f"≤ {game.asked:,}",
        ),
    ]
    left = (
        f"{unseen:,} of {game.size:,} rows {'is a coin toss' if unseen == 1 else 'are coin tosses'}"
    )
    verdict = Verdict(
        Markup(f"After {counted(n, 'example')}, {left if unseen else 'every row is known'}."),
        Markup(
            "No free lunch: when every function is equally likely, the rows seen say nothing of "
            "the others. On those, any learner is right half of the time."
        ),
        "accent",
    )
    return Report(verdict, Markup(""), _chart(state, game, needed, n), findings)


def _about(state: State) -> Markup:
    size = 2**state.arity
    return Markup(
        "Each trial hides a random truth table. The learner keeps the rows that it has seen, and "
        f"tosses a coin for each other.<br><br>H is all 2{superscript(size)} tables, so the bound "
        f"is<br>n ≥ ({size:,} ln 2 + ln(1/δ))/ε.<br>One more variable doubles the rows."
        "<br><br>Press → for an example, or Space to play."
    )


def as_csv(state: State) -> str:
    game, table, n = _now(state)
    lines = [
        f"{','.join(f'{row:0{state.arity}b}')},{value},{first},{value if first <= n else toss}"
        for row, value, first, toss in zip(
            range(game.size), table.values, table.arrivals, table.tosses, strict=True
        )
    ]
    names = "".join(f"x{at + 1}," for at in range(state.arity))
    return "\n".join([f"{names}value,first_seen_at,answer_after_{n}", *lines, ""])


STORY = Story(
    "Any Boolean function",
    _about,
    [Setting("arity", "Variables k", range(1, 11)), EPSILON, DELTA],
    _game,
    _report,
    lambda _state: Layout((5, 4), findings=2),
    _table,
)
