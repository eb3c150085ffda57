"""A number line, which lies along the first axis of the plane."""

from statlearn_app.drawing.frame import Frame
from statlearn_app.drawing.shapes import Picture, Region, Segments, Text, horizontal
from statlearn_app.drawing.ticks import Ticks

LINE = Region(horizontal(0), colour="muted", width=1.5)
_TICK, _BELOW = 5, 22  # pixels; the numbers keep clear of a ringed point


def number_line(frame: Frame, ticks: Ticks, name: str) -> Picture:
    """The line with its ticks and their numbers, and its name at the right end."""
    reach = _TICK / frame.scale[0]
    starts, ends = ([(at, height) for at, _ in ticks] for height in (-reach, reach))
    margin = 12 / frame.scale[0]
    left, right = frame.window[0] + margin, frame.window[1] - margin
    numbers = (
        Text((at, 0), text, (0, -_BELOW), colour="muted") for at, text in ticks if left < at < right
    )
    return [
        LINE,
        Segments(starts, ends, colour="muted", width=1.5),
        *numbers,
        Text((frame.window[1], 0), name, (-6, 8), colour="muted"),
    ]
