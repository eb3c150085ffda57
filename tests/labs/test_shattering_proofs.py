import pytest
from hypothesis import given

from statlearn_app.drawing.points import PointSet
from statlearn_app.labs.shattering import model, narration, picture
from statlearn_core.hypotheses import CLASSES
from support import grid_points, labelled


@pytest.mark.parametrize("family", CLASSES)
@given(data=labelled(grid_points(most=9, reach=3)))
def test_every_conflict_is_drawn_and_names_its_points(family, data):
    state = model.State(points=PointSet.of(*data), family=family)
    result = next(model.analyse(state, None))
    witness, words = result.explanation.witness, narration.verdict(state, result).detail
    drawn = picture.proof(state.points, result.explanation, state.shown)
    assert ("is impossible" in words) == (witness is not None)
    if witness:
        assert drawn and all(state.points.tinted_name(i) in words for i in witness.indices)
