"""LaTeX's colours as the theme's, so that each reads on every background."""

import colorsys
import re
from typing import get_args

from statlearn_app.text.markup import Colour
from statlearn_core import InputError

_NAMED: dict[str, Colour] = {
    "red": "bad", "blue": "positive", "green": "good", "orange": "negative", "black": "ink",
    "purple": "weight", "violet": "weight", "magenta": "focus", "pink": "focus", "teal": "best",
    "cyan": "best", "gray": "muted", "grey": "muted", "brown": "warning", "olive": "warning",
    "yellow": "warning", "lime": "good", "maroon": "bad", "navy": "positive", "white": "paper",
    "structure": "accent", "alert": "focus",
}  # fmt: skip
_HUES: dict[int, Colour] = {
    0: "bad", 30: "negative", 55: "warning", 120: "good", 175: "best", 220: "positive",
    275: "weight", 320: "focus", 360: "bad",
}  # fmt: skip


def colour_of(written: str, model: str = "") -> str:
    """The name of a theme's colour, or a code that was given as #rrggbb."""
    if model:
        return _nearest(*_rgb(written, model))
    name = written.partition("!")[0].strip().lower()  # a mixture has its first part's colour
    if name in get_args(Colour) or re.fullmatch("#[0-9a-f]{6}", name):
        return name
    for basic, colour in _NAMED.items():
        if name.endswith(basic):  # as ForestGreen and darkred do
            return colour
    raise InputError(f"unknown colour {written[:20]}")


def _rgb(written: str, model: str) -> tuple[float, float, float]:
    try:
        parts = list(bytes.fromhex(written) if model == "HTML" else map(float, written.split(",")))
    except ValueError:
        parts = []
    shares = [part / (255 if model in ("HTML", "RGB") else 1) for part in parts]
    match model, all(0 <= share <= 1 for share in shares) and shares:
        case "rgb" | "RGB" | "HTML", [red, green, blue]:
            return red, green, blue
        case "gray", [grey]:
            return grey, grey, grey
        case "cmyk", [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    raise InputError(f"unknown colour [{model[:10]}]{{{written[:20]}}}")


def _nearest(red: float, green: float, blue: float) -> Colour:
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation * value < 0.12:
        return "ink" if value < 0.25 else "muted"
    return _HUES[min(_HUES, key=lambda known: abs(known - 360 * hue))]
