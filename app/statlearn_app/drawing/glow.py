"""The halo behind a shape that a scene's words point at."""

from dataclasses import replace

from statlearn_app.drawing.shapes import Arrow, Picture, Shape, Traced

_WIDER = 11  # pixels


def glow(shapes: Picture) -> Picture:
    return [_halo(shape) for shape in shapes]


def _halo(shape: Shape) -> Shape:
    if isinstance(shape, Traced):
        within = shape.within
        return Traced(lambda window: glow([one for one in within(window) if one.width]))
    shape = replace(shape, label="") if isinstance(shape, Arrow) else shape
    if not shape.width:  # an area is deepened
        return replace(shape, width=2, fill=max(shape.fill, 0.8), for_the_mouse=True)
    return replace(shape, width=shape.width + _WIDER, dash="solid", for_the_mouse=True)
