"""What the page on losses says, against cases that were worked out by hand."""

from itertools import product

import numpy as np
import pytest
from msgspec.structs import replace

from labs.judging import showing
from labs.test_every_page import screen
from statlearn_app.contract.page import GLIDE
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Markers, Region, Rings
from statlearn_app.labkit.linear_examples import LINEAR_EXAMPLES
from statlearn_app.labs.margins.lab import LAB
from statlearn_app.labs.margins.losses.page import PAGE
from statlearn_app.labs.margins.losses.starting import OUTLIER
from statlearn_core.learners.surrogates.curves import LOSSES

OPENING = LAB.opening(PAGE)
NARROW = [example for example in LINEAR_EXAMPLES if example.title == "Narrow gap"]
# Under w = (1, 0) and b = 0 the margins are 2, −1 and 0.5.
THREE = {"points": PointSet.of([[2, 0], [1, 1], [0.5, 3]], [1, -1, 1]), "w1": 1, "w2": 0, "b": 0}
TWINS = {"points": PointSet.of([[1, 0], [1, 0]], [1, -1]), "w1": 0.1, "w2": 0, "b": 0}


def shown(**fields):
    return showing("margins", replace(OPENING, **{"show_working": True, **fields}))


def said(**fields):
    return " ".join(screen(PAGE, shown(**fields)))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (THREE, "mean hinge loss of 5/6, and 1 mistake"),
        (THREE, "training error, 1/3, is at most the mean loss, 5/6"),
        (THREE | {"penalty": 1}, "the objective is 4/3"),
        (THREE | {"penalty": 1}, "C = 1/(λn) ≈ 0.3333"),
        (
            THREE | {"eta": 0.3},
            "(0.5, −2)/3 = (1/6, −2/3) New w = (1, 0) − 0.3·(1/6, −2/3) = (0.95, 0.2)",
        ),
        (THREE | {"step_by": "one", "step": 1}, "Step 1, on A, moves nothing"),
        (THREE | {"step_by": "one", "step": 1}, "slope at B: s = −1, and y = −1"),
        (THREE | {"loss": "perceptron", "w1": 0.5}, "mean loss, 1/6, is no bound"),
        (THREE | {"loss": "zero_one"}, "no slope to follow"),
        (THREE | {"loss": "exponential", "w1": 1000}, "loss of over 10³⁰⁰"),
        (THREE | {"loss": "exponential", "w1": 1000}, "The next step overflows"),
        (TWINS, "The gradient is 0"),
        (TWINS | {"loss": "logistic", "eta": 10, "step": 1}, "went too far"),
        (TWINS | {"loss": "logistic", "eta": 10, "step": None}, "ends higher than it began"),
        (TWINS | {"w1": 1, "eta": 1, "step_by": "one", "step": 1}, "on A, raises"),
        (
            TWINS | {"loss": "perceptron", "w1": 1, "b": -1, "penalty": 0.01, "eta": 1, "step": 1},
            "corner",
        ),
        (TWINS | {"show_lowest": True}, "Without a penalty"),
        (TWINS | {"show_lowest": True, "penalty": 1}, "the best w is 0"),
        (THREE | {"loss": "logistic", "w1": 0}, "mean logistic loss of 1, and 3 mistakes"),
        (THREE | {"loss": "logistic", "w1": 0}, "A 0 1 ≈ −0.7213"),
        (THREE | {"loss": "logistic", "w1": 1e-9}, "mean logistic loss of about 1,"),
        (THREE | {"loss": "exponential", "w1": 0}, "n = (−1.5, −2)/3 = (−0.5, −2/3)"),
        (THREE | {"loss": "exponential", "b": -2}, "A 0 1 −1"),
        ({"step": None}, "to 0. Every bead lies on the flat part"),
    ],
)
def test_its_sentences(fields, words):
    assert words in said(**fields)


def test_a_bead_sits_at_its_margin_and_its_loss():
    chart = PAGE.picture(shown(**THREE)).beside.items[0][0].spec
    beads = next(shape for shape in chart.picture if isinstance(shape, Markers))
    assert beads.xy.tolist() == [[2, 0], [-1, 2], [0.5, 0.5]]


def test_dragging_after_some_steps_starts_afresh_from_the_line_in_sight():
    now = shown(**THREE, eta=0.3, step=1)
    state = PAGE.picture(now).drag_handle(0, np.array([0.0, 5.0])).state
    assert (state.w1, state.w2, state.b, state.step) == (0.95, 0.2, -1, 0)


def test_the_files_hold_the_numbers():
    now = shown(**THREE, eta=0.3, steps=1)
    each, steps = (export.make(now).decode("utf-8-sig").splitlines() for export in PAGE.exports)
    assert each[2] == "B,1.0,1.0,-1,-1.0,2.0,-1.0,0"
    assert steps[2].startswith("1,all,0.95,0.2,0.0,0.71666")  # only B loses: 2.15/3


@pytest.mark.sweep
@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("scale", [1e-300, 1e-9, 1, 1e9])
def test_any_size_can_be_shown_and_dragged(loss, scale):
    points = PointSet.of([*OPENING.points.xy * scale, [5 * scale, 0]], [*OPENING.points.labels, 1])
    cases = product((1e-30, 1, 1e12), (0, 5e-324, 1e-9, 1e12), (0, 1, None), ("all", "one"))
    for at, (eta, penalty, step, by) in enumerate(cases):
        fields = {"eta": eta, "penalty": penalty, "step": step, "step_by": by, "steps": 20}
        extras = {"beneath": "step" if at % 5 else "progress", "show_lowest": at % 6 == 0}
        now = shown(points=points, loss=loss, w1=(-1, 1e12)[at % 7 == 0], **fields, **extras)
        assert screen(PAGE, now) and not PAGE.verdict(now).is_pending
        if drag := PAGE.picture(now).drag_handle:
            LAB.check(drag(at % 2, np.array([1.0, 2.0])).state)


def test_a_loss_of_zero_stays_exact_when_the_weights_are_rounded():
    fields = {"points": OUTLIER.points(), "b": 0, "penalty": 0.1, "step": None}
    assert not shown(**fields).result.after(100).is_exact
    assert "C ≈ 1.31 0 0" in said(**fields) and "Σ s·y/n = 0" in said(**fields)


@pytest.mark.sample(1)
@pytest.mark.parametrize("loss", ["exponential", "logistic", "hinge"])
@pytest.mark.parametrize("w", [(-1, -0.4), (-2, 1), (30, 0)])
def test_on_the_outlier_the_steps_approach_each_best_line(loss, w):
    state = LAB.with_new_points(shown(loss=loss, w1=w[0], w2=w[1]), OUTLIER.points())
    assert state.w1 * w[1] == pytest.approx(state.w2 * w[0])
    result = showing("margins", state).result
    assert result.descent.objectives[-1] == pytest.approx(result.best[loss].objective, rel=0.02)


def test_the_working_waits_to_be_asked_for_and_the_rate_for_a_step():
    assert not {"w1", "eta", "steps", "beneath"} & {*PAGE.controls(OPENING)}
    assert {"eta", "steps"} <= {*PAGE.controls(replace(OPENING, step=1))}
    assert "slope" not in said(show_working=False) and "slope" in said()
    assert "Every mistake" in said() and "Every mistake" not in said(step=1)


def test_half_way_through_a_step_the_line_and_the_beads_are_half_way():
    now = shown(**THREE, eta=0.3, step=1)  # from w = (1, 0) to (0.95, 0.2)
    now[GLIDE] = 0.5
    canvas = PAGE.picture(now)
    chart = canvas.beside.items[0][0].spec.picture
    beads = next(shape for shape in chart if isinstance(shape, Markers))
    assert beads.xy[:, 0] == pytest.approx([1.95, -1.075, 0.7875])
    assert canvas.handle_line[1] / canvas.handle_line[0] == pytest.approx(0.1 / 0.975)
    assert PAGE.playback.glides(0, 1)
    marks = [one for one in (*canvas.picture, *chart) if isinstance(one, Region | Rings)]
    assert {"chosen", "a step earlier"} <= {one.legend for one in marks}
    assert {one.colour for one in marks if one.name == "ring"} == {"ink"}


def test_in_a_crowd_one_bead_stands_for_those_under_it():
    points = PointSet.of([[x, y] for x in (1, 2, 9, 10) for y in range(50)], [1, -1] * 100)
    chart = PAGE.picture(shown(**THREE | {"points": points})).beside.items[0][0].spec
    inside, beyond = (one.xy[:, 0].tolist() for one in chart.picture if isinstance(one, Markers))
    assert (sorted(inside), sorted(beyond)) == ([-2, -1, 1, 2], [-3.5, 4.5])


@pytest.mark.parametrize("example", [OUTLIER, *NARROW], ids=lambda example: example.title)
def test_points_from_another_page_start_as_if_they_were_chosen_here(example):
    elsewhere = Showing(replace(LAB.initial(), loss="exponential"), None)
    chosen = LAB.with_new_points(elsewhere, example.points())
    assert (chosen.w1, chosen.w2) == (-2, 1)

    def turned(**fields):
        state = replace(chosen, **PAGE.where, **fields)
        return PAGE.on_opening(Showing(state, None, unsaved=dict(elsewhere.unsaved)))

    assert turned(w1=-3) is None  # the user's own line
    state = turned()[0].state
    assert state.w1 / state.w2 == -2 and state.b / state.w2 == pytest.approx(chosen.b)
    objectives = showing("margins", state).result.descent.objectives
    assert len(objectives) == 101 and objectives[-1] < objectives[0]
