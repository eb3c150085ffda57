"""Notes and points as parts of a web page that runs nothing and loads nothing."""

import base64
import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape

import numpy as np

from statlearn_app.drawing.formulas import IN_TEXT, typeset
from statlearn_app.drawing.image import Image, kind_of
from statlearn_app.drawing.palettes import LIGHT
from statlearn_app.drawing.points import XY, PointSet
from statlearn_app.drawing.svg import figure
from statlearn_app.text import notes
from statlearn_app.text.formula_text import formula_text
from statlearn_app.text.markup import label_colour, label_sign
from statlearn_core import InputError
from statlearn_core.progress import report

_MOST_FORMULAS = 200  # of a note; any further one is shown as its source
_MOST_POINTS, _MOST_NAMED = 300, 26
_WIDTH, _HEIGHT, _MARGIN = 340, 220, 22


def note_html(note: str, pictures: Sequence[Image] = ()) -> str:
    parsed = notes.parse(note)
    objects = enumerate(parsed.objects)

    def placed(_place: re.Match[str]) -> str:
        at, found = next(objects)
        report()
        if isinstance(found, notes.Illustration):
            return _picture(found, pictures)
        return _formula(found) if at < _MOST_FORMULAS else _source(found)

    without_links = re.sub('<a href="[^"]*">|</a>', "", parsed.html)  # they lead to the glossary
    return re.sub(notes.PLACE, placed, without_links)


def _picture(shown: notes.Illustration, pictures: Sequence[Image]) -> str:
    described, url = escape(shown.description or shown.name), picture_url(shown.name, pictures)
    return f'<img src="{url}" alt="{described}">' if url else f"[{described}]"


def picture_url(name: str, pictures: Sequence[Image]) -> str:
    """A data URL, or "" if there is no such picture that can be shown."""
    data = next((one.data for one in pictures if one.name == name), None)
    return "" if data is None else _url_of(data)


@lru_cache(8)
def _url_of(data: bytes) -> str:
    if (kind := kind_of(data)) is None:
        return ""
    try:
        held = ("svg+xml", figure.read(data).svg.encode()) if kind == "svg" else (kind, data)
    except InputError:
        return ""
    return _data_url(*held)


@lru_cache(1000)
def _formula(formula: notes.Formula) -> str:
    try:
        drawn = typeset(formula.latex, formula.inline)
    except InputError as error:
        return f"{_source(formula)} [{escape(str(error))}]"
    url = _data_url("svg+xml", drawn.svg({str(name): code for name, code in LIGHT.items()}))
    style = f"width:{drawn.width * IN_TEXT:.2f}em;vertical-align:{-drawn.depth * IN_TEXT:.2f}em"
    described = escape(formula_text(formula.latex))
    return f'<img class="formula" style="{style}" src="{url}" alt="{described}">'


def _source(formula: notes.Formula) -> str:
    return f"<code>${escape(formula.latex)}$</code>"


def _data_url(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def points_html(points: PointSet) -> str:
    """A small picture of points in the plane, or "" if there are none or too many."""
    if points.dimension != 2 or not 0 < len(points) <= _MOST_POINTS:
        return ""
    is_labelled, (low, high) = points.caption.axes != XY, (points.xy.min(0), points.xy.max(0))
    room = np.array([_WIDTH, _HEIGHT]) - 2 * _MARGIN
    scales = room / np.maximum(high - low, 1e-12)
    scales = (scales.min() if is_labelled else scales) * np.array([1, -1])
    places = (points.xy - (low + high) / 2) * scales + (_WIDTH / 2, _HEIGHT / 2)
    marks = []
    for at, (x, y) in enumerate(places.tolist()):
        label = int(points.labels[at])
        colour, radius = (LIGHT[label_colour(label)], 7) if is_labelled else (LIGHT["ink"], 3)
        marks.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>')
        if is_labelled:
            marks.append(
                f'<text x="{x:.1f}" y="{y + 4:.1f}" fill="#fff">{label_sign(label)}</text>'
            )
        if len(points) <= _MOST_NAMED:
            marks.append(f'<text x="{x + 12:.1f}" y="{y - 7:.1f}">{escape(points.name(at))}</text>')
    frame = f'width="{_WIDTH}" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="The points"'
    return f'<svg class="points" {frame} text-anchor="middle">{"".join(marks)}</svg>'
