"""Problems on boxes in R^N, sine waves and Boolean classes of N bits, worked in the window."""

import pytest

from statlearn_app.labs.shattering.space.panel import PointChart


def pixel(chart, x, y):
    return chart.widget_position((x, y)).toPoint()


def test_boxes_in_space_have_dimension_six(user):
    """Find a box that holds all of ±e₁, ±e₂, ±e₃ but e₁ and −e₃. Why do these 7 points fail?

    By hand: pull in the upper side of x₁ and the lower side of x₃. Among the seven, x₁ runs from
    A to B, x₂ from C to E and x₃ from F to G, so the box around those holds D.
    """
    user.open("shattering", dimension=3, negative=(1,))
    user.turn_to("VC dimension")
    user.push(user.button("Boxes in Rᴺ"))
    chart = user.part(PointChart)
    user.drag_pixels(chart, pixel(chart, -1, -2))
    assert "[−1.5, 0.5] × [−1.5, 1.5] × [−0.5, 1.5]" in user.verdict
    assert "only a point's own side can shut it out" in user.words
    user.turn_to("Rᴺ: at most")
    user.press(*["Left"] * 4)
    for point in ("-4 1 1", "5 0 2", "1 -3 0", "0.5 1 1", "2 6 1", "0 0 -2", "1 2 3.5"):
        user.type(user.control("box_moved"), point)
        user.view.setFocus()
        user.press("Right")
    assert (
        "A, B, C, E, F and G covers [−4, 5] × [−3, 6] × [−2, 3.5], and so holds D" in user.verdict
    )
    assert "2N = 6" in user.verdict and "That is at most 2N points" in user.words
    chart = user.part(PointChart)
    user.drag_pixels(chart, pixel(chart, 6, -1), pixel(chart, 3, -1), pixel(chart, -1, -1))
    assert user.view.state.box_points[4] == (2, -1, 1)
    assert "[−3, 2]" in user.verdict


@pytest.mark.sweep
def test_a_frequency_for_four_labels(user):
    """Find an ω that labels 1/2, 1/4, 1/8, 1/16 as − + − −. Can any label 1, 2, 3, 4 as + + − +?

    By hand: ω = (1 + 2 + 8 + 16)π = 27π gives the angles 13.5π, 6.75π, 3.375π and 1.6875π. For
    the second, the first three labels put ω in [π/3, π/2), where sin 4ω < 0.
    """
    user.open("shattering", negative=())
    user.turn_to("Sine waves")
    user.type(user.field("sine_size"), "4")
    chart = user.part(PointChart)
    for i in (1, 3, 4):
        user.drag_pixels(chart, pixel(chart, -i, 0))
        user.wait()
    assert "infinite" in user.verdict and "write 0 for each + and 1 for each −" in user.verdict
    assert "11011, which is 27 in binary, so take ω = 27π" in user.verdict
    assert "its whole part ends in dᵢ" in user.words
    user.choose(user.control("sine_points"), "x, 2x")
    assert "no ω labels them + + − +" in user.verdict and "π/3 ≤ θ < π/2" in user.words


@pytest.mark.sweep
def test_conjunctions_and_parities_of_any_number_of_bits(user):
    """Find the VC dimension of conjunctions of literals, and of parities, on 10 bits.

    By hand: both are 10. The strings with one 0, or one 1, are shattered. Eleven points would need
    eleven literals on different bits, or 2¹¹ parities.
    """
    user.open("shattering")
    user.turn_to("Finite classes")
    user.choose(user.control("table"), "conjunctions of 3 bits")
    assert "dimension is 3." in user.verdict and "011, 101 and 110 are shattered" in user.verdict
    assert "have VC dimension N if N ≥ 2" in user.words and "share a bit" in user.words
    user.choose(user.control("table"), "parities of 4 bits")
    assert "the 2ᴺ parities have VC dimension N." in user.words
    assert "too few for the 2ᴺ⁺¹ labellings" in user.words
    user.push(user.button("Swap rows"))
    assert "On N bits" not in user.words
