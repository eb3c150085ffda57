"""Problems on classes with either side +, and on growth functions, worked in the window."""

import pytest

from statlearn_app.drawing.shapes import Text


def begin(user, family, page, either_side):
    user.open("shattering")
    user.turn_to(page)
    user.choose(user.control("family"), family)
    if either_side:
        user.push(user.control("either_side"))


def test_the_growth_function_of_an_interval_that_may_be_plus_or_minus(user):
    """A rule gives one label to an interval and the other to the rest. Find m(5), and d.

    By hand: 2 first labels, and 0, 1 or 2 changes in 4 gaps: 2(1 + 4 + 6) = 22. Three points get
    2(1 + 2 + 1) = 8 labellings, and four get 14, so d = 3.
    """
    begin(user, "intervals", "Growth function", either_side=True)
    user.push(user.control("why_growth"))
    assert "until n = 3" in user.verdict
    assert "There are n − 1 gaps between neighbours" in user.words
    assert "5 points have 4 gaps between them: 2(1 + 4 + 6) = 22 labellings" in user.words
    user.turn_to("VC dimension")
    assert "intervals of x₁ with either side + is 3." in user.verdict
    assert "the interval has at most 2 ends, so the label changes at most twice" in user.words


@pytest.mark.sweep
def test_circles_about_the_origin_with_a_free_sign(user):
    """Does sign(a‖x‖² + b) shatter (1, 0) and (0, 2)? And those with (3, 0)?

    By hand: the distances are 1, 2 and 3, and the sign changes once along them. So two points get
    all 4 labellings, and three lack + − + and − + −.
    """
    begin(user, "discs centred", "Labellings", either_side=True)
    user.place([[1, 0], [0, 2]], [-1, 1])
    assert (
        "Shattered: 4 of 4" in user.verdict and "everywhere except where ‖x‖ ≤ 1." in user.verdict
    )
    user.place([[1, 0], [0, 2], [3, 0]], [1, -1, 1])
    assert "6 of 8" in user.verdict
    assert "with + inside, from the origin outwards B and C read − +" in user.verdict
    assert "with + outside, from the origin outwards A and B read + −" in user.verdict


@pytest.mark.sweep
def test_rectangles_that_may_be_minus_inside(user):
    """Which labellings of a square's corners can a rectangle give, if either side may be +?

    By hand: a rectangle holds none, one, two neighbours or all, which makes 10. The complements add
    the 4 with three corners, and leave the two diagonals. Then drag one that gives + + + −.
    """
    begin(user, "axis-aligned", "Labellings", either_side=False)
    user.example("Square")
    assert "10 of 16" in user.verdict
    user.push(user.control("either_side"))
    assert "14 of 16" in user.verdict
    assert "with + inside, the bounding box of A and C (+) holds B (−)" in user.verdict
    assert "with + outside, the bounding box of B and D (−) holds A (+)" in user.verdict
    user.place(user.points.xy, [1, 1, 1, -1])
    user.push(user.control("attempt"))
    user.drag(user.view.state.attempt[0], (-2.3, -2.3))
    assert "gets 4 points wrong" in user.verdict
    (side,) = user.shapes(Text, text="+ side")
    user.drag(side.at, (0, 1.6))
    assert "gets every point right" in user.verdict


@pytest.mark.sweep
def test_the_growth_function_of_lines_in_the_plane(user):
    """In how many ways can lines label 5 points on a circle? Derive the general formula.

    By hand: 5 arcs each of 1, 2, 3 and 4 points, with all and none: 22.
    """
    begin(user, "half-planes", "Growth function", either_side=False)
    assert "Either side may be +" not in user.words, "it would change nothing"
    user.push(user.control("why_growth"))
    assert "begins in any of the n gaps and ends in any of the other n − 1" in user.words
    assert "5 · 4 + 2 = 22 labellings" in user.words


@pytest.mark.sweep
def test_a_lower_bound_for_triangles_with_either_side(user):
    """Show that triangles which may be + inside or outside shatter more than 7 points.

    The set is checked by linear programs elsewhere. C(16, ≤7) = (65,536 − 12,870)/2 = 26,333.
    """
    begin(user, "triangles", "VC dimension", either_side=True)
    assert "is at least 8." in user.verdict and "at most 26,333 labellings" in user.words
    user.push(user.button("Load the 8 shattered points"))
    assert "Your 8 points get all 256 labellings" in user.verdict
