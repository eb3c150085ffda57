"""Features that differ greatly in scale, as age does beside salary, and their standardising."""

import numpy as np
from msgspec.structs import replace

from statlearn_app.drawing.points import PointSet
from statlearn_app.text.markup import Markup, escape
from statlearn_core.arrays import Floats

_GREAT_RATIO = 10
_DRAWN_WITHIN = 100  # a few points clicked in a row are no matter of units
_LONGEST_NAME = 20
_MARK = " (standardised)"


def remark(points: PointSet) -> Markup:
    """A sentence on the widest and the narrowest of the features that vary, or else nothing."""
    if len(points) < 2 or not (points.caption.imported or np.ptp(points.xy) > _DRAWN_WITHIN):
        return Markup("")
    varying, spans, shares = _varying(points.xy)
    if len(varying) < 2:
        return Markup("")
    logs = np.log10(spans) + np.log10(shares.std(axis=1))  # the ratio may be beyond floats
    ratio = 10 ** min(float(np.ptp(logs)), 7)
    if ratio < _GREAT_RATIO:
        return Markup("")
    times = "over a million" if ratio > 1.001e6 else f"about {float(f'{ratio:.2g}'):,.0f}"
    wide, narrow = (_name(points, varying[at]) for at in (logs.argmax(), logs.argmin()))
    return Markup(f"Scales differ: {wide} has {times} times the standard deviation of {narrow}.")


def standardised(points: PointSet) -> PointSet:
    """With mean 0 and standard deviation 1. A constant stays as it is, since it may be a bias."""
    xy, axes = points.xy.copy(), list(points.caption.axes)
    varying, _, shares = _varying(xy)
    for feature, values in zip(varying, shares, strict=True):
        xy[:, feature] = _rounded((values - values.mean()) / values.std())
        axes[feature] = axes[feature].removesuffix(_MARK) + _MARK
    return PointSet.of(xy, points.labels, replace(points.caption, axes=tuple(axes)))


def _varying(xy: Floats) -> tuple[list[int], Floats, Floats]:
    """Those features, their ranges, and a row for each, in which that range runs from 0 to 1."""
    rows = xy.T.copy()
    rows -= rows.min(axis=1, keepdims=True)
    spans = rows.max(axis=1)
    varying = np.flatnonzero(spans)
    return varying.tolist(), spans[varying], rows[varying] / spans[varying, None]


def _rounded(values: Floats) -> Floats:
    """To six places, or to more where an outlier has pressed the other values together."""
    low, high = np.percentile(values, [25, 75])
    distinct = len(np.unique(values))
    for places in range(6, 15):
        rounded = values.round(places)
        if len(np.unique(rounded)) == distinct and not 0 < high - low < 10.0 ** (4 - places):
            return rounded
    return values


def _name(points: PointSet, feature: int) -> str:
    name = points.caption.axes[feature]
    shown = name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
    return f"<b>{escape(shown)}</b>"
