"""Finds the section to which an exercise links. No Qt."""

from statlearn_app.teaching import built_in
from statlearn_app.teaching.situation import Situation, Spot


def section_called(title: str, situation: Situation) -> Spot | None:
    """Look in the lesson on the stage, and then in the course."""
    course = built_in.scenes_of(built_in.COURSE), built_in.COURSE
    for scenes, name in ((situation.scenes, situation.built_in), course):
        for number, scene in enumerate(scenes):
            if scene.title == title and not scene.is_task:
                return Spot(scenes, number, name)
    return None
