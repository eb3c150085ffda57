"""Points' names, each on the side where it has the most room."""

from collections.abc import Iterable

import numpy as np

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.points import PointSet
from statlearn_app.drawing.shapes import Picture, Rings, Segments, Text
from statlearn_core.arrays import Floats

_SIDES = np.array([1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j])  # pixels are x + iy, and count downwards
_ENOUGH_ROOM, _HEAVY = 26, 4  # pixels
_MOST_AVOIDED = 300  # points without a name, which the names keep clear of


def name_tags(
    points: PointSet,
    indices: Iterable[int],
    frame: Frame,
    radius: float,
    under: Picture,
    on_a_line: bool = False,
    sizes: Floats | None = None,
) -> Picture:
    """They keep clear of a ring or a heavy line `under` them, and of the frame's edge.

    On a number line they all stand above it, since its numbers are below. `sizes` are
    factors of the points' radius.
    """
    sides = _SIDES[:2] if on_a_line else _SIDES
    rings = [shape for shape in under if isinstance(shape, Rings) and np.size(shape.xy) == 2]
    ringed = {tuple(np.ravel(ring.xy)): 0.7 * ring.radius for ring in rings}
    names: dict[tuple[float, ...], list[str]] = {}
    for index in indices:
        at = tuple(points.xy[index].tolist())
        names.setdefault(at, []).append(points.name(index))
        if sizes is not None:
            ringed[at] = max(ringed.get(at, 0), 0.85 * radius * sizes[index])
    if not names:
        return []
    pixels = frame.to_pixels(list(names)) @ (1, 1j)
    taken = [pixels]
    if len(names) < len(points) <= _MOST_AVOIDED:
        taken.append(frame.to_pixels(points.xy[:, :2]) @ (1, 1j))
    for shape in under:
        if isinstance(shape, Segments) and shape.width >= _HEAVY and np.size(shape.starts) == 2:
            start, end = frame.to_pixels(np.vstack([shape.starts, shape.ends])) @ (1, 1j)
            taken.append(np.linspace(start, end, 20))
    reaches = [max(radius, ringed.get(at, 0)) for at in names]
    spots = pixels[:, None] + np.outer(np.add(reaches, 13), sides)  # a row for each name
    x, y = spots.real, spots.imag
    is_inside = (x >= 0) & (x <= frame.width) & (y >= 0) & (y <= frame.height)
    nearest = abs(spots[..., None] - np.concatenate(taken)).min(axis=2)
    rooms = np.where(is_inside, np.minimum(nearest, _ENOUGH_ROOM), 0)
    away = (pixels - pixels.mean())[:, None]
    outwards = (np.sign(sides.real * away.real) + np.sign(sides.imag * away.imag)) / 10
    tags: Picture = []
    for row, ((at, here), reach) in enumerate(zip(names.items(), reaches, strict=True)):
        best = (rooms[row] + outwards[row]).argmax()
        np.minimum(rooms, abs(spots - spots[row, best]), out=rooms)
        side = complex(sides[best])
        offset = side.real * (reach + 5), -side.imag * (reach + 5)
        tags.append(Text(at, ", ".join(here), offset, bold=True))
    return tags
