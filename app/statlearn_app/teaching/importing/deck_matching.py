"""Which slide of a recompiled PDF each old one became, by its title and its look. No Qt."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
import PIL.Image

from statlearn_core.arrays import Floats
from statlearn_core.progress import report

_COLUMNS, _SMOOTHED = 480, 9
_FOOT = 0.07  # of a slide's height, where its number is
_ALIKE, _AKIN = 0.6, 0.25  # likenesses: of slides with most lines in common, and with some
_BY_TITLE, _BY_NEIGHBOURS, _BY_PLACE = 0.5, 0.1, 0.4  # weights, beside that of the likeness
_FEWEST = 4  # slides, from which what they all share is taken for the theme


class Look(NamedTuple):
    title: str
    profiles: Floats  # a row for each of its steps


def profile_of(picture: bytes, part: tuple[float, float, float, float] = (0, 0, 1, 1)) -> Floats:
    """How much is written in each column. It is the same when lines only move up or down."""
    report()
    try:
        with PIL.Image.open(BytesIO(picture), formats=("PNG", "JPEG")) as opened:
            grey = opened.convert("L")
    except (OSError, SyntaxError, ValueError, EOFError, PIL.Image.DecompressionBombError):
        return np.zeros(_COLUMNS)
    left, top, right, bottom = np.multiply(part, grey.size * 2)
    box = left, top, right, bottom - _FOOT * (bottom - top)
    small = grey.resize((_COLUMNS + 1, _COLUMNS), PIL.Image.Resampling.BOX, box)
    profile: Floats = np.abs(np.diff(np.asarray(small, float))).sum(0)
    return profile


def matches(old: Sequence[Look], new: Sequence[Look]) -> dict[int, int]:
    """From the places of old slides to those of new ones, one to one."""
    likeness = _likeness(old, new)
    titles = [np.array([look.title.casefold() for look in looks], object) for looks in (old, new)]
    is_namesake = titles[0][:, None] == titles[1]
    counts = Counter(titles[0]), Counter(titles[1])
    is_unique = np.array([counts[0][title] == counts[1][title] == 1 for title in titles[0]])
    is_sure = (likeness > _ALIKE) | (is_namesake & (is_unique[:, None] | (likeness > _AKIN)))
    score = np.where(is_sure, likeness + _BY_TITLE * is_namesake, 0)
    # Slides that look the same, such as an outline before each part, are told by their neighbours.
    padded = np.pad(score, 1)
    padded[0, 0] = padded[-1, -1] = 1
    around = padded[:-2, :-2] + padded[2:, 2:]
    apart = np.subtract.outer(np.arange(len(old)) / len(old), np.arange(len(new)) / len(new))
    is_in_place = (around > 0) & (is_namesake | (likeness > _AKIN))
    worth = likeness + _BY_TITLE * is_namesake + _BY_NEIGHBOURS * around - _BY_PLACE * apart**2
    return _best_first(np.where(is_sure | is_in_place, worth, 0))


def _best_first(worth: Floats) -> dict[int, int]:
    """So two poor matches never take the place of a good one."""
    pairs: dict[int, int] = {}
    while worth.max() > 0:
        was, now = map(int, np.unravel_index(worth.argmax(), worth.shape))
        pairs[was] = now
        worth[was], worth[:, now] = 0, 0
    return dict(sorted(pairs.items()))


def _likeness(old: Sequence[Look], new: Sequence[Look]) -> Floats:
    """From 0 to 1, for each pair: that of their two most similar steps."""
    without_theme = min(len(old), len(new)) >= _FEWEST
    found = _details(old, without_theme) @ _details(new, without_theme).T
    for axis, looks in enumerate((old, new)):
        starts = np.cumsum([0, *(len(look.profiles) for look in looks[:-1])])
        found = np.maximum.reduceat(found, starts, axis)
    return found.clip(0, 1)


def _details(looks: Sequence[Look], without_theme: bool) -> Floats:
    """Any two lines of text have much the same outline, so only the fine detail is compared."""
    profiles = np.vstack([look.profiles for look in looks])
    if without_theme:
        profiles -= np.quantile([look.profiles[-1] for look in looks], 0.2, 0, method="lower")
    window = np.ones(_SMOOTHED) / _SMOOTHED
    details = profiles - [np.convolve(profile, window, "same") for profile in profiles]
    unit: Floats = details / np.maximum(np.linalg.norm(details, axis=1, keepdims=True), 1)
    return unit
