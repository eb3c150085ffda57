"""Redraws the sign ‖ in the bundled Inter. Run it after replacing those files; it needs fontTools.

Inter's own two bars are a pixel apart at 14 px, and in bold they touch, so they blur into a block.
"""

from pathlib import Path

from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

FOLDER = Path(__file__).parent.parent / "resources" / "fonts"
PIXEL = 2816 / 14  # in the font's units, at the usual size of text
BOTTOM, TOP = -480, 2280
# A bar's width, the gap between the two, and the room on either side, in pixels.
BARS = {"Inter-Regular.otf": (1, 2.2, 1.2), "Inter-Bold.otf": (1.5, 2.2, 1.2)}


def redraw(path: Path, bar: int, gap: int, side: int) -> None:
    font = TTFont(path, recalcTimestamp=False, recalcBBoxes=False)
    name, outlines = font.getBestCmap()[ord("‖")], font["CFF "].cff.topDictIndex[0].CharStrings
    old, advance = outlines[name], 2 * (side + bar) + gap
    pen = T2CharStringPen(advance - old.private.nominalWidthX, None)
    for left in (side, side + bar + gap):
        pen.moveTo((left, BOTTOM))
        for corner in ((left + bar, BOTTOM), (left + bar, TOP), (left, TOP)):
            pen.lineTo(corner)
        pen.closePath()
    outlines[name] = pen.getCharString(old.private, old.globalSubrs)
    font["hmtx"][name] = advance, side
    font.save(path)


if __name__ == "__main__":
    for file, lengths in BARS.items():
        redraw(FOLDER / file, *(round(length * PIXEL) for length in lengths))
