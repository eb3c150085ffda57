"""Point sets that no line separates."""

from functools import partial

from statlearn_app.drawing.points import Example
from statlearn_app.labkit.linear_examples import XOR
from statlearn_core.experiments import datasets

MOONS = Example("Moons", partial(datasets.moons, count=80))

EXAMPLES = [
    XOR,
    Example("XOR clouds", partial(datasets.xor_clouds, count=80)),
    Example("Rings", partial(datasets.rings, count=100)),
    MOONS,
    Example("Spirals", partial(datasets.spirals, count=200)),
    Example("Clouds with label noise", partial(datasets.noisy_clouds, count=120, flipped=0.1)),
    Example("1,000 points", partial(datasets.moons, count=1000)),
]
