"""Works out the results that a scene will show, from its views alone. No Qt."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from statlearn_app.contract.model import finished
from statlearn_app.labs import registry
from statlearn_app.lesson.scene import Scene
from statlearn_app.teaching.beats import walks
from statlearn_core import InputError

Results = list[tuple[object, Any]]  # a lab's inputs, each with its finished result


def analyses_of(scene: Scene) -> Iterator[Results]:
    """Yield ever more of the results, in the order in which the scene shows them."""
    model = registry.model_of(scene.lab)
    results: Results = []
    for state in _states_of(scene):
        inputs = model.inputs(state)
        if any(inputs == known for known, _ in results):
            continue
        try:
            result = finished(chain([None], model.analyse(state, None)))
        except InputError:  # the lab will say so itself, when it shows this state
            continue
        if result is not None:
            results = [*results, (inputs, result)]
            yield results


def _states_of(scene: Scene) -> list[Any]:
    """An exercise's second view is its solution, which no press shows."""
    states = [view.state for view in (scene.views[:1] if scene.exercise else scene.views)]
    if walks(scene):
        states.append(registry.model_of(scene.lab).page_of(states[-1]).walked(states[-1]))
    return states
