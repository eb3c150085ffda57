"""A new point without a label: placing it, typing it, keeping it, and what may show its score."""

import json
import re

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QToolButton
from sklearn.svm import SVC

from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.query import QueryState
from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.shapes import Rings
from statlearn_app.labkit.copying import as_latex
from statlearn_app.labs import registry
from statlearn_app.runtime import theme
from statlearn_app.text import digits
from statlearn_core import InputError

SCORING = [
    pytest.param(lab, page, id=f"{lab}-{page.name}")
    for lab in registry.LABS
    for page in registry.model_of(lab).pages
    if page.scoring
]


def bar_of(user):
    user.wait()
    return user.view.asking.bar


def conclusion(user):
    return " ".join(bar_of(user).conclusion.describe())


def ask(user, text):
    user.view.tools.ask.trigger()
    user.type(bar_of(user).field, text)


def last_number(line):
    return float(re.split("[=≈] ", line)[-1].replace("−", "-"))


def test_a_query_is_clicked_dragged_removed_and_undone_without_any_learning(user):
    view = user.open("kernels")
    points, fit = user.points, view.result
    assert not bar_of(user).isVisible()
    user.push(user.part(QToolButton, "Ask about a new point"))
    user.press("Esc", "G")
    user.click((1, -2))
    assert view.state.query == (1, -2)
    assert "(1/3)·1 + (2/3)·(−2) + 0 = −1" in user.words
    user.press("1")
    user.drag((1, -2), (-3, 3), release=False)
    assert conclusion(user) == "The score is above 0, so the label is +1."
    user.drag((-3, 3), (-3, 3))
    (marker,) = user.shapes(Rings, name="query")
    assert np.ravel(marker.xy).tolist() == [-3, 3]
    user.press("4")
    user.click((-3, 3))
    assert not bar_of(user).isVisible()
    user.press("Ctrl+Z", "Ctrl+Z")
    assert view.state.query == (1, -2)
    user.push(bar_of(user).close_button)
    assert (view.state.query, bar_of(user).isVisible()) == ((), False)
    assert user.points is points
    assert view.result is fit


def test_typing_survives_its_own_half_finished_states(user):
    view = user.open("margins", w1=3.0, w2=0.0, b=-1.0)
    ask(user, "1/3, 400")
    assert conclusion(user) == "x is on the boundary, and gets the label −1."
    assert view.canvas.frame.window[3] > 400
    ask(user, "1, 2, 3")
    assert conclusion(user) == "Type 2 numbers, with commas between them."
    assert view.state.query == (1 / 3, 400)
    view.tools.stop_asking()
    bar_of(user).field.selectAll()
    user.press("Backspace")
    assert (view.state.query, bar_of(user).field.hasFocus()) == ((), True)


def test_a_query_of_another_dimension_is_kept_but_not_scored(user):
    user.open("perceptron", query=(1.0, 2.0), ties="positive")
    assert conclusion(user) == "The score is 0 everywhere, so the label is +1."
    user.place([[1, 0, 2], [0, 1, 1]], [1, -1])
    assert conclusion(user) == "Here x needs 3 coordinates, but this one has 2."
    assert user.part(QToolButton, "Ask about a new point")
    user.turn_to("Be the perceptron")
    assert not bar_of(user).isVisible()
    assert not user.parts(QToolButton, "Ask about a new point")


def test_a_query_is_saved_and_a_wild_one_is_refused(user, tmp_path):
    view = user.open("kernels", query=(1.0, 1.5))
    user.save_as(path := tmp_path / "asked.statlearn")
    assert json.loads(path.read_text("utf-8"))["labs"]["kernels"]["state"]["query"] == [1, 1.5]
    assert "  New point x = (1, 1.5)" in view.describe()
    with pytest.raises(InputError, match="query must"):
        view.model.check(replace(view.state, query=(1e13, 0.0)))


def test_a_long_sum_is_short_on_screen_and_whole_when_copied(user):
    view = user.open_initial("kernels", query=(0.3, 0.4))
    state, bar = view.state, bar_of(user)
    xy, labels = state.points.xy[state.training], state.points.labels[state.training]
    oracle = SVC(gamma=state.gamma, C=state.C, tol=1e-9).fit(xy, labels)
    _, values, score, _ = bar.describe()
    assert values.count("exp(") == score.count("·") == len(oracle.support_)
    assert last_number(score) == pytest.approx(oracle.decision_function([state.query])[0], 1e-3)
    assert as_latex([bar]).count(r"\exp") == len(oracle.support_)
    assert "more terms" in bar.working.describe()[1]


def test_a_score_follows_the_chosen_decimals(user):
    view = user.open("kernels", kernel="rbf", gamma=0.5, query=(0.0, 1.0))
    user.place([[0, 0], [2, 0]], [1, -1])
    with digits.following(digits.Precision(6)):
        view.asking.work_out(view.page.scoring, view.now, False)
        view.asking.show()
    expected = (np.exp(-0.5) - np.exp(-2.5)) / (1 - np.exp(-2))
    assert view.asking.bar.describe()[2].endswith(f"≈ {expected:.6f}")


@pytest.mark.parametrize("page", ["svm", "perceptron"])
def test_a_kernel_without_a_value_at_the_query_gives_no_label(user, page):
    user.open("kernels", page=page, kernel="typed", typed_kernel="sqrt(x1)*sqrt(z1)")
    user.place([[1, 0], [4, 0]], [1, -1])
    ask(user, "-1, 0")
    assert conclusion(user) == "The score cannot be computed at this x."
    assert "no value" in " ".join(bar_of(user).working.describe())


def test_the_networks_working_adds_up(user):
    user.open("kernels", page="network", units=3, query=(1.0, -0.5))
    _, *units, output, _ = bar_of(user).describe()

    def added(terms):
        products = terms.replace("− ", "+ −").replace("−", "-").split(" + ")
        return sum(np.prod([float(n.strip("()")) for n in one.split("·")]) for one in products)

    assert len(units) == 3
    for unit in units:
        inside = unit.split(" ≈ ")[1].removeprefix("tanh(").removesuffix(")")
        assert np.tanh(added(inside)) == pytest.approx(last_number(unit), abs=2e-3)
    assert added(output.split(" ≈ ")[1]) == pytest.approx(last_number(output), abs=0.02)


@pytest.mark.parametrize(
    ("wanted", "is_told"),
    [
        (Presentation(), True),
        (Presentation(concealed=True), False),
        (Presentation(hidden=("verdict",)), False),
        (Presentation(("tools",), ("evidence",), is_exercise=True), False),
    ],
)
def test_the_stage_tells_no_score_that_a_scene_hides(user, wanted, is_told):
    view = user.open("margins", query=(1.0, 2.0))
    now = Showing(view.state, view.result, presentation=wanted, on_stage=True)
    view.asking.work_out(view.page.scoring, now, False)
    view.asking.show()
    bar = view.asking.bar
    assert (bar.describe() != ["New point x = (1, 2)"]) == is_told
    assert not (bar.field.isVisible() or view.tools.ask.isEnabled())


@pytest.mark.parametrize(("lab", "page"), SCORING)
def test_no_analysis_reads_the_query(lab, page):
    state = registry.model_of(lab).opening(page)
    assert isinstance(state, QueryState)
    assert page.inputs(replace(state, query=(1.0, 2.0))) == page.inputs(state)


@pytest.mark.sample(2)
@pytest.mark.parametrize(("lab", "page"), SCORING)
@pytest.mark.parametrize(("look", "least_scale"), [("light", 0.7), ("projector", 0.59)])
def test_every_working_fits_a_small_window(user, lab, page, look, least_scale):
    user.open(lab)
    theme.choose(look)
    user.window.setFixedSize(1024, 768)
    user.turn_to(page.title)
    for place in ("0.37, -1.21", "1e12, -1e12", "1e-300, 0"):
        ask(user, place if user.view.model.labelled else place.split(",")[0])
        bar = bar_of(user)
        assert bar.working.describe()
        assert bar.working.fits
        assert bar.conclusion.fits
        assert min(bar.working.shrunk, bar.conclusion.shrunk) > least_scale
