"""What "Sauer's lemma" and "Second sample" say and draw at each step."""

import csv
import math
from dataclasses import replace as changed
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from labs.judging import showing
from labs.test_every_page import ODD_POINTS, parts, screen
from statlearn_app.contract import parts as ui
from statlearn_app.contract.page import Canvas
from statlearn_app.contract.presentation import Presentation
from statlearn_app.contract.ties import Found
from statlearn_app.drawing.points import PointSet
from statlearn_app.labkit.classes import SHOWN
from statlearn_app.labs.shattering.lab import LAB
from statlearn_app.labs.shattering.sauer.page import PAGE as SAUER
from statlearn_app.labs.shattering.second_sample.page import PAGE as SECOND
from statlearn_app.labs.shattering.table_text.presets import presets
from statlearn_core import shattering
from statlearn_core.experiments import datasets

both_pages = pytest.mark.parametrize("page", [SAUER, SECOND], ids=lambda page: page.name)
ON_A_SLIDE = Presentation(hidden=("verdict", "evidence", "playback"))
POINTS = {
    **ODD_POINTS,
    "two": ([[0, 0], [1, 0]], [1, -1]),
    "in a row": ([[x, x] for x in range(6)], [1, -1] * 3),
    "tiny and huge": ([[1e-9, 0], [0, 1e-9], [1e9, 0], [0, 1e9]], [1, -1, -1, 1]),
    "many": datasets.clouds(1, 121, 1.0),
}


@cache
def shown(page, **fields):
    return showing("shattering", replace(LAB.opening(page), **fields))


def steps(page, now):
    timeline = page.playback.timeline(now)
    for step in range(timeline.end + 1 if timeline else 2):
        yield changed(now, state=replace(now.state, **page.playback.fields_at(step)))


def words(page, now):
    return [" ".join(screen(page, step)) for step in steps(page, now)]


def numbers(page, now):
    found = (one for one in page.ties.numbers if isinstance(one, Found))
    values = {one.name: one.value(now.state, now.result) for one in found}
    return {name: getattr(value, "number", value) for name, value in values.items()}


def shapes(page, now):
    drawn = (part for part in parts(page, now) if isinstance(part, ui.Chart | ui.Plane))
    return [shape for one in drawn for shape in getattr(one, "spec", one).picture]


def test_rectangles_on_a_square_are_split_as_by_hand():
    """With + at A they give A, AB, AD and ABCD, which shatter ∅, B, C, D and BD."""
    said = words(SAUER, shown(SAUER))
    assert len(said) == 11
    assert "On 4 points it has 10 rows, out of 16" in said[0]
    assert "10 rows = 4 + 6" in said[2]
    assert "H₊ has 4 rows ≤ 5 shattered sets, and H₋ has 6 rows ≤ 6 shattered sets" in said[3]
    assert "5 + 6 ≤ 11 shattered sets, and the halves share 4 sets" in said[4]
    assert "∅ → A B → AB C → AC D → AD BD" in said[4]
    assert "D is added to 3 sets, and the 7 parts have, in all, 10 rows ≤ 10" in said[6]
    assert "d = 2, 10 rows ≤ 11 shattered sets ≤ 1 + 4 + 6 = 11" in said[10]


def test_a_typed_table_loses_its_repeats_and_is_not_split_by_a_constant_column():
    now = shown(SAUER, splits_typed_table=True, table="< b c\n+ + +\n+ - +\n+ - +\n+ - -")
    said = words(SAUER, now)
    assert (
        "has both labels, here b." in said[2]
        and "3 rows ≤ 3 shattered sets ≤ 1 + 3 = 4" in said[-1]
    )
    exported = [*csv.reader(SAUER.exports[0].make(now).decode("utf-8-sig").splitlines())]
    assert [row[1:] for row in exported[1:]] == [
        ["1", "1", "b"],
        ["-1", "1", "c"],
        ["-1", "-1", "∅"],
    ]


def test_a_large_table_is_cut_to_the_points_that_fit_and_says_so():
    """Two intervals give ten points 1 + 10 + 45 + 120 + 210 = 386 labellings, and eleven 562."""
    points = PointSet.of([[x, 0] for x in range(100_000)])
    now = shown(SAUER, points=points, family="two_intervals")
    first, *_, last = (SAUER.verdict(step).text for step in steps(SAUER, now))
    assert "the first 10 of your 100,000 points" in first
    assert "386 rows ≤ 386 shattered sets ≤ 1 + 10 + 45 + 120 + 210 = 386" in last


def test_the_deals_numbers_are_those_of_a_search_through_all_labellings():
    points = PointSet.of(*datasets.clouds(2, 21, 1.0))
    now = shown(SECOND, points=points, gap=0.4, deals=50)
    dealing, found = now.result, numbers(SECOND, now)
    xy, labels = dealing.points.xy, dealing.points.labels
    assert len({*map(tuple, xy)} & {*map(tuple, points.xy)}) == 20
    listed = shattering.dichotomies(xy).labellings
    wrong = np.array([[(h >> i & 1) != (labels[i] > 0) for i in range(20)] for h in listed])
    first = dealing.trained.explanation.hypothesis.predict(xy) != labels
    assert found["count"] == len(listed)
    assert found["training"] * 10 == first[:10].sum() == wrong[:, :10].sum(axis=1).min()

    def worst(rows, order):
        return int(abs(rows[:, order[:10]].sum(axis=1) - rows[:, order[10:]].sum(axis=1)).max())

    assert found["worst"] == Fraction(worst(wrong, np.arange(20)), 10)
    for name, rows in (("one", first[None]), ("worst", wrong)):
        differences = [worst(rows, order) for order in dealing.orders[:50]]
        assert found[f"mean_{name}"] == Fraction(sum(differences), 500)
        assert found[f"deals_{name}"] == sum(mistakes > 2 for mistakes in differences)
    in_first = stats.hypergeom(20, first.sum(), 10)
    far = [k for k in range(11) if abs(2 * k - first.sum()) > 2]
    assert found["exact"] == pytest.approx(in_first.pmf(far).sum())
    assert found["union"] == pytest.approx(len(listed) * 2 * math.exp(-10 * 0.16 / 8))
    assert len(listed) * 2 * math.exp(-10 * found["promised"] ** 2 / 2) == pytest.approx(0.05)
    true = int(first[:10].sum()) + 4
    assert found["near"] == pytest.approx(
        stats.binom.pmf(range(true - 2, true + 3), 10, true / 10).sum()
    )
    said = words(SECOND, now)
    assert "nε² = 1.6 < 2, so this step needs n ≥ 13" in said[2]
    assert "one point is left out" in said[0]


def test_on_its_example_the_worst_breaks_the_bound_for_one_labelling():
    found = numbers(SECOND, shown(SECOND))
    assert (
        found["deals_one"] / 1000 < found["for_one"] < found["deals_worst"] / 1000 < found["union"]
    )


@both_pages
def test_on_a_slide_each_step_has_a_picture_of_its_own_and_no_words(page):
    seen, named = set(), set()
    for step in steps(page, changed(shown(page), presentation=ON_A_SLIDE, on_stage=True)):
        picture = page.picture(step)
        assert not isinstance(picture, Canvas)
        assert not [
            part for part in picture.within() if isinstance(part, ui.Formula | ui.Paragraph)
        ]
        seen.add(repr(shapes(page, step)))
        named |= {shape.name for shape in shapes(page, step)}
    assert len(seen) == page.playback.timeline(step).end + 1
    assert named >= page.ties.objects_by_name.keys()


@both_pages
@pytest.mark.sweep
@pytest.mark.parametrize("family", SHOWN)
def test_every_step_can_be_shown_for_every_class_and_odd_points(page, family):
    for at, (xy, labels) in enumerate(POINTS.values()):
        fields = {"points": PointSet.of(xy, labels), "family": family, "either_side": at % 2 > 0}
        now = shown(page, **fields, gap=(0.01, 0.5, 0.33)[at % 3], deals=(1, 1000)[at % 2])
        assert all(words(page, now)) and numbers(page, now)
        assert not page.verdict(now).is_pending


@pytest.mark.sweep
@pytest.mark.parametrize("table", [*presets(), "", "+", "+ -\n+ -", "nonsense, +"], ids=range(19))
def test_every_step_can_be_shown_for_every_preset_and_odd_tables(table):
    assert all(words(SAUER, shown(SAUER, splits_typed_table=True, table=table)))


@pytest.mark.sweep
def test_beyond_its_limits_the_second_sample_says_what_it_takes():
    points = PointSet.of(*datasets.clouds(1, 100_000, 1.0))
    said = words(SECOND, shown(SECOND, points=points, family="intervals"))
    assert f"at most {1 + 1000 + math.comb(1000, 2):,} labellings, by Sauer’s lemma" in said[3]
    assert "at most 1,000 points, so it takes that many of your 100,000, at random" in said[3]
