"""Claims in the exercises' notes that no verdict repeats, from their formulas."""

from math import ceil, log

from statlearn_app.teaching.built_in import scenes_of


def test_the_one_sided_test_size():
    sizing = next(scene for scene in scenes_of("exercises") if scene.title == "How large a test?")
    assert f"needs only {ceil(log(0.05) / log(1 - sizing.exercise.target / 100))}." in sizing.answer
