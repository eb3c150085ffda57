import re
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings

from statlearn_app.contract.showing import Showing
from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.shattering.examples import EXAMPLES
from statlearn_app.labs.shattering.lab import LAB
from statlearn_app.labs.shattering.plane import narration, picture
from statlearn_app.labs.shattering.state import State
from statlearn_core.hypotheses import CLASSES
from support import grid_points, labelled


@pytest.mark.parametrize("family", CLASSES)
@settings(max_examples=settings().max_examples // 2)
@given(data=labelled(grid_points(most=9, reach=3)))
def test_every_conflict_is_drawn_and_names_its_points(family, data):
    state = State(points=PointSet.of(*data), family=family)
    result = next(LAB.analyse(state, None))
    witness, words = result.explanation.witness, narration.verdict(Showing(state, result)).detail
    drawn = picture.proof(state.points, result.explanation, state.shown)
    assert ("is impossible" in words) == (witness is not None)
    if witness:
        assert drawn and all(state.points.tinted_name(i) in words for i in witness.indices)


@pytest.mark.parametrize(
    ("family", "example", "words"),
    [
        ("signed_rays", "Three in a row", "+ − +, and a ray changes the label only once"),
        ("signed_intervals", "Seven along x₁", "A, B, C and D read + − + −"),
        ("origin_discs", "Three in a row", "from the origin outwards B and"),
        ("origin_rings", "Square", "have the same distance from the origin"),
        ("features", "Diamond", "is possible: say + where"),
        ("features", "Square", "because φ(A) = φ("),
    ],
)
def test_conflicts_are_put_in_the_terms_of_the_class(family, example, words):
    points = next(one for one in EXAMPLES if one.title == example).points()
    state = State(points=points, family=family)
    assert words in narration.verdict(Showing(state, next(LAB.analyse(state, None)))).text


def formula_value(latex, n):
    """None where the formula says that it does not apply."""
    latex, _, least = latex.removeprefix("= ").partition(r"\quad\text{for } n >")
    source = re.sub(r"\{([^{}]*) \\choose (\w+)\}", r"comb(\1, \2)", latex)
    source = re.sub(
        r"\\sum_\{i=0\}\^\{(\d+)\}(comb\(.*?\))", r"sum(\2 for i in range(\1+1))", source
    )
    source = re.sub(r"(\d)([a-z])", r"\1*\2", source).replace("^", "**")
    return eval(source, {"comb": comb, "n": n}) if n > int(least or 0) else None


VARIANTS = [{"family": family} for family in CLASSES]
VARIANTS += [{"family": "intervals", "k": k} for k in (2, 10)]
VARIANTS += [{"family": "features", "phi": phi} for phi in ("1", "x1", "x1, x2", "1, x, x^2, x^3")]


@pytest.mark.parametrize("fields", VARIANTS, ids=str)
def test_the_growth_formula_on_screen_is_the_growth_function(fields):
    shown = State(points=PointSet.of([]), **fields).shown
    assert bool(shown.growth_latex()) == bool(shown.maths.growth(40))
    for n in range(1, 41 * bool(shown.growth_latex())):
        assert formula_value(shown.growth_latex(), n) in (
            shown.maths.growth(n),
            None if n < 4 else 0,
        )


def test_a_separator_is_written_in_the_features_as_typed():
    shown = State(points=PointSet.of([]), family="features", phi="2, x1/3, (x1-x2)^2").shown
    rule = shown.rule(shown.maths.scoring((Fraction(-1, 2), Fraction(3, 2), Fraction(-1))))
    assert rule == "where 1.5((1/3)x₁) − (x₁² − 2x₁x₂ + x₂²) − 1 > 0"


def test_a_curve_far_from_the_origin_is_drawn_where_it_is():
    far = 10**11
    points = PointSet.of([[far - 1, 0], [far, 0], [far + 1, 0]], [-1, 1, -1])
    shown = State(points=points, family="features", phi="1, x1, x1^2").shown
    (traced,) = shown.region(shown.explain(points).hypothesis)
    x = traced.within((far - 2, far + 2, -1, 1))[2].points[:, 0] - far
    assert -1 < np.nanmin(x) < 0 < np.nanmax(x) < 1


@pytest.mark.parametrize("family", CLASSES)
@pytest.mark.parametrize("count", [0, 1, 3, 9, 27])
def test_a_name_in_the_inset_means_the_same_point_as_on_the_canvas(family, count):
    points = PointSet.of([[at, at * at] for at in range(count)])
    state = State(points=points, family=family, page="dimension")
    example = next(LAB.analyse(state, None)).illustration
    on_canvas = {points.name(at): xy for at, xy in enumerate(points.xy.tolist())}
    in_inset = {example.points.name(at): xy for at, xy in enumerate(example.points.xy.tolist())}
    assert len(in_inset) == len(example.points) > 0
    if example.own:
        assert in_inset.items() <= on_canvas.items()
    else:
        assert not in_inset.keys() & on_canvas.keys()


def test_no_points_are_not_said_to_be_right():
    state = State(points=PointSet.of([]), attempt=((0, 0), (0, 1)))
    assert narration.verdict(Showing(state, None)).headline == "Click to place points."
