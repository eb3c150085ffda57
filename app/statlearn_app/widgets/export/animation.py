"""Frames as an animated GIF."""

from collections.abc import Iterable
from io import BytesIO

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage


def as_gif(frames: Iterable[QImage], milliseconds: int) -> bytes:
    """The last frame rests before the loop starts again."""
    pictures = [_with_palette(frame) for frame in frames]
    saved, durations = BytesIO(), [milliseconds] * (len(pictures) - 1) + [2500]
    pictures[0].save(
        saved, "GIF", save_all=True, append_images=pictures[1:], duration=durations, loop=0
    )
    return saved.getvalue()


def _with_palette(frame: QImage) -> Image.Image:
    """Each entry takes its commonest true colour, or large areas would flicker between frames."""
    size, layout = (frame.width(), frame.height()), ("raw", "BGRX", frame.bytesPerLine())
    picture = Image.frombytes("RGB", size, bytes(frame.constBits()), *layout)
    reduced = picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    true, entries = np.asarray(picture).reshape(-1, 3)[::7], np.asarray(reduced).ravel()[::7]
    _, first, counts = np.unique(true @ [1, 2**8, 2**16], return_index=True, return_counts=True)
    palette = np.array(reduced.getpalette(), dtype=np.uint8).reshape(-1, 3)
    for pixel in first[counts.argsort()][-200:].tolist():
        palette[entries[pixel]] = true[pixel]
    reduced.putpalette(palette.tobytes())
    return reduced
