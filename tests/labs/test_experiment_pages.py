"""What the pages of the experiments draw and say, against values that are worked out here."""

import math
from dataclasses import replace as changed

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import result_of, showing
from labs.trials import Shown
from statlearn_app.contract import openings
from statlearn_app.contract import parts as ui
from statlearn_app.contract.presentation import Presentation
from statlearn_app.drawing.description import picture_words
from statlearn_app.drawing.shapes import Area, Bars, Circle, Curve
from statlearn_app.labs.experiments.lab import LAB
from statlearn_app.labs.experiments.state import State
from statlearn_app.text.markup import plain
from statlearn_core.experiments.psychic import Psychic

PAGES = {page.title: page for page in LAB.pages}
WINDOW = (-0.2, 1.2, 0, 1)


def hall(**fields):
    (traced,) = Shown(trials=1, **fields).picture
    return traced.within(WINDOW)


def words_in(now):
    """All that is written in the large picture."""
    found = []
    for part in LAB.page_of(now.state).picture(now).within():
        if isinstance(part, ui.Label | ui.Paragraph):
            found.append(plain(part.markup or ""))
        elif isinstance(part, ui.Chart) and part.spec:
            found += picture_words(part.spec.picture)
    return " ".join(found)


def test_the_menu_that_a_scene_offers_has_the_pages_titles_in_their_order():
    options = LAB.settings["experiment"].control.options
    assert list(options) == [*dict.fromkeys(page.where["experiment"] for page in LAB.pages)]
    alone = {page.where["experiment"]: page.title for page in LAB.pages if len(page.where) == 1}
    assert alone.items() <= options.items() and len(alone) == 6


def test_a_reset_leaves_what_only_other_pages_work_on():
    state = State(experiment="coins", flips=77, players=7, box=(0, 0, 0.5, 0.5))
    assert openings.reset(LAB, state) == replace(state, flips=10, shows_details=False)


@pytest.mark.parametrize(("bits", "players"), [(1, 1), (2, 30), (4, 60), (13, 5), (30, 7)])
def test_each_player_is_drawn_with_the_guess_and_only_psychics_are_lit(bits, players):
    last, picture = Psychic(bits, players).trial(1, 0), hall(bits=bits, players=players)
    heads = [shape for shape in picture if isinstance(shape, Circle)]
    assert [head.colour == "focus" for head in heads] == (last.guesses == last.code).tolist()
    tiles, read = [shape for shape in picture if isinstance(shape, Area)], []
    for filled, empty in zip(tiles[::2], tiles[1::2], strict=True):
        digits = [(ring, "1") for ring in filled.rings] + [(ring, "0") for ring in empty.rings]
        digits.sort(key=lambda tile: (-round(tile[0][0, 1], 9), tile[0][0, 0]))
        read.append(int("".join(digit for _, digit in digits), 2))
    assert read == [last.code, *last.guesses]
    places = np.vstack([ring for area in tiles for ring in area.rings])
    assert (places >= WINDOW[::2]).all() and (places <= WINDOW[1::2]).all()


@pytest.mark.parametrize("players", [61, 1000, 10_000])
def test_a_crowd_has_one_square_for_each_player(players):
    last = Psychic(4, players).trial(1, 0)
    crowd, lucky = [shape for shape in hall(players=players) if isinstance(shape, Area)][2:]
    square = np.ptp(lucky.rings[0], axis=0).prod()
    assert len(lucky.rings) == (last.guesses == last.code).sum()
    assert round(sum(np.ptp(ring, axis=0).prod() for ring in crowd.rings) / square) == players


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"players": 31}, "Up to 4 bits the union bound is 1 or more"),
        ({"players": 32}, "Up to 5 bits the union bound is 1 or more"),
        ({"players": 1}, "the union bound is exact"),
        ({"experiment": "coins"}, "the union bound is 1 or more"),  # 2000 exp(−2.45)
        ({"experiment": "coins", "deviation": 0.1}, "both bounds are 1 or more"),  # 2 exp(−0.2)
        ({"experiment": "coins", "flips": 100}, "Dashes are bounds"),
        ({"experiment": "pac_game"}, "Up to n = 55 the bound is 1 or more"),  # 40 ln 4
        ({"experiment": "pac_game", "concept": "conjunction"}, "Up to n = 109 "),  # 100 ln 3
        ({"experiment": "truth_table"}, "Up to n = 221 "),  # 320 ln 2
        ({"experiment": "truth_table", "arity": 1, "epsilon": 0.999, "delta": 0.999}, "n = 1 "),
    ],
)
def test_a_chance_stops_at_one_and_a_bound_above_it_is_useless_in_words(fields, said):
    shown = Shown(trials=2, **fields)
    chart = shown.charts["All trials"]
    curves = [np.reshape(one.points, (-1, 2)) for one in chart.picture if isinstance(one, Curve)]
    assert said in plain(shown.words) and chart.up.high < 1.1
    assert 0 <= np.vstack(curves)[:, 1].min() <= np.vstack(curves)[:, 1].max() <= 1 + 1e-12


@pytest.mark.parametrize(
    ("fields", "formula"),
    [
        ({}, lambda bits: 30 / 2**bits),
        ({"experiment": "pac_game"}, lambda n: 4 * np.exp(-n / 40)),
        ({"experiment": "pac_game", "concept": "conjunction"}, lambda n: 3**10 * np.exp(-n / 10)),
        ({"experiment": "truth_table"}, lambda n: 2**32 * np.exp(-n / 10)),
    ],
)
def test_a_bounds_curve_is_its_formula_from_where_that_is_one(fields, formula):
    picture = Shown(trials=2, **fields).charts["All trials"].picture
    across, up = np.transpose(next(one for one in picture if one.name == "bound").points)
    assert up == pytest.approx(formula(across)) and up[0] == pytest.approx(1)


@pytest.mark.parametrize(("coins", "flips"), [(1, 1), (1000, 10), (500, 5000)])
def test_every_coin_of_the_last_trial_is_in_a_bar_in_sight(coins, flips):
    chart = Shown(experiment="coins", trials=1, coins=coins, flips=flips).charts["The last trial"]
    (bars,) = (shape for shape in chart.picture if isinstance(shape, Bars))
    assert bars.heights.sum() == coins
    assert chart.across.low < bars.centres.min() <= bars.centres.max() < chart.across.high


def test_the_examples_that_were_enough_leave_at_most_a_share_delta_of_failures():
    state = State(experiment="pac_game", trials=40)
    headline = result_of("experiments", state).report.verdict.headline
    enough = int(headline.removeprefix("In these trials ").split()[0])
    failures = [
        (result_of("experiments", replace(state, n=n)).rows[:, 0] > 0.1).sum()
        for n in (enough - 1, enough)
    ]
    assert failures[0] > 2 >= failures[1]
    assert f"enough: {enough}" in words_in(showing("experiments", state))
    assert "No example is needed" in Shown(experiment="pac_game", epsilon=0.9).verdict.text


@pytest.mark.parametrize(
    "wanted",
    [Presentation(hidden=("verdict",)), Presentation(hidden=("evidence",), is_exercise=True)],
)
def test_a_scene_that_keeps_the_numbers_back_has_the_true_errors_in_their_place(wanted):
    now = changed(showing("experiments", State(experiment="pac_game", trials=5)), on_stage=True)
    kept_back = words_in(changed(now, presentation=wanted))
    assert "176" in words_in(now) and "176" not in kept_back and "within ε" in kept_back


def test_the_proof_is_large_and_is_evidence_and_the_definition_is_not():
    state = replace(LAB.opening(PAGES["PAC proof"]), trials=2)
    asked = f"{math.ceil(4 / 0.3 * math.log(4 / 0.05))}"
    proof, definition = (
        showing("experiments", replace(state, page=page)) for page in ("proof", "definition")
    )
    assert f"so here from n = {asked}." in words_in(proof) and "useless" not in words_in(proof)
    assert "useless" in words_in(showing("experiments", replace(state, n=18)))  # 4 exp(−1.35)
    hidden, concealed = Presentation(hidden=("evidence",)), Presentation(concealed=True)
    assert "strip" not in words_in(changed(proof, presentation=hidden))
    assert f"= {asked} will do" in words_in(changed(definition, presentation=hidden))
    for now in (proof, definition):
        assert not words_in(changed(now, result=None, presentation=concealed)).strip()


def test_the_perceptrons_headline_gives_the_nearest_that_a_run_came_to_its_bound():
    result = result_of("experiments", State(experiment="perceptron", trials=10))
    nearest = np.nanmax(result.rows[:, 0] / result.rows[:, 1])
    said = float(result.report.verdict.headline.split("%")[0].split()[-1]) / 100
    assert nearest <= said < 1.1 * nearest
    alone = [Shown(experiment="perceptron", trials=1, batch_size=2, seed=n) for n in range(8)]
    assert {"No run had both labels" in one.verdict.text for one in alone} == {True, False}
