"""Points' names, each on the side where it has the most room."""

from collections.abc import Iterable

import numpy as np

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Rings, Segments, Text

_SIDES = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
_ENOUGH_ROOM, _HEAVY = 26, 4  # pixels


def name_tags(
    points: PointSet, indices: Iterable[int], frame: Frame, radius: float, under: Picture
) -> Picture:
    """They keep clear of a ring or a heavy line `under` them, and of the frame's edge."""
    rings = [shape for shape in under if isinstance(shape, Rings) and np.size(shape.xy) == 2]
    ringed = {tuple(np.ravel(ring.xy)): 0.7 * ring.radius for ring in rings}
    names: dict[tuple[float, ...], list[str]] = {}
    for index in indices:
        names.setdefault(tuple(points.xy[index]), []).append(points.name(index))
    if not names:
        return []
    pixels = frame.to_pixels(list(names)) * (1, -1)
    taken, middle = list(pixels), pixels.mean(axis=0)
    for shape in under:
        if isinstance(shape, Segments) and shape.width >= _HEAVY and np.size(shape.starts) == 2:
            start, end = frame.to_pixels(np.vstack([shape.starts, shape.ends])) * (1, -1)
            taken += list(np.linspace(start, end, 20))
    tags: Picture = []
    for (at, here), pixel in zip(names.items(), pixels, strict=True):
        reach = max(radius, ringed.get(at, 0))
        spots = pixel + _SIDES * (reach + 13)
        room = np.linalg.norm(spots[:, None] - np.array(taken), axis=2).min(axis=1)
        room[((spots < (0, -frame.height)) | (spots > (frame.width, 0))).any(axis=1)] = 0
        outwards = _SIDES @ np.sign(pixel - middle)
        side = int((np.minimum(room, _ENOUGH_ROOM) + outwards / 10).argmax())
        taken.append(spots[side])
        x, y = _SIDES[side] * (reach + 5)
        tags.append(Text(at, ", ".join(here), (x, y), bold=True))
    return tags
