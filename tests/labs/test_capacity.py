import csv
import io

import numpy as np
import pytest

from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Text
from statlearn_app.labs.margins.capacity import figures, sentences
from statlearn_app.labs.margins.capacity.census import survivors
from statlearn_app.labs.margins.lab import LAB
from statlearn_app.labs.margins.state import State
from statlearn_app.text.markup import plain

SQUARE = [[0.1, 0.1], [0.7, 0.1], [0.7, 0.7], [0.1, 0.7]]


def counted(xy, **fields):
    state = State(points=PointSet.of(xy), page="capacity", **fields)
    *_, census = LAB.analyse(state, None)
    return state, census


# A corner is cut off with margin 0.6/√8 ≈ 0.2121, and a side with exactly 0.3.
@pytest.mark.parametrize(
    ("required", "left"), [(0, 14), (0.2121, 14), (0.2122, 6), (0.3, 6), (0.30000000000001, 2)]
)
def test_a_margin_of_exactly_gamma_survives(required, left):
    state, census = counted(SQUARE, required=required)
    assert f"{left} of 16 labellings" in sentences.verdict(state, census).headline
    rows = list(csv.DictReader(io.StringIO(sentences.csv(state, census).decode("utf-8-sig"))))
    assert (len(rows), sum(row["survives"] == "1" for row in rows)) == (16, left)


@pytest.mark.parametrize(
    ("xy", "required", "words"),
    [
        (SQUARE, 0.2, "Here 6 lines each give 2 labellings, and all + and all − make 14"),
        (SQUARE, 0.3, "Here 2 lines each give"),
        (SQUARE[:2], 0.3, "Here 1 line gives"),
        (SQUARE, 0.4, "No line splits the points"),
    ],
)
def test_the_lines_that_are_drawn_are_counted(xy, required, words):
    assert words in sentences.verdict(*counted(xy, required=required)).text


def test_a_million_features_allow_every_labelling_and_the_margin_few():
    state, census = counted(SQUARE, required=0.3, irrelevant=10**6, padding=0.1)
    assert sentences.verdict(state, census).text.startswith(
        "6 of 16 labellings survive a margin of 0.3. All + and all − always count. "
        "In 1,000,002 dimensions, all 16 are possible"
    )
    assert plain(sentences.bound(state, census)) == (
        "R² = r² + length² = 0.19 gives R²/γ² + 1 ≈ 3.112: at most 3 points can be shattered. "
        "Sauer's lemma leaves at most 15 labellings."
    )


def test_the_chart_has_a_width_for_one_point_and_the_least_margin():
    assert figures.chart(*counted([[0, 0]], required=5e-324)).across.high > 1e-200


@pytest.mark.parametrize("seed", range(12))
def test_the_lines_keep_their_margins_and_the_chart_shows_counts_under_the_bound(seed):
    xy = np.random.default_rng(seed).integers(-20, 21, (2 + seed % 6, 2)) / 10
    state, census = counted(xy, irrelevant=[0, 2, 1000][seed % 3], padding=seed / 4)
    assert census.lines
    for labelling, (*w, b) in census.lines.items():
        y = [1 if labelling >> at & 1 else -1 for at in range(len(xy))]
        assert min(y * (xy @ w + b)) ** 2 == pytest.approx(float(census.plane[labelling]))
    curves = {s.legend: s.points for s in figures.chart(state, census).picture if s.legend}
    for gamma in np.linspace(0.0137, curves["bound"][-1, 0] * 0.99, 30):
        left, bound = survivors(census.margins, gamma), census.bound(gamma)
        drawn = curves.get("with the features", curves["in the plane"]), curves["bound"]
        assert [10 ** np.interp(gamma, *c.T) for c in drawn] == pytest.approx([left, bound])
        assert left <= bound


def test_without_its_bound_the_chart_spans_the_margins_and_names_the_count():
    state, census = counted(SQUARE, required=0.25, show_bound=False)
    chart = figures.chart(state, census)
    assert 0.3 < chart.across.high < 0.42  # the widest margin is 0.3, and the radius 0.424
    assert not any(shape.legend for shape in chart.picture)
    assert "6 survive" in [shape.text for shape in chart.picture if isinstance(shape, Text)]
