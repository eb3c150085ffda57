"""What the played games say, and what a drag does to them."""

import re

import numpy as np
import pytest

from labs.trials import Shown
from statlearn_app.contract import parts as ui
from statlearn_app.contract.showing import Showing
from statlearn_app.labs.experiments.lab import LAB
from statlearn_app.labs.experiments.play.common.dragging import Drag
from statlearn_app.labs.experiments.play.guess import hidden
from statlearn_app.labs.experiments.state import State
from statlearn_app.labs.experiments.truth_table.arrivals import as_csv
from statlearn_core import InputError

CORNER = ("1" + "0" * 9, *["0" * 10] * 9)  # the upper left cell
LEFT = ("1110000000",) * 10


def report(trials=3, **fields):
    return Shown(trials=trials, **{"experiment": "play", **fields})


@pytest.mark.parametrize(
    ("fields", "said", "exact"),
    [
        ({"figure": "ell"}, "errs by 0.117. That is above ε", "1"),  # 2/9 of 0.75 × 0.7
        ({"figure": "ell", "epsilon": 0.2}, "nothing promises", "–"),
        ({"figure": "ell", "generator": LEFT}, "a rectangle fits", "–"),
        ({"box": (0.1, 0.2, 0.3, 0.7)}, "0.1, is within ε", "0"),
        ({"generator": CORNER, "page": "proof"}, "needs no strips. Its whole chance is 0,", "0"),
        ({"n": 1, "generator": LEFT, "box": (0, 0, 0.2, 1)}, "begins at n = 176", "1"),
    ],
)
def test_the_guarantee_is_claimed_only_where_it_applies(fields, said, exact):
    found = report(**{"page": "draw", **fields})
    assert said in found.verdict.text and found.findings[0].exact == exact
    assert (found.findings[0].bound == "–") == ("No rectangle fits" in found.verdict.text)


@pytest.mark.parametrize("page", ["guess", "draw", "paint", "proof", "definition"])
def test_each_page_copes_with_the_ends_of_its_ranges(page):
    for fields in (
        {"generator": CORNER, "n": 1, "clues": 1, "revealed": True},
        {"box": (0, 0, 1, 1), "figure": "cross", "epsilon": 0.999, "guess": (0, 0, 1, 1)},
        {"box": (0, 0, 1e-300, 1), "figure": "ell", "epsilon": 0.002},
    ):
        shown = report(page=page, **fields)
        assert not re.search("nan|undefined", shown.words + shown.verdict.text)


def test_the_true_error_of_a_guess_waits_for_the_reveal():
    state = State(guess=(0, 0, 1, 1))
    left, bottom, right, top = hidden.game_of(state).task.box
    error = f"true error of {1 - (right - left) * (top - bottom):.3g}"
    assert error in report(guess=state.guess, revealed=True).verdict.text
    assert "true error of" not in report(guess=state.guess).verdict.text
    assert not any(shape.dash == "dashed" for shape in report(guess=state.guess).picture)


@pytest.mark.parametrize(("k", "n"), [(1, 0), (3, 5), (5, 40), (7, None)])
def test_the_headline_counts_the_unseen_rows_of_the_exported_table(k, n):
    fields = {"experiment": "truth_table", "arity": k, "seen": n}
    lines = as_csv(State(trials=3, **fields)).decode().split()
    head, *rows = (line.split(",") for line in lines)
    unseen = sum(int(row[-2]) > int(head[-1].rpartition("_")[2]) for row in rows)
    assert len(rows) == 2**k
    assert (f" {unseen} of {2**k} rows" if n is not None else "every row") in report(
        **fields
    ).verdict.text


def test_a_source_is_named_only_when_it_stands_clear():
    each = {"experiment": "test_error", "redraw": "each"}
    assert "No one source" in report(**each).verdict.text
    found = report(40, training_size=1000, test_size=10, noise=0.2, **each)
    assert "the test set moved" in found.verdict.text and found.findings[2].exact == "0"
    assert "no trial differed" in found.findings[2].observed


def test_drags_draw_pull_corners_and_paint_without_gaps():
    def after(*path, erasing=False, **fields):
        state = State(experiment="play", **fields)
        parts = LAB.page_of(state).picture(Showing(state, None)).within()
        _, on_drag = next(part for part in parts if isinstance(part, ui.Panel)).values
        return on_drag(state, Drag(state, np.array(path), erasing))

    assert after((0.5, 0.5)).state.guess is None
    assert after((0.7, 0.2), (-3, 0.2)).state.guess == (0, 0.2, 0.7, 0.21)
    for page in ("draw", "proof", "definition"):
        assert after((0.89, 0.16), (0.5, 0.4), page=page).state.box == (0.15, 0.4, 0.5, 0.85)
    painted = after((-1, 0.95), (0.75, 0.95), page="paint").state
    assert painted.generator[:2] == ("9999999911", "1111111111")
    assert after((0.05, 0.05), page="paint", erasing=True).state.generator[-1] == "0111111111"
    refusal = after((0.05, 0.95), page="paint", generator=CORNER, erasing=True)
    assert refusal.is_problem and "keeps its weight" in refusal.text


@pytest.mark.parametrize(
    "fields",
    [
        {"generator": ("0" * 10,) * 10},
        {"generator": ("²" * 10,) * 10},
        {"generator": ()},
        {"box": (0.5, 0, 0.5, 1)},
        {"guess": (0, 0, 1, 2)},
        {"page": "other"},
        {"seen": -1},
    ],
)
def test_a_damaged_file_is_refused_by_the_fields_name(fields):
    with pytest.raises(InputError, match=next(iter(fields))):
        LAB.check(State(**fields))
