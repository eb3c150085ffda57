"""Coordinates such as √2 and 1/3: how they are read, written, and kept from deciding silently."""

import math
from decimal import ROUND_FLOOR
from fractions import Fraction

import pytest
from msgspec.structs import replace

from labs.test_every_page import MODELS, PAGES, opening
from statlearn_app.drawing.rounded import dust_in, rounded_in
from statlearn_app.labkit.close_calls import caution
from statlearn_app.shell.files.reading import read_text
from statlearn_app.teaching.source.points import from_typed
from statlearn_app.text.digits import Precision, following
from statlearn_app.text.markup import plain
from statlearn_app.text.numbers import equals, parse, short
from statlearn_app.text.typed_forms import as_typed, is_rounded
from statlearn_core import InputError

ROOT_2 = math.sqrt(2)


@pytest.mark.parametrize("form", ["√2", "−√3/2", "1/3", "π", "−2π/3", "(1+√5)/2", "1−√2", "0.25"])
def test_a_form_is_found_again_from_its_float(form):
    assert as_typed(float(parse(form))) == form


def test_a_long_decimal_that_is_meant_is_not_taken_for_a_rounded_one():
    values = 1.000000000000001, 0.1234567891234, math.log(2), 1 / 3
    assert [*map(is_rounded, values)] == [False, False, True, True]


@pytest.mark.parametrize(
    "text",
    [
        "(sqrt(2), 10/3) +\n(-1/2, pi) -",
        "(√2,10/3) +, (-1/2,π) -",
        "Positive: (\\sqrt{2}, (9 + 1)/3)\nNegative: (-1/2, \\pi)",
        "x,y,label\nsqrt(2),10/3,1\n-1/2,pi,-1",
        "√2 10/3 +\n-1/2 π -",
        "[[np.sqrt(2), 10/3, 1], [-1/2, np.pi, -1]]",
    ],
)
def test_a_pasted_list_may_hold_roots_and_fractions(text):
    points = read_text(text, "perceptron").points
    assert points.xy.tolist() == [[ROOT_2, 10 / 3], [-0.5, math.pi]]
    assert points.labels.tolist() == [1, -1]


def test_a_lessons_points_may_too_and_an_impossible_root_is_named():
    assert from_typed("(sqrt(2), -1/3) +").xy.tolist() == [[ROOT_2, -1 / 3]]
    with pytest.raises(InputError, match=r"coordinate “sqrt\(-2\)”. A root"):
        read_text("(sqrt(-2), 1) +\n(0, 0) -", "perceptron")


def test_a_column_or_a_class_may_be_called_pi():
    caption = read_text("pi,x,kind\n1,2,pi\n3,4,k\n5,7,pi", "perceptron").points.caption
    assert caption.axes == ("pi", "x") and "pi" in caption.classes


def test_what_rounding_leaves_is_written_as_on_paper_but_never_as_equal():
    square = Fraction(repr(ROOT_2)) ** 2
    with following(Precision(dust=1e-12)):
        assert (equals(square - 2), equals(square)) == ("≈ 0", "≈ 2")
        assert short(4 - square, 4, ROUND_FLOOR) == "2"
        assert short(1e-15, 15) == "10⁻¹⁵", "a typed value is written as it is"


def state_of(name, points, **fields):
    lab, page = PAGES[name]
    return MODELS[lab], replace(opening(lab, page), points=from_typed(points), **fields)


def test_a_tiny_result_stays_where_it_may_be_meant():
    dusts = [
        dust_in(state_of("perceptron-step", points)[1])
        for points in ("(sqrt(2), 1) +", "(1.5, 1) +", "(sqrt(2), 1e-14) +")
    ]
    assert dusts[0] > 0 and dusts[1:] == [0, 0]


ORTHOGONAL = "(sqrt(2), 1) +, (sqrt(2), -2) +"
IN_A_ROW = "(0, 0) +, (1/3, 1) -, (1, 3) +"
ON_THE_CIRCLE = "(1, 0) +, (-1/2, sqrt(3)/2) -"


@pytest.mark.sample(5)
@pytest.mark.parametrize(
    ("name", "points", "fields", "words"),
    [
        ("perceptron-step", ORTHOGONAL, {"bias": "none"}, ""),
        ("perceptron-practice", ORTHOGONAL, {"bias": "none"}, ""),
        ("perceptron-step", IN_A_ROW, {}, ""),
        ("perceptron-step", f"{ORTHOGONAL}, (5, 1e-7) +", {"bias": "none"}, "But √2 is kept"),
        ("margins-margins", "(sqrt(2), 2) +", {"w1": ROOT_2, "w2": -1.0, "b": 0.0}, "exact tie"),
        ("kernels-svm-solution", IN_A_ROW, {"hard": True}, "exact tie"),
        ("shattering-gallery", IN_A_ROW, {"family": "halfplanes"}, "A, B and C seem to lie on"),
        ("shattering-gallery", ON_THE_CIRCLE, {"family": "origin_discs"}, "equally far"),
        ("shattering-gallery", IN_A_ROW, {"family": "rectangles"}, ""),
        ("shattering-gallery", "(0, 1/3) +, (1, 1/3) -, (2, 1/3) +", {"family": "halfplanes"}, ""),
        ("perceptron-step", ON_THE_CIRCLE, {"bias": "unit"}, ""),
        ("margins-best", "(sqrt(2), 0.3) +, (2, pi) +, (-1, 1/3) -", {}, ""),
    ],
)
def test_a_page_says_where_rounding_decides_its_answer(name, points, fields, words):
    said = plain(caution(*state_of(name, points, **fields)))
    assert words in said and bool(said) == bool(words)


def test_no_page_opens_on_rounded_numbers():
    assert [name for name, pair in PAGES.items() if rounded_in(opening(*pair))] == []
