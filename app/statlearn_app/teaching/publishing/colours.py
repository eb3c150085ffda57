"""The light theme's colours as CSS variables, so that one picture serves both themes. No Qt."""

from functools import lru_cache

import numpy as np

from statlearn_app.drawing.palettes import DARK, LIGHT
from statlearn_app.text.markup import Colour

_CLOSE = 2  # of 255, in each channel


def theme_rules() -> str:
    """The page follows the system's theme until the reader chooses one."""
    light, dark = _variables(LIGHT, "light"), _variables(DARK, "dark")
    tints = "".join(f".{name}{{color:var(--{name});--tint:var(--{name})}}" for name in LIGHT)
    return (
        f":root{{{light}}}@media screen{{:root[data-theme=dark]{{{dark}}}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme]){{{dark}}}}}{tints}"
    )


def _variables(palette: dict[Colour, str], scheme: str) -> str:
    return "".join(f"--{name}:{code};" for name, code in palette.items()) + f"color-scheme:{scheme}"


@lru_cache(1000)
def themed(code: str) -> str:
    """Express #rrggbb as a theme's colour, or as some of one on paper, if it is either."""
    paper, wanted = _channels(LIGHT["paper"]), _channels(code)
    if name := next((name for name, own in LIGHT.items() if own == code), None):
        return f"var(--{name})"
    for name, own in LIGHT.items():
        way = _channels(own) - paper
        share = float((wanted - paper) @ way / (way @ way or 1))
        if 0 <= share <= 1 and abs(paper + share * way - wanted).max() <= _CLOSE:
            return f"color-mix(in srgb,var(--{name}) {share:.0%},var(--paper))"
    return code


def _channels(code: str) -> np.ndarray[tuple[int], np.dtype[np.float64]]:
    return np.array([*bytes.fromhex(code[1:])], dtype=float)
