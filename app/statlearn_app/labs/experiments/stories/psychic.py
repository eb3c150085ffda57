"""The psychic game."""

import numpy as np

from statlearn_app.drawing.charts import Axis, ChartSpec
from statlearn_app.drawing.shapes import Curve, Picture, Region, Rings, Segments, Text, horizontal
from statlearn_app.drawing.ticks import whole_stops
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.stories.base import Finding, Report, Setting, Story
from statlearn_app.labs.experiments.stories.cells import NONE, chance_bound, rate
from statlearn_app.text.markup import Markup, Verdict, tint
from statlearn_app.text.numbers import counted, rounded, short
from statlearn_core.arrays import Floats
from statlearn_core.estimation import binomial_interval
from statlearn_core.experiments.psychic import Psychic, Round

_LINES, _LETTERS = 8, 28  # of the table of guesses


def _guesses(game: Psychic, last: Round) -> Markup:
    across = max(1, _LETTERS // (game.bits + 2))
    shown = np.arange(game.players)
    if game.players > across * _LINES:  # the psychics must be among those shown
        shown = np.argsort(last.guesses != last.code, kind="stable")[: across * _LINES]
    cells = [
        f"<td class=lit>{tint(f'<b>{guess:0{game.bits}b}</b>', 'focus')}</td>"
        if guess == last.code
        else f"<td>{guess:0{game.bits}b}</td>"
        for guess in last.guesses[np.sort(shown)].tolist()
    ]
    rows = "".join(
        f"<tr>{''.join(cells[at : at + across])}</tr>" for at in range(0, len(cells), across)
    )
    more = f"… and {game.players - len(cells):,} more." if game.players > len(cells) else ""
    code = tint(f"<b>{last.code:0{game.bits}b}</b>", "focus")
    found = counted(last.row[1], "psychic")
    return Markup(f"The code is {code}: {found}.<table cellpadding=4>{rows}</table>{more}")


def _report(state: State, game: Psychic, rows: Floats, last: Round) -> Report:
    happened, (exact_bits, union_bits) = rows[:, 1] > 0, game.convincing_bits(state.luck)
    games = [Psychic(bits, game.players) for bits in range(1, max(union_bits, game.bits) + 3)]
    low, high = binomial_interval(int(happened.sum()), len(rows))
    union = [(g.bits, min(g.union_bound, 50)) for g in games]
    interval = [(game.bits, low)], [(game.bits, high)]
    picture: Picture = [
        Region(horizontal(state.luck), colour="weight", width=1, dash="dashed"),
        Text((0.6, state.luck), "δ", (6, 6), colour="weight"),
        Curve(union, colour="warning", legend="union bound", name="bound"),
        Curve(
            [(g.bits, g.chance) for g in games],
            colour="best",
            width=3,
            legend="exact",
            name="exact",
        ),
        Rings(
            [(game.bits, happened.mean())],
            4,
            colour="focus",
            fill=1,
            legend="observed",
            name="observed",
        ),
        Segments(*interval, colour="focus", width=3, legend="its 95% interval"),
    ]
    across = Axis("bits", 0.5, len(games) + 0.5, "whole")
    chart = ChartSpec(across, Axis("chance of a psychic", -0.03, 1.3), picture)
    chance, certain = short(game.chance), rounded(game.chance) == 1  # but luck can always fail
    verdict = Verdict(
        Markup(f"Someone guessed the code in {happened.sum():,} of {counted(len(rows), 'round')}."),
        Markup(
            f"Luck alone gives a chance of {'nearly 1' if certain else chance}. Among "
            f"{counted(game.players, 'player')}, "
            f"it takes {counted(exact_bits, 'bit')} to convince at δ = {short(state.luck, 15)}."
        ),
        "accent",
    )
    bound = chance_bound(game.union_bound)
    findings = [
        Finding("chance of a psychic", rate(happened), "≈ 1" if certain else chance, bound),
        Finding("bits that convince", NONE, str(exact_bits), f"≤ {union_bits}"),
    ]
    return Report(verdict, _guesses(game, last), chart, findings)


STORY = Story(
    "Psychic game",
    Markup(
        "Every player guesses a secret code at random. A player is a hypothesis and a bit is an "
        "example: with enough hypotheses, one fits by luck."
    ),
    [
        Setting("bits", "Bits", range(1, 21)),
        Setting("players", "Players", whole_stops(0, 4)),
        Setting("luck", "δ", (0.001, 0.01, 0.05, 0.1, 0.2)),
    ],
    lambda state: Psychic(state.bits, state.players),
    _report,
)
